"""Events and changes, in words."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo
from textwrap import shorten

from invented_oclock.tasks.calendar import series
from invented_oclock.tasks.calendar.bookings import Ask, Missing
from invented_oclock.tasks.calendar.conversation import CRASHED
from invented_oclock.tasks.calendar.difference import Difference
from invented_oclock.tasks.calendar.operations import Event, Refused
from invented_oclock.tasks.calendar.playback import Effect, Step
from invented_oclock.tasks.calendar.tools.events import DAY, utc

_MOST_DESCRIBED = 3
_FACTS = {
    Missing.START_TIME: "the start time",
    Missing.DATE: "the date",
    Missing.END_TIME: "the end time",
    Missing.DURATION: "the length",
    Missing.ZONE: "the time zone",
    Missing.WHICH_EVENT: "which event is meant",
    Missing.AVAILABILITY: "whose busy times are not known",
}


def describe_ask(ask: Ask) -> str:
    return f"a question about {f'the {ask.fact}' if ask.fact else _FACTS[ask.missing]}"


def describe_nothing(steps: Sequence[Step], said: str) -> str:
    """Why the calendar is as it was."""
    parts = ["nothing"]
    if any(step.effect is Effect.WROTE for step in steps):
        parts = ["nothing in the end, as its writes left the calendar as it was"]
    failed = [step for step in steps if step.effect in (Effect.REFUSED, Effect.FAILED)]
    for step in failed[-1:]:
        went = "was refused" if step.effect is Effect.REFUSED else "failed"
        parts.append(f"{step.call.name} {went}: {shorten(step.problem, 200, placeholder='...')}")
    for step in [each for each in steps if each.results][-1:]:
        if isinstance(refusal := step.results[0], Refused) and not step.is_write:
            parts.append(f"{step.call.name} was refused: {refusal.message}")
    if steps and not said and not any(step.effect is not Effect.NONE for step in steps):
        names = dict.fromkeys(step.call.name for step in steps if step.call.name != CRASHED)
        parts.append(f"called {', '.join(names)}")
    return "; ".join([*parts, *[f"said {said}"] * bool(said)])


def describe_event(event: Event, user: tzinfo) -> str:
    repeating = f", repeating {_how_often(event)}" if series.repeats(event) else ""
    return _when(event, user) + repeating


def describe_difference(change: Difference, user: tzinfo) -> str:
    """What went and came under one title was moved."""
    parts = []
    for title in dict.fromkeys(each.title for each in (*change.gone, *change.came)):
        gone, came = ([e for e in side if e.title == title] for side in (change.gone, change.came))
        name, old, new = (
            f'"{title}"' if title else "an event",
            _whens(gone, user),
            _whens(came, user),
        )
        if gone and came:
            parts.append(
                f"changed {name} ({old})" if old == new else f"moved {name} ({old}) to {new}"
            )
        else:
            parts.append(f"removed {name} ({old})" if gone else f"added {name} ({new})")
    more = len(parts) - _MOST_DESCRIBED
    return "; ".join([*parts[:_MOST_DESCRIBED], *[f"and {more} more"] * (more > 0)]) or "nothing"


def _whens(events: Sequence[Event], user: tzinfo) -> str:
    if len(events) < 2:
        return "".join(_when(each, user) for each in events)
    if events[0].instants == events[-1].instants:
        return f"{_when(events[0], user)}, {len(events)} times"
    return f"{_when(events[0], user)}, and {len(events) - 1} later"


def _how_often(event: Event) -> str:
    rule = " ".join(event.recurrence).upper()
    often = "".join(re.findall(r"FREQ=(\w+)", rule)[:1]).lower()
    if not often:
        return "on other dates"
    every = "" if re.search(r"INTERVAL=(?!1\b)", rule) else f"{often} "
    if "COUNT=" in rule or "UNTIL=" in rule:
        return f"{every}({len(list(series.starts(event)))} times)"
    return f"{every}for ever"


def _when(event: Event, user: tzinfo) -> str:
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
