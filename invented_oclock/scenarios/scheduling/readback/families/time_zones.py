"""One moment, seen from another city."""

from datetime import datetime, time

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.solvers.problems import Arrive, Convert, ShiftDays


def _call_time(facts: StatedFacts) -> time:
    problem = Convert(facts.at("day", "starts"), facts.zone("home"), facts.zone("away"))
    return facts.solve(datetime, problem).time()


def _deadline_at_home(facts: StatedFacts) -> datetime:
    problem = Convert(facts.at("day", "closes"), facts.zone("away"), facts.zone("home"))
    return facts.solve(datetime, problem)


def _flight_arrival(facts: StatedFacts) -> datetime:
    departs, minutes = facts.at("day", "departs"), facts.number("flight")
    problem = Arrive(departs, facts.zone("origin"), minutes, facts.zone("destination"))
    return facts.solve(datetime, problem)


def _moved_meeting(facts: StatedFacts) -> datetime:
    planned, days = facts.at("day", "starts"), facts.number("delay")
    return facts.solve(datetime, ShiftDays(planned, facts.zone("home"), days, facts.zone("away")))


_CALL_TIME = Grammar(
    parts={
        "opening": [
            "I have a video call with an? {guest} in another time zone",
            "I'm sending a call invitation to an? {guest} who isn't in my time zone",
        ],
        "question": [
            "what start time should I tell the {guest}, in their local time",
            "what time will it be for the {guest} when the call starts",
        ],
    },
    facts={
        "day": ReadFact(DATE, "the call is on @, my time", "by my calendar we're speaking on @"),
        "home": ReadFact(
            CITY, "I'll be in @ that day", "I'm calling from @", topic="where I'll be that day"
        ),
        "starts": ReadFact(
            TIME,
            "for me the call begins at @",
            "the call starts at @ my time",
            topic="what time the call starts",
        ),
        "away": ReadFact(CITY, "the {guest} is (in|joining from) @", topic="where the {guest} is"),
        "dentist": ReadFact(
            TIME,
            "my dentist appointment the next day is at @",
            "the next day I see the dentist at @",
            topic="what time I see the dentist the next day",
        ),
        "sister": ReadFact(
            CITY,
            "my sister, who set us up but isn't joining, is in @",
            "my sister, who won't be on the call, lives in @",
            topic="where my sister, who isn't joining, is",
        ),
        "lasts": ReadFact(LENGTH, "the call is booked for @", "we've set aside @"),
    },
    answer=_call_time,
)

_DEADLINE_AT_HOME = Grammar(
    parts={
        "opening": [
            "I'm submitting to an? {scheme} that is run from another time zone",
            "the organisers of an? {scheme} give their deadline in their own time zone, "
            "which isn't mine",
        ],
        "question": [
            "what date and time is the deadline where I'll be",
            "when do applications close in my local date and time",
        ],
    },
    facts={
        "away": ReadFact(
            CITY,
            "the {scheme} is run from @",
            "the organisers are in @",
            topic="where the organisers are",
        ),
        "day": ReadFact(
            DATE,
            "applications close on @",
            "the closing date is @",
            topic="which day applications close",
        ),
        "closes": ReadFact(
            TIME,
            "the (cut-off that day is|form shuts at) @ their time",
            topic="what time the form shuts",
        ),
        "home": ReadFact(
            CITY,
            "I'll be in @ that week",
            "I'll be sending my application from @",
            topic="where I'll be that week",
        ),
        "results": ReadFact(
            DATE,
            "(results come out|they announce the results) on @",
            topic="which day the results come out",
        ),
        "results_time": ReadFact(
            TIME,
            "the results email goes out at @ their time",
            topic="what time the results email goes out",
        ),
        "winner": ReadFact(
            CITY,
            "last year's top applicant lives in @",
            topic="where last year's top applicant lives",
        ),
    },
    answer=_deadline_at_home,
)

_FLIGHT_ARRIVAL = Grammar(
    parts={
        "opening": [
            "I want to ring (my|our) {traveller} right after a long non-stop flight",
            "I'm trying to work out when (my|our) {traveller} lands after a long direct flight",
        ],
        "question": [
            "what is the local date and time at the destination when it lands",
            "when does the flight land, in the destination's date and time",
        ],
    },
    facts={
        "origin": ReadFact(
            CITY, "the (flight leaves|plane takes off) from @", topic="where the flight leaves from"
        ),
        "destination": ReadFact(
            CITY, "the (flight goes to|plane lands in) @", topic="where the flight goes"
        ),
        "day": ReadFact(
            DATE,
            "the (departure date is|flight departs on) @",
            topic="which day the flight departs",
        ),
        "departs": ReadFact(
            TIME,
            "(take-off is at|the departure time is) @ local time",
            topic="what time take-off is",
        ),
        "flight": ReadFact(
            LENGTH, "the (flight lasts|flying time is) @", topic="how long the flight lasts"
        ),
        "booked": ReadFact(
            DATE,
            "the (booking was made|ticket was bought) on @",
            topic="which day the ticket was bought",
        ),
        "booked_time": ReadFact(
            TIME,
            "the receipt for the ticket was emailed at @",
            topic="what time the receipt for the ticket was emailed",
        ),
        "film": ReadFact(
            LENGTH,
            "the film I recommended for the trip lasts @",
            topic="how long the film I recommended lasts",
        ),
        "agent": ReadFact(
            CITY,
            "the booking website's help desk is in @",
            topic="where the booking website's help desk is",
        ),
    },
    answer=_flight_arrival,
)

