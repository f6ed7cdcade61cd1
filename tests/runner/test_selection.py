from collections import Counter
from itertools import product

import pytest

from invented_oclock.core.items import Variant
from invented_oclock.core.options import Shard
from invented_oclock.runner.selection import select
from tests.runner.suites import twins

# Sorted by family, then variant, then difficulty: taking the first N would be badly skewed.
KINDS = product("abcdef", (Variant.SILENT, Variant.FLAGGED), ("easy", "medium", "hard"), range(2))
ITEMS = [item for number, kind in enumerate(KINDS) for item in twins(number, *kind[:3])]


def chosen(limit=None, shard=None, families=()):
    return list(select(ITEMS, families, limit, shard)[1].values())


def spread(values, kinds):
    counts = Counter(values)
    return max(counts.values()) - (min(counts.values()) if len(counts) == kinds else 0)


def test_a_limit_counts_scenarios_and_holds_every_smaller_limit():
    before = set()
    for limit in range(1, 75):
        items = chosen(limit)
        assert list(Counter(item.scenario for item in items).values()) == [2] * min(limit, 72)
        assert before <= set(items)
        before = set(items)


def test_a_limit_balances_families_and_the_variants_within_each():
    for limit in range(1, 73):
        gaps = [item for item in chosen(limit) if not item.key.answerable]
        assert spread((item.family for item in gaps), 6) <= 1
        assert spread((item.variant for item in gaps), 2) <= 1
        assert spread((item.variant for item in gaps if item.family == "a"), 2) <= 1


@pytest.mark.parametrize(("limit", "each"), [(18, 1), (36, 2)])
def test_a_limit_balances_difficulties_within_each_family(limit, each):
    counts = Counter((item.family, item.difficulty) for item in chosen(limit))
    assert list(counts.values()) == [2 * each] * 18


def test_a_limit_applies_to_the_chosen_families():
    assert Counter(item.family for item in chosen(4, families="bd")) == {"b": 4, "d": 4}


@pytest.mark.parametrize("count", [1, 2, 5, 6])
@pytest.mark.parametrize("limit", [None, 17])
def test_shards_split_the_selection_evenly_and_keep_twins_together(count, limit):
    shards = [chosen(limit, Shard(index, count)) for index in range(1, count + 1)]
    assert Counter(item for shard in shards for item in shard) == Counter(chosen(limit))
    assert max(map(len, shards)) - min(map(len, shards)) <= 2
    assert all(set(Counter(item.scenario for item in shard).values()) == {2} for shard in shards)


def test_a_larger_limit_moves_no_scenario_to_another_shard():
    shard = Shard(2, 3)
    assert set(chosen(10, shard)) < set(chosen(30, shard)) < set(chosen(None, shard))


def test_six_shards_of_six_families_each_get_every_family():
    assert {item.family for item in chosen(None, Shard(1, 6))} == set("abcdef")
