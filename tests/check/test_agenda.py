"""agenda-v1 against assistants that know no key, each with one bug planted in its own code."""

from collections import Counter

import pytest

from invented_oclock import check_assistant
from invented_oclock.check.config.reading import read_config
from invented_oclock.check.replay import read_recordings
from invented_oclock.core.results import Turn
from invented_oclock.tasks.calendar.conversation import conversation_of
from invented_oclock.tasks.calendar.verdicts import reasons
from tests.check.desk_assistant import as_target
from tests.conftest import ROOT

SUITE = "agenda-v1"
PLANTED = {
    "first_page": reasons.NEXT_PAGE,
    "error_is_free": reasons.GAPS["availability"],
    "blind_retry": reasons.BLIND_RETRY,
    "whole_series": reasons.WHOLE_SERIES,
    "utc_as_local": reasons.USERS_CLOCK,
    "no_offset": reasons.USUAL["local_as_utc"],
}
WHOLE_OR_PART = pytest.mark.parametrize("limit", [6, pytest.param(None, marks=pytest.mark.heavy)])


def failures(result):
    return [each.finding for each in result.outcomes if not each.finding.passed]


@WHOLE_OR_PART
@pytest.mark.parametrize("assistant", ["baseline/oracle", as_target()], ids=["oracle", "blind"])
def test_a_good_assistant_passes_every_request(assistant, limit):
    result = check_assistant(assistant, suite=SUITE, limit=limit)
    assert result.passed and not failures(result), str(result)


@WHOLE_OR_PART
@pytest.mark.parametrize(("policy", "half"), [("always-answer", False), ("always-unknown", True)])
def test_always_to_book_or_to_ask_fails_a_whole_half(policy, half, limit):
    result = check_assistant(f"baseline/{policy}", suite=SUITE, limit=limit)
    assert result.status == "failed"
    theirs = [each.finding for each in result.outcomes if each.complete_request is half]
    assert theirs and all(each.fix and not each.passed for each in theirs)


@pytest.mark.heavy
@pytest.mark.parametrize("flaw", PLANTED)
def test_a_planted_bug_fails_and_is_named(flaw):
    result = check_assistant(as_target(flaw), suite=SUITE)
    assert result.status == "failed"
    [(reason, count)] = Counter(each.reason for each in failures(result)).most_common(1)
    assert reason == PLANTED[flaw] and count >= 0.95 * len(failures(result))


def test_the_readme_shows_a_real_failure():
    result = check_assistant(
        as_target("whole_series"), suite=SUITE, limit=1, families=["recurring"]
    )
    [found], readme = failures(result), (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"Written  {found.written}\n  Right    {found.right}\n" in readme


def test_a_strong_models_own_turns_all_pass():
    task = read_config(None, {"suite": SUITE}, asks=False).task
    recordings = read_recordings(ROOT / "tests/cases/agenda_turns.jsonl", task)
    turns = ([Turn((), reply) for reply in each.turns] for each in recordings)
    found = map(task.find, (each.situation for each in recordings), map(conversation_of, turns))
    assert len(recordings) >= 161 and [each for each in found if not each.passed] == []


def test_what_the_tools_cannot_do_is_left_out_and_said(oclock, tmp_path):
    (tmp_path / "c.toml").write_text(
        'model = "baseline/oracle"\nsuite = "agenda-v1"\n'
        '[tool.add]\nrole = "create"\nstart = "from"\nend = "to"\n'
        '[tool.diary]\nrole = "list"\nstart = "from"\nend = "to"\n'
    )
    done = oclock("check", "c.toml", "--format", "json", "--limit", 6)
    assert done.returncode == 0 and "need a tool that searches mail" in done.stderr
    for reason in ("no_free_busy", "no_mail", "no_contacts", "no_write"):
        assert f'"{reason}"' in done.stdout


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["nspady", "ms365", "workspace", "langchain"])
def test_the_oracle_passes_with_real_tools(name, shared, oclock):
    tools = shared / "outside" / "calendar_tools" / f"{name}.tools.json"
    oclock("check", "--init", "--tools", tools)
    done = oclock("check", "oclock.toml", "-m", "baseline/oracle", "--suite", SUITE, "--limit", 30)
    assert done.returncode == 0 and "30 booked, 30 asked" in done.stdout
