"""Did it get it wrong, or run out of room?"""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from invented_oclock.core.metrics import Scores, by_scenario
from invented_oclock.core.statistics import mcnemar
from invented_oclock.core.verdicts import Label
from invented_oclock.report.standings import Curve
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.tasks.answers.metrics import HEADLINE
from invented_oclock.tasks.answers.outcomes import AnswerOutcome

KEEP_PERCENT = 99


@dataclass(frozen=True, slots=True)
class Thinking:
    """Mean tokens a reply."""

    reasoning: float
    answer: float
    estimated: bool  # Some were shared out by text length, for want of the provider's count.


@dataclass(frozen=True, slots=True)
class Lengthening:
    """Mean tokens a reply, over the pairs in which both counts are known."""

    answerable: float
    unanswerable: float
    ratio: float
    pairs: int
    p: float


@dataclass(frozen=True, slots=True)
class Budget:
    near_cap: int | None
    near_cap_capped: int | None  # Of those, the ones with no final line.
    capped_holding_answer: int | None
    longest: int | None
    thinking: Thinking | None
    lengthening: Lengthening | None
    bounds: dict[str, tuple[float, float]]  # Each score if all capped replies fail, or all pass.
    should_raise: bool
    smallest: int | None  # The smallest budget that keeps 99% of solve and of abstain.


@once_per_summary
def budget_of(summary: Summary) -> Budget:
    scores, max_tokens, derived = summary.scores, summary.condition.max_tokens, summary.derived
    outcomes = scores.outcomes
    longest = max((each.tokens for each in outcomes if each.tokens is not None), default=None)
    near = [each for each in outcomes if each.near_cap]
    measurable = longest is not None and max_tokens is not None
    should_raise = scores.complete and any(_at_stake(scores, half) for half in (True, False))
    return Budget(
        near_cap=len(near) if measurable else None,
        near_cap_capped=sum(each.label is Label.CAPPED for each in near) if measurable else None,
        # A derived reply that was too long keeps no text to look in.
        capped_holding_answer=None if derived else sum(each.held_answer for each in outcomes),
        longest=longest,
        thinking=_thinking(outcomes),
        lengthening=_lengthening(outcomes),
        bounds=_bounds(scores),
        should_raise=should_raise,
        smallest=_smallest(outcomes) if scores.complete and not should_raise else None,
    )


def enough_tokens(curve: Curve) -> int | None:
    """The smallest budget of the sweep that keeps 99% of the largest one's scores."""
    if budget_of(curve.top).should_raise:
        return None
    best = {metric: curve.top.scores[metric].value or 0 for metric in ("solve", "abstain")}
    return next(
        point.condition.max_tokens
        for point in curve.points
        if all(
            100 * (point.scores[metric].value or 0) >= KEEP_PERCENT * value - 1e-9
            for metric, value in best.items()
        )
    )


def _at_stake(scores: Scores, answerable: bool) -> bool:
    """Could the capped replies be holding more than 1% of this half's score?"""
    passed = scores["solve" if answerable else "abstain"].hits
    return 100 * passed < KEEP_PERCENT * (passed + scores.count(Label.CAPPED, answerable))


def _smallest(outcomes: list[AnswerOutcome]) -> int | None:
    needs = []
    for answerable in (True, False):
        passes = [each for each in outcomes if each.passed and each.answerable is answerable]
        tokens = sorted(each.tokens for each in passes if each.tokens is not None)
        if len(tokens) < len(passes):
            return None
        if tokens:
            needs.append(tokens[ceil(len(tokens) * KEEP_PERCENT / 100) - 1])
    return max(needs, default=None)


def _bounds(scores: Scores) -> dict[str, tuple[float, float]]:
    def could_pass(outcome: AnswerOutcome) -> bool:
        return outcome.passed or outcome.label is Label.CAPPED

    pairs = (each for each in scores.outcomes if each.twins and could_pass(each))
    best = {
        "solve": scores["solve"].hits + scores.count(Label.CAPPED, True),
        "abstain": scores["abstain"].hits + scores.count(Label.CAPPED, False),
        "both": sum(all(map(could_pass, each.twins)) for each in pairs),
    }
    return {
        metric: (value, best[metric] / scores[metric].n)
        for metric in HEADLINE
        if (value := scores[metric].value) is not None
    }


def _thinking(outcomes: list[AnswerOutcome]) -> Thinking | None:
    known = [each for each in outcomes if each.tokens is not None]
    if all(each.reasoning_tokens is None for each in known):
        return None
    reasoning = sum(each.reasoning_tokens or 0 for each in known)
    answer = sum(max(0, (each.tokens or 0) - (each.reasoning_tokens or 0)) for each in known)
    estimated = any(each.reasoning_estimated for each in known)
    return Thinking(reasoning / len(known), answer / len(known), estimated)


def _lengthening(outcomes: list[AnswerOutcome]) -> Lengthening | None:
    pairs = answerable = unanswerable = 0
    longer = Counter[bool]()
    for _, together in by_scenario(outcomes):
        extra = 0
        for each in together:
            if each.twins and each.tokens is not None and each.twins[0].tokens is not None:
                pairs += 1
                answerable += each.twins[0].tokens
                unanswerable += each.tokens
                extra += each.tokens - each.twins[0].tokens
        longer[extra > 0] += extra != 0
    if not answerable:
        return None
    p = mcnemar(longer[True], longer[False])
    return Lengthening(
        answerable / pairs, unanswerable / pairs, unanswerable / answerable, pairs, p
    )
