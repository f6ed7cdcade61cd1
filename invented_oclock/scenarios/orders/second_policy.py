"""The policy of docs/reference/orders.md, written again. It borrows nothing from the first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple, TypeVar, cast, get_args

from invented_oclock.scenarios.orders.data import (
    Address,
    Bundle,
    Day,
    Facts,
    Listing,
    OrderKey,
    OrderLine,
    Product,
    Shop,
    Swap,
    Weekday,
)
from invented_oclock.solvers.crosscheck import agreed
from invented_oclock.solvers.problems import NthOccurrence, ShiftDays
from invented_oclock.tasks.orders.vocabulary import Decision, Fulfilment, Reason

_T = TypeVar("_T")

_DECISIONS = {
    Reason.NOT_SOLD: Decision.REJECT,
    Reason.OUT_OF_STOCK: Decision.REJECT,
    Reason.OUT_OF_AREA: Decision.REJECT,
    Reason.BELOW_MINIMUM: Decision.REJECT,
    Reason.DATE_UNAVAILABLE: Decision.REJECT,
    Reason.READY: Decision.PLACE_ORDER,
}


class _Settled(NamedTuple):
    """A line with one listing and one quantity."""

    listing: Listing
    quantity: int
    quoted_wrongly: bool


def decide(shop: Shop, facts: Facts) -> OrderKey:
    """Finds every rule that applies. `Reason` is in the rules' order, so its first one wins."""
    faults = set(_line_faults(shop, facts.items))
    lines = [] if faults else [_settled(shop, line) for line in facts.items]
    units = _after_swaps(shop, _units(lines), facts.swaps)
    if any(units[product.sku] > product.stock for product in shop.products):
        faults.add(Reason.OUT_OF_STOCK)
    items = {} if faults else dict(units)

    mode = _only(facts.fulfilment)
    day = _only(_date_of(each, shop.now) for each in facts.dates)
    faults.update(_consent_faults(facts, lines))
    faults.update(_handover_faults(shop, mode, facts.address, lines))
    faults.update(_date_faults(shop, mode, day))

    reason = next((each for each in Reason if each in faults), Reason.READY)
    address = facts.address if mode is Fulfilment.DELIVERY and _complete(facts.address) else None
    decision = _DECISIONS.get(reason, Decision.ASK_CLARIFICATION)
    return OrderKey(decision, reason, items, mode, address, day)


def _only(values: Iterable[_T]) -> _T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _called(listing: Listing, name: str | None) -> bool:
    return name == listing.name or name in listing.aliases


def _matches(shop: Shop, name: str | None) -> list[Listing]:
    return [each for each in (*shop.products, *shop.bundles) if _called(each, name)]


def _line_faults(shop: Shop, lines: tuple[OrderLine, ...]) -> Iterator[Reason]:
    if not lines:
        yield Reason.UNCLEAR_PRODUCT
    for line in lines:
        found = len(_matches(shop, line.name))
        if line.as_before:
            yield Reason.NO_HISTORY
        if line.name is not None and found == 0:
            yield Reason.NOT_SOLD
        if found != 1:
            yield Reason.UNCLEAR_PRODUCT
        if _only(line.quantities) is None:
            yield Reason.UNCLEAR_QUANTITY


def _settled(shop: Shop, line: OrderLine) -> _Settled:
    (listing,) = _matches(shop, line.name)
    return _Settled(listing, line.quantities[0], line.price not in (None, listing.price))


def _units(lines: list[_Settled]) -> Counter[str]:
    units: Counter[str] = Counter()
    for listing, quantity, _ in lines:
        parts = listing.contains if isinstance(listing, Bundle) else {listing.sku: 1}
        units.update({sku: each * quantity for sku, each in parts.items()})
    return units


def _after_swaps(shop: Shop, asked: Counter[str], swaps: tuple[Swap, ...]) -> Counter[str]:
    # Every move is sized from `asked`, so units that have moved cannot move again.
    units = asked.copy()
    for product in shop.products:
        lacking = asked[product.sku] - product.stock
        swap = next((s for s in swaps if s.short is None or _called(product, s.short)), None)
        if lacking > 0 and swap and (replacement := _replacement(shop, product, swap)):
            moved = asked[product.sku] if swap.whole else lacking
            units[product.sku] -= moved
            units[replacement] += moved
    return +units


def _replacement(shop: Shop, product: Product, swap: Swap) -> str | None:
    if swap.use is None:
        return product.substitute
    (named,) = _matches(shop, swap.use)
    return named.sku


def _consent_faults(facts: Facts, lines: list[_Settled]) -> Iterator[Reason]:
    if facts.on_hold:
        yield Reason.NOT_CONFIRMED
    if not facts.accepts_price and any(line.quoted_wrongly for line in lines):
        yield Reason.PRICE_MISMATCH


def _complete(address: Address) -> bool:
    if address.building and address.apartment is None:
        return False
    return None not in (address.street, address.number, address.district)


def _handover_faults(
    shop: Shop, mode: Fulfilment | None, address: Address, lines: list[_Settled]
) -> Iterator[Reason]:
    if mode is None:
        yield Reason.UNCLEAR_FULFILMENT
    if mode is not Fulfilment.DELIVERY:
        return
    if not _complete(address):
        yield Reason.INCOMPLETE_ADDRESS
    if address.district not in shop.delivery.districts:
        yield Reason.OUT_OF_AREA
    if sum(line.quantity * line.listing.price for line in lines) < shop.delivery.minimum:
        yield Reason.BELOW_MINIMUM


def _date_faults(shop: Shop, mode: Fulfilment | None, day: date | None) -> Iterator[Reason]:
    if day is None:
        yield Reason.UNCLEAR_DATE
        return
    today, cutoff = shop.now.date(), shop.delivery.same_day_until
    closed = get_args(Weekday)[day.weekday()] not in shop.open_days or day in shop.closed_dates
    van_gone = mode is Fulfilment.DELIVERY and cutoff is not None and shop.now.time() > cutoff
    if day < today or closed or (day == today and van_gone):
        yield Reason.DATE_UNAVAILABLE


def _date_of(day: Day, now: datetime) -> date:
    if day.on is not None:
        return day.on
    if day.in_days is not None:
        return _later(now, day.in_days).date()
    if day.day_of_month is not None:
        return _first(now, f"FREQ=MONTHLY;BYMONTHDAY={day.day_of_month}").date()
    start = _later(now, 1)
    if day.next_week:
        start = _first(start, "FREQ=DAILY;BYDAY=MO")
    return _first(start, f"FREQ=DAILY;BYDAY={day.weekday}").date()


def _later(start: datetime, days: int) -> datetime:
    # With no zone: only the date matters, and a clock change must not refuse it.
    return cast(datetime, agreed(ShiftDays(start, None, days, None)))


def _first(start: datetime, rule: str) -> datetime:
    # A rule has whole seconds, so a fraction would put today's occurrence before its start.
    return cast(datetime, agreed(NthOccurrence(start.replace(microsecond=0), rule, 1)))
