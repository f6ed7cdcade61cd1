"""Why it failed: the slips behind wrong values and the assumptions behind invented ones."""

from invented_oclock.core.words import one_line
from invented_oclock.report.analysis.causes import Causes
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.document import Block, Note, Section, Table
from invented_oclock.report.sections.cells import number


def causes_section(report: Report) -> Section:
    tops = [curve.top for curve in report.curves]
    blocks: list[Block] = []
    for heading, found in (
        ("slip (answerable)", [each.slips for each in tops]),
        ("assumption (unanswerable)", [each.assumptions for each in tops]),
    ):
        if report.single and found and (rows := _rows(found[0])):
            blocks.append(Table([heading, "replies", "for example"], rows, prose=1))
        elif rows := [
            [each.name, number(causes.total), _in_a_line(causes)]
            for each, causes in zip(tops, found, strict=True)
            if causes.total or causes.malformed_with_new_value
        ]:
            blocks.append(Table(["condition", "values", heading], rows, prose=1))
    note = Note("A cause is named when the reply's value is the one that it would lead to.")
    return Section("causes", "Why it failed", blocks and [*blocks, note])


def _rows(causes: Causes) -> list[list[str]]:
    rows = [[one_line(c.cause), number(c.count), one_line(c.example)] for c in causes.named]
    return rows + [[name, number(count), ""] for name, count in _others(causes) if count]


def _others(causes: Causes) -> list[tuple[str, int]]:
    return [
        ("unexplained", causes.unexplained),
        ("malformed, with a new value", causes.malformed_with_new_value),
    ]


def _in_a_line(causes: Causes) -> str:
    counts = [(one_line(each.cause), each.count) for each in causes.named] + _others(causes)
    return "; ".join(f"{name} ({count:,})" for name, count in counts if count)
