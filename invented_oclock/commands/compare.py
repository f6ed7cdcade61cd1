"""`oclock compare`: did a change help?"""

import json
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from invented_oclock.commands import flags
from invented_oclock.core.errors import ExitCode

if TYPE_CHECKING:
    from invented_oclock.report.compare.measuring import Comparisons


class CompareFormat(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    JSON = "json"
    JUNIT = "junit"
    HTML = "html"


_SUFFIXES = {
    ".md": CompareFormat.MARKDOWN,
    ".markdown": CompareFormat.MARKDOWN,
    ".json": CompareFormat.JSON,
    ".xml": CompareFormat.JUNIT,
    ".html": CompareFormat.HTML,
    ".htm": CompareFormat.HTML,
}


@click.command(cls=flags.Command)
@click.argument(
    "runs", metavar="BEFORE AFTER | RUN...", type=Path, nargs=-1, callback=flags.as_list
)
@flags.option(
    "--by",
    metavar="SETTING",
    help="Compare the values of system, reasoning_effort, max_tokens, model or another "
    "setting, each with the first.",
)
@flags.option(
    "--before", metavar="VALUE", help="With --by: the value to compare with, in place of the first."
)
@flags.several(
    "--max-drop",
    metavar="METRIC=X",
    help="Exit 1 if it gets worse by more than this: abstain=0.05.",
)
@flags.several("--metric", metavar="METRIC,...", help="Test these, in place of the main ones.")
@flags.only_models
@flags.only_budgets
@flags.switch("--full", help="In a table, list each item that was fixed or broken.")
@flags.choice(
    "--format",
    "form",
    among=CompareFormat,
    help="How to write it. By default, by the ending of -o, or else table.",
)
@flags.option("--output", "-o", metavar="FILE", type=Path, help="Write here instead of stdout.")
def command(
    runs: list[Path] | None,
    by: str | None,
    before: str | None,
    max_drop: list[str] | None,
    metric: list[str] | None,
    model: list[str] | None,
    max_tokens: list[str] | None,
    full: bool,
    form: CompareFormat | None,
    output: Path | None,
) -> None:
    """Pair each model with itself, before and after a change: what got better, and what broke.

    BEFORE and AFTER are run files or files of replies. With --by, give any number, which are read
    as one: oclock.db by default.
    """
    from invented_oclock.api.comparing import compare_runs
    from invented_oclock.files.output import file_or_stdout, protect_inputs

    paths = runs or [Path("oclock.db")]
    protect_inputs(paths, output)
    limits, metrics = flags.filled("--max-drop", max_drop), flags.filled("--metric", metric)
    found = compare_runs(paths, by, before, limits, metrics, *flags.only(model, max_tokens))
    form = form or _SUFFIXES.get(output.suffix.lower() if output else "", CompareFormat.TABLE)
    with file_or_stdout(output) as file:
        _write(found, form, file, full, shlex.join(["oclock", "show", *map(str, paths)]))
    lines = [*found.shortfalls(), *(each.message for each in found.misses)]
    lines += [*found.doubts(), *found.caveats()]
    if file is not sys.stdout or form is not CompareFormat.TABLE:
        lines = [f"not compared: {each}" for each in found.omissions()] + lines
    if file is not sys.stdout:
        print(f"The comparison is in {output}.", file=sys.stderr)
    for line in lines:
        print(f"oclock: {line}", file=sys.stderr)
    if found.status != "passed":
        sys.exit(ExitCode.INCOMPLETE if found.status == "incomplete" else ExitCode.FAILED)


def _write(found: "Comparisons", form: CompareFormat, file: TextIO, full: bool, show: str) -> None:
    from invented_oclock.report.compare.formats import json_fields, junit_cases
    from invented_oclock.report.compare.outline import outline
    from invented_oclock.report.formats.junit import write_cases
    from invented_oclock.report.formats.markdown import write_markdown
    from invented_oclock.report.formats.terminal import write_terminal

    match form:
        case CompareFormat.JSON:
            file.write(json.dumps(json_fields(found), indent=2, allow_nan=False) + "\n")
        case CompareFormat.JUNIT:
            write_cases(*junit_cases(found), file)
        case CompareFormat.HTML:
            from invented_oclock.report.page.templates import write_template

            write_template("document.html", file, document=outline(found, show=show))
        case CompareFormat.MARKDOWN:
            write_markdown(outline(found, show=show), file)
        case CompareFormat.TABLE:
            write_terminal(outline(found, full, show), file)
