"""The findings that any task has. A gap that could be chance is said to be so."""

from collections.abc import Sequence

from invented_oclock.core.metrics import CAPPED
from invented_oclock.core.words import counted, joined
from invented_oclock.report.standings import Board, Curve, Standings, make_curves
from invented_oclock.report.summary import Summary
from invented_oclock.report.text import p_value, roughly, written


def incomplete(summary: Summary, alone: bool) -> str:
    subject, unranked = ("This run", "") if alone else (summary.name, " and it is not ranked")
    text = f"{subject} is incomplete: {summary.shortfall}. Its scores are N/A{unranked}."
    return f"{text}{commonest_error(summary)} Run it again to finish."


def commonest_error(summary: Summary) -> str:
    return "".join(f' Commonest error ({n:,}): "{text}".' for text, n in summary.error_messages[:1])


def leader(standings: Standings, board: Board, if_none_scored: str = "") -> str:
    """Each model is represented by its best budget, so that none is its own runner-up."""
    best = [min(curve.points[::-1], key=board.rank_of) for curve in make_curves(board)]
    (first, second, *_), metric = sorted(best, key=board.rank_of), board.metric
    score, meaning = _value(first, metric), first.scores.metrics[metric].meaning
    level = [each.name for each in best if board.rank_of(each) == 1]
    if not first.scores[metric].value:
        return f'None scored on "{metric}" ({meaning}){if_none_scored and "; "}{if_none_scored}.'
    if len(level) > 1:
        return f'{several(level)} are level at the top, with {score} on "{metric}".'
    text = f'{first.name} leads on "{metric}" ({meaning}): {score}, against '
    text += f"{_value(second, metric)} for {second.name}."
    if not (comparison := standings.comparison(first, second, metric)):
        return text
    gap = comparison.gap
    if gap.significant:
        return f"{text} The lead is unlikely to be chance ({p_value(gap.p_adjusted)})."
    needed = gap.scenarios_needed()
    settle = f"; about {roughly(needed)} scenarios would settle it" if needed else ""
    return f"{text} The lead could be chance ({p_value(gap.p_adjusted)}){settle}."


def budget_effects(standings: Standings, metrics: Sequence[str]) -> list[str]:
    found = (_budget_effect(standings, curve, metrics) for curve in standings.curves)
    return list(filter(None, found))[:2]


def several(names: list[str]) -> str:
    return joined(names) if len(names) < 4 else counted(len(names), "condition")


def share_of_failures(count: int, failures: int) -> str:
    if count < failures:
        return f"{count:,} of {failures:,} failures"
    return f"All {failures:,} failures" if failures > 1 else "The one failure"


def _value(summary: Summary, metric: str) -> str:
    return written(summary.scores[metric].value, summary.scores.metrics[metric].unit)


def _budget_effect(standings: Standings, curve: Curve, metrics: Sequence[str]) -> str | None:
    low, high = curve.points[0], curve.top
    if low.condition.max_tokens in (None, high.condition.max_tokens):
        return None
    for metric in metrics:
        pair = standings.comparison(high, low, metric) or standings.comparison(low, high, metric)
        if pair and pair.gap.significant:
            small, large = (f"{each.condition.max_tokens:,}" for each in (low, high))
            return (
                f'The budget matters to {curve.name}: "{metric}" is {_value(low, metric)} at '
                f"{small} tokens{' (derived)' * low.derived} and {_value(high, metric)} at {large} "
                f"({p_value(pair.gap.p_adjusted)}).{_cut_off_at(low)}"
            )
    return None


def _cut_off_at(low: Summary) -> str:
    if (capped := low.scores.count(CAPPED)) < 2:
        return ""
    share = share_of_failures(capped, low.scores.failures)
    return f" {share} at the smaller budget were cut off."
