"""The second solver: orthogonal projection for a system, and narrowing domains for a line-up.

It was written without sight of the first, and is a check only while they share nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from operator import eq, lt, ne

from invented_oclock.scenarios.arithmetic.problems import (
    Equation,
    Lineup,
    NoAnswer,
    Problem,
    Solution,
    System,
)

Domains = dict[str, frozenset[int]]


def solve(problem: Problem) -> Solution:
    return _solve_system(problem) if isinstance(problem, System) else _solve_lineup(problem)


def _collect(equation: Equation) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for unknown, coefficient in equation.terms:
        totals[unknown] += coefficient
    return {unknown: total for unknown, total in totals.items() if total}


@dataclass(frozen=True, slots=True)
class _Plane:
    """The points whose dot product with `normal` is `offset`. No entry of `normal` is zero."""

    normal: Mapping[str, Fraction]
    offset: Fraction

    def dot(self, other: "_Plane") -> Fraction:
        shared = self.normal.keys() & other.normal.keys()
        return sum((self.normal[name] * other.normal[name] for name in shared), Fraction())

    def beyond(self, basis: Iterable["_Plane"]) -> "_Plane":
        """What is left after projecting onto planes that are at right angles to each other."""
        normal, offset = dict(self.normal), self.offset
        for plane in basis:
            if overlap := self.dot(plane):
                share = overlap / plane.dot(plane)
                offset -= share * plane.offset
                for name, entry in plane.normal.items():
                    normal[name] = normal.get(name, Fraction()) - share * entry
        return _Plane({name: entry for name, entry in normal.items() if entry}, offset)


def _solve_system(system: System) -> Solution:
    basis: list[_Plane] = []
    for equation in system.equations:
        normal = {name: Fraction(entry) for name, entry in _collect(equation).items()}
        rest = _Plane(normal, Fraction(equation.constant)).beyond(basis)
        if rest.normal:
            basis.append(rest)
        elif rest.offset:
            return NoAnswer.INCONSISTENT
    # If the equations span "asked = 0", what is left of it is "0 = -answer".
    rest = _Plane({system.asked: Fraction(1)}, Fraction()).beyond(basis)
    return NoAnswer.UNDERDETERMINED if rest.normal else -rest.offset


@dataclass(frozen=True, slots=True)
class _Rule:
    unknowns: tuple[str, ...]
    holds: Callable[..., bool]


def _equation_rule(equation: Equation) -> _Rule:
    terms = _collect(equation)

    def holds(*places: int) -> bool:
        return sum(c * p for c, p in zip(terms.values(), places, strict=True)) == equation.constant

    return _Rule(tuple(terms), holds)


def _narrow(domains: Domains, rules: list[_Rule]) -> Domains | None:
    """Strikes out each place that some rule cannot support. None if a rule has no support."""
    while True:
        narrowed = dict(domains)
        for rule in rules:
            choices = product(*(narrowed[unknown] for unknown in rule.unknowns))
            fits = [places for places in choices if rule.holds(*places)]
            if not fits:
                return None
            for unknown, places in zip(rule.unknowns, zip(*fits, strict=True), strict=True):
                narrowed[unknown] = narrowed[unknown].intersection(places)
        if narrowed == domains:
            return domains
        domains = narrowed


def _possible(domains: Domains, rules: list[_Rule]) -> bool:
    narrowed = _narrow(domains, rules)
    if narrowed is None:
        return False
    undecided = next((name for name, places in narrowed.items() if len(places) > 1), None)
    return undecided is None or any(
        _possible(narrowed | {undecided: frozenset([place])}, rules)
        for place in narrowed[undecided]
    )


def _solve_lineup(lineup: Lineup) -> Solution:
    rules = [
        *map(_equation_rule, lineup.equations),
        *(_Rule(pair, lt) for pair in lineup.before),
        *(_Rule(pair, ne) for pair in combinations(lineup.names, 2)),
    ]
    unknowns = [*lineup.names, lineup.asked, *(name for rule in rules for name in rule.unknowns)]
    domains = _narrow(dict.fromkeys(unknowns, frozenset(range(1, len(lineup.names) + 1))), rules)
    holders = [
        name
        for name in lineup.names
        if domains and _possible(domains, [_Rule((name, lineup.asked), eq), *rules])
    ]
    if not holders:
        return NoAnswer.INCONSISTENT
    return holders[0] if len(holders) == 1 else NoAnswer.UNDERDETERMINED
