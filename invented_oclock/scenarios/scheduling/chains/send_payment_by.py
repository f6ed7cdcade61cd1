"""Net terms, rolled back on one calendar, less a transfer on another, seen from a third zone."""

from datetime import datetime

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, PLACE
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
from invented_oclock.scenarios.scheduling.ranges import days, numbers, times
from invented_oclock.solvers.problems import (
    AddBusinessDays,
    Convert,
    DueDate,
    RollDate,
)


class SendPaymentBy(Question):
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
