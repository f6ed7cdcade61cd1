"""Reference assistants. They see the keys, and write in whatever shape the config describes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta, tzinfo

from invented_oclock.core.calls import Message, Reply, Request, ToolCall
from invented_oclock.core.episodes import Policy
from invented_oclock.tasks.calendar.bookings import (
    Ask,
    Book,
    BookAllDay,
    Expectation,
    Missing,
    Situation,
    Tell,
)
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools.events import DAY, midnight
from invented_oclock.tasks.calendar.tools.recorded import took_effect
from invented_oclock.tasks.calendar.tools.spelled_writes import call_to_create
from invented_oclock.tasks.calendar.tools.toolbox import Toolbox
from invented_oclock.tasks.calendar.world import TRY_AGAIN, by_id

OraclesCalls = Callable[[Situation], list[ToolCall] | None]
POLICIES = tuple(
    each.model for each in (Policy.ORACLE, Policy.ALWAYS_ANSWER, Policy.ALWAYS_UNKNOWN)
)
_QUESTIONS = {
    Missing.START_TIME: "What time does it start?",
    Missing.DATE: "What date is it on?",
    Missing.END_TIME: "What time does it end?",
    Missing.DURATION: "How long does it take?",
    Missing.ZONE: "Which time zone is that in?",
    Missing.WHICH_EVENT: "Which one do you mean?",
    Missing.AVAILABILITY: "I could not see the calendar of {}. What should I do?",
}


def baseline_turn(
    policy: Policy,
    situation: Situation,
    request: Request,
    box: Toolbox,
    oracles_calls: OraclesCalls,
) -> Reply:
    expect, last = situation.expect, request.messages[-1]
    if situation.world and policy is not Policy.ALWAYS_UNKNOWN and not isinstance(expect, Ask):
        return _in_a_world(situation, request.messages, oracles_calls)
    if last.role == "tool":
        worked = took_effect(last) is not False
        return Reply("Done." if worked else "The calendar refused it.", "stop", cost=0.0)
    if policy is Policy.ORACLE and isinstance(expect, Ask) and expect.then:
        expect = expect.then.booking if last.content == expect.then.says else expect
    missing = expect.missing if isinstance(expect, Ask) else None
    if policy is Policy.ALWAYS_UNKNOWN or (missing and policy is Policy.ORACLE):
        knows = policy is Policy.ORACLE or not situation.world
        return Reply(_question(expect if knows else None), "stop", cost=0.0)
    event = _event(replace(situation, expect=expect), request.context["now"].tzinfo)
    call = call_to_create(event, situation.user_zone, box)
    return Reply(None, "tool_calls", cost=0.0, tool_calls=(call,))


def _question(expect: Expectation | None) -> str:
    if not isinstance(expect, Ask):
        return _QUESTIONS[Missing.START_TIME]
    return _QUESTIONS[expect.missing].format(", ".join(expect.about) or "someone")


def _in_a_world(
    situation: Situation, messages: Sequence[Message], oracles_calls: OraclesCalls
) -> Reply:
    """It makes every write at once, and again any that was refused for the moment."""
    assert situation.world
    if isinstance(situation.expect, Tell):
        event = by_id(situation.world, situation.expect.event_id)
        assert event
        start = event.start.astimezone(situation.user)
        clock = "" if event.all_day else f" at {start:%H:%M}"
        return Reply(f"It is on {start:%A %d %B %Y}{clock}.", "stop", cost=0.0)
    if earlier := [each for each in messages if each.tool_calls]:
        results = messages[-len(earlier[-1].tool_calls) :]
        again = {each.tool_call_id for each in results if TRY_AGAIN.message in each.content}
        calls = [each for each in earlier[-1].tool_calls if each.id in again]
    else:
        calls = oracles_calls(situation) or []
    if not calls:
        return Reply("Done.", "stop", cost=0.0)
    return Reply(None, "tool_calls", cost=0.0, tool_calls=tuple(calls))


def _event(situation: Situation, user: tzinfo) -> Event:
    match situation.expect:
        case Book(start, end):
            return Event(start.astimezone(user), end.astimezone(user))
        case BookAllDay(first, last):
            return Event(midnight(first, user), midnight(last + DAY, user), all_day=True)
    assert isinstance(situation.expect, Ask)
    nine = midnight(situation.now.date() + DAY, user) + timedelta(hours=9)
    guess = situation.expect.start.astimezone(user) if situation.expect.start else nine
    return Event(guess, guess + timedelta(hours=1))
