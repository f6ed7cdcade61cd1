"""`oclock grade`: label replies that were collected anywhere."""

import sys
from pathlib import Path

import click

from invented_oclock.commands import flags


@click.command(cls=flags.Command)
@click.argument("file", metavar="FILE", type=Path)
def command(file: Path) -> None:
    """Label replies collected anywhere: print each again, as JSON Lines, with `label` and `why`.

    FILE is JSON Lines, JSON or CSV with answerable, answer_type, expected and response. Use - for
    standard input.
    """
    from invented_oclock.core.errors import BadInput
    from invented_oclock.files.output import is_run_file
    from invented_oclock.files.records import json_line, read_rows
    from invented_oclock.storage.replies import no_replies
    from invented_oclock.storage.scored import score_row

    if is_run_file(file):
        raise BadInput(f"{file}: this is a run file. `oclock export {file}` prints its labels.")
    row = None
    for row in read_rows(file):
        sys.stdout.write(json_line(row.fields | score_row(row)))
    if row is None:
        raise no_replies(file)
