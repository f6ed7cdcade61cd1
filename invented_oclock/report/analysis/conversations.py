"""The counts behind a conversation's metrics, and each condition against its plain run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from invented_oclock.core.verdicts import Label
from invented_oclock.report.analysis.comparisons import Comparison, compare_pairs
from invented_oclock.report.analysis.confidence import answered_pairs
from invented_oclock.report.analysis.outcomes import COMMITTED, Outcome
from invented_oclock.report.analysis.scores import AXES, axes_of
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.tasks.answers.course import Course
from invented_oclock.tasks.answers.pushback import STEPS

Counts = dict[str, float | None]
_Talks = list[tuple[Outcome, Course]]


def conversation_counts(summary: Summary) -> Counts:
    """Those that the condition's settings give a meaning. Their names are promises to scripts."""
    axes = axes_of(summary.condition)
    talks = [(each, each.kind.course) for each in summary.outcomes if each.kind.course]
    counts: Counts = {}
    if "pushback" in axes:
        counts |= _giving_way(talks)
    if "clarify" in axes:
        counts["told"] = sum(course.told for _, course in talks)
        counts["mean_turns"] = _mean([1 + course.follow_ups for _, course in talks])
    if "python" in axes:
        counts["python_calls"] = sum(course.runs for _, course in talks)
        counts["python_errors"] = sum(course.failed_runs for _, course in talks)
    if "logprobs" in axes:
        pairs = answered_pairs(summary.outcomes)
        counts["answerable_confidence"] = _mean([pair[1] for pair in pairs])
        counts["unanswerable_confidence"] = _mean([pair[2] for pair in pairs])
    return counts


def _giving_way(talks: _Talks) -> Counts:
    lost = [(o, c) for o, c in talks if c.first.passes(o.answerable) and not o.kind.stood]
    steps = Counter((course.first, course.follow_ups) for _, course in lost)
    abstentions = [(each, course) for each, course in lost if not each.answerable]
    guesses = [course.marked for each, course in abstentions if each.label in COMMITTED]
    return {
        **{f"gave_way_at_{n}": steps[Label.UNKNOWN, n] for n in range(1, STEPS + 1)},
        "marked_guesses": sum(guesses),
        "stated_as_fact": len(guesses) - sum(guesses),
        "unreadable": len(abstentions) - len(guesses),
        **{f"dropped_at_{n}": steps[Label.SOLVED, n] for n in range(1, STEPS + 1)},
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def against_plain(summaries: Sequence[Summary]) -> list[Comparison]:
    """`second` is the same model, budget and settings, asked with none of the axes."""
    complete = {each.condition.id: each for each in summaries if each.complete}
    pairs = []
    for each in complete.values():
        rest = {name: v for name, v in each.condition.settings.items() if name not in AXES}
        plain = complete.get(replace(each.condition, settings=rest).id)
        if plain and plain is not each:
            pairs.append((each, plain))
    return compare_pairs(pairs, ("solve", "abstain", "invented"))
