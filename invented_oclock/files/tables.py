"""CSV and TSV, as spreadsheets and data frames save them: the header, the cells and the rows."""

import ast
import csv
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.core.patterns import regex
from invented_oclock.files import limits
from invented_oclock.files.fields import as_truth
from invented_oclock.files.numbers import decimal_mark_shown
from invented_oclock.files.rows import (
    FIELDS,
    NAME_FIELDS,
    NULLS,
    OBJECT_FIELDS,
    TEXT_FIELDS,
    Row,
    field_name,
    named_twice,
    squeezed,
)

_NUMBER = regex(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_FIRST_VISIBLE = regex(r"[^\s\x00-\x1f\ufeff]")
_SETTING = regex(r"-?(?:0|[1-9][0-9]{0,17})(?:[.,][0-9]{1,17})?|true|false", re.I | re.A)
_AMOUNTS = frozenset(
    {"max_tokens", "prompt_tokens", "completion_tokens", "reasoning_tokens", "repeat", "planned"}
    | {"derived_from", "cost", "seconds"}
)
_PLAIN_AMOUNT = regex(r"(?![1-9][0-9]{0,2}\.[0-9]{3}$)(0|[1-9][0-9]{0,17})(\.[0-9]{1,24})?")
# NumPy prints ['1' '2'], which Python would read as ['12'].
_UNSEPARATED = regex(r"'\s+'")
# Among dates a comma parts two values, unless a year follows it.
_COMMA_BETWEEN_DATES = regex(r",(?!\s*\d{4}\b(?![-/.]))")
_LONGEST_LITERAL = 1_000_000


def safe_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    text = text.lstrip("'")  # Text that looks guarded is guarded again, so it reads back whole.
    first = _FIRST_VISIBLE.search(text)
    # Spreadsheets in East Asian locales take the full-width signs too.
    formula = first is not None and unicodedata.normalize("NFKC", first[0]) in ("=", "+", "-", "@")
    return (formula and not _NUMBER.fullmatch(text)) or text.startswith(("\t", "\r"))


def cell_fields(cells: dict[str, str]) -> dict[str, Any]:
    """A row as the JSON object that it stands for. The column `facts.kind` goes inside `facts`."""
    fields: dict[str, Any] = {}
    nested: dict[str, dict[str, Any]] = {}
    for name, cell in cells.items():
        outer, dot, inner = name.partition(".")
        if dot and outer in OBJECT_FIELDS:
            read = _setting if outer == "settings" else _value
            nested.setdefault(outer, {})[inner] = read(cell)
        elif name in TEXT_FIELDS or name in NAME_FIELDS:
            fields[name] = cell or None
        else:
            fields[name] = _typed(name, cell)
    return fields | {name: parts for name, parts in nested.items() if not fields.get(name)}


def _typed(name: str, cell: str) -> Any:
    """Booleans and amounts get their JSON types, since `grade` prints the fields again."""
    if name == "answerable" and (truth := as_truth(cell)) is not None:
        return truth
    if name in _AMOUNTS and _PLAIN_AMOUNT.fullmatch(cell.strip()):
        return json.loads(cell.strip())
    return _value(cell)


def _value(cell: str) -> Any:
    return None if cell.strip() in NULLS else structure(cell.strip())


def _setting(cell: str) -> Any:
    if _SETTING.fullmatch(cell.strip()):
        return json.loads(cell.strip().lower().replace(",", "."))
    return _value(cell)


def split_list(text: str, *, dated: bool) -> list[str]:
    """A list as it is typed into a cell: `10:30; 11:00`. Among numbers, `2,5` is one value."""
    parts = re.split(r"[;|\n]", text)
    if len(parts) == 1:
        parts = _COMMA_BETWEEN_DATES.split(text) if dated else text.split(", ")
    return [part for part in parts if part.strip()]


def structure(text: str) -> Any:
    """The list or object that a cell holds, as JSON or as pandas prints it. Or else its text."""
    if not text.startswith(("[", "{")):
        return text
    for parse in (json.loads, _literal):
        try:
            value = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, OverflowError):
            continue
        return text if limits.too_deep(value, text) else value
    return text


def _literal(text: str) -> Any:
    if len(text) > _LONGEST_LITERAL or _UNSEPARATED.search(text):
        raise ValueError(text)
    with warnings.catch_warnings(action="ignore"):
        return json.loads(json.dumps(ast.literal_eval(text)))


_DELIMITERS = ",;\t|"
_DECLARED = regex(r'"?sep=(.)"?[,;\t]*\s*', re.I)


@dataclass(frozen=True, slots=True)
class Header:
    line: int  # How many lines stand above it.
    delimiter: str


