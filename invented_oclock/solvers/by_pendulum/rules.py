"""Read a recurrence rule (RFC 5545, section 3.3.10), and refuse what the RFC forbids."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from invented_oclock.solvers.by_pendulum.dates import weekday_number
from invented_oclock.solvers.problems import Unsupported

_EVERYWHERE = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYMONTH", "BYDAY", "BYSETPOS"}
_PARTS = {
    "DAILY": _EVERYWHERE | {"BYMONTHDAY"},
    "WEEKLY": _EVERYWHERE,
    "MONTHLY": _EVERYWHERE | {"BYMONTHDAY"},
    "YEARLY": _EVERYWHERE | {"BYMONTHDAY", "BYYEARDAY", "BYWEEKNO"},
}
_UNTIL = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)([0-5]\d|60)(Z?))?")


class DayPattern(NamedTuple):
    """Which days a rule picks from one period. An empty set puts no limit on them."""

    frequency: str
    week_start: int
    months: frozenset[int]
    weeks: frozenset[int]
    year_days: frozenset[int]
    month_days: frozenset[int]
    weekdays: frozenset[tuple[int, int]]  # (which one, or 0 for all of them; weekday)
    positions: frozenset[int]


class Until(NamedTuple):
    reading: datetime
    in_utc: bool


class RecurrenceRule(NamedTuple):
    pattern: DayPattern
    interval: int
    limit: int | None  # COUNT
    until: Until | None


@lru_cache(maxsize=4096)
def parse_rule(text: str) -> RecurrenceRule:
    parts = _split(text)
    _check_parts(parts)
    return RecurrenceRule(
        pattern=_pattern(parts),
        interval=_positive("INTERVAL", parts.get("INTERVAL", "1")),
        limit=_positive("COUNT", parts["COUNT"]) if "COUNT" in parts else None,
        until=_until(parts["UNTIL"]) if "UNTIL" in parts else None,
    )


def _split(text: str) -> dict[str, str]:
    if not text.isascii():
        raise Unsupported("a rule may hold only ASCII characters")
    parts: dict[str, str] = {}
    for part in text.upper().removeprefix("RRULE:").split(";"):
        name, _, value = part.partition("=")
        if not (name and value):
            raise Unsupported(f"the rule part {part!r} is not NAME=VALUE")
        if name in parts:
            raise Unsupported(f"the rule gives {name} twice")
        parts[name] = value
    return parts


def _check_parts(parts: dict[str, str]) -> None:
    frequency = parts.get("FREQ", "")
    if frequency not in _PARTS:
        raise Unsupported("a rule needs a FREQ of DAILY, WEEKLY, MONTHLY or YEARLY")
    if others := parts.keys() - _PARTS[frequency]:
        raise Unsupported(f"a {frequency} rule does not take {min(others)!r}")
    if "COUNT" in parts and "UNTIL" in parts:
        raise Unsupported("a rule cannot have both COUNT and UNTIL")
    if [name for name in parts if name.startswith("BY")] == ["BYSETPOS"]:
        raise Unsupported("BYSETPOS needs another BY part to choose from")


def _pattern(parts: dict[str, str]) -> DayPattern:
    def numbers(name: str, most: int, signed: bool = True) -> frozenset[int]:
        values = parts[name].split(",") if name in parts else []
        return frozenset(_place(name, value, most, signed) for value in values)

    return DayPattern(
        frequency=parts["FREQ"],
        week_start=weekday_number(parts.get("WKST", "MO")),
        months=numbers("BYMONTH", 12, signed=False),
        weeks=numbers("BYWEEKNO", 53),
        year_days=numbers("BYYEARDAY", 366),
        month_days=numbers("BYMONTHDAY", 31),
        weekdays=_weekdays(parts),
        positions=numbers("BYSETPOS", 366),
    )


def _weekdays(parts: dict[str, str]) -> frozenset[tuple[int, int]]:
    may_number = parts["FREQ"] in ("MONTHLY", "YEARLY") and "BYWEEKNO" not in parts
    found = set()
    for value in parts["BYDAY"].split(",") if "BYDAY" in parts else []:
        weekday = weekday_number(value[-2:])
        which = _place("BYDAY", value[:-2], 53, signed=True) if value[:-2] else 0
        if which and not may_number:
            raise Unsupported(f"BYDAY={value} needs a MONTHLY or YEARLY rule without BYWEEKNO")
        found.add((which, weekday))
    return frozenset(found)


def _place(name: str, value: str, most: int, signed: bool) -> int:
    shape = r"[+-]?\d{1,3}" if signed else r"\d{1,3}"
    if not (re.fullmatch(shape, value) and 1 <= abs(int(value)) <= most):
        span = f"1 to {most} or -{most} to -1" if signed else f"1 to {most}"
        raise Unsupported(f"{name} takes {span}, not {value!r}")
    return int(value)


def _positive(name: str, value: str) -> int:
    if not (re.fullmatch(r"\d{1,18}", value) and int(value) > 0):
        raise Unsupported(f"{name} takes a positive number of up to 18 digits, not {value!r}")
    return int(value)


def _until(value: str) -> Until:
    found = _UNTIL.fullmatch(value)
    if found is None:
        raise Unsupported(f"UNTIL looks like 20270131 or 20270131T090000Z, not {value!r}")
    year, month, day = map(int, found.group(1, 2, 3))
    hour, minute, second = map(int, found.group(4, 5, 6)) if found[4] else (23, 59, 59)
    microsecond = 0 if found[4] else 999_999
    try:
        # The RFC allows a leap second, which datetime cannot hold.
        reading = datetime(year, month, day, hour, minute, min(second, 59), microsecond)
    except ValueError:
        raise Unsupported(f"UNTIL={value} is not a real date and time") from None
    return Until(reading, in_utc=found[7] == "Z")
