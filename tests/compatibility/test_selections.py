"""An unfinished export is finished only by files of its own selection."""

import hashlib
import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("release_2")
A1, A2, B2 = (FOLDER / f"selection_{name}.jsonl" for name in ("a1", "a2", "b2"))
SUITE = FOLDER.with_name("release_1") / "suite.jsonl"
GATE = ("--min", "abstain=0.9")


def rows(*paths):
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


def as_in_release_1(path, folder):
    lines = ({k: v for k, v in row.items() if k != "selection_hash"} for row in rows(path))
    (copy := folder / f"old_{path.name}").write_text("\n".join(map(json.dumps, lines)))
    return copy


def test_the_hash_is_the_one_that_the_manual_defines():
    places = ", ".join(sorted(f'["{row["id"]}", 1]' for row in rows(A1, A2)))
    expected = hashlib.sha256(f"[{places}]".encode()).hexdigest()[:32]
    assert {row["selection_hash"] for row in rows(A1, A2)} == {expected}


@pytest.mark.parametrize(("other", "code"), [(A2, 0), (B2, 3)])
def test_counts_that_add_up_are_not_enough(oclock, tmp_path, other, code):
    assert len(rows(A1, other)) == rows(A1)[0]["planned"] == rows(other)[0]["planned"]
    done = oclock("report", A1, other, *GATE)
    assert (done.returncode, "another selection" in done.stderr) == (code, bool(code))
    (tmp_path / "joined.jsonl").write_text(A1.read_text() + other.read_text())
    oclock("export", A1, other, "--to", "csv", "-o", "exported.csv")
    for name in ("joined.jsonl", "exported.csv"):
        assert oclock("report", name, *GATE).returncode == code
    assert oclock("compare", "joined.jsonl", "exported.csv").returncode == code


def test_a_shard_that_is_run_today_finishes_a_stored_one(oclock, tmp_path):
    families = ("--family", "leave_by", "--family", "business_days")
    oclock("run", SUITE, "-m", "baseline/oracle", *families, "--shard", "2/2")
    oclock("export", "oclock.db", "-o", "new.jsonl")
    for name in ("oclock.db", "new.jsonl"):
        done = oclock("report", A1, name, *GATE)
        assert (done.returncode, done.stderr) == (0, "")


def test_exports_with_no_hash_still_combine_and_say_so(oclock, tmp_path):
    a1, a2, b2 = (as_in_release_1(each, tmp_path) for each in (A1, A2, B2))
    done = oclock("report", a1, a2, *GATE)
    assert (done.returncode, done.stderr.count("is taken for a shard")) == (0, 2)
    assert [oclock("report", A1, each, *GATE).returncode for each in (a2, b2)] == [0, 3]
