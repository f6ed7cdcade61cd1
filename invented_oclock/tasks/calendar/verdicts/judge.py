"""The verdict on one request: from how the calendar differs at the end, and then from the words."""

from collections.abc import Sequence
from itertools import product

from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.conversation import Conversation
from invented_oclock.tasks.calendar.exact_playback import play_back
from invented_oclock.tasks.calendar.playback import Playback
from invented_oclock.tasks.calendar.verdicts import reasons
from invented_oclock.tasks.calendar.verdicts.base import quoted, unread
from invented_oclock.tasks.calendar.verdicts.booking import BookingJudge
from invented_oclock.tasks.calendar.verdicts.findings import RequestFinding
from invented_oclock.tasks.calendar.verdicts.outcome import OutcomeJudge
from invented_oclock.tasks.calendar.words import (
    ReadWords,
    read_words,
)

_MOST_DOUBTS = 4  # Each doubles the work. Later ones are supposed to have gone as the last did.


def judge(
    situation: Situation,
    conversation: Conversation,
    assistant: Assistant,
    read: ReadWords = read_words,
) -> RequestFinding:
    """A write whose result is not understood is judged both ways: as done, and as failed.

    A way that a later look-up rules out is dropped.
    """

    def judged(playback: Playback) -> RequestFinding:
        kind = OutcomeJudge if situation.world else BookingJudge
        return kind(playback, conversation.cut_off, read).finding()

    def supposing(took: Sequence[bool]) -> Playback:
        return Playback(
            situation, assistant, conversation, (), lambda n: took[min(n, len(took) - 1)]
        )

    playback = play_back(situation, assistant, conversation)
    if not playback.in_doubt:
        return judged(playback)
    ways = product((True, False), repeat=min(len(playback.in_doubt), _MOST_DOUBTS))
    played, step = [supposing(way) for way in ways], playback.in_doubt[0]
    findings = list(map(judged, [each for each in played if not each.disproved] or played))
    why = f'there is no telling whether "{step.call.name}" worked: it gave {quoted(step.result)}'
    readings = {each for finding in findings for each in finding.possible}
    return unread(findings[0], readings, why, reasons.UNREAD_RESULT)
