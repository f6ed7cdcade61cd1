"""Write docs/reference/commands.md: every command and flag, from the app that prints `--help`."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from invented_oclock.cli import build_app
from invented_oclock.core.errors import ExitCode

INTRO = """# Commands

`oclock COMMAND --help` prints the same text.

<!-- Written by scripts/reference.py. -->

`SUITE` is a [shipped suite](suites.md#shipped-suites) or a path, `RUN` is a
[run file](running.md#the-run-file), and `MODEL` is [a model's name](models.md). A flag that takes a
list can be repeated or given commas. Results go to stdout, and progress to stderr.
`oclock --version` prints the release.
"""

MEANINGS = {
    ExitCode.DONE: "Done. A low score is still 0 unless a threshold or a gate is set",
    ExitCode.FAILED: "A threshold was missed, or `check`, `verify` or `solve` found a failure",
    ExitCode.BAD_INPUT: "Bad usage, input or configuration, a refused key or an unknown model",
    ExitCode.INCOMPLETE: "Incomplete or inconclusive, which is never a pass. Run it again",
    ExitCode.BUG: "A bug in oclock. Please report the traceback",
    ExitCode.INTERRUPTED: "Interrupted. The replies so far are kept",
}

PAGES = {
    "run": "running.md",
    "report": "reports.md",
    "compare": "compare.md",
    "check": "../guides/calendar-check.md",
    "export": "harnesses.md",
    "grade": "labels.md",
    "solve": "solvers.md",
    "generate": "suites.md#fresh-suites",
    "verify": "suites.md#how-a-key-is-proved",
    "import": "importing.md",
    "judge": "behavior.md",
}


def reference() -> str:
    lines = [INTRO, "## Exit codes\n", "| Exit | Meaning |", "|---|---|"]
    lines += [f"| {code.value} | {MEANINGS[code]} |" for code in ExitCode]
    for name, command in build_app().commands.items():
        lines += section(name, command)
    return "\n".join(lines) + "\n"


def section(name: str, command: click.Command) -> Iterator[str]:
    context = click.Context(command, info_name=name)
    details = f" See [the details]({PAGES[name]})." if name in PAGES else ""
    yield f"\n## `oclock {name}`\n"
    purpose, *rest = (" ".join(each.split()) for each in command.help.split("\n\n"))
    yield purpose + details
    if arguments := [each.metavar for each in command.params if isinstance(each, click.Argument)]:
        yield f"\n`oclock {name} {' '.join(arguments)}`: {' '.join(rest)}"
    if options := [each for each in command.params if isinstance(each, click.Option)]:
        yield "\n| Flag | Meaning |\n|---|---|"
    for option in options:
        spelling, meaning = option.get_help_record(context)
        yield f"| `{cell(spelling)}` | {cell(meaning)} |"


def cell(text: str) -> str:
    return re.sub(r"\s+", " ", text).replace("|", r"\|")


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/reference/commands.md").write_text(
        reference(), encoding="utf-8"
    )
