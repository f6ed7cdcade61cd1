"""Printing a suite's items and proofs, or a run's replies with the reason for each label."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.results import Attempt, Condition, Results, speeches
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.core.tasks import Score, Task
from invented_oclock.core.words import printable
from invented_oclock.report.marks import Spans, mark_differences
from invented_oclock.scenarios.registry import source_of
from invented_oclock.storage.suites import open_suite, suite_path
from invented_oclock.tasks.registry import TASKS, Tasks


class Page:
    """Prints text from a file or a model, so that none of it is taken as markup or controls."""

    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def heading(self, title: str, note: str = "") -> None:
        self._console.print()
        self._console.print(
            Text.assemble((printable(title), "bold"), " ", printable(note)), soft_wrap=True
        )

    def block(self, text: str | Text, indent: int = 2) -> None:
        """Wrapped on a terminal. Piped, each line stays whole, so that it can be searched for."""
        body = Text(printable(text)) if isinstance(text, str) else text
        if self._console.is_terminal:
            self._console.print(Padding.indent(body, indent))
        else:
            self._console.print(body.plain, markup=False, emoji=False, soft_wrap=True)


ERROR = "error"


def suite_items(name_or_path: str | Path) -> Iterator[Item]:
    return open_suite(suite_path(str(name_or_path)))[1]


def twins_of(name: str, items: Iterable[Item], source: str) -> list[Item]:
    """The twins of an item or a scenario."""
    every = {item.id: item for item in items}
    scenario = every[name].scenario if name in every else name
    twins = [item for item in every.values() if item.scenario == scenario]
    if not twins:
        near = get_close_matches(name, every, 1) or list(every)[:1]
        raise BadInput(f'{source}: there is no item or scenario "{name}". Try {"".join(near)}.')
    return twins


def show_suite(items: Sequence[Item], name: str | None, source: str) -> None:
    page = Page()
    if name is not None:
        twins = twins_of(name, items, source)
        show_twins(page, twins)
        show_proof(page, twins)
        return
    for item in items:
        page.heading(item.id, key_note(item))
        page.block(item.whole_text)


def show_run(
    run: Sequence[Results],
    items: Sequence[Item],
    name: str | None,
    labels: Collection[str],
    source: str,
) -> int:
    """Returns how many replies were shown."""
    page, shown = Page(), 0
    if name is not None:
        items = twins_of(name, items, source)
    tasks = Tasks(run)
    for why in filter(None, (tasks.of(item).not_in_a_run for item in items)):
        raise BadInput(f"{source}: {why}")
    wanted, suite = {item.id for item in items}, None
    for results in run:
        condition = results.condition
        if name is not None and suite != condition.suite_hash:
            suite = condition.suite_hash
            _show_scenario(page, results, wanted)
        for attempt in (each for each in results.attempts() if each.item.id in wanted):
            task = tasks.of(attempt.item, condition.settings)
            score = task.score(attempt, attempt.reply, condition) if attempt.reply else None
            if labels and (score.label if score else ERROR) not in labels:
                continue
            if name is None:
                page.heading(attempt.item.id, key_note(attempt.item))
                if not _is_conversation(attempt):
                    page.block(attempt.item.whole_text)
            _show_reply(page, task, condition, attempt)
            for line in _verdict(attempt, score):
                page.block(line)
            shown += 1
    return shown


def _show_scenario(page: Page, results: Results, wanted: Collection[str]) -> None:
    """A run file keeps no proofs, but a shipped suite's are at hand."""
    twins = [item for item in results.items if item.id in wanted]
    if not twins:
        return
    show_twins(page, twins)
    shipped = (name for name, each in SHIPPED.items() if each.hash == results.condition.suite_hash)
    if name := next(shipped, None):
        twins = [item for item in suite_items(name) if item.scenario == twins[0].scenario]
    show_proof(page, twins)


def _show_reply(page: Page, task: Task, condition: Condition, attempt: Attempt) -> None:
    item, reply = attempt.item, attempt.reply
    asked = [
        condition.model or "the model",
        *(f"{k} {v}" for k, v in condition.settings.items() if k != "system"),
    ]
    if condition.max_tokens:
        asked.append(f"budget {condition.max_tokens}" + ", derived" * bool(condition.derived_from))
    if attempt.repeat > 1:
        asked.append(f"repeat {attempt.repeat}")
    page.heading(f"Reply to {item.id}", f"({', '.join(asked)})")
    if _is_conversation(attempt):
        for speaker, words in speeches(task.messages_shown(item, condition), attempt.turns):
            page.block(f"[{speaker}]")
            page.block(words, 4)
    elif reply:
        if reply.reasoning:
            page.block(f"(reasoning) {reply.reasoning}", 4)
        page.block(reply.text or "(no text)", 4)


def _verdict(attempt: Attempt, score: Score | None) -> list[str]:
    if score is None:
        return [f"Error, not scored: {attempt.error}"]
    lines = list(score.lines or [f"{score.label}: {score.why}"])
    if score.explanation:
        lines.append(f"{score.explanation.cause}: {score.explanation.detail}")
    return [f"-> {line}" for line in lines]


def _is_conversation(attempt: Attempt) -> bool:
    calls = attempt.reply and attempt.reply.tool_calls
    return bool(attempt.transcript or calls or attempt.item.history)


def key_note(item: Item) -> str:
    return f"key: {TASKS.of(item).key_text(item)}"


def show_proof(page: Page, twins: Sequence[Item]) -> None:
    """Both solvers solve the problem again, and their steps are printed."""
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
