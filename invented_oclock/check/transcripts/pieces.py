"""What every form of transcript comes down to."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from invented_oclock.core.calls import CallFailed, ToolCall
from invented_oclock.core.errors import BadInput
from invented_oclock.models.failures import excerpt, summary
from invented_oclock.models.loose_json import stringify

_ERRORS = ("error", "errors", "error_message", "exception")


class Result(NamedTuple):
    """Some forms give no id, and name the tool or go by order."""

    call_id: Any
    name: Any
    content: str
    is_error: bool


class Heard(NamedTuple):
    """A message in the user's role."""

    text: str


class Ending(NamedTuple):
    """The end of an assistant's message, with the reasons that are given for it."""

    reasons: tuple[Any, ...] = ()


Piece = str | ToolCall | Result | Heard | Ending  # Text is the assistant's. A call's id may be "".


class UnknownForm(BadInput):
    """Its message follows "returned" or "sent"."""


def unknown(what: str, value: Any) -> UnknownForm:
    """Names a value by its type, or else by its fields."""
    if not isinstance(value, dict):
        return UnknownForm(f"{what} that oclock cannot read ({excerpt(repr(value))}).")
    fields = fields_of(value)
    kind = next(filter(None, map(fields.get, ("part_kind", "type", "role"))), None)
    names = ", ".join(str(name) for name in value if value[name] is not None) or "no fields"
    name = f'"{kind}", with {names}' if kind else f"an object with {names}"
    return UnknownForm(f"{what} that oclock cannot read ({excerpt(name)}).")


def fields_of(value: Mapping[Any, Any]) -> dict[str, Any]:
    """Under the names that Python's libraries use: `toolUseId` becomes `tool_use_id`."""
    return {re.sub("(?<=[a-z])(?=[A-Z])", "_", str(k)).lower(): v for k, v in value.items()}


def first(fields: Mapping[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def result_text(content: Any) -> str:
    """What a tool returned, less the blocks that a vendor wraps it in."""
    match content:
        case None:
            return ""
        case [{"text": _} | {"json": _}, *_] if all(map(_is_block, content)):
            return "\n".join(result_text(first(each, "text", "json")) for each in content)
        case {"type": "text", "text": str(text)}:
            return text
    return stringify(content)


def _is_block(value: Any) -> bool:
    """A list of events may have a "text" field too."""
    return isinstance(value, dict) and (len(value) == 1 or str(value.get("type")).endswith("text"))


def check_no_error(fields: Mapping[str, Any]) -> None:
    """Raises `CallFailed` if a response tells of a failure, whatever else it holds."""
    error = next(filter(_says_something, map(fields.get, _ERRORS)), None)
    if error or is_marked_failed(fields):
        told = {"error": error} if error and error is not True else fields
        raise CallFailed(f"The assistant sent an error: {summary(json.dumps(told, default=str))}")


def is_marked_failed(fields: Mapping[str, Any]) -> bool:
    states = {str(fields.get(name)).lower() for name in ("type", "status")}
    codes = (str(fields.get(name)) for name in ("status", "status_code", "code"))
    return (
        any(fields.get(name) is False for name in ("success", "ok"))
        or fields.get("is_error") is True
        or bool(states & {"error", "failed", "failure"})
        or any(re.fullmatch(r"[45]\d\d", code) for code in codes)
    )


def _says_something(error: Any) -> bool:
    """Some services always send the field, as {"code": 0, "message": ""}."""
    return any(error.values()) if isinstance(error, dict) else bool(error)
