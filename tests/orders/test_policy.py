"""Rulings for the shipped shop, on Tuesday 27 April 2027 at 15:20."""

from datetime import date, datetime

import pytest

from invented_oclock.scenarios.orders.data import Facts
from invented_oclock.scenarios.orders.items import agreed_key
from invented_oclock.scenarios.orders.shop_file import SHIPPED_SHOP, read_shop_file

SHOP = read_shop_file(SHIPPED_SHOP).shop
HOME = {"street": "Calle Uno", "number": "1", "district": "Loma Clara"}


def line(name, *quantities, **more):
    return {"name": name, "quantities": quantities, **more}


def ruling(shop=SHOP, **changes):
    valid = {"items": [line("aceite", 2)], "fulfilment": ["DELIVERY"], "dates": [{"in_days": 1}]}
    return agreed_key(shop, Facts.model_validate(valid | {"address": HOME} | changes))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "READY"),
        ({"on_hold": True, "items": []}, "NOT_CONFIRMED"),
        ({"items": [line("hielo", 1), {"as_before": True}]}, "NO_HISTORY"),
        ({"items": [line("leche", 1), line("hielo", 1)]}, "NOT_SOLD"),
        ({"items": [line("aceite"), line("tortillas", 1)]}, "UNCLEAR_PRODUCT"),
        ({"items": [line("fresas", 1, 2)]}, "UNCLEAR_QUANTITY"),
        ({"items": [line("papaya", 3, price=1), line("lechosa", 2)]}, "OUT_OF_STOCK"),
        ({"items": [line("aceite", 2, price=4)], "fulfilment": []}, "PRICE_MISMATCH"),
        ({"items": [line("aceite", 2, price=1)], "accepts_price": True}, "READY"),
        ({"fulfilment": ["DELIVERY", "PICKUP"], "address": {}}, "UNCLEAR_FULFILMENT"),
        ({"address": HOME | {"building": True}, "dates": []}, "INCOMPLETE_ADDRESS"),
        ({"address": HOME | {"district": "Punta Bruma"}, "dates": []}, "OUT_OF_AREA"),
        ({"items": [line("leche entera", 4)], "dates": []}, "BELOW_MINIMUM"),
        ({"items": [line("leche entera", 5)]}, "READY"),
        ({"dates": [{"weekday": "TH"}, {"day_of_month": 30}]}, "UNCLEAR_DATE"),
        ({"dates": [{"in_days": 0}]}, "DATE_UNAVAILABLE"),
        ({"dates": [{"in_days": 0}], "fulfilment": ["PICKUP"]}, "READY"),
        ({"dates": [{"weekday": "SA"}]}, "DATE_UNAVAILABLE"),
        ({"dates": [{"weekday": "SU"}]}, "DATE_UNAVAILABLE"),
        ({"dates": [{"on": "2027-04-26"}]}, "DATE_UNAVAILABLE"),
    ],
)
def test_the_first_rule_that_applies_gives_the_reason(changes, reason):
    assert ruling(**changes).reason == reason


def test_a_delivery_asked_for_at_the_limit_is_in_time():
    shop = SHOP.model_copy(update={"now": datetime(2027, 4, 27, 14)})
    assert ruling(shop, dates=[{"in_days": 0}]).reason == "READY"


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ({"in_days": 7}, date(2027, 5, 4)),
        ({"weekday": "TU"}, date(2027, 5, 4)),
        ({"weekday": "WE"}, date(2027, 4, 28)),
        ({"weekday": "WE", "next_week": True}, date(2027, 5, 5)),
        ({"weekday": "MO", "next_week": True}, date(2027, 5, 3)),
        ({"day_of_month": 27}, date(2027, 4, 27)),
        ({"day_of_month": 31}, date(2027, 5, 31)),
    ],
)
def test_a_relative_date_counts_from_the_shops_today(day, expected):
    assert ruling(dates=[day]).date == expected


@pytest.mark.parametrize(
    ("lines", "swap", "items"),
    [
        ([line("queso fresco", 5)], {}, {"QUESO-F": 3, "QUESO-M": 2}),
        ([line("queso fresco", 5)], {"whole": True}, {"QUESO-M": 5}),
        ([line("queso fresco", 3)], {"whole": True}, {"QUESO-F": 3}),
        ([line("queso fresco", 5)], {"short": "papaya"}, {}),
        ([line("papaya", 5)], {}, {}),
        ([line("papaya", 5)], {"use": "ananá"}, {"PAPAYA": 4, "PINA": 1}),
        ([line("fresas", 5), line("moras", 5)], {}, {}),
        ([line("combo tropical", 2)], {}, {"PINA": 2, "PAPAYA": 2, "MORA": 2}),
    ],
)
def test_only_what_is_short_and_allowed_is_replaced(lines, swap, items):
    assert ruling(items=lines, swaps=[swap]).items == items


def test_a_clarification_keeps_the_fields_that_are_settled():
    held = ruling(on_hold=True)
    assert (held.decision, held.items) == ("ASK_CLARIFICATION", {"ACEITE": 2})
    assert (held.address.number, held.date) == ("1", date(2027, 4, 28))
    assert ruling(fulfilment=["PICKUP"]).address is None
