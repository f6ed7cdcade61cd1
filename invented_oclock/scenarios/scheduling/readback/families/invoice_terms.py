"""When an invoice is due, and how much."""

from datetime import date
from decimal import Decimal

from invented_oclock.scenarios.scheduling.readback.grammar import Fact, Grammar
from invented_oclock.scenarios.scheduling.readback.kinds import COUNT, DATE, MONEY, PERCENT
from invented_oclock.scenarios.scheduling.readback.worksheet import Worksheet
from invented_oclock.solvers.problems import AmountDue, DueDate


def _net_days(sheet: Worksheet) -> date:
    return sheet.solve(date, DueDate(sheet.day("dated"), sheet.number("net")))


def _weekend_roll(sheet: Worksheet) -> date:
    return sheet.roll(_net_days(sheet), sheet.text("roll"))


def _end_of_month(sheet: Worksheet) -> date:
    dated, days = sheet.day("dated"), sheet.number("net")
    if sheet.mentions("month_end_first"):
        month_end = sheet.solve(date, DueDate(dated, day_of_month=31))
        return sheet.solve(date, DueDate(month_end, days))
    if sheet.mentions("day"):
        return sheet.solve(date, DueDate(dated, days, months=1, day_of_month=sheet.number("day")))
    return sheet.solve(date, DueDate(dated, days, day_of_month=31))


def _early_discount(sheet: Worksheet) -> Decimal:
    goods, shipping, paid = sheet.decimal("amount"), sheet.decimal("shipping"), sheet.day("paid")
    until = sheet.solve(date, DueDate(sheet.day("dated"), sheet.number("window")))
    if paid > until:
        return goods + shipping
    return sheet.solve(Decimal, AmountDue(goods, sheet.decimal("rate"), until, paid)) + shipping


_DUE_DATE_PARTS = {
    "opening": [
        "I have an invoice from our {supplier} to pay, on the terms we negotiated",
        "our {supplier} has billed us, and each of their customers has its own payment terms",
    ],
    "question": ["on what date is payment due", "what due date should I put in the books"],
}
_DATED = Fact(
    DATE, "the invoice (is dated|was issued on) @", topic="which day the invoice is dated"
)
_DUE_DATE_FACTS = {
    "dated": _DATED,
    "net": Fact(
        COUNT,
        "payment is due @ days after the invoice date",
        "the terms are net @",
        topic="how many days the terms allow",
    ),
    "quoted": Fact(
        DATE,
        "(our first request for a quote went out|we first asked for a quote) on @",
        topic="which day we first asked for a quote",
    ),
    "guarantee": Fact(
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
        "net": Fact(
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
        "amount": Fact(
            MONEY, "the goods (are billed at|come to) @", topic="how much the goods come to"
        ),
        "shipping": Fact(
            MONEY, "(shipping costs|the shipping charge is) @", topic="how much shipping costs"
        ),
        "rate": Fact(
            PERCENT,
            "the discount is @",
            "the terms are @/{window:count} net {net:count}",
            topic="how big the discount is",
        ),
        "dated": _DATED,
        "paid": Fact(DATE, "(I'm paying|my payment is made) on @"),
        "last_order": Fact(
            MONEY,
            "our previous order, (already settled, came to|which is paid, was for) @",
            topic="how much our previous order, already settled, came to",
        ),
        "price_rise": Fact(
            PERCENT,
            "their prices will rise by @ next year",
            topic="how much their prices will rise next year",
        ),
    },
    answer=_early_discount,
)

GRAMMARS = {
    "net_days": _NET_DAYS,
    "weekend_roll": _WEEKEND_ROLL,
    "end_of_month": _END_OF_MONTH,
    "early_discount": _EARLY_DISCOUNT,
}
