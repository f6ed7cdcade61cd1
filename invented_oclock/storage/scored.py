"""Replies with their labels, as `export` and `grade` print them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from invented_oclock.core.items import Item, Variant
from invented_oclock.core.results import Attempt, Condition, Results, selection_hash
from invented_oclock.core.tasks import Task
from invented_oclock.files.fields import read_text
from invented_oclock.files.keys import read_key
from invented_oclock.files.rows import Row
from invented_oclock.storage.items import read_context, read_item
from invented_oclock.storage.replies import read_budget, read_reply, reply_fields
from invented_oclock.storage.transcripts import read_transcript
from invented_oclock.tasks.registry import TASKS, Tasks

_NOT_ATTEMPTED = "not attempted"


def scored_replies(run: Sequence[Results]) -> Iterator[dict[str, Any]]:
    tasks = Tasks(run)
    for results in run:
        condition, selection = results.condition, selection_hash(results.plans())
        for attempt in _at_least_one(results):
            task = tasks.of(attempt.item, condition.settings)
            record = reply_fields(condition, attempt, results.planned)
            if "reply" in condition.settings:
                sent = task.messages_sent(attempt.item, condition)
                record["messages"] = [{"role": m.role, "content": m.content} for m in sent]
            if selection:
                record["selection_hash"] = selection
            if results.dates.last:
                record["run_date"] = str(results.dates)
            yield record | _score_fields(task, attempt, condition)


def _at_least_one(results: Results) -> Iterator[Attempt]:
    """With no row, a condition that was never asked would vanish, and its run would look whole."""
    attempts = results.attempts()
    if first := next(attempts, None):
        yield first
        yield from attempts
    elif results.items:
        yield Attempt(results.items[0], 1, None, _NOT_ATTEMPTED)


def score_row(row: Row) -> dict[str, object]:
    """Only what scoring needs is read, so that fields which are not ours can pass."""
    key, reply, turns = read_key(row), read_reply(row), read_transcript(row)
    given = row.fields.get("settings")
    given = given if isinstance(given, dict) and "reply" in given else row.fields
    settings = {"reply": str(given.get("reply"))}
    variant = Variant.INTACT if key.answerable else Variant.SILENT
    item = Item("", "", "", variant, "", (), key, context=read_context(row, key))
    task = TASKS.of_all([item], settings, row.place)
    if (turns and "gap" in row.fields) or (task.needs_prompt and row.fields.get("scenario")):
        item = read_item(row)
    elif task.needs_prompt:
        item = replace(item, prompt=read_text(row, "prompt") or "")
    condition = Condition("", "", "", read_budget(row) if reply else None, settings)
    return _score_fields(task, Attempt(item, 1, reply, None, turns), condition)


def _score_fields(task: Task, attempt: Attempt, condition: Condition) -> dict[str, object]:
    if attempt.reply is None:
        why = "The provider returned an error, which is never scored."
        if attempt.error == _NOT_ATTEMPTED:
            why = "The run stopped before this condition got a reply."
        return {**dict.fromkeys(("label", *task.score_fields)), "why": why}
    score = task.score(attempt, attempt.reply, condition)
    return {"label": score.label, **score.fields, "why": score.why}
