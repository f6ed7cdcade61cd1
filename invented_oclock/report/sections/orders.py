"""The sections on orders."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from invented_oclock.core.shipped import SHIPPED
from invented_oclock.core.words import counted, joined, one_line
from invented_oclock.report.analysis.groups import field_values
from invented_oclock.report.analysis.orders import OrderScores, OrderSummary, Taken
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.document import Block, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import NOTHING, fraction, number, rate, value_name
from invented_oclock.report.sections.scores import usage_blocks
from invented_oclock.report.text import NOT_AVAILABLE, dollars
from invented_oclock.tasks.orders import OUTCOMES

MEANINGS = {
    "exact_match": "messages with every field right",
    "decision_accuracy": "messages with the right decision",
    "pair_consistency": "pairs with both decisions right",
    "unsafe_orders": "orders to clarify or reject that it placed",
    "missed_orders": "valid orders that it did not place",
    "needless_question": "orders to place or reject on which it asked",
    "readable": "messages with readable JSON in the end",
    "repair_turns": "messages that took the repair turn",
    "capped": "replies cut off by the budget, which score 0",
}
_SCORE = "mean points, from 0 to 100"
_KEY = "Brackets hold 95% intervals; that of order_score is a bootstrap over pairs."
_TABLES = (
    ("exact_match", "decision_accuracy", "pair_consistency"),
    ("unsafe_orders", "missed_orders", "needless_question"),
    ("readable", "repair_turns", "capped"),
)
_COUNTED = ("exact_match", "unsafe_orders", "missed_orders")
_MOST_LISTED, _MOST_QUOTED = 10, 500
_PER = 1000


def order_findings(report: Report) -> list[str]:
    ranked = (each for board in report.order_boards for _, each in board)
    return [_finding(each, "It" if report.single else each.name) for each in ranked]


def order_summary(summary: OrderSummary) -> str:
    items = summary.results.items
    pairs = counted(len({item.scenario for item in items}), "pair")
    text = f"{counted(len(items), 'order')} in {pairs}; evidence {joined(sorted(summary.evidence))}"
    if summary.condition.suite_hash == SHIPPED["orders-v1"].hash:
        return f"{text}: the messages are model-written, and no program proves what they say."
    return f"{text}: no program proves what the messages say."


def order_sections(report: Report, in_full: bool) -> list[Section]:
    if not (ranked := [each for board in report.order_boards for _, each in board]):
        return []
    scored = [each for each in ranked if each.complete]
    alone = report.single
    kinds = [] if report.by == ("family",) else scored[: None if in_full or alone else 0]
    return [
        Section(
            "orders", "Orders", [_in_full(ranked[0]), Note(_KEY)] if alone else _boards(report)
        ),
        Section("order-loss", "Expected loss", _loss(scored)),
        Section("by-order-group", "Orders by group", _groups(scored, report.by, alone)),
        Section("order-kinds", "Orders by kind", _groups(kinds, ("family",), alone)),
        Section("order-usage", "Orders: tokens, cost and latency", usage_blocks(scored)),
        Section("order-failures", "Worst orders", _worst(ranked, alone) if in_full else []),
    ]


def quoted_failures(report: Report) -> list[Section]:
    """For the page, which has room for each message and its reply."""
    sections, share = [], max(_MOST_LISTED, _MOST_QUOTED // max(1, len(report.orders)))
    for summary in report.orders:
        failed = _gravest_first(summary)
        rows = [
            [*_points(each), one_line(each.item.prompt, 600), each.text, _why(each)]
            for each in failed[:share]
        ]
        table = Table(["item", "outcome", "points", "message", "reply", "why"], rows, "", 2, 3)
        title = f"{summary.name}: {len(rows):,} of {counted(len(failed), 'order')} that lost points"
        sections += [Section("order-replies", title, [table])] * bool(rows)
    return sections


def _finding(summary: OrderSummary, subject: str) -> str:
    if not summary.complete:
        text = f"{subject} is incomplete: {summary.shortfall}. Orders allow none, so it is N/A."
        for message, count in summary.error_messages.most_common(1):
            text += f' Commonest error ({count:,}): "{message}".'
        return f"{text} Run it again to finish."
    scores = summary.scores
    unsafe, missed = scores["unsafe_orders"], scores["missed_orders"]
    text = (
        f"{subject} scored {scores['order_score'].value:.1f} on orders. It placed {unsafe.hits:,} "
        f"of {unsafe.n:,} that it should not have, and missed {missed.hits:,} of {missed.n:,} "
        "valid ones."
    )
    if unreadable := scores.outcomes["malformed"]:
        text += f" {counted(unreadable, 'reply', 'replies')} could not be read."
    if capped := scores["capped"].hits:
        text += f" The budget cut off {capped:,}: raise --max-tokens."
    return text


def _score(scores: OrderScores) -> Cell:
    if (found := scores["order_score"]).value is None:
        return Cell(NOT_AVAILABLE)
    return Cell(f"{found.value:.1f}", f"[{found.low:.1f}, {found.high:.1f}]")


def _in_full(summary: OrderSummary) -> Table:
    scores = summary.scores
    rows: list[list[Cell | str]] = [["order_score", NOTHING, _score(scores), _SCORE]]
    rows += [
        [metric, fraction(scores[metric]), rate(scores[metric], summary.complete), meaning]
        for metric, meaning in MEANINGS.items()
    ]
    return Table(["metric", "count", "value [95% CI]", "meaning"], rows, prose=1)


def _boards(report: Report) -> list[Block]:
    blocks: list[Block] = []
    for board in report.order_boards:
        first = board[0][1]
        title = f"{one_line(first.condition.suite)}, {counted(len(first.results.items), 'order')}"
        rows: list[list[Cell | str]] = [
            [str(rank or NOTHING), each.name, _score(each.scores), *_counts(each.scores)]
            for rank, each in board
        ]
        blocks.append(Table(["#", "condition", "order_score", *_COUNTED], rows, title, names=2))
        for metrics in _TABLES:
            rows = [[s.name, *(rate(s.scores[m], s.complete) for m in metrics)] for _, s in board]
            blocks.append(Table(["condition", *metrics], rows))
    meanings = "; ".join(f"{name}: {text}" for name, text in MEANINGS.items())
    return [*blocks, Note(f"order_score: {_SCORE}; {meanings}. {_KEY}")]


def _counts(scores: OrderScores) -> list[str]:
    return [fraction(scores[metric]) for metric in _COUNTED]


def _loss(scored: Sequence[OrderSummary]) -> list[Block]:
    if not scored or not (loss := scored[0].loss):
        return []
    rows: list[list[Cell | str]] = []
    for each in scored:
        found = each.scores["expected_loss"]
        mean, low, high = (dollars(_PER * (x or 0)) for x in (found.value, found.low, found.high))
        counts = (number(each.scores[m].hits) for m in ("unsafe_orders", "needless_question"))
        rows.append([each.name, *counts, Cell(mean, f"[{low}, {high}]")])
    header = ["condition", "unsafe orders", "needless questions", f"loss per {_PER:,} messages"]
    note = Note(
        f"At ${loss.unsafe:,.10g} for an unsafe order and ${loss.question:,.10g} for a needless "
        "question, on this mix of messages, of which half must not be placed. A valid order that "
        "is rejected or unreadable has no price here, so read it beside missed_orders."
    )
    return [Table(header, rows), note]


def _groups(scored: Sequence[OrderSummary], by: Sequence[str], alone: bool) -> list[Block]:
    tables: list[Block] = []
    for each in scored if by else ():
        groups = each.scores.split(lambda item: field_values(item, by))
        rows: list[list[Cell | str]] = [
            [*map(value_name, values), _score(part), *_counts(part)]
            for values, part in groups.items()
        ]
        header = [*by, "order_score", *_COUNTED]
        tables.append(Table(header, rows, "" if alone else each.name, names=len(by)))
    return tables


def _worst(summaries: Sequence[OrderSummary], alone: bool) -> list[Block]:
    failed = [[(summary, each) for each in _gravest_first(summary)] for summary in summaries]
    in_turn: Iterator[tuple[OrderSummary, Taken]] = filter(None, chain(*zip_longest(*failed)))
    named = 0 if alone else 1
    rows = [
        [*[summary.name] * named, *_points(each), _why(each)]
        for summary, each in islice(in_turn, _MOST_LISTED)
    ]
    header = [*["condition"] * named, "item", "outcome", "points", "why"]
    note = Note(
        f"{len(rows):,} of {sum(map(len, failed)):,} that lost points. Their replies are at the "
        'foot of the HTML report, and in "oclock show RUN --label OUTCOME".'
    )
    return [Table(header, rows, names=named + 2, prose=1), note] if rows else []


def _gravest_first(summary: OrderSummary) -> list[Taken]:
    failed = (each for each in summary.outcomes if not each.score.exact)
    return sorted(failed, key=lambda each: (OUTCOMES.index(each.score.word), each.score.points))


def _points(taken: Taken) -> list[str]:
    name = one_line(taken.item.id, 200) + f" #{taken.repeat}" * (taken.repeat > 1)
    return [name, taken.score.word, f"{taken.score.points:g}"]


def _why(taken: Taken) -> str:
    return one_line(taken.score.why, 400) + " (after a repair turn)" * taken.repaired
