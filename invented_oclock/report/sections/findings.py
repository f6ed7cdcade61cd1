"""The findings that any task has. A gap that could be chance is said to be so."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from invented_oclock.core.metrics import CAPPED
from invented_oclock.core.words import counted, joined
from invented_oclock.report.advice import Advice, cut_short, matters
from invented_oclock.report.comparisons import Difference, compare_pairs
from invented_oclock.report.document import FailureSet
from invented_oclock.report.summary import Summary
from invented_oclock.report.text import dollars, p_value, roughly, written

# A warning is always shown. Below these, a finding weighs about the share of a score at stake.
WARNING, VERDICT, COST = 4.0, 3.0, 2.0


class Finding(NamedTuple):
    text: str
    weight: float  # The heaviest comes first.
    about: FailureSet | None = None


def strongest(alike: Iterable[Finding]) -> Iterator[Finding]:
    """The two clearest cases of a kind. The second is less news."""
    ranked = sorted(alike, key=lambda each: -each.weight)
    return (each._replace(weight=each.weight / at) for at, each in enumerate(ranked[:2], 1))


def incomplete(summary: Summary, alone: bool) -> str:
    subject, unranked = ("This run", "") if alone else (summary.name, " and it is not ranked")
    text = f"{subject} is incomplete: {summary.shortfall}. Its scores are N/A{unranked}."
    return f"{text}{commonest_error(summary)} {summary.way_out}"


def commonest_error(summary: Summary) -> str:
    return "".join(f' Commonest error ({n:,}): "{text}".' for text, n in summary.error_messages[:1])


def standing(models: Sequence[Advice], metric: str, if_none_scored: str = "") -> Iterator[Finding]:
    """Who leads, who is not told apart, and what they cost. `models` are ranked by `metric`."""
    if len(models) < 2:
        return
    first = models[0].shown
    if not first.scores[metric].value:
        meaning, more = first.scores.metrics[metric].meaning, if_none_scored and "; "
        yield Finding(
            f'None scored on "{metric}" ({meaning}){more}{if_none_scored}.',
            VERDICT,
            first.scores.about,
        )
        return
    # Any of them might have come first, so the tests are corrected for every pair.
    tests = compare_pairs(list(combinations([each.shown for each in models], 2)), [metric])
    gaps = {each.second: each.gap for each in tests if each.first is first}
    close = [e for e in models if e.shown not in gaps or not gaps[e.shown].significant]
    yield Finding(
        _leader(models, close, metric, gaps.get(models[1].shown)), VERDICT, first.scores.about
    )
    if text := _costs(models, close, metric):
        yield Finding(text, COST)


def _leader(
    models: Sequence[Advice], close: list[Advice], metric: str, gap: Difference | None
) -> str:
    first, second = models[:2]
    score, best = _value(first.shown, metric), first.shown.scores[metric].value
    level = [each for each in models if each.shown.scores[metric].value == best]
    text = f'{first.curve.name} leads on "{metric}" with {score}'
    if level[1:]:
        text = f'{_names(level)} are level at the top, with {score} on "{metric}"'
    elif not close[1:] or not models[2:]:
        text += f", against {_value(second.shown, metric)} for {second.curve.name}."
        return f"{text} {_chance(gap)}" if gap else text
    if near := [each for each in close if each not in level]:
        scores = " to ".join(dict.fromkeys(_value(e.shown, metric) for e in (near[-1], near[0])))
        whom = "them" if level[1:] else "it"
        text += f"; this sample cannot tell {whom} from {_names(near)} ({scores})"
    if len(close) < len(models):
        behind = [each for each in models if each not in close]
        rest = f"The other {len(behind)} are" if behind[1:] else f"{_names(behind)} is"
        text += f". {rest} clearly behind"
    return f"{text}."


def _chance(gap: Difference) -> str:
    if gap.significant:
        return f"The lead is unlikely to be chance ({p_value(gap.p_adjusted)})."
    needed = gap.scenarios_needed()
    settle = f"; about {roughly(needed)} scenarios would settle it" if needed else ""
    return f"The lead could be chance ({p_value(gap.p_adjusted)}){settle}."


def _costs(models: Sequence[Advice], close: list[Advice], metric: str) -> str | None:
    costs = [(cost, e) for e in models if (cost := e.shown.cost_per_thousand) is not None]
    rivals = [(cost, each) for cost, each in costs if each in close]
    if len(costs) < 2 or not rivals or len({cost for cost, _ in costs}) < 2:
        return None
    (least, cheapest), (most, dearest) = (pick(rivals, key=lambda r: r[0]) for pick in (min, max))
    price = f"{dollars(least, 2)} per 1,000 replies"
    if least < most:
        those = "those not told apart" + " and priced" * (len(rivals) < len(close))
        against = f"against {dollars(most, 2)} for {dearest.curve.name}"
        return f"Of {those}, {cheapest.curve.name} costs least: {price}, {against}."
    if not (cheaper := [(cost, each) for cost, each in costs if cost < least]):
        return f"{cheapest.curve.name} also costs least: {price}."
    cost, other = cheaper[0]
    return (
        f"{cheapest.curve.name} costs {price}. The best for less is {other.curve.name}, "
        f"with {_value(other.shown, metric)} at {dollars(cost, 2)}."
    )


def budget_findings(models: Sequence[Advice], metric: str, alone: bool) -> Iterator[Finding]:
    for advice in models:
        top, name = advice.curve.top, "It" if alone else advice.curve.name
        n, about = len(top.outcomes), FailureSet(top.name, labels=(CAPPED,))
        if early := matters(top.cut_early, top):
            text = (
                f"{name} had {top.cut_early:,} of {counted(n, 'reply')} cut off before the budget "
                "was used, so a larger --max-tokens would not help. Check the server's context "
                "size and its own limit on output."
            )
            yield Finding(text, 0.6 + top.cut_early / n, about)
        if not advice.enough:
            yield Finding(budget_advice(advice, name), 0.6 + cut_short(top) / n, about)
        elif matters(top.looping, top):
            yield Finding(budget_advice(advice, name), 0.4 + top.looping / n, about)
        elif len(models) == 1 and advice.tokens and not early:
            yield Finding(budget_advice(advice, name), 0.3)
        if effect := _budget_effect(advice, metric):
            yield effect


def budget_advice(advice: Advice, name: str) -> str:
    top, limit = advice.curve.top, advice.curve.top.condition.max_tokens
    n, cut = counted(len(top.outcomes), "reply"), cut_short(top)
    if not advice.enough:
        at = f" at {limit:,} tokens" if limit else ""
        loops = f", and {top.looping:,} more repeated endlessly" * bool(top.looping)
        budgets = ",".join(map(str, advice.to_try))
        act = f"Try --max-tokens {budgets}" if budgets else "Raise --max-tokens"
        return f"{name} had {cut:,} of {n} cut short{at}{loops}, so its score is a floor. {act}."
    enough = f"{advice.tokens:,} tokens" if advice.tokens else None
    if matters(top.looping, top):
        rest = f"; {advice.tokens:,} is enough for the rest" * bool(top.lengths) if enough else ""
        endless = f"{name} repeated itself until it was cut off in {top.looping:,} of {n}."
        return f"{endless} More tokens would not help{rest}."
    capped = top.scores.count(CAPPED)
    why = f"only {capped:,} of {n} ran out of room" if capped else "no reply was cut off"
    if top.out_of_reach or matters(top.cut_early, top):
        when = "at levels above where it stops" if top.out_of_reach else "before using the budget"
        return f"{name} would gain nothing from more tokens: replies were cut off {when}."
    if not enough:
        return f"{name} would gain nothing from more tokens: {why}."
    if capped and advice.tokens == limit:
        return f"{name} can stay at {enough}: {why}, too few to call for more."
    if advice.tokens == limit and not advice.is_measured:
        return f"{name} can stay at {enough}: {why}. The run cannot say how much less would do."
    why += f" at {limit:,}" if limit else ""
    enough += " beside its thinking" * top.thinks_past_budget
    return f"{name} needs a budget of {enough}, and more would not help: {why}."


def _budget_effect(advice: Advice, metric: str) -> Finding | None:
    low, high = advice.curve.points[0], advice.shown
    if low.condition.max_tokens in (None, high.condition.max_tokens):
        return None
    gap = next((each.gap for each in compare_pairs([(high, low)], [metric])), None)
    if not gap or not gap.significant:
        return None
    small, large = (f"{each.condition.max_tokens:,}" for each in (low, high))
    text = (
        f'The budget matters to {advice.curve.name}: "{metric}" is {_value(low, metric)} at '
        f"{small} tokens{' (derived)' * low.derived} and {_value(high, metric)} at {large}."
    )
    return Finding(text, abs(gap.difference) / gap.scale / 4, FailureSet(low.name))


def several(names: list[str]) -> str:
    return joined(names) if len(names) < 4 else counted(len(names), "condition")


def share_of_failures(count: int, failures: int) -> str:
    if count < failures:
        return f"{count:,} of {failures:,} failures"
    return f"All {failures:,} failures" if failures > 1 else "The one failure"


def _names(models: Sequence[Advice]) -> str:
    names = [each.curve.name for each in models]
    return joined(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])


def _value(summary: Summary, metric: str) -> str:
    return written(summary.scores[metric].value, summary.scores.metrics[metric].unit)
