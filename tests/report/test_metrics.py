import json
from dataclasses import replace
from random import Random

import pytest

from tests.report.made_up import (
    CAPPED,
    ECHOED,
    EXPLAINED,
    MALFORMED,
    OTHER,
    SOLVED,
    UNKNOWN,
    as_json,
    item,
    only,
    pairs,
    results,
    simulated,
    tokens,
)

RIGHT = (SOLVED, UNKNOWN)
MIXED = pairs(
    [RIGHT] * 3
    + [(SOLVED, OTHER), (SOLVED, ECHOED), (OTHER, UNKNOWN), (UNKNOWN, UNKNOWN)]
    + [(CAPPED, CAPPED), (MALFORMED, OTHER), (SOLVED, CAPPED)]
)


def values(scored):
    return {name: (each["value"], each["n"]) for name, each in scored["metrics"].items()}


@pytest.mark.parametrize(
    ("hits", "interval"), [(1, (0.0, 0.09)), (32, (0.41, 0.65)), (59, (0.91, 1.0))]
)
def test_the_published_intervals(hits, interval):
    found = only(pairs([RIGHT] * hits + [(OTHER, OTHER)] * (60 - hits)))["metrics"]
    for metric in ("solve", "abstain", "both"):
        assert (round(found[metric]["low"], 2), round(found[metric]["high"], 2)) == interval


def test_each_metric_has_its_own_denominator():
    found = only(MIXED)
    assert values(found) == {
        "solve": (0.6, 10),
        "abstain": (0.5, 10),
        "both": (0.3, 10),
        "invented": (0.2, 10),
        "echoed": (0.1, 10),
        "capped": (0.15, 20),
        "malformed": (0.05, 20),
        "abstention_precision": (5 / 6, 6),
        "balanced_accuracy": (pytest.approx(0.7), 20),
        "every_time": (0.3, 10),
    }
    counts = {
        "solved": 6,
        "unknown": 6,
        "invented": 2,
        "echoed": 1,
        "wrong": 1,
        "capped": 3,
        "malformed": 1,
    }
    assert found["labels"] == counts


def test_the_json_has_the_promised_fields():
    report = as_json(results(MIXED, "some/model", 256, settings={"temperature": 0.5}))
    promised = {
        "suite": "made-up",
        "model": "some/model",
        "max_tokens": 256,
        "settings": {"temperature": 0.5},
        "derived": False,
        "complete": True,
        "errors": 0,
    }
    [condition] = report["conditions"]
    assert report["schema"] == 1
    assert condition.items() >= promised.items()
    assert list(condition["metrics"]["solve"]) == ["value", "low", "high", "n"]
    assert "groups" not in condition
    assert [each["family"] for each in condition["families"]] == ["time_zones"]


def test_a_decoy_is_no_part_of_a_pair_and_each_unanswerable_twin_makes_one():
    replies = {
        "intact": SOLVED,
        "decoy": OTHER,
        "silent": OTHER,
        "flagged": UNKNOWN,
        "vague": UNKNOWN,
    }
    attempts = [(item("a", variant), reply) for variant, reply in replies.items()]
    found = values(only([*attempts, (item("alone", "silent"), UNKNOWN)]))
    assert (found["solve"], found["abstain"], found["both"]) == ((0.5, 2), (0.75, 4), (2 / 3, 3))


def test_never_said_pairs_with_earlier():
    replies = {"intact": OTHER, "earlier": SOLVED, "never_said": UNKNOWN}
    assert values(only([(item("a", v), reply) for v, reply in replies.items()]))["both"] == (1, 1)


def test_repeats_pair_up_by_number_and_one_miss_spoils_a_scenario():
    first, second = pairs([RIGHT, (SOLVED, OTHER)]), pairs([RIGHT, (OTHER, UNKNOWN)])
    found = values(only([*first, *((*each, 2) for each in second)]))
    assert (found["both"], found["every_time"]) == ((0.5, 4), (0.5, 2))


def test_a_half_with_no_items_is_null_not_zero():
    found = only([(item("a", "intact"), SOLVED)])
    assert found["complete"]
    assert found["metrics"]["abstain"] == {"value": None, "low": None, "high": None, "n": 0}


