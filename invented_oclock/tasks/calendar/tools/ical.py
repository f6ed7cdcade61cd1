"""The events in an iCalendar text (RFC 5545)."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo
from typing import Any

from dateutil.tz import tzical
from icalendar.parser import Contentlines

from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools.events import DAY, in_range, lasting, midnight, whole_days
from invented_oclock.tasks.calendar.tools.times import (
    Length,
    UnknownZone,
    UnreadableCall,
    read_iso,
    read_length,
    read_zone,
)
from invented_oclock.tasks.calendar.tools.values import UnknownForm

_VALUE = re.compile(r"\d{8}(?:T\d{6}Z?)?")
_ZONE_RULES = ("BEGIN", "END", "TZID", "DTSTART", "RRULE", "RDATE", "TZOFFSETFROM", "TZOFFSETTO")
_SERIES = ("RRULE", "EXRULE", "RDATE", "EXDATE")
_Properties = dict[str, list[tuple[Any, str]]]


@dataclass(slots=True)
class _Calendar:
    events: list[_Properties] = field(default_factory=list)
    zone_lines: list[str] = field(default_factory=list)
    method: str = ""


def read_ics(text: Any, user: tzinfo, floating: tzinfo | None) -> list[Event]:
    """`floating` is the zone of a time that names none."""
    try:
        calendar = _parse(text if isinstance(text, str) else "")
    except ValueError as error:
        raise UnreadableCall("the iCalendar text is broken") from error
    if not calendar.events:
        raise UnreadableCall("there is no iCalendar text with a VEVENT")
    for each in calendar.events:
        _check(each, calendar)
    return [_described(_event(each, calendar, user, floating), each) for each in calendar.events]


def _check(found: _Properties, calendar: _Calendar) -> None:
    """RFC 5545, section 3.6.1, and RFC 5546."""
    if "DTSTART" not in found:
        raise UnreadableCall("the VEVENT has no DTSTART")
    if "DTEND" in found and "DURATION" in found:
        raise UnreadableCall("DTEND and DURATION must not occur in the same VEVENT")
    for name in ("DTSTART", "DTEND", "DURATION", "STATUS"):
        if len(found.get(name, ())) > 1:
            raise UnreadableCall(f"{name} must not occur more than once in a VEVENT")
    if _text(found, "STATUS").upper() == "CANCELLED" or calendar.method == "CANCEL":
        raise UnreadableCall("the event is marked as cancelled, so no calendar would show it")
    if "RECURRENCE-ID" in found:
        raise UnknownForm("a VEVENT that stands in for one occurrence of a series")


def _described(event: Event, found: _Properties) -> Event:
    people = (re.sub("(?i)^mailto:", "", value) for _, value in found.get("ATTENDEE", ()))
    series = (
        f"{name}{''.join(f';{key}={each}' for key, each in parameters.items())}:{value}"
        for name in _SERIES
        for parameters, value in found.get(name, ())
    )
    return replace(
        event,
        id=_text(found, "UID"),
        title=_text(found, "SUMMARY"),
        location=_text(found, "LOCATION"),
        attendees=tuple(people),
        recurrence=tuple(series),
    )


def _text(found: _Properties, name: str) -> str:
    return found[name][0][1] if name in found else ""


def _parse(text: str) -> _Calendar:
    # The library's Calendar looks zones up in the system's files, so only its lines are used.
    calendar = _Calendar()
    inside: list[str] = []
    for name, parameters, value in _lines(text):
        if name == "BEGIN":
            inside.append(value.upper())
            if inside[-1] == "VEVENT":
                calendar.events.append({})
        if "VTIMEZONE" in inside and name in _ZONE_RULES:
            calendar.zone_lines.append(f"{name}:{value}")
        if name == "END" and (not inside or inside.pop() != value.upper()):
            raise ValueError(value)
        if name == "METHOD":
            calendar.method = value.upper()
        if inside[-1:] == ["VEVENT"]:
            calendar.events[-1].setdefault(name, []).append((parameters, value))
    if inside:
        raise ValueError(inside[-1])
    return calendar


def _lines(text: str) -> Iterator[tuple[str, Any, str]]:
    for line in Contentlines.from_ical(text):  # type: ignore[no-untyped-call]
        if line.strip():
            name, parameters, value = line.parts()
            yield name.upper(), parameters, value.strip()


def _event(found: _Properties, calendar: _Calendar, user: tzinfo, floating: tzinfo | None) -> Event:
    start = _moment(*found["DTSTART"][0], calendar, floating)
    if isinstance(start, datetime):
        event = Event(in_range(start))
    else:
        event = whole_days(start, Length(DAY), user)
    try:
        if "DTEND" in found:
            end = _moment(*found["DTEND"][0], calendar, floating)
            instant = end if isinstance(end, datetime) else midnight(end, user)
            return Event(event.start, in_range(instant), event.all_day)
        if "DURATION" in found:
            length = read_length(_text(found, "DURATION"), "iso8601")
            return whole_days(start, length, user) if event.all_day else lasting(event, length)
    except UnknownZone:
        raise
    except UnreadableCall as problem:
        return replace(event, end=None, end_problem=str(problem))
    return event


def _moment(parameters: Any, value: str, calendar: _Calendar, floating: tzinfo | None) -> date:
    if not _VALUE.fullmatch(value):
        raise UnreadableCall(f"{shown(value)} is not an iCalendar date or time")
    moment = read_iso(value)
    zone = _zone(parameters.get("TZID"), calendar) or floating
    if not isinstance(moment, datetime) or moment.tzinfo:
        return moment
    if zone is None:
        raise UnreadableCall(f"{shown(value)} has no time zone")
    return moment.replace(tzinfo=zone)


def _zone(name: Any, calendar: _Calendar) -> tzinfo | None:
    """A known name wins, as in calendar programs. Any other needs its own VTIMEZONE."""
    try:
        return read_zone(name)
    except UnknownZone:
        # A rule that fires every second since 1601 would never finish.
        rules = (line for line in calendar.zone_lines if line.startswith("RRULE"))
        if all("FREQ=YEARLY" in rule for rule in rules) and (own := _defined(name, calendar)):
            return own
        raise


def _defined(name: Any, calendar: _Calendar) -> tzinfo | None:
    try:
        zone: tzinfo | None = tzical(io.StringIO("\n".join(calendar.zone_lines))).get(name)
        datetime(2000, 1, 1, tzinfo=zone).utcoffset()  # Bad rules fail only when first used.
    except (ValueError, TypeError, IndexError, OverflowError):
        return None
    return zone
