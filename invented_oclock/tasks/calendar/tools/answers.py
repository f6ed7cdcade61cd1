"""What a simulated tool returns."""

import json
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any, assert_never

from invented_oclock.tasks.calendar.operations import (
    Busy,
    Deleted,
    Event,
    Found,
    Refused,
    Result,
    Saved,
)
from invented_oclock.tasks.calendar.tools.events import DAY
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.readings import Role

_GRAPH_CODES = {404: "ErrorItemNotFound", 409: "ErrorIrresolvableConflict"}


def answer(results: Sequence[Result], mapping: ToolMapping, user: tzinfo) -> str:
    """JSON, with times on the user's clock. A bulk call gets a list."""
    if mapping.vendor == "langchain" and results and isinstance(results[0], Refused):
        return f"Error: {results[0].message}"
    parts = [_part(result, mapping, user) for result in results]
    return json.dumps(parts[0] if len(parts) == 1 else parts, ensure_ascii=False)


def _part(result: Result, mapping: ToolMapping, user: tzinfo) -> Any:
    match result:
        case Refused(status, message) if mapping.vendor == "graph":
            code = _GRAPH_CODES.get(status, "ErrorInvalidRequest")
            return {"error": {"code": code, "message": message}}
        case Refused(status, message):
            return {"error": {"code": status, "message": message}}
        case Saved(event):
            return {"status": "confirmed"} | _event(event, mapping, user)
        case Deleted(events):
            return {"status": "deleted", "ids": [event.id for event in events]}
        case Found(events):
            listed = [_event(event, mapping, user) for event in events]
            return listed[0] if mapping.role is Role.GET and len(listed) == 1 else listed
        case Busy(spans):
            return {
                name: {"busy": [{"start": _time(a, user), "end": _time(b, user)} for a, b in busy]}
                for name, busy in spans.items()
            }
    assert_never(result)


def _event(event: Event, mapping: ToolMapping, user: tzinfo) -> dict[str, Any]:
    end = event.end and event.end.astimezone(user) - DAY * (event.all_day and mapping.inclusive_end)
    fields = {
        "id": event.id,
        "title": event.title,
        "start": _time(event.start, user, event.all_day),
        "end": end and _time(end if event.all_day else event.end or end, user, event.all_day),
        "location": event.location,
        "description": event.description,
        "attendees": event.attendees,
        "recurrence": event.recurrence,
        "series_id": event.series_id,
    }
    return {name: value for name, value in fields.items() if value}


def _time(moment: datetime, user: tzinfo, as_day: bool = False) -> str:
    local = moment.astimezone(user)
    return (local.date() if as_day else local).isoformat()
