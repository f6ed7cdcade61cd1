"""Faults in a shop file that no single field shows. A slip of the pen must not become a key."""

from collections import Counter
from collections.abc import Iterable, Iterator

from invented_oclock.scenarios.orders.data import Day, Facts, Listing, Shop, Swap
from invented_oclock.solvers.crosscheck import agreed
from invented_oclock.solvers.problems import Convert, Refusal


def shop_faults(shop: Shop) -> Iterator[str]:
    listings = (*shop.products, *shop.bundles)
    for sku, count in Counter(each.sku for each in listings).items():
        if count > 1:
            yield f'the SKU "{sku}" is used {count} times. Each listing needs its own.'
    wanted = [(each.sku, each.substitute) for each in shop.products if each.substitute]
    wanted += [(each.sku, sku) for each in shop.bundles for sku in each.contains]
    for owner, sku in wanted:
        if sku == owner or sku not in {each.sku for each in shop.products}:
            yield f'"{owner}" refers to "{sku}", which must be the SKU of another product.'
    for name in shop.not_sold:
        if _matches(listings, name):
            yield f'"{name}" is both in the catalogue and in "not_sold".'
    if shop.delivery.same_day_until and shop.delivery.same_day_until.tzinfo:
        yield '"same_day_until" must be a time on the shop\'s own clock, with no offset.'
    try:
        agreed(Convert(shop.now, shop.zone, "UTC"))
    except Refusal as refusal:
        yield f'"now" and "zone" do not name one moment: {refusal}'


def facts_faults(shop: Shop, facts: Facts) -> Iterator[str]:
    for name in (line.name for line in facts.items if line.name):
        if not _matches((*shop.products, *shop.bundles), name) and name not in shop.not_sold:
            yield f'no listing is called "{name}". Correct it, or add it to "not_sold".'
    district = facts.address.district
    if district and district not in (*shop.delivery.districts, *shop.delivery.not_served):
        yield f'"{district}" is not among "districts". Correct it, or add it to "not_served".'
    for swap in facts.swaps:
        yield from _swap_faults(shop, swap)
    for day in facts.dates:
        yield from _day_faults(day)


def _swap_faults(shop: Shop, swap: Swap) -> Iterator[str]:
    if swap.short and not _matches(shop.products, swap.short):
        yield f'a swap\'s "short" is "{swap.short}", and no product is called that.'
    if swap.use and (count := _matches(shop.products, swap.use)) != 1:
        yield f'a swap\'s "use" must name one product, and "{swap.use}" names {count}.'


def _day_faults(day: Day) -> Iterator[str]:
    if sum(form is not None for form in (day.in_days, day.weekday, day.day_of_month, day.on)) != 1:
        yield 'a date needs exactly one of "in_days", "weekday", "day_of_month" and "on".'
    if day.next_week and not day.weekday:
        yield 'a date with "next_week" needs a "weekday".'


def _matches(listings: Iterable[Listing], name: str) -> int:
    return sum(name in (each.name, *each.aliases) for each in listings)
