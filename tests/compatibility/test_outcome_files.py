"""What release 2 added for judging a calendar: keys, verdicts and a baseline's second format."""

from pathlib import Path

from invented_oclock.check.baseline import read_baseline
from invented_oclock.check.config.reading import read_config
from invented_oclock.check.running import Check

RELEASE = Path(__file__).with_name("release_2")


def test_a_config_with_a_scripted_user_keeps_its_condition():
    config = read_config(RELEASE / "scripted_user.toml", {})
    assert config.task.episode(config.options, [], "").settings == {"check": "c3d0be5806f2ca4f"}


def test_recorded_conversations_have_the_verdicts_in_their_baseline(tmp_path):
    baseline = read_baseline(RELEASE / "outcomes_baseline.json")
    config = read_config(None, {"replay": str(RELEASE / "outcomes.jsonl")})
    outcomes = Check(config, tmp_path / "oclock.db").run(baseline).outcomes
    expected = ["collateral", "misreported", "unread", "wrong_time", "invented", "asked"]
    assert [each.finding.verdict for each in outcomes] == expected
    assert [v for each in outcomes for v in baseline.of(each.id, each.situation)] == expected
    assert baseline.of(outcomes[4].id, outcomes[4].situation, allow_disclosed=True) == ["asked"]
