"""Checking an order suite. Only the shipped one has its shop at hand, to derive the keys again."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

from invented_oclock.core.items import Item
from invented_oclock.scenarios.orders.items import build_items
from invented_oclock.scenarios.orders.shop_file import SHIPPED_SHOP
from invented_oclock.scenarios.scheduling.proofs.stored import Failure
from invented_oclock.tasks.orders.vocabulary import Reason

SHIPPED_ORDERS = "orders-v1"


def failures_of_form(twins: Sequence[Item], whole: bool) -> Iterator[Failure]:
    """What can be told without the shop. A filtered export is not `whole`."""
    if whole and sorted(item.key.answerable for item in twins) != [False, True]:
        yield Failure(twins[0].scenario, "it is not one valid order and one twin")
    for item in twins:
        reason = item.context["expect"]["reason"]
        if reason not in list(Reason) or (reason == Reason.READY) != item.key.answerable:
            yield Failure(item.id, f"the policy never gives {reason} with this decision")
        if not any(item.prompt in message.content for message in item.messages):
            yield Failure(item.id, "its messages do not hold its prompt")


def failures_against_shipped_shop(items: Sequence[Item]) -> Iterator[Failure]:
    derived = {item.id: item for item in build_items(SHIPPED_SHOP)}
    for item in items:
        right = derived.pop(item.id, None)
        if why := _difference(item, right) if right else "the shop file has no such message":
            yield Failure(item.id, why)
    for missing in derived:
        yield Failure(missing, "this twin is missing from the file")


def _difference(item: Item, right: Item) -> str | None:
    for name, value in right.context["expect"].items():
        if (stored := item.context["expect"][name]) != value:
            return f"the key's {name} is {stored}, but both policies give {value}"
    for name in (field.name for field in fields(Item) if field.compare):
        if getattr(item, name) != getattr(right, name):
            return f'its "{name}" is not what the shop file gives'
    return None
