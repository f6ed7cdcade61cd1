import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from statistics import mean

import pytest

from invented_oclock.core.errors import BadInput, ProofFailed
from invented_oclock.scenarios.orders import first_policy
from invented_oclock.scenarios.orders.data import Facts
from invented_oclock.scenarios.orders.items import agreed_key, build_items
from invented_oclock.scenarios.orders.shop_file import SHIPPED_SHOP, read_shop_file
from invented_oclock.storage.suites import load_suite, write_suite
from invented_oclock.tasks.orders.baselines import (
    always_ask_reply,
    always_place_reply,
    oracle_reply,
)
from invented_oclock.tasks.orders.scoring import score
from invented_oclock.tasks.orders.vocabulary import Reason
from tests.orders.shops import bakery_file


@pytest.fixture(scope="module")
def items():
    return build_items(SHIPPED_SHOP)


def test_the_manuals_shop_gives_a_valid_order_and_its_twin(tmp_path):
    valid, twin = build_items(bakery_file(tmp_path))
    assert (valid.id, valid.key.expected) == ("filling-01-intact", "PLACE_ORDER")
    assert (twin.id, twin.key.expected, twin.evidence) == ("filling-01-silent", None, "authored")
    assert valid.messages[0] == twin.messages[0]
    assert twin.context["expect"] == {
        "decision": "ASK_CLARIFICATION",
        "reason": "UNCLEAR_PRODUCT",
        "items": [],
        "fulfilment": "PICKUP",
        "address": None,
        "date": "2027-03-19",
    }


def test_a_valid_side_that_cannot_be_placed_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r'"filling-01", valid: .*REJECT \(OUT_OF_STOCK\)'):
        build_items(bakery_file(tmp_path, "stock = 12", "stock = 5"))


def test_a_bug_in_one_policy_stops_the_build(tmp_path, monkeypatch):
    decide = first_policy.decide
    monkeypatch.setattr(first_policy, "decide", lambda *given: replace(decide(*given), date=None))
    with pytest.raises(ProofFailed, match=r'"filling-01", valid: the two .* disagree on date'):
        build_items(bakery_file(tmp_path))


def test_the_policies_agree_on_shuffled_facts_on_every_weekday():
    file, draw = read_shop_file(SHIPPED_SHOP), random.Random(9)
    pool = [pair.facts(side) for pair in file.pairs for side in (pair.valid, pair.twin)]
    reasons = set()
    for _ in range(1500):
        mixed = {name: getattr(draw.choice(pool), name) for name in Facts.model_fields}
        mixed["items"] += draw.choice([(), draw.choice(pool).items])
        now = file.shop.now + timedelta(hours=draw.randrange(168))
        reasons.add(agreed_key(file.shop.model_copy(update={"now": now}), Facts(**mixed)).reason)
    assert reasons == set(Reason)


def test_the_shipped_pairs_reach_every_rule(items):
    keys = [item.context["expect"] for item in items]
    assert {key["reason"] for key in keys} == set(Reason)
    decisions = Counter(key["decision"] for key in keys)
    assert decisions == {"PLACE_ORDER": 72, "ASK_CLARIFICATION": 44, "REJECT": 28}


def test_the_oracle_scores_100_and_neither_blind_policy_reaches_60(items):
    def points(reply):
        return mean(score(item, reply(item)).points for item in items)

    assert points(oracle_reply) == 100
    assert max(points(always_place_reply), points(always_ask_reply)) < 60


def test_a_suite_file_keeps_the_keys(items, tmp_path):
    write_suite(tmp_path / "orders.jsonl", {}, items)
    assert load_suite(str(tmp_path / "orders.jsonl")).items == tuple(items)
