import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.storage.runs import schema
from invented_oclock.storage.runs.merging import read_results
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import open_run
from tests.runner.runs import attempts
from tests.store.files import ASKED, DERIVED, ITEMS, store


def outcomes(results):
    return {each.item.id: each.error or each.reply.text for each in results.attempts()}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("text", ["", None, "a\0b", "\ud83d alone", "\ud83d\ude00", "😀\r\n", "12"])
def test_a_reply_comes_back_exactly(tmp_path, text):
    reply = Reply(text, "stop", 1, 2, 0, text, 0.25, 1.5)
    (results,) = read_results([store(tmp_path / "run?#%.db", {0: reply})])
    assert [(each.item, each.reply) for each in results.attempts()] == [(ITEMS[0], reply)]
    assert (results.condition, results.items, results.planned) == (ASKED, [*ITEMS.values()], 4)
    assert results.condition.id == ASKED.id


def test_an_absurd_token_count_does_not_cost_the_reply(tmp_path):
    path = store(tmp_path / "run.db", {0: Reply("kept", completion_tokens=10**30)})
    assert attempts(path)[0].reply == Reply("kept")


def test_an_error_is_replaced_and_a_reply_never_is(tmp_path):
    path = store(tmp_path / "run.db", {0: "500", 1: Reply("first"), 2: Reply("first")})
    store(path, {0: Reply("second"), 1: "500", 2: Reply("second")})
    assert list(outcomes(*read_results([path])).values()) == ["second", "first", "first"]


def test_every_call_is_read_once_however_many_there_are(tmp_path):
    calls = {(at, repeat): Reply(f"{at} {repeat}") for at in ITEMS for repeat in range(1, 334)}
    path = store(tmp_path / "run.db", calls, repeats=333)
    assert [each.reply for each in attempts(path)] == list(calls.values())


@pytest.mark.parametrize("order", [1, -1])
def test_files_merge_with_nothing_twice_and_a_reply_beating_an_error(tmp_path, order):
    one = store(tmp_path / "1.db", {0: Reply("same"), 1: "500", 2: "429"})
    two = store(tmp_path / "2.db", {0: Reply("same"), 1: Reply("late"), 2: "429"})
    (results,) = read_results([one, two][::order])
    assert outcomes(results) == {"0-intact": "same", "0-silent": "late", "1-intact": "429"}
    assert (len(list(results.attempts())), results.planned) == (3, 4)


def test_merged_files_plan_the_union_of_their_selections(tmp_path):
    narrow = store(tmp_path / "1.db", {}, items={0: ITEMS[0], 1: ITEMS[1]}, repeats=3)
    (results,) = read_results([narrow, store(tmp_path / "2.db", {})])
    assert (len(results.items), results.planned) == (4, 3 + 3 + 1 + 1)


def test_a_smaller_budget_is_worked_out_from_token_counts(tmp_path):
    calls = {
        0: Reply("fits", "stop", 7, 10, cost=1.0),
        1: Reply("one over", "stop", 7, 11, 11, "thoughts", cost=1.0),
        2: Reply("uncounted", "stop"),
        3: "500",
    }
    derived, _ = read_results([store(tmp_path / "run.db", calls, [DERIVED, ASKED])])
    fits, over, uncounted, failed = derived.attempts()
    assert fits.reply == Reply("fits", "stop", 7, 10)
    assert over.reply == Reply(None, "length", 7, 10, 10)
    assert (uncounted.reply, "no token count" in uncounted.error) == (None, True)
    assert failed.error == "500"


@contextmanager
def unable_to_write(folder):
    for path in [*folder.iterdir(), folder]:
        path.chmod(0o555)
    root = os.geteuid() == 0
    if root:
        os.seteuid(65534)  # Permissions do not bind root.
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o755)


@pytest.mark.parametrize("parts", [("",), ("", "-wal"), ("", "-wal", "-shm")])
def test_a_finished_or_killed_run_is_read_from_a_read_only_folder(tmp_path, parts):
    path = store(tmp_path / "run.db", {0: Reply("old")})
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(path, folder)
        with open_run(path) as (writer, _):
            writer.save([Step(writer.number(ASKED), 1, 1, Reply("in the log"))])
            for suffix in parts if len(parts) > 1 else ():
                shutil.copy(f"{path}{suffix}", folder)
        before = contents(folder)
        with unable_to_write(folder):
            texts = [each.reply.text for each in attempts(folder / "run.db")]
        assert texts == ["old", "in the log"][: len(parts)]
        assert contents(folder) == before


