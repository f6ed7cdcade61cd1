"""Reading a run file without changing it, even while a run writes to it."""

import json
import shutil
import sqlite3
import sys
import tempfile
import weakref
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from invented_oclock.core.calls import CallResult, Failure, Reply
from invented_oclock.core.dates import UNDATED, DateSpan, read_span, span_of
from invented_oclock.core.endings import Cap, cap_shown
from invented_oclock.core.errors import BadInput, Incomplete
from invented_oclock.core.items import Item
from invented_oclock.core.results import Attempt, Condition, Plan, Results, Turn
from invented_oclock.storage.items import read_item
from invented_oclock.storage.runs.deriving import derive
from invented_oclock.storage.runs.large_suites import StoredItems, item_row
from invented_oclock.storage.runs.rows import (
    OUTCOME_COLUMNS,
    asked_condition,
    failures_stored_as_replies,
    read_outcome,
    read_sent,
    unpack,
)
from invented_oclock.storage.runs.schema import check_header, damaged, version
from invented_oclock.storage.suites import with_zones

MANY_ITEMS = 10_000
# Calls are read a page at a time, so that a slow reader (`export | less`) never holds up a run.
_PAGE = 500
_CALLS = """
    SELECT item, repeat, step, {columns} FROM calls
    WHERE condition = (SELECT number FROM conditions WHERE id = ?)
        AND (item, repeat, step) > (?, ?, ?)
    ORDER BY item, repeat, step LIMIT ?
"""
_WHOLE = f"ends, sent, {', '.join(OUTCOME_COLUMNS)}"
_EPISODE = f"""
    SELECT item, repeat, step, {_WHOLE} FROM calls
    WHERE condition = (SELECT number FROM conditions WHERE id = ?) AND item = ? AND repeat = ?
    ORDER BY step
"""
_STARTS = """
    SELECT id, fingerprint FROM starts JOIN conditions ON conditions.number = condition
    ORDER BY starts.number
"""
_DAYS = "SELECT day FROM days WHERE condition = (SELECT number FROM conditions WHERE id = ?)"
_CONDITIONS = """
    SELECT conditions.number, suite, suite_name, hash, model, max_tokens, settings, derived_from
    FROM conditions JOIN suites ON suites.number = suite ORDER BY conditions.number
"""
_NEEDS_WRITING = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)


@dataclass(frozen=True, slots=True)
class Selection:
    """Items, and how often each is to be asked, both by position in the suite."""

    items: Mapping[int, Item]
    repeats: Mapping[int, int]

    def plans(self) -> list[Plan]:
        items = self.items.items()
        places = {(item.id, n + 1) for at, item in items for n in range(self.repeats[at])}
        return [Plan(len(places), places)]


