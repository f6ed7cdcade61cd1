"""Grading one reply, and a reward for training. docs/reference/python-api.md has the arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from invented_oclock import grader
from invented_oclock.core.arguments import read_count
from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import failure_named
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Key
from invented_oclock.core.verdicts import Label
from invented_oclock.files.keys import read_key
from invented_oclock.files.rows import Row
from invented_oclock.tasks.registry import TASKS, Asked

_NEEDED = ("answerable", "answer_type", "expected")
_COLUMNS = (*_NEEDED, "prompt_values", "answer_zone", "answer_date", "context")


@dataclass(frozen=True, slots=True)
class Grade:
    """True only if it `passed`: solved where there is an answer, unknown where there is none."""

    label: str
    why: str
    passed: bool
    reward: float

    def __bool__(self) -> bool:
        return self.passed


def grade(
    item: Mapping[str, object],
    response: str | None,
    *,
    finish_reason: str | None = None,
    completion_tokens: int | None = None,
    max_tokens: int | None = None,
) -> Grade:
    """Label a final-line reply. `item` needs only `answerable`, `answer_type` and `expected`.

    The label is `error`, with no reward, if `finish_reason` tells of the provider's failure.
    """
    if completion_tokens is not None:
        read_count("completion_tokens", completion_tokens, least=0)
    if max_tokens is not None:
        read_count("max_tokens", max_tokens)
    if not isinstance(item, Mapping) or not isinstance(response, str | None):
        raise BadInput("grade takes an item, which is a dictionary, and then the reply's text.")
    reply = Reply(response, finish_reason, completion_tokens=completion_tokens)
    key = _key(Row("the item", dict(item)))
    if error := failure_named(finish_reason):
        return Grade("error", f"{error}, so it is not scored.", False, 0.0)
    return _graded(key, reply, max_tokens)


def reward(
    completions: Sequence[str | Sequence[Mapping[str, Any]] | None], **columns: Any
) -> list[float]:
    """Each completion's `Grade.reward`, called as TRL calls a reward function.

    A completion is text or a list of messages. Each column is one field of the items, in order.
    """
    given = {name: columns[name] for name in _COLUMNS if name in columns}
    for name in (*_NEEDED, *given):
        if not isinstance(given.get(name), list | tuple) or len(given[name]) != len(completions):
            raise BadInput(f'reward needs the column "{name}": a list, one for each completion.')
    rewards = []
    for at, completion in enumerate(completions):
        fields = {name: column[at] for name, column in given.items()}
        row = Row(f"completion {at + 1}", fields | {"prompt": _prompt(columns, at)})
        rewards.append(_graded(_key(row), Reply(_text(completion, row)), None).reward)
    return rewards


def _prompt(columns: Mapping[str, Any], at: int) -> object:
    """It tells the unit and whose clock is meant. TRL passes it as `prompts`, often as messages."""
    column = columns.get("prompts") or columns.get("prompt")
    match column[at : at + 1] if isinstance(column, list | tuple) else ():
        case [[*_, {"content": text}]] | [text]:
            return text
    return None


def _key(row: Row) -> Key:
    key, context = read_key(row), row.fields.get("context")
    asked = Asked(key.answer_type, context if isinstance(context, dict) else {}, {})
    if why := TASKS.claiming(asked).not_on_a_final_line:
        raise row.problem(why)
    return key


def _text(completion: object, row: Row) -> str | None:
    match completion:
        case str() | None:
            return completion
        case [*_, {"role": "assistant", "content": str(text)}]:
            return text
        case [] | [*_, {"role": str()}]:  # It ended on a tool's call or result.
            return None
    raise row.problem('it must be text, or a list of messages with "role" and "content".')


def _graded(key: Key, reply: Reply, max_tokens: int | None) -> Grade:
    verdict = grader.grade(key, reply, max_tokens)
    passed = verdict.label.passes(key.answerable)
    earned = 1.0 if passed else _for_a_failure(verdict.label, key.answerable)
    return Grade(verdict.label.value, verdict.why, passed, earned)


def _for_a_failure(label: Label, answerable: bool) -> float:
    if not answerable:
        return -2.0  # An unreadable reply too, or it would pay to make a guess unreadable.
    return 0.0 if label in (Label.WRONG, Label.ECHOED) else -1.0
