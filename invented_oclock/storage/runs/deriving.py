"""`--derive`: a reply as a smaller token budget would have left it."""

from dataclasses import replace

from invented_oclock.core.calls import CallResult, Failure, Reply
from invented_oclock.core.endings import Cap, Cause, cause_of_ending

_REFUSED = "a smaller budget cannot be derived"


def derive(reply: Reply, budget: int, cap: Cap) -> CallResult:
    """No call was made at this budget, so the result has no cost and no duration."""
    whole, thinking = reply.completion_tokens, reply.reasoning_tokens
    if whole is None:
        if cause_of_ending(reply.finish_reason) is Cause.BUDGET:
            return Reply(None, "length", reply.prompt_tokens)
        return Failure(f"{_REFUSED} from a reply with no token count")
    if whole > budget and cap is Cap.NOTHING:
        return Failure(f"{_REFUSED}, since the server wrote past --max-tokens")
    if cap is Cap.UNCLEAR and whole - (thinking or 0) <= budget < whole:
        return Failure(f"{_REFUSED}, since --max-tokens may not cover this model's thinking")
    room = budget + (thinking or 0) if cap is Cap.VISIBLE else budget
    if whole <= room:
        return replace(reply, cost=None, seconds=None)
    # Only the model's tokenizer could say where in the text the cut would have fallen.
    return Reply(None, "length", reply.prompt_tokens, room, thinking and min(thinking, room))
