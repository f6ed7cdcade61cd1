"""The arguments of a write that its mapping leaves out, and that could matter."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.tasks.calendar.tools import schemas
from invented_oclock.tasks.calendar.tools.arguments import (
    A_LENGTH,
    A_ZONE,
    AN_END,
    Bearing,
    bearing_of,
    is_unset,
    looks_as_if_it_matters,
    names_an_owner,
    plainly_matters,
)
from invented_oclock.tasks.calendar.tools.guessing import guess_paths
from invented_oclock.tasks.calendar.tools.mapping import TIME_PATHS, ToolMapping
from invented_oclock.tasks.calendar.tools.moments import Entry
from invented_oclock.tasks.calendar.tools.names import has_word, words_of
from invented_oclock.tasks.calendar.tools.paths import choices, is_within, leaves, spelled, steps
from invented_oclock.tasks.calendar.tools.readings import Role
from invented_oclock.tasks.calendar.tools.times import UnreadableCall
from invented_oclock.tasks.calendar.zones import find_zone


def unmapped_arguments(
    entries: Sequence[Entry], schema: dict[str, Any], is_users: Callable[[str], bool]
) -> Iterator[str]:
    """`is_users` says whether a calendar or an account is the user's own."""
    for entry in entries[:1]:  # They share their arguments.
        mapping = entry.mapping
        for path, value in leaves(entry.arguments):
            rest = unmapped_part(path, mapping)
            if not rest or is_unset(value) or (bearing := bearing_of(rest)) is Bearing.ORDINARY:
                continue
            field, name = schemas.field_at(schema, path), " ".join(rest)
            if value == field.default or (names_an_owner(name) and is_users(str(value))):
                continue
            if bearing is Bearing.MOSTLY_ORDINARY:
                matters = plainly_matters(value)
            else:
                known = bearing is Bearing.MATTERS or mapping.complete
                matters = known or looks_as_if_it_matters(value, field.description)
            if not matters or _changes_nothing(words_of(name), value, mapping, entry.user):
                continue
            if mapping.complete or not all(_restates(path, each) for each in entries):
                yield spelled(path)


def _restates(path: Sequence[str], entry: Entry) -> bool:
    """Whether it is a length, a zone or an all-day flag that agrees with the mapped times."""
    guessed = guess_paths(Role.CREATE, [tuple(path)])
    if entry.mapping.ics or not guessed.keys() & {"duration", "zone", "end_zone", "all_day"}:
        return False
    ends = {"end": None, "end_date": None} if "duration" in guessed else {}
    changes: dict[str, Any] = {**guessed, **ends}
    try:
        event = entry.event()
        other = replace(entry, mapping=replace(entry.mapping, **changes)).event()
    except (UnreadableCall, BadInput, OverflowError):
        return False
    return event.all_day if "all_day" in guessed else other.instants == event.instants


def required_but_unmapped(mapping: ToolMapping, schema: dict[str, Any]) -> Iterator[str]:
    """The arguments that every call must set, and that could matter."""
    required = [(name,) for name in schemas.field_at(schema, ()).required]
    known = guess_paths(mapping.role, schemas.paths_of(schema))
    usual = [] if mapping.complete else [known[name] for name in known if name not in TIME_PATHS]
    held = [
        steps(each)[0] for path in (*mapping.paths().values(), *usual) for each in choices(path)
    ]
    for path in required:
        words = words_of(path[0])
        if path[0] in held or not unmapped_part(path, mapping) or has_word(A_ZONE, words):
            continue
        if bearing_of(path) is Bearing.MATTERS and not _is_unjudged_end(words, mapping):
            yield path[0]


def unmapped_part(path: Sequence[str], mapping: ToolMapping) -> Sequence[str]:
    """The path without the objects that also hold mapped fields. Empty if it is mapped."""
    named = (*mapping.paths().values(), *mapping.when, *mapping.ignore)
    mapped = [steps(each) for setting in named for each in choices(setting)]
    if any(is_within(path, each) for each in mapped):
        return ()
    depths = range(len(path))
    return path[max(n for n in depths if not n or any(is_within(path, m[:n]) for m in mapped)) :]


def _changes_nothing(words: list[str], value: Any, mapping: ToolMapping, user: tzinfo) -> bool:
    if has_word(A_ZONE, words):
        return mapping.no_zone == "user" and find_zone(str(value)) == user
    return _is_unjudged_end(words, mapping)


def _is_unjudged_end(words: list[str], mapping: ToolMapping) -> bool:
    """A shared mapping with no end asks to be judged on the start alone. The check warns of it."""
    start_alone = mapping.role is Role.CREATE and not (mapping.has_end or mapping.complete)
    repeats = has_word(r"recur\w*|repeat\w*|until", words)
    return start_alone and has_word(f"{AN_END}|{A_LENGTH}", words) and not repeats
