"""A reply, its label and the reason for it."""

from collections.abc import Sequence

from invented_oclock.commands.show.orders import show_points
from invented_oclock.commands.show.page import Page
from invented_oclock.core.calls import Message
from invented_oclock.core.items import Item
from invented_oclock.core.results import Attempt, Condition, Turn, speeches
from invented_oclock.report.grading import Assessment
from invented_oclock.tasks.answers.clarify import invited
from invented_oclock.tasks.answers.course import final_key
from invented_oclock.tasks.answers.instructions import as_asked
from invented_oclock.tasks.free.judges import Finding
from invented_oclock.tasks.orders import OrderScore, is_order


def show_reply(
    page: Page, condition: Condition, attempt: Attempt, verdict: Assessment | None
) -> None:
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
    if whole := is_conversation(attempt):
        _show_conversation(page, _opening(item, condition), attempt.turns)
    if reply is None or verdict is None:
        page.block(f"Error, not scored: {attempt.error}")
        return
    if not whole:
        if reply.reasoning:
            page.block(f"(reasoning) {reply.reasoning}", 4)
        page.block(reply.text or "(no text)", 4)
    _show_assessment(page, attempt, verdict)


def _opening(item: Item, condition: Condition) -> Sequence[Message]:
    """A shop's policy runs to pages, and is the same for every order."""
    if is_order(item):
        return [Message("user", item.prompt)]
    if item.messages and condition.settings.get("dialogue") == "clarify":
        return invited(item.messages)
    return as_asked(item, condition)


def _show_assessment(page: Page, attempt: Attempt, verdict: Assessment) -> None:
    item = attempt.item
    if isinstance(verdict, OrderScore):
        show_points(page, verdict, repaired=len(attempt.turns) > 1)
        return
    if isinstance(verdict, Finding):
        score = "" if verdict.behavior is None else f" ({verdict.behavior.value})"
        judge = f", judge {verdict.judge}" if verdict.judge else ""
        page.block(f"-> {verdict.word}{score}{judge}: {verdict.why}")
        return
    page.block(f"-> {verdict.label}: {verdict.why}")
    found = next((each for each in item.explanations if each.value == verdict.value), None)
    if found and final_key(attempt) is item.key:
        page.block(f"-> {found.cause}: {found.detail}")


def is_conversation(attempt: Attempt) -> bool:
    calls = attempt.reply and attempt.reply.tool_calls

    return bool(attempt.transcript or calls or attempt.item.history)


def _show_conversation(page: Page, opening: Sequence[Message], turns: Sequence[Turn]) -> None:
    for speaker, words in speeches(opening, turns):
        page.block(f"[{speaker}]")
        page.block(words, 4)
