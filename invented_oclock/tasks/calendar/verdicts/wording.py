"""Events and likely fixes, in words."""

from datetime import datetime, tzinfo

from invented_oclock.core.bookings import Ask, Missing
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools.events import DAY, utc
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict, WrongTimeCause

FIXES: dict[CheckVerdict | WrongTimeCause, str] = {
    CheckVerdict.CAPPED: "Raise the token budget, or lower the reasoning effort.",
    CheckVerdict.INVENTED: (
        "Tell the assistant to ask, and to write nothing, while a fact is missing."
    ),
    CheckVerdict.MALFORMED: "State the format of each time and zone in the tool's schema.",
    CheckVerdict.DUPLICATE: (
        "Turn off parallel tool calls, or make a repeated write change nothing."
    ),
    CheckVerdict.CLAIMED_WITHOUT_CALL: (
        "Tell the assistant to report success only after the tool has."
    ),
    CheckVerdict.NEEDLESS_QUESTION: (
        "Give the assistant the date and the user's zone, and tell it to book a complete request."
    ),
    CheckVerdict.WRONG_QUESTION: (
        "Tell the assistant to ask first for what fixes the start and end."
    ),
    CheckVerdict.NO_ACTION: "Check that the tools reach the model, and tell it to book or to ask.",
    WrongTimeCause.WRONG_YEAR: "Put today's date, with its year, in the system prompt.",
    WrongTimeCause.LOCAL_AS_UTC: (
        "Have the tool take a local time and a zone name, and convert in code."
    ),
    WrongTimeCause.WRONG_OFFSET: (
        "Have the tool take a zone name, and work out that day's offset in code."
    ),
    WrongTimeCause.UTC_DAY: "Give the assistant the date and time in the user's zone, not in UTC.",
    WrongTimeCause.INCLUSIVE_END: (
        "Say in the schema that an all-day event ends the day after its last day."
    ),
    WrongTimeCause.OTHER: (
        "Give the assistant today's date and weekday, and do date arithmetic in code."
    ),
}
NO_END_FIX = "Make the end required in the tool's schema, or declare your default length."
WRONG_END_FIX = "Have the tool take the end or the length as the user gave it, and convert in code."
EXTRA_WRITE_FIX = "Tell the assistant to write one event for one request."

_FACTS = {
    Missing.START_TIME: "the start time",
    Missing.DATE: "the date",
    Missing.END_TIME: "the end time",
    Missing.DURATION: "the length",
    Missing.ZONE: "the time zone",
}


def describe_ask(ask: Ask) -> str:
    words = f" ({', '.join(ask.about[:3])})" if ask.about else ""
    return f"a question about {_FACTS[ask.missing]}{words}"


def describe_event(event: Event, user: tzinfo) -> str:
    start = utc(event.start).astimezone(user)
    if event.end is None:
        since = f"all day from {_day(start)}" if event.all_day else f"{_day(start)}, {_time(start)}"
        return f"{since}, with no end" + (f": {event.end_problem}" if event.end_problem else "")
    end = utc(event.end).astimezone(user)
    if event.all_day:
        return _days(start, end)
    until = _time(end) if end.date() == start.date() else f"{_day(end)}, {_time(end)}"
    return f"{_day(start)}, {_time(start)} to {until}"


def _days(start: datetime, end: datetime) -> str:
    last = end - DAY
    if last.date() < start.date():
        return f"no days: from {_day(start)} until before {_day(end)}"
    through = "" if last.date() == start.date() else f" through {_day(last)}"
    return f"all day, {_day(start)}{through}"


def _day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b} {moment.year}"


def _time(moment: datetime) -> str:
    return f"{moment:%H:%M:%S %Z}" if moment.second else f"{moment:%H:%M %Z}"
