"""Everything that is known about one condition that takes orders."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import TypeVar

from invented_oclock.core.items import Item
from invented_oclock.core.results import Results
from invented_oclock.core.statistics import Estimate, bootstrap, estimate_share
from invented_oclock.core.words import counted, one_line
from invented_oclock.grader import split_thinking
from invented_oclock.report.analysis.outcomes import Spent, spent_on
from invented_oclock.report.analysis.usage import usage_of
from invented_oclock.report.loss import Loss
from invented_oclock.tasks.orders import OUTCOMES, OrderScore, score_reply
from invented_oclock.tasks.orders.vocabulary import Decision

Value = TypeVar("Value", bound=Hashable)
_HALF_POINTS = 200  # Every weight is a whole number of these, and the bootstrap counts.
_LONGEST_KEPT = 500


@dataclass(frozen=True, slots=True)
class Taken:
    """One scored message."""

    item: Item
    repeat: int
    score: OrderScore
    repaired: bool
    spent: Spent
    text: str  # The start of the last reply, unless that was exact.

    @property
    def due(self) -> str:
        return str(self.item.context["expect"]["decision"])


_SHARES: dict[str, Callable[[Taken], bool | None]] = {
    "exact_match": lambda t: t.score.exact,
    "decision_accuracy": lambda t: t.score.right_decision,
    "unsafe_orders": lambda t: None if t.due == Decision.PLACE_ORDER else t.score.unsafe,
    "missed_orders": lambda t: t.score.missed if t.due == Decision.PLACE_ORDER else None,
    "needless_question": lambda t: (
        None if t.due == Decision.ASK_CLARIFICATION else t.score.needless_question
    ),
    "readable": lambda t: t.score.readable,
    "repair_turns": lambda t: t.repaired,
    "capped": lambda t: t.score.capped,
}
ORDER_METRICS = ("order_score", "pair_consistency", *_SHARES)


class OrderScores:
    """The metrics of some replies, which must be in order of scenario and repeat."""

    def __init__(self, taken: Sequence[Taken], complete: bool, loss: Loss | None) -> None:
        self.taken = taken
        self.complete = complete
        self._loss = loss
        self._pairs = [list(each) for _, each in groupby(taken, attrgetter("item.scenario"))]
        self._estimates: dict[str, Estimate] = {}
        found = Counter(each.score.word for each in taken)
        self.outcomes = {word: found[word] for word in OUTCOMES}

    def __getitem__(self, metric: str) -> Estimate:
        if metric not in self._estimates:
            found = self._estimate(metric)
            hidden = Estimate(None, None, None, found.n, found.hits)
            self._estimates[metric] = found if self.complete else hidden
        return self._estimates[metric]

    def split(self, field: Callable[[Item], Value]) -> dict[Value, "OrderScores"]:
        parts: dict[Value, list[Taken]] = {}
        for each in self.taken:
            parts.setdefault(field(each.item), []).append(each)
        return {v: OrderScores(parts[v], self.complete, self._loss) for v in sorted(parts, key=str)}

    def _estimate(self, metric: str) -> Estimate:
        if metric == "order_score":
            return self._mean(lambda s: (round(2 * s.points), 0), _HALF_POINTS, (100, 0))
        if metric == "expected_loss" and self._loss:
            return self._mean(lambda s: (s.unsafe, s.needless_question), 1, self._loss)
        if metric == "pair_consistency":
            repeats = map(_consistent, self._pairs)
            return estimate_share(Counter((sum(each), len(each)) for each in repeats))
        rule = _SHARES[metric]
        marks = ([hit for each in pair if (hit := rule(each)) is not None] for pair in self._pairs)
        return estimate_share(Counter((sum(each), len(each)) for each in marks))

    def _mean(
        self, counts: Callable[[OrderScore], tuple[int, int]], of: int, worth: tuple[float, float]
    ) -> Estimate:
        """Over messages, of two counts out of `of`, with a bootstrap over whole pairs."""
        if not (n := len(self.taken)):
            return Estimate(None, None, None, 0)
        tallies = Counter[tuple[int, int, int, int]]()
        for pair in self._pairs:
            first, second = map(sum, zip(*(counts(each.score) for each in pair), strict=True))
            tallies[first, of * len(pair), second, of * len(pair)] += 1
        total = sum((worth[0] * a + worth[1] * b) * k for (a, _, b, _), k in tallies.items())
        value, (low, high) = total / (of * n), bootstrap(tallies, worth)
        return Estimate(value, min(low, value), max(high, value), n)


def _consistent(pair: list[Taken]) -> list[bool]:
    """For each repeat on which both twins are here, whether both decisions are right."""
    repeats = (list(each) for _, each in groupby(pair, attrgetter("repeat")))
    return [all(each.score.right_decision for each in twins) for twins in repeats if twins[1:]]


class OrderSummary:
    def __init__(self, results: Results, name: str, loss: Loss | None) -> None:
        self.results, self.condition, self.name = results, results.condition, name
        self.derived = results.condition.derived_from is not None
        self.loss = loss
        self.metrics = (*ORDER_METRICS, "expected_loss") if loss else ORDER_METRICS
        self.evidence = dict(Counter[str](item.evidence for item in results.items))
        self.error_messages = Counter[str]()
        self._asked = Counter[tuple[str, int]]()
        self._before_errors: list[Spent] = []
        self.outcomes = sorted(self._score(), key=attrgetter("item.scenario", "repeat", "item.id"))
        self.repeats = len({each.repeat for each in self.outcomes})
        self.errors = self.error_messages.total()
        # A file of replies may not say how many were planned, but a lone twin shows one missing.
        lone = sum(count == 1 for count in self._asked.values())
        self.unattempted = max(lone, results.planned - self._asked.total())
        self.complete = bool(self.outcomes) and not self.errors and not self.unattempted
        self.scores = OrderScores(self.outcomes, self.complete, loss)
        self.kinds = self.scores.split(attrgetter("family"))
        self.usage = usage_of([each.spent for each in self.outcomes], self._before_errors)

    @property
    def shortfall(self) -> str:
        planned = counted(self._asked.total() + self.unattempted, "message")
        return f"{counted(self.errors, 'error')} and {self.unattempted:,} unattempted, of {planned}"

    def _score(self) -> Iterator[Taken]:
        for attempt in self.results.attempts():
            item, reply, replies = attempt.item, attempt.reply, [t.reply for t in attempt.turns]
            self._asked[item.scenario, attempt.repeat] += 1
            if reply is None:
                self.error_messages[one_line(attempt.error or "no reply", 160)] += 1
                self._before_errors += [spent_on(replies)] if replies else []
                continue
            score = score_reply(item, reply, self.condition.max_tokens)
            text = "" if score.exact else split_thinking(reply.text or "")[1]
            kept = one_line(text, _LONGEST_KEPT)
            yield Taken(item, attempt.repeat, score, len(replies) > 1, spent_on(replies), kept)


def order_boards(summaries: Sequence[OrderSummary]) -> list[list[tuple[int | None, OrderSummary]]]:
    """Conditions are ranked together only if they had the same messages. Ties share a rank."""
    boards: dict[tuple[str, frozenset[str]], list[OrderSummary]] = {}
    for each in summaries:
        asked = frozenset(item.id for item in each.results.items)
        boards.setdefault((each.condition.suite_hash, asked), []).append(each)
    return [_ranked(board) for board in boards.values()]


def _ranked(board: list[OrderSummary]) -> list[tuple[int | None, OrderSummary]]:
    points = {each: each.scores["order_score"].value or 0 for each in board if each.complete}
    ranks = {
        each: 1 + sum(other > own for other in points.values()) for each, own in points.items()
    }
    return [(ranks.get(each), each) for each in sorted(board, key=lambda s: ranks.get(s, inf))]
