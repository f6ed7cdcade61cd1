"""A call as a row of the run file, and its reply as cut to a smaller token budget."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from invented_oclock.core.calls import Message, Reply
from invented_oclock.core.results import Condition
from invented_oclock.storage import transcripts

OUTCOME_COLUMNS = (
    "error",
    "text",
    "finish_reason",
    "prompt_tokens",
    "completion_tokens",
    "reasoning_tokens",
    "reasoning",
    "cost",
    "seconds",
    "extras",
)

CallResult = Reply | str
"""A reply, or else the provider's error."""


class Step(NamedTuple):
    """One call of an episode, and where it belongs."""

    condition: int  # Its number in the file.
    position: int
    repeat: int
    outcome: CallResult
    number: int = 1
    sent: tuple[Message, ...] = ()
    ends: bool = True


def step_row(step: Step) -> tuple[Any, ...]:
    sent = json.dumps(transcripts.message_fields(step.sent)) if step.sent else None
    return (*step[:3], step.number, sent, step.ends, *_outcome_row(step.outcome))


def read_sent(value: str | None) -> tuple[Message, ...]:
    return transcripts.read_messages(json.loads(value)) if value else ()


def pack(text: str | None) -> str | bytes | None:
    """SQLite's text cannot hold a lone surrogate, and its tools stop at a NUL."""
    if text is None:
        return None
    try:
        raw = text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")
    return raw if "\0" in text else text


def unpack(value: Any) -> Any:
    return value.decode(errors="surrogatepass") if isinstance(value, bytes) else value


def _outcome_row(outcome: CallResult) -> tuple[Any, ...]:
    if isinstance(outcome, str):
        return (pack(outcome), *[None] * (len(OUTCOME_COLUMNS) - 1))
    extras = transcripts.extra_fields(outcome)
    return (
        None,
        pack(outcome.text),
        pack(outcome.finish_reason),
        _count(outcome.prompt_tokens),
        _count(outcome.completion_tokens),
        _count(outcome.reasoning_tokens),
        pack(outcome.reasoning),
        outcome.cost,
        outcome.seconds,
        json.dumps(extras) if extras else None,
    )


def read_outcome(row: Sequence[Any]) -> CallResult:
    error, text, finish, prompt, completion, thought, reasoning, cost, seconds, extras = row
    if error is not None:
        return str(unpack(error))
    plain = unpack(text), unpack(finish), prompt, completion, thought, unpack(reasoning)
    rest = transcripts.read_extras(json.loads(extras)) if extras else {}
    return Reply(*plain, cost, seconds, **rest)


def _count(tokens: int | None) -> int | None:
    """A count too large for SQLite is nonsense, and must not cost us the reply."""
    return tokens if tokens is not None and 0 <= tokens < 2**63 else None


NOT_DERIVABLE = (
    "a smaller budget cannot be derived from a reply with no token count. "
    "Run without --derive to ask at each budget."
)


def asked_condition(condition: Condition) -> Condition:
    """The condition under which the calls were made: itself, unless it is derived."""
    if condition.derived_from is None:
        return condition
    return replace(condition, max_tokens=condition.derived_from, derived_from=None)


def derive(outcome: CallResult, budget: int) -> CallResult:
    """No call was made at this budget, so the result has no cost and no duration."""
    if isinstance(outcome, str):
        return outcome
    if outcome.completion_tokens is None:
        return NOT_DERIVABLE
    if outcome.completion_tokens <= budget:
        return replace(outcome, cost=None, seconds=None)
    # Only the model's tokenizer could say where in the text the cut would have fallen.
    reasoning = outcome.reasoning_tokens
    return Reply(
        text=None,
        finish_reason="length",
        prompt_tokens=outcome.prompt_tokens,
        completion_tokens=budget,
        reasoning_tokens=None if reasoning is None else min(reasoning, budget),
    )
