"""Writing an event as a tool's arguments, for the reference assistants."""

from datetime import UTC, datetime
from typing import Any

from invented_oclock.tasks.calendar.tools.events import DAY, Event, utc
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping, steps

_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}


def spell(event: Event, mapping: ToolMapping, user_zone: str) -> dict[str, Any]:
    """The event has an end, and its times are in the user's zone."""
    assert event.end
    arguments: dict[str, Any] = {}
    for name, value in _values(event, event.end, mapping, user_zone).items():
        if path := getattr(mapping, name):
            *above, last = steps(path)
            place = arguments
            for step in above:
                place = place.setdefault(step, {})
            place[last] = value
    return arguments


def _values(event: Event, end: datetime, mapping: ToolMapping, zone: str) -> dict[str, Any]:
    if mapping.ics:
        return {"ics": _ics(event, end)}
    as_days = event.all_day and not mapping.epoch
    seconds = (end - event.start if as_days else utc(end) - utc(event.start)).total_seconds()
    unit = _SECONDS.get(mapping.duration_unit)
    values = {"zone": zone, "end_zone": zone, "all_day": as_days}
    length = {"duration": seconds / unit if unit else f"PT{seconds:.0f}S"}
    if not as_days:
        times = {"start": _time(event.start, mapping), "end": _time(end, mapping)}
        return values | length | times
    first, last = (_day(each, mapping) for each in (event.start, end - mapping.inclusive_end * DAY))
    start = "start_date" if mapping.start_date else "start"
    return values | length | {start: first, "end_date" if mapping.end_date else "end": last}


def _time(moment: datetime, mapping: ToolMapping) -> str | int:
    if mapping.epoch:
        return int(moment.timestamp()) * (1000 if mapping.epoch == "milliseconds" else 1)
    if not mapping.format:
        return moment.isoformat()
    in_utc = mapping.no_zone == "utc" and not mapping.zone
    return (moment.astimezone(UTC) if in_utc else moment).strftime(mapping.format)


def _day(moment: datetime, mapping: ToolMapping) -> str:
    if not mapping.format:
        return moment.date().isoformat()
    return moment.strftime(mapping.format.replace("%I", "%H").partition("%H")[0].rstrip(" T,"))


def _ics(event: Event, end: datetime) -> str:
    start, until = (
        f";VALUE=DATE:{each:%Y%m%d}" if event.all_day else f":{utc(each):%Y%m%dT%H%M%SZ}"
        for each in (event.start, end)
    )
    lines = ("BEGIN:VEVENT", f"DTSTART{start}", f"DTEND{until}", "END:VEVENT")
    return "\r\n".join(("BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""))
