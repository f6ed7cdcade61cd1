"""Counting working days: named holiday calendars, cut-off hours and other weekends."""

from datetime import date, datetime, time

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, PLACE
from invented_oclock.scenarios.scheduling.places import Office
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
from invented_oclock.scenarios.scheduling.ranges import ANY_DAY, days, numbers, times, workdays
from invented_oclock.solvers.problems import AddBusinessDays, Convert, CountBusinessDays, RollDate


def add_business_days(solve: Solve, office: Office, start: date, count: int) -> date:
    day: date = solve(AddBusinessDays(start, count, office.weekend, (), office.calendar))
    return day


def received_on(solve: Solve, office: Office, sent: datetime, cut_off: time) -> date:
    if sent.time() > cut_off:
        return add_business_days(solve, office, sent.date(), 1)
    day: date = solve(RollDate(sent.date(), "following", office.weekend, (), office.calendar))
    return day


class AtAnOffice(Question):
    """A medium question has another weekend, or falls near one of its calendar's holidays."""

    office = Choice(
        lambda q: (
            places.PLAIN_OFFICES if q.easy else places.HOLIDAY_OFFICES + places.OTHER_WEEK_OFFICES
        )
    )
    season = Choice(lambda q: q.office.holidays or ANY_DAY)

    def workdays(self, first: int, last: int) -> tuple[date, ...]:
        every = workdays(self.season, first, last, self.office.weekend)
        return tuple(day for day in every if day not in self.office.holidays)


class DeliveryDate(AtAnOffice):
    name = "delivery_date"
    answer_type = AnswerType.DATE

    goods = Choice(
        ("a desk", "a bicycle", "a wedding album", "a pair of glasses", "a replacement laptop")
    )

    opening = Opening(
        "I've ordered {q.goods} from a shop in {q.office.city.name}.",
        "A shop in {q.office.city.name} is sending me {q.goods}.",
    )
    ordered = Fact(
        DATE,
        lambda q: q.workdays(-9, -1),
        "I placed the order on {}",
        "my order went in on {}",
        called="order date",
        asks="which day I placed the order",
    )
    lead = Fact(
        COUNT,
        lambda q: numbers(2, 8) if q.easy else numbers(5, 14),
        "delivery takes {} business days",
        "they deliver {} business days after the order",
        called="lead time",
        asks="how many business days delivery takes",
    )
    sale_ends = Distractor(
        DATE,
        lambda q: days(q.season, 5, 40),
        "their sale ends on {}",
        "the last day of their sale is {}",
        asks="which day their sale ends",
    )
    returns = Distractor(
        COUNT,
        (7, 10, 14, 21, 28, 30),
        "they allow {} days for returns",
        "the returns window is {} days",
        asks="how many days they allow for returns",
    )
    week = Convention("Their business days are {q.office.days}.", "The shop works {q.office.days}.")
    counting = Convention(
        "The day of the order doesn't count.", "Day one is the first business day after the order."
    )
    ask = Closing("On what date will it be delivered?", "What date should I expect the delivery?")

    def answer(self, solve: Solve) -> Value:
        return add_business_days(solve, self.office, self.ordered, self.lead)


class CutOff(AtAnOffice):
    name = "cut_off"
    answer_type = AnswerType.DATE

    what = Choice(("transfer", "refund request", "withdrawal request", "card application"))

    opening = Opening(
        "I sent a {q.what} to my bank here in {q.office.city.name}.",
        "My bank here in {q.office.city.name} is handling a {q.what} for me.",
    )
    sent = Fact(
        DATE,
        lambda q: q.workdays(-8, -1),
        "I submitted the {q.what} on {}",
        "the {q.what} was sent on {}",
        called="order date",
        asks="which day I submitted the {q.what}",
    )
    sent_time = Fact(
        CLOCK, times(11 + 1 / 6, 19, 15), "I pressed send at {}", "the time on my receipt is {}"
    )
    cut_off = Fact(
        CLOCK, times(12, 17, 30), "the bank's daily cut-off is {}", "their cut-off time is {}"
    )
    lead = Fact(
        COUNT,
        numbers(2, 7),
        "the {q.what} completes {} business days after the day it counts as received",
        "processing takes {} business days, starting the business day after it counts as received",
        called="lead time",
        asks="how many business days processing takes",
    )
    statement = Distractor(
        DATE,
        lambda q: days(q.season, 10, 35),
        "my next statement comes on {}",
        "the bank sends my next statement on {}",
        asks="which day my next statement comes",
    )
    years = Distractor(
        COUNT,
        numbers(2, 12),
        "I've been their customer for {} years",
        asks="how many years I've been their customer",
    )
    week = Convention(
        "The bank's business days are {q.office.days}.", "The bank works {q.office.days}."
    )
    late = Convention(
        "Anything sent by the cut-off on a business day counts as received that day, and anything else on the next business day.",
        "A request counts as received the same day if it makes the cut-off on a business day, and otherwise on the next business day.",
    )
    ask = Closing("On what date will it be completed?", "What date will processing finish?")

    def answer(self, solve: Solve) -> Value:
        sent = datetime.combine(self.sent, self.sent_time)
        received = received_on(solve, self.office, sent, self.cut_off)
        return add_business_days(solve, self.office, received, self.lead)


