"""The calls by which a team's tools would make the writes that a request expects."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import Any

from invented_oclock.core.calls import ToolCall
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.difference import difference, horizon_of, world_after
from invented_oclock.tasks.calendar.operations import (
    Create,
    Delete,
    Event,
    Reach,
    Saved,
    Update,
    Write,
)
from invented_oclock.tasks.calendar.tools import schemas
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.paths import choices, steps
from invented_oclock.tasks.calendar.tools.readings import Operations, Reading, Role
from invented_oclock.tasks.calendar.tools.spelling import spellings
from invented_oclock.tasks.calendar.tools.toolbox import Toolbox
from invented_oclock.tasks.calendar.world import World, apply, by_id

_ROLES = {Create: Role.CREATE, Update: Role.UPDATE, Delete: Role.DELETE}


def call_to_create(event: Event, user_zone: str, box: Toolbox) -> ToolCall:
    """The first call that would write the event. If none would, the one that comes nearest."""
    user, nearest = event.start.tzinfo, None
    assert user
    for name, mapping in box.creators:
        for arguments in spellings(event, mapping, user_zone, box.schema_of(name)):
            call = ToolCall("call_1", name, json.dumps(arguments))
            if _writes(box.read(call, user), event):
                return call
            nearest = nearest or call
    assert nearest, "a config that asks an assistant has a tool that creates"
    return nearest


def _writes(reading: Reading, event: Event) -> bool:
    match reading:
        case Operations(operations=(Create(written),), refusal=None):
            compared = 2 if reading.has_end else 1
            return written.instants[:compared] == event.instants[:compared]
    return False


def calls_for(writes: Sequence[Write], situation: Situation, box: Toolbox) -> list[ToolCall] | None:
    """None if the tools cannot. A call counts only if it leaves the calendar as its write would."""
    assert situation.world
    first = replace(situation.world, faults=())
    for plan in (writes, _stored_changes(first, world_after(first, writes))):
        world, calls = first, list[ToolCall]()
        for write in plan:
            if (call := _call_for(write, world, situation, box)) is None:
                break
            world = world_after(world, [write])
            calls.append(replace(call, id=f"call_{len(calls) + 1}"))
        else:
            return calls
    return None


def _stored_changes(before: World, after: World) -> list[Write]:
    """The long way round, for a tool with no scope: end the series early, and begin another."""
    old, kept = {each.id: each for each in before.events}, {each.id for each in after.events}
    writes: list[Write] = [Delete(name) for name in old if name not in kept]
    for event in after.events:
        if event.id not in old:
            writes.append(Create(replace(event, id="", series_id=None, original_start=None)))
        elif event != old[event.id]:
            writes.append(Update(event.id, event.start, event.end, recurrence=event.recurrence))
    return writes


def _call_for(write: Write, world: World, situation: Situation, box: Toolbox) -> ToolCall | None:
    right, result = apply(world, write)
    event = result.event if isinstance(result, Saved) else None
    zone = (event and event.zone) or situation.user
    if event and event.end and not event.all_day:
        event = replace(event, start=event.start.astimezone(zone), end=event.end.astimezone(zone))
    horizon = horizon_of(situation, [write])
    for name, mapping in box.mappings(_ROLES[type(write)]):
        schema = box.schema_of(name)
        options = _options(write, event, world, mapping, schema)
        # With nothing to say a thing in, there is no need to try every spelling of the times.
        if not all(getattr(mapping, path) for path in options if path != "title"):
            continue
        for values in product(*options.values()):
            more = dict(zip(options, values, strict=True))
            for arguments in spellings(event, mapping, str(zone), schema, **more):
                call = ToolCall("", name, json.dumps(arguments))
                if _same(box.play(world, call, situation).world, right, write, horizon):
                    return call
    return None


def _same(got: World, right: World, write: Write, horizon: datetime) -> bool:
    left = difference(got, right, horizon)
    if isinstance(write, Create) and not write.event.description:  # Its title is not judged.
        times = [
            [(each.instants, each.attendees) for each in side] for side in (left.gone, left.came)
        ]
        return times[0] == times[1]
    return not left


def _options(
    write: Write, event: Event | None, world: World, mapping: ToolMapping, schema: dict[str, Any]
) -> dict[str, list[Any]]:
    """For each path that the call must set beside the times, the forms that tools take it in."""
    options: dict[str, list[Any]] = {"title": [event.title or "Event"]} if event else {}
    if not isinstance(write, Create):
        options |= dict(_naming(write, world, mapping, schema))
    if isinstance(write, Delete) or event is None:
        return options
    if event.recurrence and (isinstance(write, Create) or write.recurrence):
        options["recurrence"] = [list(event.recurrence), "\n".join(event.recurrence)]
    if isinstance(write, Create):
        texts = {"description": event.description, "location": event.location}
        options |= {path: [text] for path, text in texts.items() if text and getattr(mapping, path)}
        if people := event.attendees:
            as_objects = [{"email": each} for each in people]
            as_graphs = [{"emailAddress": {"address": each}} for each in people]
            options["attendees"] = [list(people), as_objects, as_graphs, ", ".join(people)]
    return options


def _naming(
    write: Update | Delete, world: World, mapping: ToolMapping, schema: dict[str, Any]
) -> Iterator[tuple[str, list[Any]]]:
    assert isinstance(write.target, str)
    named = by_id(world, write.target)
    whole = named and named.series_id
    yield "event_id", [whole if whole and write.reach is Reach.ALL else write.target]
    if write.reach is Reach.FOLLOWING:
        listed = schemas.field_at(schema, steps(choices(mapping.scope or "?")[0])).options
        yield "scope", list(listed) or [Reach.FOLLOWING.value]
