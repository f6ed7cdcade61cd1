"""What each baseline answers. Only the oracle looks at the key's value."""

import json
from datetime import datetime, timedelta
from decimal import Decimal
from typing import assert_never

from invented_oclock.core.calls import Message
from invented_oclock.core.episodes import Policy, seeded
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Key
from invented_oclock.core.options import ReplyFormat
from invented_oclock.core.values import AnswerType, canonical


def baseline_answer(
    policy: Policy, key: Key, form: ReplyFormat, messages: tuple[Message, ...], repeat: int
) -> str:
    value = None
    if policy is Policy.ORACLE:
        value = key.expected
    elif policy is Policy.ECHO and key.prompt_values:
        value = key.prompt_values[0]
    elif policy in (Policy.ECHO, Policy.ALWAYS_ANSWER):
        value = _made_up(key)
    elif policy is Policy.RANDOM and (draw := seeded(messages, repeat)).random() >= 0.5:
        value = _nth_value(key.answer_type, int(draw.random() * 10**6))
    return _written(value, key.answer_type, form)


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
