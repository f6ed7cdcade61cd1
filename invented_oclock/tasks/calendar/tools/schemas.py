"""The fields of a tool's schema, and whether a mapping's paths fit them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from invented_oclock.tasks.calendar.tools.arguments import A_LENGTH, AN_END
from invented_oclock.tasks.calendar.tools.definitions import Tool
from invented_oclock.tasks.calendar.tools.mapping import TIME_PATHS, TIMES, ToolMapping
from invented_oclock.tasks.calendar.tools.names import has_word, words_of
from invented_oclock.tasks.calendar.tools.paths import (
    EACH,
    choices,
    is_within,
    leaves,
    steps,
    value_at,
)

_Schema = dict[str, Any]
DEPTH = 4
_TEXT = "Name a field that holds text."
_SOMETHING_ELSE = r"remind\w*|alarms?|alerts?|notif\w+|recur\w*|repeat\w*|send|zone|tz"


@dataclass(frozen=True, slots=True)
class Field:
    """What a schema says of the value at a path, in all its forms together."""

    path: tuple[str, ...]
    types: frozenset[str]  # Without null. Empty if any will do.
    nullable: bool
    description: str
    format: str | None
    default: Any
    options: tuple[Any, ...]
    required: tuple[str, ...]  # Among its own fields.


def field_at(root: _Schema, path: Sequence[str]) -> Field:
    forms = list(_forms_at(root, path, root))

    def every(key: str) -> list[Any]:
        given = [form[key] for form in forms if key in form]
        return [one for each in given for one in (each if isinstance(each, list) else [each])]

    types = frozenset(map(str, every("type")))
    return Field(
        path=tuple(path),
        types=types - {"null"},
        nullable="null" in types,
        description=" ".join(map(str, every("description"))),
        format=next(map(str, every("format")), None),
        default=next((form["default"] for form in forms if "default" in form), None),
        options=(*every("const"), *every("enum")),
        required=tuple(name for name in every("required") if isinstance(name, str)),
    )


def paths_of(root: _Schema) -> Iterator[tuple[str, ...]]:
    """Every field down to `DEPTH`, each object before its own, with `*` for a list's entries."""

    def below(schema: Any, *path: str) -> Iterator[tuple[str, ...]]:
        for form in _forms(schema, root, set()) if len(path) < DEPTH else ():
            for name, child in [*_properties(form).items(), *((EACH, i) for i in _items(form))]:
                yield (*path, name)
                yield from below(child, *path, name)

    return iter(dict.fromkeys(below(root)))


def missing_fields(paths: dict[str, str], tool: Tool, json: Sequence[str] = ()) -> Iterator[str]:
    """Each path that the tool lacks, with the nearest that it has. `json` may hold any field."""
    name, root = tool["function"]["name"], tool["function"]["parameters"]
    for setting, path in ((key, each) for key in paths for each in choices(paths[key])):
        held = next((each for each in json if is_within(steps(path), steps(each))), path)
        if _has(root, steps(held), root, whole=setting not in TIME_PATHS or held != path):
            continue
        nearest = max(_plain_paths(root), key=lambda each: _likeness(path, each), default=None)
        advice = f'The nearest is "{nearest}".' if nearest else "It has no fields."
        yield f'"{setting}" is "{path}", but "{name}" has no such field. {advice}'


def mistyped_fields(mapping: ToolMapping, tool: Tool) -> Iterator[str]:
    """Each path whose type could never be read in its role. A field with no type may hold any."""
    name, root = tool["function"]["name"], tool["function"]["parameters"]
    for setting, paths in mapping.time_paths().items():
        for path in choices(paths):
            types = set(field_at(root, steps(path)).types)
            if types and not types & _readable(setting, mapping):
                kind = f'"{name}" gives that field the type {" or ".join(sorted(types))}'
                yield f'"{setting}" is "{path}", but {kind}. {_retyping(setting, path, types)}'


def likely_ends(mapping: ToolMapping, tool: Tool) -> Iterator[tuple[str, str]]:
    """The unmapped fields that are named like an end or a length, each after its setting."""
    root = tool["function"]["parameters"]
    mapped = [steps(each) for path in mapping.paths().values() for each in choices(path)]
    for path in _plain_paths(root):
        words = words_of(path)
        if any(is_within(steps(path), each) for each in mapped) or has_word(_SOMETHING_ELSE, words):
            continue
        if "boolean" in field_at(root, steps(path)).types:
            continue
        if has_word(A_LENGTH, words):
            yield "duration", path
        elif has_word(AN_END, words):
            yield "end", path


