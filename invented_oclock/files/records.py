"""Records in and out. They are written as JSON Lines, and read from that, JSON, CSV or TSV."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.files import limits, quick_json
from invented_oclock.files.rows import Row, named_row
from invented_oclock.files.tables import table_rows
from invented_oclock.files.text import read_lines

_ONE_A_LINE = "Each line must hold one whole JSON object."
_TORN = "The file ends here, as if cut short. Complete or delete this last record."
_VISIBLE = re.compile(r"\S")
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
        yield from _document_rows(path, chain(top, lines))
    elif first.lstrip().startswith("{"):
        yield from _line_rows(path, chain(top, lines))
    else:
        blanks, second = _next_visible(lines)
        whole = chain(top, repeat("\n", blanks), [second], lines)
        # JSON Lines under a comment or a torn line should be told so, not taken for a table.
        stray = second.startswith('{"')
        yield from _line_rows(path, whole) if stray else table_rows(path, whole, foreign)


def _next_visible(lines: Iterator[str]) -> tuple[int, str]:
    """How many blank lines come first, and the line, which is empty at the end of the file."""
    return next(((blanks, line) for blanks, line in enumerate(lines) if line.strip()), (0, ""))


def json_line(fields: dict[str, Any]) -> str:
    """ASCII only, so that no encoding and no reader's idea of a line end can break a record."""
    return json.dumps(fields) + "\n"


def _line_rows(path: Path, lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        place = f"{path}, line {number}"
        try:
            fields = quick_json.loads(line)
        except json.JSONDecodeError as error:
            torn = not line.endswith("\n") and line[0] == "{" and error.msg != "Extra data"
            raise _not_json(place, error, error.pos + 1, _TORN if torn else _ONE_A_LINE) from error
        except (RecursionError, ValueError) as error:
            raise _too_deep(place) from error
        if not isinstance(fields, dict):
            raise BadInput(f"{place}: this is JSON, but not an object. {_ONE_A_LINE}")
        if limits.too_deep(fields, line):
            raise _too_deep(place)
        yield named_row(place, fields)


def _document_rows(path: Path, lines: Iterable[str]) -> Iterator[Row]:
    """An array of objects, or indented objects one after another, as `jq` prints them."""
    values = _values(path, _whole(path, lines))
    records = (each for value in values for each in (value if isinstance(value, list) else [value]))
    for number, fields in enumerate(records, 1):
        place = f"{path}, record {number}"
        if not isinstance(fields, dict):
            raise BadInput(f"{place}: this is JSON, but not an object, which each record must be.")
        yield named_row(place, fields)


def _whole(path: Path, lines: Iterable[str]) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > limits.DOCUMENT_CHARACTERS:
            raise BadInput(
                f"{path}: it is over the limit of {limits.DOCUMENT_CHARACTERS:,} characters for "
                "a JSON array. Save it as JSON Lines."
            )
    return "".join(kept)


def _values(path: Path, text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while start := _VISIBLE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            ended = error.msg.startswith("Unterminated") or not _VISIBLE.search(text, error.pos)
            advice = _TORN if ended else "Correct it."
            raise _not_json(f"{path}, line {error.lineno}", error, error.colno, advice) from error
        except (RecursionError, ValueError) as error:
            raise _too_deep(str(path)) from error
        if limits.too_deep(value, text[start.start() : end]):
            raise _too_deep(str(path))
        yield value


def _not_json(place: str, error: json.JSONDecodeError, column: int, advice: str) -> BadInput:
    cause = f"{error.msg.removesuffix(' at')} at column {column}"
    return BadInput(f"{place}: this is not JSON ({cause}). {advice}")


def _too_deep(place: str) -> BadInput:
    return BadInput(f"{place}: nested over {limits.NESTING} levels deep, or a number is too long.")
