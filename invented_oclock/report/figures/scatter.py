"""Charts with a lettered point for each condition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist, floor, log10
from string import ascii_uppercase

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from invented_oclock.core.statistics import Estimate
from invented_oclock.report.analysis.orders import OrderSummary
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.figures.canvas import (
    LINE,
    PAPER,
    QUIET,
    Chart,
    fitted,
    frame,
    key,
    share_axis,
)

Plotted = Summary | OrderSummary
Colours = Mapping[Plotted, str]
_AROUND = ((1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.4), (1.4, 0), (-1.4, 0), (0, -1.4))
_BASELINES = {"oracle": (1, 1), "always-answer": (0, 0), "always-unknown": (0, 1)}


@dataclass(frozen=True, slots=True)
class _Point:
    letter: str
    summary: Plotted
    x: float
    y: Estimate


def solve_against_abstain(summaries: Sequence[Summary], colours: Colours) -> Chart:
    name, title = "solve-abstain", "Solve against abstain"
    if not (summaries[0].scores["solve"].n and summaries[0].scores["abstain"].n):
        return Chart(name, title, "This needs both answerable and unanswerable items.", None)
    points = [
        _Point(letter, each, each.scores["solve"].value or 0, each.scores["abstain"])
        for letter, each in zip(ascii_uppercase, summaries, strict=False)
    ]
    figure, axes = _scatter(points, colours, "solve", "abstain")
    share_axis(axes, "x")
    axes.set(ylim=(-0.14, 1.1))
    for point in points:
        solve, colour = point.summary.scores["solve"], colours[point.summary]
        _whisker(axes, [solve.low or 0, solve.high or 0], [point.y.value or 0] * 2, colour)
    for policy, (x, y) in _BASELINES.items():
        axes.plot(x, y, "x", color=QUIET, markersize=5)
        side = "right" if x else "left"
        axes.text(x, y + (0.04 if y else -0.115), policy, ha=side, color=QUIET, size=9.5)
    _letter(axes, points, colours)
    caption = (
        "Top right is best; the bottom edge answers whatever is asked. Lines are 95% intervals."
    )
    return Chart(name, title, caption, figure)


def score_against_cost(summaries: Sequence[Plotted], colours: Colours, metric: str) -> list[Chart]:
    """In dollars where a price is known, and in tokens if some condition has none."""
    dollars = {
        each: 1000 * each.usage.cost / len(each.outcomes)
        for each in summaries
        if each.usage.cost is not None
    }
    tokens = {each: mean for each in summaries if (mean := each.usage.mean_completion_tokens)}
    wanted = []
    if priced := any(dollars.values()):
        wanted.append(("cost", "Score against cost", "dollars for 1,000 replies", dollars))
    if tokens and not (priced and len(dollars) == len(summaries)):
        wanted.append(("tokens", "Score against cost in tokens", "mean tokens a reply", tokens))
    drawn = []
    for name, title, unit, amounts in wanted:
        points = [
            _Point(letter, each, amounts[each], each.scores[metric])
            for letter, each in zip(ascii_uppercase, summaries, strict=False)
            if each in amounts
        ]
        caption = "Top left is best. Lines are 95% intervals."
        if len(points) < len(summaries):
            caption += f" Left out, with no known {name}: {len(summaries) - len(points)}."
        drawn.append(Chart(name, title, caption, _cost_figure(points, colours, unit, metric)))
    nothing = Chart("cost", "Score against cost", "No prices or token counts were recorded.", None)
    return drawn or [nothing]


def _cost_figure(points: list[_Point], colours: Colours, unit: str, metric: str) -> Figure:
    figure, axes = _scatter(points, colours, unit, metric)
    amounts = [point.x for point in points if point.x > 0]
    if max(amounts) > 30 * min(amounts):
        step = 10 ** floor(log10(min(amounts)))
        axes.set_xscale("symlog", linthresh=step, linscale=0.6)
        axes.set_xlim(-0.3 * step, 2 * max(amounts))
        axes.set_xlabel(f"{unit} (log scale)")
    else:
        axes.set_xlim(-0.05 * max(amounts), 1.15 * max(amounts))
        axes.locator_params(axis="x", nbins=5)
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.xaxis.grid(visible=True)
    _letter(axes, points, colours)
    return figure


def _scatter(points: list[_Point], colours: Colours, across: str, up: str) -> tuple[Figure, Axes]:
    figure, axes = frame(3.1, 0.7, 0.08, 0.66 + LINE * len(points))
    axes.set(xlabel=across, ylabel=up)
    if up == "order_score":
        axes.set(ylim=(-5, 105), yticks=range(0, 101, 25))
        axes.yaxis.grid(visible=True)
    else:
        share_axis(axes, "y")
    marks: list[Line2D] = []
    for point in points:
        colour = colours[point.summary]
        _whisker(axes, [point.x] * 2, [point.y.low or 0, point.y.high or 0], colour)
        fill = PAPER if point.summary.derived else colour
        marks += axes.plot(point.x, point.y.value or 0, "o", color=colour, mfc=fill, ms=7, zorder=3)
    names = [f"{p.letter}: " * (len(points) > 1) + fitted(p.summary.name, 48) for p in points]
    key(figure, marks, names, loc="lower left")
    return figure, axes


def _whisker(axes: Axes, xs: list[float], ys: list[float], colour: str) -> None:
    axes.plot(xs, ys, color=colour, alpha=0.5, linewidth=1.5)


def _letter(axes: Axes, points: list[_Point], colours: Colours) -> None:
    """Each letter takes the nearest place that is clear of every point and earlier letter."""
    if len(points) == 1:
        return
    scale = 72 / axes.figure.dpi
    places = [axes.transData.transform((each.x, each.y.value or 0)) * scale for each in points]
    taken = list(places)
    offsets = [(x * reach, y * reach) for reach in (8, 16, 24, 32) for x, y in _AROUND]
    for point, place in zip(points, places, strict=True):
        clear = (o for o in offsets if all(dist(place + o, other) > 10.5 for other in taken))
        offset = next(clear, offsets[0])
        taken.append(place + offset)
        line = {"arrowstyle": "-", "color": colours[point.summary], "linewidth": 0.6}
        axes.annotate(
            point.letter,
            (point.x, point.y.value or 0),
            offset,
            textcoords="offset points",
            ha="center",
            va="center",
            weight="bold",
            arrowprops=line if dist(offset, (0, 0)) > 12 else None,
        )
