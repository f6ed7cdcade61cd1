"""Local clock readings to UTC and back. Every datetime that leaves here is naive."""

from datetime import datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files

# dateutil before 4 reads the tzdata package's files as UTC. whenever's public classes find a zone
# only by name, on a search path that the whole process shares, so its reader is called directly.
from whenever._tz.tzif import TimeZone

from invented_oclock.solvers.problems import Ambiguous, Nonexistent, Unsupported

_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)
_DAY = 24 * 60 * 60


class Zone:
    def __init__(self, name: str) -> None:
        self.name = name
        # Looking a zone up by name reads the system's files, which may be years old.
        rules = TimeZone.parse_tzif(files("tzdata").joinpath("zoneinfo", name).read_bytes())
        self._offset_at = rules.offset_for_instant

    def to_utc(self, local: datetime) -> datetime:
        """Refuses a reading that was skipped or repeated."""
        before, after = self._offsets(local)
        if before < after:
            raise self._skipped(local)
        if before > after:
            raise Ambiguous(f"{local.isoformat()} happened twice in {self.name}.")
        return local - before

    def require_exists(self, local: datetime) -> None:
        before, after = self._offsets(local)
        if before < after:
            raise self._skipped(local)

    def first_utc(self, local: datetime) -> datetime:
        """By the offset before any clock change, which is how RFC 5545 places an occurrence."""
        return local - self._offsets(local)[0]

    def from_utc(self, utc: datetime) -> datetime:
        return utc + self._offset_at((utc - _EPOCH) // _SECOND) * _SECOND

    def _offsets(self, local: datetime) -> tuple[timedelta, timedelta]:
        """The offsets before and after the change that skipped or repeated a reading, if any."""
        reading = (local - _EPOCH) // _SECOND
        # No offset is as large as a day, and no zone changes twice within two days.
        before, after = self._offset_at(reading - _DAY), self._offset_at(reading + _DAY)
        if before != after:
            before, after = (
                self._offset_at(reading - max(before, after)),
                self._offset_at(reading - min(before, after)),
            )
        return before * _SECOND, after * _SECOND

    def _skipped(self, local: datetime) -> Nonexistent:
        return Nonexistent(f"Clocks in {self.name} skipped {local.isoformat()}.")


def plain(reading: datetime) -> datetime:
    """A given time, with no say in which side of a clock change it is on."""
    if reading.tzinfo is not None:
        raise Unsupported(f"{reading.isoformat()} has an offset. Give a plain local time.")
    return reading.replace(fold=0) if reading.fold else reading


def zone_pair(from_zone: str | None, to_zone: str | None) -> tuple[Zone, Zone]:
    """A null beside a name is that zone. Two nulls are a clock that never changes."""
    if from_zone is None:
        from_zone = "UTC" if to_zone is None else to_zone
    return _zone(from_zone), _zone(from_zone if to_zone is None else to_zone)


@lru_cache(maxsize=1024)
def _zone(name: str) -> Zone:
    if name not in _names():
        raise Unsupported(f'There is no zone "{name}". Use an IANA name, such as Europe/Berlin.')
    return Zone(name)


@cache
def _names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())
