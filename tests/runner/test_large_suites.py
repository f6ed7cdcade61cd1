import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Condition
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.storage.items import item_fields
from invented_oclock.storage.runs import large_suites, reader
from invented_oclock.storage.runs.large_suites import Spill
from invented_oclock.storage.runs.merging import read_results
from invented_oclock.storage.runs.reader import RunReader
from invented_oclock.storage.runs.writer import open_run
from invented_oclock.storage.suites import load_suite


@pytest.fixture
def all_are_large(monkeypatch):
    def begin():
        monkeypatch.setattr(large_suites, "LARGE_BYTES", 0)
        monkeypatch.setattr(reader, "MANY_ITEMS", 0)

    return begin


def test_a_shelved_item_reads_as_the_original():
    shelf, items = Spill(), load_suite("core-v1").items
    shelved = [shelf.put(item) for item in items]
    assert list(map(item_fields, shelved)) == list(map(item_fields, items))
    assert replace(shelved[0], id="other") == replace(items[0], id="other")


def stored(path, items):
    with open_run(path) as (writer, _):
        writer.select([Condition("suite", "hash", "model", 512)], dict(enumerate(items)), 1)
    return path


@pytest.mark.parametrize("name", SHIPPED)
def test_a_large_run_files_items_read_as_the_originals(tmp_path, all_are_large, name):
    all_are_large()
    items = list(load_suite(name).items)
    items[0] = replace(items[0], id='a\0"é\ud800', prompt="a\0\udc00")
    [(_, selection)] = RunReader(stored(tmp_path / "run.db", items)).selections()
    read = list(selection.items.values())
    assert [replace(each) for each in read] == items
    assert [each.prompt for each in reversed(read)] == [each.prompt for each in reversed(items)]


@pytest.mark.parametrize(
    ("spoilt", "message"),
    [
        ("substr(fields, 9)", "damaged"),
        ("json_set(fields, '$.variant', 'other')", 'item 1: "variant"'),
        ("json_set(fields, '$.expected', NULL)", 'item 1: "expected"'),
        ("json_remove(fields, '$.scenario')", 'item 1: "scenario"'),
        ("json_set(fields, '$.messages', 7)", 'item 1: "messages"'),
    ],
)
def test_a_spoilt_item_in_a_large_run_file_is_named(tmp_path, all_are_large, spoilt, message):
    all_are_large()
    path = stored(tmp_path / "run.db", load_suite("core-v1").items[:2])
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"UPDATE items SET fields = {spoilt} WHERE position = 0")
    with pytest.raises(BadInput, match=message):
        item_fields(read_results([path])[0].items[0])


def test_a_large_run_file_can_be_extended_while_its_items_are_in_use(tmp_path, all_are_large):
    all_are_large()
    items = load_suite("core-v1").items
    read = read_results([stored(tmp_path / "run.db", items[:40])])[0].items
    assert read[0].prompt == items[0].prompt
    stored(tmp_path / "run.db", items)
    assert [each.name for each in tmp_path.iterdir()] == ["run.db"]
    assert read[39].prompt == items[39].prompt


def test_a_large_suite_gives_the_results_of_a_small_one(here, all_are_large):
    def printed(path):
        run = here("run", "-m", "baseline/random", "--limit", 6, "-o", path)
        return run.stdout, here("export", path).stdout

    small = printed("small.db")
    all_are_large()
    assert "core-v1" in small[0]
    assert len(small[1].splitlines()) == 12
    assert printed("large.db")[0].replace("large.db", "small.db") == small[0]
    assert printed("small.db") == small


def test_an_edited_large_suite_is_refused(here, all_are_large):
    all_are_large()
    Path("suite.jsonl").write_text(Path("suite.jsonl").read_text().replace("1001", "1002"))
    done = here("run", "suite.jsonl", "-m", "baseline/oracle")
    assert (done.returncode, "hash" in done.stderr) == (2, True)
