"""Why replies failed: the slips behind wrong values, and the assumptions behind invented ones."""

from collections import Counter
from dataclasses import dataclass, replace

from invented_oclock.core.metrics import FailureSet
from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import one_line
from invented_oclock.report.document import Block, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import NOTHING, number
from invented_oclock.report.standings import Standings
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.tasks.answers.outcomes import COMMITTED, AnswerOutcome
from invented_oclock.tasks.answers.report.malformed import malformed_of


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
    )


def causes_section(report: Standings) -> Section:
    """Every condition has a row, whatever its budget and even if it is incomplete."""
    blocks: list[Block] = []
    for heading, answerable, causes_of in (
        ("slip (answerable)", True, slips),
        ("assumption (unanswerable)", False, assumptions),
    ):
        found = {each: causes_of(each) for each in report.in_order}
        if not any(found[s].total or malformed_of(s).with_new_value[answerable] for s in found):
            continue
        if report.single:
            [(summary, causes)] = found.items()
            rows = _rows(summary, causes, answerable)
            blocks.append(Table([heading, "replies", "for example"], rows, prose=1))
        else:
            rows = [_row(summary, causes, answerable) for summary, causes in found.items()]
            blocks.append(Table(["condition", "values", heading], rows, prose=1))
    note = Note("A cause is named when the reply's value is the one that it would lead to.")
    return Section("causes", "Why it failed", blocks and [*blocks, note])


def _bad_values(summary: Summary, answerable: bool) -> FailureSet:
    labels = tuple(each for each in COMMITTED if summary.scores.count(each, answerable))
    return FailureSet(summary.name, labels=labels or COMMITTED).having(answerable=answerable)


def _rows(summary: Summary, causes: Causes, answerable: bool) -> list[list[Cell | str]]:
    values = _bad_values(summary, answerable)
    named = FailureSet(summary.name).having(answerable=answerable)
    rows = [
        (one_line(each.cause), each.count, replace(named, cause=each.cause), one_line(each.example))
        for each in causes.named
    ]
    others = (values.having(cause=None), replace(named, labels=(Label.MALFORMED,)))
    counts = _others(summary, causes, answerable)
    rows += [(*each, about, "") for each, about in zip(counts, others, strict=True)]
    return [[name, Cell(number(n), about=about), example] for name, n, about, example in rows if n]


def _row(summary: Summary, causes: Causes, answerable: bool) -> list[Cell | str]:
    counts = [(one_line(each.cause), each.count) for each in causes.named]
    counts += _others(summary, causes, answerable)
    return [
        summary.name + " (incomplete)" * (not summary.complete),
        Cell(number(causes.total), about=_bad_values(summary, answerable)),
        "; ".join(f"{name} ({count:,})" for name, count in counts if count) or NOTHING,
    ]


def _others(summary: Summary, causes: Causes, answerable: bool) -> list[tuple[str, int]]:
    return [
        ("unexplained", causes.unexplained),
        ("malformed, with a new value", malformed_of(summary).with_new_value[answerable]),
    ]
