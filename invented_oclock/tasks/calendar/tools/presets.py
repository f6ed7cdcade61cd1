"""The shapes of common calendar tools, each with a sample tool of that shape."""

from dataclasses import dataclass
from typing import Any

from invented_oclock.tasks.calendar.tools.mapping import ToolMapping


@dataclass(frozen=True, slots=True)
class Preset:
    mapping: ToolMapping
    tool: dict[str, Any]  # In OpenAI's chat form.


def _field(description: str, kind: str = "string") -> dict[str, Any]:
    return {"type": kind, "description": description}


def _object(required: str, **properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required.split()}


def _tool(required: str, **properties: Any) -> dict[str, Any]:
    function = {
        "name": "create_event",
        "description": "Create an event in the user's calendar.",
        "parameters": _object(required, **properties),
    }
    return {"type": "function", "function": function}


_TITLE = _field("The event's title.")
_PLACE = _field("Where the event takes place.")
_IANA = _field("An IANA time zone, such as Europe/Zurich.")
_EXCLUSIVE = "Exclusive: an all-day event ends on the day after its last day."
_GOOGLE_TIME = _object(
    "",
    dateTime=_field("An RFC 3339 date and time. It needs an offset unless timeZone is set."),
    date=_field("YYYY-MM-DD, in place of dateTime, for an all-day event."),
    timeZone=_IANA,
)
_GRAPH_TIME = _object(
    "dateTime timeZone",
    dateTime=_field("The date and time in timeZone, as YYYY-MM-DDTHH:MM:SS."),
    timeZone=_field("A Windows or IANA time zone, such as Pacific Standard Time."),
)
_NESTED: dict[str, Any] = {
    "start": "start.dateTime",
    "end": "end.dateTime",
    "zone": "start.timeZone",
    "end_zone": "end.timeZone",
    "no_zone": "malformed",
    "needs_end": True,
}
_ISO = "An ISO 8601 date and time, or YYYY-MM-DD for an all-day event."
_SPACED = "YYYY-MM-DD HH:MM:SS, or YYYY-MM-DD for an all-day event."

PRESETS = {
    "google": Preset(
        ToolMapping(**_NESTED, start_date="start.date", end_date="end.date", vendor="google"),
        _tool(
            "summary start end",
            summary=_TITLE,
            start=_GOOGLE_TIME,
            end=_GOOGLE_TIME | {"description": _EXCLUSIVE},
            location=_PLACE,
        ),
    ),
    "graph": Preset(
        ToolMapping(**_NESTED, all_day="isAllDay", vendor="graph"),
        _tool(
            "subject start end",
            subject=_TITLE,
            start=_GRAPH_TIME,
            end=_GRAPH_TIME | {"description": _EXCLUSIVE},
            isAllDay=_field("If true, start and end are midnights in one time zone.", "boolean"),
        ),
    ),
    "flat": Preset(
        ToolMapping(start="start", end="end", zone="timeZone"),
        _tool(
            "summary start end",
            summary=_TITLE,
            start=_field(_ISO),
            end=_field(f"{_ISO} {_EXCLUSIVE}"),
            timeZone=_IANA,
            location=_PLACE,
        ),
    ),
    "langchain": Preset(
        ToolMapping(
            start="start_datetime",
            end="end_datetime",
            zone="timezone",
            needs_end=True,
            vendor="langchain",
        ),
        _tool(
            "summary start_datetime end_datetime timezone",
            summary=_TITLE,
            start_datetime=_field(_SPACED),
            end_datetime=_field(f"{_SPACED} {_EXCLUSIVE}"),
            timezone=_IANA,
            location=_PLACE,
        ),
    ),
    # The attendee's zone is for their emails. It does not move the start.
    "calcom": Preset(
        ToolMapping(
            start="start",
            duration="lengthInMinutes",
            no_zone="utc",
            ignore=("attendee",),
            vendor="calcom",
        ),
        _tool(
            "start lengthInMinutes",
            start=_field("The start in UTC, as YYYY-MM-DDTHH:MM:SSZ."),
            lengthInMinutes=_field("How long the booking lasts.", "integer"),
            attendee=_object("", name=_field("Who the booking is for."), timeZone=_IANA),
        ),
    ),
    "ical": Preset(
        ToolMapping(ics="ics"),
        _tool("ics", ics=_field("An RFC 5545 VCALENDAR that holds one VEVENT.")),
    ),
}
