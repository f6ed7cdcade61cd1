"""The ROC curve: could a bar on confidence keep real answers and drop invented ones?"""

from collections.abc import Sequence

from matplotlib.lines import Line2D

from invented_oclock.core.statistics import roc_curve
from invented_oclock.report.analysis.confidence import answered_pairs
from invented_oclock.report.analysis.scores import axes_of
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.figures.canvas import LINE, QUIET, Chart, fitted, frame, key, share_axis
from invented_oclock.report.figures.scatter import Colours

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
