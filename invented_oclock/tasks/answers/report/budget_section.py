"""The token budget: what it cut off, what that may have cost, and what to set it to."""

from collections.abc import Callable, Iterator
from functools import partial

from invented_oclock.core.metrics import Scores
from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import counted
from invented_oclock.report.document import Block, Bullets, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import (
    NOTHING,
    fraction,
    number,
    per_condition,
    value_name,
)
from invented_oclock.report.standings import Curve, Standings
from invented_oclock.report.summary import Summary
from invented_oclock.report.text import percent
from invented_oclock.tasks.answers.metrics import HEADLINE
from invented_oclock.tasks.answers.report.breakdowns import matrix
from invented_oclock.tasks.answers.report.budget import KEEP_PERCENT, budget_of, enough_tokens

_DERIVED = Note(
    "Derived rows were not asked: they are worked out from the token counts of a larger budget, "
    "which is unsound for a model that is told its budget."
)


def budget_section(report: Standings) -> Section:
    if not report.scored:
        return Section("budget", "Token budget", [])
    if report.single:
        blocks: list[Block] = [Bullets(list(_in_words(report.scored[0])))]
    else:
        blocks = [_advice_table(report.curves), *_sweeps(report), *_in_tables(report.scored)]
    if any(each.derived for each in report.scored):
        blocks.append(_DERIVED)
    return Section("budget", "Token budget", blocks)


def _in_words(summary: Summary) -> Iterator[str]:
    budget = budget_of(summary)
    yield _advice(summary)
    if summary.scores.count(Label.CAPPED):
        spans = [f"{metric} {_bounds(metric, summary)}" for metric in budget.bounds]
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
    bounds = {metric: partial(_bounds, metric) for metric in HEADLINE}
    blocks += per_condition(cut, bounds, "If every capped reply failed, or passed")
    with_families = [each for each in cut if any(each.families)]
    blocks += matrix(with_families, lambda each: each.families, _capped, "Capped by family")
    return [*blocks, *matrix(cut, lambda each: each.variants, _capped, "Capped by twin")]


def _advice_table(curves: list[Curve]) -> Table:
    def smallest(curve: Curve) -> str:
        return (
            "raise it"
            if budget_of(curve.top).should_raise
            else number(budget_of(curve.top).smallest)
        )

    swept = any(curve.points[1:] for curve in curves)
    rows = [
        [
            curve.name,
            number(curve.top.condition.max_tokens),
            smallest(curve),
            *[number(enough_tokens(curve) if curve.points[1:] else None)] * swept,
        ]
        for curve in curves
    ]
    header = ["model", "largest asked", "smallest", *["smallest in the sweep"] * swept]
    return Table(header, rows, f"The --max-tokens that keeps {KEEP_PERCENT}% of the score")


def _sweeps(report: Standings) -> Iterator[Table]:
    for board in report.boards:
        curves = [c for c in report.curves if c.points[1:] and c.top in board.ranked]
        budgets = sorted({p.condition.max_tokens or 0 for c in curves for p in c.points})
        rows: list[list[Cell | str]] = [
            [c.name, *(_score_at(c, at, board.metric) for at in budgets)] for c in curves
        ]
        if rows:
            header = ["model", *(number(budget or None) for budget in budgets)]
            yield Table(header, rows, f'"{board.metric}" at each budget')


def _score_at(curve: Curve, budget: int, metric: str) -> Cell:
    for each in reversed(curve.points):
        if (each.condition.max_tokens or 0) == budget:
            return Cell(percent(each.scores[metric].value), "derived" * each.derived)
    return Cell(NOTHING)


def _advice(top: Summary) -> str:
    capped, limit = top.scores.count(Label.CAPPED), top.condition.max_tokens
    cut = counted(capped, "reply was", "replies were") if capped else "No reply was"
    cut += f" cut off at {limit:,} tokens" if limit else " cut off"
    if budget_of(top).should_raise:
        return f"Raise --max-tokens. {cut}, so the scores are only a floor."
    if (smallest := budget_of(top).smallest) is not None:
        return (
            f"{cut}. The smallest budget that keeps {KEEP_PERCENT}% of the score is {smallest:,}."
        )
    if top.scores.failures == len(top.outcomes):
        return f"{cut}, so the budget is not why none passed."
    return f"{cut}. Without token counts, no smaller budget can be advised."


def _at_the_cap(scored: list[Summary]) -> list[Table]:
    return per_condition(
        scored,
        {
            "capped": lambda s: _capped(s.scores),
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


def _capped(scores: Scores) -> str:
    return fraction(scores["capped"])


def _bounds(metric: str, summary: Summary) -> str:
    bounds = budget_of(summary).bounds.get(metric)
    return " to ".join(map(percent, bounds)) if bounds else NOTHING
