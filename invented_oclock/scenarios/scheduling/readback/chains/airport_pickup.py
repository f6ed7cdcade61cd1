"""When a driver sets off to meet the last of a series of flights."""

from datetime import datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import (
    CITY,
    COUNT,
    DATE,
    EVERY,
    LENGTH,
    TIME,
)
from invented_oclock.solvers.problems import Arrive


def _answer(facts: StatedFacts) -> datetime:
    rule = f"FREQ=WEEKLY;INTERVAL={facts.number('every')}"
    departs = facts.at(
        facts.occurrence(facts.day("first"), rule, facts.number("visits")), "departs"
    )
    minutes = facts.total("flight", "passport") - facts.number("drive")
    return facts.solve(datetime, Arrive(departs, facts.zone("origin"), minutes, facts.zone("site")))


GRAMMAR = Grammar(
    parts={
        "opening+meeting point": [
            "{guest} flies in to our site for a series of visits, each time on the same "
            "direct flight, and is met by our driver after passport control",
        ],
        "opening": [
            "this is our chat about {guest}, who makes a series of visits to our site, "
            "always on the same direct flight",
        ],
        "meeting point": ["our driver waits at the arrivals exit, after passport control"],
        "rule for waiting": [
            "the driver should reach the exit at the same moment as {guest}",
            "we time it so that neither the driver nor {guest} has to wait",
        ],
        "question+clock to answer by": [
            "for {guest}'s last visit, at what local date and time should the driver leave the site"
        ],
        "question": [
            "when does the driver set off from the site to collect {guest} for the final visit"
        ],
        "clock to answer by": ["I need the local date and time"],
    },
    asides=["here is the team's thread"],
    facts={
        "origin": ReadFact(
            CITY, "{guest}( flies from|'s flight starts in) @", topic="where {guest} flies from"
        ),
        "site": ReadFact(
            CITY, "(our site|the site that {guest} visits) is in @", topic="where the site is"
        ),
        "first": ReadFact(
            DATE,
            "{guest}( takes off for the first visit|'s first flight leaves) on @, local date",
            topic="which day {guest}'s first flight leaves",
        ),
        "every": ReadFact(
            EVERY,
            "{guest}( makes the trip|'s visits repeat) @",
            topic="how often {guest} makes the trip",
        ),
        "visits": ReadFact(
            COUNT,
            "{guest} is making @ visits in all",
            "{guest}'s contract covers @ visits in all",
            topic="how many visits {guest} is making",
        ),
        "departs": ReadFact(
            TIME,
            "{guest}( always takes off|'s flight always departs) at @ local time",
            topic="what time {guest}'s flight departs",
        ),
        "flight": ReadFact(
            LENGTH,
            "{guest}( is in the air for|'s flight lasts) @",
            topic="how long {guest}'s flight lasts",
        ),
        "passport": ReadFact(
            LENGTH,
            "{guest} needs @ from landing to reach the exit",
            "{guest} clears passport control and reaches the exit @ after landing",
            topic="how long {guest} needs from landing to reach the exit",
        ),
        "drive": ReadFact(
            LENGTH,
            "our driver needs @ from the site to the arrivals exit",
            "the arrivals exit is @ from the site for our driver",
            topic="how long our driver needs to get there",
        ),
        "other_origin": ReadFact(
            CITY,
            "{other} flies to the trade fair from @",
            topic="where {other} flies to the trade fair from",
        ),
        "other_day": ReadFact(
            DATE,
            "{other} leaves for the trade fair on @",
            topic="which day {other} leaves for the trade fair",
        ),
        "other_every": ReadFact(
            EVERY,
            "{other} visits our other factory @",
            topic="how often {other} visits our other factory",
        ),
        "other_visits": ReadFact(
            COUNT, "{other} made @ visits last year", topic="how many visits {other} made last year"
        ),
        "other_departs": ReadFact(
            TIME,
            "{other} takes off for the trade fair at @ local time",
            "{other}'s flight to the trade fair departs at @ local time",
            topic="what time {other}'s flight to the trade fair departs",
        ),
        "other_flight": ReadFact(
            LENGTH,
            "{other}'s flight to the trade fair lasts @",
            topic="how long {other}'s flight to the trade fair lasts",
        ),
    },
    answer=_answer,
)
