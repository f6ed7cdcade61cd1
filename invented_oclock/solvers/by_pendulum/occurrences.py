"""Occurrences of a recurring event, found by testing each day of each of its rule's periods.

Periods are numbered in a row, so that an interval is a step through their numbers.
"""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import islice

from pendulum import Timezone

from invented_oclock.solvers.by_pendulum.clocks import both_folds, from_utc, offsets, to_utc, zones
from invented_oclock.solvers.by_pendulum.dates import (
    LAST_ORDINAL,
    MAX_YEARS,
    horizon,
    month_length,
    new_year,
)
from invented_oclock.solvers.by_pendulum.rules import DayPattern, RecurrenceRule, Until, parse_rule
from invented_oclock.solvers.problems import CountOccurrences, NthOccurrence, Unsupported


def nth(problem: NthOccurrence) -> datetime:
    rule = parse_rule(problem.rrule)
    source, target = zones(problem.from_zone, problem.to_zone)
    if problem.n < 1:
        raise Unsupported("occurrences are numbered from 1")
    to_utc(problem.start, source)  # refuses a given time that was skipped or repeated
    start, clock = problem.start.date(), problem.start.time()
    last = _last_day(rule.until, clock, source, horizon(start, 1))
    folds = both_folds(clock)
    for number, day in enumerate(_dates(rule, start, last, problem.skip), 1):
        if number == problem.n:
            return from_utc(to_utc(datetime.combine(day, clock), source), target)
        offsets(day, folds, source)  # refuses an earlier time that was skipped
    raise Unsupported(f"the rule ends before that occurrence, or needs over {MAX_YEARS} years")


def count(problem: CountOccurrences) -> int:
    rule = parse_rule(problem.rrule)
    if problem.end < problem.start:
        return 0
    if problem.end > horizon(problem.start, 1):
        raise Unsupported(f"a rule is followed for at most {MAX_YEARS} years")
    last = min(problem.end, rule.until.reading.date()) if rule.until else problem.end
    return len(list(_dates(rule, problem.start, last, problem.skip)))


def _dates(rule: RecurrenceRule, start: date, last: date, skip: tuple[date, ...]) -> Iterator[date]:
    days = rule_dates(rule, start, last)
    if rule.limit is not None:
        days = islice(days, min(rule.limit, LAST_ORDINAL))
    if not skip:
        return days
    left_out = frozenset(skip)
    return (day for day in days if day not in left_out)


def _last_day(until: Until | None, clock: time, zone: Timezone, furthest: date) -> date:
    """The last date, up to `furthest`, on which the clock time is not past UNTIL."""
    # An UNTIL of 99991231T235959Z means "never", and would overflow in an eastern zone.
    if until is None or (until.reading.date() - furthest).days > 1:
        return furthest
    local = from_utc(until.reading, zone) if until.in_utc else until.reading
    return min(furthest, local.date() - timedelta(0 if clock <= local.time() else 1))


def rule_dates(rule: RecurrenceRule, start: date, last: date) -> Iterator[date]:
    """The rule's dates from `start` to `last`, in order. COUNT and UNTIL are not applied."""
    pattern = _completed(rule.pattern, start)
    begin, end = _period_of(pattern, start), _period_of(pattern, last)
    if pattern.weeks:  # a year's first and last weeks can reach into its neighbours
        begin, end = begin - rule.interval, end + 1
    for period in range(begin, end + 1, rule.interval):
        for day in _picked(pattern, period):
            if start <= day <= last:
                yield day


def _completed(pattern: DayPattern, start: date) -> DayPattern:
    """Take from the start whatever the rule leaves unsaid."""
    if pattern.weekdays or pattern.month_days or pattern.year_days or pattern.frequency == "DAILY":
        return pattern
    if pattern.frequency == "WEEKLY" or pattern.weeks:
        return pattern._replace(weekdays=frozenset({(0, start.weekday())}))
    if pattern.frequency == "YEARLY" and not pattern.months:
        pattern = pattern._replace(months=frozenset({start.month}))
    return pattern._replace(month_days=frozenset({start.day}))


def _period_of(pattern: DayPattern, day: date) -> int:
    match pattern.frequency:
        case "DAILY":
            return day.toordinal()
        case "WEEKLY":
            return (day.toordinal() - 1 - pattern.week_start) // 7
        case "MONTHLY":
            return day.year * 12 + day.month - 1
        case _:
            return day.year


def _ordinals(pattern: DayPattern, period: int) -> range:
    match pattern.frequency:
        case "DAILY":
            return range(period, period + 1)
        case "WEEKLY":
            first = period * 7 + 1 + pattern.week_start
            return range(first, first + 7)
        case "MONTHLY":
            year, month = period // 12, period % 12 + 1
            first = date(year, month, 1).toordinal()
            return range(first, first + month_length(year, month))
        case _ if pattern.weeks:
            return range(_week_one(pattern, period), _week_one(pattern, period + 1))
        case _:
            return range(new_year(period), new_year(period + 1))


def _week_one(pattern: DayPattern, year: int) -> int:
    """The first week with four days in the year is the one that holds 4 January."""
    fourth = new_year(year) + 3
    return fourth - (fourth - 1 - pattern.week_start) % 7


@lru_cache(maxsize=32768)
def _picked(pattern: DayPattern, period: int) -> tuple[date, ...]:
    ordinals = _ordinals(pattern, period)
    days = [
        date.fromordinal(ordinal)
        for place, ordinal in enumerate(ordinals, 1)
        if 1 <= ordinal <= LAST_ORDINAL
        and (not pattern.weeks or _is_listed(_weeks(place, len(ordinals)), pattern.weeks))
    ]
    days = _filtered(pattern, days)
    if pattern.positions:
        places = enumerate(days, 1)
        return tuple(
            day for n, day in places if _is_listed((n, n - len(days) - 1), pattern.positions)
        )
    return tuple(days)


def _filtered(pattern: DayPattern, days: list[date]) -> list[date]:
    if pattern.months:
        days = [day for day in days if day.month in pattern.months]
    if pattern.weekdays:
        named = {weekday for _, weekday in pattern.weekdays}
        days = [day for day in days if day.weekday() in named and _is_right_one(pattern, day)]
    if pattern.month_days:
        days = [day for day in days if _is_listed(_in_month(day), pattern.month_days)]
    if pattern.year_days:
        days = [day for day in days if _is_listed(_in_year(day), pattern.year_days)]
    return days


def _is_right_one(pattern: DayPattern, day: date) -> bool:
    """Whether BYDAY asks for every such weekday, or for this one by its number."""
    weekday = day.weekday()
    if (0, weekday) in pattern.weekdays:
        return True
    by_month = pattern.frequency == "MONTHLY" or pattern.months
    forward, backward = _in_month(day) if by_month else _in_year(day)
    places = _weeks(forward, forward - backward - 1)
    return any((place, weekday) in pattern.weekdays for place in places)


def _is_listed(places: tuple[int, int], listed: frozenset[int]) -> bool:
    """A place has two numbers: 1 and up from the beginning, and -1 and down from the end."""
    return not listed.isdisjoint(places)


def _in_month(day: date) -> tuple[int, int]:
    return day.day, day.day - month_length(day.year, day.month) - 1


def _in_year(day: date) -> tuple[int, int]:
    return day.toordinal() - new_year(day.year) + 1, day.toordinal() - new_year(day.year + 1)


def _weeks(place: int, length: int) -> tuple[int, int]:
    """Which run of seven days holds day number `place` of `length`, from either end."""
    return (place + 6) // 7, (place - length - 1) // 7
