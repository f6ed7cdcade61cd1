"""Every chart of a report, and each as SVG or PNG."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from textwrap import fill

from matplotlib import style

from invented_oclock.core.errors import BadInput
from invented_oclock.core.words import one_line
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.standings import Board, make_curves
from invented_oclock.report.figures.canvas import QUIET, SERIES, STYLE, Chart
from invented_oclock.report.figures.confidence import confidence_curves
from invented_oclock.report.figures.curves import budget_curves
from invented_oclock.report.figures.rows import heat_maps, label_bars, silent_against_flagged
from invented_oclock.report.figures.scatter import (
    Colours,
    score_against_cost,
    solve_against_abstain,
)
from invented_oclock.report.sections.scores import board_title

MOST_CONDITIONS = 16
MOST_BOARDS = 4


def charts(report: Report) -> list[Chart]:
    """A set for each leaderboard. An incomplete condition is in none."""
    boards = [board for board in report.boards if board.ranked]
    drawn: list[Chart] = []
    for number, board in enumerate(boards[:MOST_BOARDS], 1):
        with _styled():
            some = _board_charts(board)
        if len(boards) > 1:
            title = board_title(board)
            some = [
                replace(c, name=f"{c.name}-{number}", title=f"{c.title}: {title}") for c in some
            ]
        drawn += some
    if len(boards) > MOST_BOARDS:
        why = f"Only the first {MOST_BOARDS} of {len(boards)} leaderboards are drawn."
        drawn.append(Chart("others", "Other leaderboards", why, None))
    return drawn + _order_charts(report)


def _order_charts(report: Report) -> list[Chart]:
    drawn = []
    for number, board in enumerate(report.order_boards[:MOST_BOARDS], 1):
        shown = [each for rank, each in board if rank][:MOST_CONDITIONS]
        colours: Colours = dict(zip(shown, cycle(SERIES)))
        with _styled():
            some = score_against_cost(shown, colours, "order_score") if shown else []
        suite, suffix = one_line(board[0][1].condition.suite), f"-{number}" * (number > 1)
        drawn += [
            replace(c, name=f"orders-{c.name}{suffix}", title=f"{c.title}: {suite}") for c in some
        ]
    return drawn


def _board_charts(whole: Board) -> list[Chart]:
    board = Board(whole.metric, whole.rows[:MOST_CONDITIONS])
    shown, curves = board.ranked, make_curves(board)
    colours: Colours = {
        each: colour for curve, colour in zip(curves, cycle(SERIES)) for each in curve.points
    }
    drawn = [
        solve_against_abstain(shown, colours),
        label_bars(shown),
        *heat_maps(shown),
        silent_against_flagged(shown),
        *confidence_curves(shown, colours),
        budget_curves(curves, colours, board.metric),
        *score_against_cost(shown, colours, board.metric),
    ]
    if len(shown) < len(whole.ranked):
        note = f" The top {len(shown)} of {len(whole.ranked)} conditions."
        return [replace(chart, caption=chart.caption + note) for chart in drawn]
    return drawn


def render(chart: Chart, form: str) -> bytes:
    """Equal charts give equal bytes: no date, and ids salted with the chart's name."""
    assert chart.figure
    file = io.BytesIO()
    blank = dict.fromkeys(("Date", "Creator", "Format", "Type") if form == "svg" else ("Software",))
    # The only free text is a title and caption, and they stand outside the frame.
    box = "tight" if chart.figure.texts else None
    with _styled(), style.context({"svg.hashsalt": chart.name}):
        chart.figure.savefig(file, format=form, dpi=200, bbox_inches=box, metadata=blank)
    return file.getvalue()


def _add_words(chart: Chart) -> None:
    """What the page sets around a chart, a saved picture has to carry."""
    assert chart.figure
    gap = 0.1 / chart.figure.get_figheight()
    with _styled():
        chart.figure.text(0.015, 1 + gap, chart.title, va="bottom", size=12, weight="bold")
        chart.figure.text(0.015, -gap, fill(chart.caption, 72), va="top", size=8.5, color=QUIET)


def save_figures(report: Report, folder: Path) -> int:
    drawn = [chart for chart in charts(report) if chart.figure]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for chart in drawn:
            _add_words(chart)
            for form in ("svg", "png"):
                (folder / f"{chart.name}.{form}").write_bytes(render(chart, form))
    except OSError as error:
        raise BadInput(f"{folder}: cannot save the charts there ({error.strerror}).") from error
    return len(drawn)


@contextmanager
def _styled() -> Iterator[None]:
    with style.context(["default", STYLE]), warnings.catch_warnings():
        # An SVG leaves the text to the reader's fonts, and a PNG shows a box.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield
