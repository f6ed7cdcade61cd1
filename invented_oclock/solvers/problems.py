"""The problems that both solvers take. Data only: docs/reference/solvers.md defines each.

Every datetime is a naive local clock reading. A zone is an IANA name, or None for a clock that
never changes. Weekdays are `MO` to `SU`.
"""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

Answer = datetime | date | int | Decimal


class Refusal(Exception):
    """The problem has no single answer that this solver can stand behind."""


class Nonexistent(Refusal):
    """A given local time was skipped by a clock change."""


class Ambiguous(Refusal):
    """A given local time happened twice."""


class Unsupported(Refusal):
    """A zone, calendar, rule or range that the solver does not cover."""


@dataclass(frozen=True, slots=True)
class LeaveBy:
    arrive: datetime
    to_zone: str | None
    minutes: int
    from_zone: str | None


@dataclass(frozen=True, slots=True)
class Convert:
    local: datetime
    from_zone: str
    to_zone: str


@dataclass(frozen=True, slots=True)
class Arrive:
    depart: datetime
    from_zone: str | None
    minutes: int
    to_zone: str | None


@dataclass(frozen=True, slots=True)
class ShiftDays:
    local: datetime
    from_zone: str | None
    days: int
    to_zone: str | None


@dataclass(frozen=True, slots=True)
class AddBusinessDays:
    start: date
    days: int
    weekend: tuple[str, ...] = ("SA", "SU")
    holidays: tuple[date, ...] = ()
    calendar: str | None = None


@dataclass(frozen=True, slots=True)
class CountBusinessDays:
    start: date
    end: date
    weekend: tuple[str, ...] = ("SA", "SU")
    holidays: tuple[date, ...] = ()
    calendar: str | None = None


@dataclass(frozen=True, slots=True)
class RollDate:
    start: date
    direction: Literal["following", "preceding"]
    weekend: tuple[str, ...] = ("SA", "SU")
    holidays: tuple[date, ...] = ()
    calendar: str | None = None


@dataclass(frozen=True, slots=True)
class NthOccurrence:
    start: datetime
    rrule: str
    n: int
    from_zone: str | None = None
    to_zone: str | None = None
    skip: tuple[date, ...] = ()


@dataclass(frozen=True, slots=True)
class CountOccurrences:
    start: date
    end: date
    rrule: str
    skip: tuple[date, ...] = ()


@dataclass(frozen=True, slots=True)
class DaysBetween:
    start: date
    end: date


@dataclass(frozen=True, slots=True)
class MinutesBetween:
    start: datetime
    from_zone: str | None
    end: datetime
    to_zone: str | None


@dataclass(frozen=True, slots=True)
class DueDate:
    invoice_date: date
    days: int = 0
    months: int = 0
    day_of_month: int | None = None


@dataclass(frozen=True, slots=True)
class AmountDue:
    amount: Decimal
    percent: Decimal
    discount_until: date
    paid: date


Problem = (
    LeaveBy
    | Convert
    | Arrive
    | ShiftDays
    | AddBusinessDays
    | CountBusinessDays
    | RollDate
    | NthOccurrence
    | CountOccurrences
    | DaysBetween
    | MinutesBetween
    | DueDate
    | AmountDue
)