_MOVED_MEETING = Grammar(
    parts={
        "opening": [
            "our {event} has been postponed, and {guest} is dialling in from another time zone",
            "we've pushed back the {event}, and I have to tell {guest}, "
            "who joins from another time zone",
        ],
        "rule for whose clock time is kept": [
            "it keeps the same clock time for the host",
            "the host's local start time stays as it was",
        ],
        "question": [
            "in {guest}'s local date and time, when does it now start",
            "what is the new date and start time for {guest}",
        ],
    },
    facts={
        "home": ReadFact(
            CITY, "the {event} is hosted from @", "the host is in @", topic="where the host is"
        ),
        "day": ReadFact(
            DATE,
            "the {event} was first planned for @",
            "the original date was @",
            topic="which day it was first planned for",
        ),
        "starts": ReadFact(
            TIME,
            "the original start time was @ for the host",
            "the start was set for @, host time",
            topic="what time the start was set for",
        ),
        "delay": ReadFact(
            COUNT,
            "(the new date is|we've moved it) @ days later",
            topic="how many days later the new date is",
        ),
        "away": ReadFact(CITY, "{guest} (is|works) in @", topic="where {guest} is"),
        "invited": ReadFact(
            DATE,
            "the first invitations went out on @",
            topic="which day the first invitations went out",
        ),
        "invited_time": ReadFact(
            TIME, "I posted the agenda at @", topic="what time I posted the agenda"
        ),
        "guests": ReadFact(COUNT, "we expect @ guests", topic="how many guests to expect"),
        "designer": ReadFact(
            CITY,
            "the agency that made our slides is in @",
            topic="where the agency that made our slides is",
        ),
    },
    answer=_moved_meeting,
)


def _release_window(facts: StatedFacts) -> datetime:
    day = facts.add_business_days(facts.day("signed"), facts.number("notice"))
    starts, minutes = facts.at(day, "starts"), facts.total("upgrade", "checks")
    return facts.solve(
        datetime, Arrive(starts, facts.zone("team"), minutes, facts.zone("customer"))
    )


# When a customer abroad is let back in, after notice, an upgrade and its checks.
_RELEASE_WINDOW = Grammar(
    parts={
        "opening+stages": [
            "our team in {team:city} is planning the {system} upgrade: sign-off, a notice period, "
            "the upgrade itself and then checks, after which a far-off customer gets access again",
        ],
        "opening": ["this is the chat of our {team:city} team about the {system} upgrade"],
        "stages": [
            "after sign-off comes a notice period, then the upgrade itself, "
            "then a round of checks before one far-off customer is let back in",
        ],
        "business days": ["(our business days are|we work) {week:week}"],
        "rule for day one": [
            "day one of the notice is the first business day after sign-off",
            "the day of sign-off doesn't count toward the notice",
        ],
        "rule for when the checks start": [
            "once started, the upgrade and checks run back to back, through the night if need be",
            "the checks follow the upgrade at once, whatever the day or hour",
        ],
        "question": [
            "at what date and time, in their own time zone, "
            "does the {system} customer get access again",
            "when do the checks finish, in the {system} customer's local date and time",
        ],
    },
    asides=["here is the thread"],
    facts={
        "signed": ReadFact(
            DATE,
            "sign-off for the {system} upgrade is on @",
            "the {system} upgrade is signed off on @",
            topic="which day the {system} upgrade is signed off",
        ),
        "notice": ReadFact(
            COUNT,
            "the {system} upgrade begins @ business days after its sign-off",
            "we start the {system} upgrade @ business days after its sign-off",
            topic="how many business days after sign-off the {system} upgrade begins",
        ),
        "starts": ReadFact(
            TIME,
            "the {system} upgrade starts at @ our time",
            "work on the {system} upgrade begins at @ our time",
            topic="what time the {system} upgrade starts",
        ),
        "upgrade": ReadFact(
            LENGTH,
            "installing the {system} upgrade takes @",
            "the {system} upgrade itself takes @",
            topic="how long the {system} upgrade itself takes",
        ),
        "checks": ReadFact(
            LENGTH,
            "the checks after the {system} upgrade take @",
            "we need @ for the checks after the {system} upgrade",
            topic="how long the checks after the {system} upgrade take",
        ),
        "customer": ReadFact(
            CITY,
            "the {system} customer is in @",
            "the customer waiting on the {system} upgrade works in @",
            topic="where the {system} customer is",
        ),
        "other_signed": ReadFact(
            DATE,
            "the unrelated {other} upgrade is signed off on @",
            topic="which day the unrelated {other} upgrade is signed off",
        ),
        "other_notice": ReadFact(
            COUNT,
            "the {other} team gives @ business days of notice for its own work",
            topic="how many business days of notice the {other} team gives for its own work",
        ),
        "other_starts": ReadFact(
            TIME,
            "the {other} team starts its own upgrade at @",
            topic="what time the {other} team starts its own upgrade",
        ),
        "other_upgrade": ReadFact(
            LENGTH,
            "the {other} team's last upgrade took @",
            topic="how long the {other} team's last upgrade took",
        ),
        "other_customer": ReadFact(
            CITY,
            "the {other} team's own customer is in @",
            topic="where the {other} team's own customer is",
        ),
    },
    answer=_release_window,
)


GRAMMARS = {
    "call_time": _CALL_TIME,
    "deadline_at_home": _DEADLINE_AT_HOME,
    "flight_arrival": _FLIGHT_ARRIVAL,
    "moved_meeting": _MOVED_MEETING,
    "release_window": _RELEASE_WINDOW,
}
