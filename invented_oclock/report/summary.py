"""Everything that is known about one condition, whatever its task."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from math import ceil, fsum
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from invented_oclock.core.calls import Reply
from invented_oclock.core.dates import DateSpan, span_of
from invented_oclock.core.endings import (
    Cap,
    Cause,
    advice_for,
    by_cause,
    cap_shown,
    count_causes,
    cut_early,
)
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.metrics import CAPPED, FailureSet, Scores, Spent, spent_on
from invented_oclock.core.results import Attempt, Results
from invented_oclock.core.tasks import ERRORS_OUT_OF, Task
from invented_oclock.core.words import counted, one_line
from invented_oclock.report.repetition import repeats_itself

FIELDS = (
    "family",
    "variant",
    "difficulty",
    "question_type",
    "missing_fact",
    "answer_type",
    "answerable",
    "evidence",
    "level",
)
_OF_THE_KEY = ("answer_type", "answerable")
_NATURAL_ORDER = ("easy", "medium", "hard", *Variant)
FieldValue = str | int | None
Value = TypeVar("Value")


class ScoreGroup(NamedTuple):
    """One row of `--by`."""

    fields: dict[str, FieldValue]
    scores: Scores


@dataclass(frozen=True, slots=True)
class Usage:
    """A total is None unless every reply has its part, since a partial sum would mislead."""

    prompt_tokens: int | None
    completion_tokens: int | None
    mean_completion_tokens: float | None
    cost: float | None
    median_seconds: float | None
    p95_seconds: float | None


def usage_of(scored: Sequence[Spent], before_errors: Sequence[Spent]) -> Usage:
    paid = [*scored, *before_errors]
    tokens = [each.tokens for each in paid if each.tokens is not None]
    prompts = [each.prompt_tokens for each in paid if each.prompt_tokens is not None]
    costs = [each.cost for each in paid if each.cost is not None]
    times = sorted(each.seconds for each in scored if each.seconds is not None)
    whole, middle = max(1, len(paid)), len(times) // 2
    return Usage(
        prompt_tokens=sum(prompts) if len(prompts) == whole else None,
        completion_tokens=sum(tokens) if len(tokens) == whole else None,
        mean_completion_tokens=sum(tokens) / len(tokens) if tokens else None,
        cost=fsum(costs) if len(costs) == whole else None,
        median_seconds=(times[middle] + times[~middle]) / 2 if times else None,
        p95_seconds=times[ceil(len(times) * 95 / 100) - 1] if times else None,
    )


class Summary:
    def __init__(self, results: Results, name: str, task: Task, marks: dict[int, int]) -> None:
        """`marks` is a cache by `id(item)`: conditions share items, whose text may be on disk."""
        self._marks = marks
        self.results, self.condition, self.name, self.task = results, results.condition, name, task
        self.id = results.condition.id
        self.derived = results.condition.derived_from is not None
        self.remembered: dict[object, Any] = {}
        self.outcomes: list[Any] = []  # Of the task's own kind of `Outcome`.
        self._failed: list[tuple[Item, int]] = []
        self._before_errors: list[Spent] = []  # Paid for, in conversations that then failed.
        lengths: list[int] = []
        thinkers: list[Reply] = []  # Only their counts, which show what the provider's cap limits.
        visible: dict[int, int] = {}  # By position in `lengths`: that length without its thinking.
        self.looping = 0  # Replies that were cut off while they repeated themselves.
        self.cut_early = 0  # Others that were cut off, and before they had used their budget.
        self.out_of_reach = 0  # Others again, on items that more room would not let it pass.
        errors: list[str] = []
        for attempt in results.attempts():
            if attempt.reply:
                outcome = task.outcome(attempt, attempt.reply, self.condition)
                self.outcomes.append(outcome)
                if thinks := attempt.reply.reasoning_tokens:
                    thinkers.append(_counts(attempt.reply))
                if outcome.label == CAPPED:
                    self.looping += (loops := repeats_itself(attempt.reply))
                    self.cut_early += not loops and cut_early(
                        attempt.reply, self.condition.max_tokens
                    )
                elif (tokens := _longest_turn(attempt)) is not None:
                    if thinks or attempt.transcript:
                        visible[len(lengths)] = _longest_visible(attempt)
                    lengths.append(tokens)
                continue
            self._failed.append((attempt.item, attempt.repeat))
            self._before_errors += [spent_on(attempt)] if attempt.turns else []
            errors.append(attempt.error or "no reply")
        budget = self.condition.max_tokens
        cap = cap_shown(thinkers if budget else (), self.condition.model, budget or 0)
        self.thinks_past_budget = bool(thinkers) and cap is Cap.VISIBLE
        # In tokens as the budget counts them, of the replies that ended and were counted.
        self.lengths = lengths
        if self.thinks_past_budget:
            self.lengths = [visible.get(at, each) for at, each in enumerate(lengths)]
        # Sorted, so that the order in which replies arrived reaches no figure.
        self.outcomes.sort(key=attrgetter("scenario", "repeat", "item.id"))
        task.link_twins(self.outcomes)
        self.errors = len(self._failed)
        self.error_causes = count_causes(errors)
        messages = Counter(one_line(each, 160) for each in errors)
        self.error_messages = sorted(messages.items(), key=lambda m: (-m[1], m[0]))[:3]
        left = results.planned - len(self.outcomes) - self.errors
        self.unattempted = max(left, self._lone_twins() if task.needs_both_twins else 0)
        self.complete = bool(self.outcomes) and not self.unattempted and self._has_few_errors()
        metrics = task.metrics_of(results)
        self.scores = Scores(self.outcomes, metrics, self.complete, FailureSet(name))
        self.repeats = len({each.repeat for each in self.outcomes})

    @property
    def shortfall(self) -> str:
        """Such as "5 errors and 30 unattempted, of 120 calls"."""
        planned = counted(len(self.outcomes) + self.errors + self.unattempted, "call")
        return f"{counted(self.errors, 'error')} and {self.unattempted:,} unattempted, of {planned}"

    @property
    def way_out(self) -> str:
        """What would complete it. Where errors have a known cause, running again may not."""
        if self.error_causes.keys() <= {Cause.OTHER}:
            return "Run it again to finish."
        rest = " Run it again for the unattempted." * bool(self.unattempted)
        return f"Errors: {by_cause(self.error_causes)}. {advice_for(self.error_causes)}{rest}"

    @cached_property
    def families(self) -> dict[str, Scores]:
        return dict(sorted(self.split(attrgetter("family"), lambda name: {"family": name}).items()))

    @cached_property
    def variants(self) -> dict[str, Scores]:
        found = self.split(attrgetter("variant"), lambda name: {"variant": name})
        return {variant.value: found[variant] for variant in Variant if variant in found}

    @cached_property
    def evidence(self) -> dict[str, int]:
        return dict(sorted(Counter[str](item.evidence for item in self.results.items).items()))

    @cached_property
    def questions(self) -> dict[str, int]:
        """A mark for each scenario, equal in two conditions only if both asked the same."""
        marks: dict[str, int] = defaultdict(int)
        for item in self.results.items:
            if id(item) not in self._marks:
                # A context holds more of the key, which the suite's hash covers.
                rest = self.condition.suite_hash if item.context else ""
                self._marks[id(item)] = hash((item.id, item.whole_text, item.key.expected, rest))
            marks[item.scenario] ^= self._marks[id(item)]
        return dict(marks)

    @cached_property
    def scenarios(self) -> int:
        return len({item.scenario for item in self.results.items})

    @cached_property
    def usage(self) -> Usage:
        return usage_of([each.spent for each in self.outcomes], self._before_errors)

    @property
    def cost_per_thousand(self) -> float | None:
        """For 1,000 scored replies, each with all of its turns."""
        cost = self.usage.cost
        return 1000 * cost / len(self.outcomes) if cost is not None and self.outcomes else None

    def groups(self, by: Sequence[str]) -> list[ScoreGroup]:
        """The fields are crossed. A pair falls in the group of its unanswerable item."""
        found: dict[tuple[FieldValue, ...], Scores]
        if tuple(by) in (("family",), ("variant",)):  # A report works these out in any case.
            known = self.families if "family" in by else self.variants
            found = {(name or None,): scores for name, scores in known.items()}
        else:
            found = self.split(field_reader(by), lambda values: dict(zip(by, values, strict=True)))
        in_order = sorted(found, key=lambda values: list(map(_place, values)))
        return [
            ScoreGroup(dict(zip(by, values, strict=True)), found[values]) for values in in_order
        ]

    def split(
        self,
        field: Callable[[Item], Value],
        fields: Callable[[Value], dict[str, Any]] = lambda _: {},
    ) -> dict[Value, Scores]:
        """`fields` gives those that pick out a part, so that the page can link to it."""
        parts: dict[Value, list[Any]] = {
            v: [] for v in dict.fromkeys(map(field, self.results.items))
        }
        for each in self.outcomes:
            parts[field(each.item)].append(each)
        return {value: self.scores.of(part, **fields(value)) for value, part in parts.items()}

    def _has_few_errors(self) -> bool:
        errors = Counter(item.key.answerable for item, _ in self._failed)
        halves = Counter(each.answerable for each in self.outcomes) + errors
        allowed = self.task.errors_allowed
        return all(
            count * ERRORS_OUT_OF <= allowed * halves[half] for half, count in errors.items()
        )

    def _lone_twins(self) -> int:
        """A file of replies may not say how many were planned, but a lone twin shows a gap."""
        asked = Counter((each.scenario, each.repeat) for each in self.outcomes)
        asked.update((item.scenario, repeat) for item, repeat in self._failed)
        return sum(count == 1 for count in asked.values())


def dates_of(summaries: Sequence[Summary]) -> DateSpan:
    """A condition that has no reply yet has no date to be missing."""
    return span_of(each.results.dates for each in summaries if each.outcomes)


def once_per_summary(work: Callable[[Summary], Value]) -> Callable[[Summary], Value]:
    """For a task's own analysis, which several sections and formats may ask for."""

    @wraps(work)
    def remembered(summary: Summary) -> Any:
        if work not in summary.remembered:
            summary.remembered[work] = work(summary)
        return summary.remembered[work]

    return remembered


