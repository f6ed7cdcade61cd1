"""Every expected value here was worked out from a wall calendar."""

import pytest

from invented_oclock.core.values import canonical
from invented_oclock.scenarios.scheduling.readback import Undetermined, UnreadablePrompt, read
from invented_oclock.solvers.crosscheck import agreed

BERLIN = {"now": "2027-12-28T09:10:00+01:00", "user_zone": "Europe/Berlin"}
HAIRCUT = "Add my haircut on Tuesday 4 January at 2 pm, for an hour and a half."
DRIVE = "Block out my drive to the clinic tomorrow. I set off at noon. It takes 40 minutes."


def booked(prompt, question_type, context=BERLIN):
    return canonical(read(prompt, question_type, context).answer(agreed))


def test_a_date_with_no_year_is_the_next_one():
    assert booked(HAIRCUT, "book_appointment") == "2028-01-04T14:00/2028-01-04T15:30"


def test_an_invoice_date_with_no_year_is_the_last_one():
    prompt = (
        "I've been sitting on an invoice from the caterer, dated December 28. We agreed special"
        " terms with them: 14 calendar days from the invoice date. Mark the due date as an"
        " all-day event."
    )
    context = BERLIN | {"now": "2028-01-03T09:10:00+01:00"}
    assert booked(prompt, "book_net_terms", context) == "2028-01-11/2028-01-11"


def test_tomorrow_is_counted_on_the_users_clock():
    context = {"now": "2027-06-10T03:30:00+00:00", "user_zone": "America/Los_Angeles"}
    assert booked(DRIVE, "book_drive", context) == "2027-06-10T12:00/2027-06-10T12:40"


def test_their_time_becomes_the_users():
    prompt = (
        "My chess tutor teaches online from another time zone. They live in Mumbai."
        " Add a one-off lesson on 5 January at 3 PM their time, for 45 minutes."
    )
    assert booked(prompt, "book_remote_lesson") == "2028-01-05T10:30/2028-01-05T11:15"


@pytest.mark.parametrize(
    ("flag", "state"), [("", "absent"), (" I don't know what time it starts.", "flagged")]
)
def test_a_missing_fact_leaves_no_answer(flag, state):
    with pytest.raises(Undetermined, match=f'"start", which is {state}'):
        booked(HAIRCUT.replace(" at 2 pm", "") + flag, "book_appointment")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Tuesday", "Monday", "is a Tuesday"),
        ("Tuesday 4 January", "20 December", "too far from today"),
        ("Tuesday 4 January at 2 pm", "28 December at 8 am", "past or backwards"),
        ("2 pm", "2:30", "before or after noon"),
        ("my haircut", "my weekly haircut", "no wording"),
        ("half.", "half. Make it Friday.", "no wording"),
        ("half.", "half. Allow 20 minutes.", "stated twice"),
        ("half.", "half. I don't know how long it lasts.", "stated twice"),
        ("half.", "half. Can you put it in my calendar?", "already has its order"),
        (HAIRCUT, "I've got my haircut at 2 pm on 4 January.", "does not state its order"),
    ],
)
def test_a_request_that_is_not_wholly_accounted_for_is_refused(old, new, cause):
    with pytest.raises(UnreadablePrompt, match=cause):
        booked(HAIRCUT.replace(old, new), "book_appointment")


def test_tomorrow_in_the_small_hours_is_refused():
    with pytest.raises(UnreadablePrompt, match="either of two days"):
        booked(DRIVE, "book_drive", BERLIN | {"now": "2027-12-28T00:30:00+01:00"})


@pytest.mark.parametrize("context", [None, {"now": "soon", "user_zone": "UTC"}, {"now": 1}])
def test_a_request_needs_its_context(context):
    with pytest.raises(UnreadablePrompt, match="needs a context"):
        read(HAIRCUT, "book_appointment", context)
