"""A scenario's twins with their difference marked, and the proof behind them."""

import re
from collections.abc import Sequence

from rich.text import Text

from invented_oclock.commands.show.arithmetic import show_pair_proof
from invented_oclock.commands.show.orders import decision_note, show_right_orders
from invented_oclock.commands.show.page import Page
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.values import canonical
from invented_oclock.core.words import printable
from invented_oclock.report.marks import Spans, mark_differences
from invented_oclock.scenarios.arithmetic.case import Pair
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.proofs.stored import prove_stored, stored_scenario
from invented_oclock.scenarios.scheduling.scenario import Scenario
from invented_oclock.scenarios.scheduling.telling import clause
from invented_oclock.solvers import crosscheck
from invented_oclock.tasks.orders import is_order


def key_note(item: Item) -> str:
    if is_order(item):
        return f"key: {decision_note(item)}"
    return f"key: {item.key.expected or 'unknown'}"


def show_twins(page: Page, twins: Sequence[Item]) -> None:
    plain = next((item for item in twins if item.variant is Variant.INTACT), twins[0])
    tags = (plain.family, plain.question_type, plain.difficulty, plain.evidence)
    page.heading(f"Scenario {plain.scenario}", f"({', '.join(filter(None, tags))})")
    for item in twins:
        page.heading(item.id, key_note(item))
        lost, gained = mark_differences(plain.whole_text, item.whole_text)
        page.block(_marked(gained, "{+", "+}", "green"))
        if any(marked for _, marked in lost):
            page.block(Text("Taken out: ") + _marked(_changed_sentences(lost), "[-", "-]", "red"))


def _marked(spans: Spans, opener: str, closer: str, colour: str) -> Text:
    """Brackets as well as colour, so that the marks survive a pipe."""
    return Text.assemble(
        *(
            (f"{opener}{printable(text)}{closer}", colour) if marked else printable(text)
            for text, marked in spans
        )
    )


def _changed_sentences(spans: Spans) -> Spans:
    """Cut off the sentences before the first mark and after the last."""
    spans = list(spans)
    if not spans[0][1]:
        spans[0] = (re.split(r"[.?!]\s+|\n", spans[0][0])[-1], False)
    if not spans[-1][1]:
        rest = "" if spans[-2][0].endswith(".") else re.split(r"(?<=[.?!])\s", spans[-1][0])[0]
        spans[-1] = (rest, False)
    return spans


def show_proof(page: Page, twins: Sequence[Item]) -> None:
    """The working is done afresh, by both solvers."""
    if all(map(is_order, twins)):
        show_right_orders(page, twins)
        return
    scenario = stored_scenario(twins)
    if scenario is None:
        page.heading("No proof is stored here.", "A generated suite's own file has it.")
        return
    proved = prove_stored(scenario, Working())
    witness = next(item.proof["witness"] for item in proved if item.proof)
    if isinstance(scenario, Pair):
        show_pair_proof(page, scenario, witness)
        return
    page.heading("Working")
    _show_working(page, scenario)
    page.heading("Witness", f"for the {scenario.gap.variant} twin")
    question, gap = scenario.question, scenario.gap
    if gap.variant is Variant.CONFLICT:
        page.block("The twin states both of these, and each has its own answer:")
    else:
        page.block("Both of these give that very twin, and each has its own answer:")
    for value, each in zip((question.value(gap.fact), gap.rival), witness, strict=True):
        page.block(f"- {clause(question, question.facts[gap.fact], value)} -> {each['answer']}")


def _show_working(page: Page, scenario: Scenario) -> None:
    working = Working()
    key = scenario.question.answer(working)
    for number, problem in enumerate(working.steps, 1):
        page.block(f"{number}. {crosscheck.describe(problem)}")
        for name, solve in crosscheck.SOLVERS.items():
            page.block(f"   {name}: {crosscheck.written(solve(problem))}")
    page.block(f"The key is {canonical(key)}.")
