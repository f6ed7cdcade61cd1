"""The lists from which facts are drawn. Both ends count.

They are short on purpose: the proof that a missing fact cannot be guessed goes through them.
"""

from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache

from invented_oclock.scenarios.scheduling.places import WEEKDAY_CODES

_remembered = lru_cache(maxsize=8192)


@_remembered
def times(first_hour: float, last_hour: float, step: int = 15) -> tuple[time, ...]:
    minutes = range(round(first_hour * 60), round(last_hour * 60) + 1, step)
    return tuple(time(*divmod(minute, 60)) for minute in minutes)


@_remembered
def days(around: date, first: int, last: int, step: int = 1) -> tuple[date, ...]:
    return tuple(around + timedelta(offset) for offset in range(first, last + 1, step))


@_remembered
def workdays(
    around: date, first: int, last: int, weekend: tuple[str, ...] = ("SA", "SU")
) -> tuple[date, ...]:
    return tuple(d for d in days(around, first, last) if WEEKDAY_CODES[d.weekday()] not in weekend)


@_remembered
def months(around: date, first: int, last: int) -> tuple[date, ...]:
    origin = around.year * 12 + around.month - 1
    return tuple(date(n // 12, n % 12 + 1, 1) for n in range(origin + first, origin + last + 1))


@_remembered
def amounts(first: int, last: int, step: int) -> tuple[Decimal, ...]:
    return tuple(Decimal(amount) for amount in range(first, last + 1, step))


def numbers(first: int, last: int, step: int = 1) -> range:
    return range(first, last + 1, step)


ANY_DAY = days(date(2027, 2, 1), 0, 640)
# Midwinter and midsummer, when no clock changes for weeks.
SETTLED_DAYS = tuple(day for day in ANY_DAY if day.month in (1, 5, 6, 7, 12))
# The first days of the weeks when some countries have changed their clocks and others have not.
UNSETTLED_DAYS = (date(2027, 3, 15), date(2028, 3, 13), date(2027, 10, 25), date(2028, 10, 23))
