"""Fitting a table to a terminal without losing a character of it.

In turn, headings wrap, names move to a line of their own, and the columns continue below.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import combining, east_asian_width

from invented_oclock.report.document import Cell, Table

_GAP = "  "
_LEAST_NAME, _LEAST_PROSE = 10, 28


@dataclass(frozen=True, slots=True)
class Ansi:
    coloured: bool

    def bold(self, text: str) -> str:
        return self._paint("1", text)

    def dim(self, text: str) -> str:
        return self._paint("2", text)

    def heading(self, text: str) -> str:
        return self._paint("1;36", text)

    def _paint(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.coloured and text.strip() else text


@dataclass(slots=True)
class _Column:
    heading: list[str]
    cells: list[Cell]
    figure: bool
    aside: int
    width: int

    def fold_heading(self) -> None:
        words = re.findall(r"[^ _]*_|[^ _]+ ?", "".join(self.heading))
        self.width = max([self.body_width(), *(_width(word.strip()) for word in words)])
        lines = [""]
        for word in words:
            if lines[-1] and _width((lines[-1] + word).strip()) > self.width:
                lines.append("")
            lines[-1] += word
        self.heading = [line.strip() for line in lines]

    def body_width(self) -> int:
        return max((_width(cell.text) for cell in self.cells), default=0) + self.aside

    def pad(self, text: str, width: int) -> str:
        space = " " * (width - _width(text))
        return space + text if self.figure else text + space

    def show(self, row: int, style: Ansi) -> str:
        cell = self.cells[row]
        aside = " " * (self.aside - _width(cell.aside)) + style.dim(cell.aside)
        return self.pad(cell.text, self.width - self.aside) + aside


def table_lines(table: Table, width: int, style: Ansi) -> Iterator[str]:
    rows = table.cells()
    columns = [
        _column(heading, [row[at] for row in rows], table.is_figure(at))
        for at, heading in enumerate(table.header)
    ]
    names, rest = columns[: table.names], columns[table.names :]
    if table.prose:
        rest[-1].width = max(min(rest[-1].width, _LEAST_PROSE), _width(table.header[-1]))
    for column in sorted(rest[: len(rest) - table.prose], key=lambda c: c.body_width() - c.width):
        if _span(columns) > width:
            column.fold_heading()
    if _span(columns) > width:
        widest = max(names, key=lambda column: column.width)
        room = widest.width - (_span(columns) - width)
        widest.width = min(widest.width, max(room, _LEAST_NAME, _width(widest.heading[0])))
    for index, part in enumerate(_parts(rest, width - _span(names) - len(_GAP))):
        yield from [""] * bool(index)
        prose = bool(table.prose) and part[-1] is rest[-1]
        if prose:
            part[-1].width += max(0, width - _span(names + part))
        yield from (line.rstrip() for line in _lines(names + part, prose, width, style))


def _column(heading: str, cells: list[Cell], figure: bool) -> _Column:
    aside = max((_width(cell.aside) + 1 for cell in cells if cell.aside), default=0)
    column = _Column([heading], cells, figure, aside, 0)
    column.width = max(column.body_width(), _width(heading))
    return column


def _parts(columns: list[_Column], room: int) -> list[list[_Column]]:
    parts: list[list[_Column]] = [[]]
    for column in columns:
        if parts[-1] and _span([*parts[-1], column]) > room:
            parts.append([])
        parts[-1].append(column)
    return parts


def _lines(columns: list[_Column], prose: bool, width: int, style: Ansi) -> Iterator[str]:
    height = max(len(column.heading) for column in columns)
    for line in range(-height, 0):
        headings = (c.pad(([""] * height + c.heading)[line], c.width) for c in columns)
        yield style.dim(_GAP.join(headings).rstrip())
    for row in range(len(columns[0].cells)):
        yield from _row(columns, row, prose, width, style)


def _row(columns: list[_Column], row: int, prose: bool, width: int, style: Ansi) -> Iterator[str]:
    shown: list[str] = []
    for at, column in enumerate(columns):
        text, margin = column.cells[row].text, " " * (_span(columns[:at]) + len(_GAP))
        if prose and column is columns[-1]:
            first, *more = _wrap(text, column.width)
            yield _GAP.join([*shown, first])
            yield from (margin + line for line in more)
            return
        if not column.figure and _width(text) > column.width:
            first, *more = _wrap(text, width - len(margin))
            yield _GAP.join([*shown, first])
            yield from (margin + line for line in more)
            shown = [margin + " " * column.width]
        else:
            shown.append(column.show(row, style))
    yield _GAP.join(shown)


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_long_words=False, break_on_hyphens=False) or [
        ""
    ]


def _span(columns: list[_Column]) -> int:
    return sum(column.width for column in columns) + len(_GAP) * (len(columns) - 1)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)
