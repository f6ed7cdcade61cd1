"""A cut-off in another zone, then business days on two countries' calendars."""

from datetime import datetime

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.families.business_days import (
    add_business_days,
    received_on,
)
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
from invented_oclock.solvers.problems import Convert


class OverseasOrder(Question):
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
