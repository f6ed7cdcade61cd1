"""A recurring call, moved by a holiday, seen from another zone."""

from datetime import date, datetime, timedelta

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.families.recurring import nth_date
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, PLACE, WEEKS_APART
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
from invented_oclock.scenarios.scheduling.ranges import numbers, times, workdays
from invented_oclock.solvers.problems import Convert, RollDate


class MovedCall(Question):
    name = "moved_call"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.HARD,)

    topic = Choice(("budget", "roadmap", "safety", "hiring"))
    other = Choice(("marketing", "legal", "design", "sales"))
    office = Choice(places.HOLIDAY_OFFICES)
    holiday = Choice(lambda q: q.office.holidays)
    direction = Choice(tuple(ROLLS))

    def first_days(self) -> list[date]:
        """The last call lands on the holiday often, but not so often that one could bet on it."""
        weeks = (0, 0, 0, 0, 0, -4, -3, -2, -1, 1, 2, 3, 4)
        return [self.holiday - timedelta(weeks=self.every * (self.calls - 1 + n)) for n in weeks]

    opening = Opening(
        "This is our chat about the {q.topic} calls, a series at a fixed interval, hosted by our {q.office.city.name} office with one adviser joining from another time zone.",
        "Our {q.office.city.name} office hosts a series of {q.topic} calls at a fixed interval, and an adviser dials in from another time zone. Here is the thread.",
    )
    every = Fact(
        WEEKS_APART,
        (1, 2, 3, 4),
        "the {q.topic} call repeats {}",
        "we hold the {q.topic} call {}",
        called="repeat interval",
        asks="how often the {q.topic} call repeats",
    )
    calls = Fact(
        COUNT,
        numbers(6, 14),
        "there are {} {q.topic} calls in the series",
        "the {q.topic} series has {} calls in all",
        called="number of repeats",
        asks="how many {q.topic} calls there are",
    )
    first = Fact(
        DATE,
        lambda q: q.first_days(),
        "the first {q.topic} call is scheduled for {}",
        "the {q.topic} series is set to start on {}",
        called="start date",
        asks="which day the first {q.topic} call is",
    )
    starts = Fact(
        CLOCK,
        times(8, 18, 30),
        "the {q.topic} call always starts at {} host time",
        "each {q.topic} call begins at {} by the host's clock",
        called="start time",
        asks="what time the {q.topic} call starts",
        on="first",
    )
    adviser = Fact(
        PLACE,
        lambda q: places.far_from(q.office.city),
        "the {q.topic} adviser is in {}",
        "our {q.topic} adviser joins from {}",
        called="other party's city",
        asks="where the {q.topic} adviser is",
    )
    other_starts = Distractor(
        CLOCK,
        times(8, 18, 30),
        "the {q.other} team's own call starts at {}",
        asks="what time the {q.other} team's own call starts",
        on="other_first",
    )
    other_first = Distractor(
        DATE,
        lambda q: workdays(q.holiday, -90, -30),
        "the {q.other} team's own series starts on {}",
        asks="which day the {q.other} team's own series starts",
    )
    other_every = Distractor(
        WEEKS_APART,
        (1, 2, 3, 4),
        "the {q.other} team holds its own call {}",
        asks="how often the {q.other} team holds its own call",
    )
    other_calls = Distractor(
        COUNT,
        numbers(4, 14),
        "the {q.other} team has booked {} calls of its own",
        asks="how many calls of its own the {q.other} team has booked",
    )
    other_adviser = Distractor(
        PLACE,
        places.CITIES,
        "the {q.other} team's own consultant is in {}",
        asks="where the {q.other} team's own consultant is",
    )
    week = Convention(
        "The host office works {q.office.days}.", "Business days for the host are {q.office.days}."
    )
    moves = Convention(
        "A call that falls on a day off moves to the {q.direction} business day at the same time, and the other calls stay put.",
        "If the host is closed, that one call is held on the {q.direction} business day at the usual time, without shifting the rest.",
    )
    ask = Closing(
        "When does the last {q.topic} call start, in the adviser's local date and time?",
        "What local date and time should the adviser put down for the final {q.topic} call?",
    )

    def answer(self, solve: Solve) -> Value:
        office = self.office
        planned = nth_date(solve, self.first, f"FREQ=WEEKLY;INTERVAL={self.every}", self.calls)
        day = solve(RollDate(planned, ROLLS[self.direction], office.weekend, (), office.calendar))
        local = datetime.combine(day, self.starts)
        theirs: datetime = solve(Convert(local, office.city.zone, self.adviser.zone))
        return theirs
