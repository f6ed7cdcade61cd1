import csv
import io
import json

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.files.tables import safe_cell
from invented_oclock.storage.runs.merging import read_results
from tests.runner.suites import make_suite
from tests.store.files import ASKED, store

CALLS = {0: Reply("ANSWER: 1000"), 1: Reply('=1+1, "so"\n\ud83d\0'), 2: "HTTP 500"}


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_suite_is_exported_an_item_a_line(oclock, tmp_path):
    items = lines(oclock("export", make_suite(tmp_path / "suite.jsonl", 1)))
    assert [(each["id"], each["answerable"], each["expected"]) for each in items] == [
        ("0-intact", True, "1000"),
        ("0-silent", False, None),
    ]


def test_a_run_is_exported_with_labels_and_reads_back_as_itself(oclock, tmp_path):
    run = store(tmp_path / "run.db", CALLS)
    done = oclock("export", run)
    assert [each["label"] for each in lines(done)] == ["solved", "malformed", None]
    assert [each["error"] for each in lines(done)] == [None, None, "HTTP 500"]
    (tmp_path / "out.jsonl").write_text(done.stdout)
    (alone,) = read_results([tmp_path / "out.jsonl"])
    (both,) = read_results([tmp_path / "out.jsonl", run])
    assert (alone.condition.id, alone.planned, both.planned) == (ASKED.id, 4, 4)
    assert list(both.attempts()) == list(read_results([run])[0].attempts())


def test_csv_keeps_a_reply_in_one_cell_that_cannot_run(oclock, tmp_path):
    oclock("export", store(tmp_path / "run.db", CALLS), "--to", "csv", "-o", "out.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8"))))
    assert [row["response"] for row in rows] == ["ANSWER: 1000", '\'=1+1, "so"\n\\ud83d\\x00', ""]
    assert [row["answerable"] for row in rows] == ["true", "false", "true"]


@pytest.mark.parametrize("text", ["=A1", "+A1", "-2+3", "@SUM(A1)", " \n=A1", "\tx", "\rx", "＝A1"])
def test_a_formula_is_disarmed(text):
    assert safe_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "-12.50", "1e-05", "a=b", "2027-03-19"])
def test_other_cells_are_left_alone(text):
    assert safe_cell(text) == text


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("suite.jsonl run.db", "on its own"),
        ("suite.jsonl -o suite.jsonl", "being exported"),
        ("suite.jsonl -o run.db", "would be lost"),
        ("missing.db", "no such file"),
    ],
)
def test_bad_usage_harms_no_file(oclock, tmp_path, args, message):
    files = make_suite(tmp_path / "suite.jsonl", 1), store(tmp_path / "run.db", CALLS)
    before = [path.read_bytes() for path in files]
    done = oclock("export", *args.split())
    assert (done.returncode, message in done.stderr) == (2, True)
    assert [path.read_bytes() for path in files] == before


def replies_file(path, **fields):
    row = {"id": "1", "scenario": "s", "answerable": True, "answer_type": "integer"}
    path.write_text(json.dumps(row | {"expected": "3", "response": "ANSWER: 3"} | fields))
    return path


def test_replies_from_elsewhere_combine_across_files(tmp_path):
    paths = [replies_file(tmp_path / name, id=name[0]) for name in ("1a", "1b", "2a")]
    (results,) = read_results(paths)
    assert (results.planned, len(list(results.attempts()))) == (2, 2)


def test_different_replies_from_elsewhere_are_kept_apart(tmp_path):
    paths = replies_file(tmp_path / "a.jsonl"), replies_file(tmp_path / "b.jsonl", response="4")
    found = {e.condition.from_file: next(e.attempts()).reply.text for e in read_results(paths)}
    assert found == {"a.jsonl": "ANSWER: 3", "b.jsonl": "4"}


def test_different_items_under_one_id_are_refused(tmp_path):
    with pytest.raises(BadInput, match=r"b\.jsonl.*a\.jsonl"):
        read_results(
            [replies_file(tmp_path / "a.jsonl"), replies_file(tmp_path / "b.jsonl", expected="4")]
        )
