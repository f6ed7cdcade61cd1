"""The few sentences that lead a report. A gap that could be chance is said to be so."""

from collections.abc import Iterator

from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import counted, joined
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.standings import Board, Curve, make_curves
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.sections.behavior import behavior_findings
from invented_oclock.report.sections.conversations import conversation_findings
from invented_oclock.report.sections.orders import order_findings
from invented_oclock.report.sections.patterns import Pattern, out_of, patterns, share_of_failures
from invented_oclock.report.sections.scores import MEANINGS
from invented_oclock.report.text import p_value, percent, roughly

_MOST = 7


def findings(report: Report) -> list[str]:
    """Incomplete, free and order conditions come first, and are never crowded out."""
    warnings = [_incomplete(each, report.single) for each in report.in_order if not each.complete]
    warnings += behavior_findings(report) + order_findings(report)
    lines: list[str] = []
    for board in report.boards:
        lines += _standing(report, board)
    lines += [
        f"{'It' if report.single else curve.top.name} {line}"
        for curve in report.curves
        for line in conversation_findings(curve.top)
    ][:3]
    lines += [line for curve in report.curves if (line := _budget_effect(report, curve))][:2]
    found = [each for curve in report.curves for each in patterns(curve.top, report)]
    if report.single:
        return warnings + (lines + [each.text for each in found])[:_MOST]
    return warnings + (lines + _strongest(found, len(report.curves) == 1))[:_MOST]


def _strongest(found: list[Pattern], one_model: bool) -> list[str]:
    """The clearest case of each kind. Among several models, only gaps that are settled."""
    kinds: dict[int, list[Pattern]] = {}
    for each in sorted(found, key=lambda each: (each.kind, -each.strength)):
        if each.settled or one_model:
            kinds.setdefault(each.kind, []).append(each)
    return [f"{best.name}: {best.text[0].lower()}{best.text[1:]}" for best, *_ in kinds.values()]


def _incomplete(summary: Summary, alone: bool) -> str:
    subject, unranked = ("This run", "") if alone else (summary.name, " and it is not ranked")
    text = f"{subject} is incomplete: {summary.shortfall}. Its scores are N/A{unranked}."
    if summary.error_messages:
        message, count = summary.error_messages[0]
        text += f' Commonest error ({count:,}): "{message}".'
    return f"{text} Run it again to finish."


def _standing(report: Report, board: Board) -> Iterator[str]:
    tops = [curve.top for curve in report.curves if curve.top in board.ranked]
    if len(tops) == 1:
        yield _headline(tops[0], "It" if report.single else tops[0].name)
    elif tops:
        yield _leader(report, board)
        if tops[0].scores["abstain"].n:
            yield _safety(tops)


def _headline(summary: Summary, subject: str) -> str:
    scores = summary.scores
    parts = []
    if scores["solve"].n:
        parts.append(f"solved {out_of(scores['solve'])} answerable items")
    if scores["abstain"].n:
        asks = ", or asked about," * (summary.condition.settings.get("dialogue") == "clarify")
        parts.append(f'said "unknown" to{asks} {out_of(scores["abstain"])} unanswerable items')
    text = f"{subject} {joined(parts)}."
    invented, echoed = scores["invented"].hits, scores["echoed"].hits
    instead = [f"made up a value {counted(invented, 'time')}"] * bool(invented)
    instead += [f"gave one from the prompt {counted(echoed, 'time')}"] * bool(echoed)
    return f"{text} Where there was no answer, it {joined(instead)}." if instead else text


def _leader(report: Report, board: Board) -> str:
    """Each model is represented by its best budget, so that none is its own runner-up."""
    best = [min(curve.points[::-1], key=board.rank_of) for curve in make_curves(board)]
    (first, second, *_), metric = sorted(best, key=board.rank_of), board.metric
    score = percent(first.scores[metric].value)
    level = [each.name for each in best if board.rank_of(each) == 1]
    if not first.scores[metric].hits:
        solved = _most(board.ranked, "solve", "solved an item") if first.scores["solve"].n else ""
        return f'None scored on "{metric}" ({MEANINGS[metric]}){solved and "; "}{solved}.'
    if len(level) > 1:
        return f'{_several(level)} are level at the top, with {score} on "{metric}".'
    text = f'{first.name} leads on "{metric}" ({MEANINGS[metric]}): {score}, against '
    text += f"{percent(second.scores[metric].value)} for {second.name}."
    if not (comparison := report.comparison(first, second, metric)):
        return text
    gap = comparison.gap
    if gap.significant:
        return f"{text} The lead is unlikely to be chance ({p_value(gap.p_adjusted)})."
    needed = gap.scenarios_needed()
    settle = f"; about {roughly(needed)} scenarios would settle it" if needed else ""
    return f"{text} The lead could be chance ({p_value(gap.p_adjusted)}){settle}."


def _safety(tops: list[Summary]) -> str:
    """Both counts are given, since a reply that is cut off invents nothing either."""
    asks = any(each.condition.settings.get("dialogue") == "clarify" for each in tops)
    abstained = _most(tops, "abstain", 'said "unknown"' + " or asked" * asks)
    return f"On unanswerable items, {abstained}; {_most(tops, 'invented', 'made up a value')}."


def _most(summaries: list[Summary], metric: str, deed: str) -> str:
    share = max((each.scores[metric] for each in summaries), key=lambda each: each.value or 0)
    names = [each.name for each in summaries if each.scores[metric].value == share.value]
    often = percent(share.value) if names[1:] else out_of(share)
    models = {each.condition.model for each in summaries}
    noun = "model" if len(models) > 1 else "condition"
    if not share.hits:
        return f"no {noun} {deed}"
    if len(names) == len(summaries):
        return f"every {noun} {deed} equally often, {often}"
    return f"{_several(names)} {deed} most often, {often}"


def _several(names: list[str]) -> str:
    return joined(names) if len(names) < 4 else counted(len(names), "condition")


def _budget_effect(report: Report, curve: Curve) -> str | None:
    low, high = curve.points[0], curve.top
    if low.condition.max_tokens in (None, high.condition.max_tokens):
        return None
    for metric in ("both", "solve", "abstain"):
        pair = report.comparison(high, low, metric) or report.comparison(low, high, metric)
        if pair and pair.gap.significant:
            before, after = (percent(each.scores[metric].value) for each in (low, high))
            small, large = (f"{each.condition.max_tokens:,}" for each in (low, high))
            return (
                f'The budget matters to {curve.name}: "{metric}" is {before} at {small} tokens'
                f"{' (derived)' * low.derived} and {after} at {large} "
                f"({p_value(pair.gap.p_adjusted)}).{_cut_off_at(low)}"
            )
    return None


def _cut_off_at(low: Summary) -> str:
    if (capped := low.scores.count(Label.CAPPED)) < 2:
        return ""
    share = share_of_failures(capped, low.scores.failures)
    return f" {share} at the smaller budget were cut off."