def unchecked_parts(schema: dict[str, Any]) -> Iterator[str]:
    """What no call can be held to: a `$ref` to elsewhere, or a pattern that Python lacks."""
    for path, value in leaves(schema):
        if path[-1:] == ("$ref",) and isinstance(value, str) and value != "#":
            target = value.removeprefix("#").replace("/", ".")
            if not value.startswith("#") or value_at(schema, target) is None:
                yield f'the $ref "{value}"'
        elif path[-1:] == ("pattern",) and isinstance(value, str) and "default" not in path:
            try:
                re.compile(value)
            except re.error:
                yield f'the pattern "{value}"'


def _readable(setting: str, mapping: ToolMapping) -> set[str]:
    if setting == "all_day":
        return {"boolean", "string", "integer", "number"}
    counts = setting == "duration" and mapping.duration_unit != "iso8601"
    if counts or (setting in TIMES and (mapping.epoch or mapping.format)):
        return {"string", "integer", "number"}
    return {"string"}


def _retyping(setting: str, path: str, types: set[str]) -> str:
    if types & {"integer", "number"} and setting in TIMES:
        return f'If it is a length, write duration = "{path}". If it counts from 1970, set "epoch".'
    if types & {"integer", "number"} and setting == "duration":
        return 'Set "duration_unit" to what it counts.'
    if "array" in types:
        return f'Name one entry, such as "{path}[0]".'
    return f'If it marks a whole day, write all_day = "{path}".' if "boolean" in types else _TEXT


def _forms_at(schema: Any, path: Sequence[str], root: _Schema) -> Iterator[_Schema]:
    for form in _forms(schema, root, set()):
        if not path:
            yield form
            continue
        entries = _items(form) if _is_entry(path[0]) else []
        for child in [_properties(form).get(path[0]), *entries]:
            yield from _forms_at(child, path[1:], root)


def _is_entry(step: str) -> bool:
    return step == EACH or step.isdecimal()


def _has(schema: Any, path: Sequence[str], root: _Schema, whole: bool) -> bool:
    """Unless it may be taken `whole`, the field must not be an object."""
    forms = list(_forms(schema, root, set()))
    if not path:
        is_plain = not any(form.get("properties") for form in forms) or any(map(_is_value, forms))
        return whole or is_plain
    step, rest = path[0], path[1:]
    for form in forms:
        if step in _properties(form) and _has(form["properties"][step], rest, root, whole):
            return True
        if _is_entry(step) and any(_has(item, rest, root, whole) for item in _items(form)):
            return True
    # An object that lists no fields may hold any.
    is_object = any(form.get("type") == "object" for form in forms)
    return is_object and schema is not root and not any(map(_properties, forms))


def _is_value(form: _Schema) -> bool:
    return form.get("type") in ("string", "number", "integer", "boolean")


def _forms(schema: Any, root: _Schema, seen: set[int]) -> Iterator[_Schema]:
    """The schema, and all that it refers to or is combined from."""
    if not isinstance(schema, dict) or id(schema) in seen:
        return
    seen.add(id(schema))
    yield schema
    if isinstance(target := schema.get("$ref"), str):
        yield from _forms(value_at(root, target.lstrip("#").replace("/", ".")), root, seen)
    for key in ("anyOf", "oneOf", "allOf"):
        for part in schema[key] if isinstance(schema.get(key), list) else ():
            yield from _forms(part, root, seen)


def _properties(form: _Schema) -> _Schema:
    properties = form.get("properties")
    return properties if isinstance(properties, dict) else {}


def _items(form: _Schema) -> list[Any]:
    items = form.get("prefixItems", form.get("items", {} if form.get("type") == "array" else []))
    return items if isinstance(items, list) else [items]


def _plain_paths(root: _Schema) -> list[str]:
    every = list(paths_of(root))
    holders = {path[:-1] for path in every}
    return [".".join(path).replace(EACH, "0") for path in every if path not in holders]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio()
