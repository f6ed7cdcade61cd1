"""The last moment at which a treasurer abroad can release a transfer."""

from datetime import date, datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, TIME
from invented_oclock.solvers.problems import Convert, DueDate


def _answer(facts: StatedFacts) -> datetime:
    counted = facts.solve(date, DueDate(facts.day("dated"), facts.number("net")))
    due = facts.roll(counted, "previous", "supplier_week")
    # Money only lands on one of the bank's business days, and the due date need not be one.
    lands = facts.roll(due, "previous", "bank_week")
    released = facts.add_business_days(lands, -facts.number("transfer"), "bank_week")
    problem = Convert(facts.at(released, "cut_off"), facts.zone("bank"), facts.zone("treasurer"))
    return facts.solve(datetime, problem)


GRAMMAR = Grammar(
    parts={
        "opening": [
            "our treasurer is travelling and has to release the transfer for the {goods} invoice",
            "this is our chat about the {goods} invoice",
        ],
        "bank": [
            "it goes through our bank in {bank:city}, "
            "which has a daily cut-off and never delivers the same day",
            "we pay it by transfer from our bank in {bank:city}, which takes more than a day, "
            "and our treasurer, who is travelling, has to release it by the bank's daily cut-off",
        ],
        "supplier's business days": [
            "business days at the {goods} supplier are {supplier_week:week}",
            "the {goods} supplier works {supplier_week:week}",
        ],
        "bank's business days": ["the bank( works|'s business days are) {bank_week:week}"],
        "rule for a day off": [
            "a due date on which the supplier is closed "
            "is brought forward to their last business day before it",
            "if the due date is a day off for the supplier, "
            "it moves back to their previous business day",
        ],
        "rule for what is on time": [
            "the money is on time if it arrives on or before the due date, "
            "and a transfer can only be released on a bank business day",
            "transfers are released on bank business days only, "
            "and arriving on the due date or any earlier day is fine",
        ],
        "question": [
            "in the treasurer's local date and time, "
            "when is the last bank cut-off that still gets the {goods} invoice paid on time",
            "what is the last moment to release the {goods} transfer, "
            "in the treasurer's local date and time",
        ],
    },
    asides=["here is the thread"],
    facts={
        "dated": ReadFact(
            DATE,
            "the {goods} invoice (is dated|was issued on) @",
            topic="which day the {goods} invoice is dated",
        ),
        "net": ReadFact(
            COUNT,
            "the {goods} invoice is due @ calendar days after its date",
            "the {goods} supplier allows @ calendar days after the invoice date",
            topic="how many days the {goods} supplier allows",
        ),
        "transfer": ReadFact(
            COUNT,
            "a transfer to the {goods} supplier arrives @ bank business days "
            "after the day it is released",
            "money for the {goods} supplier lands @ bank business days after the day of release",
            topic="how many business days a transfer to the {goods} supplier takes",
        ),
        "cut_off": ReadFact(
            TIME,
            "on any of its business days the bank takes the {goods} transfer until @ bank time",
            "the bank's cut-off for releasing the {goods} transfer is @ bank time",
            topic="what time the bank's cut-off for the {goods} transfer is",
        ),
        "treasurer": ReadFact(
            CITY,
            "the treasurer is working from @ for the whole period",
            "the treasurer will be in @ the whole time",
            topic="where the treasurer will be",
        ),
        "other_dated": ReadFact(
            DATE,
            "the {other} firm's invoice, which someone else pays, is dated @",
            topic="which day the {other} firm's invoice, which someone else pays, is dated",
        ),
        "other_net": ReadFact(
            COUNT,
            "the {other} firm allows @ days on its own invoices",
            topic="how many days the {other} firm allows on its own invoices",
        ),
        "other_cut_off": ReadFact(
            TIME,
            "the {other} firm's front desk shuts at @",
            topic="what time the {other} firm's front desk shuts",
        ),
        "auditor": ReadFact(
            CITY,
            "our auditor, who has no part in this, will be in @",
            topic="where our auditor, who has no part in this, will be",
        ),
    },
    answer=_answer,
)