class RunReader:
    def __init__(self, path: Path, *, writing: bool = False) -> None:
        """`writing` is for the run that holds the file, and has looked at it already."""
        lacks_log = check_header(path)
        self._path = path
        self._source = path.resolve()
        if lacks_log and not writing:
            self._source = self._private_copy()  # Reading in place would leave an empty log.
            self._tell_of_the_log()
        try:
            self._connect().close()
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF not in _NEEDS_WRITING:
                raise self._explain(error) from error
            self._source = self._private_copy()

    def selections(self) -> list[tuple[Condition, Selection]]:
        """Every condition, oldest first, with all that was ever selected for it."""
        found = []
        with self._reading() as connection:
            connection.execute("BEGIN")
            # A run killed while it made the file leaves one with no tables.
            rows = connection.execute(_CONDITIONS) if version(self._path, connection) else ()
            suites: dict[int, dict[int, Item]] = {}
            names = _prompt_names(connection)
            for number, suite, *columns in rows:
                if suite not in suites:
                    suites[suite] = with_zones(self._items(connection, suite), columns[1])
                query = "SELECT item, repeats FROM selections WHERE condition = ? ORDER BY item"
                repeats = dict(connection.execute(query, (number,)))
                items = {position: suites[suite][position] for position in repeats}
                condition = _condition(*columns)
                named = replace(condition, system_name=names.get(condition.settings.get("system")))
                found.append((named, Selection(items, repeats)))
        return found

    def results(self, condition: Condition, selection: Selection) -> Results:
        return Results(
            condition,
            items=list(selection.items.values()),
            planned=sum(selection.repeats.values()),
            attempts=lambda: self._attempts(condition, selection),
            dates=self.dates(condition),
            look_up=lambda items: self._attempts(condition, selection, items),
            plans=selection.plans,
        )

    def dates(self, condition: Condition) -> DateSpan:
        with self._reading() as connection:
            if not connection.execute("PRAGMA table_info(days)").fetchall():
                return UNDATED
            days = connection.execute(_DAYS, (asked_condition(condition).id,))
            return span_of(read_span(str(day)) for (day,) in days)

    def conditions(self) -> list[Condition]:
        with self._reading() as connection:
            rows = connection.execute(_CONDITIONS) if version(self._path, connection) else ()
            return [_condition(*row[2:]) for row in rows]

    def starts(self) -> list[tuple[str, str]]:
        """The condition's id and the fingerprint of each check, oldest first."""
        with self._reading() as connection:
            if not connection.execute("PRAGMA table_info(starts)").fetchall():
                return []
            return connection.execute(_STARTS).fetchall()

    def code_versions(self, condition: Condition) -> set[str]:
        """The digests of the code that a Python function's replies came from."""
        with self._reading() as connection:
            if not connection.execute("PRAGMA table_info(code_versions)").fetchall():
                return set()
            query = "SELECT digest FROM code_versions WHERE condition = ?"
            return {digest for (digest,) in connection.execute(query, (condition.id,))}

    def made(self, condition: Condition) -> Iterator[tuple[int, int, int, bool, bool]]:
        """Each call's position, repeat, step, whether it failed and whether it ends its episode."""
        with self._reading() as connection:
            begun = version(self._path, connection)
            unmarked = failures_stored_as_replies(connection, condition) if begun else {}
        for item, repeat, step, failed, ends in self._calls(condition, "error IS NOT NULL, ends"):
            yield item, repeat, step, failed or (item, repeat, step) in unmarked, ends

    def turns(self, condition: Condition, position: int, repeat: int) -> tuple[Turn, ...]:
        """The turns stored so far for one episode."""
        with self._reading() as connection:
            rows = connection.execute(_EPISODE, (condition.id, position, repeat))
            outcome, turns = _episode(rows, condition)
        return turns[:-1] if isinstance(outcome, Failure) and outcome.paid else turns

    def check_whole(self) -> None:
        with self._reading() as connection:
            finding = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if finding != "ok":
            raise damaged(self._path, finding.splitlines()[-1])

    def _attempts(
        self, condition: Condition, selection: Selection, only: Collection[str] | None = None
    ) -> Iterator[Attempt]:
        asked, budget = asked_condition(condition), condition.max_tokens or 0
        cap = self._cap(asked) if condition.derived_from else None
        rows = (
            self._calls(asked, _WHOLE) if only is None else self._calls_at(asked, selection, only)
        )
        for position, repeat, outcome, turns in self._episodes(asked, rows):
            if outcome is None or repeat > selection.repeats.get(position, 0):
                continue
            if cap and isinstance(outcome, Reply):
                outcome = derive(outcome, budget, cap)
            item = selection.items[position]
            if isinstance(outcome, Failure):
                yield Attempt(item, repeat, None, str(outcome), () if cap else turns)
            else:
                yield Attempt(item, repeat, outcome, None, turns)

    def _cap(self, asked: Condition) -> Cap:
        episodes = self._episodes(asked, self._calls(asked, _WHOLE))
        replies = (each for _, _, each, _ in episodes if isinstance(each, Reply))
        return cap_shown(replies, asked.model, asked.max_tokens or 0)

    def _episodes(
        self, condition: Condition, rows: Iterable[Any]
    ) -> Iterator[tuple[int, int, CallResult | None, tuple[Turn, ...]]]:
        for (position, repeat), steps in groupby(rows, itemgetter(0, 1)):
            try:
                outcome, turns = _episode(steps, condition)
            except (KeyError, TypeError, ValueError) as error:
                raise damaged(self._path, f"a row cannot be read: {error}") from error
            yield position, repeat, outcome, turns

    def _calls(self, condition: Condition, columns: str) -> Iterator[Any]:
        query, after = _CALLS.format(columns=columns), (-1, 0, 0)
        with self._reading() as connection:
            if not version(self._path, connection):
                return
            while page := connection.execute(query, (condition.id, *after, _PAGE)).fetchall():
                yield from page
                after = page[-1][:3]

    def _calls_at(
        self, asked: Condition, selection: Selection, items: Collection[str]
    ) -> Iterator[Any]:
        positions = (at for at, item in selection.items.items() if item.id in items)
        places = [(asked.id, at, n + 1) for at in positions for n in range(selection.repeats[at])]
        with self._reading() as connection:
            for place in places:
                yield from connection.execute(_EPISODE, place).fetchall()

    def _items(self, connection: sqlite3.Connection, suite: int) -> dict[int, Item]:
        (count,) = connection.execute("SELECT count(*) FROM items WHERE suite = ?", (suite,))
        if count[0] > MANY_ITEMS:
            return StoredItems(self._path, self._connect(), suite, self._explain).read(connection)
        rows = connection.execute("SELECT position, fields FROM items WHERE suite = ?", (suite,))
        return {at: read_item(item_row(self._path, at, fields)) for at, fields in rows}

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self._connect()) as connection:
                yield connection
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except (KeyError, ValueError) as error:
            raise damaged(self._path, f"a row cannot be read: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        address = f"{self._source.as_uri()}?mode=ro"
        connection = sqlite3.connect(address, uri=True, timeout=30, check_same_thread=False)
        try:
            version(self._path, connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _tell_of_the_log(self) -> None:
        log = f"{self._path.resolve().name}-wal"
        cause = f"{self._path}: a run was writing to it, and its {log} is not beside it."
        if not self.conditions():
            raise BadInput(
                f"{cause} Every reply is in that file: copy it too, or delete this one to begin "
                "again."
            )
        warn_once(self._path.resolve(), f"{cause} The latest replies may be there: copy it too.")

    def _private_copy(self) -> Path:
        """After a crash SQLite must write in order to read, so let it write on a copy."""
        try:
            folder = Path(tempfile.mkdtemp(prefix="oclock-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            for suffix in ("", "-wal", "-journal"):
                if (part := Path(f"{self._source}{suffix}")).exists():
                    shutil.copyfile(part, folder / f"run.db{suffix}")
            with closing(sqlite3.connect(folder / "run.db")) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
        except OSError as error:
            raise BadInput(
                f"{self._path}: cannot read it in place, or copy it to the temporary folder "
                f"({error.strerror})."
            ) from error
        except sqlite3.Error as error:
            raise self._explain(error) from error
        return folder / "run.db"

    def _explain(self, error: sqlite3.Error) -> Exception:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Incomplete(f"{self._path}: another program has locked it. Close that first.")
        if code in (*_NEEDS_WRITING, sqlite3.SQLITE_FULL):
            return Incomplete(f"{self._path}: cannot read it ({error}). Is the disk full?")
        return damaged(self._path, error)


@cache
def warn_once(_: Path, text: str) -> None:
    print(f"oclock: {text}", file=sys.stderr)


def _episode(
    rows: Iterable[Any], condition: Condition
) -> tuple[CallResult | None, tuple[Turn, ...]]:
    """The last reply or error (None if unfinished), and the paid turns (none for a lone reply)."""
    turns: tuple[Turn, ...] = ()
    for row in rows:
        ends, sent, outcome = row[3], row[4], read_outcome(row[5:], condition)
        if isinstance(outcome, Failure):
            return outcome, (*turns, Turn(read_sent(sent), outcome.paid)) if outcome.paid else turns
        if ends and not turns:
            return outcome, turns
        turns = (*turns, Turn(read_sent(sent), outcome))
        if ends:
            return outcome, turns
    return None, turns


def _prompt_names(connection: sqlite3.Connection) -> dict[object, str]:
    """By the prompt's text. A file of an older format has none."""
    if not connection.execute("PRAGMA table_info(prompt_names)").fetchall():
        return {}
    rows = connection.execute("SELECT text, name FROM prompt_names")
    return {unpack(text): unpack(name) for text, name in rows}


def _condition(
    name: Any, digest: str, model: Any, budget: int, settings: str, derived_from: int | None
) -> Condition:
    return Condition(
        unpack(name), digest, unpack(model), budget, json.loads(settings), derived_from
    )
