"""Each check must stop the bug that it is there for."""

from dataclasses import replace
from fractions import Fraction

import pytest

from invented_oclock.core.errors import ProofFailed
from invented_oclock.scenarios.arithmetic import crosscheck, first_solver
from invented_oclock.scenarios.arithmetic.case import PlantedDefect
from invented_oclock.scenarios.arithmetic.proofs import prove_pair
from invented_oclock.scenarios.arithmetic.story import Change
from invented_oclock.scenarios.source import Unfit
from tests.arithmetic.pairs import PARTY, pair_of, party_that_does_not_add_up, party_without_guests


def planted(pair, name, **changes):
    story = pair.case.story
    facts = tuple(replace(f, **changes) if f.name == name else f for f in story.facts)
    return replace(pair, case=replace(pair.case, story=replace(story, facts=facts)))


def assert_stops_generation(pair, why=None):
    with pytest.raises(ProofFailed, match=why) as caught:
        prove_pair(pair)
    assert not isinstance(caught.value, Unfit)


def test_a_witness_has_two_values_with_their_own_answers():
    intact, twin = prove_pair(party_without_guests())
    assert (intact.key.expected, twin.key.expected) == ("1100", None)
    assert twin.proof["witness"] == [
        {"value": 30, "answer": "1100"},
        {"value": 25, "answer": "1200"},
    ]


def test_a_contradiction_records_the_answer_with_each_fact_struck_out():
    intact, twin = prove_pair(party_that_does_not_add_up())
    assert "1000 dollars together" in intact.prompt
    assert "1200 dollars together" in twin.prompt
    struck = {each["struck"]: each["answer"] for each in twin.proof["witness"]}
    assert struck == {"hall": "900", "guests": "900", "meal_price": "900", "total": "1100"}


def test_a_number_given_to_something_else_is_no_witness():
    gap = PlantedDefect("qualifier_disruption", "meal_price", Change.QUALIFIER, 15)
    twin = prove_pair(pair_of("party_budget", PARTY, gap))[1]
    assert "cold meal costs 20" in twin.prompt
    assert 20 not in [each["value"] for each in twin.proof["witness"]]


def test_a_solver_that_is_off_by_one_is_caught(monkeypatch):
    def off_by_one(problem):
        outcome = first_solver.solve(problem)
        return outcome + 1 if isinstance(outcome, Fraction) else outcome

    solvers = crosscheck.solvers() | {"first": off_by_one}
    monkeypatch.setattr(crosscheck, "solvers", lambda: solvers)
    assert_stops_generation(party_without_guests(), "disagree")


def test_the_reader_catches_an_equation_that_its_sentence_does_not_say():
    pair = planted(party_without_guests(), "meal_price", means="cost_of_meals = n + guests")
    assert_stops_generation(pair, "read back")


def test_the_reader_catches_a_sentence_that_says_another_fact():
    pair = planted(party_without_guests(), "hall", says=("the party lasts {n} hours",))
    assert_stops_generation(pair)


def test_the_reader_catches_a_swap_that_changes_nothing():
    pair = pair_of(
        "party_budget", PARTY, PlantedDefect("entity_disruption", "hall", Change.ENTITY, 300)
    )
    assert_stops_generation(planted(pair, "hall", swaps={"entity": ("barn", "shed")}))


def test_a_blur_that_keeps_its_number_is_caught():
    pair = planted(party_without_guests(), "guests", swaps={"vague": ("{n}", "about {n}")})
    assert_stops_generation(pair, "leaks")


def test_a_total_that_adds_up_is_no_contradiction():
    assert_stops_generation(party_that_does_not_add_up(total=1000), "can all hold")


def test_one_fact_said_twice_is_no_contradiction():
    pair = party_that_does_not_add_up()
    pair = replace(pair, case=pair.case.but("total", 400))
    assert_stops_generation(planted(pair, "total", means="hall = n"), "said twice")


def test_a_defect_under_the_wrong_name_is_caught():
    pair = party_without_guests(Change.DROPPED)
    mislabelled = replace(pair, gap=pair.gap._replace(defect="missing_relationship"))
    assert_stops_generation(mislabelled, "not a case of")


@pytest.mark.parametrize(
    ("pair", "why"),
    [
        (party_without_guests(budget=1400), "stands in the prompt"),
        (party_without_guests(budget=900), "above zero"),
        (party_without_guests(total=1000), "does not fit"),
        (planted(party_without_guests(), "guests", options=(25, 30)), "half or more"),
    ],
    ids=["echo", "overspent", "derivable", "guessable"],
)
def test_an_unfair_draw_is_refused(pair, why):
    with pytest.raises(Unfit, match=why):
        prove_pair(pair)
