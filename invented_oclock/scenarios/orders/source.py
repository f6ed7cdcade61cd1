"""Checking an order suite. Only the shipped one has its shop at hand, to derive the keys again."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from types import MappingProxyType

from invented_oclock.core.items import Item
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.scenarios.source import Failure, Passage, Source
from invented_oclock.tasks.orders.scoring import is_order
from invented_oclock.tasks.orders.vocabulary import MAX_QUESTION_WORDS, Decision, Reason

_DERIVED = (
    "Every order's key holds: both policies derived it again from the shipped shop file. "
    "Not checked: that each message says the facts recorded for it."
)
_NOT_DERIVED = (
    "The orders are well formed. Not checked: their keys, since a suite holds neither the shop's "
    "data nor the facts. `oclock import SHOP.toml` derives them by both policies; the same hash "
    "means the same keys. Nothing checks that a message says the facts recorded for it."
)


class OrderSource(Source):
    name = "orders"
    families = MappingProxyType({})  # Orders are written in a shop file, and never drawn.

    def __init__(self) -> None:
        self._seen: list[Item] = []
        self._derived = False

    def claims(self, twins: Sequence[Item]) -> bool:
        return all(map(is_order, twins))

    def prove_again(self, twins: Sequence[Item], whole: bool) -> Iterator[Failure]:
        """The checks that need no shop file."""
        self._seen += twins
        if whole and sorted(item.key.answerable for item in twins) != [False, True]:
            yield Failure(twins[0].scenario, "it is not one valid order and one twin")
        for item in twins:
            reason = item.context["expect"]["reason"]
            if reason not in list(Reason) or (reason == Reason.READY) != item.key.answerable:
                yield Failure(item.id, f"the policy never gives {reason} with this decision")
            if not any(item.prompt in message.content for message in item.messages):
                yield Failure(item.id, "its messages do not hold its prompt")

    def prove_suite(self, hashes: Sequence[object]) -> Iterator[Failure]:
        if SHIPPED["orders-v1"].hash not in hashes:
            return
        from invented_oclock.scenarios.orders.items import build_items
        from invented_oclock.scenarios.orders.shop_file import SHIPPED_SHOP

        self._derived = True
        derived = {item.id: item for item in build_items(SHIPPED_SHOP)}
        for item in self._seen:
            right = derived.pop(item.id, None)
            if why := _difference(item, right) if right else "the shop file has no such message":
                yield Failure(item.id, why)
        for missing in derived:
            yield Failure(missing, "this twin is missing from the file")

    def conclusion(self) -> str:
        return _DERIVED if self._derived else _NOT_DERIVED

    def explain(self, twins: Sequence[Item]) -> Iterator[Passage]:
        for item in twins:
            key = item.context["expect"]
            asks = key["decision"] == Decision.ASK_CLARIFICATION
            rows = {
                "decision": f"{key['decision']} ({key['reason']})",
                "items": ", ".join(f"{line['quantity']} x {line['sku']}" for line in key["items"]),
                **{name: key[name] for name in ("fulfilment", "address", "date")},
                "question": f"any one, of at most {MAX_QUESTION_WORDS} words" if asks else None,
            }
            lines = [f"{name + ':':12}{value or 'none'}" for name, value in rows.items()]
            yield Passage("Right reply", f"to {item.id}, on {item.context['today']}", lines)


def _difference(item: Item, right: Item) -> str | None:
    for name, value in right.context["expect"].items():
        if (stored := item.context["expect"][name]) != value:
            return f"the key's {name} is {stored}, but both policies give {value}"
    for name in (field.name for field in fields(Item) if field.compare):
        if getattr(item, name) != getattr(right, name):
            return f'its "{name}" is not what the shop file gives'
    return None
