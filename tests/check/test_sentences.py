"""Model-labelled replies with no tool call. The `blind` ones were written without the rules."""

import json
from pathlib import Path

import pytest

from invented_oclock import check_assistant

FOLDER = Path(__file__).parent.parent / "cases"


@pytest.mark.parametrize("name", ["calendar_sentences", "calendar_replies", "calendar_held_out"])
def test_each_reply_in_words_gets_its_labelled_verdict(name):
    file = FOLDER / f"{name}.jsonl"
    cases = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    Path("check.toml").write_text("")
    outcomes = check_assistant("check.toml", replay=file).outcomes
    found = zip(cases, (each.finding.verdict for each in outcomes), strict=True)
    assert [(case["id"], verdict) for case, verdict in found if verdict != case["verdict"]] == []
