"""The arguments of a write that its mapping leaves out, and that could matter."""

from collections.abc import Callable, Iterator, Sequence
from datetime import tzinfo
from typing import Any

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
)
from invented_oclock.tasks.calendar.tools.guessing import guess_paths
from invented_oclock.tasks.calendar.tools.mapping import TIME_PATHS, ToolMapping
from invented_oclock.tasks.calendar.tools.names import has_word, words_of
from invented_oclock.tasks.calendar.tools.paths import choices, is_within, leaves, spelled, steps
from invented_oclock.tasks.calendar.tools.readings import Role
from invented_oclock.tasks.calendar.zones import find_zone


def unmapped_arguments(
    arguments: dict[str, Any],
    mapping: ToolMapping,
    schema: dict[str, Any],
    user: tzinfo,
    is_users: Callable[[str], bool],
) -> Iterator[str]:
    """`is_users` says whether a calendar or an account is the user's own."""
    for path, value in leaves(arguments):
        rest = unmapped_part(path, mapping)
        if not rest or is_unset(value):
            continue
        bearing, name = bearing_of(rest), " ".join(rest)
        if bearing is Bearing.ORDINARY and str(value).lower() not in ("cancelled", "canceled"):
            continue
        field = schemas.field_at(schema, path)
        if value == field.default or (names_an_owner(name) and is_users(str(value))):
            continue
        if _changes_nothing(words_of(name), value, mapping, user):
            continue
        telling = looks_as_if_it_matters(value, field.description)
        if bearing is Bearing.MATTERS or mapping.complete or telling:
            yield spelled(path)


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
