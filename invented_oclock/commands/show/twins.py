"""A scenario's twins with their difference marked, and the proof behind them."""

import re
from collections.abc import Sequence

from rich.text import Text

from invented_oclock.commands.show.page import Page
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.words import printable
from invented_oclock.report.marks import Spans, mark_differences
from invented_oclock.scenarios.registry import source_of
from invented_oclock.tasks.registry import TASKS


def key_note(item: Item) -> str:
    return f"key: {TASKS.of(item).key_text(item)}"


def show_proof(page: Page, twins: Sequence[Item]) -> None:
    """The working is done afresh, by both solvers."""
    passages = list(source_of(twins).explain(twins))
    if not passages:
        page.heading("No proof is stored here.", "A generated suite's own file has it.")
    for title, note, lines in passages:
        page.heading(title, note)
        for line in lines:
            page.block(line)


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
