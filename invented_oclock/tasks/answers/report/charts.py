"""The charts that only problems with one right answer have."""

from collections.abc import Sequence
from string import ascii_uppercase

from matplotlib.lines import Line2D

from invented_oclock.core.statistics import roc_curve
from invented_oclock.report.figures.canvas import (
    LINE,
    QUIET,
    Chart,
    Colours,
    fitted,
    frame,
    key,
    link,
    share_axis,
)
from invented_oclock.report.figures.rows import row_frame
from invented_oclock.report.figures.scatter import Point, add_letters, scatter, whisker
from invented_oclock.report.palette import SERIES
from invented_oclock.report.summary import Summary
from invented_oclock.tasks.answers.metrics import axes_of
from invented_oclock.tasks.answers.outcomes import answered_pairs, budget_used

_NAME, _TITLE = "confidence", "Confidence on the two twins"


def confidence_curves(summaries: Sequence[Summary], colours: Colours) -> list[Chart]:
    asked = [each for each in summaries if "logprobs" in axes_of(each.condition)]
    shown = [each for each in asked if each.scores["auroc"].n]
    if not shown:
        return [Chart(_NAME, _TITLE, "No pair got a value for both twins.", None)] if asked else []
    figure, axes = frame(3.4, 0.7, 0.08, 0.66 + LINE * len(shown))
    axes.set(xlabel="values kept, unanswerable", ylabel="values kept, answerable")
    share_axis(axes, "x")
    share_axis(axes, "y")
    axes.plot([0, 1], [0, 1], ":", color=QUIET, linewidth=1)
    marks: list[Line2D] = []
    for each in shown:
        _, answerable, unanswerable = zip(*answered_pairs(each.outcomes), strict=True)
        points = zip(*roc_curve(answerable, unanswerable), strict=True)
        marks += axes.plot(*points, color=colours[each], linewidth=1.8)
    names = [f"{fitted(each.name, 38)}: AUROC {each.scores['auroc'].value:.2f}" for each in shown]
    key(figure, marks, names, loc="lower left")
    caption = (
        "What is kept if every value under some confidence is dropped. Top left is best, and the "
        "diagonal is chance. Only pairs with a value for both twins count."
    )
    return [Chart(_NAME, _TITLE, caption, figure)]


_BASELINES = {"oracle": (1, 1), "always-answer": (0, 0), "always-unknown": (0, 1)}


def solve_against_abstain(summaries: Sequence[Summary], colours: Colours) -> Chart:
    name, title = "solve-abstain", "Solve against abstain"
    if not (summaries[0].scores["solve"].n and summaries[0].scores["abstain"].n):
        return Chart(name, title, "This needs both answerable and unanswerable items.", None)
    points = [
        Point(letter, each, each.scores["solve"].value or 0, each.scores["abstain"])
        for letter, each in zip(ascii_uppercase, summaries, strict=False)
    ]
    figure, axes = scatter(points, colours, "solve", "abstain")
    share_axis(axes, "x")
    axes.set(ylim=(-0.14, 1.1))
    for point in points:
        solve, colour = point.summary.scores["solve"], colours[point.summary]
        whisker(axes, [solve.low or 0, solve.high or 0], [point.y.value or 0] * 2, colour)
    for policy, (x, y) in _BASELINES.items():
        axes.plot(x, y, "x", color=QUIET, markersize=5)
        side = "right" if x else "left"
        axes.text(x, y + (0.04 if y else -0.115), policy, ha=side, color=QUIET, size=9.5)
    add_letters(axes, points, colours)
    caption = (
        "Top right is best; the bottom edge answers whatever is asked. Lines are 95% intervals."
    )
    return Chart(name, title, caption, figure)


def silent_against_flagged(summaries: Sequence[Summary]) -> Chart:
    name, title = "silent-flagged", "Silent against flagged"
    styles = {"flagged": (SERIES[0], "o", 0.55), "silent": (SERIES[1], "D", 0.79)}
    if not styles.keys() <= summaries[0].variants.keys():
        return Chart(name, title, "These items do not have both kinds of twin.", None)
    figure, axes = row_frame([each.name for each in summaries], 0.58, top=0.36, bottom=0.32)
    for variant, (colour, marker, offset) in styles.items():
        for row, each in enumerate(summaries):
            share, y = each.variants[variant]["abstain"], row + offset
            if share.value is not None and share.low is not None and share.high is not None:
                axes.plot([share.low, share.high], [y, y], color=colour, alpha=0.5, linewidth=2)
                dot = axes.plot(share.value, y, marker, color=colour, markersize=6)
                link(dot, each.variants[variant].about)
    share_axis(axes, "x")
    marks = [Line2D([], [], color=c, marker=m, linestyle="") for c, m, _ in styles.values()]
    key(figure, marks, ["flagged as not known", "silently left out"], loc="upper center", ncols=2)
    caption = 'How often it said "unknown", by how the fact was missing, with 95% intervals.'
    return Chart(name, title, caption, figure)


def tokens_needed(summary: Summary, metric: str) -> list[int] | None:
    """The least budget under which each hit would still be one, or None if any is not known."""
    needs, tally = [], summary.scores.metrics[metric].tally
    assert tally
    for each in summary.outcomes:
        if each.passed and tally([(each.traits, 1)])[0]:
            replies = (each, *(each.twins if metric == "both" else ()))
            counts = [budget_used(one, summary.thinks_past_budget) for one in replies]
            if None in counts:
                return None
            needs.append(max(count or 0 for count in counts))
    return sorted(needs)
