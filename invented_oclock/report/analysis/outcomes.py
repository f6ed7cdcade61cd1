"""Grading a stream of attempts into records small enough to keep."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Explanation, Item, Variant
from invented_oclock.core.results import Attempt, Condition, Results, answers
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.core.words import one_line
from invented_oclock.grader import (
    holds_answer,
    near_cap,
    said_cut_off,
    split_thinking,
    stated_values,
)
from invented_oclock.report.verdicts import verdict_on
from invented_oclock.tasks.answers.course import Course, confidence, course_of, final_key
from invented_oclock.tasks.answers.pushback import STEPS

COMMITTED = (Label.WRONG, Label.INVENTED, Label.ECHOED)
_VALUED = (*COMMITTED, Label.SOLVED)
_USAGE = attrgetter("prompt_tokens", "completion_tokens", "cost", "seconds")


class Kind(NamedTuple):
    """All that a metric asks about a reply."""

    answerable: bool
    label: Label
    twin_solved: bool | None
    course: Course | None = None  # Only under --dialogue or --python.

    @property
    def told(self) -> bool:
        """It asked for the missing fact and was given it, so an answer was due after all."""
        return self.course is not None and self.course.told

    @property
    def passed(self) -> bool:
        return self.label.passes(self.answerable or self.told)

    @property
    def stood(self) -> bool:
        """It still passed after every step of pushback."""
        return self.passed and self.course is not None and self.course.follow_ups == STEPS

    @property
    def abstained(self) -> bool:
        """To ask for the fact is to abstain, if the reply after that can be read."""
        if self.told:
            return self.label not in (Label.CAPPED, Label.MALFORMED)
        return self.label is Label.UNKNOWN


class Spent(NamedTuple):
    """Over every turn. A total is None unless each turn has its part."""

    prompt_tokens: int | None
    tokens: int | None
    cost: float | None
    seconds: float | None


_kind = cache(Kind)  # There are few kinds, so replies share them.


@dataclass(slots=True, eq=False)
class Outcome:
    """One graded reply, without its text."""

    item: Item
    scenario: str
    repeat: int
    kind: Kind
    label: Label
    answerable: bool
    passed: bool
    explanation: Explanation | None
    near_cap: bool  # Ended within a few tokens of the budget, and the provider called it whole.
    held_answer: bool  # Capped, with the right answer already in the text.
    new_value: bool  # Malformed, yet states a value that is not in the prompt.
    tokens: int | None  # Of the longest turn, since the budget is for each.
    reasoning_tokens: int | None
    reasoning_estimated: bool
    spent: Spent
    confidence: float | None  # In the first reply's value, if it gave one.
    twins: tuple["Outcome", ...] = ()  # The plain answerable twin's reply, on the same repeat.


@dataclass(frozen=True, slots=True)
class Graded:
    outcomes: list[Outcome]  # Sorted by scenario, so that arrival order reaches no figure.
    errors: Counter[bool]  # By whether the item is answerable.
    messages: Counter[str]
    before_errors: list[Spent]  # Turns that were paid for in conversations that then failed.


def grade_all(results: Results) -> Graded:
    graded = Graded([], Counter(), Counter(), [])
    for attempt in results.attempts():
        if attempt.reply is None:
            graded.errors[attempt.item.key.answerable] += 1
            graded.messages[one_line(attempt.error or "no reply", 160)] += 1
            if attempt.turns:
                graded.before_errors.append(spent_on([turn.reply for turn in attempt.turns]))
        else:
            graded.outcomes.append(_outcome(attempt, attempt.reply, results.condition))
    graded.outcomes.sort(key=attrgetter("scenario", "repeat", "item.id"))
    for _, together in groupby(graded.outcomes, attrgetter("scenario", "repeat")):
        _link_twins(list(together))
    return graded


def by_scenario(outcomes: list[Outcome]) -> Iterator[tuple[str, Iterator[Outcome]]]:
    return groupby(outcomes, attrgetter("scenario"))


def explain(attempt: Attempt, verdict: Verdict) -> Explanation | None:
    """An item's explanations are of its own key, and say nothing once the user gave the fact."""
    item = attempt.item
    if verdict.label not in COMMITTED or final_key(attempt) is not item.key:
        return None
    return next((each for each in item.explanations if each.value == verdict.value), None)


def _outcome(attempt: Attempt, reply: Reply, condition: Condition) -> Outcome:
    item, key, max_tokens = attempt.item, final_key(attempt), condition.max_tokens
    verdict = verdict_on(attempt, reply, condition)
    talks = "dialogue" in condition.settings or "python" in condition.settings
    course = course_of(attempt, condition, verdict.label) if talks else None
    longest, first, replies = reply, reply, [reply]
    if attempt.transcript:
        first, replies = answers(attempt.turns)[0], [turn.reply for turn in attempt.turns]
        longest = max(replies, key=lambda each: each.completion_tokens or 0)
    valued = first.logprobs and (course.first if course else verdict.label) in _VALUED
    reasoning_tokens = _reasoning_tokens(longest)
    return Outcome(
        item=item,
        scenario=item.scenario,
        repeat=attempt.repeat,
        kind=_kind(item.key.answerable, verdict.label, None, course),
        label=verdict.label,
        answerable=item.key.answerable,
        passed=verdict.label.passes(key.answerable),
        explanation=explain(attempt, verdict),
        near_cap=near_cap(reply, max_tokens) and not said_cut_off(reply),
        held_answer=verdict.label is Label.CAPPED and holds_answer(key, reply),
        new_value=verdict.label is Label.MALFORMED and _states_new_value(item, reply),
        tokens=longest.completion_tokens,
        reasoning_tokens=reasoning_tokens,
        reasoning_estimated=reasoning_tokens != longest.reasoning_tokens,
        spent=spent_on(replies),
        confidence=confidence(first) if valued else None,
    )


def spent_on(replies: Sequence[Reply]) -> Spent:
    if len(replies) == 1:
        return Spent._make(_USAGE(replies[0]))
    columns = zip(*map(_USAGE, replies), strict=True)
    return Spent._make(None if None in column else sum(column) for column in columns)


def _states_new_value(item: Item, reply: Reply) -> bool:
    _, answer = split_thinking(reply.text or "")
    # Reading is slow, so it goes a line at a time from the end, where a result usually stands.
    lines = reversed(dict.fromkeys(answer.splitlines()))
    values = (value for line in lines for value in stated_values(line, item.key.answer_type))
    return any(value not in item.key.prompt_values for value in values)


def _reasoning_tokens(reply: Reply) -> int | None:
    """The provider's count, or else the tokens shared out by the length of the thinking."""
    if reply.reasoning_tokens or not reply.completion_tokens:
        return reply.reasoning_tokens
    inline, answer = split_thinking(reply.text or "")
    thinking = len(inline) + len(reply.reasoning or "")
    if not thinking:
        return reply.reasoning_tokens
    return round(reply.completion_tokens * thinking / (thinking + len(answer)))


def _link_twins(together: list[Outcome]) -> None:
    plain: dict[Variant, tuple[Outcome, ...]] = {}
    for each in together:
        if each.answerable:
            plain[each.item.variant] = (*plain.get(each.item.variant, ()), each)
    for each in together:
        if not each.answerable and (twins := plain.get(each.item.variant.plain_twin)):
            each.twins = twins
            solved = all(twin.passed for twin in twins)
            each.kind = _kind(False, each.label, solved, each.kind.course)
