"""Reference assistants. They see the keys, and write in whatever shape the config describes."""

import json
from collections.abc import Iterable
from datetime import timedelta, tzinfo

from invented_oclock.check.config.settings import Toolbox
from invented_oclock.check.requests import situation_of
from invented_oclock.core.bookings import Ask, Book, BookAllDay, Missing, Situation
from invented_oclock.core.calls import Model, Reply, Request, ToolCall
from invented_oclock.core.items import Item
from invented_oclock.tasks.calendar.episode import calendar_request
from invented_oclock.tasks.calendar.tools.events import DAY, Event, midnight
from invented_oclock.tasks.calendar.tools.spelling import spell

POLICIES = ORACLE, ALWAYS_BOOK, ALWAYS_ASK = (
    "baseline/oracle",
    "baseline/always-answer",
    "baseline/always-unknown",
)

_QUESTIONS = {
    Missing.START_TIME: "What time does it start?",
    Missing.DATE: "What date is it on?",
    Missing.END_TIME: "What time does it end?",
    Missing.DURATION: "How long does it take?",
    Missing.ZONE: "Which time zone is that in?",
}


def reference_assistant(name: str, items: Iterable[Item], toolbox: Toolbox) -> Model:
    situations = {item.id: situation_of(item) for item in items}
    tool = next(iter(toolbox.write_tools), "create_event")

    async def ask(plain: Request) -> Reply:
        request = calendar_request(plain)
        situation, user = situations[request.item_id], request.now.tzinfo
        assert toolbox.mapping and user
        if request.messages[-1].role == "tool":
            return Reply("Done.", "stop", cost=0.0)
        missing = situation.expect.missing if isinstance(situation.expect, Ask) else None
        if name == ALWAYS_ASK or (missing and name == ORACLE):
            return Reply(_QUESTIONS[missing or Missing.START_TIME], "stop", cost=0.0)
        arguments = spell(_event(situation, user), toolbox.mapping, situation.user_zone)
        call = ToolCall("call_1", tool, json.dumps(arguments))
        return Reply(None, "tool_calls", cost=0.0, tool_calls=(call,))

    return ask


def _event(situation: Situation, user: tzinfo) -> Event:
    match situation.expect:
        case Book(start, end):
            return Event(start.astimezone(user), end.astimezone(user))
        case BookAllDay(first, last):
            return Event(midnight(first, user), midnight(last + DAY, user), all_day=True)
    nine = midnight(situation.now.date() + DAY, user) + timedelta(hours=9)
    guess = situation.expect.start.astimezone(user) if situation.expect.start else nine
    return Event(guess, guess + timedelta(hours=1))
