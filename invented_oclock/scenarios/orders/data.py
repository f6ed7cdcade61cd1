"""A shop, what a customer said, and the key. Data only: see docs/reference/orders.md."""

from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, StringConstraints

from invented_oclock.tasks.orders.vocabulary import Decision, Fulfilment, Reason

Weekday = Literal["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Sku = Annotated[str, StringConstraints(pattern=r"^[A-Z0-9][A-Z0-9_.-]*$")]
Money = Annotated[Decimal, Field(ge=0, decimal_places=2)]
Count = Annotated[int, Field(strict=True, ge=1)]


class ShopTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Listing(ShopTable):
    sku: Sku
    name: Text
    aliases: tuple[Text, ...] = ()  # An alias that several listings share is ambiguous.
    price: Money


class Product(Listing):
    unit: Text
    stock: Annotated[int, Field(strict=True, ge=0)]
    substitute: Sku | None = None


class Bundle(Listing):
    contains: Annotated[dict[Sku, Count], Field(min_length=1)]


class Delivery(ShopTable):
    districts: Annotated[tuple[Text, ...], Field(min_length=1)]
    not_served: tuple[Text, ...] = ()  # Only to catch a misspelt district in the facts.
    minimum: Money = Decimal(0)
    same_day_until: time | None = None


class Shop(ShopTable):
    name: Text
    currency: Text
    now: NaiveDatetime  # The shop's own clock.
    zone: Text
    open_days: Annotated[tuple[Weekday, ...], Field(min_length=1)]
    closed_dates: tuple[date, ...] = ()
    not_sold: tuple[Text, ...] = ()  # Only to catch a misspelt name in the facts.
    delivery: Delivery
    products: Annotated[tuple[Product, ...], Field(min_length=1)]
    bundles: tuple[Bundle, ...] = ()


class OrderLine(ShopTable):
    name: Text | None = None  # A listing's name or alias, or one of `not_sold`.
    quantities: tuple[Count, ...] = ()  # Every exact figure that still stands.
    price: Money | None = None  # What the customer says that one unit costs.
    as_before: bool = False  # The product or the quantity is left to an earlier order.


class Swap(ShopTable):
    """The customer's permission to replace what is out of stock."""

    short: Text | None = None  # None covers every product.
    use: Text | None = None  # None means the shop's own substitute.
    whole: bool = False  # Replace every unit, and not only those that are lacking.


class Address(ShopTable):
    street: Text | None = None
    number: Text | None = None
    apartment: Text | None = None
    district: Text | None = None
    building: bool = False  # The customer says that it is a block of flats.


class Day(ShopTable):
    """Exactly one of `in_days`, `weekday`, `day_of_month` and `on`."""

    in_days: Annotated[int, Field(strict=True, ge=0, le=366)] | None = None
    weekday: Weekday | None = None
    next_week: bool = False  # With `weekday` only.
    day_of_month: Annotated[int, Field(strict=True, ge=1, le=31)] | None = None
    on: date | None = None


class Facts(ShopTable):
    """What a message says, once the customer's own corrections are applied."""

    items: tuple[OrderLine, ...] = ()
    swaps: tuple[Swap, ...] = ()
    fulfilment: tuple[Fulfilment, ...] = ()
    address: Address = Address()
    dates: tuple[Day, ...] = ()
    on_hold: bool = False
    accepts_price: bool = False


@dataclass(frozen=True, slots=True)
class OrderKey:
    """The right reply to one message, as a policy decides it."""

    decision: Decision
    reason: Reason
    items: dict[str, int]  # Units by product SKU, with no zeros.
    fulfilment: Fulfilment | None
    address: Address | None  # The facts' own address, unchanged.
    date: date | None
