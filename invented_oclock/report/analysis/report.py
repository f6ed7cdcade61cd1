"""A report's numbers, across all of its conditions."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from invented_oclock.core.results import Results
from invented_oclock.report.analysis.comparisons import (
    Comparison,
    Gap,
    TwinTest,
    compare_conditions,
    compare_twins,
)
from invented_oclock.report.analysis.conversations import against_plain
from invented_oclock.report.analysis.names import name_conditions
from invented_oclock.report.analysis.orders import OrderSummary, order_boards
from invented_oclock.report.analysis.standings import Board, Curve, make_boards, make_curves
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.loss import Loss
from invented_oclock.tasks.orders import takes_orders

if TYPE_CHECKING:
    from invented_oclock.report.analysis.behavior import FreeSummary

AnySummary: TypeAlias = "Summary | FreeSummary | OrderSummary"


class Report:
    def __init__(
        self, results: Sequence[Results], by: Sequence[str] = (), loss: Loss | None = None
    ) -> None:
        ordered = sorted(results, key=_order)
        names = name_conditions([each.condition for each in ordered])
        marks: dict[int, int] = {}
        self.orders: list[OrderSummary] = []
        named = []
        for each, name in zip(ordered, names, strict=True):
            if takes_orders(each.items, each.condition.suite):
                self.orders.append(OrderSummary(each, name, loss))
            else:
                named.append((each, name))
        # Free replies have no final line, so they stay out of every table of labels.
        self.free = _free_summaries(named)
        free = {id(each.results) for each in self.free}
        self.summaries = [Summary(*each, marks) for each in named if id(each[0]) not in free]
        self.every: list[AnySummary] = [*self.summaries, *self.free, *self.orders]
        self.by = tuple(by)
        self.complete = bool(ordered) and all(each.complete for each in self.every)
        self.single = len(ordered) == 1

    @cached_property
    def boards(self) -> list[Board]:
        return make_boards(self.summaries)

    @cached_property
    def in_order(self) -> list[Summary]:
        """As the leaderboards have them."""
        return [summary for board in self.boards for summary in board.members]

    @cached_property
    def scored(self) -> list[Summary]:
        return [summary for summary in self.in_order if summary.complete]

    @cached_property
    def curves(self) -> list[Curve]:
        return [curve for board in self.boards for curve in make_curves(board)]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """In each, `first` stands above `second` in the report."""
        return compare_conditions(self.in_order)

    @cached_property
    def against_plain(self) -> list[Comparison]:
        return against_plain(self.in_order)

    @cached_property
    def twin_tests(self) -> list[TwinTest]:
        return compare_twins(self.in_order)

    @cached_property
    def order_boards(self) -> list[list[tuple[int | None, OrderSummary]]]:
        return order_boards(self.orders)

    def between_halves(self, summary: Summary) -> Gap | None:
        own = (each for each in self.twin_tests if each.summary is summary)
        return next((each.gap for each in own if each.first == "answerable"), None)

    def comparison(self, first: Summary, second: Summary, metric: str) -> Comparison | None:
        return self._comparisons.get((first, second, metric))

    @cached_property
    def _comparisons(self) -> dict[tuple[Summary, Summary, str], Comparison]:
        return {(each.first, each.second, each.metric): each for each in self.comparisons}


def _free_summaries(named: Sequence[tuple[Results, str]]) -> list["FreeSummary"]:
    """The judge's rules are slow to load, and only `--reply` can give them work."""
    if not any("reply" in results.condition.settings for results, _ in named):
        return []
    from invented_oclock.report.analysis.behavior import FreeSummary
    from invented_oclock.tasks.free.cases import is_free
    from invented_oclock.tasks.free.judges import Panel

    panel = Panel(named[0][0].rulings)
    return [FreeSummary(*each, panel) for each in named if is_free(each[0].condition)]


def _order(results: Results) -> tuple[str, str, str, int, int, str]:
    condition = results.condition
    settings = json.dumps(dict(condition.settings), sort_keys=True)
    budgets = (condition.max_tokens or 0, condition.derived_from or 0)
    return (condition.suite, condition.model, settings, *budgets, condition.id)
