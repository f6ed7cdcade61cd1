"""Messages, and the responses and lists that hold them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from invented_oclock.check.transcripts import parts
from invented_oclock.check.transcripts.pieces import (
    Ending,
    Heard,
    Piece,
    Result,
    UnknownForm,
    check_no_error,
    fields_of,
    first,
    result_text,
    unknown,
)
from invented_oclock.core.calls import CallFailed, ToolCall
from invented_oclock.models.loose_json import mapping
from invented_oclock.tasks.calendar.tools.names import role_by_name

_ROLES = {
    **dict.fromkeys(("assistant", "model", "ai", "aimessagechunk"), "assistant"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("tool", "function"), "tool"),
    **dict.fromkeys(("system", "developer"), "system"),
}
_CONTENT = ("text", "content", "response", "parts")
_CALL_LISTS = ("tool_calls", "function_call")
_REASONS = ("finish_reason", "native_finish_reason", "stop_reason", "done_reason")
_CALL_NAMES = ("tool_name", "tool", "name", "function")
_CALL_ARGUMENTS = {"arguments", "args", "input", "tool_input", "params"}


def read_pieces(value: Any) -> Iterator[Piece]:
    """`value` is plain JSON. Raises `UnknownForm`, or `CallFailed` if it tells of an error."""
    match value:
        case None:
            yield Ending()
        case str():
            yield from (*parts.read_part(value), Ending())
        case list():
            yield from _entries(value)
        case dict():
            yield from _object(value)
        case _:
            raise unknown("a value", value)


def ending_of(fields: dict[str, Any]) -> Ending:
    places = fields, fields_of(mapping(fields.get("response_metadata")))
    reasons = [place.get(name) for place in places for name in _REASONS]
    reasons += [mapping(place.get("incomplete_details")).get("reason") for place in places]
    states = [place.get(name) for place in places for name in ("status", "state")]
    reasons += ["length" if each == "incomplete" else each for each in states if _is_odd(each)]
    return Ending(tuple(filter(None, reasons)))


def _is_odd(state: Any) -> bool:
    return state in ("incomplete", "cancelled", "failed", "interrupted", "suspended", "queued")


def _entries(entries: list[Any]) -> Iterator[Piece]:
    for number, entry in enumerate(entries, 1):
        try:
            match entry:
                case [str(role), content] if role in _ROLES:  # LangChain's short form.
                    yield from _object({"role": role, "content": content})
                case dict():
                    yield from _object(entry)
                case _:
                    raise unknown("a message", entry)
        except UnknownForm as fault:
            raise UnknownForm(f"{str(fault).removesuffix('.')}, as entry {number}.") from None


def _object(given: dict[str, Any]) -> Iterator[Piece]:
    fields = _unwrapped(fields_of(given))
    role = str(fields.get("role") or fields.get("type") or "").lower()
    if "role" not in fields and parts.is_part(fields):
        yield from parts.read_part(given)
        yield from [Ending(("length",))] * (fields.get("status") == "incomplete")
    elif _ROLES.get(role, "assistant") != "assistant":
        yield from _not_the_assistants(_ROLES[role], fields)
    elif fields.get("kind") == "request" and isinstance(fields.get("parts"), list):
        yield from _request(fields)
    else:
        check_no_error(fields)
        if role in _ROLES:
            yield from _assistants(given, fields)
        elif fields.get("role"):
            raise unknown("a message", given)
        else:
            yield from _response(given, fields)


def _unwrapped(fields: dict[str, Any]) -> dict[str, Any]:
    """LangChain's `dumpd`, which is also its JSON in JavaScript, and its `messages_to_dict`."""
    match fields:
        case {"lc": _, "id": [*_, str(name)], "kwargs": dict(inner)}:
            return inner | {"type": name.removesuffix("Chunk").removesuffix("Message").lower()}
        case {"type": str(kind), "data": {"content": _} as inner}:
            return dict(inner) | {"type": kind}
    return fields


def _response(given: dict[str, Any], fields: dict[str, Any]) -> Iterator[Piece]:
    """What wraps a message or a transcript, and has no role of its own."""
    _refuse_unfinished(fields)
    inner: Any
    match fields:
        case {"message": dict(), "tool_calls": [_, *_]}:
            raise UnknownForm('"tool_calls" beside its "message". Put them inside it.')
        case {"choices": [dict(choice), *_]}:
            if choice.get("delta") or not (choice.get("message") or choice.get("finish_reason")):
                raise CallFailed("The provider's reply had no message")
            inner = choice | {"message": {"content": None} | dict(mapping(choice.get("message")))}
        case {"candidates": [dict(candidate), *_]}:
            yield from _entries(_as_list(fields.get("automatic_function_calling_history")))
            inner = candidate | {"message": {"parts": []} | dict(mapping(candidate.get("content")))}
        case {"choices": _} | {"candidates": _} | {"prompt_feedback": _}:
            raise CallFailed("The provider's reply had no choices")
        case {"message": dict(inner)} | {"output": {"message": dict(inner)} | list(inner)}:
            pass
        case {"value": dict(inner), "interrupts": _}:  # LangGraph's output, in its version 2.
            pass
        case {"messages": list(inner)} if "tool_calls" not in fields:
            words = first(fields, *_CONTENT)  # They may be missing from the messages beside them.
            if isinstance(words, str) and words not in _entries(inner):
                inner = [*inner, {"content": words}]
        case _:
            yield from _assistants(given, fields)
            return
    yield from (*read_pieces(inner), ending_of(fields))


