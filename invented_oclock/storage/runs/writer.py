"""Writing a run file. One process writes at a time, and each method commits to disk."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from invented_oclock.core.behaviors import LABELS, Behavior
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput, Incomplete
from invented_oclock.core.items import Item
from invented_oclock.core.results import Condition
from invented_oclock.files import quick_json
from invented_oclock.storage.items import item_fields
from invented_oclock.storage.runs.lock import sole_writer
from invented_oclock.storage.runs.reader import RunReader
from invented_oclock.storage.runs.rows import (
    OUTCOME_COLUMNS,
    Step,
    asked_condition,
    failures_stored_as_replies,
    pack,
    step_row,
)
from invented_oclock.storage.runs.schema import damaged, migrate, version

_LABELS_CONDITION = Condition("labels", LABELS, "labels", 0)
_COLUMNS = ("sent", "ends", *OUTCOME_COLUMNS)
_SAVE_CALL = f"""
    INSERT INTO calls (condition, item, repeat, step, {", ".join(_COLUMNS)})
    VALUES (?, ?, ?, ?{", ?" * len(_COLUMNS)})
    ON CONFLICT (condition, item, repeat, step) DO UPDATE
    SET {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)}
    WHERE error IS NOT NULL
        AND (excluded.error IS NULL OR excluded.text <> '' OR ifnull(text, '') = '')
"""
_MARK_FAILED = "UPDATE calls SET error = ? WHERE (condition, item, repeat, step) = (?, ?, ?, ?)"
_END_EPISODE = "UPDATE calls SET ends = 1 WHERE (condition, item, repeat, step) = (?, ?, ?, ?)"
# An item's metadata can improve without a change to its suite's hash.
_SAVE_ITEM = """
    INSERT INTO items VALUES (?, ?, ?) ON CONFLICT (suite, position)
    DO UPDATE SET fields = excluded.fields WHERE fields != excluded.fields
"""
_SELECT_ITEM = """
    INSERT INTO selections VALUES (?, ?, ?) ON CONFLICT (condition, item)
    DO UPDATE SET repeats = excluded.repeats WHERE repeats < excluded.repeats
"""


class RunWriter:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._connection = connection
        self._added: set[str] = set()

    def select(
        self, conditions: Sequence[Condition], items: Mapping[int, Item], repeats: int
    ) -> None:
        """Add conditions of one suite, or extend them. `items` are by position in the suite."""
        with self._transaction() as connection:
            suite = self._add_suite(conditions[0].suite_hash)
            rows = ((suite, at, quick_json.dumps(item_fields(item))) for at, item in items.items())
            connection.executemany(_SAVE_ITEM, rows)
            for condition in conditions:
                number = self._add_condition(condition, suite)
                connection.executemany(_SELECT_ITEM, ((number, at, repeats) for at in items))
                failed = failures_stored_as_replies(connection, condition).items()
                connection.executemany(_MARK_FAILED, ((str(e), number, *at) for at, e in failed))

    def start(self, condition: Condition, fingerprint: str) -> None:
        query = "INSERT INTO starts (condition, fingerprint) VALUES (?, ?)"
        with self._transaction() as connection:
            connection.execute(query, (self.number(condition), fingerprint))

    def note_code(self, condition: Condition, digest: str, *, only: bool) -> None:
        """`only` forgets earlier versions, which left no reply."""
        with self._transaction() as connection:
            if only:
                connection.execute("DELETE FROM code_versions WHERE condition = ?", (condition.id,))
            query = "INSERT OR IGNORE INTO code_versions VALUES (?, ?)"
            connection.execute(query, (condition.id, digest))

    def number(self, condition: Condition) -> int:
        """A selected condition's row number, which a `Step` refers to it by."""
        query = "SELECT number FROM conditions WHERE id = ?"
        return int(self._connection.execute(query, (condition.id,)).fetchone()[0])

    def save(self, steps: Iterable[Step], ended: Sequence[Step] = ()) -> None:
        """Only an error is ever replaced, and one that came with text not by one that has none.

        `ended` are stored steps that proved to be the last.
        """
        batch = list(steps)
        replied = {(each.condition,) for each in batch if isinstance(each.outcome, Reply)}
        with self._transaction() as connection:
            connection.executemany(_SAVE_CALL, map(step_row, batch))
            connection.executemany("INSERT OR IGNORE INTO days VALUES (?, date('now'))", replied)
            if ended:
                connection.executemany(_END_EPISODE, ((*each[:3], each.number) for each in ended))

    def overwrite(self, steps: Sequence[Step]) -> None:
        """Replace stored steps. This is for a user's labels, and never for a model's reply."""
        query = "DELETE FROM calls WHERE (condition, item, repeat) = (?, ?, ?)"
        with self._transaction() as connection:
            connection.executemany(query, (each[:3] for each in steps))
            connection.executemany(_SAVE_CALL, map(step_row, steps))

    def withdraw(self, conditions: Sequence[Condition]) -> None:
        """Remove the conditions that this writer added, if no call was stored for them."""
        query = "SELECT 1 FROM calls WHERE condition = ? LIMIT 1"
        with self._transaction() as connection:
            unused = [
                (self.number(each),)
                for each in conditions
                if each.id in self._added
                and not connection.execute(query, (self.number(asked_condition(each)),)).fetchone()
            ]
            connection.executemany("DELETE FROM selections WHERE condition = ?", unused)
            connection.executemany("DELETE FROM conditions WHERE number = ?", unused)

    def _add_suite(self, digest: str) -> int:
        self._connection.execute("INSERT OR IGNORE INTO suites (hash) VALUES (?)", (digest,))
        query = "SELECT number FROM suites WHERE hash = ?"
        return int(self._connection.execute(query, (digest,)).fetchone()[0])

    def _add_condition(self, condition: Condition, suite: int) -> int:
        names = pack(condition.suite), pack(condition.model)
        settings = json.dumps(dict(condition.settings), sort_keys=True)
        added = self._connection.execute(
            "INSERT OR IGNORE INTO conditions "
            "(id, suite, suite_name, model, max_tokens, settings, derived_from) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (condition.id, suite, *names, condition.max_tokens, settings, condition.derived_from),
        )
        if added.rowcount:
            self._added.add(condition.id)
        if condition.system_name:
            prompt = pack(str(condition.settings["system"])), pack(condition.system_name)
            self._connection.execute("INSERT OR REPLACE INTO prompt_names VALUES (?, ?)", prompt)
        return self.number(condition)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with _explained(self._path), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection


