"""What a call's arguments mean, once its mapping is known."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, tzinfo
from typing import Any

from invented_oclock.tasks.calendar.operations import Operation, Refused
from invented_oclock.tasks.calendar.tools.calls import operations_of
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.moments import Entry
from invented_oclock.tasks.calendar.tools.names import (
    role_by_name,
)
from invented_oclock.tasks.calendar.tools.paths import (
    leaves,
    repeated_lists,
    value_at,
)
from invented_oclock.tasks.calendar.tools.readings import (
    Harmless,
    Operations,
    Reading,
    Role,
    Words,
)
from invented_oclock.tasks.calendar.tools.times import UnreadableCall
from invented_oclock.tasks.calendar.tools.values import UnknownForm
from invented_oclock.tasks.calendar.tools.vendors import vendor_fault

_DEEPEST = 32  # No tool takes more, and Python's stack is finite.
_NOT_SPOKEN = re.compile(r"(?:.*_)?id|type|kind|header|reason(?:ing)?|(?:inner_)?thoughts?|status")


def decoded(text: str) -> dict[str, Any] | None:
    try:
        arguments = json.loads(text or "{}")
        shallow = all(len(path) <= _DEEPEST for path, _ in leaves(arguments))
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) and shallow else None


def refused(mapping: ToolMapping, message: str) -> Operations:
    return Operations(mapping.role, (), Refused(400, message), mapping.has_end)


def entries_of(arguments: dict[str, Any], mapping: ToolMapping, user: tzinfo) -> list[Entry]:
    lists = [value_at(arguments, path) for path in repeated_lists(mapping.paths().values())]
    count = max((len(each) for each in lists if isinstance(each, list)), default=1)
    return [Entry(arguments, mapping, user, number) for number in range(count)]


def read_write(entries: Sequence[Entry], mapping: ToolMapping, fills_end: bool) -> Operations:
    fault, operations = None if entries else "the call holds no events", list[Operation]()
    try:
        for entry in entries:
            if mapping.role is not Role.DELETE:
                fault = fault or vendor_fault(entry, fills_end)
            operations += operations_of(entry)
    except (UnreadableCall, OverflowError) as problem:
        fault, operations = fault or str(problem), []
    refusal = Refused(400, fault) if fault else None
    return Operations(mapping.role, tuple(operations), refusal, mapping.has_end)


def read_other(arguments: dict[str, Any], mapping: ToolMapping, user: tzinfo) -> Reading:
    """A call that is no write."""
    if mapping.role is Role.HARMLESS:
        return Harmless()
    if mapping.role in (Role.ASK, Role.OUTPUT):
        return Words("\n".join(_spoken(arguments, mapping)), mapping.role is Role.ASK)
    try:
        found = [operations_of(entry) for entry in entries_of(arguments, mapping, user)]
    except (UnreadableCall, UnknownForm, OverflowError) as problem:
        if mapping.complete:
            return refused(mapping, str(problem))
        # A tool that is known only by its name may well take "tomorrow".
        found = [operations_of(Entry({}, mapping, user))]
    return Operations(mapping.role, tuple(each for listed in found for each in listed))


def only_sets_a_reminder(name: str, entries: Sequence[Entry]) -> bool:
    def on_an_event(entry: Entry) -> bool:
        given = {setting for setting in entry.mapping.paths() if entry.at(setting) is not None}
        return "event_id" in given and given <= {"event_id", "calendar"}

    return "reminder" in name.lower() and not role_by_name(name) and all(map(on_an_event, entries))


def _spoken(arguments: dict[str, Any], mapping: ToolMapping) -> Iterator[str]:
    for number in range(len(entries_of(arguments, mapping, UTC))):
        source = value_at(arguments, mapping.text, number) if mapping.text else arguments
        for path, value in leaves(source):
            if isinstance(value, str) and not (path and _NOT_SPOKEN.fullmatch(path[-1])):
                yield value
