"""Paired tests between two conditions, on the scenarios that both were asked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from invented_oclock.core.statistics import (
    ALPHA,
    TwoTallies,
    bootstrap,
    holm,
    mcnemar,
    scenarios_needed,
    totals,
    weighted_split,
)
from invented_oclock.report.summary import Summary

PerScenario = dict[str, tuple[int, int]]


@dataclass(slots=True)
class Difference:
    """First minus second. A scenario is a win for the side that passed more of it."""

    tallies: TwoTallies
    scenarios: int
    first_only: int
    second_only: int
    difference: float
    p: float
    p_adjusted: float
    scale: int  # What a share of 1 is worth in the metric's unit.
    tested: tuple[int, int]  # The wins and losses behind `p`. For points, weighted by their size.
    tests: int = 1  # How many were corrected together.

    @property
    def significant(self) -> bool:
        """With repeats, the side that wins more scenarios can have the lower mean: no verdict."""
        agree = self.difference * (self.tested[0] - self.tested[1]) > 0
        return self.p_adjusted < ALPHA and agree

    def interval(self) -> tuple[float, float]:
        low, high = bootstrap(self.tallies, (self.scale, -self.scale))
        return min(low, self.difference), max(high, self.difference)

    def shares(self) -> tuple[float, float]:
        a, m, b, n = totals(self.tallies)
        return a / m, b / n

    def scenarios_needed(self) -> int | None:
        if self.p_adjusted < ALPHA:
            return None
        alpha = ALPHA / self.tests
        return scenarios_needed(*self.tested, self.scenarios, alpha)


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Summary
    second: Summary
    metric: str
    gap: Difference


def compare_pairs(
    pairs: Sequence[tuple[Summary, Summary]], metrics: Sequence[str]
) -> list[Comparison]:
    """The tests are corrected together. A metric that either side withholds is not compared."""
    tallies = {
        (each, name): each.scores.per_scenario(name) if each.scores[name].value is not None else {}
        for each in set(chain(*pairs))
        for name in metrics
    }
    found = []
    for first, second in pairs:
        theirs = second.questions
        shared = [name for name, mark in first.questions.items() if theirs.get(name) == mark]
        for metric in metrics:
            scale = first.scores.metrics[metric].unit.scale
            if gap := difference_between(
                tallies[first, metric], tallies[second, metric], shared, scale
            ):
                found.append(Comparison(first, second, metric, gap))
    correct_together([each.gap for each in found])
    return found


def difference_between(
    first: PerScenario, second: PerScenario, scenarios: list[str], scale: int = 1
) -> Difference | None:
    seen = Counter(zip(map(first.get, scenarios), map(second.get, scenarios), strict=True))
    tallies = Counter({a + b: count for (a, b), count in seen.items() if a and b})
    if not tallies:
        return None
    wins = sum(count for (a, m, b, n), count in tallies.items() if a * n > b * m)
    losses = sum(count for (a, m, b, n), count in tallies.items() if a * n < b * m)
    gaps = ((a / m - b / n, count) for (a, m, b, n), count in tallies.items())
    tested = (wins, losses) if scale == 1 else weighted_split(gaps)
    a, m, b, n = totals(tallies)
    p, difference = mcnemar(*tested), scale * (a / m - b / n)
    return Difference(tallies, tallies.total(), wins, losses, difference, p, p, scale, tested)


def correct_together(gaps: list[Difference]) -> None:
    for gap, p in zip(gaps, holm([each.p for each in gaps]), strict=True):
        gap.p_adjusted, gap.tests = p, len(gaps)


def difference_fields(gap: Difference) -> dict[str, object]:
    low, high = gap.interval()
    return {
        "difference": gap.difference,
        "low": low,
        "high": high,
        "scenarios": gap.scenarios,
        "first_only": gap.first_only,
        "second_only": gap.second_only,
        "p": gap.p,
        "p_adjusted": gap.p_adjusted,
        "significant": gap.significant,
        "scenarios_needed": gap.scenarios_needed(),
    }
