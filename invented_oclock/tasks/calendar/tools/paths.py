"""Paths into a call's arguments, such as `slots[0].from` or `events[*].zone | zone`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

EACH = "*"


@lru_cache(maxsize=4096)
def steps(path: str) -> tuple[str, ...]:
    """`slots[0].from` and `slots.0.from` are the same path."""
    return tuple(re.findall(r"[^.\[\]]+", path))


def choices(path: str | None) -> list[str]:
    return [each.strip() for each in path.split("|")] if path is not None else []


def spelled(path: Iterable[str]) -> str:
    parts = (f"[{step}]" if step == EACH or step.isdecimal() else f".{step}" for step in path)
    return "".join(parts).lstrip(".")


def value_at(arguments: Any, path: str | None, entry: int = 0) -> Any:
    """The first choice that has a value, with `entry` for `*`. Blank text is no value."""
    values = (_follow(arguments, steps(each), entry) for each in choices(path))
    return next((each for each in values if each is not None), None)


def _follow(value: Any, path: Sequence[str], entry: int) -> Any:
    for step in (str(entry) if each == EACH else each for each in path):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict):
            value = value.get(step)
        else:
            return None
    return (value.strip() or None) if isinstance(value, str) else value


def repeated_lists(paths: Iterable[str]) -> set[str]:
    """The lists that `*` runs over."""
    every = (steps(each) for path in paths for each in choices(path))
    return {spelled(each[: each.index(EACH)]) for each in every if EACH in each}


def with_json(value: Any, path: Sequence[str]) -> Any:
    """A copy in which text at the path is decoded, if it holds a JSON object or list."""
    if not path:
        with suppress(ValueError, RecursionError):
            if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
                return json.loads(value)
        return value
    step, rest = path[0], path[1:]
    if isinstance(value, list):
        return [with_json(v, rest) if step in (EACH, str(at)) else v for at, v in enumerate(value)]
    if isinstance(value, dict) and step in value:
        return value | {step: with_json(value[step], rest)}
    return value


def is_within(path: Iterable[str], outer: Sequence[str]) -> bool:
    """Whether the path is `outer`, or leads into it."""
    head = tuple(path)[: len(outer)]
    pairs = zip(head, outer, strict=False)
    return len(head) == len(outer) and all(b in (a, EACH) for a, b in pairs)


def leaves(value: Any, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every plain value, with its path."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for name, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each, *path, str(name))
