"""The times in a call, read through a mapping."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools import times
from invented_oclock.tasks.calendar.tools.events import DAY, in_range, lasting, midnight, whole_days
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.paths import value_at
from invented_oclock.tasks.calendar.tools.times import Length, UnknownZone, UnreadableCall

_BARE_CLOCK = re.compile(r"\d{1,2}(?::| ?[ap]m|$)|\d{3,4}$", re.I)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=[T ]\d)")


@dataclass(frozen=True, slots=True)
class Entry:
    """A call's arguments, as they bear on one event. A bulk call has several entries."""

    arguments: dict[str, Any]
    mapping: ToolMapping
    user: tzinfo
    number: int = 0

    def at(self, setting: str) -> Any:
        return value_at(self.arguments, getattr(self.mapping, setting), self.number)

    @property
    def floating(self) -> tzinfo | None:
        """The zone of a time that names none."""
        return {"user": self.user, "utc": UTC}.get(self.mapping.no_zone)

    @property
    def zone(self) -> tzinfo | None:
        return times.read_zone(self.at("zone")) or self.floating

    @property
    def end_zone(self) -> tzinfo | None:
        return times.read_zone(self.at("end_zone")) or self.zone

    @property
    def flagged(self) -> bool:
        return str(self.at("all_day")).lower() in ("true", "1", "yes")

    def event(self) -> Event:
        """Raises `UnreadableCall` if there is no usable start, or an unknown zone."""
        zone, _, start = self.zone, self.end_zone, self.written_start()
        if start is None:
            raise UnreadableCall(f'"{self.mapping.start or self.mapping.start_date}" is missing')
        if isinstance(start, datetime) and not (self.flagged and start.time() == time()):
            event = Event(placed(start, zone), zone=zone)
        else:
            event = Event(in_range(midnight(start, self.user)), all_day=True)
        try:
            return self._last_day(event) if event.all_day else self._end(event)
        except UnknownZone:
            raise
        except (UnreadableCall, OverflowError) as problem:
            return replace(event, end_problem=str(problem))

    def window(self) -> tuple[datetime | None, datetime | None]:
        """The span that a search covers. A date stands for its whole day."""
        start, end = self.written_start(), self.written_end()
        if end is None and self.at("start") is None and not self.mapping.has_end:
            end = start
        if end and not isinstance(end, datetime):
            end += DAY
        return self.instant(start) if start else None, self.instant(end) if end else None

    def instant(self, moment: date) -> datetime:
        if isinstance(moment, datetime):
            return placed(moment, self.zone or self.user)
        return in_range(midnight(moment, self.user))

    def written_start(self) -> date | None:
        return self.read(self.at("start"), self.at("start_date"))

    def written_end(self) -> date | None:
        day = "start_date" if self._ends_on_a_bare_clock() else "end_date"
        return self.read(self.at("end"), self.at(day))

    def length(self) -> Length | None:
        value = self.at("duration")
        return None if value is None else times.read_length(value, self.mapping.duration_unit)

    def read(self, moment: Any, day: Any = None) -> date | None:
        mapping = self.mapping
        if isinstance(day, str) and (iso_day := _ISO_DAY.match(day)) and self.is_clock(moment):
            day = iso_day[0]
        value = day if moment is None else moment
        if value is None:
            return None
        if mapping.clock_format:
            if moment is None:
                return times.read_iso(day)
            clock = times.read_clock(moment, mapping.clock_format)
            return datetime.combine(times.read_iso(day), clock)
        if day is not None and self.is_clock(moment):
            value = f"{day} {re.sub('^(?=[0-9]{3}$)', '0', str(moment))}"  # 930 is 09:30.
        if mapping.epoch:
            return times.read_epoch(value, mapping.epoch)
        if mapping.format:
            return times.read_formatted(value, mapping.format)
        return times.read_iso(value)

    def is_clock(self, value: Any) -> bool:
        if self.mapping.clock_format:
            return value is not None
        return isinstance(value, str | int) and bool(_BARE_CLOCK.match(str(value)))

    def _end(self, event: Event) -> Event:
        end = self.written_end()
        if end is None:
            length = self.length()
            return lasting(event, length) if length else event
        if not isinstance(end, datetime):
            return replace(event, end=in_range(midnight(end, self.user)))
        end = placed(end, self.end_zone)
        if self._ends_on_a_bare_clock() and end < event.start:
            end += DAY
        return replace(event, end=in_range(end))

    def _last_day(self, event: Event) -> Event:
        if end := self.written_end():
            after = end + DAY if self.mapping.inclusive_end else end
            return replace(event, end=in_range(midnight(after, self.user)))
        length = self.length()
        if length is None and self.mapping.needs_end:
            return event
        return whole_days(event.start, length or Length(DAY), self.user)

    def _ends_on_a_bare_clock(self) -> bool:
        return self.is_clock(self.at("end")) and self.at("end_date") is None


def placed(moment: datetime, zone: tzinfo | None) -> datetime:
    """A skipped or repeated clock time takes the offset before the change, as in RFC 5545."""
    if moment.tzinfo is None and zone is None:
        raise UnknownZone(f"{moment.isoformat()} has neither an offset nor a time zone")
    return in_range(moment if moment.tzinfo else moment.replace(tzinfo=zone))
