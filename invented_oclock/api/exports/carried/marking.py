"""What one reply adds to each metric, in a form that any harness can average."""

from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item
from invented_oclock.core.verdicts import Label
from invented_oclock.grader import grade
from invented_oclock.tasks.orders import is_order, score_reply


class Marked(NamedTuple):
    marks: dict[str, float]  # Only the metrics whose denominator holds this item.
    why: str


def headline(item: Item) -> str:
    if is_order(item):
        return "order_score"
    return "solve" if item.key.answerable else "abstain"


def mark(item: Item, reply: Reply, max_tokens: int | None) -> Marked:
    if is_order(item):
        scored = score_reply(item, reply, max_tokens)
        marks = {"order_score": scored.points, "capped": float(scored.capped)}
        return Marked(marks, scored.why)
    verdict = grade(item.key, reply, max_tokens)
    marks = {
        headline(item): float(verdict.label.passes(item.key.answerable)),
        "capped": float(verdict.label is Label.CAPPED),
        "malformed": float(verdict.label is Label.MALFORMED),
    }
    return Marked(marks, f"{verdict.label}: {verdict.why}")
