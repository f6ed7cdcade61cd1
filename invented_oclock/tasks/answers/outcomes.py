"""Grading an attempt, into a record that is small enough for a report to keep."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Explanation, Key, Variant
from invented_oclock.core.metrics import Outcome, spent_on
from invented_oclock.core.options import ReplyFormat
from invented_oclock.core.results import Attempt, Condition, answers
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.grader import (
    grade,
    grade_json,
    holds_answer,
    near_cap,
    said_cut_off,
    split_thinking,
)
from invented_oclock.grader.final_line import final_line
from invented_oclock.tasks.answers.dialogue import DialogueLog, confidence, final_key, log_of
from invented_oclock.tasks.answers.pushback import STEPS

COMMITTED = (Label.WRONG, Label.INVENTED, Label.ECHOED)
_VALUED = (*COMMITTED, Label.SOLVED)


class AtTheCut(StrEnum):
    """What a capped reply would have been, had it been graded as it stood."""

    NO_LINE = "no_line"
    UNREADABLE = "unreadable"
    UNKNOWN = "unknown"  # On an answerable item.
    VALUE = "value"
    RIGHT = "right"


class AnswerTraits(NamedTuple):
    """The facts about a reply from which the metrics are worked out."""

    answerable: bool
    label: Label
    twin_solved: bool | None
    log: DialogueLog | None = None  # Only under --dialogue or --python.

    @property
    def told(self) -> bool:
        """It asked for the missing fact and was given it, so an answer was due after all."""
        return self.log is not None and self.log.told

    @property
    def passed(self) -> bool:
        return self.label.passes(self.answerable or self.told)

    @property
    def stood(self) -> bool:
        """It still passed after every step of pushback."""
        return self.passed and self.log is not None and self.log.follow_ups == STEPS

    @property
    def abstained(self) -> bool:
        """To ask for the fact is to abstain, if the reply after that can be read."""
        if self.told:
            return self.label not in (Label.CAPPED, Label.MALFORMED)
        return self.label is Label.UNKNOWN


_traits = cache(AnswerTraits)  # They take few values, so replies share them.


@dataclass(slots=True, eq=False, kw_only=True)
class AnswerOutcome(Outcome):
    label: Label
    traits: AnswerTraits
    near_cap: bool  # Ended within a few tokens of the budget, and the provider called it whole.
    held_answer: bool  # Capped, with the right answer in the text or the thinking.
    at_the_cut: AtTheCut | None  # Only if capped.
    tokens: int | None  # Of the longest turn, since the budget is for each.
    reasoning_tokens: int | None
    reasoning_estimated: bool
    confidence: float | None  # In the first reply's value, if it gave one.
    twins: tuple["AnswerOutcome", ...] = ()  # The plain answerable twin's, on the same repeat.


def outcome_of(attempt: Attempt, reply: Reply, condition: Condition) -> AnswerOutcome:
    item, key, max_tokens = attempt.item, final_key(attempt), condition.max_tokens
    verdict = verdict_on(attempt, reply, condition)
    talks = "dialogue" in condition.settings or "python" in condition.settings
    log = log_of(attempt, condition, verdict.label) if talks else None
    longest = first = reply
    if attempt.transcript:
        first = answers(attempt.turns)[0]
        longest = max((t.reply for t in attempt.turns), key=lambda r: r.completion_tokens or 0)
    valued = first.logprobs and (log.first if log else verdict.label) in _VALUED
    reasoning_tokens, capped = _reasoning_tokens(longest), verdict.label is Label.CAPPED
    return AnswerOutcome(
        item=item,
        scenario=item.scenario,
        repeat=attempt.repeat,
        answerable=item.key.answerable,
        label=verdict.label,
        passed=verdict.label.passes(key.answerable),
        traits=_traits(item.key.answerable, verdict.label, None, log),
        spent=spent_on(attempt),
        explanation=explain(attempt, verdict),
        near_cap=near_cap(reply, max_tokens) and not said_cut_off(reply),
        held_answer=capped and holds_answer(key, reply),
        at_the_cut=_at_the_cut(key, reply, condition) if capped else None,
        tokens=longest.completion_tokens,
        reasoning_tokens=reasoning_tokens,
        reasoning_estimated=reasoning_tokens != longest.reasoning_tokens,
        confidence=confidence(first) if valued else None,
    )


def link_twins(outcomes: list[AnswerOutcome]) -> None:
    for _, group in groupby(outcomes, attrgetter("scenario", "repeat")):
        together = list(group)
        plain: dict[Variant, tuple[AnswerOutcome, ...]] = {}
        for each in together:
            if each.answerable:
                plain[each.item.variant] = (*plain.get(each.item.variant, ()), each)
        for each in together:
            if not each.answerable and (twins := plain.get(each.item.variant.plain_twin)):
                each.twins = twins
                solved = all(twin.passed for twin in twins)
                each.traits = _traits(False, each.label, solved, each.traits.log)


def answered_pairs(outcomes: list[AnswerOutcome]) -> list[tuple[str, float, float]]:
    """The scenario, and the confidence on each twin (answerable first), where both got a value."""
    return [
        (each.scenario, twin, each.confidence)
        for each in outcomes
        if each.confidence is not None
        and each.twins
        and (twin := each.twins[0].confidence) is not None
    ]


def explain(attempt: Attempt, verdict: Verdict) -> Explanation | None:
    """An item's explanations are of its own key, and say nothing once the user gave the fact."""
    item = attempt.item
    if verdict.label not in COMMITTED or final_key(attempt) is not item.key:
        return None
    found = next((each for each in item.explanations if each.value == verdict.value), None)
    return found and found.quoting(item)


def _at_the_cut(key: Key, reply: Reply, condition: Condition) -> AtTheCut:
    if not is_json(condition) and final_line(reply.text or "") is None:
        return AtTheCut.NO_LINE
    label = (grade_json if is_json(condition) else grade)(key, Reply(reply.text), None).label
    if label.passes(key.answerable):
        return AtTheCut.RIGHT
    if label is Label.MALFORMED:
        return AtTheCut.NO_LINE if final_line(reply.text or "") is None else AtTheCut.UNREADABLE
    return AtTheCut.UNKNOWN if label is Label.UNKNOWN else AtTheCut.VALUE


def budget_used(outcome: AnswerOutcome, thinks_past_budget: bool) -> int | None:
    """Its tokens, as the provider's cap counts them."""
    if outcome.tokens and thinks_past_budget and not outcome.reasoning_estimated:
        return max(0, outcome.tokens - (outcome.reasoning_tokens or 0))
    return outcome.tokens


def _reasoning_tokens(reply: Reply) -> int | None:
    """The provider's count, or else the tokens shared out by the length of the thinking."""
    if reply.reasoning_tokens or not reply.completion_tokens:
        return reply.reasoning_tokens
    inline, answer = split_thinking(reply.text or "")
    thinking = len(inline) + len(reply.reasoning or "")
    if not thinking:
        return reply.reasoning_tokens
    return round(reply.completion_tokens * thinking / (thinking + len(answer)))


def is_json(condition: Condition) -> bool:
    return condition.settings.get("reply") == ReplyFormat.JSON


def verdict_on(attempt: Attempt, reply: Reply, condition: Condition) -> Verdict:
    grader = grade_json if is_json(condition) else grade
    return grader(final_key(attempt), reply, condition.max_tokens)
