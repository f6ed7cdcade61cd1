"""The parts of a message: words, calls and results. A part that is not listed here is refused."""

from collections.abc import Iterator
from typing import Any

from invented_oclock.check.transcripts.pieces import (
    Piece,
    Result,
    check_no_error,
    fields_of,
    first,
    is_marked_failed,
    result_text,
    unknown,
)
from invented_oclock.core.calls import CallFailed, ToolCall
from invented_oclock.models.loose_json import mapping, storable, stringify

_WORDS = {"text", "input_text", "output_text", "refusal"}
_CALLS = {
    *("function", "function_call", "custom_tool_call", "mcp_call"),  # OpenAI
    *("tool_use", "mcp_tool_use", "server_tool_use"),  # Anthropic
    *("tool_call", "invalid_tool_call", "server_tool_call"),  # LangChain
    *("tool-call", "builtin-tool-call"),  # Pydantic AI and the AI SDK
}
_RESULTS = {
    *("function_call_output", "custom_tool_call_output"),  # OpenAI
    *("tool_result", "mcp_tool_result", "web_search_tool_result", "web_fetch_tool_result"),
    "tool_search_tool_result",  # Anthropic, with those above
    "server_tool_result",  # LangChain
    *("tool-return", "builtin-tool-return", "tool-result"),  # Pydantic AI and the AI SDK
}
# These neither reach the user nor can change a calendar.
_INERT = {
    *("thinking", "redacted_thinking", "reasoning", "reasoning_content", "reasoning_deadline"),
    *("web_search_call", "file_search_call", "tool_search_call", "tool_search_output"),
    *("clock_call", "clock_call_output", "current_time_reminder", "step-start", "cache_point"),
    *("mcp_list_tools", "mcp_tool_listing", "additional_tools", "configuration_update"),
    *("system-prompt", "retry-feedback", "instruction", "instruction-delta"),
    *("instruction-baseline", "tool-availability-delta", "capability-load-delta"),
    *("model-settings-delta", "tool_addition", "tool_removal"),
}
# Gemini's parts and Bedrock's have no type. The one field that is set stands for it.
_BESIDE_THAT_FIELD = {"thought", "thought_signature", "part_metadata"}
_IDS = ("call_id", "tool_call_id", "tool_use_id", "id")
_ARGUMENTS = ("arguments", "input", "args", "parameters")
_OUTPUTS = ("output", "result")
# OpenAI Agents has no mark for an error. It sends the model one of these.
_AGENTS_ERRORS = ("An error occurred while running the tool", "Tool execution was not approved")


def kind_of(fields: dict[str, Any]) -> str:
    return str(first(fields, "part_kind", "type") or "")


def is_part(fields: dict[str, Any]) -> bool:
    """And not a message that has a part's type, as LangChain's "function" or a team's own may."""
    kind = kind_of(fields)
    if "tool_calls" in fields or (kind == "function" and "content" in fields):
        return False
    return kind in _WORDS | _CALLS | _RESULTS | _INERT


def read_part(part: Any) -> Iterator[Piece]:
    if isinstance(part, str):
        yield storable(part)
        return
    fields = fields_of(mapping(part))
    kind = kind_of(fields)
    if not kind:
        yield from _untyped(part, fields)
    elif kind in _WORDS and isinstance(text := first(fields, "text", "content", "refusal"), str):
        check_no_error(fields)
        yield storable(text)
    elif kind in _CALLS:
        yield from read_call(part)
    elif kind in _RESULTS:
        yield read_result(fields)
    elif kind == "retry-prompt":  # Pydantic AI 1, which names no tool if it refused an output.
        yield from [read_result(fields)._replace(is_error=True)] * bool(fields.get("tool_name"))
    elif kind not in _INERT:
        raise unknown("a part", part)


def read_call(call: Any) -> Iterator[ToolCall | Result]:
    """With its result, if it carries one. A garbled call is still a call."""
    fields = fields_of(call) if isinstance(call, dict) else {"arguments": call}
    function = dict(mapping(fields.get("function"))) or fields
    name, arguments = first(function, "name", "tool_name"), first(function, *_ARGUMENTS)
    if name is None and isinstance(call, dict):
        raise unknown("a call", call)
    call_id = stringify(first(fields, *_IDS) or "")
    yield ToolCall(
        call_id, stringify(name or ""), stringify("" if arguments is None else arguments)
    )
    # The error on LangChain's invalid call is its parser's, and a result may still follow.
    error = None if kind_of(fields) == "invalid_tool_call" else fields.get("error")
    output, failed = first(fields, *_OUTPUTS, "response"), bool(error) or is_marked_failed(fields)
    if failed or output is not None:
        told = read_result(fields | {"content": error or output})
        yield told._replace(is_error=told.is_error or failed)


def read_listed_result(entry: Any) -> Result:
    """One of "tool_results": what the tool returned, bare or beside the name or id of its call."""
    fields = fields_of(mapping(entry))
    if not fields.keys() & {"call_id", "tool_call_id", "tool_use_id", "tool_name", *_OUTPUTS}:
        return Result(None, None, result_text(entry), is_error=False)
    content = fields.get("error") or first(fields, "content", *_OUTPUTS, "response")
    told = read_result(fields | {"id": None, "content": entry if content is None else content})
    return told._replace(is_error=told.is_error or bool(fields.get("error")))


def read_result(fields: dict[str, Any]) -> Result:
    content, outcome = first(fields, "content", *_OUTPUTS), fields.get("outcome") or "success"
    if outcome == "interrupted":
        raise CallFailed("The assistant was interrupted while a tool ran")
    marked = fields.get("is_error") or is_marked_failed(fields)
    match content:
        case {"type": "text" | "json" | "error-text" | "error-json" as kind, "value": value}:
            content, marked = value, marked or kind.startswith("error")  # The AI SDK.
        case {"type": "execution-denied"}:
            marked = True
    text = result_text(content)
    is_error = bool(marked) or outcome != "success" or text.startswith(_AGENTS_ERRORS)
    return Result(first(fields, *_IDS), first(fields, "name", "tool_name"), text, is_error)


def _untyped(part: Any, fields: dict[str, Any]) -> Iterator[Piece]:
    if not isinstance(part, dict):
        raise unknown("a part", part)
    for name, value in fields.items():
        match name, value:
            case "text", str():
                yield from () if fields.get("thought") else read_part(value)
            case "function_call" | "tool_use", dict():
                yield from read_call(value)
            case "tool_result", dict():
                yield read_result(fields_of(value))
            case "function_response", dict():
                yield _function_response(value)
            case "citations_content", {"content": list(parts)}:
                yield from (piece for each in parts for piece in read_part(each))
            case _ if value is not None and name not in _BESIDE_THAT_FIELD | _INERT:
                raise unknown("a part", part)


def _function_response(fields: dict[str, Any]) -> Result:
    response = mapping(fields.get("response"))
    wrapped = len(response) == 1 and first(response, *_OUTPUTS) is not None
    content = first(response, *_OUTPUTS) if wrapped else fields.get("response")
    return read_result(fields | {"content": content, "is_error": response.get("error")})
