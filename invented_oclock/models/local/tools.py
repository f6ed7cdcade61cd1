"""Tools in the form that a model was trained on: writing its prompt, and reading its calls."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from invented_oclock.core.calls import Message, ToolCall
from invented_oclock.models.loose_json import stringify
from invented_oclock.models.tool_calls import read_call

# It says nothing of missing facts, questions or dates, since those are what is being measured.
_SMOLLM_PROTOCOL = """\
You can call these functions:
<tools>{tools}</tools>

To call functions, write a JSON list of the calls between tool_call tags, exactly like this:
<tool_call>[{{"name": "function_name", "arguments": {{"parameter": "value"}}}}]</tool_call>
Any other message goes to the user as plain text."""


class ToolStyle(Enum):
    HERMES = auto()  # Also Qwen's: JSON between <tool_call> tags.
    LLAMA = auto()  # A reply that is nothing but JSON.
    SMOLLM = auto()  # Trained on tools in the system prompt, though its template has none.


def style_of(template: str) -> ToolStyle | None:
    """None where we could not both offer tools and read the calls."""
    if not re.search(r"\{[{%][^}]*\btools\b", template):
        return ToolStyle.SMOLLM if "SmolLM" in template else None
    if "<tool_call>" in template:
        return None if re.search("<function=|<arg_key>", template) else ToolStyle.HERMES
    return ToolStyle.LLAMA if "ipython" in template else None


def template_input(
    style: ToolStyle | None, messages: Sequence[Message], tools: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """The `messages` and `tools` that a chat template takes."""
    if style is ToolStyle.SMOLLM:
        return {"messages": _smollm_turns(messages, tools), "tools": None}
    turns = [turn for message in messages for turn in _turns(message, style)]
    return {"messages": turns, "tools": json.loads(stringify(tools)) if tools else None}


def _turns(message: Message, style: ToolStyle | None) -> Iterator[dict[str, Any]]:
    turn: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_call_id is not None:
        turn["tool_call_id"] = message.tool_call_id
    calls = [{"id": c.id, "type": "function", "function": _function(c)} for c in message.tool_calls]
    if not calls:
        yield turn
    elif style is ToolStyle.LLAMA:  # Its template refuses two calls in one turn.
        yield from (turn | {"tool_calls": [call]} for call in calls)
    else:
        yield turn | {"tool_calls": calls}


def _function(call: ToolCall) -> dict[str, Any]:
    """Templates write the arguments as JSON themselves, and would quote a string."""
    try:
        return {"name": call.name, "arguments": json.loads(call.arguments)}
    except (ValueError, RecursionError):
        return {"name": call.name, "arguments": call.arguments}


def _smollm_turns(
    messages: Sequence[Message], tools: Sequence[Mapping[str, Any]]
) -> list[dict[str, str]]:
    turns = [_smollm_turn(message) for message in messages]
    if not tools:
        return turns
    # The tools come first so that they are read once, however the system prompt varies.
    system = [_SMOLLM_PROTOCOL.format(tools=stringify(tools))]
    if turns and turns[0]["role"] == "system":
        system.append(turns.pop(0)["content"])
    return [{"role": "system", "content": "\n\n".join(system)}, *turns]


def _smollm_turn(message: Message) -> dict[str, str]:
    if message.role == "tool":
        return {"role": "user", "content": f"<tool_response>{message.content}</tool_response>"}
    calls = [_function(call) for call in message.tool_calls]
    written = f"<tool_call>{stringify(calls)}</tool_call>" if calls else ""
    return {"role": message.role, "content": message.content + written}


_TAGGED = re.compile(r"<tool_call>(.*?)(?:</tool_call>|(?=<tool_call>)|\Z)", re.DOTALL)
_BARE = re.compile(
    r'\s*(?:<\|python_tag\|>)?\s*(\[?\s*\{\s*(?:"type":\s*"function",\s*)?"name".*)', re.DOTALL
)
_BETWEEN_CALLS = " \t\r\n[],;"
_NAME = re.compile(r"""["']name["']\s*:\s*["']([^"']*)""")
_ARGUMENTS = re.compile(r"""["'](?:arguments|parameters)["']\s*:\s*(.*)""", re.DOTALL)


def split_calls(
    style: ToolStyle | None, output: str, turn: int
) -> tuple[str, tuple[ToolCall, ...]]:
    """The text for the user, and the calls. `turn` keeps ids apart within a conversation."""
    if style is None:
        return output, ()
    # A call that the model only thought of is not one that it made.
    thinking, end, said = output.rpartition("</think>")
    if not end and said.lstrip().startswith("<think>"):
        return output, ()
    if style is ToolStyle.LLAMA:
        bare = _BARE.match(said)
        text, bodies = ("", [bare[1]]) if bare else (said, [])
    else:
        text, bodies = _TAGGED.sub("", said), _TAGGED.findall(said)
    if not bodies:
        return output, ()
    calls = [call for body in bodies for call in _calls(body)]
    numbered = (replace(call, id=f"call_{turn}_{n}") for n, call in enumerate(calls, 1))
    return (thinking + end + text).strip(), tuple(numbered)


def _calls(body: str) -> list[ToolCall]:
    calls: list[ToolCall] = []
    while body := body.lstrip(_BETWEEN_CALLS):
        try:
            call, length = json.JSONDecoder().raw_decode(body)
        except (ValueError, RecursionError):
            # After a whole call, a stray brace or remark is not a second one.
            return calls if calls and not _NAME.search(body) else [*calls, _garbled(body)]
        calls.append(read_call(call, ""))
        body = body[length:]
    return calls


def _garbled(body: str) -> ToolCall:
    name, arguments = _NAME.search(body), _ARGUMENTS.search(body)
    return ToolCall("", name[1] if name else "", (arguments[1] if arguments else body).strip())
