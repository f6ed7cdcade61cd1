"""When to set off, working back from when to be there."""

from datetime import date, datetime, time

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
from invented_oclock.solvers.problems import Arrive, LeaveBy


def _clock_before(facts: StatedFacts, clock: str, minutes: int) -> time:
    # These questions name no date or zone, so any day will do.
    arrive = facts.at(date(2000, 1, 2), clock)
    return facts.solve(datetime, LeaveBy(arrive, None, minutes, None)).time()


def _catch_departure(facts: StatedFacts) -> time:
    walk = facts.number("walk") if facts.mentions("on_foot") or facts.mentions("walk") else 0
    return _clock_before(facts, "departs", facts.total("drive", "margin") + walk)


def _stop_on_the_way(facts: StatedFacts) -> time:
    return _clock_before(facts, "starts", facts.total("first_leg", "stay", "second_leg"))


def _night_flight(facts: StatedFacts) -> datetime:
    zone, minutes = facts.zone("city"), facts.total("margin", "taxi")
    return facts.solve(datetime, LeaveBy(facts.at("day", "departs"), zone, minutes, zone))


def _drive_across_zones(facts: StatedFacts) -> time:
    arrive, minutes = facts.at("day", "arrive"), facts.total("drive", "rest")
    problem = LeaveBy(arrive, facts.zone("venue"), minutes, facts.zone("home"))
    return facts.solve(datetime, problem).time()


_CATCH_DEPARTURE = Grammar(
    parts={
        "opening+route": [
            "I'm booked on the {vehicle} to {town}, which has an early check-in, "
            "and I'll drive to the {terminal}",
            "I'm driving to the {terminal} to catch the {vehicle} to {town}, "
            "and have to check in ahead of departure",
        ],
        "opening": [
            "I'm booked on the {vehicle} to {town}, which has an early check-in",
            "I'm catching the {vehicle} to {town} and have to check in ahead of departure",
        ],
        "route": [
            "getting to the {terminal} means a drive and then a {on_foot:walk}",
            "I'll drive to a car park and {on_foot:walk} from there to the {terminal}",
        ],
        "question": [
            "what is the latest I can leave home and still make check-in",
            "what time do I need to leave home to get there just as check-in closes",
        ],
    },
    facts={
        "departs": ReadFact(
            TIME,
            "my {vehicle} departs at @",
            "the {vehicle} leaves at @",
            topic="when the {vehicle} leaves",
        ),
        "drive": ReadFact(
            LENGTH, "the drive takes @", "I need @ for the drive", topic="how long the drive takes"
        ),
        "walk": ReadFact(
            LENGTH, "the walk takes @", "I need @ for the walk", topic="how long the walk takes"
        ),
        "margin": ReadFact(
            LENGTH,
            "(check-in closes|passengers must check in) @ before departure",
            topic="how early check-in closes",
        ),
        "returns": ReadFact(
            TIME,
            "my return trip next week starts at @",
            "next week I set off back at @",
            topic="when my return trip next week starts",
        ),
        "journey": ReadFact(
            LENGTH,
            "I'll be on board for @",
            "the ride to {town} lasts @",
            topic="how long I'll be on board",
        ),
    },
    answer=_catch_departure,
)

_STOP_ON_THE_WAY = Grammar(
    parts={
        "opening": [
            "I'm driving to the {venue} for the {event}, "
            "and I have to stop at the {shop} on the way",
            "on my way to the {event} at the {venue} I need to call in at the {shop}",
        ],
        "question": [
            "what is the latest I can leave home without being late",
            "what time should I leave home to arrive exactly as it starts",
        ],
    },
    facts={
        "starts": ReadFact(
            TIME, "the {event} (begins|starts) at @", topic="when the {event} starts"
        ),
        "first_leg": ReadFact(
            LENGTH,
            "(getting|the drive) from home to the {shop} takes @",
            topic="how long it takes from home to the {shop}",
        ),
        "stay": ReadFact(
            LENGTH,
            "I'll be at the {shop} for @",
            "the stop itself takes @",
            topic="how long I'll be at the {shop}",
        ),
        "second_leg": ReadFact(
            LENGTH,
            "(getting|the drive) from the {shop} to the {venue} takes @",
            topic="how long it takes from the {shop} to the {venue}",
        ),
        "haircut": ReadFact(
            TIME,
            "my haircut the next day is at @",
            "the next day I have a haircut at @",
            topic="when my haircut is the next day",
        ),
        "lasts": ReadFact(
            LENGTH, "the {event} (lasts|should run for) @", topic="how long the {event} lasts"
        ),
    },
    answer=_stop_on_the_way,
)

