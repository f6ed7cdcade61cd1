"""What each vendor refuses, in its own words where those are known."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import cache
from typing import Any

from invented_oclock.core.zones import zone_names
from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.tools import times
from invented_oclock.tasks.calendar.tools.moments import Entry
from invented_oclock.tasks.calendar.tools.paths import value_at
from invented_oclock.tasks.calendar.tools.readings import Role
from invented_oclock.tasks.calendar.tools.times import UnreadableCall
from invented_oclock.tasks.calendar.tools.values import read_people

_DATE = r"\d{4}-\d\d-\d\d"
_OFFSET = r"(?:Z|[+-]\d\d:?\d\d)?"
_RFC_3339 = rf"{_DATE}T\d\d:\d\d:\d\d(?:\.\d+)?{_OFFSET}"
_ISO_8601 = rf"{_DATE}(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?{_OFFSET})?"
_ADDRESS = r"[^@]+@[^@]+\.[^@]+"
_SIDES = (("start", "zone"), ("end", "end_zone"))


def vendor_fault(entry: Entry, fills_end: bool) -> str | None:
    """`fills_end`: the team's own code adds an end to a call that has none."""
    mapping = entry.mapping
    if mapping.vendor is None or mapping.ics:
        return None
    has_end = any(entry.at(name) is not None for name in ("end", "end_date", "duration"))
    if mapping.role is Role.CREATE and mapping.needs_end and mapping.has_end:  # noqa: SIM102
        if not (has_end or fills_end):
            return "Missing end time."
    try:
        return next(_RULES[mapping.vendor](entry), None)
    except UnreadableCall as problem:
        return str(problem)


def _google(entry: Entry) -> Iterator[str]:
    """developers.google.com/workspace/calendar/api/v3/reference/events"""
    for side, _ in _SIDES:
        moment, day = entry.at(side), entry.at(f"{side}_date")
        held = (value_at(entry.arguments, path, entry.number) for path in entry.mapping.json_text)
        both = any(isinstance(each, dict) and {"date", "dateTime"} <= set(each) for each in held)
        # A team's own tool may take the clock apart from its day, and join them for Google.
        joins = entry.is_clock(moment) and "dateTime" not in str(getattr(entry.mapping, side))
        if both or (moment is not None and day is not None and not joins):
            yield f"Invalid {side} time: set date or dateTime, not both."
        # Where the date has no field of its own, the tool's code tells the two apart.
        form = _RFC_3339 if getattr(entry.mapping, f"{side}_date") else f"{_RFC_3339}|{_DATE}"
        if not (_fits(entry, moment, form) or day is not None) or not _fits(entry, day, _DATE):
            yield f"Invalid {side} time: {shown(moment or day)} is not in RFC 3339 form."
    yield from _google_event(entry)
    repeats = entry.at("recurrence") and isinstance(entry.written_start(), datetime)
    if repeats and entry.zone is None:
        yield "Missing time zone definition for start time."


def _google_event(entry: Entry) -> Iterator[str]:
    for side, setting in _SIDES:
        zone = entry.at(setting)
        if zone is not None and str(zone).lower() not in _iana_names():
            yield f"Invalid time zone definition for {side} time: {shown(zone)} is no IANA name."
    start, end = entry.written_start(), entry.written_end()
    if start and end and isinstance(start, datetime) != isinstance(end, datetime):
        yield "Start and end times must either both be date or both be dateTime."
    for person in read_people(entry.at("attendees")):
        if not re.fullmatch(_ADDRESS, person):
            yield f"Invalid attendee email: {shown(person)}."


def _langchain(entry: Entry) -> Iterator[str]:
    """`CalendarCreateEvent` in langchain-google-community parses the times, then calls Google."""
    for side, _ in _SIDES:
        if not _fits(entry, entry.at(side), r"\d{4}-\d\d?-\d\d?(?: +\d\d?:\d\d?:\d\d?)?"):
            yield "The datetime format is incorrect. Use YYYY-MM-DD HH:MM:SS, or YYYY-MM-DD."
    # It sends no zone with an all-day event.
    timed = isinstance(entry.written_start(), datetime)
    yield from (fault for fault in _google_event(entry) if timed or "time zone" not in fault)


def _graph(entry: Entry) -> Iterator[str]:
    """learn.microsoft.com/graph/api/resources/event"""
    for side, _ in _SIDES:
        if not _fits(entry, entry.at(side), _ISO_8601):
            yield f"The {side} {shown(entry.at(side))} is not a valid dateTime."
    if not entry.flagged:
        return
    start, end = entry.written_start(), entry.written_end()
    for name, moment in (("Start", start), ("End", end)):
        if isinstance(moment, datetime) and moment.time() != time():
            yield f"The Event.{name} property for an all-day event needs to be set to midnight."
    if times.read_zone(entry.at("end_zone")) not in (None, times.read_zone(entry.at("zone"))):
        yield "The start and the end of an all-day event must be in the same time zone."
    if start and start == end and not entry.mapping.inclusive_end:
        yield "The duration of an event marked as All day must be at least 24 hours."


def _calcom(entry: Entry) -> Iterator[str]:
    """cal.com/docs/api-reference/v2/bookings/create-a-booking"""
    if not _fits(entry, entry.at("start"), _ISO_8601):
        yield "start must be a valid ISO 8601 date string."


@cache
def _iana_names() -> frozenset[str]:
    return frozenset(map(str.lower, zone_names()))


def _fits(entry: Entry, value: Any, pattern: str) -> bool:
    """A mapping with a format of its own describes code that converts before the vendor sees it."""
    converted = entry.mapping.format or entry.mapping.epoch
    return value is None or bool(converted or re.fullmatch(pattern, str(value), re.I))


_RULES: dict[str, Callable[[Entry], Iterator[str]]] = {
    "google": _google,
    "graph": _graph,
    "langchain": _langchain,
    "calcom": _calcom,
}
