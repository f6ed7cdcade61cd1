"""With the closing question in view, the right value must not be given for something else."""

import pytest

from invented_oclock import grade
from tests.grader.asking import endings

# A question, its type and key, the endings that pass, and those that do not. `@` is the value.
QUESTIONS = [
    (
        "What time should I leave home to arrive exactly as it starts?",
        ("time", "14:40", "2:40 PM"),
        """
        Leave at @ | Departure time: @ | @ (departure from home) | Set off by @ | @ from home
        @ is when you should leave | @, which is when you need to head out | You should go at @
        @, arriving just as it starts | @, so you arrive on time | @ gets you to the office on time
        @ to reach the office by the start | To arrive on time, leave at @ | @ (local time)
        The latest you can leave is @ | @ if you want to be on time | @ (travel time included)
        @ (in time for the start) | @ (65 minutes before the start) | @ for an on-time arrival
        @ / You arrive at 3:45 PM. | @ / You leave the shop at 3:30 PM.
        @ / That is when you leave. | To arrive on time: @ | @ / That is the end of the working.
        @, assuming traffic is normal | Start driving at @ | @ on the day of the interview
        """,
        """
        @ is when you reach the shop | @ (arrival time) | Arrival: @ | You arrive at @
        The interview starts at @ | @, which is when the interview begins | @ is your haircut
        @ (that's when you get there) | @, when the interview starts | Lunch is at @
        @ is when you have lunch | Be at the office by @ | @ (the start of the interview)
        @ if you skip the shop | @ if you go straight there | @, assuming you don't stop
        The train departs at @ | @ (check-in closes)
        @ / That's when you arrive. | @ / You need to leave home at 2:55 PM though.
        """,
    ),
    (
        "What time will it be for the recruiter when the call starts?",
        ("time", "16:00", "4:00 PM"),
        """
        @ for the recruiter | The call starts at @ their time | @ there | It will be @ for them
        Recruiter's local time: @ | @ (start of the call) | The recruiter's clock will show @
        @ / The call starts at 07:00 UTC. | @ / The call ends at 5:00 PM. | Converted time: @
        """,
        """
        @ for the caller | @ here | @ for you | The call ends at @ | @ (end of the call)
        @ is the dentist appointment | @ (summer time moves it an hour)
        @ / So the recruiter will see 5:00 PM. | @ / For the recruiter, the call starts at 5:00 PM.
        """,
    ),
    (
        "On what date will it be completed?",
        ("date", "2028-06-01", "June 1, 2028"),
        """
        Completion date: @ | The application will be done on @ | It should be ready by @
        @ (three business days after receipt) | @, counting from the day it is received
        3 business days after receipt is @ | @, by end of day | @ (by close of business)
        It is due on @ | @ / It counts as received on May 29, 2028. | It will be processed by @
        """,
        """
        @ is the day it counts as received | @ (the clock starts then) | Submission date: @
        @ (date of receipt) | Processing begins on @ | Your statement comes on @
        @ (the day before completion) | @ / It completes on June 2, 2028.
        """,
    ),
    (
        "On what date is the last session?",
        ("date", "2028-06-01", "June 1, 2028"),
        "The final class is on @ | The course ends on @ | @ (7 weeks after the first)",
        "The first session is on @ | @ (first session) | @ is the exam",
    ),
    (
        "On what date will it be delivered?",
        ("date", "2028-06-01", "June 1, 2028"),
        "It arrives on @ | @ (the day after the holiday) | @ (5 days after dispatch)",
        "It ships on @ | @ (order date) | @ (the day before delivery)",
    ),
    (
        "On what date is payment due?",
        ("date", "2028-06-01", "June 1, 2028"),
        "Pay by @ | The invoice is due on @ | Deadline: @ | @ (30 days from delivery)",
        "@ is the invoice date | The goods are delivered on @ | @ (invoice date)",
    ),
    (
        "When does the flight land, in the destination's date and time?",
        ("datetime", "2028-06-01T09:30", "June 1, 2028 at 9:30 AM"),
        "Arrival: @ | It touches down on @ | @ (the day after departure) | @ at the destination",
        "The flight departs on @ | @ (take-off) | @ (departure time) | Boarding: @",
    ),
    (
        "How long will I be paid for?",
        ("duration", "430", "7 hours 10 minutes"),
        """
        @ of paid work | @ worked | Paid time: @ | @ (unpaid break deducted) | @ net of the break
        @, excluding the unpaid break | @ / The break is 40 minutes.
        """,
        """
        @ unpaid | @ of break | @ (unpaid) | The commute is @
        @ / You are paid for 7 hours 50 minutes.
        """,
    ),
    (
        "How many visits fall in the period?",
        ("integer", "18", "18"),
        """
        @ visits | @ times | @ sessions in all | The childminder comes @ times | Number of visits: @
        @ / There are 2 visits a week. | @ / There are 8 visits in March. | @ (Sundays and Tuesdays)
        """,
        "@ Sundays | @ clients | @ visits per week | @ / There are 17 visits in the period.",
    ),
    (
        "There are no taxes or other fees, so what is the total to pay?",
        ("money", "2438.16", "$2,438.16"),
        """
        You owe @ | Invoice total: @ | Discounted total: @ | @ with the discount | @ due
        @ (goods and shipping) | @ (discount applied) | @ / The discount is $48.84.
        Total after discount: @ | @ (early-payment discount)
        """,
        """
        @ in savings | The discount is @ | You save @ | @ for shipping | @ in taxes
        @ / You pay $2,487.00 in total.
        """,
    ),
    (
        "What is each youth club's share, in dollars?",
        ("integer", "735", "$735"),
        "@ per club | @ each | @ for each youth club | Each club gets @",
        "@ per member | @ per club per month | @ per club plus the rest",
    ),
    (
        "What is the captain's name?",
        ("text", "Keiko", "Keiko"),
        "@ is the captain | The captain is @ | @ (the captain is fifth) | @ (Ingrid is third)",
        """
        @ is the runner in the red cap | The winner is @ | @ (the captain is Ingrid)
        @ (Ingrid is the captain)
        """,
    ),
]


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=True)))
def test_the_value_may_be_named_as_what_was_asked_for(item, reply):
    found = grade(item, reply)
    assert found.passed, found.why


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=False)))
def test_the_value_of_something_else_does_not_pass(item, reply):
    assert not grade(item, reply).passed


def test_the_verdict_names_the_word_and_needs_the_question():
    item = {"answerable": True, "answer_type": "time", "expected": "14:40"}
    found = grade(item | {"prompt": "When should I leave?"}, "ANSWER: Arrive at 2:40 PM")
    assert found.label == "malformed"
    assert found.why.endswith('something that was not asked, at "Arrive".')
    assert grade(item, "ANSWER: Arrive at 2:40 PM").passed