_NIGHT_FLIGHT = Grammar(
    parts={
        "opening": [
            "I'm flying home from {city:city}, with a taxi from the hotel and a bag to drop off",
            "my stay in {city:city} ends with a taxi to the airport, "
            "where I have a bag to drop off before my flight",
        ],
        "question": [
            "for what date and time should I book the taxi, to arrive just as bag drop closes",
            "what is the latest date and time I can leave the hotel and still make bag drop",
        ],
    },
    facts={
        "day": ReadFact(
            DATE, "my flight leaves on @", "my ticket is for @", topic="which day my flight leaves"
        ),
        "departs": ReadFact(
            TIME, "(take-off is|the flight departs) at @", topic="what time the flight departs"
        ),
        "margin": ReadFact(
            LENGTH,
            "(bag drop closes|the airline stops taking bags) @ before departure",
            topic="how early bag drop closes",
        ),
        "taxi": ReadFact(
            LENGTH,
            "the taxi ride takes @",
            "the airport is @ from the hotel by taxi",
            topic="how long the taxi ride takes",
        ),
        "back_at_work": ReadFact(
            DATE,
            "I'm due back at work on @",
            "my first day back at work is @",
            topic="which day I'm due back at work",
        ),
        "flight": ReadFact(
            LENGTH,
            "the flight lasts @",
            "I'll be in the air for @",
            topic="how long the flight lasts",
        ),
        "breakfast": ReadFact(
            TIME,
            "breakfast at the hotel opens at @",
            "the hotel starts serving breakfast at @",
            topic="what time the hotel serves breakfast",
        ),
    },
    answer=_night_flight,
)

_DRIVE_ACROSS_ZONES = Grammar(
    parts={
        "opening": [
            "I have concert tickets in {venue:city}, "
            "so I'll drive over from {home:city} that day and take one break",
            "I'm driving from {home:city} to {venue:city} for a concert, with one break on the way",
        ],
        "question": [
            "by the clock in {home:city}, when should I leave to arrive exactly on time",
            "what is the latest I can set off, in {home:city} time",
        ],
    },
    facts={
        "day": ReadFact(DATE, "the concert is on @", "the date of the concert is @"),
        "arrive": ReadFact(
            TIME,
            "I (have to be there|need to arrive) at @,? {venue:city} time",
            topic="when I need to arrive",
        ),
        "drive": ReadFact(
            LENGTH,
            "I'll be at the wheel for @, plus the break",
            "the driving takes @, not counting the break",
            topic="how long the driving takes",
        ),
        "rest": ReadFact(
            LENGTH, "I'll stop for @", "my break will last @", topic="how long my break will last"
        ),
        "checkout": ReadFact(
            TIME,
            "hotel check-out the next day is at @",
            "I have to leave the hotel the next day at @",
            topic="when hotel check-out is the next day",
        ),
        "lasts": ReadFact(
            LENGTH,
            "the concert lasts @",
            "the band will play for @",
            topic="how long the concert lasts",
        ),
    },
    answer=_drive_across_zones,
)


def _airport_pickup(facts: StatedFacts) -> datetime:
    rule = f"FREQ=WEEKLY;INTERVAL={facts.number('every')}"
    departs = facts.at(
        facts.occurrence(facts.day("first"), rule, facts.number("visits")), "departs"
    )
    minutes = facts.total("flight", "passport") - facts.number("drive")
    return facts.solve(datetime, Arrive(departs, facts.zone("origin"), minutes, facts.zone("site")))


# When a driver sets off to meet the last of a series of flights.
_AIRPORT_PICKUP = Grammar(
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
    answer=_airport_pickup,
)


GRAMMARS = {
    "catch_departure": _CATCH_DEPARTURE,
    "stop_on_the_way": _STOP_ON_THE_WAY,
    "night_flight": _NIGHT_FLIGHT,
    "drive_across_zones": _DRIVE_ACROSS_ZONES,
    "airport_pickup": _AIRPORT_PICKUP,
}
