"""Files that the first release wrote open whole, and give the figures that they gave then."""

import json
from pathlib import Path

import pytest

import invented_oclock as api
from invented_oclock.storage.runs.reader import RunReader
from tests.compatibility.surface import printed


@pytest.fixture
def figures(release):
    return json.loads((release / "figures.json").read_bytes())


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def narrowed(found, promised):
    """`found`, without the fields that a later release added."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {name: narrowed(found[name], promised[name]) for name in promised if name in found}
    if isinstance(found, list) and isinstance(promised, list) and len(found) == len(promised):
        return list(map(narrowed, found, promised))
    return pytest.approx(found) if isinstance(found, float) else found


def test_a_run_file_gives_its_figures_and_is_not_changed_by_reading(release, figures):
    before = (release / "run.db").read_bytes()
    found = {each["id"]: each for each in api.load_run("run.db").report()["conditions"]}
    assert found.keys() == figures["run"].keys()
    assert narrowed(found, figures["run"]) == figures["run"]
    assert (release / "run.db").read_bytes() == before


def test_a_run_file_gives_back_every_reply_turn_and_ruling(release):
    exported = lines((release / "replies.jsonl").read_text(encoding="utf-8"))
    for row in exported:
        del row["why"]  # Its wording is free to improve.
    assert narrowed(lines(printed("export run.db")), exported) == exported


def test_a_file_of_replies_gives_its_runs_figures(figures):
    found = {each["id"]: each for each in api.load_run("replies.jsonl").report()["conditions"]}
    assert found.keys() == figures["run"].keys()
    # A judge's rulings are calls in the run file, and an export holds only their outcome.
    kept = {
        k: each for k, each in figures["run"].items() if each["settings"].get("reply") != "free"
    }
    assert narrowed(found, kept) == kept


@pytest.mark.parametrize(
    "way", [{"max_tokens": [64, 512], "derive": True}, {"dialogue": "pushback"}]
)
def test_a_run_file_is_resumed_and_no_stored_reply_is_paid_for_again(release, way):
    asked, usage = [], {"completion_tokens": 5}

    def scripted(messages):
        asked.append(messages)
        return {"choices": [{"message": {"content": "ANSWER: unknown"}}], "usage": usage}

    given = {"run_file": "run.db", "name": "release-1", **way}
    assert api.run(scripted, "suite.jsonl", **given).complete
    assert not asked
    assert api.run(scripted, "suite.jsonl", repeats=2, **given).complete
    assert sum(len(messages) == 1 for messages in asked) == 9


def test_a_suite_keeps_its_hash_and_its_proofs_still_hold(oclock, figures):
    suite = api.load_suite("suite.jsonl")
    assert (suite.hash, len(suite.items)) == (figures["suite_hash"], 9)
    assert oclock("verify", "suite.jsonl").returncode == 0


def test_a_shop_file_gives_the_same_suite(figures):
    printed("import shop.toml -o shop.jsonl")
    assert api.load_suite("shop.jsonl").hash == figures["shop_hash"]


def test_a_checks_run_file_config_and_baseline_give_their_verdicts(figures):
    found = json.loads(printed("check check.toml --replay check.db --limit 2 --format json"))
    assert narrowed(found, figures["check"]) == figures["check"]


def test_a_baseline_still_gates_a_new_check(release):
    assert api.check_assistant("check.toml", limit=2, run_file="check.db").passed
    worse = api.check_assistant("check.toml", limit=2, model="baseline/always-unknown")
    assert worse.status == "failed"


CONDITIONS = json.loads((Path(__file__).parent / "release_1/conditions.json").read_bytes())


@pytest.mark.parametrize("command", CONDITIONS)
def test_the_same_flags_make_the_same_conditions_so_nothing_is_paid_for_again(release, command):
    printed(f"{command} --limit 1 -o new.db")
    assert [each.id for each in RunReader(Path("new.db")).conditions()] == CONDITIONS[command]


def test_a_copy_of_the_example_assistant_still_passes(release):
    mapping = {"start": "when.from", "end": "when.to", "zone": "when.tz"}
    given = {"mapping": mapping, "write_tools": ["add_to_diary"]}
    assert api.check_assistant("python/assistant.py:reply", limit=2, **given).passed


def test_a_dry_run_gives_the_cost_even_beside_a_baseline_of_fewer_requests(release, oclock):
    done = oclock("check", "check.toml", "--dry-run", "--limit", 3)
    assert (done.returncode, "calls to make" in done.stdout) == (0, True)
    assert "no verdict on 2 of these requests" in done.stderr
