from fractions import Fraction

import pytest

from invented_oclock.scenarios.arithmetic.first_solver import solve
from invented_oclock.scenarios.arithmetic.problems import Equation, Lineup, NoAnswer, System
from invented_oclock.scenarios.arithmetic.story import equation

OPEN, CLASH = NoAnswer.UNDERDETERMINED, NoAnswer.INCONSISTENT


def test_an_equation_is_read_with_its_signs_and_its_number():
    assert equation("100 * left = n * sold - 3 + kept", 7) == Equation(
        (("left", 100), ("sold", -7), ("kept", -1)), -3
    )


@pytest.mark.parametrize(
    ("clues", "outcome"),
    [
        (["miles = 230", "miles = 30 * x"], Fraction(23, 3)),
        (["x + y = 10", "x - y = 4"], Fraction(7)),
        (["x + y + z = 10", "y + z = 4"], Fraction(6)),
        (["x + 9 = 4"], Fraction(-5)),
        (["x = 0"], Fraction(0)),
        (["x = 4", "2 * x = 8"], Fraction(4)),
        (["x + y = 10", "2 * x + 2 * y = 20"], OPEN),
        (["y = 3"], OPEN),
        (["0 * x = 0"], OPEN),
        (["x = 5", "y = 6", "x + y = 12"], CLASH),
        (["x = 5", "y = 1", "y = 2"], CLASH),
    ],
)
def test_a_system_is_solved_exactly_or_not_at_all(clues, outcome):
    for order in (clues, clues[::-1]):
        assert solve(System(tuple(map(equation, order)), "x")) == outcome


@pytest.mark.parametrize(
    ("clues", "before", "outcome"),
    [
        (["Ann = 1", "Bo = 3", "host = 2"], (), "Cy"),
        (["host = 3"], (("Ann", "Bo"), ("Cy", "Ann")), "Bo"),
        (["Cy = 3", "host = guest + 2"], (), "Cy"),
        (["host = Bo"], (), "Bo"),
        (["Ann = 1", "host = 2"], (), OPEN),
        (["Ann = 1", "Bo = 2"], (), OPEN),
        (["Ann = 1", "Bo = 1"], (), CLASH),
        (["Ann = 3", "host = Ann + 1"], (), CLASH),
    ],
)
def test_a_line_up_names_the_only_person_who_fits(clues, before, outcome):
    lineup = Lineup(("Ann", "Bo", "Cy"), tuple(map(equation, clues)), before, "host")
    assert solve(lineup) == outcome
