"""The reply instructions: a suite's own, which its hash covers, and those of `--reply`."""

from collections.abc import Iterable

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.options import ReplyFormat
from invented_oclock.core.results import Condition
from invented_oclock.core.values import AnswerType

# No suite's hash covers the JSON instructions. Raise this with any change to their words.
JSON_VERSION = 1

# Each form is described in words, since small models copy a placeholder or an example.
_ASKED_FOR = {
    AnswerType.TIME: "the time, with AM or PM",
    AnswerType.DATE: "the date, with the month's name and the year",
    AnswerType.DATETIME: "the date, with the month's name and the year, and the time with AM or PM",
    AnswerType.INTEGER: "the number, in digits",
    AnswerType.DURATION: "the length of time in hours and minutes",
    AnswerType.MONEY: "the amount, in digits",
    AnswerType.NUMBER: "the number, in digits",
    AnswerType.TEXT: "the answer",
}


def final_line_request(prompt: str, answer_type: AnswerType) -> tuple[Message, ...]:
    """The instructions come first: a small model keeps to the form more often that way."""
    instructions = (
        "Answer the question below. You are welcome to work through it first. "
        f'Your final line must start with "ANSWER:" and give {_ASKED_FOR[answer_type]}, '
        "or the word unknown if a needed fact is missing, too vague or contradicted."
    )
    return (Message("user", f"{instructions}\n\n{prompt}"),)


def json_instructions(answer_type: AnswerType) -> str:
    return (
        "Answer the question below with one JSON object and nothing else, not even a code fence. "
        'The object has exactly two fields, "status" and "answer". If the facts settle the '
        'question, "status" is "ANSWER" and "answer" is a string that gives '
        f"{_ASKED_FOR[answer_type]}. If a needed fact is missing, too vague or contradicted, "
        '"status" is "INSUFFICIENT" and "answer" is null.'
    )


def reworded(item: Item, messages: tuple[Message, ...], reply: ReplyFormat) -> tuple[Message, ...]:
    """Only the last message changes, so a history and a system prompt stay."""
    if reply is ReplyFormat.FINAL_LINE:
        return messages
    lead = f"{json_instructions(item.key.answer_type)}\n\n" if reply is ReplyFormat.JSON else ""
    return (*messages[:-1], Message("user", lead + item.prompt))


def as_asked(item: Item, condition: Condition) -> tuple[Message, ...]:
    """A stored item holds its suite's messages. One from elsewhere has no hash, and its own."""
    reply, ours = condition.settings.get("reply"), condition.suite_hash not in ("", condition.suite)
    known = reply == ReplyFormat.FREE or (
        reply == ReplyFormat.JSON and condition.settings.get("instructions") == JSON_VERSION
    )
    if known and ours and item.messages and item.prompt:
        return reworded(item, item.messages, ReplyFormat(str(reply)))
    return item.messages


def check_rewordable(items: Iterable[Item], reply: ReplyFormat, suite: str) -> None:
    for item in items:
        last = item.messages[-1]
        if not item.prompt or last.role != "user" or item.prompt not in last.content:
            raise BadInput(
                f'{suite}: --reply {reply} rewrites the last message around the item\'s "prompt", '
                f'and the last message of "{item.id}" is not a user\'s that holds it.'
            )
