"""The token budget: what it cut off, what that may have cost, and what to set it to."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil

from invented_oclock.core.metrics import Scores, by_scenario
from invented_oclock.core.statistics import mcnemar
from invented_oclock.core.verdicts import Label
from invented_oclock.report.advice import needs_more_room
from invented_oclock.report.document import Block, Bullets, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import (
    NOTHING,
    fraction,
    number,
    per_condition,
    value_name,
)
from invented_oclock.report.sections.findings import budget_advice
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.report.task_report import TaskReport
from invented_oclock.report.text import percent
from invented_oclock.tasks.answers.metrics import HEADLINE
from invented_oclock.tasks.answers.outcomes import AnswerOutcome, budget_used
from invented_oclock.tasks.answers.report.breakdowns import matrix

KEEP_PERCENT = 99
_LEAST_PASSES = 10  # Fewer say nothing of how long a passing reply is.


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
    capped = (each for each in outcomes if each.label is Label.CAPPED)
    near = [each for each in outcomes if each.near_cap]
    measurable = longest is not None and max_tokens is not None
    should_raise = needs_more_room(summary)
    return Budget(
        near_cap=len(near) if measurable else None,
        near_cap_capped=sum(each.label is Label.CAPPED for each in near) if measurable else None,
        # A derived reply that was too long keeps no text to look in.
        capped_holding_answer=None if derived else sum(each.held_answer for each in capped),
        longest=longest,
        thinking=_thinking(outcomes),
        lengthening=_lengthening(outcomes),
        bounds=_bounds(scores),
        should_raise=should_raise,
        smallest=_smallest(summary) if scores.complete and not should_raise else None,
    )


def _smallest(summary: Summary) -> int | None:
    outcomes, asked, needs = summary.outcomes, summary.condition.max_tokens, []
    for answerable in (True, False):
        passes = [each for each in outcomes if each.passed and each.answerable is answerable]
        used = (budget_used(each, summary.thinks_past_budget) for each in passes)
        tokens = sorted(each for each in used if each is not None)
        if len(tokens) < len(passes):
            return None
        if tokens:
            needs.append(tokens[ceil(len(tokens) * KEEP_PERCENT / 100) - 1])
    few = sum(each.passed for each in outcomes) < _LEAST_PASSES
    return asked if needs and few else max(needs, default=None)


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


_DERIVED = Note(
    "Derived rows were not asked: they are worked out from the token counts of a larger budget, "
    "which is unsound for a model that is told its budget."
)


def budget_section(report: TaskReport) -> Section:
    if not report.scored:
        return Section("budget", "Token budget", [])
    models = (each for board in report.models for each in board)
    lines = [budget_advice(each, "It" if report.single else each.curve.name) for each in models]
    if report.single:
        blocks: list[Block] = [Bullets([*lines, *_in_words(report.scored[0])])]
    else:
        blocks = [Bullets(lines), *_in_tables(report.scored)]
    if any(each.derived for each in report.scored):
        blocks.append(_DERIVED)
    return Section("budget", "Token budget", blocks)


def _in_words(summary: Summary) -> Iterator[str]:
    budget = budget_of(summary)
    if summary.scores.count(Label.CAPPED):
        spans = [f"{metric} {_span(metric, summary)}" for metric in budget.bounds]
        yield f"If every capped reply failed, or passed: {', '.join(spans)}."
        for title, parts in (("family", summary.families), ("twin", summary.variants)):
            if any(parts):
                shares = [f"{value_name(name)} {_capped(part)}" for name, part in parts.items()]
                yield f"Capped by {title}: {', '.join(shares)}."
        if budget.capped_holding_answer is not None:
            yield f"Capped with the right answer already stated: {budget.capped_holding_answer:,}."
    if budget.near_cap is not None:
        lost = f", {budget.near_cap_capped:,} with no final line" if budget.near_cap else ""
        longest = f"The longest reply took {budget.longest:,} tokens."
        yield f"Stopped just short of the cap: {budget.near_cap:,}{lost}. {longest}"
    if split := budget.thinking:
        how = ", estimated from the length of the text" if split.estimated else ""
        yield f"Mean tokens: {split.reasoning:,.0f} reasoning and {split.answer:,.0f} answer{how}."
    if longer := budget.lengthening:
        yield (
            f"Mean tokens: {longer.unanswerable:,.0f} on an unanswerable item and "
            f"{longer.answerable:,.0f} on its twin ({longer.ratio:.2f}x)."
        )


def _in_tables(scored: list[Summary]) -> list[Block]:
    blocks = [*_at_the_cap(scored), *_lengths(scored)]
    cut = [each for each in scored if each.scores.count(Label.CAPPED)]
    bounds = {metric: partial(_span, metric) for metric in HEADLINE}
    blocks += per_condition(cut, bounds, "If every capped reply failed, or passed")
    with_families = [each for each in cut if any(each.families)]
    blocks += matrix(with_families, lambda each: each.families, _capped_cell, "Capped by family")
    return [*blocks, *matrix(cut, lambda each: each.variants, _capped_cell, "Capped by twin")]


def _at_the_cap(scored: list[Summary]) -> list[Table]:
    return per_condition(
        scored,
        {
            "capped": lambda s: _capped_cell(s.scores),
            "repeating": lambda s: NOTHING if s.derived else number(s.looping),
            "held the answer": lambda s: number(budget_of(s).capped_holding_answer),
            "stopped just short": lambda s: number(budget_of(s).near_cap),
            "longest reply": lambda s: number(budget_of(s).longest),
        },
        "At the cap",
    )


def _lengths(scored: list[Summary]) -> list[Block]:
    def thinking(part: str, summary: Summary) -> str:
        split = budget_of(summary).thinking
        return "~" * split.estimated + number(getattr(split, part)) if split else NOTHING

    def length(half: str, summary: Summary) -> str:
        return number(getattr(budget_of(summary).lengthening, half, None))

    def ratio(summary: Summary) -> str:
        longer = budget_of(summary).lengthening
        return f"{longer.ratio:.2f}x" if longer else NOTHING

    columns: dict[str, Callable[[Summary], str]] = {
        "reasoning": partial(thinking, "reasoning"),
        "answer": partial(thinking, "answer"),
        "intact twin": partial(length, "answerable"),
        "fact missing": partial(length, "unanswerable"),
        "ratio": ratio,
    }
    blocks: list[Block] = list(per_condition(scored, columns, "Mean tokens a reply"))
    if any((split := budget_of(each).thinking) and split.estimated for each in scored):
        blocks.append(Note("~ is estimated from the length of the thinking text."))
    return blocks


def _capped_cell(scores: Scores) -> Cell:
    return Cell(_capped(scores), about=scores.labelled(Label.CAPPED))


def _capped(scores: Scores) -> str:
    return fraction(scores["capped"])


def _span(metric: str, summary: Summary) -> str:
    bounds = budget_of(summary).bounds.get(metric)
    return " to ".join(map(percent, bounds)) if bounds else NOTHING
