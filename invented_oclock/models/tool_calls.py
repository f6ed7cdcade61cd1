"""Tool calls, read out of an assistant's message and written back into the next request."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from invented_oclock.core.calls import Message, Reply, ToolCall
from invented_oclock.core.errors import BadInput
from invented_oclock.models.loose_json import mapping, stringify

_CALL_BLOCKS = ("tool_use", "mcp_tool_use", "function_call", "mcp_call")
_ARGUMENT_FIELDS = ("arguments", "input", "args", "parameters")
_THINKING_BLOCKS = ("thinking", "redacted_thinking")

# DeepSeek, vLLM, OpenRouter, and LiteLLM for Anthropic and for OpenAI's Responses.
_MESSAGE_STATE = (
    "reasoning_content",
    "reasoning",
    "reasoning_details",
    "thinking_blocks",
    "reasoning_items",
)
# Gemini's thought signature, from Google's own OpenAI endpoint and from LiteLLM.
_CALL_STATE = ("extra_content", "provider_specific_fields")


def wire_messages(messages: Iterable[Message]) -> list[dict[str, Any]]:
    """The messages in OpenAI's chat form, each with whatever its provider wants back."""
    return [_wire_message(message) for message in messages]


def _wire_message(message: Message) -> dict[str, Any]:
    wire: dict[str, Any] = {"role": message.role, "content": message.content}
    state = _read_state(message.provider_state) if message.provider_state else {}
    if message.tool_call_id is not None:
        wire["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        wire["content"] = message.content or None
        wire["tool_calls"] = [
            {"id": call.id, "type": "function"}
            | {"function": {"name": call.name, "arguments": call.arguments}}
            | dict(mapping(mapping(state.get("calls")).get(call.id)))
            for call in message.tool_calls
        ]
    return wire | dict(mapping(state.get("message"))) if state else wire


def _read_state(state: str) -> Mapping[str, Any]:
    try:
        return mapping(json.loads(state))
    except ValueError:
        raise BadInput("A message's provider_state is not JSON. Pass it on unchanged.") from None


def read_tool_calls(message: Mapping[str, Any]) -> tuple[ToolCall, ...]:
    """A call that is garbled is still a call: dropping it would hide that the model made one."""
    calls = _calls_in(message)
    return tuple(read_call(call, f"call_{n}") for n, call in enumerate(calls, 1)) if calls else ()


def read_call(call: Any, default_id: str) -> ToolCall:
    fields = mapping(call) or {"arguments": call}
    function = mapping(fields.get("function")) or fields
    given = (function[field] for field in _ARGUMENT_FIELDS if function.get(field) is not None)
    return ToolCall(
        stringify(fields.get("call_id") or fields.get("id") or default_id),
        stringify(function.get("name") or ""),
        stringify(next(given, "")),
    )


def read_provider_state(message: Mapping[str, Any]) -> str | None:
    """Reasoning to send back with a tool call. Some providers refuse it on other turns."""
    calls = read_tool_calls(message)
    if not calls:
        return None
    extras = [_picked(mapping(call), _CALL_STATE) for call in _calls_in(message)]
    state = {
        "message": _message_state(message),
        "calls": {call.id: extra for call, extra in zip(calls, extras, strict=True) if extra},
    }
    return stringify(state) if any(state.values()) else None


def ran_out_in_a_call(reply: Reply, max_tokens: int) -> bool:
    """Some servers say "tool_calls" whenever there is one, even if the budget ended it."""
    return bool(reply.tool_calls) and reply.completion_tokens == max_tokens


def _calls_in(message: Mapping[str, Any]) -> list[Any]:
    """From one place only, since some libraries list each call in two."""
    if listed := message.get("tool_calls") or message.get("function_call"):
        return list(listed) if isinstance(listed, list | tuple) else [listed]
    return _blocks(message, _CALL_BLOCKS)


def _message_state(message: Mapping[str, Any]) -> dict[str, Any]:
    # LiteLLM moves the fields that it does not know to here.
    moved = mapping(message.get("provider_specific_fields"))
    found = {
        "thinking_blocks": _blocks(message, _THINKING_BLOCKS),
        "reasoning_items": _blocks(message, ("reasoning",)),
        "reasoning_details": moved.get("reasoning_details"),
        "provider_specific_fields": _picked(moved, ("thought_signatures",)),
    }
    return _picked(found, found) | _picked(message, _MESSAGE_STATE)


def _blocks(message: Mapping[str, Any], types: tuple[str, ...]) -> list[Any]:
    if not isinstance(content := message.get("content"), list):
        return []
    return [block for block in content if mapping(block).get("type") in types]


def _picked(fields: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: fields[name] for name in names if fields.get(name)}
