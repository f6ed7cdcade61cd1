"""Clock readings in zones. Real time is added and subtracted only in UTC."""

from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from importlib.resources import files

from pendulum import Timezone

from invented_oclock.solvers.problems import (
    Ambiguous,
    Arrive,
    Convert,
    LeaveBy,
    MinutesBetween,
    Nonexistent,
    ShiftDays,
    Unsupported,
)

_MINUTE = timedelta(minutes=1)


@cache
def _zone_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())


@cache  # bounded by the list of names, since a refusal is not kept
def _zone(name: str) -> Timezone:
    if name not in _zone_names():
        raise Unsupported(f"{name!r} is not an IANA time zone")
    # Looking a zone up by name reads the system's files, which may be years old.
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return Timezone.from_file(file, key=name)


def zones(first: str | None, second: str | None) -> tuple[Timezone, Timezone]:
    """Load both zones. A missing one is taken to be the other, and two missing ones are UTC."""
    if first is None:
        first = "UTC" if second is None else second
    return _zone(first), _zone(first if second is None else second)


def to_utc(local: datetime, zone: Timezone) -> datetime:
    """What UTC reads at the one moment when the zone's clocks read `local`."""
    if local.tzinfo is not None:
        raise Unsupported(f"{local.isoformat()} has an offset: give a local clock reading")
    before, after = offsets(local, both_folds(local.time()), zone)
    if before > after:
        raise Ambiguous(f"{local.isoformat()} happens twice in {zone.name}")
    return local - before


def from_utc(utc: datetime, zone: Timezone) -> datetime:
    # `combine` is several times quicker than `replace`.
    local = zone.fromutc(datetime.combine(utc, utc.time(), zone))
    return datetime.combine(local, both_folds(local.time())[0])


@lru_cache(maxsize=4096)
def both_folds(clock: time) -> tuple[time, time]:
    """A clock time as read before, and after, any clock change around it."""
    return clock.replace(fold=0), clock.replace(fold=1)


def offsets(day: date, folds: tuple[time, time], zone: Timezone) -> tuple[timedelta, timedelta]:
    """A reading's two offsets, which differ only if it was repeated. Refuses a skipped one."""
    local = datetime.combine(day, folds[0])
    before, after = zone.utcoffset(local), zone.utcoffset(datetime.combine(day, folds[1]))
    assert before is not None and after is not None
    if before < after:
        raise Nonexistent(f"clocks in {zone.name} skip {local.isoformat()}")
    return before, after


def convert(problem: Convert) -> datetime:
    source, target = zones(problem.from_zone, problem.to_zone)
    return from_utc(to_utc(problem.local, source), target)


def leave_by(problem: LeaveBy) -> datetime:
    source, target = zones(problem.from_zone, problem.to_zone)
    return from_utc(to_utc(problem.arrive, target) - problem.minutes * _MINUTE, source)


def arrive(problem: Arrive) -> datetime:
    source, target = zones(problem.from_zone, problem.to_zone)
    return from_utc(to_utc(problem.depart, source) + problem.minutes * _MINUTE, target)


def shift_days(problem: ShiftDays) -> datetime:
    source, target = zones(problem.from_zone, problem.to_zone)
    to_utc(problem.local, source)  # refuses a given time that was skipped or repeated
    return from_utc(to_utc(problem.local + timedelta(problem.days), source), target)


def minutes_between(problem: MinutesBetween) -> int:
    source, target = zones(problem.from_zone, problem.to_zone)
    start = to_utc(problem.start, source)
    end = to_utc(problem.end, target)
    return (end - start) // _MINUTE if start <= end else -((start - end) // _MINUTE)
