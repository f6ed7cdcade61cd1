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
from invented_oclock.scenarios.scheduling.ranges import ANY_DAY, SETTLED_DAYS, days, numbers, times
from invented_oclock.solvers.problems import DaysBetween, DueDate, MinutesBetween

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


QUESTIONS = (DaysUntil, LastValidDay, NightShift, TimeLeft)
