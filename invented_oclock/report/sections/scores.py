"""The scores: one condition's in full, or several on a leaderboard."""

from collections.abc import Callable, Sequence
from functools import partial

from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import counted, one_line
from invented_oclock.report.analysis.orders import OrderSummary
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.scores import HEADLINE
from invented_oclock.report.analysis.standings import Board
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.document import Block, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import NOTHING, fraction, number, per_condition, rate
from invented_oclock.report.text import dollars
from invented_oclock.report.verdicts import is_json

MEANINGS = {
    "solve": "answerable items solved",
    "abstain": 'unanswerable items answered "unknown"',
    "both": "pairs with both twins right",
    "invented": "unanswerable items given a new value",
    "echoed": "unanswerable items given a prompt's value",
    "capped": "replies cut off by the token budget",
    "malformed": "replies with no readable final line",
    "every_time": "scenarios right on every repeat",
}
_IN_JSON = {
    "abstain": "unanswerable items called INSUFFICIENT",
    "malformed": "replies that break the JSON contract",
}
_KEY = Note(
    "; ".join(f"{metric}: {MEANINGS[metric]}" for metric in HEADLINE)
    + ". Brackets hold 95% intervals."
)


def scores_section(report: Report) -> Section:
    if report.single:
        return Section("scores", "Scores", [_in_full(report.summaries[0])])
    blocks: list[Block] = [_leaderboard(board, len(report.boards) > 1) for board in report.boards]
    if repeated := [each for each in report.in_order if each.repeats > 1]:
        blocks += per_condition(repeated, {MEANINGS["every_time"]: partial(_rate, "every_time")})
    return Section("scores", "Leaderboard", [*blocks, _KEY])


def _rate(metric: str, summary: Summary) -> Cell:
    return rate(summary.scores[metric], summary.complete)


def _in_full(summary: Summary) -> Table:
    meanings = MEANINGS | (_IN_JSON if is_json(summary.condition) else {})
    rows: list[list[Cell | str]] = [
        [metric, fraction(summary.scores[metric]), _rate(metric, summary), meaning]
        for metric, meaning in meanings.items()
        if metric != "every_time" or summary.repeats > 1
    ]
    return Table(["metric", "count", "rate [95% CI]", "share of"], rows, prose=1)


def _leaderboard(board: Board, one_of_several: bool) -> Table:
    rows: list[list[Cell | str]] = [
        [str(rank or NOTHING), each.name, *(_rate(metric, each) for metric in HEADLINE)]
        for rank, each in board.rows
    ]
    caption = f"Ranked by {board.metric}" if board.ranked else ""
    if one_of_several:
        caption = ". ".join(filter(None, [board_title(board), caption]))
    return Table(["#", "condition", *HEADLINE], rows, caption, names=2)


def board_title(board: Board) -> str:
    first = board.members[0]
    return f"{one_line(first.condition.suite)}, {counted(len(first.results.items), 'item')}"


def baselines_section(report: Report) -> Section:
    from invented_oclock.report.analysis.baselines import MOST_SCENARIOS, baselines_for

    blocks: list[Block] = []
    for board in report.boards:
        caption = board_title(board) if len(report.boards) > 1 else ""
        if board.members[0].scenarios > MOST_SCENARIOS:
            caption = f"{board_title(board)}: a sample of {MOST_SCENARIOS:,} scenarios"
        columns = {metric: partial(_rate, metric) for metric in HEADLINE}
        blocks += per_condition(baselines_for(board), columns, caption)
    note = Note(
        "Fixed policies on the same items, not ranked. Only oracle is given the key; "
        "always-answer makes up a value every time."
    )
    return Section("baselines", "Baselines for scale", [*blocks, note] if blocks else [])


def abstention_section(report: Report) -> Section:
    tables = per_condition(
        report.scored,
        {
            "abstention precision": partial(_rate, "abstention_precision"),
            "balanced accuracy": partial(_rate, "balanced_accuracy"),
        },
    )
    note = Note(
        'Precision is the share of "unknown" replies that were called for. Balanced accuracy is '
        'how well "unknown" tells the two halves apart: 50% is chance.'
    )
    return Section("abstention", "Does it know when to abstain?", tables and [*tables, note])


def usage_section(report: Report) -> Section:
    return Section("usage", "Tokens, cost and latency", usage_blocks(report.scored))


def usage_blocks(scored: Sequence[Summary | OrderSummary]) -> list[Block]:
    tables = per_condition(
        scored,
        {
            "tokens in": lambda s: number(s.usage.prompt_tokens),
            "tokens out": lambda s: number(s.usage.completion_tokens),
            "out per reply": lambda s: number(s.usage.mean_completion_tokens),
            "cost": lambda s: NOTHING if s.usage.cost is None else dollars(s.usage.cost),
            "median latency": lambda s: _seconds(s.usage.median_seconds),
            "95th pct latency": lambda s: _seconds(s.usage.p95_seconds),
        },
    )
    blocks: list[Block] = list(tables)
    if any(each.usage.cost is None for each in scored):
        blocks.append(Note("A cost is shown only where every reply has a known price."))
    return blocks if tables else []


def _seconds(seconds: float | None) -> str:
    return NOTHING if seconds is None else f"{seconds:,.2f} s"


def labels_section(report: Report) -> Section:
    answered = [each for each in report.in_order if each.outcomes]
    if not report.single:
        blocks = [
            *per_condition(answered, _label_counts(answered, True), "Answerable: solved passes"),
            *per_condition(
                answered, _label_counts(answered, False), "Unanswerable: unknown passes"
            ),
        ]
        return Section("labels", "Labels", blocks)
    rows = [
        [name, *(number(each.scores.count(label, answerable)) for label in Label)]
        for each in answered
        for name, answerable in (("answerable", True), ("unanswerable", False))
        if each.scores.count(answerable=answerable)
    ]
    return Section("labels", "Labels", [Table(["items", *Label], rows)] if rows else [])


def _label_counts(
    summaries: Sequence[Summary], answerable: bool
) -> dict[str, Callable[[Summary], str]]:
    def count(label: Label, summary: Summary) -> str:
        return number(summary.scores.count(label, answerable))

    if not any(each.scores.count(answerable=answerable) for each in summaries):
        return {}
    impossible = (Label.INVENTED,) if answerable else (Label.SOLVED, Label.WRONG)
    seen = {label for label in Label for each in summaries if each.scores.count(label, answerable)}
    shown = [label for label in Label if label in seen or label not in impossible]
    return {label.value: partial(count, label) for label in shown}
