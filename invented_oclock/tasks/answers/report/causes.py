"""Why replies failed: the slips behind wrong values, and the assumptions behind invented ones."""

from collections import Counter
from dataclasses import dataclass

from invented_oclock.core.words import one_line
from invented_oclock.report.document import Block, Note, Section, Table
from invented_oclock.report.sections.cells import number
from invented_oclock.report.standings import Standings
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.tasks.answers.outcomes import COMMITTED, AnswerOutcome


@dataclass(frozen=True, slots=True)
class CauseCount:
    cause: str
    count: int
    example: str
    item: str


@dataclass(frozen=True, slots=True)
class Causes:
    """One half's bad values: slips where it is answerable, assumptions where it is not."""

    named: list[CauseCount]  # The commonest first.
    unexplained: int
    malformed_with_new_value: int

    @property
    def total(self) -> int:
        return self.unexplained + sum(each.count for each in self.named)


@once_per_summary
def slips(summary: Summary) -> Causes:
    return _causes(summary.outcomes, answerable=True)


@once_per_summary
def assumptions(summary: Summary) -> Causes:
    return _causes(summary.outcomes, answerable=False)


def _causes(outcomes: list[AnswerOutcome], answerable: bool) -> Causes:
    # Once the fact has been given, a bad value is a slip and no longer an assumption.
    failed = [o for o in outcomes if not o.passed and (o.answerable or o.traits.told) is answerable]
    counts = Counter[str]()
    examples: dict[str, tuple[str, str]] = {}
    for each in failed:
        if each.explanation:
            counts[each.explanation.cause] += 1
            examples.setdefault(each.explanation.cause, (each.explanation.detail, each.item.id))
    return Causes(
        named=[CauseCount(cause, count, *examples[cause]) for cause, count in counts.most_common()],
        unexplained=sum(each.label in COMMITTED for each in failed) - counts.total(),
        malformed_with_new_value=sum(each.new_value for each in failed),
    )


def causes_section(report: Standings) -> Section:
    tops = [curve.top for curve in report.curves]
    blocks: list[Block] = []
    for heading, found in (
        ("slip (answerable)", [slips(each) for each in tops]),
        ("assumption (unanswerable)", [assumptions(each) for each in tops]),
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
