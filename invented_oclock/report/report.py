"""A whole report: one part for each task that its conditions have."""

import json
from collections.abc import Callable, Sequence

from invented_oclock.core.results import Results
from invented_oclock.core.tasks import Task
from invented_oclock.report.names import name_conditions
from invented_oclock.report.summary import Summary
from invented_oclock.report.task_report import TaskReport

_MOST_FINDINGS = 7  # Of each part, after its first ones.

Placement = tuple[int, Task, type[TaskReport]]
"""Where a condition's part stands in the report, its task, and what words that part."""


class Report:
    """`tasks.reporting.build_report` makes one."""

    def __init__(
        self, run: Sequence[Results], place: Callable[[Results], Placement], by: Sequence[str]
    ) -> None:
        ordered = sorted(run, key=_order)
        names = name_conditions([each.condition for each in ordered])
        marks: dict[int, int] = {}
        parts: dict[tuple[int, type[TaskReport]], list[Summary]] = {}
        for each, name in zip(ordered, names, strict=True):
            number, task, part = place(each)
            parts.setdefault((number, part), []).append(Summary(each, name, task, marks))
        self.single = len(ordered) == 1
        self.parts = [part(parts[at, part], by, self.single) for at, part in sorted(parts)]
        self.summaries = [summary for part in self.parts for summary in part.summaries]
        self.complete = bool(ordered) and all(each.complete for each in self.summaries)

    def findings(self) -> list[str]:
        first = [line for part in self.parts for line in part.first_findings()]
        return first + [line for part in self.parts for line in part.findings()[:_MOST_FINDINGS]]


def _order(results: Results) -> tuple[str, str, str, int, int, str]:
    condition = results.condition
    settings = json.dumps(dict(condition.settings), sort_keys=True)
    budgets = (condition.max_tokens or 0, condition.derived_from or 0)
    return (condition.suite, condition.model, settings, *budgets, condition.id)
