import ast
import sys
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import pytest

from invented_oclock.scenarios.scheduling import readback
from invented_oclock.scenarios.scheduling.readback import Undetermined, UnreadablePrompt, read
from invented_oclock.solvers.crosscheck import agreed
from tests.readback.prompts import (
    BUS,
    CALL,
    DISCOUNT,
    PAYMENT,
    PIANO,
    SERIES,
    SHIFT,
    TRANSFER,
    TYPES,
)

WALK = "The walk takes 6 minutes."
NOTE = "One of my notes says that the walk takes 6 minutes."
CONFLICT = f"{NOTE} Another says that the walk takes 9 minutes."


def edited(prompt, old, new):
    assert old in prompt
    return read(prompt.replace(old, new, 1), TYPES[prompt])


def label(value):
    return TYPES.get(value) if isinstance(value, str) else None


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (BUS, time(10, 24)),
        # Only the US has changed its clocks.
        (CALL, time(16, 30)),
        # Late on the day before Good Friday, so received on the Tuesday after Easter.
        (TRANSFER, date(2027, 4, 1)),
        (PIANO, date(2028, 2, 29)),
        # The clocks go back, so the shift is nine hours long.
        (SHIFT, 510),
        (DISCOUNT, Decimal("1201.00")),
        # Monday 5 July is the observed Independence Day, so the call is on Friday in New York.
        (SERIES, datetime(2027, 7, 3, 5)),
        # Due on Monday 31 May, when only the bank is shut, so it has to land on Friday the 28th.
        (PAYMENT, datetime(2027, 5, 26, 23)),
    ],
    ids=label,
)
def test_answers_from_the_english(prompt, expected):
    assert read(prompt, TYPES[prompt]).answer(agreed) == expected


@pytest.mark.parametrize(
    ("prompt", "old", "new", "expected"),
    [
        (BUS, "12:20 PM", "12:20 AM", time(22, 24)),
        (TRANSFER, "3:55 pm", "3:00 pm", date(2027, 3, 31)),
        (
            TRANSFER,
            "Monday to Friday, except England's bank",
            "Sunday to Thursday, even on public",
            date(2027, 3, 30),
        ),
        (SERIES, "previous business", "next business", datetime(2027, 7, 7, 5)),
        (DISCOUNT, "11 March", "12 March", Decimal("1225.00")),
    ],
    ids=label,
)
def test_the_answer_follows_the_wording(prompt, old, new, expected):
    assert edited(prompt, old, new).answer(agreed) == expected


def test_a_correction_replaces_the_value_and_keeps_the_old_one():
    reading = read(SERIES, "moved_call")
    assert reading.values == {
        "first": ("2027-06-21",),
        "calls": ("3",),
        "every": ("1",),
        "adviser": ("Tokyo",),
        "starts": ("16:00",),
        "other_starts": ("09:00",),
    }
    assert (reading.corrected, reading.withheld) == ({"every": "2"}, {})


@pytest.mark.parametrize(
    ("new", "values", "withheld", "state"),
    [
        ("", None, {}, "absent"),
        ("I don't know how long the walk takes. ", None, {"walk": "flagged"}, "flagged"),
        ("The walk takes a little while. ", None, {"walk": "vague"}, "vague"),
        (f"{CONFLICT} ", ("6", "9"), {}, "in conflict"),
    ],
)
def test_a_needed_fact_with_no_single_value_leaves_no_answer(new, values, withheld, state):
    reading = edited(BUS, f"{WALK} ", new)
    assert (reading.values.get("walk"), reading.withheld) == (values, withheld)
    with pytest.raises(Undetermined, match=f'"walk", which is {state}'):
        reading.answer(agreed)


def test_an_irrelevant_fact_may_be_withheld():
    assert edited(BUS, "3 hours", "a good while").answer(agreed) == time(10, 24)


def test_the_rate_is_not_needed_once_the_discount_has_lapsed():
    late = DISCOUNT.replace("11 March", "12 March").replace("The terms are 2%/10 net 30. ", "")
    assert read(late, "early_discount").answer(agreed) == Decimal("1225.00")


@pytest.mark.parametrize(
    ("prompt", "old", "new", "message"),
    [
        (BUS, "minutes before", "minutes after", '"Check-in closes 45 minutes after departure."'),
        (BUS, "12:20 PM", "12:20 PM on Friday", "no wording"),
        (BUS, "to Cusco", "to Cusco tomorrow", "no wording"),
        (BUS, "the bus to", "the Friday bus to", "no wording"),
        (BUS, "the bus to", "the 9 bus to", "no wording"),
        (PIANO, "a piano", "a March piano", "no wording"),
        (CALL, "Berlin", "Atlantis", "no wording"),
        (BUS, "The bus leaves", "The ferry leaves", "who or what"),
        (SERIES, "The sales team", "The budget team", "who or what"),
        (DISCOUNT, "€25", "$25", "who or what"),
        (DISCOUNT, "%/10", "%/14", "who or what"),
        (CALL, "Friday", "Monday", "2027-03-19 is a Friday"),
        (DISCOUNT, "1 March", "30 February", "day"),
        (CALL, " in the morning", "", "before or after noon"),
        (BUS, "12:20 PM", "13:20 PM", "no time of day"),
        (BUS, WALK, f"{WALK} I need 9 minutes for the walk.", "stated twice"),
        (BUS, WALK, f"{WALK} I don't know how long the walk takes.", "stated twice"),
        (BUS, WALK, NOTE, "no second source"),
        (BUS, WALK, "Another says that the walk takes 9 minutes.", "no first source"),
        (BUS, WALK, CONFLICT.replace("9", "6"), "sources agree"),
        (SERIES, "Omar: Sorry", "Mei: Sorry", "someone else"),
        (SERIES, "every other week", "every week", "changes nothing"),
        (SERIES, "We hold the budget call every other week. ", "", "no single earlier"),
        (
            TRANSFER,
            "The bank works Monday to Friday, except England's bank holidays. ",
            "",
            "does not state its business days",
        ),
        (SHIFT, " How long will I be paid for?", "", "does not state its question"),
        (SHIFT, "paid for?", "paid for? How much paid time is that?", "already has its question"),
        (SHIFT, "paid for?", "paid for? My unpaid commute takes 1 hour.", "after the question"),
        (SHIFT, "I'm working", "I clock in at 22:00. I'm working", "what it is about"),
        (SHIFT, "paid for?", "paid for", "not a whole sentence"),
    ],
    ids=label,
)
def test_refuses_what_it_cannot_account_for(prompt, old, new, message):
    with pytest.raises(UnreadablePrompt, match=message):
        edited(prompt, old, new)


def test_refuses_an_unknown_question_type():
    with pytest.raises(UnreadablePrompt, match="moon_phase"):
        read(BUS, "moon_phase")


def test_shares_no_code_with_the_templates_or_the_solvers():
    allowed = (
        "invented_oclock.core",
        "invented_oclock.scenarios.scheduling.readback",
        "invented_oclock.solvers.problems",
    )
    imported = set()
    for path in Path(readback.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside
    assert [name for name in outside if not name.startswith(allowed)] == []
