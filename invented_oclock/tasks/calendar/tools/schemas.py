"""Checking that a mapping's paths exist in the tool's schema, and have types that fit."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from invented_oclock.tasks.calendar.tools.definitions import Tool
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping, steps, value_at

_Schema = dict[str, Any]
_DEPTH = 4
_TEXT = "Name a field that holds text."
_TIMES = ("start", "end", "start_date", "end_date")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_AN_END = re.compile(r"(?:dt)?end(?:s|ing|time|date)?|finish(?:es)?|stops?|until|till|to")
_A_LENGTH = re.compile(r"duration|dur|length|len|minutes|mins|hours|hrs|seconds|secs")
_SOMETHING_ELSE = re.compile(r"remind\w*|alarms?|alerts?|notif\w+|recur\w*|repeat\w*|send|zone|tz")


def missing_fields(paths: dict[str, str], tool: Tool) -> Iterator[str]:
    """Each path that the tool lacks, with the nearest that it has."""
    name, root = tool["function"]["name"], tool["function"]["parameters"]
    for setting, path in paths.items():
        if _has(root, steps(path), root):
            continue
        real = dict.fromkeys(_paths(root, root, _DEPTH))
        nearest = max(real, key=lambda each: _likeness(path, each), default=None)
        advice = f'The nearest is "{nearest}".' if nearest else "It has no fields."
        yield f'"{setting}" is "{path}", but "{name}" has no such field. {advice}'


def mistyped_fields(mapping: ToolMapping, tool: Tool) -> Iterator[str]:
    """Each path whose type could never be read in its role. A field with no type may hold any."""
    name, root = tool["function"]["name"], tool["function"]["parameters"]
    for setting, path in mapping.paths().items():
        types = set(_types(root, steps(path), root)) - {"null"}
        if types and not types & _readable(setting, mapping):
            kind = f'"{name}" gives that field the type {" or ".join(sorted(types))}'
            yield f'"{setting}" is "{path}", but {kind}. {_retyping(setting, path, types)}'


def likely_ends(mapping: ToolMapping, tool: Tool) -> Iterator[tuple[str, str]]:
    """The unmapped fields that are named like an end or a length, each after its setting."""
    root = tool["function"]["parameters"]
    mapped = [steps(path) for path in mapping.paths().values()]
    for path in dict.fromkeys(_paths(root, root, _DEPTH)):
        words = [word.lower() for word in _WORDS.findall(path)]
        types = set(_types(root, steps(path), root))
        if (
            steps(path) in mapped
            or "boolean" in types
            or any(map(_SOMETHING_ELSE.fullmatch, words))
        ):
            continue
        if any(map(_A_LENGTH.fullmatch, words)):
            yield "duration", path
        elif any(map(_AN_END.fullmatch, words)):
            yield "end", path


def _readable(setting: str, mapping: ToolMapping) -> set[str]:
    if setting == "all_day":
        return {"boolean", "string", "integer", "number"}
    counts = setting == "duration" and mapping.duration_unit != "iso8601"
    if counts or (setting in _TIMES and (mapping.epoch or mapping.format)):
        return {"string", "integer", "number"}
    return {"string"}


def _retyping(setting: str, path: str, types: set[str]) -> str:
    if types & {"integer", "number"} and setting in _TIMES:
        return f'If it is a length, write duration = "{path}". If it counts from 1970, set "epoch".'
    if types & {"integer", "number"} and setting == "duration":
        return 'Set "duration_unit" to what it counts.'
    if "array" in types:
        return f'Name one entry, such as "{path}[0]".'
    return f'If it marks a whole day, write all_day = "{path}".' if "boolean" in types else _TEXT


def _types(schema: Any, path: list[str], root: _Schema) -> Iterator[str]:
    for form in _forms(schema, root, set()):
        if not path:
            named = form.get("type", [])
            yield from map(str, named if isinstance(named, list) else [named])
            continue
        entries = _items(form) if path[0].isdecimal() else []
        for child in [_properties(form).get(path[0]), *entries]:
            yield from _types(child, path[1:], root)


def _has(schema: Any, path: list[str], root: _Schema) -> bool:
    forms = list(_forms(schema, root, set()))
    if not path:
        return not any(form.get("properties") for form in forms) or any(map(_is_value, forms))
    step, rest = path[0], path[1:]
    for form in forms:
        if step in _properties(form) and _has(form["properties"][step], rest, root):
            return True
        if step.isdecimal() and any(_has(item, rest, root) for item in _items(form)):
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


def _paths(schema: Any, root: _Schema, depth: int) -> Iterator[str]:
    for form in _forms(schema, root, set()) if depth else ():
        children = [*_properties(form).items(), *(("0", item) for item in _items(form))]
        for name, child in children:
            yield from [f"{name}.{below}" for below in _paths(child, root, depth - 1)] or [name]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio()
