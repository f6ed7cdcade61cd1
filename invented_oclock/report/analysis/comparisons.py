"""Paired tests: between two conditions on the same scenarios, and between twins."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from invented_oclock.core.items import Variant
from invented_oclock.core.statistics import (
    ALPHA,
    TwoTallies,
    bootstrap,
    holm,
    mcnemar,
    scenarios_needed,
)
from invented_oclock.report.analysis.outcomes import Kind, Outcome, by_scenario
from invented_oclock.report.analysis.scores import HEADLINE, SHARES, tally
from invented_oclock.report.analysis.summary import Summary

PerScenario = dict[str, tuple[int, int]]


@dataclass(slots=True)
class Gap:
    """First minus second. A scenario counts once, for the side that passed more of it."""

    tallies: TwoTallies
    scenarios: int
    first_only: int
    second_only: int
    difference: float
    p: float
    p_adjusted: float
    tests: int = 1  # How many were corrected together.

    @property
    def significant(self) -> bool:
        """With repeats, the side that wins more scenarios can have the lower mean: no verdict."""
        agree = self.difference * (self.first_only - self.second_only) > 0
        return self.p_adjusted < ALPHA and agree

    def interval(self) -> tuple[float, float]:
        low, high = bootstrap(self.tallies, (1, -1))
        return min(low, self.difference), max(high, self.difference)

    def shares(self) -> tuple[float, float]:
        a, m, b, n = (
            sum(row[at] * count for row, count in self.tallies.items()) for at in range(4)
        )
        return a / m, b / n

    def scenarios_needed(self) -> int | None:
        if self.p_adjusted < ALPHA:
            return None
        alpha = ALPHA / self.tests
        return scenarios_needed(self.first_only, self.second_only, self.scenarios, alpha)


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Summary
    second: Summary
    metric: str
    gap: Gap


@dataclass(frozen=True, slots=True)
class TwinTest:
    summary: Summary
    first: str
    second: str
    gap: Gap


def compare_conditions(summaries: Sequence[Summary]) -> list[Comparison]:
    complete = [each for each in summaries if each.complete]
    return compare_pairs(list(combinations(complete, 2)), HEADLINE)


def compare_pairs(
    pairs: Sequence[tuple[Summary, Summary]], metrics: Sequence[str]
) -> list[Comparison]:
    """The tests are corrected together."""
    tallies = {each: _tallies(each.outcomes, metrics) for each in set(chain(*pairs))}
    found = []
    for first, second in pairs:
        theirs = second.questions
        shared = [name for name, mark in first.questions.items() if theirs.get(name) == mark]
        for metric in metrics:
            if gap := _gap(tallies[first][metric], tallies[second][metric], shared):
                found.append(Comparison(first, second, metric, gap))
    _correct([each.gap for each in found])
    return found


def compare_twins(summaries: Sequence[Summary]) -> list[TwinTest]:
    found = [test for each in summaries if each.complete for test in _twin_tests(each)]
    _correct([each.gap for each in found])
    return found


def _twin_tests(summary: Summary) -> Iterator[TwinTest]:
    passes = {name: _passes(scores.outcomes) for name, scores in summary.variants.items()}
    passes["unanswerable"] = _passes([each for each in summary.outcomes if each.twins])
    passes["answerable"] = _passes([twin for each in summary.outcomes for twin in each.twins])
    for first, second in (
        ("answerable", "unanswerable"),
        (Variant.INTACT.value, Variant.DECOY.value),
        (Variant.FLAGGED.value, Variant.SILENT.value),
    ):
        ours = passes.get(first, {})
        if gap := _gap(ours, passes.get(second, {}), list(ours)):
            yield TwinTest(summary, first, second, gap)


def _passes(outcomes: list[Outcome]) -> PerScenario:
    passed = Counter([each.scenario for each in outcomes if each.passed])
    asked = Counter([each.scenario for each in outcomes])
    return {name: (passed.get(name, 0), count) for name, count in asked.items()}


def _tallies(outcomes: list[Outcome], metrics: Sequence[str]) -> dict[str, PerScenario]:
    alike: dict[tuple[Kind, ...], list[str]] = defaultdict(list)
    for name, together in by_scenario(outcomes):
        alike[tuple(each.kind for each in together)].append(name)
    tallies: dict[str, PerScenario] = {metric: {} for metric in metrics}
    for kinds, names in alike.items():
        for metric in metrics:
            if (counts := tally(Counter(kinds).items(), SHARES[metric]))[1]:
                tallies[metric] |= dict.fromkeys(names, counts)
    return tallies


def _gap(first: PerScenario, second: PerScenario, scenarios: list[str]) -> Gap | None:
    seen = Counter(zip(map(first.get, scenarios), map(second.get, scenarios), strict=True))
    tallies = Counter({a + b: count for (a, b), count in seen.items() if a and b})
    if not tallies:
        return None
    wins = sum(count for (a, m, b, n), count in tallies.items() if a * n > b * m)
    losses = sum(count for (a, m, b, n), count in tallies.items() if a * n < b * m)
    a, m, b, n = (sum(row[at] * count for row, count in tallies.items()) for at in range(4))
    p = mcnemar(wins, losses)
    return Gap(tallies, tallies.total(), wins, losses, a / m - b / n, p, p)


def _correct(gaps: list[Gap]) -> None:
    for gap, p in zip(gaps, holm([each.p for each in gaps]), strict=True):
        gap.p_adjusted, gap.tests = p, len(gaps)