def _refuse_unfinished(fields: dict[str, Any]) -> None:
    if fields.get("__interrupt__") or fields.get("interrupts"):
        raise UnknownForm("a graph that waits at an __interrupt__. Resume it, then return it.")
    if fields.get("done") is False and {"model", "created_at"} <= fields.keys():  # Ollama.
        raise CallFailed("The stream broke off before its end")


def _assistants(given: dict[str, Any], fields: dict[str, Any]) -> Iterator[Piece]:
    held = [n for n in _CONTENT if n in fields and isinstance(fields[n], str | list | None)]
    listed = [piece for call in _listed_calls(fields) for piece in parts.read_call(call)]
    if listed and not any(isinstance(piece, Result) for piece in listed):
        listed += map(parts.read_listed_result, _as_list(fields.get("tool_results")))
    if not (held or listed):
        raise unknown("a value", given)
    # A list of parts holds the calls too, where a "text" beside it only repeats their words.
    contents = sorted((fields[name] for name in held), key=lambda each: not isinstance(each, list))
    content = next(filter(None, contents), None) or fields.get("refusal") or []
    own = list(_parts(content))
    if not (listed or "tool_calls" in fields or any(isinstance(p, ToolCall) for p in own)):
        _refuse_hidden_calls(given)
    own = [piece for piece in own if not _is_listed(piece, listed)]
    ran_them = any(isinstance(piece, Result) for piece in listed)
    yield from [*listed, *own] if ran_them else [*own, *listed]
    ending = ending_of(fields)
    # An item of OpenAI's Responses is one part of a turn, whose calls are items of their own.
    yield from [ending] * (bool(ending.reasons) or fields.get("type") != "message")


def _listed_calls(fields: dict[str, Any]) -> list[Any]:
    """From one place only, since LangChain lists each call in two."""
    invalid = [
        dict(mapping(call)) | {"type": "invalid_tool_call", "name": mapping(call).get("name") or ""}
        for call in _as_list(fields.get("invalid_tool_calls"))
    ]
    places = [fields] if invalid else [fields, mapping(fields.get("additional_kwargs"))]
    lists = (place.get(name) for place in places for name in _CALL_LISTS)
    return [*_as_list(next(filter(None, lists), None)), *invalid]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _is_listed(piece: Piece, listed: list[ToolCall | Result]) -> bool:
    return isinstance(piece, ToolCall) and any(
        isinstance(call, ToolCall) and call.name == piece.name and piece.id in ("", call.id)
        for call in listed
    )


def _parts(content: Any) -> Iterator[Piece]:
    """Words that stand together are joined: a vendor splits them at a citation."""
    pieces = (piece for part in _as_list(content) for piece in parts.read_part(part))
    for are_words, group in groupby(pieces, lambda piece: isinstance(piece, str)):
        together = list(group)
        yield from ["".join(map(str, together))] if are_words else together


def _refuse_hidden_calls(message: dict[str, Any]) -> None:
    for name, value in message.items():
        if any(True for _ in _tools_called_in(value)):
            raise _hidden_under(name)


def refuse_unread_writes(value: Any, pieces: list[Piece]) -> None:
    """Beside the messages or the calls that were read, a response may list others."""
    read = {each.name for each in pieces if isinstance(each, ToolCall)}
    for name, held in mapping(value).items():
        roles = (role_by_name(tool) for tool in _tools_called_in(held) if tool not in read)
        if name != "choices" and any(role and role.writes for role in roles):
            raise _hidden_under(name)


def _hidden_under(name: str) -> UnknownForm:
    return UnknownForm(f'calls under "{name}", which oclock cannot read. Use "tool_calls".')


def _tools_called_in(value: Any) -> Iterator[str]:
    fields = fields_of(mapping(value))
    if fields.keys() & set(_CALL_NAMES) and fields.keys() & _CALL_ARGUMENTS:
        yield str(first(fields, *_CALL_NAMES))
    else:
        for each in value if isinstance(value, list) else fields.values():
            yield from _tools_called_in(each)


def _not_the_assistants(role: str, fields: dict[str, Any]) -> Iterable[Piece]:
    content = first(fields, "content", "parts", "text")
    if role == "system":
        return ()
    if role == "user" or "parts" in fields or _holds_results(content):
        return [Heard(p) if isinstance(p, str) else p for p in _parts(content or [])]
    # A message's own id is not its call's.
    return [parts.read_result(fields | {"id": None, "content": content})]


def _holds_results(content: Any) -> bool:
    kinds = (mapping(each).get("type") for each in content) if isinstance(content, list) else ()
    return any(kind in ("tool-result", "tool_result") for kind in kinds)


def _request(fields: dict[str, Any]) -> Iterator[Piece]:
    """Pydantic AI's message to the model."""
    if fields.get("state") == "interrupted":
        raise CallFailed("The assistant was interrupted while a tool ran")
    for part in fields["parts"]:
        if mapping(part).get("part_kind") == "user-prompt":
            yield Heard(result_text(part.get("content")))
        else:
            yield from parts.read_part(part)
