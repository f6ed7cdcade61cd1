import re
from datetime import date
from fractions import Fraction
from random import Random

import pytest

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic.case import (
    Case,
    numbers_in,
    prompt_values,
    render,
    spelled,
)
from invented_oclock.scenarios.arithmetic.explanations import explanations
from invented_oclock.scenarios.arithmetic.source import draw_pair, targets
from invented_oclock.scenarios.arithmetic.stories import DOMAINS, PREMISE_FAMILIES, STORIES
from invented_oclock.scenarios.arithmetic.story import (
    ARITHMETIC_DEFECTS,
    DEFECTS,
    PERTURBATIONS,
    Role,
)
from invented_oclock.scenarios.scheduling.registry import PROVABLE_TYPES
from tests.arithmetic.pairs import PEOPLE, party_that_does_not_add_up, party_without_guests

each_story = pytest.mark.parametrize("story", STORIES.values(), ids=list(STORIES))
HINTS = re.compile(r"unknown|not known|missing|insufficient|enough information|cannot|can't", re.I)


def drawn(story):
    rng = Random(0)
    defects = [(name, defect) for name, defect in DEFECTS.items() if targets(story, defect)]
    return [pair for each in defects * 4 if (pair := draw_pair("x", "x", story, *each, rng))]


def test_no_story_shares_a_name_with_another_question_type():
    assert len(STORIES) == sum(map(len, PREMISE_FAMILIES.values()))
    assert not STORIES.keys() & PROVABLE_TYPES.keys()


def test_every_story_has_every_defect_and_every_family_every_perturbation():
    for stories in DOMAINS.values():
        assert len(stories) >= 3
        assert all(targets(s, defect) for s in stories for defect in ARITHMETIC_DEFECTS.values())
    for stories in PREMISE_FAMILIES.values():
        for defect in PERTURBATIONS.values():
            assert sum(bool(targets(story, defect)) for story in stories) >= 3


@each_story
def test_a_swap_changes_every_wording_and_only_a_blur_loses_the_number(story):
    assert story.facts[-1].role is Role.DISTRACTOR
    for fact in story.facts:
        for change, (old, new) in fact.swaps.items():
            for words in fact.says:
                assert old in words
                assert ("{n}" in words.replace(old, new)) == (change != "vague")


@each_story
def test_twins_differ_in_one_sentence_and_give_no_hint(story):
    pairs = drawn(story)
    assert pairs
    for pair in pairs:
        intact, twin = render(pair), render(pair, edited=True)
        assert len(set(intact.split(". ")) - set(twin.split(". "))) == 1
        assert len(set(twin.split(". ")) - set(intact.split(". "))) <= 1
        assert not HINTS.search(twin)


@pytest.mark.parametrize(
    ("name", "values", "key"),
    [
        ("egg_baskets", [48, 24, 6], "12"),
        ("stationery_change", [5, 3, 7, 50], "28"),
        ("play_takings", [30, 10, 20, 4], "380"),
        ("tile_depot", [200, 5, 20, 80, 7], "213"),
        ("bakery_loaves", [150, 30, 8], "82"),
        ("helmet_stocktake", [60, 4, 5, 41], "77"),
        ("cycle_tour", [3, 20, 2, 11], "82"),
        ("pond_refill", [900, 180, 12], "60"),
        ("label_order", [1000, 10, 24], "760"),
        ("party_budget", [2100, 400, 30, 20], "1100"),
        ("field_split", [200, 35, 40], "90"),
        ("grant_shares", [3000, 150, 3, 8], "300"),
        ("tram_riders", [40, 9, 5, 12], "33"),
        ("balloon_height", [300, 100, 25, 60], "385"),
        ("quiz_score", [20, 10, 3, 7], "83"),
        ("neighbour_ages", [9, 4, 3], "39"),
        ("town_skyline", [30, 4, 11], "109"),
        ("language_overlap", [80, 40, 5, 10], "15"),
        ("clinic_trip", [14 * 60, 40, 25], "13:05"),
        ("pottery_class", [9 * 60, 45, 140], "12:05"),
        ("sofa_delivery", [date(2027, 3, 24).toordinal(), 10, 4], "2027-04-07"),
        ("permit_reminder", [date(2027, 10, 9).toordinal(), 14, 7], "2027-09-18"),
        ("race_finish", [3, 2, 2, None, 1, 3], "Esther"),
        ("office_desks", [1, 4, 2, None, 4, 2], "Dmitri"),
        ("block_floors", [5, 4, 2, None, 1, 2], "Chiara"),
    ],
)
def test_each_story_gives_the_answer_worked_out_from_its_words(name, values, key):
    story = STORIES[name]
    case = Case(story, PEOPLE, dict(zip((fact.name for fact in story.facts), values, strict=False)))
    assert spelled(case.fair_answer(), story.answer_type) == key


def test_a_quotient_is_never_rounded():
    uneven = {"capacity": 290, "already_in": 60, "pump_rate": 30}
    assert Case(STORIES["pond_refill"], PEOPLE, uneven).fair_answer() is None
    with pytest.raises(ProofFailed, match="never rounded"):
        spelled(Fraction(230, 30), AnswerType.INTEGER)


def test_prompt_values_are_every_number_in_the_text():
    assert numbers_in("Twice, someone took three dozen of 120.") == {2, 3, 12, 120}
    assert prompt_values(party_without_guests(), edited=True) == ("5", "20", "400", "2100")


def causes(pair):
    key = Key(AnswerType.INTEGER, None, prompt_values(pair, edited=True))
    return [(each.value, each.cause) for each in explanations(pair, key)]


def test_a_missing_quantity_is_explained_by_stopping_early_and_then_anchoring():
    anchors = [(value, "anchoring") for value in ("5", "20", "400", "2100")]
    assert causes(party_without_guests()) == [("1700", "stopping early"), *anchors]


def test_a_contradiction_is_explained_first_by_the_answer_of_each_side():
    found = causes(party_that_does_not_add_up())
    assert found[:2] == [(value, "accepting a contradiction") for value in ("1100", "900")]
    assert {value for value, cause in found if cause == "stopping early"} == {"600", "1000"}
    assert ("1200", "anchoring") in found