class LeaveDays(AtAnOffice):
    name = "leave_days"
    answer_type = AnswerType.INTEGER

    why = Choice(("a family wedding", "a hiking trip", "a house move", "my exams"))

    opening = Opening(
        "I work in {q.office.city.name} and I'm taking time off for {q.why}.",
        "I'm booking leave from my job in {q.office.city.name} for {q.why}.",
    )
    first = Fact(
        DATE,
        lambda q: q.workdays(-10, -1),
        "my leave starts on {}",
        "my first day off is {}",
        called="start date",
        asks="which day my leave starts",
    )
    last = Fact(
        DATE,
        lambda q: q.workdays(1, 9 if q.easy else 18),
        "my last day off is {}",
        "I'm away up to and including {}",
        called="end date",
        asks="which day my leave ends",
    )
    last_year = Distractor(
        COUNT,
        numbers(4, 24),
        "I took {} days off last year",
        "last year I used {} days of leave",
        asks="how many days I took off last year",
    )
    approved = Distractor(
        DATE,
        lambda q: q.workdays(-45, -20),
        "my manager approved it on {}",
        "I got the approval on {}",
        asks="which day my manager approved it",
    )
    week = Convention("My working days are {q.office.days}.", "We work {q.office.days}.")
    counting = Convention(
        "Only working days use up leave, and the first and last day both count.",
        "Leave is charged for working days only, including the first day and the last.",
    )
    ask = Closing(
        "How many days of leave will this use?", "How many days of leave do I have to book?"
    )

    def answer(self, solve: Solve) -> Value:
        office = self.office
        count: int = solve(
            CountBusinessDays(self.first, self.last, office.weekend, (), office.calendar)
        )
        return count


class SubmitBy(AtAnOffice):
    name = "submit_by"
    answer_type = AnswerType.DATE

    event = Choice(("hearing", "inspection", "audit", "committee meeting"))

    opening = Opening(
        "An office in {q.office.city.name} needs my documents ahead of the {q.event}.",
        "I have to hand in documents to an office in {q.office.city.name} some days before the {q.event}.",
    )
    day = Fact(
        DATE,
        lambda q: q.workdays(1, 9),
        "the {q.event} is on {}",
        "the {q.event} is set for {}",
        called="event date",
        asks="which day the {q.event} is",
    )
    notice = Fact(
        COUNT,
        lambda q: numbers(2, 7) if q.easy else numbers(5, 14),
        "the documents are due {} business days before the {q.event}",
        "they want everything {} business days before the {q.event}",
        called="lead time",
        asks="how many business days ahead the documents are due",
    )
    letter = Distractor(
        DATE,
        lambda q: q.workdays(-55, -28),
        "their letter reached me on {}",
        "I got their letter on {}",
        asks="which day their letter reached me",
    )
    pages = Distractor(
        COUNT,
        numbers(3, 20),
        "the form has {} pages",
        "the form runs to {} pages",
        asks="how many pages the form has",
    )
    week = Convention(
        "The office's business days are {q.office.days}.", "The office works {q.office.days}."
    )
    counting = Convention(
        "Handing in on the last business day before the {q.event} would count as one business day before.",
        "They count backwards, with the last business day before the {q.event} as day one.",
    )
    ask = Closing(
        "What is the last date I can hand them in?", "On what date are the documents due?"
    )

    def answer(self, solve: Solve) -> Value:
        return add_business_days(solve, self.office, self.day, -self.notice)


