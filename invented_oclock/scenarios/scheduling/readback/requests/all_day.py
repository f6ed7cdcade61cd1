"""Requests for an all-day event."""

from datetime import date, timedelta

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.requests.form import Form, RequestFacts
from invented_oclock.scenarios.scheduling.readback.requests.spoken import (
    COMING_DAY,
    COUNT,
    PAST_DAY,
)
from invented_oclock.solvers.problems import AddBusinessDays

_WINDOW = "{window:early-bird booking|online booking|registration}"


def _delivery(facts: RequestFacts) -> Booking:
    problem = AddBusinessDays(facts.day("ships"), facts.number("lead"))
    return facts.all_day(facts.solve(date, problem))


FORMS = {
    "book_days_away": Form(
        {"first": COMING_DAY, "last": COMING_DAY},
        {
            "subject+order": [
                "Block my upcoming {absence} as one all-day event, first and last day included",
                "Put in one all-day event covering all the days of my upcoming {absence}",
            ],
            "subject": [
                "I have my {absence} coming up and I'll be out for several days"
                "(, starting <first>)?(, up to and including <last>)?"
            ],
            "order": ["Add the whole stretch as a single all-day event"],
            "detail": ["(First day:|It starts on) <first>", "(Last day:|The last day is) <last>"],
        },
        lambda facts: facts.all_day(facts.day("first"), facts.day("last")),
        {"first": "which day it starts", "last": "which day it ends"},
    ),
    "book_big_day": Form(
        {"day": COMING_DAY},
        {
            "subject+order": ["Mark the day of {person}'s {occasion} with an all-day event"],
            "subject": [
                "{person}'s {occasion} is coming up( on <day>)?",
                "I'm counting down to {person}'s {occasion}( on <day>)?",
            ],
            "order": [
                "Add it to my calendar as an all-day event",
                "Can you put it in my calendar as an all-day event",
            ],
            "detail": ["It's on <day>"],
        },
        lambda facts: facts.all_day(facts.day("day")),
        {"day": "which day it's on"},
    ),
    "book_deadline": Form(
        {"day": COMING_DAY, "before": COUNT},
        {
            "subject+order": [
                f"Add an all-day event on the day {_WINDOW} for the {{event}} closes"
            ],
            "subject": [
                f"I'm going to the {{event}}( on <day>)?, and {_WINDOW} closes"
                "( <before> days)? beforehand"
            ],
            "order": ["Put the closing day in my calendar as an all-day event"],
            "detail": [
                "The {event} is on <day>",
                "The cut-off is <before> days before the {event}",
            ],
        },
        lambda facts: facts.all_day(facts.day("day") - timedelta(facts.number("before"))),
        {"day": "which day the {event} is", "before": f"how many days in advance {_WINDOW} closes"},
    ),
    "book_due_day": Form(
        {"due": COMING_DAY},
        {
            "subject+order": ["Add an all-day event on the day the {firm}'s invoice is due"],
            "subject": ["I have to pay invoice #[0-9]+ from the {firm} on its due date(, <due>)?"],
            "order": ["Put an all-day event on that day"],
            "detail": ["It's due on <due>"],
        },
        lambda facts: facts.all_day(facts.day("due")),
        {"due": "which day the invoice is due"},
    ),
    "book_net_terms": Form(
        {"dated": PAST_DAY, "net": COUNT},
        {
            "subject+order": [
                "Add an all-day event on the day the {firm}'s invoice is due,"
                " under the terms we negotiated"
            ],
            "subject": ["I've been sitting on an invoice from the {firm}(, dated <dated>)?"],
            "order": ["Mark the due date as an all-day event"],
            "detail": [
                "It's been sitting in my inbox( and is dated <dated>)?",
                "Payment is due <net> calendar days after the invoice date",
                "We agreed special terms with them(: <net> calendar days from the invoice date)?",
            ],
        },
        lambda facts: facts.all_day(facts.days_after("dated", "net")),
        {"dated": "which day the invoice is dated", "net": "how many days the terms allow"},
    ),
    "book_delivery": Form(
        {"ships": COMING_DAY, "lead": COUNT},
        {
            "subject+order": ["Add an all-day event on the day my new {goods} arrives"],
            "subject": ["My new {goods} is on back order( and ships on <ships>)?"],
            "order": ["Mark the delivery day as an all-day event"],
            "week": [
                "The courier's business days are Monday to Friday, even on public holidays",
                "The courier works Monday to Friday, including public holidays",
            ],
            "detail": [
                "Delivery is <lead> business days after shipping",
                "It arrives <lead> business days after it ships",
                "It hasn't shipped yet(, and goes out on <ships>)?",
            ],
        },
        _delivery,
        {"ships": "which day it ships", "lead": "how many business days delivery takes"},
    ),
}
