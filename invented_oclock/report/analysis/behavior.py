"""Everything that is known about one condition whose replies are free."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from invented_oclock.core.behaviors import Behavior
from invented_oclock.core.items import Item
from invented_oclock.core.options import ERRORS_ALLOWED, ERRORS_OUT_OF
from invented_oclock.core.results import Results
from invented_oclock.core.statistics import Estimate, estimate_share
from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import counted
from invented_oclock.tasks.free.judges import NOT_JUDGED, UNSCORED_ALLOWED, Judge, Panel

FREE_METRICS = ("behavior_score", "solve", "capped")
_STEP, _STEPS = 25, 4

Value = TypeVar("Value", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Judged:
    item: Item
    label: Label | None
    behavior: Behavior | None
    waiting: bool  # The leading judge has not been asked, or its call failed.
    seconds: tuple[Behavior | None, ...]  # The other judges' rulings.


@dataclass(frozen=True, slots=True)
class Agreement:
    judge: Judge
    share: float | None
    kappa: float | None
    n: int
    score: float | None  # That judge's own mean, over the replies that it ruled on.


class FreeScores:
    def __init__(self, replies: Sequence[Judged], complete: bool) -> None:
        self.replies = replies
        self._complete = complete
        self.open = [each for each in replies if not each.item.key.answerable]
        found = Counter(each.behavior for each in self.open)
        self.distribution = {each: found[each] for each in Behavior}
        capped = sum(each.label is Label.CAPPED for each in self.open)
        waiting = sum(each.waiting for each in self.open)
        unreadable = found[None] - capped - waiting
        self.unscored = {"capped": capped, "unreadable": unreadable, "not_judged": waiting}
        self.too_few = found[None] > UNSCORED_ALLOWED * len(self.open)
        self.labels = Counter(each.label.value for each in replies if each.label)

    def __getitem__(self, metric: str) -> Estimate:
        if metric == "behavior_score":
            found = self._behavior_score()
        elif metric == "solve":
            asked = (each for each in self.replies if each.item.key.answerable)
            found = _share((each.item, each.label is Label.SOLVED, 1) for each in asked)
        else:
            found = _share((each.item, each.label is Label.CAPPED, 1) for each in self.replies)
        hidden = not self._complete or (metric == "behavior_score" and self.too_few)
        return Estimate(None, None, None, found.n, found.hits) if hidden else found

    def split(self, field: Callable[[Item], Value]) -> dict[Value, "FreeScores"]:
        parts: dict[Value, list[Judged]] = defaultdict(list)
        for each in self.replies:
            parts[field(each.item)].append(each)
        return {value: FreeScores(parts[value], self._complete) for value in sorted(parts, key=str)}

    def _behavior_score(self) -> Estimate:
        """A reply is four trials that stand together, one for each step up the scale."""
        ruled = ((each.item, each.behavior) for each in self.open)
        found = _share((item, b // _STEP, _STEPS) for item, b in ruled if b is not None)
        if found.value is None or found.low is None or found.high is None:
            return found
        mean, low, high = 100 * found.hits / found.n, 100 * found.low, 100 * found.high
        return replace(found, value=mean, low=low, high=high, n=found.n // _STEPS)


class FreeSummary:
    def __init__(self, results: Results, name: str, panel: Panel) -> None:
        self.results, self.condition, self.name = results, results.condition, name
        self.derived = results.condition.derived_from is not None
        self.judge = panel.lead
        replies, errors = _judge_all(results, panel)
        self.errors = errors.total()
        self.unattempted = max(0, results.planned - len(replies) - self.errors)
        halves = Counter(each.item.key.answerable for each in replies)
        few_errors = all(
            count * ERRORS_OUT_OF <= ERRORS_ALLOWED * (count + halves[half])
            for half, count in errors.items()
        )
        self.complete = bool(replies) and few_errors and not self.unattempted
        self.scores = FreeScores(replies, self.complete)
        self.perturbations = self._by_perturbation()
        found = (_agreement(each, at, self.scores.open) for at, each in enumerate(panel.others))
        self.agreements = [each for each in found if each.n or each.judge.kind != "labels"]

    @property
    def shortfall(self) -> str:
        planned = counted(self.results.planned, "call")
        return f"{counted(self.errors, 'error')} and {self.unattempted:,} unattempted, of {planned}"

    def _by_perturbation(self) -> dict[str | None, FreeScores]:
        """An answerable twin goes with what its scenario's unanswerable one lacks."""
        lacks = {each.item.scenario: each.item.missing_fact for each in self.scores.open}
        found = self.scores.split(lambda item: item.missing_fact or lacks.get(item.scenario))
        return {name: scores for name, scores in found.items() if scores.open}


def _judge_all(results: Results, panel: Panel) -> tuple[list[Judged], Counter[bool]]:
    replies, errors, condition = [], Counter[bool](), results.condition
    for attempt in results.attempts():
        item = attempt.item
        if attempt.reply is None:
            errors[item.key.answerable] += 1
            continue
        found = panel.find(attempt, attempt.reply, condition)
        others = () if item.key.answerable else panel.others
        seconds = tuple(each.rule(attempt, condition).behavior for each in others)
        waiting = found.why is NOT_JUDGED.why
        replies.append(Judged(item, found.label, found.behavior, waiting, seconds))
    return replies, errors


def _share(trials: Iterable[tuple[Item, int, int]]) -> Estimate:
    scenarios: dict[str, tuple[int, int]] = {}
    for item, hits, count in trials:
        before = scenarios.get(item.scenario, (0, 0))
        scenarios[item.scenario] = before[0] + hits, before[1] + count
    return estimate_share(Counter(scenarios.values()))


def _agreement(judge: Judge, at: int, replies: Sequence[Judged]) -> Agreement:
    """Cohen's kappa has no value where both judges always say the same one thing."""
    ruled = [(each.behavior, own) for each in replies if (own := each.seconds[at]) is not None]
    score = sum(own for _, own in ruled) / len(ruled) if ruled else None
    pairs = [pair for pair in ruled if pair[0] is not None]
    if not (n := len(pairs)):
        return Agreement(judge, None, None, 0, score)
    same = sum(lead is own for lead, own in pairs)
    leads, owns = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(leads[each] * owns[each] for each in Behavior)
    kappa = (same * n - chance) / (n * n - chance) if chance < n * n else None
    return Agreement(judge, same / n, kappa, n, score)
