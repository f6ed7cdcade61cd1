import json

import pytest

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Evidence, Explanation, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.files.keys import read_key
from invented_oclock.files.rows import Row
from invented_oclock.storage.items import item_fields, read_item

LEAST = {"scenario": "s1", "answerable": True, "answer_type": "time", "expected": "16:30"}


def row(**changes):
    fields = {name: value for name, value in (LEAST | changes).items() if value is not ...}
    return Row("items.jsonl, line 3", fields)


def test_an_item_survives_the_trip_through_json():
    item = Item(
        "a-1", "a", "leave_by", Variant.DECOY, "When?", (Message("user", "When? Say."),),
        Key(AnswerType.MONEY, "1176.00", ("1200.00",)), "train", "hard", "departure",
        Evidence.VERIFIED, (Explanation("1200.00", "no discount", "paid in full"),),
    )  # fmt: skip
    assert read_item(Row("x", json.loads(json.dumps(item_fields(item))))) == item


@pytest.mark.parametrize(
    ("answer_type", "written", "stored"),
    [
        ("time", "16:30:00", "16:30"),
        ("time", "7:40", "07:40"),
        ("time", "12:15 AM", "00:15"),
        ("date", "2027-03-19T00:00:00.000", "2027-03-19"),
        ("datetime", "2027-03-19 16:30:00", "2027-03-19T16:30"),
        ("integer", 12, "12"),
        ("integer", 0, "0"),
        ("Integer", " 12.0 ", "12"),
        ("duration", 135.0, "135"),
        ("money", "1176", "1176.00"),
        ("money", 1176.5, "1176.50"),
        ("money", "1,176.00", "1176.00"),
        ("number", "2.50", "2.5"),
        ("number", 1e-7, "0.0000001"),
        ("number", "100", "100"),
        ("text", "New York", "New York"),
    ],
)
def test_harmless_spellings_become_canonical(answer_type, written, stored):
    key = read_key(row(answer_type=answer_type, expected=written, prompt_values=[written]))
    assert (key.expected, key.prompt_values) == (stored, (stored,))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"answer_type": "clock"}, '"answer_type" is "clock". It must be one of time, date'),
        ({"answer_type": ..., "Answer Type": "time"}, 'Rename "Answer Type" to "answer_type"'),
        ({"answerable": ...}, '"answerable" is missing'),
        ({"answerable": "maybe"}, "true or false"),
        ({"answerable": False}, 'It must be null, unless "answerable" is true'),
        ({"expected": None}, '"expected" is null'),
        ({"expected": "25:00"}, 'a 24-hour time such as "16:30"'),
        ({"answer_type": "date", "expected": "03/04/2027"}, "year first"),
        ({"answer_type": "date", "expected": "2027-02-29"}, "a date that exists"),
        ({"answer_type": "datetime", "expected": "2027-03-19"}, "a local date and time"),
        ({"answer_type": "datetime", "expected": "2027-03-19T16:30Z"}, "with no zone"),
        ({"answer_type": "integer", "expected": True}, "a whole number"),
        ({"answer_type": "integer", "expected": "1.000"}, "a whole number"),
        ({"answer_type": "integer", "expected": 12.5}, "a whole number"),
        ({"answer_type": "money", "expected": "1.176"}, "at most two decimals"),
        ({"variant": "silent"}, "is never answerable"),
        ({"variant": "odd"}, "one of intact"),
        ({"prompt_values": {"a": "10:30"}}, "a list"),
        ({"prompt_values": ["noon"]}, '"prompt_values" holds "noon"'),
        ({"scenario": ...}, '"scenario" is missing'),
        ({"id": ["a"]}, '"id" is ["a"]'),
        ({"prompt": 3}, '"prompt" is 3'),
        ({"messages": ["hi"]}, "role and content"),
        ({"messages": [{"role": "user", "content": None}]}, "role and content"),
        ({"explanations": 4}, '"explanations" is 4'),
        ({"proof": "yes"}, '"proof" is "yes"'),
    ],
)
def test_a_bad_field_is_named_with_its_line_and_the_fix(changes, said):
    with pytest.raises(BadInput, match=r"^items.jsonl, line 3: ") as error:
        read_item(row(**changes))
    assert said in str(error.value)


def test_a_missing_variant_follows_answerable():
    assert read_item(row(answerable="TRUE")).variant is Variant.INTACT
    assert read_item(row(answerable=0, expected=float("nan"))).variant is Variant.SILENT


def test_a_missing_id_depends_on_the_item_alone():
    assert read_item(row(response="a")).id == read_item(row(response="b")).id
    assert read_item(row()).id != read_item(row(expected="17:30")).id
