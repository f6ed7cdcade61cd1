"""`oclock grade`: label replies that were collected anywhere."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from invented_oclock.core.results import Attempt, Condition
    from invented_oclock.files.rows import Row


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="JSON Lines, JSON or CSV with answerable, answer_type, expected and response. "
            "Use - for standard input.",
            show_default=False,
        ),
    ],
) -> None:
    """Label replies collected anywhere: print each again, as JSON Lines, with `label` and `why`."""
    from invented_oclock.core.errors import BadInput
    from invented_oclock.files.output import is_run_file
    from invented_oclock.files.records import json_line, read_rows
    from invented_oclock.report.grading import assessed_fields
    from invented_oclock.storage.replies import no_replies
    from invented_oclock.tasks.free.judges import Panel

    if is_run_file(file):
        raise BadInput(f"{file}: this is a run file. `oclock export {file}` prints its labels.")
    row, panel = None, Panel()
    for row in read_rows(file):
        sys.stdout.write(json_line(row.fields | assessed_fields(*_read(row), panel)))
    if row is None:
        raise no_replies(file)


def _read(row: "Row") -> tuple["Attempt", "Condition"]:
    """Only what grading needs is read, so that fields which are not ours can pass."""
    from invented_oclock.core.items import Item, Variant
    from invented_oclock.core.results import Attempt, Condition
    from invented_oclock.files.fields import read_text
    from invented_oclock.storage.items import read_context, read_item, read_key
    from invented_oclock.storage.replies import read_budget, read_reply, refuse_bookings
    from invented_oclock.storage.transcripts import read_transcript

    key, reply, turns = read_key(row), read_reply(row), read_transcript(row)
    refuse_bookings(row.place, [key])
    settings = row.fields.get("settings")
    given = settings if isinstance(settings, dict) and "reply" in settings else row.fields
    free = (form := str(given.get("reply"))) == "free"
    if (turns and "gap" in row.fields) or (free and row.fields.get("scenario")):
        item = read_item(row)
    else:
        prompt = (read_text(row, "prompt") or "") if free else ""
        variant = Variant.INTACT if key.answerable else Variant.SILENT
        item = Item("", "", "", variant, prompt, (), key, context=read_context(row, key))
    budget = read_budget(row) if reply else None
    return Attempt(item, 1, reply, None, turns), Condition("", "", "", budget, {"reply": form})
