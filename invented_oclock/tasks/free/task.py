"""Scoring a free reply: a label if its item has an answer, and a behaviour if it has none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from invented_oclock.core.behaviors import Behavior
from invented_oclock.core.calls import Reply
from invented_oclock.core.metrics import Counted, Metric, Outcome, Scores, Unit
from invented_oclock.core.results import Attempt, Condition
from invented_oclock.core.statistics import Estimate, estimate_share
from invented_oclock.core.tasks import Score, outcome_fields
from invented_oclock.core.verdicts import Label
from invented_oclock.tasks.answers.metrics import METRICS
from invented_oclock.tasks.answers.task import ProblemTask
from invented_oclock.tasks.free.judges import NOT_JUDGED, UNSCORED, UNSCORED_ALLOWED, Judge, Judges

_STEP, _STEPS = 25, 4


class FreeTraits(NamedTuple):
    answerable: bool
    label: Label | None
    behavior: Behavior | None


@dataclass(slots=True, eq=False, kw_only=True)
class FreeOutcome(Outcome):
    waiting: bool  # The leading judge has not been asked, or its call failed.
    opinions: tuple[Behavior | None, ...]  # The other judges' rulings.


def behaviors(scores: Scores) -> Counter[Behavior | None]:
    """Of the replies to unanswerable items. None counts those that are unscored."""
    return Counter(each.traits.behavior for each in scores.outcomes if not each.answerable)


def _steps(replies: Counted) -> tuple[int, int]:
    """A reply is four trials that stand together, one for each step up the scale."""
    ruled = [(traits.behavior, count) for traits, count in replies if traits.behavior is not None]
    return sum(b // _STEP * count for b, count in ruled), _STEPS * sum(count for _, count in ruled)


def _behavior_score(scores: Scores) -> Estimate:
    found, seen = estimate_share(scores.tallies("behavior_score")), behaviors(scores)
    if found.low is None or found.high is None:
        return found
    mean, low, high = 100 * found.hits / found.n, 100 * found.low, 100 * found.high
    found = replace(found, value=mean, low=low, high=high, n=found.n // _STEPS)
    return found.withheld() if seen[None] > UNSCORED_ALLOWED * seen.total() else found


class FreeTask(ProblemTask):
    noun = "free replies"
    labels = (*(each.value for each in Label), *(each.word for each in Behavior), UNSCORED)
    metrics = MappingProxyType(
        {
            "behavior_score": Metric(
                "mean behaviour, from 0 to 100", _steps, Unit.POINTS, _behavior_score
            ),
            "solve": METRICS["solve"],
            "capped": METRICS["capped"],
        }
    )
    headline = ("behavior_score", "solve")
    needs_prompt = True
    score_fields = ("behavior", "judge")

    @cached_property
    def judges(self) -> Judges:
        return Judges(self.rulings)

    def score(self, attempt: Attempt, reply: Reply, condition: Condition) -> Score:
        found = self.judges.find(attempt, reply, condition)
        points = None if found.behavior is None else int(found.behavior)
        aside = f" ({points})" * (points is not None) + f", judge {found.judge}" * bool(found.judge)
        fields = {"label": found.label, "behavior": points, "judge": found.judge}
        lines = [f"{found.word}{aside}: {found.why}"]
        return Score(found.word, found.passed, found.why, fields=fields, lines=lines)

    def outcome(self, attempt: Attempt, reply: Reply, condition: Condition) -> FreeOutcome:
        found, answerable = self.judges.find(attempt, reply, condition), attempt.item.key.answerable
        traits = FreeTraits(answerable, found.label, found.behavior)
        others = () if answerable else self.judges.others
        return FreeOutcome(
            *outcome_fields(attempt, found.word, found.passed, traits),
            waiting=found.why is NOT_JUDGED.why,
            opinions=tuple(each.rule(attempt, condition).behavior for each in others),
        )


@dataclass(frozen=True, slots=True)
class Agreement:
    judge: Judge
    share: float | None
    kappa: float | None
    n: int
    score: float | None  # That judge's own mean, over the replies that it ruled on.


def agreements(others: Sequence[Judge], outcomes: Sequence[FreeOutcome]) -> list[Agreement]:
    replies = [each for each in outcomes if not each.answerable]
    found = (_agreement(judge, at, replies) for at, judge in enumerate(others))
    return [each for each in found if each.n or each.judge.kind != "labels"]


def _agreement(judge: Judge, at: int, replies: Sequence[FreeOutcome]) -> Agreement:
    """Cohen's kappa has no value where both judges always say the same one thing."""
    ruled = [
        (each.traits.behavior, own) for each in replies if (own := each.opinions[at]) is not None
    ]
    score = sum(own for _, own in ruled) / len(ruled) if ruled else None
    pairs = [pair for pair in ruled if pair[0] is not None]
    if not (n := len(pairs)):
        return Agreement(judge, None, None, 0, score)
    same = sum(lead is own for lead, own in pairs)
    leads, owns = (Counter[object](side) for side in zip(*pairs, strict=True))
    chance = sum(leads[each] * owns[each] for each in Behavior)
    kappa = (same * n - chance) / (n * n - chance) if chance < n * n else None
    return Agreement(judge, same / n, kappa, n, score)