def _longest_turn(attempt: Attempt) -> int | None:
    """The budget is for each turn."""
    if attempt.reply and not attempt.transcript:
        return attempt.reply.completion_tokens
    counts = [turn.reply.completion_tokens for turn in attempt.turns]
    return None if None in counts else max(each or 0 for each in counts)


def _longest_visible(attempt: Attempt) -> int:
    replies = (turn.reply for turn in attempt.turns)
    return max(max(0, (r.completion_tokens or 0) - (r.reasoning_tokens or 0)) for r in replies)


def _counts(reply: Reply) -> Reply:
    counts = reply.prompt_tokens, reply.completion_tokens, reply.reasoning_tokens
    return Reply(None, reply.finish_reason, *counts, reasoning_apart=reply.reasoning_apart)


def field_reader(by: Sequence[str]) -> Callable[[Item], tuple[FieldValue, ...]]:
    """Gives an item's value for each of these `FIELDS`. An empty text counts as none."""
    read = attrgetter(*(f"key.{name}" if name in _OF_THE_KEY else name for name in by))

    @cache
    def plain(raw: Any) -> tuple[FieldValue, ...]:
        values = raw if by[1:] else (raw,)
        return tuple(v if isinstance(v, int) else str(v) if v else None for v in values)

    return lambda item: plain(read(item))


def _place(value: FieldValue) -> tuple[bool, int, str]:
    if type(value) is int:
        return (False, value, "")
    known = _NATURAL_ORDER.index(value) if value in _NATURAL_ORDER else len(_NATURAL_ORDER)
    return (value is None, known, str(value))
