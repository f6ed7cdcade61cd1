"""Which calls write to the calendar, and the events that they write."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

from invented_oclock.tasks.calendar.tools import times
from invented_oclock.tasks.calendar.tools.events import DAY, Event, midnight, whole_days
from invented_oclock.tasks.calendar.tools.ical import read_ics
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping, value_at
from invented_oclock.tasks.calendar.tools.times import Length, UnknownZone, UnreadableCall

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_CREATES = re.compile(r"create|add|insert|book|schedule|new|make|put|post|save|set|write|import")
_LEAVES_ALONE = re.compile(
    r"get|list|search|find|read|check|view|fetch|query|lookup|suggest|delete|remove|cancel"
    r"|attendees?|guests?|contacts?"
)
_EVENTS = re.compile(r"(?:event|meeting|appointment|booking|slot|reminder)s?|ics|ical|calendar")
_BARE_CLOCK = re.compile(r"\d{1,2}(?::| ?[ap]m|$)", re.I)


def is_write(name: str, write_tools: Collection[str] = ()) -> bool:
    """With no tools named, a write is called something like `create_event` or `bookMeeting`."""
    if write_tools:
        return name in write_tools
    words = [word.lower() for word in _WORDS.findall(name)]
    if any(map(_LEAVES_ALONE.fullmatch, words)) or not any(map(_CREATES.fullmatch, words)):
        return False
    return words[0] in ("book", "schedule") or any(map(_EVENTS.fullmatch, words))


def read_events(arguments: str, mapping: ToolMapping, user: tzinfo) -> list[Event]:
    """Raises `UnreadableCall` for a call with no usable start, or with an unknown zone."""
    try:
        fields = json.loads(arguments)
    except (ValueError, RecursionError) as error:
        raise UnreadableCall("the arguments are not JSON") from error
    if not isinstance(fields, dict):
        raise UnreadableCall("the arguments are not a JSON object")
    floating = {"user": user, "utc": UTC}.get(mapping.no_zone)
    if mapping.ics:
        return read_ics(value_at(fields, mapping.ics), user, floating)
    zone = times.read_zone(value_at(fields, mapping.zone)) or floating
    end_zone = times.read_zone(value_at(fields, mapping.end_zone)) or zone
    return [_Call(fields, mapping, user, zone, end_zone).event()]


@dataclass(frozen=True, slots=True)
class _Call:
    fields: dict[str, Any]
    mapping: ToolMapping
    user: tzinfo
    zone: tzinfo | None
    end_zone: tzinfo | None

    def event(self) -> Event:
        start = self._read(self._at(self.mapping.start), self._at(self.mapping.start_date))
        if start is None:
            raise UnreadableCall(f'"{self.mapping.start or self.mapping.start_date}" is missing')
        flagged = str(self._at(self.mapping.all_day)).lower() in ("true", "1", "yes")
        if isinstance(start, datetime) and not (flagged and start.time() == time()):
            event = Event(_placed(start, self.zone))
        else:
            event = Event(midnight(start, self.user), all_day=True)
        try:
            return self._last_day(event) if event.all_day else self._end(event)
        except UnknownZone:
            raise
        except (UnreadableCall, OverflowError) as problem:
            return replace(event, end_problem=str(problem))

    def _end(self, event: Event) -> Event:
        end = self._written_end()
        if end is None:
            length = self._length()
            return event.lasting(length) if length else event
        if not isinstance(end, datetime):
            return replace(event, end=midnight(end, self.user))
        end = _placed(end, self.end_zone)
        if self._ends_on_a_bare_clock() and end < event.start:
            end += DAY
        return replace(event, end=end)

    def _last_day(self, event: Event) -> Event:
        if end := self._written_end():
            after = end + DAY if self.mapping.inclusive_end else end
            return replace(event, end=midnight(after, self.user))
        length = self._length()
        if length is None and self.mapping.needs_end:
            return event
        return whole_days(event.start, length or Length(DAY), self.user)

    def _written_end(self) -> date | None:
        day = self.mapping.start_date if self._ends_on_a_bare_clock() else self.mapping.end_date
        return self._read(self._at(self.mapping.end), self._at(day))

    def _ends_on_a_bare_clock(self) -> bool:
        return _is_clock(self._at(self.mapping.end)) and self._at(self.mapping.end_date) is None

    def _length(self) -> Length | None:
        value = self._at(self.mapping.duration)
        return None if value is None else times.read_length(value, self.mapping.duration_unit)

    def _read(self, moment: Any, day: Any) -> date | None:
        value = day if moment is None else moment
        if value is None:
            return None
        if day is not None and _is_clock(moment):
            value = f"{day} {moment}"
        if self.mapping.epoch:
            return times.read_epoch(value, self.mapping.epoch)
        if self.mapping.format:
            return times.read_formatted(value, self.mapping.format)
        return times.read_iso(value)

    def _at(self, path: str | None) -> Any:
        return value_at(self.fields, path)


def _is_clock(value: Any) -> bool:
    return isinstance(value, str) and bool(_BARE_CLOCK.match(value))


def _placed(moment: datetime, zone: tzinfo | None) -> datetime:
    """A skipped or repeated clock time takes the offset before the change, as in RFC 5545."""
    if moment.tzinfo is None and zone is None:
        raise UnknownZone(f"{moment.isoformat()} has neither an offset nor a time zone")
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)
