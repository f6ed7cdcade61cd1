"""Items whose long texts stay on disk until they are needed, so a huge suite fits in memory."""

import json
import os
import pickle
import sqlite3
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import Any

from invented_oclock.core.errors import BadInput, Incomplete
from invented_oclock.core.items import Evidence, Item, Key, Suite, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.files.keys import question_of, read_zone, units_of
from invented_oclock.files.rows import Row
from invented_oclock.storage.items import read_item, read_large_field
from invented_oclock.storage.runs.schema import damaged
from invented_oclock.storage.suites import load_suite, suite_path

LARGE_BYTES = 16 * 2**20

LONG = ("prompt", "messages", "explanations", "gap")
SHORT = tuple(each.name for each in fields(Item) if each.name not in (*LONG, "proof"))

Fetch = Callable[[Any, str], Any]
"""Takes an item's place and one of the `LONG` names."""

_SETTERS = tuple(getattr(Item, name).__set__ for name in SHORT)


def light_item(short: Iterable[Any], fetch: Fetch, place: object) -> Item:
    """`short` holds a value for each name in `SHORT`."""
    item = object.__new__(_LightItem)
    for put, value in zip(_SETTERS, short, strict=True):
        put(item, value)
    object.__setattr__(item, "_source", (fetch, place))
    return item


def _fetched(name: str) -> Any:
    def get(item: Any) -> Any:
        fetch, place = item._source
        return fetch(place, name)

    return property(get)


class _LightItem(Item):
    __slots__ = ("_source",)
    prompt = _fetched("prompt")
    messages = _fetched("messages")
    explanations = _fetched("explanations")
    gap = _fetched("gap")
    proof = None

    def __new__(cls, **values: Any) -> Any:
        """`dataclasses.replace` comes here, and gets a plain item."""
        return Item(**values)


class Spill:
    """Keeps the long texts of items in a temporary file."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, item: Item) -> Item:
        """The item without its proof, in about a sixth of the memory."""
        values = (getattr(item, name) for name in SHORT)
        short = (sys.intern(value) if type(value) is str else value for value in values)
        parts = pickle.dumps([pickle.dumps(getattr(item, name)) for name in LONG])
        return light_item(short, self._fetch, (self._append(parts), len(parts)))

    def _fetch(self, place: tuple[int, int], name: str) -> Any:
        start, size = place
        self._file.seek(start)
        return pickle.loads(pickle.loads(self._file.read(size))[LONG.index(name)])

    def _append(self, data: bytes) -> int:
        try:
            start = self._file.seek(0, os.SEEK_END)
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise Incomplete(
                f"{tempfile.gettempdir()}: cannot set a large suite aside there "
                f"({error.strerror}). Free some space, or name another folder in TMPDIR."
            ) from error
        return start


# SQLite picks fields out of JSON several times faster than Python can parse it all.
_SHORT_PARTS = """
    SELECT position, CASE WHEN json_valid(fields) THEN json_extract(
        fields, '$.id', '$.scenario', '$.expected', '$.prompt_values', '$.context', '$.level',
        '$.answer_zone', '$.answer_date', '$.prompt', '$.family', '$.variant', '$.answer_type',
        '$.question_type', '$.difficulty', '$.missing_fact', '$.evidence'
    ) END FROM items WHERE suite = ?
"""
_BETWEEN = "SELECT position, fields FROM items WHERE suite = ? AND position BETWEEN ? AND ?"
_READ_AHEAD = 32
_REMEMBERED = 1 << 15  # Each condition of a report asks for much the same parts.


def item_row(path: Path, position: int, fields: str) -> Row:
    return Row(f"{path}, item {position + 1}", json.loads(fields))


class StoredItems:
    """A suite's items, whose long texts are fetched from the run file when they are needed."""

    def __init__(
        self,
        path: Path,
        connection: sqlite3.Connection,
        suite: int,
        explain: Callable[[sqlite3.Error], Exception],
    ) -> None:
        weakref.finalize(self, connection.close)
        self._path = path
        self._connection = connection
        self._suite = suite
        self._explain = explain
        self._page: dict[int, str] = {}
        self._page_end = 0
        self._last: tuple[int, Row] | None = None

    def read(self, snapshot: sqlite3.Connection) -> dict[int, Item]:
        """By position. An item with a context, or any unusual field, is read and checked whole."""
        items, fetch = {}, lru_cache(_REMEMBERED)(self._fetch)
        for position, parts in snapshot.execute(_SHORT_PARTS, (self._suite,)):
            if short := parts and _short_fields(json.loads(parts)):
                items[position] = light_item(short, fetch, position)
            else:
                items[position] = read_item(self._row(position))
        return items

    def _fetch(self, position: int, name: str) -> Any:
        if self._last is None or self._last[0] != position:
            self._last = position, self._row(position)
        return read_large_field(self._last[1], name)

    def _row(self, position: int) -> Row:
        try:
            if position not in self._page:
                self._turn_to(position)
            return item_row(self._path, position, self._page[position])
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except (KeyError, ValueError) as error:
            raise damaged(self._path, f"a row cannot be read: {error}") from error

    def _turn_to(self, position: int) -> None:
        """Each query takes a lock on the file, so a reader that goes in order gets many rows."""
        in_order = 0 < position - self._page_end <= _READ_AHEAD
        self._page_end = position + (_READ_AHEAD if in_order else 1)
        rows = self._connection.execute(_BETWEEN, (self._suite, position, self._page_end))
        self._page = dict(rows)


def _short_fields(parts: list[Any]) -> tuple[Any, ...] | None:
    name, scenario, expected, values, context, level, zone_name, day, prompt, *kind = parts
    try:
        family, variant, answer_type, answerable, *rest = _shared_fields(*kind)
        given = {"answer_zone": zone_name, "answer_date": day}
        zone = read_zone(Row("", given)) if zone_name else None
    except (TypeError, ValueError, BadInput):
        return None
    if context or type(values) is not list or answerable is (expected is None):
        return None
    if level is not None and (type(level) is not int or level < 1):
        return None
    texts = (name, scenario, *values, expected) if answerable else (name, scenario, *values)
    if not all(texts) or set(map(type, texts)) != {str}:
        return None
    asked = units_of(prompt, answer_type), question_of(prompt)
    key = Key(answer_type, expected, tuple(values), zone, *asked)
    return name, scenario, family, variant, key, *rest, {}, level


@lru_cache(maxsize=1 << 12)
def _shared_fields(family: str, variant: str, answer_type: str, *rest: Any) -> tuple[Any, ...]:
    """Cached, so that items with the same family, variant and so on share these objects."""
    *names, evidence = rest
    if type(family) is not str or not {str, type(None)}.issuperset(map(type, names)):
        raise TypeError(family, *names)
    twin = Variant(variant)
    return family, twin, AnswerType(answer_type), twin.answerable, *names, Evidence(evidence)


def load_any_size(name_or_path: str) -> Suite:
    """A suite for a run, in bounded memory."""
    path = suite_path(name_or_path)
    if path.is_file() and path.stat().st_size > LARGE_BYTES:
        return load_suite(name_or_path, keep=Spill().put)
    return load_suite(name_or_path)