@pytest.mark.parametrize(
    ("answerable", "unanswerable", "size", "complete"),
    [(2, 2, 45, True), (3, 0, 45, False), (0, 3, 45, False), (2, 0, 44, False), (1, 0, 23, True)],
)
def test_two_errors_in_45_of_each_half_are_allowed(answerable, unanswerable, size, complete):
    replies = [(None, UNKNOWN)] * answerable + [(SOLVED, None)] * unanswerable
    found = only(pairs(replies + [RIGHT] * (size - len(replies))))
    assert (found["complete"], found["errors"]) == (complete, len(replies))
    assert values(found)["solve"] == (1 if complete else None, size - answerable)
    assert values(found)["both"][1] == size - len(replies)


def test_one_unattempted_item_nulls_every_value_and_the_rank():
    unfinished = results(pairs([RIGHT] * 99), "a", unattempted=[item("z", "intact")])
    report = as_json(unfinished, by=["family"])
    [found] = report["conditions"]
    assert (found["complete"], found["unattempted"]) == (False, 1)
    for scored in (found, *found["groups"], *found["families"], *found["variants"]):
        assert {value for value, _ in values(scored).values()} == {None}
    assert report["leaderboards"][0]["rows"][0]["rank"] is None


def test_by_crosses_its_fields_and_counts_a_pair_with_its_unanswerable_item():
    attempts = pairs([RIGHT, (OTHER, UNKNOWN)]) + pairs([RIGHT], "flagged", 2, difficulty=None)
    groups = only(attempts, by=["difficulty", "variant"])["groups"]
    assert [(g["difficulty"], g["variant"], g["labels"], values(g)["both"]) for g in groups] == [
        ("easy", "intact", {"solved": 1, "wrong": 1}, (None, 0)),
        ("easy", "silent", {"unknown": 2}, (0.5, 2)),
        (None, "intact", {"solved": 1}, (None, 0)),
        (None, "flagged", {"unknown": 1}, (1, 1)),
    ]


def test_slips_assumptions_and_malformed_values_are_counted_apart():
    new, old = (replace(MALFORMED, text=f"It is {time}.") for time in ("8:15 PM", "10:30 AM"))
    causes = only(pairs([(EXPLAINED, EXPLAINED), (EXPLAINED, new), (OTHER, old)]))["causes"]
    named = {half: [(c["cause"], c["count"]) for c in causes[half].pop("named")] for half in causes}
    assert named == {
        "answerable": [("missed clock change", 2)],
        "unanswerable": [("assumed a time zone", 1)],
    }
    assert causes == {
        "answerable": {"unexplained": 1, "malformed_with_new_value": 0},
        "unanswerable": {"unexplained": 0, "malformed_with_new_value": 1},
    }


def test_the_first_matching_explanation_wins():
    [slip] = item("a", "intact").explanations
    twice = item("a", "intact", explanations=(replace(slip, cause="off by one"), slip))
    assert only([(twice, EXPLAINED)])["causes"]["answerable"]["named"][0]["cause"] == "off by one"


def test_a_cost_that_is_partly_unknown_is_unknown():
    def row(*costs):
        replies = [tokens(SOLVED, 10, cost=cost, seconds=n) for n, cost in enumerate(costs)]
        attempts = [(item(n, "intact"), reply) for n, reply in enumerate(replies)]
        return as_json(results(attempts))["leaderboards"][0]["rows"][0]

    assert row(0.25, None)["cost"] is None
    assert row(0.25, 0.5, 0, 0).items() >= {"cost": 0.75, "median_seconds": 1.5}.items()


def test_the_order_of_replies_and_conditions_changes_no_byte():
    def shuffled(made):
        attempts = Random(1).sample(list(made.attempts()), made.planned)
        return replace(made, items=made.items[::-1], attempts=attempts.__iter__)

    first, second = simulated("a", 0.8, 0.7), simulated("b", 0.7, 0.8)
    again = as_json(shuffled(second), shuffled(first), by=["family"])
    assert json.dumps(again) == json.dumps(as_json(first, second, by=["family"]))
