"""How long a lawyer has between landing and a tribunal's deadline."""

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.solvers.problems import MinutesBetween


def _answer(facts: StatedFacts) -> int:
    due = facts.at(facts.add_business_days(facts.day("served"), facts.number("allowed")), "closes")
    departs = facts.at("flies", "departs")
    from_take_off = MinutesBetween(departs, facts.zone("origin"), due, facts.zone("tribunal"))
    return facts.solve(int, from_take_off) - facts.number("flight")


GRAMMAR = Grammar(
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
    answer=_answer,
)
