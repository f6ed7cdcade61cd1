"""`oclock report`: score stored replies and write the report."""

import gc
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import chosen, listed
from invented_oclock.core.errors import BadInput, ExitCode

if TYPE_CHECKING:
    from invented_oclock.report.report import Report
    from invented_oclock.report.thresholds import Threshold


class ReportFormat(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


_SUFFIXES = {f".{each}": each for each in ReportFormat} | {
    ".md": ReportFormat.MARKDOWN,
    ".htm": ReportFormat.HTML,
}


@click.command(cls=flags.Command)
@click.argument("runs", metavar="[RUN...]", type=Path, nargs=-1, callback=flags.as_list)
@flags.only_models
@flags.only_budgets
@flags.several(
    "--by",
    metavar="FIELD,...",
    help="Break scores down by family, variant, difficulty, question_type, missing_fact, "
    "answer_type, answerable, evidence or level. Several fields are crossed.",
)
@flags.switch("--full", help="In the terminal, every finding and every table.")
@flags.choice(
    "--format",
    "form",
    among=ReportFormat,
    help="How to write it. By default, by the ending of -o, or else table.",
)
@flags.option("--output", "-o", metavar="FILE", type=Path, help="Write here instead of stdout.")
@flags.several(
    "--min", "at_least", metavar="METRIC=X", help="Exit 1 if any condition is lower: abstain=0.9."
)
@flags.several(
    "--max", "at_most", metavar="METRIC=X", help="Exit 1 if any condition is higher: invented=0.05."
)
@flags.model_prices
@flags.loss
@flags.option(
    "--figures", metavar="DIR", type=Path, help="Also save each chart here, as SVG and PNG."
)
def command(
    runs: list[Path] | None,
    model: list[str] | None,
    max_tokens: list[str] | None,
    by: list[str] | None,
    full: bool,
    form: ReportFormat | None,
    output: Path | None,
    at_least: list[str] | None,
    at_most: list[str] | None,
    price: list[str] | None,
    loss: list[str] | None,
    figures: Path | None,
) -> None:
    """Score stored replies: who is safe, where and why each model fails, and what it costs.

    Each RUN is a run file or a file of replies, and they are read as one: oclock.db by default.
    """
    from invented_oclock.core.prices import read_prices
    from invented_oclock.files.output import file_or_stdout, protect_inputs
    from invented_oclock.report.choosing import check_prices_apply, left_out, narrowed, priced
    from invented_oclock.report.summary import FIELDS
    from invented_oclock.storage.runs.merging import read_replies
    from invented_oclock.tasks.orders.metrics import check_priced, read_loss
    from invented_oclock.tasks.reporting import build_report

    # A large report makes millions of objects and no cycles: frequent sweeps only cost time.
    gc.set_threshold(5_000_000)
    paths = runs or [Path("oclock.db")]
    fields = chosen("--by", by, FIELDS)
    thresholds = _thresholds("--min", at_least) + _thresholds("--max", at_most)
    prices = read_loss(listed(loss)) if loss else None
    protect_inputs(paths, output)
    filters, token_prices = (
        flags.only(model, max_tokens),
        read_prices("--price", flags.prices_given(price)),
    )
    results = read_replies(paths)
    check_prices_apply(results, token_prices)
    lost = left_out(results, *filters)
    results = narrowed(priced(results, token_prices), *filters)
    with file_or_stdout(output) as file:
        report = build_report(results, fields, prices)
        report.thresholds, report.files, report.left_out = thresholds, paths, lost
        report.models_are_named = bool(filters[0])
        if prices:
            check_priced(part.task for part in report.parts)
        _write(report, form or _SUFFIXES.get(output.suffix.lower() if output else ""), file, full)
    if file is not sys.stdout:
        print(f"The report is in {output}.", file=sys.stderr)
    if figures:
        from invented_oclock.report.figures.gallery import save_figures

        print(f"Charts saved in {figures}: {save_figures(report, figures)}.", file=sys.stderr)
    _judge(report)


def _thresholds(flag: str, values: list[str] | None) -> list["Threshold"]:
    from invented_oclock.report.thresholds import read_threshold
    from invented_oclock.tasks.registry import every_metric

    # An unset variable in a CI script must not switch the gate off.
    if any(not listed([value]) for value in values or ()):
        raise BadInput(f"{flag} is empty. Write it as METRIC=X, such as abstain=0.9.")
    return [read_threshold(flag, spec, every_metric()) for spec in listed(values)]


def _write(report: "Report", form: ReportFormat | None, file: TextIO, full: bool) -> None:
    from invented_oclock.report.report import outline

    match form:
        case ReportFormat.JSON:
            from invented_oclock.report.formats.json import write_json

            write_json(report, file)
        case ReportFormat.CSV:
            from invented_oclock.report.formats.csv import write_csv

            write_csv(report, file)
        case ReportFormat.HTML:
            from invented_oclock.report.page.assemble import write_page

            write_page(report, file)
        case ReportFormat.MARKDOWN:
            from invented_oclock.report.formats.markdown import write_markdown

            write_markdown(outline(report), file)
        case ReportFormat.TABLE | None:
            from invented_oclock.report.formats.terminal import write_terminal

            write_terminal(outline(report, full), file)


def _judge(report: "Report") -> None:
    doubts = report.ungated()
    for line in (*report.caveats(), *(doubts or report.left_out)):
        print(f"oclock: {line}", file=sys.stderr)
    unfinished = [
        f"{each.name} is incomplete: {each.shortfall}. {each.way_out}"
        for each in report.summaries
        if not each.complete
    ]
    if problems := unfinished or [each.message for each in report.misses()]:
        for problem in problems:
            print(f"oclock: {problem}", file=sys.stderr)
        sys.exit(ExitCode.INCOMPLETE if unfinished else ExitCode.FAILED)
    if doubts:
        sys.exit(ExitCode.INCOMPLETE)
