import pytest

from invented_oclock.scenarios.arithmetic.problems import NoAnswer
from invented_oclock.scenarios.arithmetic.reader import read
from invented_oclock.scenarios.arithmetic.second_solver import solve
from invented_oclock.scenarios.scheduling.readback import UnreadablePrompt

PARTY = (
    "Keiko spends the whole budget for a December party on the hall, a hot meal for each guest, "
    "and music. Keiko has 2200 dollars to spend. In any month, hiring the hall takes 500 dollars. "
    "The hall has 6 windows. There are 45 guests. A hot meal costs 27 dollars per guest. "
    "How many dollars does Keiko spend on music?"
)


def test_the_english_alone_gives_the_answer():
    assert solve(read(PARTY, "party_budget").problem) == 2200 - 500 - 45 * 27


@pytest.mark.parametrize(
    ("old", "new", "fact", "value"),
    [
        ("45 guests", "a number of guests", "guests:vague", None),
        ("Keiko has", "Bruno has", "budget:entity", 2200),
        ("A hot", "A cold", "meal_price:qualifier", 27),
        ("In any month", "From June to August", "hall:narrowed", 500),
    ],
)
def test_a_sentence_about_something_else_binds_nothing(old, new, fact, value):
    reading = read(PARTY.replace(old, new), "party_budget")
    assert reading.facts[fact] == value
    assert solve(reading.problem) is NoAnswer.UNDERDETERMINED


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("6 windows.", "6 windows. The music is free."),
        ("6 windows.", "6 windows. 40 guests are coming."),
        ("45 guests", "45 guests or more"),
        ("27 dollars", "27 euros"),
        ("the whole budget", "half the budget"),
        ("does Keiko spend", "does Bruno spend"),
        ("on music?", "on music? Round up."),
    ],
)
def test_a_word_that_is_not_accounted_for_is_refused(old, new):
    with pytest.raises(UnreadablePrompt):
        read(PARTY.replace(old, new), "party_budget")
