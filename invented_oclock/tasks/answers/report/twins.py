"""Paired tests between the twins of one condition."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from invented_oclock.core.items import Variant
from invented_oclock.report.comparisons import (
    Difference,
    PerScenario,
    correct_together,
    difference_between,
)
from invented_oclock.report.document import Cell, Table
from invented_oclock.report.sections.differences import GAP_HEADINGS, gap_cells
from invented_oclock.report.summary import Summary
from invented_oclock.report.task_report import TaskReport
from invented_oclock.tasks.answers.outcomes import AnswerOutcome


@dataclass(frozen=True, slots=True)
class TwinTest:
    summary: Summary
    first: str
    second: str
    gap: Difference


class WithTwinTests(TaskReport):
    @cached_property
    def twin_tests(self) -> list[TwinTest]:
        found = [test for each in self.scored for test in _twin_tests(each)]
        correct_together([each.gap for each in found])
        return found

    def between_halves(self, summary: Summary) -> Difference | None:
        own = (each for each in self.twin_tests if each.summary is summary)
        return next((each.gap for each in own if each.first == "answerable"), None)


def _twin_tests(summary: Summary) -> Iterator[TwinTest]:
    passes = {name: _passes(scores.outcomes) for name, scores in summary.variants.items()}
    passes["unanswerable"] = _passes([each for each in summary.outcomes if each.twins])
    passes["answerable"] = _passes([twin for each in summary.outcomes for twin in each.twins])
    for first, second in (
        ("answerable", "unanswerable"),
        (Variant.INTACT.value, Variant.DECOY.value),
        (Variant.FLAGGED.value, Variant.SILENT.value),
    ):
        ours = passes.get(first, {})
        if gap := difference_between(ours, passes.get(second, {}), list(ours)):
            yield TwinTest(summary, first, second, gap)


def _passes(outcomes: list[AnswerOutcome]) -> PerScenario:
    passed = Counter([each.scenario for each in outcomes if each.passed])
    asked = Counter([each.scenario for each in outcomes])
    return {name: (passed.get(name, 0), count) for name, count in asked.items()}


def twins_table(report: WithTwinTests) -> Table:
    named = 0 if report.single else 1
    rows: list[list[Cell | str]] = [
        [*[each.summary.name] * named, f"{each.first} vs {each.second}", *gap_cells(each.gap)]
        for each in report.twin_tests
    ]
    header = [*["condition"] * named, "twins", *GAP_HEADINGS]
    return Table(header, rows, "Between twins", names=named + 1)
