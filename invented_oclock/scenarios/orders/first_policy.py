"""The policy, written once. `second_policy` writes it again, and neither may use the other."""

from collections import Counter
from datetime import date, datetime, time
from decimal import Decimal
from typing import cast, get_args

from invented_oclock.scenarios.orders.data import (
    Address,
    Bundle,
    Day,
    Facts,
    Listing,
    OrderKey,
    Product,
    Shop,
    Weekday,
)
from invented_oclock.solvers.crosscheck import agreed
from invented_oclock.solvers.problems import DueDate, NthOccurrence
from invented_oclock.tasks.orders.vocabulary import Decision, Fulfilment, Reason

_DECISIONS = {
    Reason.READY: Decision.PLACE_ORDER,
    Reason.NOT_SOLD: Decision.REJECT,
    Reason.OUT_OF_STOCK: Decision.REJECT,
    Reason.OUT_OF_AREA: Decision.REJECT,
    Reason.BELOW_MINIMUM: Decision.REJECT,
    Reason.DATE_UNAVAILABLE: Decision.REJECT,
}


def decide(shop: Shop, facts: Facts) -> OrderKey:
    unclear = _unclear_items(shop, facts)
    items = {} if unclear else _supplied(shop, facts)
    mode = facts.fulfilment[0] if len(set(facts.fulfilment)) == 1 else None
    delivered = mode is Fulfilment.DELIVERY
    address = facts.address if delivered and _complete(facts.address) else None
    days = {_resolved(shop.now.date(), day) for day in facts.dates}
    day = days.pop() if len(days) == 1 else None
    reason = (
        (Reason.NOT_CONFIRMED if facts.on_hold else None)
        or unclear
        or (None if items else Reason.OUT_OF_STOCK)
        or (Reason.PRICE_MISMATCH if _misquoted(shop, facts) else None)
        or (None if mode else Reason.UNCLEAR_FULFILMENT)
        or (_undeliverable(shop, facts, address) if delivered else None)
        or _unschedulable(shop, day, delivered)
        or Reason.READY
    )
    decision = _DECISIONS.get(reason, Decision.ASK_CLARIFICATION)
    return OrderKey(decision, reason, items, mode, address, day)


def _named(shop: Shop, name: str | None) -> list[Listing]:
    return [each for each in (*shop.products, *shop.bundles) if name in (each.name, *each.aliases)]


def _unclear_items(shop: Shop, facts: Facts) -> Reason | None:
    lines = facts.items
    if any(line.as_before for line in lines):
        return Reason.NO_HISTORY
    if any(line.name and not _named(shop, line.name) for line in lines):
        return Reason.NOT_SOLD
    if not lines or any(len(_named(shop, line.name)) != 1 for line in lines):
        return Reason.UNCLEAR_PRODUCT
    if any(len(set(line.quantities)) != 1 for line in lines):
        return Reason.UNCLEAR_QUANTITY
    return None


def _asked(shop: Shop, facts: Facts) -> list[tuple[Listing, int]]:
    return [(_named(shop, line.name)[0], line.quantities[0]) for line in facts.items]


def _supplied(shop: Shop, facts: Facts) -> dict[str, int]:
    """Empty if the stock cannot cover the order."""
    wanted: Counter[str] = Counter()
    for listing, quantity in _asked(shop, facts):
        parts = listing.contains if isinstance(listing, Bundle) else {listing.sku: 1}
        wanted.update({sku: units * quantity for sku, units in parts.items()})
    supplied = wanted.copy()
    for product in shop.products:
        if wanted[product.sku] > product.stock:
            supplied.update(_swapped(shop, facts, product, wanted[product.sku]))
    enough = all(supplied[product.sku] <= product.stock for product in shop.products)
    return dict(+supplied) if enough else {}


def _swapped(shop: Shop, facts: Facts, product: Product, wanted: int) -> dict[str, int]:
    """The change in units that the first swap to cover this product makes."""
    covers = (None, product.name, *product.aliases)
    swap = next((each for each in facts.swaps if each.short in covers), None)
    if swap is None:
        return {}
    other = _named(shop, swap.use)[0].sku if swap.use else product.substitute
    if other is None or other == product.sku:
        return {}
    moved = wanted if swap.whole else wanted - product.stock
    return {product.sku: -moved, other: moved}


def _misquoted(shop: Shop, facts: Facts) -> bool:
    quoted = (line for line in facts.items if line.price is not None)
    wrong = any(line.price != _named(shop, line.name)[0].price for line in quoted)
    return wrong and not facts.accepts_price


def _complete(address: Address) -> bool:
    lacks_apartment = address.building and not address.apartment
    return bool(address.street and address.number and address.district) and not lacks_apartment


def _undeliverable(shop: Shop, facts: Facts, address: Address | None) -> Reason | None:
    if address is None:
        return Reason.INCOMPLETE_ADDRESS
    if address.district not in shop.delivery.districts:
        return Reason.OUT_OF_AREA
    total = sum((listing.price * units for listing, units in _asked(shop, facts)), Decimal(0))
    return Reason.BELOW_MINIMUM if total < shop.delivery.minimum else None


def _unschedulable(shop: Shop, day: date | None, delivered: bool) -> Reason | None:
    if day is None:
        return Reason.UNCLEAR_DATE
    today, limit = shop.now.date(), shop.delivery.same_day_until
    closed = day in shop.closed_dates or get_args(Weekday)[day.weekday()] not in shop.open_days
    too_late = delivered and day == today and limit is not None and shop.now.time() > limit
    return Reason.DATE_UNAVAILABLE if day < today or closed or too_late else None


def _resolved(today: date, day: Day) -> date:
    if day.on:
        return day.on
    if day.day_of_month:
        return _first(today, f"FREQ=MONTHLY;BYMONTHDAY={day.day_of_month}")
    if not day.weekday:
        return _later(today, day.in_days or 0)
    start = _later(today, 1)
    if day.next_week:
        start = _first(start, "FREQ=WEEKLY;BYDAY=MO")
    return _first(start, f"FREQ=WEEKLY;BYDAY={day.weekday}")


def _later(start: date, days: int) -> date:
    return cast(date, agreed(DueDate(start, days=days)))


def _first(start: date, rule: str) -> date:
    return cast(datetime, agreed(NthOccurrence(datetime.combine(start, time()), rule, 1))).date()
