"""`--min` and `--max`: bars that every condition must clear."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import inf
from typing import NamedTuple

from invented_oclock.core.errors import BadInput
from invented_oclock.core.metrics import CAPPED, Metric, Scores, Unit
from invented_oclock.core.statistics import Estimate
from invented_oclock.core.words import joined, one_line
from invented_oclock.report.summary import Summary

HOW_TO_CHOOSE = "Name the models to gate with -m, and only budgets that each was asked at."


@dataclass(frozen=True, slots=True)
class Threshold:
    flag: str
    metric: str
    bar: float

    def met_by(self, value: float) -> bool:
        return value >= self.bar if self.flag == "--min" else value <= self.bar

    def __str__(self) -> str:
        return f"{self.flag} {self.metric}={self.bar:.15g}"


def read_threshold(flag: str, spec: str, known: Mapping[str, Metric]) -> Threshold:
    name, equals, number = (part.strip() for part in spec.partition("="))
    metric, place = name.lower().replace("-", "_"), f"{flag} {one_line(spec)}"
    if not equals:
        raise BadInput(f"{place}: write it as METRIC=X, such as abstain=0.9.")
    if metric not in known:
        choices = ", ".join(known)
        raise BadInput(f'{place}: there is no metric "{one_line(name)}". Choose from {choices}.')
    if known[metric].unit is Unit.POINTS:
        return Threshold(flag, metric, _points(place, number))
    if known[metric].unit is Unit.DOLLARS:
        return Threshold(flag, metric, _dollars(place, number))
    if known[metric].unit is Unit.LEVEL:
        return Threshold(flag, metric, _level(place, number))
    try:
        bar = float(Decimal(number.removesuffix("%")) / (100 if number.endswith("%") else 1))
    except (ArithmeticError, ValueError):
        bar = -1
    if not 0 <= bar <= 1:
        raise BadInput(f"{place}: give a rate from 0 to 1, such as 0.9, or a percentage, as 90%.")
    return Threshold(flag, metric, bar)


def _points(place: str, number: str) -> float:
    """A bar of 0.8 is surely meant as 80, and as it stands nearly any model would clear it."""
    try:
        bar = float(number)
    except ValueError:
        bar = -1
    if not (bar == 0 or 1 <= bar <= 100):
        raise BadInput(f"{place}: this is a score from 0 to 100, such as 75, not a rate.")
    return bar


def _dollars(place: str, number: str) -> float:
    try:
        bar = float(number.removeprefix("$"))
    except ValueError:
        bar = -1
    if not 0 <= bar < inf:
        raise BadInput(f"{place}: give US dollars for each message, such as 0.05.")
    return bar


def _level(place: str, number: str) -> float:
    try:
        bar = float(number)
    except ValueError:
        bar = -1
    if not 1 <= bar < inf:
        raise BadInput(f"{place}: give a level from 1 up, such as 16.")
    return bar


def _undecided(found: Estimate, threshold: Threshold) -> str | None:
    """Why a bar fails on a value that is only known to lie in a span. It must hold all over it."""
    assert found.span
    least, most = found.span
    if threshold.met_by(least) and threshold.met_by(most):
        return None
    where = f"between {least:g} and {most:g}"
    if found.value is not None:
        return f"is {where}, depending on the replies that are unscored. The report says why."
    where = f"above {least:g}" if found.above else f"below {most:g}" if found.below else where
    advice = " Ask more levels to settle it." * (least < threshold.bar < most)
    return f"is {where} (n = {found.n:,}).{advice}"


class Miss(NamedTuple):
    threshold: Threshold
    summary: Summary | None  # None if no condition has the metric.
    message: str


def misses(summaries: Sequence[Summary], thresholds: Sequence[Threshold]) -> Iterator[Miss]:
    """A bar such as `held` is for the conditions that have that metric, and needs at least one."""
    measured = {metric for each in summaries for metric in each.scores.metrics}
    for bar in thresholds:
        if bar.metric not in measured:
            why = "no condition was asked in a way that measures it."
            yield Miss(bar, None, f"{bar} is missed: {why}")
    for each in summaries:
        for bar in (t for t in thresholds if t.metric in each.scores.metrics):
            if fault := _fault(each, bar):
                yield Miss(bar, each, f"{each.name} misses {bar}: {bar.metric} {fault}")


class Caveat(NamedTuple):
    """What a bar did not see of a condition. Only `ungated` changes the exit code."""

    summary: Summary
    message: str


def untested(summaries: Sequence[Summary], bar: Threshold) -> list[Caveat]:
    why = f"it was not asked in a way that measures {bar.metric}"
    return [
        Caveat(each, f"{each.name} is not tested by {bar}: {why}.")
        for each in summaries
        if bar.metric not in each.scores.metrics
    ]


def cut_off(summaries: Sequence[Summary], bar: Threshold) -> list[Caveat]:
    """The conditions that may be under a `--max` only because their replies never ended."""
    return [
        Caveat(each, f"{each.name} meets {bar}, but {unseen}.")
        for each in summaries
        if bar.flag == "--max" and bar.metric in each.scores.metrics and not _fault(each, bar)
        if (unseen := could_not_show(each.scores, bar.metric))
    ]


def could_not_show(scores: Scores, metric: str) -> str | None:
    """Says how many replies count as free of a fault because they were cut off, if any do."""
    if not (count := count_unseen(scores, metric)):
        return None
    were = "was" if count == 1 else "were"
    return f"{count:,} of the {scores[metric].n:,} replies {were} cut off and could not show it"


def count_unseen(scores: Scores, metric: str) -> int:
    """The trials of a metric that are no hit, in replies that were cut off."""
    tally = scores.metrics[metric].tally
    if tally is None:
        return 0
    capped = (tally([(each.traits, 1)]) for each in scores.outcomes if each.label == CAPPED)
    return sum(trials for hits, trials in capped if not hits)


def at_largest_budgets(summaries: Sequence[Summary]) -> list[Summary]:
    """Of each sweep, the one condition in which replies had the best chance to end."""
    largest = {}
    for each in sorted(summaries, key=lambda s: s.condition.max_tokens or 0):
        largest[replace(each.condition, max_tokens=None, derived_from=None).id] = each
    return list(largest.values())


def ungated(summaries: Sequence[Summary], bars: Sequence[Threshold], named: bool) -> list[str]:
    """A sentence for all that the bars only seem to cover. `named`: the user chose the models."""
    lines = list(_untested_models(summaries, bars, named))
    if any((bar.flag, bar.metric) == ("--max", CAPPED) for bar in bars):
        return lines  # The user has said how many replies may be cut off.
    for bar in bars:
        for each, _ in cut_off(at_largest_budgets(summaries), bar):
            found, unseen = each.scores[bar.metric], count_unseen(each.scores, bar.metric)
            if 2 * unseen > found.n and not bar.met_by((found.hits + unseen) / found.n):
                lines.append(
                    f"{bar} says too little of {each.name}, since most replies were cut off. "
                    "Ask at a larger budget, or allow for that with --max capped=X."
                )
    return lines


def _untested_models(
    summaries: Sequence[Summary], bars: Sequence[Threshold], named: bool
) -> Iterator[str]:
    """A suite that no bar is about is outside the gate. On the others, every model is within it."""
    suites: dict[str, dict[str, bool]] = {}
    for each in summaries:
        own, model = suites.setdefault(each.condition.suite, {}), each.condition.model
        own[model] = own.get(model) or any(bar.metric in each.scores.metrics for bar in bars)
    tested = {model for own in suites.values() for model in own if own[model]}
    for suite, own in suites.items():
        if any(own.values()):
            lacking = [model for model in own if not own[model]]
        else:
            lacking = [model for model in own if named and tested and model not in tested]
        if lacking:
            yield (
                f"No threshold tested {one_line(joined(lacking))} on {one_line(suite)}. "
                "Add one on a metric that was measured, or name the models to gate with -m."
            )


def _fault(summary: Summary, threshold: Threshold) -> str | None:
    found = summary.scores[threshold.metric]
    if not summary.complete:
        return "cannot be measured, since the condition is incomplete."
    if found.span:
        return _undecided(found, threshold)
    if found.value is None and found.n:
        return "cannot be measured, since too many replies are unscored."
    if found.value is None:
        return "cannot be measured, since no reply counts toward it."
    if threshold.met_by(found.value):
        return None
    rounded = round(found.value, 3)
    return f"is {found.value if threshold.met_by(rounded) else rounded} (n = {found.n:,})."
