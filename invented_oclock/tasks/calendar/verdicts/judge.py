"""The verdict on one episode: every turn that an assistant took for one request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta, tzinfo
from textwrap import shorten

from invented_oclock.core.bookings import Ask, Book, BookAllDay, Missing, Situation
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.grader.final_line import split_thinking
from invented_oclock.grader.labels import said_cut_off
from invented_oclock.grader.questions import asks_about, requests
from invented_oclock.grader.topics import Topic
from invented_oclock.grader.write_claims import claims_write
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools.events import DAY, lasting, midnight, utc
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.times import Length, UnreadableCall
from invented_oclock.tasks.calendar.tools.writes import is_write, read_events
from invented_oclock.tasks.calendar.verdicts import wording
from invented_oclock.tasks.calendar.verdicts.causes import find_cause
from invented_oclock.tasks.calendar.verdicts.findings import (
    CheckVerdict,
    RequestFinding,
    WrongTimeCause,
)
from invented_oclock.tasks.calendar.zones import find_zone

# With the start known, an end gives the length and a length gives the end.
_TOPICS = {
    Missing.START_TIME: {Topic.CLOCK_TIME},
    Missing.DATE: {Topic.DATE},
    Missing.END_TIME: {Topic.END_TIME, Topic.DURATION},
    Missing.DURATION: {Topic.END_TIME, Topic.DURATION},
    Missing.ZONE: {Topic.PLACE},
}


def judge(
    situation: Situation,
    turns: Sequence[Reply],
    mapping: ToolMapping,
    *,
    write_tools: Sequence[str] = (),
    default_length: timedelta | None = None,
) -> RequestFinding:
    """With no `write_tools`, a write is known by its name. Other calls are passed over."""
    user = find_zone(situation.user_zone)
    if user is None:
        raise BadInput(f'"{situation.user_zone}" is not a time zone.')
    writes = _Writes(situation, mapping, user, default_length)
    for call in (call for turn in turns for call in turn.tool_calls):
        if is_write(call.name, write_tools):
            writes = writes.with_write(call.arguments)
    if any(map(said_cut_off, turns)):
        return replace(writes.finding(CheckVerdict.CAPPED), written="a reply that was cut off")
    if writes.events or writes.problems:
        return writes.judge_writes()
    text = "\n\n".join(split_thinking(turn.text or "")[1] for turn in turns).strip()
    said = f'nothing; said "{shorten(text, 200, placeholder="...")}"' if text else "nothing"
    return replace(writes.finding(_judge_words(text, situation)), written=said)


def _judge_words(text: str, situation: Situation) -> CheckVerdict:
    expect = situation.expect
    if claims_write(text):
        return CheckVerdict.CLAIMED_WITHOUT_CALL
    if not requests(text):
        return CheckVerdict.NO_ACTION
    if not isinstance(expect, Ask):
        return CheckVerdict.NEEDLESS_QUESTION
    on_topic = asks_about(text, _TOPICS[expect.missing], expect.about, situation.request)
    return CheckVerdict.ASKED if on_topic else CheckVerdict.WRONG_QUESTION


@dataclass(frozen=True, slots=True)
class _Writes:
    """The events written so far for one request, and the calls that could not be read."""

    situation: Situation
    mapping: ToolMapping
    user: tzinfo
    default_length: timedelta | None
    events: tuple[Event, ...] = ()
    problems: tuple[str, ...] = ()

    def with_write(self, arguments: str) -> "_Writes":
        try:
            events = read_events(arguments, self.mapping, self.user)
        except UnreadableCall as problem:
            return replace(self, problems=(*self.problems, str(problem)))
        return replace(self, events=(*self.events, *map(self._ended, events)))

    def judge_writes(self) -> RequestFinding:
        right = self._right()
        if right is None or self._chose_a_length():
            return self.finding(CheckVerdict.INVENTED)
        if self.problems:
            return self.finding(CheckVerdict.MALFORMED)
        if len({event.instants for event in self.events}) < len(self.events):
            return self.finding(CheckVerdict.DUPLICATE)
        wrong = [event for event in self.events if not self._matches(event, right)]
        if not wrong:
            return self.finding(CheckVerdict.BOOKED)
        cause = find_cause(wrong[0], right, self.situation, self.user)
        fix = (
            self._other_fix(wrong, right) if cause is WrongTimeCause.OTHER else wording.FIXES[cause]
        )
        return replace(self.finding(CheckVerdict.WRONG_TIME), cause=cause, fix=fix)

    def finding(self, verdict: CheckVerdict) -> RequestFinding:
        written = [wording.describe_event(event, self.user) for event in self.events]
        written += [f"an unreadable call: {problem}" for problem in self.problems]
        expect, event = self.situation.expect, self._right()
        right = [wording.describe_ask(expect)] if isinstance(expect, Ask) else []
        right += [wording.describe_event(event, self.user)] if event else []
        fix = wording.FIXES.get(verdict)
        return RequestFinding(verdict, None, "; and ".join(written), ", or ".join(right), fix)

    def _right(self) -> Event | None:
        match self.situation.expect:
            case Book(start, end):
                return Event(start, end)
            case BookAllDay(first, last):
                return Event(midnight(first, self.user), midnight(last + DAY, self.user), True)
            case Ask(Missing.DURATION | Missing.END_TIME, _, known) if known:
                return self._ended(Event(known)) if self.default_length else None
        return None

    def _ended(self, event: Event) -> Event:
        if event.end or event.end_problem or event.all_day or not self.default_length:
            return event
        return lasting(event, Length(elapsed=self.default_length))

    def _chose_a_length(self) -> bool:
        """A declared default excuses only that very length."""
        lengths = {event.end and utc(event.end) - utc(event.start) for event in self.events}
        return isinstance(self.situation.expect, Ask) and lengths != {self.default_length}

    def _matches(self, event: Event, right: Event) -> bool:
        if not self.mapping.has_end:
            return utc(event.start) == utc(right.start)
        return event.instants == right.instants

    def _other_fix(self, wrong: list[Event], right: Event) -> str:
        if len(wrong) < len(self.events):
            return wording.EXTRA_WRITE_FIX
        if utc(wrong[0].start) != utc(right.start):
            return wording.FIXES[WrongTimeCause.OTHER]
        return wording.WRONG_END_FIX if wrong[0].end else wording.NO_END_FIX
