"""The equations and the witness behind an arithmetic or missing-premise pair."""

from collections.abc import Mapping, Sequence
from typing import Any

from invented_oclock.commands.show.page import Page
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic import crosscheck
from invented_oclock.scenarios.arithmetic.case import Case, Pair, spelled
from invented_oclock.scenarios.arithmetic.defects import Change
from invented_oclock.scenarios.arithmetic.telling import sentence

_COUNTED = {
    AnswerType.TIME: "times are minutes from midnight",
    AnswerType.DATE: "dates are day numbers",
    AnswerType.TEXT: "each name or role stands for its place",
}


def show_pair_proof(page: Page, pair: Pair, witness: Sequence[Mapping[str, Any]]) -> None:
    case, gap, wordings = pair.case, pair.gap, dict(pair.lines)
    note = _COUNTED.get(case.story.answer_type)
    page.heading("Working", f"({note})" if note else "")
    for clue in crosscheck.clues(case.problem()):
        page.block(clue)
    _show_outcomes(page, case)
    page.heading("Witness", f"for the {gap.change.variant} twin ({gap.defect})")
    _show_outcomes(page, pair.twin)
    if gap.change is Change.MISCOUNTED:
        page.block("With any one of these struck out, the rest has an answer:")
        said = [sentence(pair.twin, each["struck"], wordings[each["struck"]]) for each in witness]
    else:
        page.block("Either of these fits all that the twin says, and each has its own answer:")
        cases = (case.but(gap.fact, each["value"]) for each in witness)
        said = [sentence(each, gap.fact, wordings[gap.fact]) for each in cases]
    for text, each in zip(said, witness, strict=True):
        page.block(f"- {text.removesuffix('.')} -> {each['answer']}")


def _show_outcomes(page: Page, case: Case) -> None:
    for name, solve in crosscheck.solvers().items():
        outcome = solve(case.problem())
        answer = spelled(outcome, case.story.answer_type) or crosscheck.written(outcome)
        page.block(f"   {name} solver, on {case.story.asked}: {answer}")
