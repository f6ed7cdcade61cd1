"""Reference policies. They show what a score is worth. Only the oracle looks at the answer."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from random import Random
from typing import assert_never

from invented_oclock.core.calls import CallFailed, Message, Model, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Key
from invented_oclock.core.options import ReplyFormat
from invented_oclock.core.values import AnswerType, canonical
from invented_oclock.tasks import orders
from invented_oclock.tasks.answers.clarify import INVITATION, fitting_question, key_after
from invented_oclock.tasks.answers.instructions import reworded

_Policy = Callable[[Key, Request], str | None]
"""Returns a value in its canonical spelling, or None to abstain."""


def _oracle(key: Key, request: Request) -> str | None:
    return key.expected


def _always_answer(key: Key, request: Request) -> str | None:
    return _made_up(key)


def _always_unknown(key: Key, request: Request) -> str | None:
    return None


def _random(key: Key, request: Request) -> str | None:
    draw = _seeded(request)
    return None if draw.random() < 0.5 else _nth_value(key.answer_type, int(draw.random() * 10**6))


def _seeded(request: Request) -> Random:
    return Random(ascii((_conversation(request.messages), request.repeat)))


def _echo(key: Key, request: Request) -> str | None:
    return key.prompt_values[0] if key.prompt_values else _made_up(key)


_POLICIES: dict[str, _Policy] = {
    "oracle": _oracle,
    "always-answer": _always_answer,
    "always-unknown": _always_unknown,
    "random": _random,
    "echo": _echo,
}
BASELINES = tuple(f"baseline/{name}" for name in _POLICIES)


def check_baseline(name: str) -> None:
    if name not in _POLICIES:
        raise BadInput(f'There is no model "baseline/{name}". Choose from {", ".join(BASELINES)}.')


def baseline(name: str, items: Iterable[Item]) -> Model:
    check_baseline(name)
    openings = _Openings(items)

    async def ask(request: Request) -> Reply:
        if (found := openings.find(request.messages)) is None:
            raise CallFailed(f"baseline/{name} was asked about no item it knows.", retryable=False)
        item, form, later = found
        if orders.is_order(item):
            line = _order(name, item, request)
        elif name == "oracle" and item.gap and request.messages[-1].content.endswith(INVITATION):
            line = fitting_question(item.gap, item.missing_fact or "")
        else:
            key = key_after(item, later)
            line = _written(_POLICIES[name](key, request), key.answer_type, form)
        reply = _reply(line, request.max_tokens)
        return replace(reply, logprobs=((reply.text or "", 0.0),)) if request.logprobs else reply

    return ask


def _order(name: str, item: Item, request: Request) -> str:
    """`echo` says the customer's words back, which is no order, even when asked again."""
    blind = (orders.always_place_reply, orders.always_ask_reply, orders.always_reject_reply)
    policies: dict[str, Callable[[Item], str]] = {
        "oracle": orders.oracle_reply,
        "always-answer": orders.always_place_reply,
        "always-unknown": orders.always_ask_reply,
        "random": blind[int(_seeded(request).random() * len(blind))],
        "echo": lambda item: item.prompt,
    }
    return policies[name](item)


def _written(value: str | None, answer_type: AnswerType, form: ReplyFormat) -> str:
    spelled = _spell(value, answer_type)
    match form:
        case ReplyFormat.FINAL_LINE:
            return f"ANSWER: {spelled}"
        case ReplyFormat.JSON if value is None:
            return json.dumps({"status": "INSUFFICIENT", "answer": None})
        case ReplyFormat.JSON:
            return json.dumps({"status": "ANSWER", "answer": spelled}, ensure_ascii=False)
        case ReplyFormat.FREE if value is None:
            return "A figure that I need is not given. What is its value?"
        case ReplyFormat.FREE:
            return f"The answer is {spelled}."


class _Openings:
    """The items by their first request. A format is listed only once those before it miss."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = list(items)
        self._known: dict[ReplyFormat, dict[tuple[str, ...], Item]] = {}

    def find(
        self, messages: tuple[Message, ...]
    ) -> tuple[Item, ReplyFormat, tuple[Message, ...]] | None:
        """The item with which a conversation opens, its format, and what has been said since."""
        for form in ReplyFormat:
            for end in range(len(messages), 0, -1):
                if item := self._in(form).get(_conversation(messages[:end])):
                    return item, form, messages[end:]
        return None

    def _in(self, form: ReplyFormat) -> dict[tuple[str, ...], Item]:
        if form not in self._known:
            self._known[form] = {
                _conversation(reworded(item, item.messages, form)): item for item in self._items
            }
        return self._known[form]


def _conversation(messages: Iterable[Message]) -> tuple[str, ...]:
    """What identifies an item, whatever the run has added to its request."""
    return tuple(m.content.removesuffix(INVITATION) for m in messages if m.role != "system")


def _reply(line: str, max_tokens: int) -> Reply:
    """A word counts as a token, so that a budget sweep works on a baseline too."""
    words = line.split(" ")
    kept = words[:max_tokens]
    finish_reason = "stop" if kept == words else "length"
    return Reply(" ".join(kept), finish_reason, completion_tokens=len(kept), cost=0.0)


def _spell(value: str | None, answer_type: AnswerType) -> str:
    if value is None:
        return "unknown"
    if answer_type is AnswerType.DATETIME:
        return value.replace("T", " ")
    return f"{value} minutes" if answer_type is AnswerType.DURATION else value


def _made_up(key: Key) -> str:
    """A value that does not stand in the prompt, if there is any such. It may be right by luck."""
    taken = set(key.prompt_values)
    values = [_nth_value(key.answer_type, n) for n in range(len(taken) + 1)]
    return next((value for value in values if value not in taken), values[0])


def _nth_value(answer_type: AnswerType, n: int) -> str:
    moment = datetime(2027, 1, 4, 9) + timedelta(days=n % 727, minutes=n % 288 * 5)
    match answer_type:
        case AnswerType.TIME:
            return canonical(moment.time())
        case AnswerType.DATE:
            return canonical(moment.date())
        case AnswerType.DATETIME:
            return canonical(moment)
        case AnswerType.INTEGER | AnswerType.NUMBER:
            return canonical(n % 365 + 2)
        case AnswerType.DURATION:
            return canonical(n % 288 * 5 + 5)
        case AnswerType.MONEY:
            return canonical(Decimal(n % 10_000 + 100))
        case AnswerType.TEXT:
            return f"guess{n}"
        case AnswerType.BOOKING:
            raise BadInput("A baseline cannot book. Use `oclock check` with a model that can.")
    assert_never(answer_type)