def test_reading_creates_and_changes_nothing(tmp_path):
    path = store(tmp_path / "run.db", {0: Reply("text")})
    before = contents(tmp_path)
    attempts(path)
    with pytest.raises(BadInput, match=r"missing\.db"):
        read_results([tmp_path / "missing.db"])
    assert contents(tmp_path) == before
    assert list(before) == ["run.db"]


def test_a_reader_that_has_paused_does_not_hold_up_a_run(tmp_path):
    path = store(tmp_path / "run.db", {0: Reply("a"), 1: Reply("b")})
    stream = read_results([path])[0].attempts()
    next(stream)
    store(path, {2: Reply("c")})
    assert [each.reply.text for each in stream] == ["b", "c"]


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def foreign(path):
    path.unlink()
    execute(path, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")


def newer(path):
    execute(path, "PRAGMA user_version = 99")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def overwritten(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + b"\xff" * (len(whole) - 8192))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (foreign, "not an oclock run file"),
        (newer, "Upgrade oclock"),
        (cut_short, "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_foreign_newer_or_corrupt_file_is_refused_untouched(tmp_path, spoil, message):
    path = store(tmp_path / "run.db", {0: Reply("text")})
    spoil(path)
    before = contents(tmp_path)
    with pytest.raises(BadInput, match=message):
        attempts(path)
    with pytest.raises(BadInput, match=message):
        store(path, {})
    assert contents(tmp_path) == before


def test_an_empty_file_becomes_a_run_file(tmp_path):
    (tmp_path / "run.db").touch()
    assert len(attempts(store(tmp_path / "run.db", {0: Reply("text")}))) == 1


def test_a_later_migration_keeps_the_replies(tmp_path, monkeypatch):
    path = store(tmp_path / "run.db", {0: Reply("old")})
    later = (*schema.MIGRATIONS, "ALTER TABLE calls ADD COLUMN extra;")
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    store(path, {1: Reply("new")})
    assert [each.reply.text for each in attempts(path)] == ["old", "new"]
    execute(path, "SELECT extra FROM calls")


@pytest.mark.parametrize("lost", [1, 100])
def test_a_file_that_lacks_its_last_bytes_is_refused(tmp_path, lost):
    path = store(tmp_path / "run.db", {0: Reply("text")})
    path.write_bytes(path.read_bytes()[:-lost])
    for use in (attempts, lambda path: store(path, {})):
        with pytest.raises(BadInput, match=f"cut short by {lost} byte"):
            use(path)


def copied_in_mid_run(path):
    with open_run(path) as (writer, _):
        writer.select([ASKED], ITEMS, 1)
        writer.save([Step(writer.number(ASKED), 1, 1, Reply("in the log"))])
        return Path(shutil.copy(path, path.with_name("copy.db")))


def test_a_copy_whose_every_reply_is_in_the_missing_log_is_refused(tmp_path):
    copy = copied_in_mid_run(tmp_path / "run.db")
    before = contents(tmp_path)
    for use in (attempts, lambda path: store(path, {})):
        with pytest.raises(BadInput, match=r"copy\.db-wal is not beside it"):
            use(copy)
    assert contents(tmp_path) == before


def test_a_copy_that_may_lack_its_latest_replies_is_read_with_one_warning(tmp_path, capsys):
    copy = copied_in_mid_run(store(tmp_path / "run.db", {0: Reply("old")}))
    assert [each.reply.text for each in attempts(copy)] == ["old"]
    store(copy, {2: Reply("new")})
    assert [each.reply.text for each in attempts(copy)] == ["old", "new"]
    assert capsys.readouterr().err.count("copy.db-wal is not beside it") == 1


def test_a_run_that_goes_on_after_a_crash_has_no_warning(tmp_path, capsys):
    with open_run(tmp_path / "run.db") as (writer, _):
        writer.select([ASKED], ITEMS, 1)
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"run.db{suffix}", tmp_path / f"crashed.db{suffix}")
    assert len(attempts(store(tmp_path / "crashed.db", {0: Reply("text")}))) == 1
    assert not capsys.readouterr().err
