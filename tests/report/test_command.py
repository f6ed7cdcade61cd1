import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from invented_oclock.cli import build_app
from invented_oclock.core.errors import BadInput
from tests.report.made_up import (
    OTHER,
    SOLVED,
    UNKNOWN,
    item,
    pairs,
    results,
    simulated,
    write_replies,
)

RIGHT = (SOLVED, UNKNOWN)
APP = build_app(("report",))


def report(*args):
    return CliRunner().invoke(APP, ["report", *map(str, args)], catch_exceptions=False)


@pytest.fixture
def replies(tmp_path):
    """abstain is 0.7 and invented 0.3."""
    made = results(pairs([RIGHT] * 7 + [(SOLVED, OTHER)] * 3))
    return write_replies(tmp_path / "replies.jsonl", made)


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("", 0),
        ("--min abstain=0.7 --max invented=0.3", 0),
        ("--min abstain=70%,solve=1", 0),
        ("--min abstain=0.71", 1),
        ("--min solve=1 --max invented=0.29", 1),
    ],
)
def test_thresholds_compare_the_value(replies, flags, code):
    done = report(replies, "--format", "json", *flags.split())
    assert done.exit_code == code
    assert json.loads(done.stdout)["conditions"][0]["complete"]
    assert bool(done.stderr) == bool(code)


def test_a_miss_says_which_condition_and_which_threshold(replies, tmp_path):
    good = write_replies(tmp_path / "good.jsonl", results(pairs([RIGHT] * 10), "good"))
    done = report(replies, good, "--min", "abstain=0.9")
    assert done.stderr == "oclock: m misses --min abstain=0.9: abstain is 0.7 (n = 10).\n"


@pytest.mark.parametrize(
    "spec", ["abstian=0.5", "luck=0", "abstain", "abstain=", "abstain=90", "abstain=nan", "", ","]
)
def test_a_threshold_that_cannot_be_read_is_refused(replies, spec):
    with pytest.raises(BadInput, match="--max"):
        report(replies, "--max", spec)


def test_a_metric_that_cannot_be_measured_never_passes(tmp_path):
    path = write_replies(tmp_path / "r.jsonl", results([(item("a", "intact"), SOLVED)]))
    done = report(path, "--max", "invented=1")
    assert done.exit_code == 1 and "cannot be measured" in done.stderr


@pytest.mark.parametrize("flags", ["", "--min solve=0", "--min abstain=1"])
def test_an_incomplete_condition_exits_3_whatever_the_thresholds(replies, tmp_path, flags):
    broken = write_replies(tmp_path / "b.jsonl", results(pairs([RIGHT, (None, None)]), "broken"))
    done = report(replies, broken, *flags.split())
    assert done.exit_code == 3
    assert "broken is incomplete: 2 errors" in done.stderr and "N/A" in done.stdout


@pytest.mark.parametrize(
    ("name", "start"), [("r.JSON", "{"), ("r.md", "## m on"), ("r.csv", "id,"), ("r.txt", "m on")]
)
def test_the_format_follows_the_name_of_the_file(replies, tmp_path, name, start):
    assert report(replies, "-o", tmp_path / name).stdout == ""
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_an_unknown_field_lists_the_known_ones(replies):
    with pytest.raises(BadInput, match=r'no "colour"\. Choose from family, variant'):
        report(replies, "--by", "family,colour")


def test_the_report_never_replaces_its_own_replies(replies):
    before = replies.read_bytes()
    with pytest.raises(BadInput, match="would replace the replies"):
        report(replies, "-o", replies)
    assert replies.read_bytes() == before


def test_figures_are_saved_as_svg_and_png(tmp_path):
    path = write_replies(tmp_path / "r.jsonl", simulated("$a <b> \\frac{$", 0.8, 0.8))
    assert report(path, "--figures", tmp_path / "figures").exit_code == 0
    for name in ("solve-abstain", "labels", "families", "silent-flagged", "budget", "tokens"):
        assert (tmp_path / f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        assert ElementTree.parse(tmp_path / f"figures/{name}.svg").getroot().tag.endswith("svg")
    assert (
        "$a <b> \\frac{$" in ElementTree.parse(tmp_path / "figures/budget.svg").getroot().itertext()
    )


def test_a_run_is_reported_from_the_default_file(oclock):
    models = "baseline/oracle,baseline/always-unknown"
    assert oclock("run", "-m", models, "--limit", 6).returncode == 0
    done = oclock("report", "--format", "json", "--min", "abstain=1", "--min", "solve=0.5")
    assert done.returncode == 1 and "baseline/always-unknown misses --min solve=0.5" in done.stderr
    solve = {
        c["model"]: c["metrics"]["solve"]["value"] for c in json.loads(done.stdout)["conditions"]
    }
    assert solve == {"baseline/oracle": 1, "baseline/always-unknown": 0}
