"""How long there is between two things, and when a span runs out."""

from datetime import date

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.solvers.problems import DaysBetween, DueDate, MinutesBetween


def _days_until(facts: StatedFacts) -> int:
    return facts.solve(int, DaysBetween(facts.day("start"), facts.day("end")))


def _last_valid_day(facts: StatedFacts) -> date:
    days = facts.number("length") - (1 if facts.text("day_one") == "day" else 0)
    return facts.solve(date, DueDate(facts.day("activated"), days))


def _night_shift(facts: StatedFacts) -> int:
    zone, next_day = facts.zone("city"), facts.solve(date, DueDate(facts.day("day"), 1))
    shift = MinutesBetween(facts.at("day", "starts"), zone, facts.at(next_day, "ends"), zone)
    return facts.solve(int, shift) - facts.number("rest")


def _time_left(facts: StatedFacts) -> int:
    gets, due = facts.at("gets", "gets_time"), facts.at("due", "due_time")
    return facts.solve(int, MinutesBetween(gets, facts.zone("home"), due, facts.zone("away")))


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
        "start": ReadFact(
            DATE,
            "the date of the {start} is @",
            "the {start} is on @",
            topic="which day the {start} is",
        ),
        "end": ReadFact(DATE, "the {end} is (on|set for) @", topic="which day the {end} is"),
        "friends": ReadFact(COUNT, "I've invited @ people along", "I've told @ friends about it"),
        "birthday": ReadFact(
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
        "activated": ReadFact(
            DATE,
            "it gets activated on @",
            "the activation date is @",
            topic="which day it gets activated",
        ),
        "length": ReadFact(
            COUNT,
            "the {product} (is valid for|lasts) @ days",
            topic="how many days it is valid for",
        ),
        "advert": ReadFact(
            DATE,
            "I first saw (an advert for it|it advertised) on @",
            topic="which day I first saw it advertised",
        ),
        "points": ReadFact(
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
        "city": ReadFact(CITY, "the (job|{employer}) is in @"),
        "day": ReadFact(DATE, "(I go in|the shift starts) on @"),
        "starts": ReadFact(
            TIME, "I clock in at @", "my start time is @", topic="what time I clock in"
        ),
        "ends": ReadFact(
            TIME,
            "I clock out the next day at @",
            "I finish at @ the next day",
            topic="what time I clock out",
        ),
        "rest": ReadFact(
            LENGTH, "I get @ for the break", "the break lasts @", topic="how long the break lasts"
        ),
        "commute": ReadFact(
            LENGTH,
            "(getting there in my own time|my unpaid commute) takes @",
            topic="how long my unpaid commute takes",
        ),
        "meeting": ReadFact(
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
        "home": ReadFact(
            CITY, "(I'll be working|I'm spending that week) in @", topic="where I'll be working"
        ),
        "gets": ReadFact(
            DATE,
            "by my calendar the files arrive on @",
            "I get the files on @, my time",
            topic="which day I get the files",
        ),
        "gets_time": ReadFact(
            TIME,
            "(the files become available|the files reach me) at @ my time",
            topic="what time the files reach me",
        ),
        "away": ReadFact(CITY, "(the company|their office) is in @", topic="where the company is"),
        "due": ReadFact(
            DATE,
            "by their calendar the deadline is on @",
            "the work is due on @, their time",
            topic="which day the work is due",
        ),
        "due_time": ReadFact(
            TIME,
            "(the deadline is|they need it) at @ their time",
            topic="what time the deadline is",
        ),
        "briefing": ReadFact(
            LENGTH,
            "our briefing call last month took @",
            "we spent @ on the briefing call last month",
        ),
        "pays": ReadFact(DATE, "they'll pay me on @", topic="which day they'll pay me"),
        "gym": ReadFact(TIME, "my gym opens at @", topic="what time my gym opens"),
        "bank": ReadFact(
            CITY,
            "the friend who referred me lives in @",
            topic="where the friend who referred me lives",
        ),
    },
    answer=_time_left,
)


def _time_to_respond(facts: StatedFacts) -> int:
    due = facts.at(facts.add_business_days(facts.day("served"), facts.number("allowed")), "closes")
    departs = facts.at("flies", "departs")
    from_take_off = MinutesBetween(departs, facts.zone("origin"), due, facts.zone("tribunal"))
    return facts.solve(int, from_take_off) - facts.number("flight")


# How long a lawyer has between landing and a tribunal's deadline.
_TIME_TO_RESPOND = Grammar(
    parts={
        "opening+tribunal": [
            "we have until a set day and hour to answer a notice in the {case} case "
            "at a tribunal in {tribunal:city}, and our lawyer first has a flight home",
        ],
        "opening": ["this is our chat about the {case} case"],
        "tribunal": [
            "a tribunal in {tribunal:city} is serving a notice that we must answer "
            "by a set day and hour, and our lawyer can only start after a flight home",
        ],
        "business days": ["the tribunal( works|'s business days are) {week:week}"],
        "rule for day one": [
            "day one is the first business day after service",
            "the day of service isn't counted",
        ],
        "question": [
            "counting every hour that really passes, "
            "how long does the {case} lawyer have from landing to the deadline",
            "how much time really passes, day and night, "
            "between the {case} lawyer's landing and the filing deadline",
        ],
    },
    asides=["here is the thread"],
    facts={
        "served": ReadFact(
            DATE,
            "the {case} notice is served on @",
            "the date of service for the {case} notice is @",
            topic="which day the {case} notice is served",
        ),
        "allowed": ReadFact(
            COUNT,
            "the {case} answer is due @ business days after service",
            "we get @ business days from service for the {case} answer",
            topic="how many business days we get for the {case} answer",
        ),
        "closes": ReadFact(
            TIME,
            "on the due day the {case} filing closes at @ tribunal time",
            "the {case} answer must be in by @ tribunal time on the due day",
            topic="what time the {case} filing closes",
        ),
        "origin": ReadFact(
            CITY,
            "the {case} lawyer( flies home from|'s flight starts in) @",
            topic="where the {case} lawyer flies from",
        ),
        "flies": ReadFact(
            DATE,
            "the {case} lawyer( flies|'s flight leaves) on @, local date",
            topic="which day the {case} lawyer flies",
        ),
        "departs": ReadFact(
            TIME,
            "the {case} lawyer( takes off|'s plane departs) at @ local time",
            topic="what time the {case} lawyer takes off",
        ),
        "flight": ReadFact(
            LENGTH,
            "the {case} lawyer( is in the air for|'s flight lasts) @",
            topic="how long the {case} lawyer's flight lasts",
        ),
        "other_served": ReadFact(
            DATE,
            "the notice in the separate {other} case is served on @",
            topic="which day the notice in the separate {other} case is served",
        ),
        "other_allowed": ReadFact(
            COUNT,
            "the separate {other} case allows @ business days for an answer",
            topic="how many business days the separate {other} case allows for an answer",
        ),
        "other_closes": ReadFact(
            TIME,
            "the court hearing the separate {other} case shuts at @",
            topic="what time the court hearing the separate {other} case shuts",
        ),
        "other_origin": ReadFact(
            CITY,
            "our witness in the separate {other} case flies from @",
            topic="where our witness in the separate {other} case flies from",
        ),
        "other_flight": ReadFact(
            LENGTH,
            "our witness in the separate {other} case has a flight that lasts @",
            topic="how long our witness in the separate {other} case will be flying",
        ),
    },
    answer=_time_to_respond,
)


GRAMMARS = {
    "days_until": _DAYS_UNTIL,
    "last_valid_day": _LAST_VALID_DAY,
    "night_shift": _NIGHT_SHIFT,
    "time_left": _TIME_LEFT,
    "time_to_respond": _TIME_TO_RESPOND,
}
