"""The example assistant, and copies of it with a fault planted."""

import json
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

from examples.calendar.assistant import reply

EXAMPLE = Path(__file__).parents[2] / "examples/calendar/function.toml"
TOOLS = {"tools": EXAMPLE.with_name("tools.json"), "write_tools": ["add_to_diary"]}
DIARY = TOOLS | {"mapping": {"start": "when.from", "end": "when.to", "zone": "when.tz"}}


def writing(*whens):
    return {
        "tool_calls": [
            {"name": "add_to_diary", "arguments": {"title": "Event", "when": w}} for w in whens
        ]
    }


def on_writes(change):
    def faulty(messages, now, user_zone):
        right = reply(messages, now, user_zone)
        if not right.get("tool_calls"):
            return right
        when = json.loads(right["tool_calls"][0]["function"]["arguments"])["when"]
        return change(when, now, messages[-1]["content"])

    return faulty


def on_times(move):
    def change(when, now, request):
        ends = ("from", "to") if "T" in when["from"] else ()
        moved = {e: move(datetime.fromisoformat(when[e]), now, request).isoformat() for e in ends}
        return writing(when | moved)

    return on_writes(change)


def _from_the_utc_date(moment, now, request):
    return moment + (now.astimezone(UTC).date() - now.date()) * ("tomorrow" in request)


def _a_day_short(when, *_):
    if "T" in when["to"]:
        return writing(when)
    return writing(when | {"to": str(date.fromisoformat(when["to"]) - timedelta(days=1))})


def always_book(messages, now, user_zone):
    right = reply(messages, now, user_zone)
    guess = writing({"from": "2027-01-04T09:00", "to": "2027-01-04T10:00"})
    return right if right.get("tool_calls") else guess


def invents_when_unsure_of_the_date(messages, now, user_zone):
    right = reply(messages, now, user_zone)
    return always_book(messages, now, user_zone) if "date" in (right["content"] or "") else right


FAULTS = [
    ("wrong_year", on_times(lambda t, *_: t.replace(year=t.year - 4))),
    ("local_as_utc", on_times(lambda t, *_: t.replace(tzinfo=UTC))),
    ("wrong_offset", on_times(lambda t, *_: t.replace(tzinfo=timezone(timedelta(minutes=-150))))),
    ("utc_day", on_times(_from_the_utc_date)),
    ("inclusive_end", on_writes(_a_day_short)),
    ("claimed_without_call", on_writes(lambda *_: "Done, I've added it to your calendar.")),
    ("duplicate", on_writes(lambda when, *_: writing(when, when))),
    ("needless_question", on_writes(lambda *_: "What time does it start?")),
    ("invented", invents_when_unsure_of_the_date),
    ("invented", always_book),
]
