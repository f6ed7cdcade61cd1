"""How far each metric moved within each pair, and whether `--max-drop` allows that."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from invented_oclock.core.errors import BadInput
from invented_oclock.core.metrics import Better, Metric, Outcome, Scores, Unit
from invented_oclock.core.statistics import Estimate
from invented_oclock.core.words import joined, one_line
from invented_oclock.report.compare.pairing import Pair
from invented_oclock.report.comparisons import Difference, correct_together, difference_between
from invented_oclock.report.names import name_conditions
from invented_oclock.report.summary import Summary
from invented_oclock.report.text import written
from invented_oclock.report.thresholds import (
    HOW_TO_CHOOSE,
    Threshold,
    at_largest_budgets,
    could_not_show,
    count_unseen,
)

_ROUNDING = 1e-9  # A drop that equals its limit passes, however the subtraction rounds.
_UNKNOWN = Estimate(None, None, None, 0)
_HOW_TO_NARROW = (
    "To gate the rest, narrow the comparison with -m or --max-tokens. Where only another setting "
    "tells conditions apart, run each into a file of its own, or compare them with --by SETTING."
)


def check_comparable(flag: str, name: str, metric: Metric, gated: bool) -> None:
    if metric.tally is None:
        raise BadInput(
            f"{flag}: {name} is not counted scenario by scenario, so two runs cannot be paired on "
            "it. `oclock report` can hold it to a bar, with --min or --max."
        )
    if gated and metric.better is Better.NEITHER:
        raise BadInput(f"{flag}: neither more nor less {name} is worse. Use --metric to see it.")


@dataclass(eq=False)
class Shift:
    """One metric of one pair."""

    pair: Pair
    name: str

    def __post_init__(self) -> None:
        known = [each for each in self.pair.scores if self.name in each.metrics]
        self.metric = known[0].metrics[self.name]
        self.before, self.after = (
            s[self.name] if s in known else _UNKNOWN for s in self.pair.scores
        )
        self.gap = self._gap()

    def _gap(self) -> Difference | None:
        """After minus before. None if either has no value."""
        if self.before.value is None or self.after.value is None:
            return None
        old, new = (each.per_scenario(self.name) for each in self.pair.scores)
        scale, scenarios = self.metric.unit.scale, list(old | new)
        untested = Difference(Counter(), 0, 0, 0, 0.0, 1.0, 1.0, scale, (0, 0))
        gap = difference_between(new, old, scenarios, scale) or untested
        # A scenario may count toward a metric, such as `held`, on one side only. It cannot be
        # tested, but it is part of the value, and so of the difference and its interval.
        tallies = Counter(new.get(each, (0, 0)) + old.get(each, (0, 0)) for each in scenarios)
        return replace(gap, tallies=tallies, difference=self.after.value - self.before.value)

    @property
    def verdict(self) -> str:
        if self.gap is None:
            return "unknown"
        if not self.gap.significant:
            return "unclear" if any(self.moved) or self.gap.difference else "same"
        if self.metric.better is Better.NEITHER:
            return "higher" if self.gap.difference > 0 else "lower"
        return "better" if self.gap.difference * self._sign > 0 else "worse"

    @property
    def _sign(self) -> int:
        return -1 if self.metric.better is Better.LOWER else 1

    @cached_property
    def moved(self) -> tuple[list[str], list[str]]:
        """The items fixed, and those broken. Scenarios, if the metric counts no single item."""
        if self.gap is None:
            return [], []
        old, new = (self._shares(each, attrgetter("item.id")) for each in self.pair.scores)
        if not old:
            old, new = (self._shares(each, attrgetter("scenario")) for each in self.pair.scores)
        gains = {key: self._sign * (new[key] - old[key]) for key in sorted(old.keys() & new.keys())}
        return [k for k, g in gains.items() if g > 0], [k for k, g in gains.items() if g < 0]

    def _shares(self, scores: Scores, key: Callable[[Outcome], str]) -> dict[str, float]:
        tally, replies = scores.metrics[self.name].tally, dict[str, list[tuple[object, int]]]()
        assert tally
        for each in scores.outcomes:
            replies.setdefault(key(each), []).append((each.traits, 1))
        counts = ((name, *tally(own)) for name, own in replies.items())
        return {name: hits / trials for name, hits, trials in counts if trials}

    def fault(self, limit: float) -> str | None:
        """Why it misses `--max-drop`. The limit must hold however unscored replies would score."""
        if self.before.value is None or self.after.value is None:
            side, found = (
                ("before", self.before) if self.before.value is None else ("after", self.after)
            )
            cause = "too many replies are unscored" if found.n else "no reply counts toward it"
            return f"cannot be compared, since {cause} {side} the change."
        drop = self._sign * (self.before.value - self.after.value)
        old, new = (written(each.value, self.metric.unit) for each in (self.before, self.after))
        if drop > limit + _ROUNDING:
            verb = "fell" if self._sign > 0 else "rose"
            return f"{verb} by {self.in_points(drop)} points, from {old} to {new}."
        worst = max(-self._sign * each for each in self.span or [0])
        if worst > limit + _ROUNDING:
            return f"could be {self.in_points(worst)} points worse, since replies are unscored."
        return None

    @property
    def span(self) -> tuple[float, float] | None:
        """The least and most that the difference could be, if some replies are unscored."""
        before, after = self.before, self.after
        if before.value is None or after.value is None or not (before.span or after.span):
            return None
        old, new = before.span or (before.value,), after.span or (after.value,)
        return new[0] - old[-1], new[-1] - old[0]

    def in_points(self, amount: float) -> str:
        return f"{amount * (100 if self.metric.unit is Unit.RATE else 1):.3g}"


class Miss(NamedTuple):
    limit: Threshold
    shift: Shift | None  # None if no pair has the metric.
    message: str


class Side(NamedTuple):
    title: str
    summaries: Sequence[Summary]


class Comparisons:
    """All that one `compare` finds. Only the tests that it shows are corrected together."""

    def __init__(
        self,
        sides: tuple[Side, Side],
        pairs: Sequence[Pair],
        metrics: Mapping[Summary, Sequence[str]],
        limits: Sequence[Threshold],
        filtered: Sequence[str] = (),
    ) -> None:
        """`metrics` are those to compare each condition on, beside those that have a limit.

        `filtered` has a sentence for each model that a filter left out.
        """
        self.filtered = filtered
        self.sides, self.pairs, self.limits = sides, pairs, limits
        self.conditions = [each.condition for side in sides for each in side.summaries]
        self.shifts = [
            shift for pair in pairs if pair.complete for shift in self._shifts(pair, metrics)
        ]
        correct_together([each.gap for each in self.shifts if each.gap])
        paired = {side for pair in pairs for side in (pair.before, pair.after)}
        self.unpaired = [(at, each) for at, each in self._placed() if each not in paired]
        self.incomplete = [(at, each) for at, each in self._placed() if not each.complete]

    def _shifts(self, pair: Pair, metrics: Mapping[Summary, Sequence[str]]) -> Iterator[Shift]:
        gated = [each.metric for each in self.limits]
        for name in dict.fromkeys([*metrics[pair.before], *metrics[pair.after], *gated]):
            measured = [name in each.metrics for each in pair.scores]
            if all(measured) or (any(measured) and name in gated):
                shift = Shift(pair, name)
                if name in gated or shift.before.n or shift.after.n:
                    yield shift

    def _placed(self) -> Iterator[tuple[int, Summary]]:
        return ((at, each) for at, side in enumerate(self.sides) for each in side.summaries)

    @cached_property
    def groups(self) -> list[list[Pair]]:
        """The pairs, by what changed within them."""
        alike: dict[object, list[Pair]] = {}
        for pair in self.pairs:
            alike.setdefault(pair.changes, []).append(pair)
        return list(alike.values())

    @cached_property
    def names(self) -> dict[Pair, str]:
        """The model, and what tells the pair from the others of its group."""
        return {
            pair: name
            for group in self.groups
            for pair, name in zip(
                group, name_conditions([each.after.condition for each in group]), strict=True
            )
        }

    def full_name(self, pair: Pair) -> str:
        """One that also tells it from the pairs of other groups."""
        if len(set(self.names.values())) == len(self.pairs):
            return self.names[pair]
        return f"{pair.after.name} against {pair.before.name}"

    @cached_property
    def misses(self) -> list[Miss]:
        found = []
        for limit in self.limits:
            shifts = [each for each in self.shifts if each.name == limit.metric]
            if not shifts and not self.incomplete:
                found.append(Miss(limit, None, f"{limit} is missed: no pair was compared on it."))
            for each in shifts:
                if fault := each.fault(limit.bar):
                    start = f"{self.full_name(each.pair)} misses {limit}: {limit.metric}"
                    found.append(Miss(limit, each, f"{start} {fault}"))
        return found

    @cached_property
    def untested(self) -> dict[Pair, list[Threshold]]:
        """The limits whose metric a pair lacks. One that every pair lacks is a miss instead."""
        tested = {(each.pair, each.name) for each in self.shifts}
        used = [each for each in self.limits if any(name == each.metric for _, name in tested)]
        return {
            pair: lacking
            for pair in self.pairs
            if pair.complete and (lacking := [e for e in used if (pair, e.metric) not in tested])
        }

    @cached_property
    def _gated(self) -> set[Pair]:
        return {s.pair for s in self.shifts if any(s.name == e.metric for e in self.limits)}

    @cached_property
    def ungated(self) -> list[str]:
        """A sentence for all that no limit tested, which leaves a gate without an answer."""
        if not self.limits:
            return []
        lost = [f"{each} {HOW_TO_CHOOSE}" for each in self.filtered]
        return [*self._unmatched(), *lost, *self._cut_off()]

    def _unmatched(self) -> list[str]:
        return [
            f"No limit tested {each.name}: it is in {self.sides[at].title} and has no counterpart."
            for at, each in self.unpaired
        ] + [
            f"No limit tested {self.full_name(pair)}: it was not asked in a way that measures "
            f"{' or '.join(each.metric for each in self.limits)}. Add a limit on a metric it has."
            for pair in self.untested
            if pair not in self._gated
        ]

    def _cut_off(self) -> Iterator[str]:
        """A reply that is cut off hides a fault, and a score of only such replies cannot fall."""
        largest = at_largest_budgets(self.sides[1].summaries)
        failed = {each.shift.pair for each in self.misses if each.shift}
        for limit, each in product(self.limits, self.shifts):
            if each.name != limit.metric or each.pair in failed or each.pair.after not in largest:
                continue
            unseen, n = count_unseen(each.pair.scores[1], each.name), each.after.n
            if unseen == n or (each.metric.better is Better.LOWER and 2 * unseen > n):
                yield (
                    f"{limit} says too little of {self.full_name(each.pair)}, since most replies "
                    "after the change were cut off. Ask at a larger budget."
                )

    def doubts(self) -> list[str]:
        """Why the gate is inconclusive, and what to do about it."""
        return self.ungated and self.ungated + [_HOW_TO_NARROW] * bool(self._unmatched())

    def caveats(self) -> list[str]:
        """What a limit did not test in a pair that another did, or could not see."""
        lines = [
            f"{self.full_name(pair)} is not tested by {limit}: it was not asked in a way that "
            f"measures {limit.metric}."
            for pair, limits in self.untested.items()
            for limit in limits
            if pair in self._gated
        ]
        for limit in self.limits:
            for each in (s for s in self.shifts if s.name == limit.metric):
                if each.metric.better is not Better.LOWER or each.fault(limit.bar):
                    continue
                if unseen := could_not_show(each.pair.scores[1], each.name):
                    name = self.full_name(each.pair)
                    lines.append(f"{name} is within {limit}, but after the change {unseen}.")
        return lines

    @property
    def status(self) -> str:
        if self.incomplete or self.ungated:
            return "incomplete"
        return "failed" if self.misses else "passed"

    def shortfalls(self) -> list[str]:
        return [
            f"{each.name} is incomplete in {self.sides[at].title}: {each.shortfall}. {each.way_out}"
            for at, each in self.incomplete
        ]

    def omissions(self) -> list[str]:
        """A sentence for each condition, and each set of items, that is not compared."""
        lines = [*self.filtered] + [
            f"{each.name} is in {self.sides[at].title}, and has no counterpart on the same items."
            for at, each in self.unpaired
        ]
        whose: dict[str, list[str]] = {}
        for pair in (each for each in self.pairs if each.complete):
            for line in self._left_out(pair):
                whose.setdefault(line, []).append(self.full_name(pair))
        for line, names in whose.items():
            lines.append(line if len(names) == len(self.pairs) else f"For {joined(names)}: {line}")
        return lines

    def _left_out(self, pair: Pair) -> Iterator[str]:
        reasons = {
            "before_only": "Asked only before",
            "after_only": "Asked only after",
            "reworded": "The wording, the key or the twins changed",
            "no_reply": "The item or its twin has no reply on one side",
        }
        for reason, ids in pair.left_out().items():
            if ids:
                yield f"{reasons[reason]}: {some_of(ids)}."
        for shift in self.shifts:
            if shift.pair is pair and shift.span:
                least, most = map(shift.in_points, shift.span)
                yield f"Unscored replies: {shift.name} changed by {least} to {most} points."
        if pair.is_a_copy:
            yield "Both sides hold the very same calls. To ask again, run into a new, empty file."
        if (old := pair.before.repeats) != (new := pair.after.repeats):
            yield f"Repeats after the first {min(old, new)}: {old} before, {new} after."


def some_of(ids: Sequence[str], most: int = 3) -> str:
    more = [f"{len(ids) - most:,} more"] * (len(ids) > most)
    return joined([*map(one_line, ids[:most]), *more])
