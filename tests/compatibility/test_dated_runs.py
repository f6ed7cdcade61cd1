"""A report gives the days on which the replies arrived, and never guesses them."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("release_2")
OLD = FOLDER.with_name("release_1")
RELEASE = version("invented-oclock")


def dated(oclock, *files):
    said = " ".join(oclock("report", *files).stdout.split())
    return json.loads(oclock("report", *files, "--format", "json").stdout)["run_date"], said


@pytest.mark.parametrize("name", ["dated.db", "dated.jsonl"])
def test_a_run_file_and_its_export_keep_the_day(oclock, name):
    day, said = dated(oclock, FOLDER / name)
    assert day == "2026-12-25" and f"Run on 2026-12-25; scored by oclock {RELEASE}." in said
    assert f",{RELEASE},2026-12-25" in oclock("report", FOLDER / name, "--format", "csv").stdout


@pytest.mark.parametrize("name", ["run.db", "replies.jsonl"])
def test_a_file_of_the_first_release_is_given_no_date(oclock, name):
    day, said = dated(oclock, OLD / name)
    assert day is None and "Run date not recorded" in said


def test_only_a_new_reply_adds_a_day(oclock, tmp_path):
    shutil.copy(FOLDER / "dated.db", tmp_path / "oclock.db")
    with closing(sqlite3.connect(tmp_path / "oclock.db")) as file, file:
        file.execute("UPDATE days SET day = '2020-02-03'")
    run = "run", OLD / "suite.jsonl", "-m", "baseline/oracle", "--limit"
    assert "Run on 2020-02-03" in " ".join(oclock(*run, 1).stdout.split())
    before = datetime.now(UTC).date()
    oclock(*run, 2)
    days = {f"2020-02-03/{each}" for each in (before, datetime.now(UTC).date())}
    assert dated(oclock)[0] in days


def test_an_old_file_that_is_resumed_does_not_date_its_old_replies(oclock, tmp_path):
    run = "run", OLD / "suite.jsonl", "-m", "baseline/oracle", "--limit"
    oclock(*run, 1)
    with closing(sqlite3.connect(tmp_path / "oclock.db")) as file:
        file.executescript("DROP TABLE days; PRAGMA user_version = 4")
    assert "Run date not recorded" in " ".join(oclock(*run, 1).stdout.split())
    oclock(*run, 2)
    oclock("export", "oclock.db", "-o", "copy.jsonl")
    day, said = dated(oclock, "copy.jsonl")
    assert day.startswith("../20") and "in part undated" in said


@pytest.mark.parametrize("value", ["last Tuesday", "03/04/2027", 5, ["2027-01-01"], "../.."])
def test_another_tools_run_date_is_not_taken_for_one(oclock, tmp_path, value):
    rows = map(json.loads, (FOLDER / "dated.jsonl").read_text().splitlines())
    lines = (json.dumps(row | {"run_date": value}) + "\n" for row in rows)
    (tmp_path / "other.jsonl").write_text("".join(lines))
    assert dated(oclock, "other.jsonl")[0] is None


@pytest.mark.parametrize("day", ["12/25/2026", "25.12.2026", "2026/12/25", "25-Dec-2026"])
def test_a_day_survives_a_spreadsheet(oclock, tmp_path, day):
    text = (FOLDER / "dated.jsonl").read_text()
    assert '"run_date": "2026-12-25"' in text
    (tmp_path / "saved.jsonl").write_text(
        text.replace('"run_date": "2026-12-25"', f'"Run Date": "{day}"')
    )
    assert dated(oclock, "saved.jsonl")[0] == "2026-12-25"
