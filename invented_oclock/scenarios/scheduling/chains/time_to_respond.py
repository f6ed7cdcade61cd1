"""A deadline in business days, against a flight that leaves from another zone."""

from datetime import datetime

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, MINUTES, PLACE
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
from invented_oclock.scenarios.scheduling.ranges import days, numbers, times, workdays
from invented_oclock.solvers.problems import AddBusinessDays, MinutesBetween


class TimeToRespond(Question):
    name = "time_to_respond"
    answer_type = AnswerType.DURATION
    difficulties = (Difficulty.HARD,)

    case = Choice(("patent", "lease", "insurance", "customs"))
    other = Choice(("pension", "trademark", "tax", "planning"))
    office = Choice(places.HOLIDAY_OFFICES)
    holiday = Choice(lambda q: q.office.holidays + q.office.city.clock_changes)

    opening = Opening(
        "This is our chat about the {q.case} case. A tribunal in {q.office.city.name} is serving a notice that we must answer by a set day and hour, and our lawyer can only start after a flight home.",
        "We have until a set day and hour to answer a notice in the {q.case} case at a tribunal in {q.office.city.name}, and our lawyer first has a flight home. Here is the thread.",
    )
    served = Fact(
        DATE,
        lambda q: workdays(q.holiday, -9, -5),
        "the {q.case} notice is served on {}",
        "the date of service for the {q.case} notice is {}",
        called="start date",
        asks="which day the {q.case} notice is served",
    )
    allowed = Fact(
        COUNT,
        numbers(8, 15),
        "the {q.case} answer is due {} business days after service",
        "we get {} business days from service for the {q.case} answer",
        called="lead time",
        asks="how many business days we get for the {q.case} answer",
    )
    closes = Fact(
        CLOCK,
        times(12, 18, 30),
        "on the due day the {q.case} filing closes at {} tribunal time",
        "the {q.case} answer must be in by {} tribunal time on the due day",
        called="deadline time",
        asks="what time the {q.case} filing closes",
    )
    origin = Fact(
        PLACE,
        lambda q: places.flights_from(q.office.city),
        "the {q.case} lawyer flies home from {}",
        "the {q.case} lawyer's flight starts in {}",
        called="departure city",
        asks="where the {q.case} lawyer flies from",
    )
    flies = Fact(
        DATE,
        lambda q: days(q.holiday, -4, -1),
        "the {q.case} lawyer's flight leaves on {}, local date",
        "the {q.case} lawyer flies on {}, local date",
        called="departure date",
        asks="which day the {q.case} lawyer flies",
    )
    departs = Fact(
        CLOCK,
        times(7, 22, 35),
        "the {q.case} lawyer takes off at {} local time",
        "the {q.case} lawyer's plane departs at {} local time",
        called="departure time",
        asks="what time the {q.case} lawyer takes off",
    )
    flight = Fact(
        MINUTES,
        lambda q: places.flight_times(q.origin, q.office.city),
        "the {q.case} lawyer's flight lasts {}",
        "the {q.case} lawyer is in the air for {}",
        called="flight time",
        asks="how long the {q.case} lawyer's flight lasts",
    )
    other_flight = Distractor(
        MINUTES,
        numbers(120, 700, 5),
        "our witness in the separate {q.other} case has a flight that lasts {}",
        asks="how long our witness in the separate {q.other} case will be flying",
    )
    other_served = Distractor(
        DATE,
        lambda q: workdays(q.holiday, -20, 5),
        "the notice in the separate {q.other} case is served on {}",
        asks="which day the notice in the separate {q.other} case is served",
    )
    other_allowed = Distractor(
        COUNT,
        numbers(5, 20),
        "the separate {q.other} case allows {} business days for an answer",
        asks="how many business days the separate {q.other} case allows for an answer",
    )
    other_closes = Distractor(
        CLOCK,
        times(11, 18, 30),
        "the court hearing the separate {q.other} case shuts at {}",
        asks="what time the court hearing the separate {q.other} case shuts",
    )
    other_origin = Distractor(
        PLACE,
        places.CITIES,
        "our witness in the separate {q.other} case flies from {}",
        asks="where our witness in the separate {q.other} case flies from",
    )
    week = Convention(
        "The tribunal works {q.office.days}.", "The tribunal's business days are {q.office.days}."
    )
    counting = Convention(
        "The day of service isn't counted.", "Day one is the first business day after service."
    )
    ask = Closing(
        "How much time really passes, day and night, between the {q.case} lawyer's landing and the filing deadline?",
        "Counting every hour that really passes, how long does the {q.case} lawyer have from landing to the deadline?",
    )

    def answer(self, solve: Solve) -> Value:
        office = self.office
        day = solve(AddBusinessDays(self.served, self.allowed, office.weekend, (), office.calendar))
        start, end = datetime.combine(self.flies, self.departs), datetime.combine(day, self.closes)
        from_take_off: int = solve(MinutesBetween(start, self.origin.zone, end, office.city.zone))
        return from_take_off - self.flight
