"""Answering a model's calls to the Python tool."""

import json
from collections.abc import Sequence

from invented_oclock.core.calls import Message, ToolCall
from invented_oclock.core.results import Turn, said
from invented_oclock.grader import near_cap
from invented_oclock.tasks.python_tool.running import run_code
from invented_oclock.tasks.python_tool.tool import FAILED, MOST_RUNS, TOOL

_NAME = TOOL["function"]["name"]


async def tool_results(turns: Sequence[Turn], max_tokens: int) -> list[Message]:
    """One for each call in the last reply, or none if the conversation has to end there."""
    reply, earlier = turns[-1].reply, sum(len(said(turn, "tool")) for turn in turns)
    cut_off = near_cap(reply, max_tokens) and _code(reply.tool_calls[-1]) is None
    if cut_off or earlier > MOST_RUNS:
        return []
    return [
        Message("tool", await _result(call, number), tool_call_id=call.id)
        for number, call in enumerate(reply.tool_calls, earlier + 1)
    ]


async def _result(call: ToolCall, number: int) -> str:
    if number > MOST_RUNS:
        return f"{FAILED}the limit of {MOST_RUNS} calls is reached. Answer without the tool."
    if call.name != _NAME:
        return f'{FAILED}the only tool is "{_NAME}".'
    if (code := _code(call)) is None:
        return f'{FAILED}the arguments must be a JSON object with text for "code".'
    ran = await run_code(code)
    output = f"Output:\n{ran.output}" if ran.output else "No output."
    return output if ran.error is None else f"{FAILED}{ran.error}\n{output}"


def _code(call: ToolCall) -> str | None:
    try:
        code = json.loads(call.arguments, strict=False)["code"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return code if isinstance(code, str) else None
