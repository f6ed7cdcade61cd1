"""Files shaped like public data sets and like spreadsheets."""

import json
from pathlib import Path

import pytest

from invented_oclock.api.importing import DataSet, import_source
from invented_oclock.core.errors import BadInput
from invented_oclock.storage.suites import load_suite

CASES = Path(__file__).parents[1] / "cases" / "imports"
SUM = {"question": "What is 2 plus 5?", "answer": "7"}


@pytest.fixture
def imported(tmp_path):
    def read(content, split=None, **mapped):
        path = tmp_path / "data"
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return import_source(DataSet(str(path), split=split), mapped)

    return read


def keys(items):
    return [(item.key.answer_type, item.key.expected) for item in items]


@pytest.mark.parametrize(
    ("name", "wanted", "left_out"),
    [
        ("dollars.jsonl", [("integer", "48")], []),
        (
            "mixed_answers.csv",
            [("time", "19:10"), ("time", "08:40"), ("integer", "1994"), ("text", "July")],
            ['the column "Category"'],
        ),
        (
            "passage_column.jsonl",
            [("text", "Eastbrook"), ("text", "dawn"), ("text", "dusk"), ("text", None)],
            [],
        ),
        (
            "spreadsheet_leftovers.csv",
            [("integer", "7"), ("integer", "2500")],
            ['row 3: "#DIV/0!" is a spreadsheet', 'row 5: "Total" is a row of totals'],
        ),
        ("wrapped_rows.json", [("integer", "7"), ("integer", "6")], ['"name (beside examples)"']),
    ],
)
def test_each_shape_gives_its_keys_and_names_the_rest(oclock, tmp_path, name, wanted, left_out):
    done = oclock("import", CASES / name, "-o", "suite.jsonl")
    assert keys(load_suite(str(tmp_path / "suite.jsonl")).items) == wanted
    for line, words in zip(done.stderr.splitlines(), left_out, strict=True):
        assert line.startswith("Left out") and words in line


def test_a_passage_is_asked_with_its_question():
    item = import_source(DataSet(str(CASES / "passage_column.jsonl")), {}).items[2]
    asked = "The shop opens at dusk on Mondays.\n\nWhen does the shop open on Monday?"
    assert item.prompt == asked and item.messages[0].content.endswith(asked)


@pytest.mark.parametrize(
    ("row", "mapped", "before", "unused"),
    [
        ({"Story": ["One.", "Two."]}, {}, "One.\n\nTwo.\n\n", []),
        ({"notes": "One."}, {"passage": "notes"}, "One.\n\n", []),
        ({"context": "One.", "story": "Two."}, {}, "One.\n\n", ["story"]),
        ({"context": "One."}, {"passage": "-"}, "", ["context"]),
        ({"context": "One."}, {"family": "context"}, "", []),
        ({"context": {"shop": 1}}, {}, "", ["context"]),
        ({"context": "2 plus 5"}, {}, "", []),
    ],
)
def test_which_column_is_the_passage(imported, row, mapped, before, unused):
    result = imported([SUM | row], **mapped)
    assert (result.items[0].prompt, result.unused_columns) == (before + SUM["question"], unused)


@pytest.mark.parametrize("whole", [{"question": "Ann has 3. How many?"}, {}])
def test_a_passage_never_gives_a_twin_its_fact_back(imported, whole):
    row = {"Body": "Ann has 3.", "insufficient_question": "Ann has some. How many?", "answer": 3}
    assert imported([row | whole]).items[-1].prompt == row["insufficient_question"]


def test_a_passage_that_is_not_text_is_never_dropped(imported):
    result = imported([SUM | {"context": [["Title", ["One."]]]}])
    assert not result.items and "--map passage=-" in result.unused[0]


@pytest.mark.parametrize(
    "word",
    ["Unanswerable.", "[unanswerable]", ["unknown"], "CANNOTANSWER", "It can't be determined."],
)
def test_an_answer_may_say_that_there_is_none(imported, word):
    rows = [{"question": f"When is {each}?", "answer": word} for each in "ab"]
    result = imported([{"question": "When?", "answer": "17:05"}, *rows])
    assert keys(result.items) == [("time", "17:05"), ("time", None), ("time", None)]


@pytest.mark.parametrize(
    ("question", "answer", "key"),
    [
        ("What time does it end?", "17:05", ("time", "17:05")),
        ("At what hour is tea?", "16:00", ("time", "16:00")),
        ("What does it cost?", "19.30", ("number", "19.3")),
        ("Which colour?", "#FFFFFF", ("text", "#FFFFFF")),
        ("What is the ratio when it ends?", "3:10", ("text", "3:10")),
        ("What\xa0time does it end?", "17:05", ("time", "17:05")),
        ("How many?", "\uff11\uff12", ("integer", "12")),
        ("When it ends, how many are left?", "46465", ("integer", "46465")),
        ("How far?", "1 234,567", ("number", "1234.567")),
        ("Which day?", "March 19, 2027", ("date", "2027-03-19")),
        ("When?", "2027-03-19 16:30", ("datetime", "2027-03-19T16:30")),
    ],
)
def test_each_row_has_its_own_type(imported, question, answer, key):
    assert keys(imported([SUM, {"question": question, "answer": answer}]).items)[1] == key


@pytest.mark.parametrize(
    "row",
    [
        "A?,#REF!",
        "A?,#NAME?",
        "A?,Err:502",
        "A?,#¡DIV/0!",
        "A?,#¿NOMBRE?",
        "A?,#ДЕЛ/0!",
        "A?,#NV",
        "What time does it end?,19.30",
        "#VALUE!,3",
        "Grand Total:,7",
        "A?,03/04/2027",
        "A?,(15)",
        "A?,15-",
        "Which day is it due?,46465",
        "What time is it?,0.711806",
    ],
)
def test_leftovers_and_doubtful_answers_are_no_items(imported, row):
    result = imported(f"question,answer\nWhat is the total?,7\n{row}\n")
    assert keys(result.items) == [("integer", "7")] and "row 3" in result.unused[0]


def test_a_column_with_no_name_is_named_by_its_place(imported):
    assert imported("question,,answer,empty\nA?,note,7,\n").unused_columns == ["column 2"]


def test_a_column_that_is_there_twice_is_not_chosen_by_chance(imported):
    assert '"answer" is there twice' in imported("question,answer,Answer\nA?,7,8\n").unused[0]


def test_wrapped_rows_share_a_passage_and_come_in_splits(imported):
    lists = {"context": "One.", "train": [SUM], "dev": [SUM | {"answer": "8"}]}
    with pytest.raises(BadInput, match="--split with one of train, dev"):
        imported(lists)
    result = imported(lists, "dev")
    assert keys(result.items) == [("integer", "8")] and result.items[0].prompt.startswith("One.")
    assert result.unused_columns == ["train (beside dev)"]


def test_wrapped_rows_may_be_in_an_envelope(imported):
    result = imported({"data": {"page": 1, "rows": [SUM]}})
    assert keys(result.items) == [("integer", "7")]
    assert result.unused_columns == ["page (beside rows)"]


def test_a_single_row_that_holds_a_list_is_still_a_row(imported):
    assert keys(imported(SUM | {"steps": [{"id": 1}]}).items) == [("integer", "7")]
