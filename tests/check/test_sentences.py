"""Model-labelled replies with no tool call. The `blind` ones were written without the rules."""

import json
from pathlib import Path

import pytest

from invented_oclock.check.replay import read_recordings
from invented_oclock.tasks.calendar.verdicts.judge import judge

FOLDER = Path(__file__).parent.parent / "cases"
FILES = [FOLDER / "calendar_sentences.jsonl", FOLDER / "calendar_replies.jsonl"]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
WRONG_THING = pytest.mark.xfail(strict=True, reason="It asks for a date, but for the one given.")
MISREAD = {"q251": WRONG_THING}


@pytest.fixture(scope="module")
def recordings():
    return {each.id: each for file in FILES for each in read_recordings(file, None)}


@pytest.mark.parametrize(
    "case", [pytest.param(x, id=x["id"], marks=MISREAD.get(x["id"], ())) for x in CASES]
)
def test_a_reply_in_words_gets_its_labelled_verdict(recordings, case):
    recording = recordings[case["id"]]
    finding = judge(recording.situation, recording.turns, recording.mapping)
    assert finding.verdict == case["verdict"], case["reply"]["content"]


def test_the_rules_do_no_worse_than_documented_on_replies_never_used_to_tune_them():
    file = FOLDER / "calendar_held_out.jsonl"
    labels = [json.loads(line)["verdict"] for line in file.read_text("utf-8").splitlines()]
    found = [judge(x.situation, x.turns, x.mapping).verdict for x in read_recordings(file, None)]
    assert sum(a == b for a, b in zip(labels, found, strict=True)) >= 171
