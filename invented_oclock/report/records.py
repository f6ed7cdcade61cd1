"""A run's replies with their labels, as `oclock export` prints them."""

from collections.abc import Iterator, Sequence
from typing import Any

from invented_oclock.core.results import Results
from invented_oclock.core.values import AnswerType
from invented_oclock.report.grading import assessed_fields
from invented_oclock.storage.replies import reply_fields
from invented_oclock.tasks.answers.instructions import as_asked
from invented_oclock.tasks.free.judges import Panel


def labelled_replies(run: Sequence[Results]) -> Iterator[dict[str, Any]]:
    panel = Panel(run[0].rulings if run else ())
    for results in run:
        condition = results.condition
        for attempt in results.attempts():
            record = reply_fields(condition, attempt, results.planned)
            if "reply" in condition.settings:
                asked = as_asked(attempt.item, condition)
                record["messages"] = [{"role": m.role, "content": m.content} for m in asked]
            if attempt.reply and attempt.item.key.answer_type is AnswerType.BOOKING:
                yield record | {"label": None, "why": "`oclock check` judges calendar requests."}
            else:
                yield record | assessed_fields(attempt, condition, panel)
