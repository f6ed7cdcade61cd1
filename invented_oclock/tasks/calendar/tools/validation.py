"""A call held against its tool's JSON Schema. A `$ref` is never fetched."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from textwrap import shorten
from typing import Any

from jsonschema import Draft7Validator, Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import UnknownType, best_match
from referencing import Registry
from referencing.exceptions import Unresolvable

from invented_oclock.tasks.calendar.tools.paths import is_within, spelled, steps

# Real schemas have faults, such as `"required": true` or a pattern that only JavaScript knows.
_BROKEN_KEYWORD = (
    UnknownType, Unresolvable, re.error, TypeError, AttributeError, ValueError, ArithmeticError,
    RecursionError,
)  # fmt: skip


def schema_fault(
    arguments: Any, schema: dict[str, Any], only: Collection[str] | None = None
) -> str | None:
    """With `only`, faults count only in the values at those paths."""
    older = re.search(r"draft-0[3-7]", str(schema.get("$schema")))
    own = {key: value for key, value in schema.items() if key not in ("$schema", "$id", "id")}
    errors = _validator(bool(older))(own, registry=Registry()).iter_errors(arguments)
    counted = [each for each in errors if only is None or _lies_at(each, only)]
    if not counted:
        return None
    error = best_match(counted)
    place = spelled(map(str, error.absolute_path))
    return shorten(f"Invalid arguments: {place and f'{place}: '}{error.message}", 400)


def _lies_at(error: ValidationError, paths: Collection[str]) -> bool:
    if error.context:
        branches = {each.schema_path[0] for each in error.context}
        return branches == {each.schema_path[0] for each in error.context if _lies_at(each, paths)}
    return any(is_within(map(str, error.absolute_path), steps(path)) for path in paths)


@cache
def _validator(older: bool) -> Any:
    draft = Draft7Validator if older else Draft202012Validator
    keywords = {name: _forgiving(check) for name, check in draft.VALIDATORS.items()}
    return validators.extend(draft, keywords)


def _forgiving(check: Callable[..., Any]) -> Callable[..., Iterator[ValidationError]]:
    def apply(validator: Any, value: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
        if instance is None and schema.get("nullable") is True:  # OpenAPI's, which Gemini uses.
            return
        with suppress(*_BROKEN_KEYWORD):
            yield from check(validator, value, instance, schema) or ()

    return apply
