"""Records in and out. They are written as JSON Lines, and read from that, JSON, CSV or TSV."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from invented_oclock.files.json_rows import document_rows, line_rows
from invented_oclock.files.rows import Row
from invented_oclock.files.tables import table_rows
from invented_oclock.files.text import read_lines

_DOCUMENT = re.compile(r'\s*(?:\{\s*$|\[\s*(?:$|[\[\]{"\d]))')


def read_rows(path: Path, foreign: Collection[str] = ()) -> Iterator[Row]:
    """The first lines tell the format, whatever the file is called.

    `foreign` is for someone else's layout: it names columns by which to know a table's header,
    and leaves the table's cells as text.
    """
    lines = read_lines(path)
    blanks, first = _next_visible(lines)
    if not first:
        return
    top = chain(repeat("\n", blanks), [first])
    if _DOCUMENT.match(first):
        yield from document_rows(path, chain(top, lines))
    elif first.lstrip().startswith("{"):
        yield from line_rows(path, chain(top, lines))
    else:
        blanks, second = _next_visible(lines)
        whole = chain(top, repeat("\n", blanks), [second], lines)
        # JSON Lines under a comment or a torn line should be told so, not taken for a table.
        stray = second.startswith('{"')
        yield from line_rows(path, whole) if stray else table_rows(path, whole, foreign)


def _next_visible(lines: Iterator[str]) -> tuple[int, str]:
    """How many blank lines come first, and the line, which is empty at the end of the file."""
    return next(((blanks, line) for blanks, line in enumerate(lines) if line.strip()), (0, ""))


def json_line(fields: dict[str, Any]) -> str:
    """ASCII only, so that no encoding and no reader's idea of a line end can break a record."""
    return json.dumps(fields) + "\n"
