"""Counting in the working days of a shop, an office or a bank."""

from datetime import date, datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, TIME
from invented_oclock.solvers.problems import Convert, CountBusinessDays


def _delivery_date(facts: StatedFacts) -> date:
    return facts.add_business_days(facts.day("ordered"), facts.number("lead"))


def _submit_by(facts: StatedFacts) -> date:
    return facts.add_business_days(facts.day("day"), -facts.number("notice"))


def _cut_off(facts: StatedFacts) -> date:
    received = facts.received(facts.day("sent"), lambda: facts.clock("sent_time"))
    return facts.add_business_days(received, facts.number("lead"))


def _leave_days(facts: StatedFacts) -> int:
    problem = CountBusinessDays(facts.day("first"), facts.day("last"), **facts.days_off())
    return facts.solve(int, problem)


_DELIVERY_DATE = Grammar(
    parts={
        "opening": [
            "a shop in {city:city} is sending me an? {goods}",
            "I've ordered an? {goods} from a shop in {city:city}",
        ],
        "business days": ["(the shop works|their business days are) {week:week}"],
        "rule for day one": [
            "day one is the first business day after the order",
            "the day of the order doesn't count",
        ],
        "question": ["on what date will it be delivered", "what date should I expect the delivery"],
    },
    facts={
        "ordered": ReadFact(
            DATE, "(I placed the order|my order went in) on @", topic="which day I placed the order"
        ),
        "lead": ReadFact(
            COUNT,
            "delivery takes @ business days",
            "they deliver @ business days after the order",
            topic="how many business days delivery takes",
        ),
        "sale_ends": ReadFact(
            DATE,
            "the last day of their sale is @",
            "their sale ends on @",
            topic="which day their sale ends",
        ),
        "returns": ReadFact(
            COUNT,
            "the returns window is @ days",
            "they allow @ days for returns",
            topic="how many days they allow for returns",
        ),
    },
    answer=_delivery_date,
)

_SUBMIT_BY = Grammar(
    parts={
        "opening": [
            "an office in {city:city} needs my documents ahead of the {event}",
            "I have to hand in documents to an office in {city:city} some days before the {event}",
        ],
        "business days": ["(the office's business days are|the office works) {week:week}"],
        "rule for day one": [
            "handing in on the last business day before the {event} "
            "would count as one business day before",
            "they count backwards, with the last business day before the {event} as day one",
        ],
        "question": [
            "on what date are the documents due",
            "what is the last date I can hand them in",
        ],
    },
    facts={
        "day": ReadFact(DATE, "the {event} is (on|set for) @", topic="which day the {event} is"),
        "notice": ReadFact(
            COUNT,
            "(the documents are due|they want everything) @ business days before the {event}",
            topic="how many business days ahead the documents are due",
        ),
        "letter": ReadFact(
            DATE,
            "(I got their letter|their letter reached me) on @",
            topic="which day their letter reached me",
        ),
        "pages": ReadFact(
            COUNT, "the form (has|runs to) @ pages", topic="how many pages the form has"
        ),
    },
    answer=_submit_by,
)

_CUT_OFF = Grammar(
    parts={
        "opening": [
            "I sent an? {request} to my bank here in {city:city}",
            "my bank here in {city:city} is handling an? {request} for me",
        ],
        "business days": ["(the bank's business days are|the bank works) {week:week}"],
        "rule for the cut-off": [
            "a request counts as received the same day if it makes the cut-off on a business day, "
            "and otherwise on the next business day",
            "anything sent by the cut-off on a business day counts as received that day, "
            "and anything else on the next business day",
        ],
        "question": ["on what date will it be completed", "what date will processing finish"],
    },
    facts={
        "sent": ReadFact(
            DATE,
            "(I submitted the {request}|the {request} was sent) on @",
            topic="which day I submitted the {request}",
        ),
        "sent_time": ReadFact(TIME, "I pressed send at @", "the time on my receipt is @"),
        "cut_off": ReadFact(TIME, "(the bank's daily cut-off|their cut-off time) is @"),
        "lead": ReadFact(
            COUNT,
            "the {request} completes @ business days after the day it counts as received",
            "processing takes @ business days, "
            "starting the business day after it counts as received",
            topic="how many business days processing takes",
        ),
        "statement": ReadFact(
            DATE,
            "(my next statement comes|the bank sends my next statement) on @",
            topic="which day my next statement comes",
        ),
        "years": ReadFact(
            COUNT,
            "I've been their customer for @ years",
            topic="how many years I've been their customer",
        ),
    },
    answer=_cut_off,
)

