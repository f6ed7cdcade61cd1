import ast
import random
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import get_args

import pytest

from invented_oclock.scenarios.orders import first_policy, second_policy
from invented_oclock.scenarios.orders.consistency import facts_faults, shop_faults
from invented_oclock.scenarios.orders.data import Facts, Shop, Weekday
from invented_oclock.tasks.orders.vocabulary import Reason

SKUS = ("A", "B", "C", "D")
WEEKDAYS = get_args(Weekday)
SHARED = {
    "invented_oclock.scenarios.orders.data",
    "invented_oclock.tasks.orders.vocabulary",
    "invented_oclock.solvers.crosscheck",
    "invented_oclock.solvers.problems",
}


def some(draw, make, *counts):
    return [make() for _ in range(draw.choice(counts))]


def random_shop(draw):
    """Small figures, so that stock, the minimum and the cut-off are often met exactly."""
    now = datetime(2027, 12, 20, draw.choice([0, 12, 23])) + timedelta(days=draw.randrange(80))
    products = [
        {
            "sku": sku,
            "name": sku,
            "aliases": ["A or B"] * (sku in "AB"),
            "unit": "each",
            "price": draw.randint(1, 2),
            "stock": draw.choice([0, 2, 3, 6, 20, 20]),
            "substitute": draw.choice([None, *(other for other in SKUS if other != sku)]),
        }
        for sku in SKUS
    ]
    contains = {sku: draw.randint(1, 2) for sku in draw.sample(SKUS, 2)}
    return Shop(
        name="Shop",
        currency="USD",
        now=now,
        zone="America/Lima",
        open_days=draw.sample(WEEKDAYS, 6),
        closed_dates=[now.date() + timedelta(days=draw.randrange(5))],
        not_sold=["ice"],
        delivery={
            "districts": ["Near"],
            "not_served": ["Far"],
            "minimum": draw.randrange(5),
            "same_day_until": draw.choice([None, time(12)]),
        },
        products=products,
        bundles=[{"sku": "BOX", "name": "box", "price": 3, "contains": contains}],
    )


def random_facts(draw, today):
    def seldom(rare, usual):
        return draw.choice(rare) if draw.random() < 0.06 else usual

    def line():
        return {
            "name": seldom([None, "ice", "A or B"], draw.choice([*SKUS, "box"])),
            "quantities": seldom([[], [1, 2], [2, 2]], [draw.randint(1, 4)]),
            "price": seldom([0, 1, 2], None),
            "as_before": seldom([True, False], False),
        }

    def swap():
        short, use = draw.choice([None, None, "A or B", *SKUS]), draw.choice([None, None, *SKUS])
        return {"short": short, "use": use, "whole": draw.random() < 0.4}

    def day():
        forms = [
            {"in_days": draw.choice([0, 0, 1, 7, 366])},
            {"weekday": draw.choice(WEEKDAYS), "next_week": draw.random() < 0.5},
            {"day_of_month": draw.choice([1, today.day, 29, 30, 31])},
            {"on": today + timedelta(days=draw.randint(-1, 2))},
        ]
        return draw.choice(forms)

    return Facts(
        items=some(draw, line, 0, *[1, 2, 3] * 6),
        swaps=some(draw, swap, 0, 1, 2, 3),
        fulfilment=some(draw, lambda: draw.choice(["DELIVERY", "PICKUP"]), 0, 1, 1, 1, 1, 1, 2),
        address={
            "street": seldom([None], "Calle Uno"),
            "number": seldom([None], "1"),
            "apartment": draw.choice([None, "2B"]),
            "district": seldom([None, "Far", "Far"], "Near"),
            "building": draw.random() < 0.2,
        },
        dates=some(draw, day, 0, 1, 1, 1, 1, 2),
        on_hold=seldom([True], False),
        accepts_price=draw.random() < 0.3,
    )


def test_both_policies_give_one_ruling_on_random_shops_and_facts():
    draw, reasons = random.Random(144), set()
    for _ in range(200):
        shop = random_shop(draw)
        assert not list(shop_faults(shop))
        for facts in (random_facts(draw, shop.now.date()) for _ in range(10)):
            assert not list(facts_faults(shop, facts))
            ruling = first_policy.decide(shop, facts)
            assert second_policy.decide(shop, facts) == ruling, (shop, facts)
            reasons.add(ruling.reason)
    assert reasons == set(Reason)


@pytest.mark.parametrize("policy", [first_policy, second_policy])
def test_neither_policy_imports_the_other_or_any_shared_logic(policy):
    imported = set()
    for node in ast.walk(ast.parse(Path(policy.__file__).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            imported.add("." * node.level + (node.module or ""))
        elif isinstance(node, ast.Import):
            imported.update(each.name for each in node.names)
    plain = {"collections", "collections.abc", "datetime", "decimal", "typing"}
    assert imported - plain == SHARED
