import ast
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from invented_oclock.scenarios import arithmetic
from invented_oclock.scenarios.arithmetic import first_solver, second_solver
from invented_oclock.scenarios.arithmetic.problems import Equation, Lineup, NoAnswer, System

PACKAGE = Path(arithmetic.__file__).parent


def random_equations(rng, unknowns, hidden, coefficients):
    """Most hold of `hidden`, so that every outcome is common. A name may repeat."""
    for _ in range(rng.randrange(len(unknowns) + 2)):
        terms = tuple(
            (rng.choice(unknowns), rng.choice(coefficients))
            for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3]))
        )
        slip = rng.random() < 0.15
        yield Equation(terms, sum(hidden[name] * times for name, times in terms) + slip)


def random_system(rng):
    unknowns = "abcde"[: rng.randint(1, 5)]
    hidden = {name: rng.randint(-50, 50) for name in unknowns}
    equations = random_equations(rng, unknowns, hidden, [*range(-6, 7), 10**20 + 1])
    return System(tuple(equations), rng.choice(unknowns))


def random_lineup(rng):
    names = tuple("ABCD"[: rng.randint(2, 4)])
    places = rng.sample(range(1, len(names) + 1), len(names))
    hidden = dict(zip(names, places, strict=True)) | {role: rng.choice(places) for role in "xy"}
    unknowns = list(hidden)
    equations = tuple(random_equations(rng, unknowns, hidden, [-1, -1, 0, 1, 1, 2]))
    before = tuple(tuple(rng.choices(unknowns, k=2)) for _ in range(rng.choice([0, 0, 1, 2])))
    return Lineup(names, equations, before, rng.choice(unknowns))


@pytest.mark.parametrize(("draw", "count"), [(random_system, 1500), (random_lineup, 400)])
def test_the_two_solvers_agree_on_random_problems(draw, count):
    rng, outcomes = Random(8), Counter()
    for _ in range(count):
        problem = draw(rng)
        first, second = first_solver.solve(problem), second_solver.solve(problem)
        assert (type(first), first) == (type(second), second), problem
        outcomes[first if isinstance(first, NoAnswer) else "answered"] += 1
    assert len(outcomes) == 3
    assert min(outcomes.values()) > count / 10


def test_230_miles_at_30_mph_is_not_rounded_to_7_hours():
    trip = System((Equation((("hours", 30),), 230),), "hours")
    assert second_solver.solve(trip) == Fraction(23, 3)


def borrowed(*paths):
    """The modules of the arithmetic package that these files import."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
    return {name.split(".")[3] for name in names if name.startswith(f"{arithmetic.__name__}.")}


@pytest.mark.parametrize("solver", ["first_solver.py", "second_solver.py"])
def test_a_solver_borrows_only_the_types(solver):
    assert borrowed(PACKAGE / solver) == {"problems"}


def test_the_reader_borrows_only_the_types():
    assert borrowed(*PACKAGE.glob("reader/*.py")) == {"problems", "reader"}
