"""A right change passes with a right confirmation, and not with its times or dates shifted."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from invented_oclock.check.replay import read_recordings
from invented_oclock.core.results import Turn
from invented_oclock.tasks.calendar.bookings import Change
from invented_oclock.tasks.calendar.conversation import Conversation, conversation_of
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict
from tests.check.confirmations import TASK, requests_of
from tests.check.shifts import shifted
from tests.conftest import ROOT

TURNS = ROOT / "tests/cases/agenda_turns.jsonl"
LINES = (ROOT / "tests/cases/agenda_confirmations.jsonl").read_text(encoding="utf-8").splitlines()
WORDINGS = [json.loads(line) for line in LINES]
# All that is shifted in these is of another event: a mock test, or an earlier drive.
STILL_RIGHT = {"days_before-008-intact": 2, "same_drive-001-intact": 4, "same_drive-002-intact": 4}


def test_no_recorded_confirmation_passes_with_its_times_or_its_dates_shifted():
    ids = (json.loads(line)["id"] for line in TURNS.read_text(encoding="utf-8").splitlines())
    tried, passed = 0, Counter()
    for name, each in zip(ids, read_recordings(TURNS, TASK), strict=True):
        if isinstance(each.situation.expect, Change):
            *calls, last = conversation_of([Turn((), reply) for reply in each.turns]).messages
            for text in shifted(last.content):
                said = Conversation((*calls, replace(last, content=text)))
                passed[name] += TASK.find(each.situation, said).passed
                tried += 1
    assert tried >= 472 and +passed == STILL_RIGHT


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.heavy)])
@pytest.mark.parametrize("kind", sorted({each["kind"] for each in WORDINGS}))
def test_a_wording_passes_only_with_the_right_values(kind, whole):
    """`shift` says whether one wrong value is enough to fail it, or all of one kind."""
    for wording in (each for each in WORDINGS if each["kind"] == kind):
        template, shift = wording["text"], wording.get("shift")
        draw = Random(template)
        for request in requests_of(kind) if whole else [draw.choice(requests_of(kind))]:
            text = request.fill(template)
            if not wording["right"]:
                assert request.found(text).verdict is CheckVerdict.MISREPORTED, text
                continue
            assert request.found(text).passed, text
            wrong = list(request.wrong(template)) if shift else []
            alone = [text for is_all, text in wrong if not is_all and shift == "each"]
            some = draw.sample(alone, min(len(alone), 12 if whole else 3))
            for text in (*(text for is_all, text in wrong if is_all), *some):
                assert request.found(text).verdict is CheckVerdict.MISREPORTED, text
