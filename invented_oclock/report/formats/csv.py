"""One row a condition, or with `--by` one row a group."""

import json
from dataclasses import asdict
from itertools import chain
from typing import Any, TextIO

import pandas as pd

from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import printable
from invented_oclock.files.tables import safe_cell
from invented_oclock.report.analysis.conversations import conversation_counts
from invented_oclock.report.analysis.groups import group_by
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.scores import Scores
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.formats.behavior import free_rows
from invented_oclock.report.formats.json import identity
from invented_oclock.report.formats.orders import order_rows


def write_csv(report: Report, file: TextIO) -> None:
    rows = []
    for board in report.boards:
        for rank, each in board.rows:
            who, names = identity(each) | {"rank": rank}, each.metrics
            if report.by:
                groups = group_by(each, report.by)
                rows += [who | group.fields | _scores(group.scores, names) for group in groups]
            else:
                totals = asdict(each.usage) | conversation_counts(each) | _study(each, report)
                rows.append(who | _scores(each.scores, names) | totals)
    rows += [identity(each) | row for each in report.free for row in free_rows(each, report.by)]
    for rank, taken in chain(*report.order_boards):
        rows += [identity(taken) | {"rank": rank} | row for row in order_rows(taken, report.by)]
    # As objects, since pandas would otherwise print a column of counts with a gap as floats.
    table = pd.DataFrame(
        [{name: _cell(v) for name, v in row.items()} for row in rows], dtype=object
    )
    table.to_csv(file, index=False, lineterminator="\n")


def _study(summary: Summary, report: Report) -> dict[str, float | None]:
    if not summary.follows_the_study:
        return {}
    gap = report.between_halves(summary)
    test = {
        f"mcnemar_{part}": getattr(gap, part, None) for part in ("first_only", "second_only", "p")
    }
    return test | {f"archetype_{name}": count for name, count in summary.archetypes.items()}


def _scores(scores: Scores, names: tuple[str, ...]) -> dict[str, float | None]:
    fields: dict[str, float | None] = {}
    for metric in names:
        fields[metric] = scores[metric].value
        fields |= {f"{metric}_{p}": getattr(scores[metric], p) for p in ("low", "high", "n")}
    return fields | {f"label_{label}": scores.count(label) for label in Label}


def _cell(value: Any) -> Any:
    if isinstance(value, dict | bool):
        return json.dumps(value)
    return safe_cell(printable(value)) if isinstance(value, str) else value
