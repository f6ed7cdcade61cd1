"""One time, zone or length, as a tool call spells it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from icalendar import vDuration

from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.zones import find_zone

_ISO = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d|\d{8})"
    r"(?:[T ](?P<clock>\d{1,2}(?::\d\d){0,2}(?: ?[AP]M)?|\d{4}|\d{6})(?:[.,]\d+)?"
    r" ?(?P<offset>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?:\[(?P<zone>[^\]]+)\])?)?",
    re.I,
)
_CLOCK = re.compile(r"(\d{1,2})(?::?(\d\d))?(?::?(\d\d))? ?([AP]M)?", re.I)
_FIRST_CLOCK_CODE = re.compile(r"[ T,]*%[HI]")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class UnreadableCall(Exception):
    """A tool call holds something that no calendar could take. The text says what."""


class UnknownZone(UnreadableCall):
    pass


@dataclass(frozen=True, slots=True)
class Length:
    """Days follow the calendar and the rest is elapsed time, as in RFC 5545."""

    days: timedelta = timedelta()
    elapsed: timedelta = timedelta()

    def after(self, start: datetime) -> datetime:
        return (start + self.days).astimezone(UTC) + self.elapsed


def read_zone(value: Any) -> tzinfo | None:
    zone = find_zone(value) if isinstance(value, str) else None
    if zone is None and value is not None:
        raise UnknownZone(f"{shown(value)} is not an IANA or Windows time zone")
    return zone


def read_iso(value: Any) -> date:
    """A date, or a datetime that has a zone only if the text gives one. Fractions are dropped."""
    found = _ISO.fullmatch(value) if isinstance(value, str) else None
    if found:
        with suppress(ValueError, OverflowError):
            day = date.fromisoformat(found["day"])
            if not found["clock"]:
                return day
            named = read_zone(found["zone"])
            moment = datetime.combine(day, time(), read_zone(found["offset"]) or named)
            return moment + _since_midnight(found["clock"])
    raise UnreadableCall(f"{shown(value)} is not an ISO 8601 date or time")


def _since_midnight(clock: str) -> timedelta:
    found = _CLOCK.fullmatch(clock)
    if not found:
        raise ValueError(clock)
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if found[4].upper() == "PM" else 0)
    elif found[4]:
        raise ValueError(clock)
    if (hour, minute, second) != (24, 0, 0):
        time(hour, minute, second)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def read_formatted(value: Any, pattern: str) -> date:
    """The part of the pattern before the hour, alone, is a date."""
    day_pattern = _FIRST_CLOCK_CODE.split(pattern)[0]
    with suppress(ValueError, re.error):
        if day_pattern != pattern:
            return datetime.strptime(str(value), pattern).replace(microsecond=0)
    with suppress(ValueError, re.error):
        return datetime.strptime(str(value), day_pattern).date()
    raise UnreadableCall(f"{shown(value)} does not fit the format {pattern}")


def read_clock(value: Any, pattern: str) -> time:
    """As a number, 09:30 in `%H%M` has lost its first zero."""
    width = len(time().strftime(pattern))
    text = str(value).zfill(width) if str(value).isdecimal() else str(value)
    with suppress(ValueError, re.error):
        return datetime.strptime(text, pattern).timetz()
    raise UnreadableCall(f"{shown(value)} does not fit the format {pattern}")


def read_epoch(value: Any, unit: str) -> datetime:
    with suppress(ValueError, OverflowError):
        return (_EPOCH + timedelta(**{unit: float(str(value))})).replace(microsecond=0)
    raise UnreadableCall(f"{shown(value)} is not a count of {unit} since 1970")


def read_length(value: Any, unit: str) -> Length:
    with suppress(ValueError, OverflowError):
        if unit != "iso8601":
            size = timedelta(**{unit: float(str(value))})
            return Length(days=size) if unit == "days" else Length(elapsed=size)
        whole = vDuration.from_ical(str(value))
        days = vDuration.from_ical(str(value).partition("T")[0])
        return Length(days, whole - days)
    wanted = "an ISO 8601 duration" if unit == "iso8601" else f"a number of {unit}"
    raise UnreadableCall(f"{shown(value)} is not {wanted}")
