"""Dates and clock times as people and spreadsheets spell them. Each reader raises ValueError."""

import re
from datetime import date, datetime, time

from invented_oclock.core.patterns import regex
from invented_oclock.files.numbers import AmbiguousValue

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CLOCK = regex(r"(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,]0+)?)?)?(?: ?([ap])\.?m\.?)?", re.A)
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4})"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_DATES = [
    regex(rf"(?:(?P<weekday>[a-z]{{3,9}}),? )??{day}(?:(?:t|,? (?:at )?)(?P<clock>.+))?", re.A)
    for day in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.]{_YEAR}",
        rf"{_DAY}\.?[- /]{_MONTH},?[- /]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
    )
]


def read_time(text: str) -> time:
    found = _CLOCK.fullmatch(_tidy(text))
    if not found or not (1 <= int(found[1]) <= 12 if found[4] else found[2]):
        raise ValueError(text)
    hour = int(found[1])
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    return time(hour, int(found[2] or 0), int(found[3] or 0))


def read_date(text: str) -> date:
    day, clock = _day_and_clock(text)
    if clock and read_time(clock) != time.min:  # Data frames add midnight to every date.
        raise ValueError(text)
    return day


def read_datetime(text: str) -> datetime:
    day, clock = _day_and_clock(text)
    return datetime.combine(day, read_time(clock))


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


def _day_and_clock(text: str) -> tuple[date, str]:
    tidy = _tidy(text)
    found = next(filter(None, (form.fullmatch(tidy) for form in _DATES)), None)
    if not found:
        raise ValueError(text)
    parts = found.groupdict()
    if "one" in parts:
        day = _either_order(int(parts["year"]), int(parts["one"]), int(parts["other"]))
    else:
        month = int(parts["month"]) if parts["month"].isdigit() else _nth(parts["month"], _MONTHS)
        day = date(int(parts["year"]), month, int(parts["day"]))
    if parts["weekday"] and _nth(parts["weekday"], _WEEKDAYS) != day.isoweekday():
        raise ValueError(text)
    return day, parts["clock"] or ""


def _nth(word: str, names: tuple[str, ...]) -> int:
    return [name[: len(word)] for name in names].index(word) + 1


def _either_order(year: int, one: int, other: int) -> date:
    if one == other or max(one, other) > 12:
        return date(year, min(one, other), max(one, other))
    first, second = date(year, one, other), date(year, other, one)
    raise AmbiguousValue(
        f"which could be {_MONTHS[one - 1].title()} {other} or {one} {_MONTHS[other - 1].title()}. "
        f"Write it year first, as {first} or {second}"
    )
