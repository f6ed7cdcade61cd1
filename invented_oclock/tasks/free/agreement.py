"""How far each other judge agrees with the one that gives the score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from invented_oclock.core.behaviors import Behavior
from invented_oclock.tasks.free.judges import Judge
from invented_oclock.tasks.free.task import FreeOutcome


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
