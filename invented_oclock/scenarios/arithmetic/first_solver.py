"""Solves a system by Gauss-Jordan elimination, and a line-up by trying every order."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import permutations, product

from invented_oclock.scenarios.arithmetic.problems import (
    Equation,
    Lineup,
    NoAnswer,
    Problem,
    Solution,
)

# Whole coefficients, none of them zero. The constant stands under the key None.
_Row = dict[str | None, int]


def solve(problem: Problem) -> Solution:
    if isinstance(problem, Lineup):
        holders = set(_holders(problem))
        if len(holders) == 1:
            return holders.pop()
        return NoAnswer.UNDERDETERMINED if holders else NoAnswer.INCONSISTENT
    values = settled(problem.equations)
    if values is None:
        return NoAnswer.INCONSISTENT
    return values.get(problem.asked, NoAnswer.UNDERDETERMINED)


def settled(equations: Iterable[Equation]) -> dict[str, Fraction] | None:
    """Each unknown that can have only one value. None if the equations cannot all hold."""
    pivots: dict[str, _Row] = {}
    for equation in equations:
        row = _row(equation)
        for name in [name for name in row if name in pivots]:
            assert name is not None
            row = _without(name, row, pivots[name])
        pivot = next((name for name in row if name is not None), None)
        if pivot is not None:
            for name, other in pivots.items():
                if pivot in other:
                    pivots[name] = _without(pivot, other, row)
            pivots[pivot] = row
        elif row:
            return None
    return {
        name: Fraction(row.get(None, 0), row[name])
        for name, row in pivots.items()
        if len(row) - (None in row) == 1
    }


def _row(equation: Equation) -> _Row:
    row: _Row = {None: equation.constant}
    for name, coefficient in equation.terms:
        row[name] = row.get(name, 0) + coefficient
    return {name: value for name, value in row.items() if value}


def _without(name: str, row: _Row, pivot: _Row) -> _Row:
    """Cross-multiplied, so that every coefficient stays whole."""
    ours, theirs = row[name], pivot[name]
    return {
        each: value
        for each in row | pivot
        if (value := row.get(each, 0) * theirs - pivot.get(each, 0) * ours)
    }


def _holders(lineup: Lineup) -> Iterator[str]:
    """Who holds the asked role, in each arrangement that fits."""
    mentioned = {name for equation in lineup.equations for name, _ in equation.terms}
    mentioned.update([lineup.asked], *lineup.before)
    roles = sorted(mentioned - set(lineup.names))
    places = range(1, len(lineup.names) + 1)
    for order in permutations(lineup.names):
        people = dict(zip(order, places, strict=True))
        if _fits(lineup, people):
            for held in product(places, repeat=len(roles)):
                everyone = people | dict(zip(roles, held, strict=True))
                if _fits(lineup, everyone):
                    yield order[everyone[lineup.asked] - 1]


def _fits(lineup: Lineup, places: Mapping[str, int]) -> bool:
    """A clue about something that has no place yet is passed over."""
    return all(
        places[first] < places[second]
        for first, second in lineup.before
        if first in places and second in places
    ) and all(
        sum(places[name] * times for name, times in equation.terms) == equation.constant
        for equation in lineup.equations
        if all(name in places for name, _ in equation.terms)
    )
