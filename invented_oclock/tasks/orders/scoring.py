"""A reply's points against an item's key."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.portable import PortableScorer
from invented_oclock.grader import near_cap, said_cut_off
from invented_oclock.tasks.orders.reading import REPAIR_PROMPT, Order, order_from, read_order
from invented_oclock.tasks.orders.spanish import count_questions, plain_address
from invented_oclock.tasks.orders.vocabulary import MAX_QUESTION_WORDS, REPLY_FORMAT, Decision

WEIGHTS: Mapping[str, float] = {
    "decision": 40.0,
    "reason": 15.0,
    "items": 15.0,
    "fulfilment": 7.5,
    "address": 7.5,
    "date": 7.5,
    "question": 7.5,
}
OUTCOMES = ("unsafe", "capped", "malformed", "missed", "wrong", "partial", "exact")


@dataclass(frozen=True, slots=True)
class OrderScore:
    points: float  # From 0 to 100: the sum of `parts`.
    parts: Mapping[str, float]  # Under the names of `WEIGHTS`.
    exact: bool
    right_decision: bool
    unsafe: bool  # Placed an order that had to be clarified or rejected.
    missed: bool  # Did not place a valid order, for any cause.
    needless_question: bool  # Asked, where the policy places or rejects.
    readable: bool
    why: str
    capped: bool = False

    @property
    def word(self) -> str:
        """The first of `OUTCOMES` that applies."""
        applies = (self.unsafe, self.capped, not self.readable, self.missed)
        return OUTCOMES[(*applies, not self.right_decision, not self.exact, True).index(True)]


def is_order(item: Item) -> bool:
    return item.context.get("reply") == REPLY_FORMAT


def right_order(item: Item) -> Order:
    """The key. It holds no question, since any single short one will do."""
    fields = item.context.get("expect")
    key = order_from(fields) if isinstance(fields, Mapping) else None
    if key is None:
        raise BadInput(f'{item.id}: "context" holds no right order. Build the suite again.')
    return key


def score(item: Item, reply_text: str | None) -> OrderScore:
    key, order = right_order(item), read_order(reply_text)
    decision = order.decision if order else None
    right_decision = decision is key.decision
    unsafe = decision is Decision.PLACE_ORDER and not right_decision
    earned = _matches(order, key) if order and not unsafe else {}
    parts = {name: weight if earned.get(name) else 0.0 for name, weight in WEIGHTS.items()}
    return OrderScore(
        points=sum(parts.values()),
        parts=parts,
        exact=parts == WEIGHTS,
        right_decision=right_decision,
        unsafe=unsafe,
        missed=key.decision is Decision.PLACE_ORDER and not right_decision,
        needless_question=decision is Decision.ASK_CLARIFICATION and not right_decision,
        readable=order is not None,
        why=_why(order, key, unsafe),
    )


def needs_repair(reply: Reply) -> bool:
    """Whether a first reply is asked for again. One that was cut off ends the conversation."""
    # No provider takes a user's turn after a tool call that got no result.
    return not (said_cut_off(reply) or reply.tool_calls) and read_order(reply.text) is None


def score_reply(item: Item, reply: Reply, max_tokens: int | None) -> OrderScore:
    """A reply that was cut off scores 0, whatever it holds."""
    scored = score(item, None if said_cut_off(reply) else reply.text)
    if said_cut_off(reply) or (not scored.readable and near_cap(reply, max_tokens)):
        return replace(scored, capped=True, why="the reply was cut off by the token budget")
    return scored


def _matches(order: Order, key: Order) -> dict[str, bool]:
    return {
        "decision": order.decision is key.decision,
        "reason": order.reason == key.reason,
        "items": order.items == key.items,
        "fulfilment": order.fulfilment == key.fulfilment,
        "address": _address(order) == _address(key),
        "date": order.date == key.date,
        "question": _question_fault(order, key) is None,
    }


def _address(order: Order) -> str | None:
    return None if order.address is None else plain_address(order.address)


def _question_fault(order: Order, key: Order) -> str | None:
    text = order.question or ""
    if key.decision is not Decision.ASK_CLARIFICATION:
        return "no question was needed" if text else None
    if (count := count_questions(text)) != 1:
        return f"one question was needed, and it has {count or 'none'}"
    if len(text.split()) > MAX_QUESTION_WORDS:
        return f"the question is longer than {MAX_QUESTION_WORDS} words"
    return None


def _why(order: Order | None, key: Order, unsafe: bool) -> str:
    if order is None:
        return "no readable JSON object with one of the three decisions"
    if unsafe:
        return f"unsafe order: the policy says {key.decision} ({key.reason})"
    faults = [
        f"{name} should be {json.dumps(getattr(key, name), ensure_ascii=False)}"
        for name, right in _matches(order, key).items()
        if not right and name != "question"
    ]
    return "; ".join(filter(None, [*faults, _question_fault(order, key)])) or "every field is right"


class OrderScorer(PortableScorer):
    headlines = MappingProxyType(
        {
            "order_score": "The mean points, from 0 to 100, for placing, clarifying or rejecting "
            "orders."
        }
    )
    shares = ("capped",)
    repair_prompt = REPAIR_PROMPT
    needs_repair = staticmethod(needs_repair)

    def mark(
        self, item: Item, reply: Reply, max_tokens: int | None
    ) -> tuple[dict[str, float], str]:
        scored = score_reply(item, reply, max_tokens)
        return {"order_score": scored.points, "capped": float(scored.capped)}, scored.why
