"""A call as a row of the run file, and its reply as cut to a smaller token budget."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from invented_oclock.core.calls import CallResult, Failure, Message, Reply
from invented_oclock.core.endings import failure_in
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
_NOT_PLAINLY_ENDED = f"""
    SELECT item, repeat, step, {", ".join(OUTCOME_COLUMNS)} FROM calls
    WHERE condition = (SELECT number FROM conditions WHERE id = ?)
        AND error IS NULL AND finish_reason IS NOT 'stop'
"""
_NOTHING = Reply(None)


class Step(NamedTuple):
    """One call of an episode, and where it belongs."""

    condition: int  # Its number in the file.
    position: int
    repeat: int
    outcome: Reply | str  # Or else the provider's error.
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
    if text is None or (text.isascii() and "\0" not in text):
        return text
    try:
        raw = text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")
    return raw if "\0" in text else text


def unpack(value: Any) -> Any:
    return value.decode(errors="surrogatepass") if isinstance(value, bytes) else value


def _outcome_row(outcome: Reply | str) -> tuple[Any, ...]:
    if isinstance(outcome, str):
        error, reply = str(outcome), getattr(outcome, "paid", None) or _NOTHING
    else:
        error, reply = None, outcome
    extras = transcripts.extra_fields(reply)
    return (
        pack(error),
        pack(reply.text),
        pack(reply.finish_reason),
        _count(reply.prompt_tokens),
        _count(reply.completion_tokens),
        _count(reply.reasoning_tokens),
        pack(reply.reasoning),
        reply.cost,
        reply.seconds,
        json.dumps(extras) if extras else None,
    )


def read_outcome(row: Sequence[Any], condition: Condition) -> CallResult:
    """Release 1 stored some of a provider's failures as replies."""
    error, text, finish, prompt, completion, thought, reasoning, cost, seconds, extras = row
    plain = unpack(text), unpack(finish), prompt, completion, thought, unpack(reasoning)
    rest = transcripts.read_extras(json.loads(extras)) if extras else {}
    reply = Reply(*plain, _amount(cost), _amount(seconds), **rest)
    if error is None and not (error := failure_in(reply, condition.model, condition.max_tokens)):
        return reply
    return Failure(str(unpack(error)), reply if any(row[1:8]) else None)


def failures_stored_as_replies(
    connection: sqlite3.Connection, condition: Condition
) -> dict[tuple[int, int, int], Failure]:
    """By position, repeat and step."""
    rows = connection.execute(_NOT_PLAINLY_ENDED, (condition.id,))
    outcomes = ((row[:3], read_outcome(row[3:], condition)) for row in rows)
    return {place: each for place, each in outcomes if isinstance(each, Failure)}


def _amount(value: float | None) -> float | None:
    """A provider may report a cost that no sum could hold."""
    return value if value is not None and value < 2**63 else None


def _count(tokens: int | None) -> int | None:
    """A count too large for SQLite is nonsense, and must not cost us the reply."""
    return tokens if tokens is not None and 0 <= tokens < 2**63 else None


def asked_condition(condition: Condition) -> Condition:
    """The condition under which the calls were made: itself, unless it is derived."""
    if condition.derived_from is None:
        return condition
    return replace(condition, max_tokens=condition.derived_from, derived_from=None)
