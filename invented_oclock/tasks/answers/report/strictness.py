"""What strict grading costs: what the replies that failed on form alone had to say."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from invented_oclock.core.verdicts import Label
from invented_oclock.report.document import Block, Note
from invented_oclock.report.sections.cells import NOTHING, Column, number, per_condition
from invented_oclock.report.standings import Standings
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.tasks.answers.outcomes import AtTheCut
from invented_oclock.tasks.answers.report.malformed import malformed_of

_IN_WORDS = {
    AtTheCut.NO_LINE: "no answer line",
    AtTheCut.UNREADABLE: "an unreadable line",
    AtTheCut.UNKNOWN: "a needless unknown",
    AtTheCut.VALUE: "a wrong value",
    AtTheCut.RIGHT: "the right answer",
}


@dataclass(frozen=True, slots=True)
class Strictness:
    malformed: int
    malformed_holding_answer: int
    capped: dict[str, int] | None  # By `AtTheCut`. None if derived, since no cut text is kept.


@once_per_summary
def strictness_of(summary: Summary) -> Strictness:
    cut = Counter(each.at_the_cut for each in summary.outcomes)
    return Strictness(
        malformed=summary.scores.count(Label.MALFORMED),
        malformed_holding_answer=malformed_of(summary).holding_answer,
        capped=None if summary.derived else {each.value: cut[each] for each in AtTheCut},
    )


def strictness_blocks(report: Standings) -> list[Block]:
    """Of each model's largest budget. It is empty if no reply was malformed or capped."""
    tops = [c.top for c in report.curves if strictness_of(c.top).malformed or _capped(c.top)]
    if report.single:
        return [Note(" ".join(_in_words(each))) for each in tops]
    columns: dict[str, Column] = {"malformed but right": _held}
    columns |= {_IN_WORDS[ending]: partial(_count, ending) for ending in AtTheCut}
    return list(per_condition(tops, columns, "Malformed replies, and what capped ones had"))


def _in_words(summary: Summary) -> list[str]:
    said = []
    if strictness_of(summary).malformed:
        said.append(f"Malformed replies that held the right answer: {_held(summary)}.")
    if endings := _capped(summary):
        parts = (f"{n:,} had {_IN_WORDS[AtTheCut(ending)]}" for ending, n in endings.items())
        said.append(f"Of the capped replies, {', '.join(parts)}.")
    return said


def _held(summary: Summary) -> str:
    found = strictness_of(summary)
    return (
        f"{found.malformed_holding_answer:,} of {found.malformed:,}" if found.malformed else NOTHING
    )


def _capped(summary: Summary) -> dict[str, int]:
    return {ending: n for ending, n in (strictness_of(summary).capped or {}).items() if n}


def _count(ending: AtTheCut, summary: Summary) -> str:
    return number(_capped(summary).get(ending))
