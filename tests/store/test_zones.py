"""An item's zone goes wherever the item does."""

import json
import sqlite3
from contextlib import closing

import pytest

import invented_oclock as api
from invented_oclock.core.errors import BadInput
from invented_oclock.scenarios.verify import verify
from invented_oclock.storage.runs import reader
from invented_oclock.storage.suites import load_suite

# The deadline is at 9:00 in Brisbane, which is 2:00 in Nairobi and 23:00 UTC on the day before.
ITEM = "time_zones-001-intact"
LABELS = {"2027-12-07T23:00:00Z": "solved", "2027-12-08T02:00:00Z": "wrong"}


def exported(oclock, name):
    rows = map(json.loads, oclock("export", name).stdout.splitlines())
    return next(row for row in rows if row["id"] == ITEM)


@pytest.fixture
def run(tmp_path):
    path = tmp_path / "run.db"
    api.run(lambda _: "ANSWER: 2027-12-07T23:00:00Z", families=["time_zones"], run_file=path)
    return path


def test_export_writes_the_zone_and_grade_reads_it(oclock, tmp_path):
    item = exported(oclock, "core-v1")
    bare = {name: value for name, value in item.items() if name != "answer_zone"}
    rows = [row | {"response": f"ANSWER: {line}"} for row in (item, bare) for line in LABELS]
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, rows)))
    graded = map(json.loads, oclock("grade", "replies.jsonl").stdout.splitlines())
    assert item["answer_zone"] == "Africa/Nairobi"
    assert [row["label"] for row in graded] == ["solved", "wrong", "wrong", "solved"]


def test_a_run_file_stored_without_zones_gets_its_shipped_suites(oclock, run):
    with closing(sqlite3.connect(run)) as connection, connection:
        without = "json_remove(fields, '$.answer_zone', '$.answer_date')"
        connection.execute(f"UPDATE items SET fields = {without}")
    row = exported(oclock, run)
    assert (row["answer_zone"], row["label"]) == ("Africa/Nairobi", "solved")


def test_a_large_run_file_keeps_zones_and_what_the_prompt_asks_for(tmp_path, monkeypatch):
    api.run("baseline/oracle", run_file=tmp_path / "run.db")
    monkeypatch.setattr(reader, "MANY_ITEMS", 0)
    ((_, selection),) = reader.RunReader(tmp_path / "run.db").selections()
    found, shipped = (
        {i.id: (i.key, i.key.wrong_units, i.key.question) for i in items}
        for items in (selection.items.values(), load_suite("core-v1").items)
    )
    assert found == shipped


def test_a_new_suite_has_zones_and_verify_checks_them(tmp_path):
    path = tmp_path / "new.jsonl"
    suite = api.generate_suite(path, scenarios=3, seed=1, families=["time_zones"])
    assert all(item["answer_zone"] for item in suite.items)
    path.write_text(path.read_text().replace(suite.items[0]["answer_zone"], "Pacific/Chatham", 1))
    assert api.load_suite(path).hash == suite.hash
    assert "answer_zone" in verify(str(path)).failures[0].why


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"answer_zone": "Berlin"}, '"answer_zone" is "Berlin". It must be an IANA zone'),
        ({"answer_zone": "../UTC"}, "It must be an IANA zone"),
        ({"answer_zone": "UTC", "answer_date": "soon"}, '"answer_date" is "soon"'),
    ],
)
def test_a_bad_zone_or_day_is_refused(fields, said):
    item = {"answerable": True, "answer_type": "time", "expected": "16:30"}
    with pytest.raises(BadInput, match=said):
        api.grade(item | fields, "ANSWER: 16:30")
