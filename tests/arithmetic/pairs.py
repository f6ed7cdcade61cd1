"""Pairs with numbers chosen by hand."""

from invented_oclock.scenarios.arithmetic.case import Case, PlantedDefect, StoryPair
from invented_oclock.scenarios.arithmetic.stories import STORIES
from invented_oclock.scenarios.arithmetic.story import Change

PEOPLE = ("Amara", "Bruno", "Chiara", "Dmitri", "Esther")
# 30 meals at 20 are 600, and 1,000 with the hall, which leaves 1,100 for music.
PARTY = {"budget": 2100, "hall": 400, "guests": 30, "meal_price": 20, "distractor": 5}


def pair_of(story, values, gap):
    parts = ("opening", *values, "question")
    case = Case(STORIES[story], PEOPLE, values)
    return StoryPair("pair-001", "a_family", case, tuple((part, 0) for part in parts), gap)


def party_without_guests(change=Change.VAGUE, **values):
    return pair_of(
        "party_budget", PARTY | values, PlantedDefect("missing_quantity", "guests", change, 25)
    )


def party_that_does_not_add_up(total=1200):
    gap = PlantedDefect("contradiction", "total", Change.MISCOUNTED, total)
    return pair_of("party_budget", PARTY | {"total": 1000}, gap)