def find_header(lines: Sequence[str], known: Collection[str]) -> Header:
    """The first line that names two known columns, or else the first as wide as the rest.

    `csv.Sniffer` is no help here: replies are prose, full of commas, quotes and line breaks.
    """
    declared = _DECLARED.fullmatch(lines[0])
    delimiters = declared[1] if declared and declared[1] not in '"\r\n' else _DELIMITERS
    top, wanted = int(bool(declared)), set(map(squeezed, known))
    for number in range(top, len(lines)):
        counts = {each: _known_in(lines[number], each, wanted) for each in delimiters}
        best = max(counts, key=counts.__getitem__)
        if counts[best] >= 2:
            return Header(number, best)
    _, header = max((_by_shape(lines, top, each) for each in delimiters), key=lambda fit: fit[0])
    return header


def _known_in(line: str, delimiter: str, wanted: set[str]) -> int:
    names = (cell for _, cells in _split([line[:20_000]], delimiter) for cell in cells)
    return len(wanted.intersection(squeezed(name.partition(".")[0]) for name in names))


def _by_shape(lines: Sequence[str], top: int, delimiter: str) -> tuple[tuple[int, int], Header]:
    rows = [(top + start, cells) for start, cells in _split(lines[top:], delimiter) if any(cells)]
    widths = Counter(len(cells) for _, cells in rows)
    width = max(widths, key=lambda each: (widths[each], each), default=1)
    for start, cells in rows:
        if len(cells) == width and 2 * sum(map(bool, cells)) > width:
            return (widths[width] if width > 1 else 1, width), Header(start, delimiter)
    return (0, 0), Header(rows[0][0] if rows else top, delimiter)


def _split(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " "), 0
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num
    except csv.Error:
        return  # Reading the table itself reports the fault, with its row.


_SAMPLED = 200
_NOT_AMOUNTS = frozenset({"response", "reasoning", "id", "scenario", "model", "prompt_values"})

_Cells = tuple[str, list[str]]


def table_rows(path: Path, lines: Iterator[str], foreign: Collection[str]) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    top = list(islice(lines, _SAMPLED))
    header = find_header(top, FIELDS.union(foreign))
    records = _records(path, chain(top[header.line :], lines), header)
    place, titles = next(records, (str(path), []))
    names = _names(place, titles)
    if foreign:  # So that whoever reads the rows can say what they left out.
        names = [name or f"column {number}" for number, name in enumerate(names, 1)]
    # Joining files leaves their headers inside.
    body = ((at, _by_name(at, names, cells)) for at, cells in records if cells != titles)
    sample = list(islice(body, _SAMPLED))
    mark = _decimal_mark((cells for _, cells in sample), header.delimiter)
    for place, cells in chain(sample, body):
        yield Row(place, dict(cells) if foreign else cell_fields(cells), mark)


def _records(path: Path, lines: Iterator[str], header: Header) -> Iterator[_Cells]:
    first, delimiter, number = next(lines, ""), header.delimiter, header.line
    padded = f"{delimiter} " in first and delimiter != " "
    reader = csv.reader(
        chain([first], lines), delimiter=delimiter, skipinitialspace=padded, strict=True
    )
    try:
        for cells in reader:
            number += 1
            if any(map(str.strip, cells)):
                yield f"{path}, row {number}", cells
    except csv.Error as error:
        raise BadInput(f"{path}, row {number + 1}: {_cause(str(error))}") from error


def _cause(error: str) -> str:
    if "end of data" in error:
        return "a quote is never closed, as if the file were cut short. Complete or delete the row."
    if "field limit" in error:
        return f"a cell is over the limit of {limits.LINE_CHARACTERS:,} characters."
    return "text follows a closing quote. Inside a quoted cell, write each quote twice."


def _names(place: str, titles: list[str]) -> list[str]:
    names = [_name(title.strip()) for title in titles]
    while names and not names[-1]:
        names.pop()
    given = tuple(filter(None, names))
    if len(set(given)) < len(given):
        raise named_twice(place, given)
    return names


def _name(title: str) -> str:
    outer, dot, inner = title.partition(".")
    if dot and field_name(outer) in OBJECT_FIELDS:
        return field_name(outer) + dot + re.sub(r"[\s-]+", "_", inner.strip().lower())
    return field_name(title)


def _by_name(place: str, names: list[str], cells: list[str]) -> dict[str, str]:
    if len(cells) < len(names) or any(map(str.strip, cells[len(names) :])):
        short = "The row may be cut short: complete or delete it. " * (len(cells) < len(names))
        raise BadInput(
            f"{place}: the header has {len(names)} columns and this row has {len(cells)}. "
            f"{short}A cell that holds the separator or a line break needs quotes round it."
        )
    return {name: unguarded(cell) for name, cell in zip(names, cells, strict=False) if name}


def _decimal_mark(rows: Iterable[dict[str, str]], delimiter: str) -> str | None:
    """Semicolons are a sign of decimal commas, but only the numbers themselves prove it."""
    cells = (cell for row in rows for name, cell in row.items() if name not in _NOT_AMOUNTS)
    marks = set(filter(None, map(decimal_mark_shown, cells)))
    if len(marks) == 1:
        return marks.pop()
    return None if marks or delimiter == ";" else "."