class OverseasOrder(Question):
    """A cut-off in another zone, then business days on two countries' calendars."""

    name = "overseas_order"
    answer_type = AnswerType.DATE
    difficulties = (Difficulty.HARD,)

    part = Choice(("pump", "projector", "scanner", "compressor"))
    other = Choice(("chairs", "uniforms", "banners", "cables"))
    supplier = Choice(places.HOLIDAY_OFFICES)
    courier = Choice(
        lambda q: [
            office
            for office in places.HOLIDAY_OFFICES + places.OTHER_WEEK_OFFICES
            if office.calendar != q.supplier.calendar
        ]
    )
    season = Choice(lambda q: q.supplier.holidays)

    opening = Opening(
        "This is our chat about a {q.part} that our buyer ordered while travelling. The supplier in {q.supplier.city.name} dispatches it, and a courier then brings it to us in {q.courier.city.name}.",
        "While on a trip, our buyer ordered a {q.part} from a supplier in {q.supplier.city.name}, and after dispatch a courier takes it to our {q.courier.city.name} office. Here is the thread.",
    )
    buyer = Fact(
        PLACE,
        lambda q: places.far_from(q.supplier.city),
        "the buyer ordered the {q.part} from a hotel in {}",
        "the buyer was in {} when ordering the {q.part}",
    )
    ordered = Fact(
        DATE,
        lambda q: days(q.season, -8, 0),
        "by the buyer's local date the {q.part} was ordered on {}",
        "the {q.part} order was placed on {}, going by the buyer's local date",
        called="order date",
        asks="which day the {q.part} was ordered",
    )
    ordered_time = Fact(
        CLOCK,
        times(7 + 1 / 6, 23, 30),
        "the buyer's local time was {} when the {q.part} order went in",
        "the {q.part} order was placed at {} by the buyer's local clock",
    )
    cut_off = Fact(
        CLOCK,
        times(12, 17, 30),
        "the {q.part} supplier's daily cut-off is {} their time",
        "the {q.part} supplier has a cut-off of {} their time",
    )
    lead = Fact(
        COUNT,
        numbers(3, 10),
        "the {q.part} is dispatched {} supplier business days after the order counts as received",
        "dispatch of the {q.part} comes {} supplier business days after the order counts as received",
        called="lead time",
        asks="how many business days the supplier takes to dispatch the {q.part}",
    )
    transit = Fact(
        COUNT,
        numbers(3, 9),
        "the courier delivers the {q.part} {} of its own business days after dispatch",
        "the {q.part} arrives {} courier business days after dispatch",
        called="lead time",
        asks="how many business days the courier takes with the {q.part}",
    )
    other_ordered = Distractor(
        DATE,
        lambda q: days(q.season, -14, 6),
        "the {q.other}, from a different firm, were ordered on {}",
        asks="which day the {q.other}, from a different firm, were ordered",
    )
    other_lead = Distractor(
        COUNT,
        numbers(2, 12),
        "the unrelated firm making our {q.other} takes {} business days to dispatch",
        asks="how many business days the unrelated firm making our {q.other} takes to dispatch",
    )
    other_cut_off = Distractor(
        CLOCK, times(11, 18, 30), "the unrelated firm making our {q.other} has a cut-off of {}"
    )
    supplier_week = Convention(
        "The {q.part} supplier works {q.supplier.days}.",
        "Business days at the {q.part} supplier are {q.supplier.days}.",
    )
    courier_week = Convention(
        "The courier works {q.courier.days}.", "Business days for the courier are {q.courier.days}."
    )
    late = Convention(
        "An order that makes the cut-off on a supplier business day counts as received that day, and any other on their next business day.",
        "The supplier counts an order as received the same day if it makes the cut-off on a business day, and otherwise on the next business day.",
    )
    counting = Convention(
        "Neither count includes the day it starts from.",
        "The day of receipt and the day of dispatch are each day zero of the count that follows.",
    )
    ask = Closing(
        "On what date will the {q.part} reach us?",
        "What date will the courier deliver the {q.part}?",
    )

    def answer(self, solve: Solve) -> Value:
        local = datetime.combine(self.ordered, self.ordered_time)
        sent = solve(Convert(local, self.buyer.zone, self.supplier.city.zone))
        received = received_on(solve, self.supplier, sent, self.cut_off)
        dispatched = add_business_days(solve, self.supplier, received, self.lead)
        return add_business_days(solve, self.courier, dispatched, self.transit)


QUESTIONS = (DeliveryDate, CutOff, LeaveDays, SubmitBy, OverseasOrder)
