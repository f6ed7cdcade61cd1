"""How long is it? Days, leap years, and real time across a clock change."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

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
from invented_oclock.scenarios.scheduling.ranges import (
    ANY_DAY,
    SETTLED_DAYS,
    days,
    numbers,
    times,
    workdays,
)
from invented_oclock.solvers.problems import AddBusinessDays, DaysBetween, DueDate, MinutesBetween

_BEFORE_A_LEAP_DAY = days(date(2028, 2, 29), -75, -22)


class Wait(NamedTuple):
    start: str
    end: str


class DaysUntil(Question):
    name = "days_until"
    answer_type = AnswerType.INTEGER

    wait = Choice(
        (
            Wait("engagement party", "wedding"),
            Wait("first rehearsal", "premiere"),
            Wait("mock exam", "final exam"),
            Wait("first training run", "marathon"),
            Wait("lease signing", "shop opening"),
        )
    )
    season = Choice(lambda q: ANY_DAY if q.easy else _BEFORE_A_LEAP_DAY)

    opening = Opening(
        "I'm making a countdown from the {q.wait.start} to the {q.wait.end}.",
        "I want to know how long we have between the {q.wait.start} and the {q.wait.end}.",
    )
    start = Fact(
        DATE,
        lambda q: days(q.season, 0, 20),
        "the {q.wait.start} is on {}",
        "the date of the {q.wait.start} is {}",
        called="start date",
        asks="which day the {q.wait.start} is",
    )
    end = Fact(
        DATE,
        lambda q: days(q.season, 28, 50) if q.easy else days(q.season, 80, 280, 9),
        "the {q.wait.end} is on {}",
        "the {q.wait.end} is set for {}",
        called="end date",
        asks="which day the {q.wait.end} is",
    )
    friends = Distractor(
        COUNT, numbers(6, 60), "I've told {} friends about it", "I've invited {} people along"
    )
    birthday = Distractor(
        DATE,
        lambda q: days(q.season, 10, 70),
        "my aunt comes to stay on {}",
        "my aunt arrives for a visit on {}",
        asks="which day my aunt comes to stay",
    )
    counting = Convention(
        "The day after the {q.wait.start} counts as one, and the day of the {q.wait.end} is counted too.",
        "Count the day of the {q.wait.end}, but not the day of the {q.wait.start}.",
    )
    ask = Closing(
        "How many days is it from the {q.wait.start} to the {q.wait.end}?",
        "How many days after the {q.wait.start} is the {q.wait.end}?",
    )

    def answer(self, solve: Solve) -> Value:
        count: int = solve(DaysBetween(self.start, self.end))
        return count


class LastValidDay(Question):
    name = "last_valid_day"
    answer_type = AnswerType.DATE

    what = Choice(("rail pass", "parking permit", "gym trial", "travel insurance", "data bundle"))
    season = Choice(lambda q: ANY_DAY if q.easy else _BEFORE_A_LEAP_DAY)
    day_one = Choice(("the day it is activated", "the day after it is activated"))

    opening = Opening(
        "My {q.what} only runs for a fixed number of days once it's activated.",
        "I want a reminder for when my {q.what}, which starts on activation, runs out.",
    )
    activated = Fact(
        DATE,
        lambda q: days(q.season, 0, 20),
        "it gets activated on {}",
        "the activation date is {}",
        called="start date",
        asks="which day it gets activated",
    )
    length = Fact(
        COUNT,
        lambda q: (7, 10, 14, 15, 21, 28, 30) if q.easy else (45, 60, 75, 90, 100, 120, 180),
        "the {q.what} is valid for {} days",
        "the {q.what} lasts {} days",
        called="period of validity",
        asks="how many days it is valid for",
    )
    advert = Distractor(
        DATE,
        lambda q: days(q.season, -40, -4),
        "I first saw it advertised on {}",
        "I first saw an advert for it on {}",
        asks="which day I first saw it advertised",
    )
    points = Distractor(
        COUNT,
        numbers(10, 90, 5),
        "it earned me {} loyalty points",
        asks="how many loyalty points it earned me",
    )
    counting = Convention(
        "Day one is {q.day_one}, and every calendar day counts.",
        "They count calendar days, with {q.day_one} as day one.",
    )
    ask = Closing(
        "What is the last date on which it is still valid?", "On what date is its final valid day?"
    )

    def answer(self, solve: Solve) -> Value:
        last: date = solve(DueDate(self.activated, self.length - ("after" not in self.day_one)))
        return last


class NightShift(Question):
    name = "night_shift"
    answer_type = AnswerType.DURATION

    place = Choice(("hospital", "bakery", "hotel", "data centre", "freight depot"))

    def nights(self) -> tuple[date, ...]:
        if self.easy:
            return SETTLED_DAYS
        return tuple(sunday - timedelta(1) for sunday in self.city.clock_changes)

    opening = Opening(
        "I'm working one overnight shift at a {q.place}, with an unpaid break.",
        "I'm filling in my timesheet for a night shift at a {q.place}, which includes an unpaid break.",
    )
    city = Fact(PLACE, places.CHANGING, "the {q.place} is in {}", "the job is in {}")
    day = Fact(DATE, lambda q: q.nights(), "the shift starts on {}", "I go in on {}")
    starts = Fact(
        CLOCK,
        times(19, 23.5),
        "I clock in at {}",
        "my start time is {}",
        called="start time",
        asks="what time I clock in",
    )
    ends = Fact(
        CLOCK,
        times(5, 8.5, 10),
        "I clock out the next day at {}",
        "I finish at {} the next day",
        called="end time",
        asks="what time I clock out",
    )
    rest = Fact(
        MINUTES,
        (20, 25, 30, 40, 45, 60),
        "the break lasts {}",
        "I get {} for the break",
        called="length of a break",
        asks="how long the break lasts",
    )
    commute = Distractor(
        MINUTES,
        numbers(15, 70, 5),
        "my unpaid commute takes {}",
        "getting there in my own time takes {}",
        asks="how long my unpaid commute takes",
    )
    meeting = Distractor(
        CLOCK,
        times(11, 13),
        "the day staff's weekly meeting starts at {}",
        asks="what time the day staff's weekly meeting starts",
    )
    real_time = Convention(
        "Times are by the local clock, and I'm paid for the time that really passes, less the break.",
        "Pay covers the real time elapsed between those local clock times, minus the break.",
    )
    ask = Closing("How much paid time is that?", "How long will I be paid for?")

    def answer(self, solve: Solve) -> Value:
        start = datetime.combine(self.day, self.starts)
        end = datetime.combine(solve(DueDate(self.day, 1)), self.ends)
        elapsed: int = solve(MinutesBetween(start, self.city.zone, end, self.city.zone))
        return elapsed - self.rest


class TimeLeft(Question):
    name = "time_left"
    answer_type = AnswerType.DURATION
    difficulties = (Difficulty.MEDIUM,)

    work = Choice(("translation", "video edit", "take-home test", "tender"))
    season = Choice(
        lambda _: (
            *places.CITY["Boston"].clock_changes,
            *places.CITY["Paris"].clock_changes,
            *ANY_DAY[::80],
        )
    )

    opening = Opening(
        "I'm preparing a {q.work} for a company in another time zone, and can't start until I get the files.",
        "A company in another time zone is sending me the files for a {q.work} with a tight deadline.",
    )
    home = Fact(
        PLACE,
        places.CITIES,
        "I'll be working in {}",
        "I'm spending that week in {}",
        called="own city",
        asks="where I'll be working",
    )
    gets = Fact(
        DATE,
        lambda q: days(q.season, -3, -1),
        "I get the files on {}, my time",
        "by my calendar the files arrive on {}",
        called="start date",
        asks="which day I get the files",
    )
    gets_time = Fact(
        CLOCK,
        times(8, 12),
        "the files reach me at {} my time",
        "the files become available at {} my time",
        called="start time",
        asks="what time the files reach me",
    )
    away = Fact(
        PLACE,
        lambda q: places.far_from(q.home),
        "the company is in {}",
        "their office is in {}",
        called="other party's city",
        asks="where the company is",
    )
    due = Fact(
        DATE,
        lambda q: days(q.season, 0, 2),
        "the work is due on {}, their time",
        "by their calendar the deadline is on {}",
        called="deadline date",
        asks="which day the work is due",
    )
    due_time = Fact(
        CLOCK,
        times(16, 22, 30),
        "the deadline is at {} their time",
        "they need it at {} their time",
        called="deadline time",
        asks="what time the deadline is",
    )
    briefing = Distractor(
        MINUTES,
        numbers(20, 100, 5),
        "our briefing call last month took {}",
        "we spent {} on the briefing call last month",
    )
    pays = Distractor(
        DATE,
        lambda q: days(q.season, 15, 45),
        "they'll pay me on {}",
        asks="which day they'll pay me",
    )
    gym = Distractor(CLOCK, times(5.5, 7.5), "my gym opens at {}", asks="what time my gym opens")
    bank = Distractor(
        PLACE,
        places.CITIES,
        "the friend who referred me lives in {}",
        asks="where the friend who referred me lives",
    )
    ask = Closing(
        "How much time really passes between getting the files and the deadline?",
        "Counting day and night, how long do I have from getting the files to the deadline?",
    )

    def answer(self, solve: Solve) -> Value:
        start, end = (
            datetime.combine(self.gets, self.gets_time),
            datetime.combine(self.due, self.due_time),
        )
        minutes: int = solve(MinutesBetween(start, self.home.zone, end, self.away.zone))
        return minutes


class TimeToRespond(Question):
    """A deadline in business days, against a flight that leaves from another zone."""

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


QUESTIONS = (DaysUntil, LastValidDay, NightShift, TimeLeft, TimeToRespond)
