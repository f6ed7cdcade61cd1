"""The types of value that a fact can have: how each is said, blurred and stored.

Names of months and weekdays are spelled out here because `strftime` follows the locale.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Generic, TypeVar

from invented_oclock.core.values import AnswerType, canonical
from invented_oclock.scenarios.scheduling.places import CITY, WEEKDAY_CODES, City

T = TypeVar("T")

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class WritingStyle:
    """How one writer spells dates, times and money."""

    month_first: bool
    half_days: tuple[str, str] | None  # None for the 24-hour clock.
    currency: str
    weekday: bool = True


STYLES = (
    WritingStyle(True, ("AM", "PM"), "$"),
    WritingStyle(False, None, "€"),
    WritingStyle(False, ("am", "pm"), "£"),
    WritingStyle(False, ("am", "pm"), "A$"),
    WritingStyle(True, ("AM", "PM"), "$", weekday=False),
    WritingStyle(False, None, "€", weekday=False),
)


@dataclass(frozen=True, slots=True, eq=False)
class FactKind(Generic[T]):
    name: str
    say: Callable[[T, WritingStyle], str]
    blur: Callable[[T], str]
    dump: Callable[[T], str]
    load: Callable[[str], T]
    answer_type: AnswerType | None = None  # The answers that could echo a value of this kind.


def say_clock(clock: time, style: WritingStyle) -> str:
    if style.half_days:
        return f"{clock.hour % 12 or 12}:{clock.minute:02} {style.half_days[clock.hour >= 12]}"
    digits = f"{clock.hour:02}:{clock.minute:02}"
    # Nothing in a bare 10:30 shows which clock the writer uses.
    if clock.hour in (10, 11):
        return f"{digits} in the morning"
    if clock.hour == 12:
        return f"{digits} in the afternoon" if clock.minute else f"{digits} noon"
    return digits


def _blur_clock(clock: time) -> str:
    if clock.hour < 5:
        return "some point in the small hours"
    part = "morning" if clock.hour < 12 else "afternoon" if clock.hour < 18 else "evening"
    return f"some point in the {part}"


def _say_date(day: date, style: WritingStyle) -> str:
    month, weekday = MONTHS[day.month - 1], WEEKDAYS[day.weekday()]
    if style.month_first:
        return f"{weekday}, " * style.weekday + f"{month} {day.day}, {day.year}"
    return f"{weekday} " * style.weekday + f"{day.day} {month} {day.year}"


def _say_month(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.year}"


def _say_minutes(total: int, _: WritingStyle) -> str:
    hours, minutes = divmod(total, 60)
    if not hours:
        return f"{minutes} minutes" if minutes else "no time"
    whole = "1 hour" if hours == 1 else f"{hours} hours"
    return f"{whole} {minutes} minute{'s' * (minutes > 1)}" if minutes else whole


_INTERVALS = {1: "every week", 2: "every other week", 3: "every three weeks", 4: "every four weeks"}
_POSITIONS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "-1": "last"}


def _weekday_of(pattern: str) -> str:
    return WEEKDAYS[WEEKDAY_CODES.index(pattern[-2:])]


CLOCK: FactKind[time] = FactKind(
    "time", say_clock, _blur_clock, canonical, time.fromisoformat, AnswerType.TIME
)
DATE: FactKind[date] = FactKind(
    "date",
    _say_date,
    lambda day: f"a day in {_say_month(day)}",
    canonical,
    date.fromisoformat,
    AnswerType.DATE,
)
MONTH: FactKind[date] = FactKind(
    "month",
    lambda day, _: _say_month(day),
    lambda day: f"the {'first' if day.month <= 6 else 'second'} half of {day.year}",
    lambda day: canonical(day)[:7],
    lambda text: date.fromisoformat(f"{text}-01"),
)
MINUTES: FactKind[int] = FactKind(
    "duration",
    _say_minutes,
    lambda minutes: "a little while" if minutes < 45 else "a good while",
    str,
    int,
    AnswerType.DURATION,
)
COUNT: FactKind[int] = FactKind(
    "number",
    lambda count, _: str(count),
    lambda count: "a few" if count <= 5 else "quite a few",
    str,
    int,
    AnswerType.INTEGER,
)
PLACE: FactKind[City] = FactKind(
    "place",
    lambda city, _: city.name,
    lambda city: f"a city in {city.region}",
    lambda city: city.name,
    CITY.__getitem__,
)
MONEY: FactKind[Decimal] = FactKind(
    "amount",
    lambda amount, style: f"{style.currency}{amount:,.2f}",
    lambda amount: "a fairly small sum" if amount < 300 else "a fairly large sum",
    canonical,
    Decimal,
    AnswerType.MONEY,
)
PERCENT: FactKind[Decimal] = FactKind(
    "rate", lambda rate, _: f"{rate}%", lambda _: "a few percent", str, Decimal
)
WEEKS_APART: FactKind[int] = FactKind(
    "interval", lambda weeks, _: _INTERVALS[weeks], lambda _: "at regular intervals", str, int
)
# As in a recurrence rule: 2TU is the second Tuesday, and -1FR the last Friday.
NTH_WEEKDAY: FactKind[str] = FactKind(
    "day of the month",
    lambda pattern, _: f"the {_POSITIONS[pattern[:-2]]} {_weekday_of(pattern)}",
    lambda pattern: f"one particular {_weekday_of(pattern)}",
    str,
    str,
)
