"""Requests for a timed event whose day has to be worked out."""

from datetime import date, timedelta

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.requests.diary import Diary
from invented_oclock.scenarios.scheduling.readback.requests.form import Form
from invented_oclock.scenarios.scheduling.readback.requests.spoken import (
    COMING_DAY,
    COMING_MONTH,
    COUNT,
    LENGTH,
    NTH_WEEKDAY,
    TIME,
)
from invented_oclock.solvers.problems import RollDate


def _handover(diary: Diary) -> Booking:
    eve = diary.day("away") - timedelta(1)
    return diary.lasting(diary.at(diary.solve(date, RollDate(eve, "preceding")), "start"))


def _monthly_meeting(diary: Diary) -> Booking:
    rule = f"FREQ=MONTHLY;BYDAY={diary.text('pattern')}"
    return diary.lasting(diary.at(diary.occurrence(diary.month("month"), rule, 1), "start"))


def _last_session(diary: Diary) -> Booking:
    day = diary.day("first") + timedelta(weeks=diary.number("sessions") - 1)
    return diary.lasting(diary.at(day, "start"))


FORMS = {
    "book_handover": Form(
        {"away": COMING_DAY, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Put in a {meeting}( at <start>)?( for <length>)?"
                " on the last working day before my leave"
            ],
            "subject": ["I have some leave coming up(, starting <away>)?"],
            "order": [
                "Add a {meeting} on the working day before my leave starts"
                "(, at <start>)?(, for <length>)?"
            ],
            "week": [
                "My working days are Monday to Friday, even on public holidays",
                "I work Monday to Friday, public holidays too",
            ],
            "detail": ["My leave starts on <away>"],
        },
        _handover,
        {
            "away": "which day my leave starts",
            "start": "what time the {meeting} starts",
            "length": "how long the {meeting} lasts",
        },
    ),
    "book_monthly_meeting": Form(
        {"month": COMING_MONTH, "pattern": NTH_WEEKDAY, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Add the <month> meeting of my {club}, just that one"
                "(, at <start>)?(, for <length>)?"
            ],
            "subject": ["My {club} meets once a month(, on <pattern>)?(, at <start>)?"],
            "order": ["Put just the <month> meeting in my calendar"],
            "detail": ["Meetings last <length>", "We meet on <pattern> of each month"],
        },
        _monthly_meeting,
        {
            "pattern": "which day of the month we meet",
            "start": "what time the meeting starts",
            "length": "how long the meeting lasts",
        },
    ),
    "book_last_session": Form(
        {"first": COMING_DAY, "sessions": COUNT, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Add only the last session of my weekly {topic} course"
                "(, at <start>)?(, for <length>)?"
            ],
            "subject+breaks": [
                "My {topic} course meets once a week with no breaks(, starting <first>)?"
            ],
            "order": ["Put just the final one in my calendar"],
            "breaks": ["No weeks are skipped"],
            "detail": [
                "Classes start at <start>",
                "Each class lasts <length>",
                "It's <sessions> sessions in total",
                "There are <sessions> sessions in all",
                "The first session is on <first>",
            ],
        },
        _last_session,
        {
            "first": "which day the first session is",
            "sessions": "how many sessions there are",
            "start": "what time each session starts",
            "length": "how long each session lasts",
        },
    ),
    "book_chase": Form(
        {"due": COMING_DAY, "grace": COUNT, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Block time to chase the {client} by phone <grace> calendar days after their"
                " invoice is due(, at <start>)?(, for <length>)?"
            ],
            "subject": ["We've invoiced the {client}(, and payment is due on <due>)?"],
            "order": [
                "Put a follow-up call in my calendar <grace> calendar days after the due date"
                "(, at <start>)?"
            ],
            "detail": ["Allow <length>", "The invoice is due on <due>"],
        },
        lambda diary: diary.lasting(diary.at(diary.days_after("due", "grace"), "start")),
        {
            "due": "which day the invoice is due",
            "start": "what time the call starts",
            "length": "how long the call lasts",
        },
    ),
}
