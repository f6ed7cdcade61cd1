"""A simulated calendar. `apply` is pure: it returns a new world, and changes none."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import assert_never

from invented_oclock.tasks.calendar import series
from invented_oclock.tasks.calendar.operations import (
    Busy,
    Create,
    Delete,
    Deleted,
    Event,
    Found,
    FreeBusy,
    Get,
    List,
    Operation,
    Reach,
    Refused,
    Result,
    Saved,
    Update,
)

Span = tuple[datetime, datetime]

NOT_FOUND = Refused(404, "Not Found: no event matches.")
_PAGE = 250  # The most that a look-up with no limit returns, as in Google Calendar.


@dataclass(frozen=True, slots=True)
class World:
    """An occurrence that was changed is an event of its own here, and its series skips it."""

    events: tuple[Event, ...] = ()
    others: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)  # Busy, by address.
    made: int = 0  # How many events were ever added, so that no id is given twice.


def apply(world: World, operation: Operation, *, lenient: bool = False) -> tuple[World, Result]:
    """`lenient` is for a write that a real calendar is known to have taken, sound or not."""
    match operation:
        case Create(event):
            return _create(world, event, lenient)
        case Update() | Delete():
            return _change(world, operation, lenient)
        case List():
            return world, Found(_search(world, operation)[: operation.limit or _PAGE])
        case Get(event_id):
            found = _by_id(world, event_id)
            return world, Found((found,)) if found else NOT_FOUND
        case FreeBusy(calendars=calendars):
            return world, Busy({name: _busy(world, name, operation) for name in calendars})
    assert_never(operation)


def _create(world: World, event: Event, lenient: bool) -> tuple[World, Result]:
    taken = {each.id for each in world.events}
    if not lenient and event.id in taken:
        return world, Refused(409, "The requested identifier already exists.")
    if not lenient and (refusal := _unsound(event)):
        return world, refusal
    fresh = (name for number in count(world.made + 1) if (name := f"event-{number}") not in taken)
    event = replace(event, id=event.id or next(fresh))
    return replace(_with(world, event), made=world.made + 1), Saved(event)


def _unsound(event: Event) -> Refused | None:
    start, end = event.instants
    if end and end < start:
        return Refused(400, "The specified time range is empty: the end is before the start.")
    try:
        series.check_rules(event)
    except series.BadRule as problem:
        return Refused(400, str(problem))
    return None


def _change(world: World, change: Update | Delete, lenient: bool) -> tuple[World, Result]:
    """All that it names change, or none."""
    after, changed = world, []
    for target in _targets(world, change):
        if _by_id(after, target.id) is None:  # It went with an earlier one of its series.
            continue
        after, event = _singled_out(after, target, change.reach)
        if isinstance(change, Delete):
            after = _without(after, event.id)
        else:
            try:
                event = _updated(event, change)
            except OverflowError:
                return world, Refused(400, "The time is out of range.")
            if not lenient and (refusal := _unsound(event)):
                return world, refusal
            after = _with(after, event)
        changed.append(event)
    if not changed:
        return world, NOT_FOUND
    return after, Deleted(tuple(changed)) if isinstance(change, Delete) else Saved(changed[0])


def _targets(world: World, change: Update | Delete) -> tuple[Event, ...]:
    if isinstance(change.target, List):
        return _search(world, change.target)[: change.target.limit]
    event = _by_id(world, change.target)
    if event and event.recurrence and change.occurrence:
        event = _by_id(world, series.occurrence(event, change.occurrence).id)
    return (event,) if event else ()


def _singled_out(world: World, event: Event, reach: Reach) -> tuple[World, Event]:
    """A world in which one stored event is just what the change is for, and that event."""
    whole = next((each for each in world.events if each.id == event.series_id), None)
    at = event.original_start
    if whole is None or at is None:
        return world, event
    if reach is Reach.THIS:
        stored = any(each.id == event.id for each in world.events)
        return world if stored else _with(_with(world, series.without(whole, at)), event), event
    if reach is Reach.ALL or at <= whole.instants[0]:
        return world, whole
    # As in Google Calendar, the later occurrences that were changed one by one are reset.
    later = [
        each
        for each in world.events
        if each.series_id == whole.id and each.original_start and each.original_start >= at
    ]
    reset = {f"EXDATE:{series.stamp(each.original_start or at)}" for each in later}
    lines = tuple(line for line in whole.recurrence if line not in reset)
    before, rest = series.split(replace(whole, recurrence=lines), at)
    rest = replace(rest, id=f"{whole.id}-from-{series.stamp(at)}")
    kept = replace(world, events=tuple(each for each in world.events if each not in later))
    return _with(_with(kept, before), rest), rest


def _updated(event: Event, change: Update) -> Event:
    names = ("start", "all_day", "title", "description", "location", "recurrence", "zone")
    given = {name: value for name in names if (value := getattr(change, name)) is not None}
    guests = event.attendees if change.attendees is None else change.attendees
    gone = {each.lower() for each in change.uninvite}
    staying = (each for each in (*guests, *change.invite) if each.lower() not in gone)
    new = replace(event, **given, attendees=tuple(dict.fromkeys(staying)))
    if change.end:
        return replace(new, end=change.end, by_length=False, end_problem=None)
    length = change.length
    if length is None and change.start and change.keeps_length and event.end:
        length = _clock(event.end, event) - _clock(event.start, event)
    if length is None:
        return new
    end = (new.start if new.all_day else new.instants[0]) + length
    return replace(new, end=end.astimezone(new.start.tzinfo), by_length=True, end_problem=None)


def _clock(moment: datetime, event: Event) -> datetime:
    """Days are counted on the wall clock, and anything else in elapsed time."""
    return moment.astimezone(event.start.tzinfo if event.all_day else UTC)


def _with(world: World, event: Event) -> World:
    if all(each.id != event.id for each in world.events):
        return replace(world, events=(*world.events, event))
    return replace(world, events=tuple(event if e.id == event.id else e for e in world.events))


def _without(world: World, event_id: str) -> World:
    kept = (each for each in world.events if event_id not in (each.id, each.series_id))
    return replace(world, events=tuple(kept))


def _by_id(world: World, event_id: str) -> Event | None:
    whole = event_id.rpartition("_")[0]
    within = (o for each in world.events if each.id == whole for o in occurrences(each))
    stored = (each for each in world.events if each.id == event_id)
    return next(stored, None) or next((each for each in within if each.id == event_id), None)


def occurrences(event: Event) -> Iterator[Event]:
    if not event.recurrence:
        return iter([event])
    return (series.occurrence(event, start) for start in series.starts(event))


def _search(world: World, search: List) -> tuple[Event, ...]:
    words, found = search.query.casefold().split(), []
    for event in world.events:
        text = " ".join([event.title, event.description, event.location, *event.attendees])
        if all(word in text.casefold() for word in words):
            within = list(_between(occurrences(event), search.start, search.end))
            found += within if search.expand else [event] * bool(within)
    return tuple(sorted(found, key=lambda each: each.instants[0]))


def _between(
    events: Iterable[Event], start: datetime | None, end: datetime | None
) -> Iterator[Event]:
    for event in takewhile(lambda each: end is None or each.instants[0] < end, events):
        begins, ends = event.instants
        if start is None or begins >= start or (ends and ends > start):
            yield event


def _busy(world: World, calendar: str, asked: FreeBusy) -> tuple[Span, ...]:
    """An address that is not among `others` is free. Any other name is the user's calendar."""
    spans = [Event(*span) for span in sorted(world.others.get(calendar, ()))]
    if "@" not in calendar and calendar not in world.others:
        spans = list(_search(world, List(asked.start, asked.end)))
    merged: list[Span] = []
    for start, end in (each.instants for each in _between(spans, asked.start, asked.end)):
        if end and merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif end:
            merged.append((start, end))
    return tuple(merged)
