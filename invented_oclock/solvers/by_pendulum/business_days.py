"""Business days, found by walking the calendar a day at a time, with workalendar's holidays."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from importlib import import_module
from itertools import filterfalse, islice

from invented_oclock.solvers.by_pendulum.dates import (
    LAST_ORDINAL,
    MAX_YEARS,
    horizon,
    new_year,
    weekday_number,
)
from invented_oclock.solvers.problems import (
    AddBusinessDays,
    CountBusinessDays,
    RollDate,
    Unsupported,
)

_DaysOff = AddBusinessDays | CountBusinessDays | RollDate
_STEPS = {"following": 1, "preceding": -1}
_TOO_FAR = f"business days are walked for at most {MAX_YEARS} years, within the years 1 to 9999"


def add(problem: AddBusinessDays) -> date:
    _check_days_off(problem)
    if problem.days == 0:
        return problem.start
    step = 1 if problem.days > 0 else -1
    first = problem.start + timedelta(step)
    return _nth(_walk(problem, first, horizon(problem.start, step), step), abs(problem.days))


def count(problem: CountBusinessDays) -> int:
    _check_days_off(problem)
    step = 1 if problem.start <= problem.end else -1
    if (problem.end - horizon(problem.start, step)).days * step > 0:
        raise Unsupported(_TOO_FAR)
    return step * len(list(_walk(problem, problem.start, problem.end, step)))


def roll(problem: RollDate) -> date:
    _check_days_off(problem)
    if problem.direction not in _STEPS:
        raise Unsupported(f"{problem.direction!r} is not a direction: use following or preceding")
    step = _STEPS[problem.direction]
    return _nth(_walk(problem, problem.start, horizon(problem.start, step), step), 1)


def _check_days_off(problem: _DaysOff) -> None:
    check_calendar(problem.calendar)
    if len(_weekend(problem.weekend)) == 7:
        raise Unsupported("a weekend of all seven days leaves no business day")


@lru_cache(maxsize=256)
def _weekend(names: tuple[str, ...]) -> frozenset[int]:
    return frozenset(map(weekday_number, names))


def _walk(problem: _DaysOff, first: date, last: date, step: int) -> Iterator[int]:
    """The ordinals of the business days from `first` to `last`, both included."""
    listed = {day.toordinal() for day in problem.holidays}
    low, high = (first, last) if step > 0 else (last, first)
    for year in range(first.year, last.year + step, step):
        days = _open_days(problem.weekend, problem.calendar, year)
        days = days[bisect_left(days, low.toordinal()) : bisect_right(days, high.toordinal())]
        yield from filterfalse(listed.__contains__, days[::step])


@lru_cache(maxsize=1024)
def _open_days(weekend: tuple[str, ...], calendar: str | None, year: int) -> tuple[int, ...]:
    resting = _weekend(weekend)
    public = holiday_ordinals(calendar, year) if calendar else ()
    days = range(new_year(year), new_year(year + 1))
    return tuple(day for day in days if (day - 1) % 7 not in resting and day not in public)


def _nth(ordinals: Iterator[int], n: int) -> date:
    found = next(islice(ordinals, n - 1, None), None) if n <= LAST_ORDINAL else None
    if found is None:
        raise Unsupported(_TOO_FAR)
    return date.fromordinal(found)


_CLASSES = {
    "US": ("usa", "FederalReserveSystem"),  # plain UnitedStates lacks Juneteenth
    "GB-ENG": ("europe", "UnitedKingdom"),
    "DE": ("europe", "Germany"),
    "FR": ("europe", "France"),
    "ES": ("europe", "Spain"),
    "BE": ("europe", "Belgium"),
    "AT": ("europe", "Austria"),
    "PT": ("europe", "Portugal"),
    "NO": ("europe", "Norway"),
    "FI": ("europe", "Finland"),
    "CZ": ("europe", "CzechRepublic"),
    "ECB": ("europe", "EuropeanCentralBank"),
}


def check_calendar(name: str | None) -> None:
    if name is not None and name not in _CLASSES:
        raise Unsupported(f"{name!r} is not a calendar: use one of {', '.join(_CLASSES)}")


@lru_cache(maxsize=4096)
def holiday_ordinals(name: str, year: int) -> frozenset[int]:
    region, class_name = _CLASSES[name]
    calendar = getattr(import_module(f"workalendar.{region}"), class_name)()
    if name == "GB-ENG":
        # workalendar lists it, but it is no bank holiday. It shows when Sunday is a working day.
        calendar.include_easter_sunday = False
    try:
        return frozenset(day.toordinal() for day, _ in calendar.holidays(year))
    except ValueError:
        raise Unsupported(f"the {name} calendar does not cover the year {year}") from None
