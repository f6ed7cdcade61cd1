"""When is it due, and how much? Net days, month ends, early discounts and weekend rolls."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, MONEY, PERCENT, PLACE
from invented_oclock.scenarios.scheduling.places import ROLLS
from invented_oclock.scenarios.scheduling.question import (
    Choice,
    Closing,
    Convention,
    Difficulty,
    Distractor,
    Fact,
    Opening,
    Question,
    Solve,
)
from invented_oclock.scenarios.scheduling.ranges import ANY_DAY, amounts, days, numbers, times
from invented_oclock.solvers.problems import AddBusinessDays, AmountDue, Convert, DueDate, RollDate

_NET_DAYS = (7, 10, 14, 15, 20, 21, 28, 30, 30, 45, 60, 75, 90)
_RATES = tuple(map(Decimal, ("1", "1.5", "2", "2", "2.5", "3", "4", "5")))


class AnInvoice(Question):
    """What the questions about a due date have in common."""

    answer_type = AnswerType.DATE

    trade = Choice(("printer", "caterer", "timber yard", "web designer", "tea wholesaler"))

    opening = Opening(
        "I have an invoice from our {q.trade} to pay, on the terms we negotiated.",
        "Our {q.trade} has billed us, and each of their customers has its own payment terms.",
    )
    quoted = Distractor(
        DATE,
        lambda q: days(q.season, -150, -100),
        "we first asked for a quote on {}",
        "our first request for a quote went out on {}",
        asks="which day we first asked for a quote",
    )
    guarantee = Distractor(
        COUNT,
        (14, 21, 30, 45, 60, 90),
        "their quotes stay valid for {} days",
        "they hold a quoted price for {} days",
        asks="how many days their quotes stay valid",
    )
    ask = Closing("On what date is payment due?", "What due date should I put in the books?")


class NetDays(AnInvoice):
    name = "net_days"

    season = Choice(ANY_DAY)

    dated = Fact(
        DATE,
        lambda q: days(q.season, 0, 20),
        "the invoice was issued on {}",
        "the invoice is dated {}",
        called="invoice date",
        asks="which day the invoice is dated",
    )
    net = Fact(
        COUNT,
        lambda q: _NET_DAYS[:9] if q.easy else (45, 50, 60, 75, 90, 120),
        "payment is due {} days after the invoice date",
        "the terms are net {}",
        called="payment terms",
        asks="how many days the terms allow",
    )
    counting = Convention(
        "They count calendar days from the day after the invoice date, and nothing moves for weekends or holidays.",
        "The invoice date is day zero, every calendar day counts, and the due date may fall on any day.",
    )

    def answer(self, solve: Solve) -> Value:
        due: date = solve(DueDate(self.dated, self.net))
        return due


class MonthRule(NamedTuple):
    words: str
    month_end_first: bool = False
    months: int = 0
    day_of_month: int | None = None


_FROM_MONTH_END = MonthRule(
    "go to the last day of the invoice's month and then add the credit days", True
)
_MONTH_RULES = (
    _FROM_MONTH_END,
    MonthRule(
        "add the credit days to the invoice date and then go to the last day of the month reached",
        False,
        0,
        31,
    ),
    MonthRule(
        "add the credit days to the invoice date and then go to the 10th of the month after the one reached",
        False,
        1,
        10,
    ),
)


class EndOfMonth(AnInvoice):
    name = "end_of_month"

    season = Choice(ANY_DAY)
    rule = Choice(lambda q: _MONTH_RULES[:1] if q.easy else _MONTH_RULES)

    dated = Fact(
        DATE,
        lambda q: days(q.season, 0, 120, 5),
        "the invoice was issued on {}",
        "the invoice is dated {}",
        called="invoice date",
        asks="which day the invoice is dated",
    )
    net = Fact(
        COUNT,
        (10, 15, 30, 45, 60, 75, 90, 120),
        "we get {} days of credit",
        "our terms give {} credit days",
        called="payment terms",
        asks="how many days of credit we get",
    )
    method = Convention(
        "To find the due date they {q.rule.words}.",
        "Under their end-of-month terms you {q.rule.words}.",
    )
    any_day = Convention(
        "Days are calendar days, and nothing moves for weekends or holidays.",
        "Weekends and holidays count like any other day.",
    )

    def answer(self, solve: Solve) -> Value:
        rule = self.rule
        start = solve(DueDate(self.dated, 0, 0, 31)) if rule.month_end_first else self.dated
        due: date = solve(DueDate(start, self.net, rule.months, rule.day_of_month))
        return due


class WeekendRoll(AnInvoice):
    name = "weekend_roll"

    office = Choice(
        lambda q: (
            places.PLAIN_OFFICES
            if q.easy
            else places.HOLIDAY_OFFICES + places.OTHER_WEEK_OFFICES[:2]
        )
    )
    season = Choice(lambda q: q.office.holidays or ANY_DAY)
    direction = Choice(tuple(ROLLS))

    def terms(self) -> list[int]:
        """Terms that end on a day off come up more often."""
        ends = ((net, self.dated + timedelta(net)) for net in _NET_DAYS)
        return [net for net, end in ends for _ in range(4 if self.office.is_off(end) else 1)]

    dated = Fact(
        DATE,
        lambda q: days(q.season, -32, -13),
        "the invoice was issued on {}",
        "the invoice is dated {}",
        called="invoice date",
        asks="which day the invoice is dated",
    )
    net = Fact(
        COUNT,
        lambda q: q.terms(),
        "payment is due {} days after the invoice date",
        "the terms are net {}",
        called="payment terms",
        asks="how many days the terms allow",
    )
    counting = Convention(
        "They count calendar days from the day after the invoice date.",
        "The invoice date is day zero and every calendar day counts.",
    )
    week = Convention(
        "Their business days are {q.office.days}.", "Their accounts office works {q.office.days}."
    )
    moves = Convention(
        "A due date that isn't a business day moves to the {q.direction} business day.",
        "If the count ends on a day off, payment is due on the {q.direction} business day.",
    )

    def answer(self, solve: Solve) -> Value:
        office, due = self.office, solve(DueDate(self.dated, self.net))
        rolled: date = solve(
            RollDate(due, ROLLS[self.direction], office.weekend, (), office.calendar)
        )
        return rolled


class EarlyDiscount(Question):
    name = "early_discount"
    answer_type = AnswerType.MONEY

    goods = Choice(("coffee beans", "floor tiles", "bicycle parts", "fabric", "seedlings"))
    season = Choice(ANY_DAY)
    window = Choice(lambda q: (10,) if q.easy else (7, 10, 10, 14, 15))
    size = Choice(numbers(400, 9000, 200))

    opening = Opening(
        "I'm paying an invoice for {q.goods} plus a shipping charge, and the supplier gives a discount for paying early.",
        "Our supplier of {q.goods} bills goods and shipping separately on one invoice, and offers an early-payment discount.",
    )
    amount = Fact(
        MONEY,
        lambda q: (
            amounts(q.size, q.size + 900, 100) if q.easy else amounts(q.size, q.size + 190, 14)
        ),
        "the goods come to {}",
        "the goods are billed at {}",
        called="amount",
        asks="how much the goods come to",
    )
    shipping = Fact(
        MONEY,
        amounts(25, 145, 10),
        "shipping costs {}",
        "the shipping charge is {}",
        called="amount",
        asks="how much shipping costs",
    )
    rate = Fact(
        PERCENT,
        _RATES,
        "the discount is {}",
        "the terms are {}/{q.window} net 30",
        called="discount rate",
        asks="how big the discount is",
    )
    dated = Fact(
        DATE,
        lambda q: days(q.season, 0, 10),
        "the invoice was issued on {}",
        "the invoice is dated {}",
    )
    paid = Fact(
        DATE,
        lambda q: days(q.dated, q.window - 6, q.window + 3),
        "I'm paying on {}",
        "my payment is made on {}",
    )
    last_order = Distractor(
        MONEY,
        amounts(120, 5000, 35),
        "our previous order, already settled, came to {}",
        "our previous order, which is paid, was for {}",
        asks="how much our previous order, already settled, came to",
    )
    price_rise = Distractor(
        PERCENT,
        _RATES,
        "their prices will rise by {} next year",
        asks="how much their prices will rise next year",
    )
    terms = Convention(
        "The discount comes off the goods only, and only if I pay no more than {q.window} calendar days after the invoice date.",
        "Shipping is never discounted, and the last day for the discount is {q.window} calendar days after the invoice date.",
    )
    ask = Closing(
        "How much do I pay in total, with no tax or other fees?",
        "There are no taxes or other fees, so what is the total to pay?",
    )

    def answer(self, solve: Solve) -> Value:
        until = solve(DueDate(self.dated, self.window))
        goods: Decimal = solve(AmountDue(self.amount, self.rate, until, self.paid))
        return goods + self.shipping


class SendPaymentBy(Question):
    """Net terms, rolled back on one calendar, less a transfer on another, seen from a third zone."""

    name = "send_payment_by"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.HARD,)

    trade = Choice(("steel", "packaging", "software", "freight"))
    other = Choice(("catering", "cleaning", "stationery", "security"))
    bank = Choice(places.HOLIDAY_OFFICES)
    supplier = Choice(
        lambda q: [
            office
            for office in places.HOLIDAY_OFFICES + places.OTHER_WEEK_OFFICES[:2]
            if office.calendar != q.bank.calendar
        ]
    )
    season = Choice(lambda q: q.bank.holidays)

    opening = Opening(
        "This is our chat about the {q.trade} invoice. We pay it by transfer from our bank in {q.bank.city.name}, which takes more than a day, and our treasurer, who is travelling, has to release it by the bank's daily cut-off.",
        "Our treasurer is travelling and has to release the transfer for the {q.trade} invoice. It goes through our bank in {q.bank.city.name}, which has a daily cut-off and never delivers the same day. Here is the thread.",
    )
    dated = Fact(
        DATE,
        lambda q: days(q.season, -42, -24),
        "the {q.trade} invoice is dated {}",
        "the {q.trade} invoice was issued on {}",
        called="invoice date",
        asks="which day the {q.trade} invoice is dated",
    )
    net = Fact(
        COUNT,
        (28, 30, 35, 40, 45, 50),
        "the {q.trade} invoice is due {} calendar days after its date",
        "the {q.trade} supplier allows {} calendar days after the invoice date",
        called="payment terms",
        asks="how many days the {q.trade} supplier allows",
    )
    transfer = Fact(
        COUNT,
        numbers(2, 6),
        "a transfer to the {q.trade} supplier arrives {} bank business days after the day it is released",
        "money for the {q.trade} supplier lands {} bank business days after the day of release",
        called="lead time",
        asks="how many business days a transfer to the {q.trade} supplier takes",
    )
    cut_off = Fact(
        CLOCK,
        times(11, 17, 30),
        "the bank's cut-off for releasing the {q.trade} transfer is {} bank time",
        "on any of its business days the bank takes the {q.trade} transfer until {} bank time",
        called="deadline time",
        asks="what time the bank's cut-off for the {q.trade} transfer is",
        on="dated",
    )
    treasurer = Fact(
        PLACE,
        lambda q: places.far_from(q.bank.city),
        "the treasurer will be in {} the whole time",
        "the treasurer is working from {} for the whole period",
        called="other party's city",
        asks="where the treasurer will be",
    )
    other_dated = Distractor(
        DATE,
        lambda q: days(q.season, -45, -15),
        "the {q.other} firm's invoice, which someone else pays, is dated {}",
        asks="which day the {q.other} firm's invoice, which someone else pays, is dated",
    )
    other_net = Distractor(
        COUNT,
        (14, 21, 30, 45, 60),
        "the {q.other} firm allows {} days on its own invoices",
        asks="how many days the {q.other} firm allows on its own invoices",
    )
    other_cut_off = Distractor(
        CLOCK,
        times(11, 18, 30),
        "the {q.other} firm's front desk shuts at {}",
        asks="what time the {q.other} firm's front desk shuts",
        on="other_dated",
    )
    auditor = Distractor(
        PLACE,
        places.CITIES,
        "our auditor, who has no part in this, will be in {}",
        asks="where our auditor, who has no part in this, will be",
    )
    supplier_week = Convention(
        "The {q.trade} supplier works {q.supplier.days}.",
        "Business days at the {q.trade} supplier are {q.supplier.days}.",
    )
    moves = Convention(
        "If the due date is a day off for the supplier, it moves back to their previous business day.",
        "A due date on which the supplier is closed is brought forward to their last business day before it.",
    )
    bank_week = Convention(
        "The bank works {q.bank.days}.", "The bank's business days are {q.bank.days}."
    )
    on_time = Convention(
        "The money is on time if it arrives on or before the due date, and a transfer can only be released on a bank business day.",
        "Transfers are released on bank business days only, and arriving on the due date or any earlier day is fine.",
    )
    ask = Closing(
        "What is the last moment to release the {q.trade} transfer, in the treasurer's local date and time?",
        "In the treasurer's local date and time, when is the last bank cut-off that still gets the {q.trade} invoice paid on time?",
    )

    def answer(self, solve: Solve) -> Value:
        bank, supplier = self.bank, self.supplier
        due = solve(DueDate(self.dated, self.net))
        due = solve(RollDate(due, "preceding", supplier.weekend, (), supplier.calendar))
        arrives = solve(RollDate(due, "preceding", bank.weekend, (), bank.calendar))
        day = solve(AddBusinessDays(arrives, -self.transfer, bank.weekend, (), bank.calendar))
        last: datetime = solve(
            Convert(datetime.combine(day, self.cut_off), bank.city.zone, self.treasurer.zone)
        )
        return last


QUESTIONS = (NetDays, EndOfMonth, WeekendRoll, EarlyDiscount, SendPaymentBy)