_LEAVE_DAYS = Grammar(
    parts={
        "opening": [
            "I work in {city:city} and I'm taking time off for (an?|my) {reason}",
            "I'm booking leave from my job in {city:city} for (an?|my) {reason}",
        ],
        "working days": ["(my working days are|we work) {week:week}"],
        "rule for which days count": [
            "leave is charged for working days only, including the first day and the last",
            "only working days use up leave, and the first and last day both count",
        ],
        "question": ["how many days of leave (do I have to book|will this use)"],
    },
    facts={
        "first": ReadFact(
            DATE, "my (first day off is|leave starts on) @", topic="which day my leave starts"
        ),
        "last": ReadFact(
            DATE,
            "I'm away up to and including @",
            "my last day off is @",
            topic="which day my leave ends",
        ),
        "approved": ReadFact(
            DATE,
            "(I got the approval|my manager approved it) on @",
            topic="which day my manager approved it",
        ),
        "last_year": ReadFact(
            COUNT, "I took @ days off last year", "last year I used @ days of leave"
        ),
    },
    answer=_leave_days,
)


def _overseas_order(facts: StatedFacts) -> date:
    placed = Convert(
        facts.at("ordered", "ordered_time"), facts.zone("buyer"), facts.zone("supplier")
    )
    there = facts.solve(datetime, placed)
    received = facts.received(there.date(), there.time)
    dispatched = facts.add_business_days(received, facts.number("lead"))
    return facts.add_business_days(dispatched, facts.number("transit"), "courier_week")


# When an order placed from abroad arrives, after a cut-off, a supplier and a courier.
_OVERSEAS_ORDER = Grammar(
    parts={
        "opening+route": [
            "while on a trip, our buyer ordered an? {goods} from a supplier in {supplier:city}, "
            "and after dispatch a courier takes it to our {office:city} office",
        ],
        "opening": ["this is our chat about an? {goods} that our buyer ordered while travelling"],
        "route": [
            "the supplier in {supplier:city} dispatches it, "
            "and a courier then brings it to us in {office:city}",
        ],
        "supplier's business days": [
            "business days at the {goods} supplier are {week:week}",
            "the {goods} supplier works {week:week}",
        ],
        "courier's business days": [
            "(business days for the courier are|the courier works) {courier_week:week}"
        ],
        "rule for the cut-off": [
            "an order that makes the cut-off on a supplier business day counts as received "
            "that day, and any other on their next business day",
            "the supplier counts an order as received the same day if it makes the cut-off "
            "on a business day, and otherwise on the next business day",
        ],
        "rule for day one": [
            "neither count includes the day it starts from",
            "the day of receipt and the day of dispatch "
            "are each day zero of the count that follows",
        ],
        "question": [
            "on what date will the {goods} reach us",
            "what date will the courier deliver the {goods}",
        ],
    },
    asides=["here is the thread"],
    facts={
        "buyer": ReadFact(
            CITY,
            "the buyer ordered the {goods} from a hotel in @",
            "the buyer was in @ when ordering the {goods}",
        ),
        "ordered": ReadFact(
            DATE,
            "by the buyer's local date the {goods} was ordered on @",
            "the {goods} order was placed on @, going by the buyer's local date",
            topic="which day the {goods} was ordered",
        ),
        "ordered_time": ReadFact(
            TIME,
            "the buyer's local time was @ when the {goods} order went in",
            "the {goods} order was placed at @ by the buyer's local clock",
        ),
        "cut_off": ReadFact(
            TIME, "the {goods} supplier( has a cut-off of|'s daily cut-off is) @ their time"
        ),
        "lead": ReadFact(
            COUNT,
            "dispatch of the {goods} comes @ supplier business days "
            "after the order counts as received",
            "the {goods} is dispatched @ supplier business days after the order counts as received",
            topic="how many business days the supplier takes to dispatch the {goods}",
        ),
        "transit": ReadFact(
            COUNT,
            "the {goods} arrives @ courier business days after dispatch",
            "the courier delivers the {goods} @ of its own business days after dispatch",
            topic="how many business days the courier takes with the {goods}",
        ),
        "other_ordered": ReadFact(
            DATE,
            "the {other}, from a different firm, were ordered on @",
            topic="which day the {other}, from a different firm, were ordered",
        ),
        "other_lead": ReadFact(
            COUNT,
            "the unrelated firm making our {other} takes @ business days to dispatch",
            topic="how many business days the unrelated firm making our {other} takes to dispatch",
        ),
        "other_cut_off": ReadFact(TIME, "the unrelated firm making our {other} has a cut-off of @"),
    },
    answer=_overseas_order,
)


GRAMMARS = {
    "delivery_date": _DELIVERY_DATE,
    "submit_by": _SUBMIT_BY,
    "cut_off": _CUT_OFF,
    "leave_days": _LEAVE_DAYS,
    "overseas_order": _OVERSEAS_ORDER,
}
