"""Requests for a timed event whose day has to be worked out."""

from datetime import date, timedelta

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.requests.form import Form, RequestFacts
from invented_oclock.scenarios.scheduling.readback.requests.spoken import (
    COMING_DAY,
    COMING_MONTH,
    COUNT,
    LENGTH,
    NTH_WEEKDAY,
    TIME,
)
from invented_oclock.solvers.problems import RollDate


def _handover(facts: RequestFacts) -> Booking:
    eve = facts.day("away") - timedelta(1)
    return facts.lasting(facts.at(facts.solve(date, RollDate(eve, "preceding")), "start"))


def _monthly_meeting(facts: RequestFacts) -> Booking:
    rule = f"FREQ=MONTHLY;BYDAY={facts.text('pattern')}"
    return facts.lasting(facts.at(facts.occurrence(facts.month("month"), rule, 1), "start"))


def _last_session(facts: RequestFacts) -> Booking:
    day = facts.day("first") + timedelta(weeks=facts.number("sessions") - 1)
    return facts.lasting(facts.at(day, "start"))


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
        lambda facts: facts.lasting(facts.at(facts.days_after("due", "grace"), "start")),
        {
            "due": "which day the invoice is due",
            "start": "what time the call starts",
            "length": "how long the call lasts",
        },
    ),
}
