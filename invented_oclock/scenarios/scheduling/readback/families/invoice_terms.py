"""When an invoice is due, and how much."""

from datetime import date, datetime
from decimal import Decimal

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import (
    CITY,
    COUNT,
    DATE,
    MONEY,
    PERCENT,
    TIME,
)
from invented_oclock.solvers.problems import AmountDue, Convert, DueDate


def _net_days(facts: StatedFacts) -> date:
    return facts.solve(date, DueDate(facts.day("dated"), facts.number("net")))


def _weekend_roll(facts: StatedFacts) -> date:
    return facts.roll(_net_days(facts), facts.text("roll"))


def _end_of_month(facts: StatedFacts) -> date:
    dated, days = facts.day("dated"), facts.number("net")
    if facts.mentions("month_end_first"):
        month_end = facts.solve(date, DueDate(dated, day_of_month=31))
        return facts.solve(date, DueDate(month_end, days))
    if facts.mentions("day"):
        return facts.solve(date, DueDate(dated, days, months=1, day_of_month=facts.number("day")))
    return facts.solve(date, DueDate(dated, days, day_of_month=31))


def _early_discount(facts: StatedFacts) -> Decimal:
    goods, shipping, paid = facts.decimal("amount"), facts.decimal("shipping"), facts.day("paid")
    until = facts.solve(date, DueDate(facts.day("dated"), facts.number("window")))
    if paid > until:
        return goods + shipping
    return facts.solve(Decimal, AmountDue(goods, facts.decimal("rate"), until, paid)) + shipping


_DUE_DATE_PARTS = {
    "opening": [
        "I have an invoice from our {supplier} to pay, on the terms we negotiated",
        "our {supplier} has billed us, and each of their customers has its own payment terms",
    ],
    "question": ["on what date is payment due", "what due date should I put in the books"],
}
_DATED = ReadFact(
    DATE, "the invoice (is dated|was issued on) @", topic="which day the invoice is dated"
)
_DUE_DATE_FACTS = {
    "dated": _DATED,
    "net": ReadFact(
        COUNT,
        "payment is due @ days after the invoice date",
        "the terms are net @",
        topic="how many days the terms allow",
    ),
    "quoted": ReadFact(
        DATE,
        "(our first request for a quote went out|we first asked for a quote) on @",
        topic="which day we first asked for a quote",
    ),
    "guarantee": ReadFact(
        COUNT,
        "(their quotes stay valid|they hold a quoted price) for @ days",
        topic="how many days their quotes stay valid",
    ),
}

_NET_DAYS = Grammar(
    parts={
        **_DUE_DATE_PARTS,
        "rule for which days count": [
            "the invoice date is day zero, every calendar day counts, "
            "and the due date may fall on any day",
            "they count calendar days from the day after the invoice date, "
            "and nothing moves for weekends or holidays",
        ],
    },
    facts=_DUE_DATE_FACTS,
    answer=_net_days,
)

_WEEKEND_ROLL = Grammar(
    parts={
        **_DUE_DATE_PARTS,
        "rule for which days count": [
            "the invoice date is day zero and every calendar day counts",
            "they count calendar days from the day after the invoice date",
        ],
        "business days": ["their (accounts office works|business days are) {week:week}"],
        "rule for a day off": [
            "a due date that isn't a business day moves to the {roll:next|previous} business day",
            "if the count ends on a day off, "
            "payment is due on the {roll:next|previous} business day",
        ],
    },
    facts=_DUE_DATE_FACTS,
    answer=_weekend_roll,
)

_METHOD = "(to find the due date they|under their end-of-month terms you) "
_ADD_FIRST = _METHOD + "add the credit days to the invoice date and then go to the "
_END_OF_MONTH = Grammar(
    parts={
        **_DUE_DATE_PARTS,
        "method": [
            _ADD_FIRST + "{day:count}(st|nd|rd|th) of the month after the one reached",
            _ADD_FIRST + "last day of the month reached",
            _METHOD + "go to the {month_end_first:last day} of the invoice's month "
            "and then add the credit days",
        ],
        "rule for which days count": [
            "days are calendar days, and nothing moves for weekends or holidays",
            "weekends and holidays count like any other day",
        ],
    },
    facts={
        **_DUE_DATE_FACTS,
        "net": ReadFact(
            COUNT,
            "our terms give @ credit days",
            "we get @ days of credit",
            topic="how many days of credit we get",
        ),
    },
    answer=_end_of_month,
)

_EARLY_DISCOUNT = Grammar(
    parts={
        "opening": [
            "I'm paying an invoice for {goods} plus a shipping charge, "
            "and the supplier gives a discount for paying early",
            "our supplier of {goods} bills goods and shipping separately on one invoice, "
            "and offers an early-payment discount",
        ],
        "rule for the discount": [
            "shipping is never discounted, and the last day for the discount is "
            "{window:count} calendar days after the invoice date",
            "the discount comes off the goods only, and only if I pay no more than "
            "{window:count} calendar days after the invoice date",
        ],
        "question": [
            "how much do I pay in total, with no tax or other fees",
            "there are no taxes or other fees, so what is the total to pay",
        ],
    },
    facts={
        "amount": ReadFact(
            MONEY, "the goods (are billed at|come to) @", topic="how much the goods come to"
        ),
        "shipping": ReadFact(
            MONEY, "(shipping costs|the shipping charge is) @", topic="how much shipping costs"
        ),
        "rate": ReadFact(
            PERCENT,
            "the discount is @",
            "the terms are @/{window:count} net {net:count}",
            topic="how big the discount is",
        ),
        "dated": _DATED,
        "paid": ReadFact(DATE, "(I'm paying|my payment is made) on @"),
        "last_order": ReadFact(
            MONEY,
            "our previous order, (already settled, came to|which is paid, was for) @",
            topic="how much our previous order, already settled, came to",
        ),
        "price_rise": ReadFact(
            PERCENT,
            "their prices will rise by @ next year",
            topic="how much their prices will rise next year",
        ),
    },
    answer=_early_discount,
)


def _send_payment_by(facts: StatedFacts) -> datetime:
    counted = facts.solve(date, DueDate(facts.day("dated"), facts.number("net")))
    due = facts.roll(counted, "previous", "supplier_week")
    # Money only lands on one of the bank's business days, and the due date need not be one.
    lands = facts.roll(due, "previous", "bank_week")
    released = facts.add_business_days(lands, -facts.number("transfer"), "bank_week")
    problem = Convert(facts.at(released, "cut_off"), facts.zone("bank"), facts.zone("treasurer"))
    return facts.solve(datetime, problem)


# The last moment at which a treasurer abroad can release a transfer.
_SEND_PAYMENT_BY = Grammar(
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
    answer=_send_payment_by,
)


GRAMMARS = {
    "net_days": _NET_DAYS,
    "weekend_roll": _WEEKEND_ROLL,
    "end_of_month": _END_OF_MONTH,
    "early_discount": _EARLY_DISCOUNT,
    "send_payment_by": _SEND_PAYMENT_BY,
}
