"""Whether two files' attempts under one condition can be those of one run.

Two runs may well say the same, but their calls never all take the same time.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from invented_oclock.core.results import Attempt, Place, Results
from invented_oclock.grader import said_cut_off

_ROUNDING = 1e-9  # Seconds. A trip through pandas or a spreadsheet drops the last digits.


class Calls(NamedTuple):
    replies: dict[Place, int]  # A hash of each.
    seconds: dict[Place, float]
    errors: set[Place]


class Kinship(Enum):
    ONE_RUN = auto()  # The very same calls, or shards, which share none.
    TWO_RUNS = auto()
    UNKNOWN = auto()


def calls_of(results: Results, asked: Results | None) -> Calls:
    """A derived budget has no timings of its own, so it takes those of the one that was `asked`."""
    calls = Calls({}, {}, set())
    if asked and asked is not results:
        calls.seconds.update(calls_of(asked, None).seconds)
    for attempt in results.attempts():
        place = attempt.item.id, attempt.repeat
        if attempt.reply is None:
            calls.errors.add(place)
            continue
        calls.replies[place] = hash(tuple(_content(attempt)))
        if attempt.reply.seconds:
            calls.seconds[place] = attempt.reply.seconds
    return calls


def kinship(a: Calls, b: Calls) -> Kinship:
    shared, timed = a.replies.keys() & b.replies.keys(), a.seconds.keys() & b.seconds.keys()
    if any(a.replies[place] != b.replies[place] for place in shared):
        return Kinship.TWO_RUNS
    if timed:
        same = all(abs(a.seconds[place] - b.seconds[place]) <= _ROUNDING for place in timed)
        return Kinship.ONE_RUN if same else Kinship.TWO_RUNS
    if shared:
        return Kinship.UNKNOWN
    if a.replies.keys().isdisjoint(b.errors) and b.replies.keys().isdisjoint(a.errors):
        return Kinship.ONE_RUN
    # One answers the other's errors. Had it resumed that run, it would hold its replies too.
    return Kinship.TWO_RUNS if a.seconds and b.seconds else Kinship.UNKNOWN


def _content(attempt: Attempt) -> Iterator[object]:
    """What a reply says, less the few characters that a trip through CSV changes."""
    for reply in (turn.reply for turn in attempt.turns):
        text = (reply.text or "").encode(errors="backslashreplace").replace(b"\0", b"\\x00")
        yield tuple(text.split()), said_cut_off(reply), reply.tool_calls