def existing_run(path: Path) -> RunReader | None:
    """A reader of the run file, or None if the file is absent or empty."""
    try:
        if not path.stat().st_size and path.is_file():
            return None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadInput(f"{path}: cannot read it ({error.strerror}).") from error
    if not path.is_file():
        raise BadInput(f"{path}: this is a folder or a device. Name a file, such as run.db.")
    return RunReader(path)


@contextmanager
def open_run(path: Path) -> Iterator[tuple[RunWriter, RunReader]]:
    """Open or create a run file. One that ends up with no condition is removed again."""
    existing_run(path)  # A foreign file does not even get a lock beside it.
    with sole_writer(path):
        if earlier := existing_run(path):
            earlier.check_whole()
        with _explained(path), closing(_connect(path)) as connection:
            migrate(path, connection)
        reader = RunReader(path, writing=True)
        with _explained(path):
            connection = _connect(path)
        try:
            with _explained(path):
                connection.execute("PRAGMA journal_mode = WAL")
                version(path, connection)  # The first read makes the log, which readers look for.
            yield RunWriter(path, connection), reader
        finally:
            _close(path, connection)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path.resolve(), timeout=30, isolation_level=None)
    connection.execute("PRAGMA synchronous = FULL")  # A reply outlives a power cut too.
    return connection


def _close(path: Path, connection: sqlite3.Connection) -> None:
    """Fold the log into the file, which can then be copied alone or read on a read-only disk.

    A full disk or a reader can prevent that. The log then stays, and nothing is lost.
    """
    empty = False
    with closing(connection), suppress(sqlite3.Error):
        empty = not connection.execute("SELECT 1 FROM conditions LIMIT 1").fetchall()
        connection.execute("PRAGMA busy_timeout = 1000")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        connection.execute("PRAGMA journal_mode = DELETE").fetchall()
    if empty:
        for suffix in ("-wal", "-shm", ""):
            Path(f"{path.resolve()}{suffix}").unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise Incomplete(
                    f"{path}: cannot write to it ({error}). The stored replies are safe. "
                    "Free some disk space and run the same command again."
                ) from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise Incomplete(
                    f"{path}: another program has locked it. Close that and run again."
                ) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise BadInput(f"{path}: cannot write to it ({error}).") from error
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path, error) from error
        raise


def save_labels(path: Path, items: Mapping[int, Item], labels: Mapping[str, Behavior]) -> None:
    """Store or correct the user's labels. `items` are by position, and `labels` by item id."""
    with open_run(path) as (writer, _):
        writer.select([_LABELS_CONDITION], items, 1)
        number = writer.number(_LABELS_CONDITION)
        writer.overwrite(
            [Step(number, at, 1, Reply(str(labels[item.id].value))) for at, item in items.items()]
        )
