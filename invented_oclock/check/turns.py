"""What an assistant gave back: one turn, or a whole conversation."""

from dataclasses import replace
from typing import Any

from invented_oclock.core.calls import Reply
from invented_oclock.grader import said_cut_off
from invented_oclock.models import read_assistant_turn
from invented_oclock.tasks.calendar.conversation import FINISHED

_NOT_THE_ASSISTANT = ("system", "developer", "user", "tool", "function")


def read_turns(reply: Any) -> list[Reply]:
    """A list is a conversation if each entry has a role. Otherwise it is the parts of one turn."""
    if isinstance(reply, list) and all(_role(each) for each in reply):
        messages = [each for each in reply if _role(each) not in _NOT_THE_ASSISTANT]
        return [read_assistant_turn(each) for each in messages]
    return [read_assistant_turn(reply)]


def read_as_one(reply: Any) -> Reply:
    """A conversation that came back from one call is stored as that call's reply."""
    turns = read_turns(reply) or [Reply(None)]
    if len(turns) == 1:
        return turns[0]
    ending = None if turns[-1].tool_calls else FINISHED
    return replace(
        Reply("\n\n".join(turn.text for turn in turns if turn.text) or None),
        finish_reason="length" if any(map(said_cut_off, turns)) else ending,
        tool_calls=tuple(call for turn in turns for call in turn.tool_calls),
    )


def _role(message: Any) -> Any:
    return message.get("role") if isinstance(message, dict) else getattr(message, "role", None)
