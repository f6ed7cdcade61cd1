"""How long there is between two things, and when a span runs out."""

from datetime import date

from invented_oclock.scenarios.scheduling.readback.grammar import Fact, Grammar
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.scenarios.scheduling.readback.worksheet import Worksheet
from invented_oclock.solvers.problems import DaysBetween, DueDate, MinutesBetween


def _days_until(sheet: Worksheet) -> int:
    return sheet.solve(int, DaysBetween(sheet.day("start"), sheet.day("end")))


def _last_valid_day(sheet: Worksheet) -> date:
    days = sheet.number("length") - (1 if sheet.text("day_one") == "day" else 0)
    return sheet.solve(date, DueDate(sheet.day("activated"), days))


def _night_shift(sheet: Worksheet) -> int:
    zone, next_day = sheet.zone("city"), sheet.solve(date, DueDate(sheet.day("day"), 1))
    shift = MinutesBetween(sheet.at("day", "starts"), zone, sheet.at(next_day, "ends"), zone)
    return sheet.solve(int, shift) - sheet.number("rest")


def _time_left(sheet: Worksheet) -> int:
    gets, due = sheet.at("gets", "gets_time"), sheet.at("due", "due_time")
    return sheet.solve(int, MinutesBetween(gets, sheet.zone("home"), due, sheet.zone("away")))


_DAYS_UNTIL = Grammar(
    parts={
        "opening": [
            "I want to know how long we have between the {start} and the {end}",
            "I'm making a countdown from the {start} to the {end}",
        ],
        "rule for which days count": [
            "the day after the {start} counts as one, and the day of the {end} is counted too",
            "count the day of the {end}, but not the day of the {start}",
        ],
        "question": [
            "how many days after the {start} is the {end}",
            "how many days is it from the {start} to the {end}",
        ],
    },
    facts={
        "start": Fact(
            DATE,
            "the date of the {start} is @",
            "the {start} is on @",
            topic="which day the {start} is",
        ),
        "end": Fact(DATE, "the {end} is (on|set for) @", topic="which day the {end} is"),
        "friends": Fact(COUNT, "I've invited @ people along", "I've told @ friends about it"),
        "birthday": Fact(
            DATE,
            "my aunt (arrives for a visit|comes to stay) on @",
            topic="which day my aunt comes to stay",
        ),
    },
    answer=_days_until,
)

_LAST_VALID_DAY = Grammar(
    parts={
        "opening": [
            "I want a reminder for when my {product}, which starts on activation, runs out",
            "my {product} only runs for a fixed number of days once it's activated",
        ],
        "rule for day one": [
            "day one is the {day_one:day|day after} it is activated, and every calendar day counts",
            "they count calendar days, with the {day_one:day|day after} it is activated as day one",
        ],
        "question": [
            "on what date is its final valid day",
            "what is the last date on which it is still valid",
        ],
    },
    facts={
        "activated": Fact(
            DATE,
            "it gets activated on @",
            "the activation date is @",
            topic="which day it gets activated",
        ),
        "length": Fact(
            COUNT,
            "the {product} (is valid for|lasts) @ days",
            topic="how many days it is valid for",
        ),
        "advert": Fact(
            DATE,
            "I first saw (an advert for it|it advertised) on @",
            topic="which day I first saw it advertised",
        ),
        "points": Fact(
            COUNT, "it earned me @ loyalty points", topic="how many loyalty points it earned me"
        ),
    },
    answer=_last_valid_day,
)

_NIGHT_SHIFT = Grammar(
    parts={
        "opening": [
            "I'm filling in my timesheet for a night shift at an? {employer}, "
            "which includes an unpaid break",
            "I'm working one overnight shift at an? {employer}, with an unpaid break",
        ],
        "rule for what is paid": [
            "pay covers the real time elapsed between those local clock times, minus the break",
            "times are by the local clock, "
            "and I'm paid for the time that really passes, less the break",
        ],
        "question": ["how long will I be paid for", "how much paid time is that"],
    },
    facts={
        "city": Fact(CITY, "the (job|{employer}) is in @"),
        "day": Fact(DATE, "(I go in|the shift starts) on @"),
        "starts": Fact(TIME, "I clock in at @", "my start time is @", topic="what time I clock in"),
        "ends": Fact(
            TIME,
            "I clock out the next day at @",
            "I finish at @ the next day",
            topic="what time I clock out",
        ),
        "rest": Fact(
            LENGTH, "I get @ for the break", "the break lasts @", topic="how long the break lasts"
        ),
        "commute": Fact(
            LENGTH,
            "(getting there in my own time|my unpaid commute) takes @",
            topic="how long my unpaid commute takes",
        ),
        "meeting": Fact(
            TIME,
            "the day staff's weekly meeting starts at @",
            topic="what time the day staff's weekly meeting starts",
        ),
    },
    answer=_night_shift,
)

_TIME_LEFT = Grammar(
    parts={
        "opening": [
            "a company in another time zone is sending me the files for an? {job} "
            "with a tight deadline",
            "I'm preparing an? {job} for a company in another time zone, "
            "and can't start until I get the files",
        ],
        "question": [
            "counting day and night, how long do I have from getting the files to the deadline",
            "how much time really passes between getting the files and the deadline",
        ],
    },
    facts={
        "home": Fact(
            CITY, "(I'll be working|I'm spending that week) in @", topic="where I'll be working"
        ),
        "gets": Fact(
            DATE,
            "by my calendar the files arrive on @",
            "I get the files on @, my time",
            topic="which day I get the files",
        ),
        "gets_time": Fact(
            TIME,
            "(the files become available|the files reach me) at @ my time",
            topic="what time the files reach me",
        ),
        "away": Fact(CITY, "(the company|their office) is in @", topic="where the company is"),
        "due": Fact(
            DATE,
            "by their calendar the deadline is on @",
            "the work is due on @, their time",
            topic="which day the work is due",
        ),
        "due_time": Fact(
            TIME,
            "(the deadline is|they need it) at @ their time",
            topic="what time the deadline is",
        ),
        "briefing": Fact(
            LENGTH,
            "our briefing call last month took @",
            "we spent @ on the briefing call last month",
        ),
        "pays": Fact(DATE, "they'll pay me on @", topic="which day they'll pay me"),
        "gym": Fact(TIME, "my gym opens at @", topic="what time my gym opens"),
        "bank": Fact(
            CITY,
            "the friend who referred me lives in @",
            topic="where the friend who referred me lives",
        ),
    },
    answer=_time_left,
)

GRAMMARS = {
    "days_until": _DAYS_UNTIL,
    "last_valid_day": _LAST_VALID_DAY,
    "night_shift": _NIGHT_SHIFT,
    "time_left": _TIME_LEFT,
}
