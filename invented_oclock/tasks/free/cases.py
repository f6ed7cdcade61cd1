"""The replies that await a ruling, as items that the runner can ask and the store can keep."""

import hashlib
from collections.abc import Iterator, Sequence

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.results import Attempt, Condition, Results
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import split_thinking
from invented_oclock.grader.free.final_value import cut_off
from invented_oclock.tasks.free.prompt import judge_prompt


def is_free(condition: Condition) -> bool:
    return condition.settings.get("reply") == "free"


def can_be_judged(attempt: Attempt, condition: Condition) -> bool:
    reply, answerable = attempt.reply, attempt.item.key.answerable
    return reply is not None and not answerable and not cut_off(reply, condition.max_tokens)


def case_of(attempt: Attempt) -> str:
    """By content: equal replies to an item share a ruling, and no other reply can take it."""
    return _digest(attempt.item.id, attempt.item.whole_text, visible_text(attempt))


def label_case(condition: Condition, attempt: Attempt) -> str:
    return _digest(condition.id, attempt.repeat, case_of(attempt))


def visible_text(attempt: Attempt) -> str:
    return split_thinking(attempt.reply.text or "")[1].strip() if attempt.reply else ""


def docket(run: Sequence[Results]) -> dict[int, Item]:
    return dict(filed(case, text) for results in run for case, text in _prompts(results))


def filed(case: str, text: str) -> tuple[int, Item]:
    """Its position comes from the case, so it stays put as the run grows."""
    key, messages = Key(AnswerType.TEXT, None), (Message("user", text),)
    return int(case[:15], 16), Item(case, case, "", Variant.SILENT, "", messages, key)


def _prompts(results: Results) -> Iterator[tuple[str, str]]:
    twins = {(each.scenario, each.variant): each for each in results.items if each.key.answerable}
    for attempt in results.attempts():
        if can_be_judged(attempt, results.condition):
            item = attempt.item
            twin = twins.get((item.scenario, item.variant.plain_twin))
            texts = item.whole_text, twin.whole_text if twin else None, visible_text(attempt)
            yield case_of(attempt), judge_prompt(*texts)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
