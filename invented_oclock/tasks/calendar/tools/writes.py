"""Which calls write to the calendar, and the events that they write."""

import json
from collections.abc import Collection
from datetime import tzinfo

from invented_oclock.tasks.calendar.operations import Create, Event
from invented_oclock.tasks.calendar.tools import names
from invented_oclock.tasks.calendar.tools.calls import operations_of
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.moments import Entry
from invented_oclock.tasks.calendar.tools.times import UnreadableCall


def is_write(name: str, write_tools: Collection[str] = ()) -> bool:
    return name in write_tools if write_tools else names.is_write(name)


def read_events(arguments: str, mapping: ToolMapping, user: tzinfo) -> list[Event]:
    """Raises `UnreadableCall` for a call with no usable start, or with an unknown zone."""
    try:
        fields = json.loads(arguments)
    except (ValueError, RecursionError) as error:
        raise UnreadableCall("the arguments are not JSON") from error
    if not isinstance(fields, dict):
        raise UnreadableCall("the arguments are not a JSON object")
    operations = operations_of(Entry(fields, mapping, user))
    return [each.event for each in operations if isinstance(each, Create)]
