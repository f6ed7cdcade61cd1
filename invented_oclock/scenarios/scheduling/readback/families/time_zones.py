"""One moment, seen from another city."""

from datetime import datetime, time

from invented_oclock.scenarios.scheduling.readback.grammar import Fact, Grammar
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.scenarios.scheduling.readback.worksheet import Worksheet
from invented_oclock.solvers.problems import Arrive, Convert, ShiftDays


def _call_time(sheet: Worksheet) -> time:
    problem = Convert(sheet.at("day", "starts"), sheet.zone("home"), sheet.zone("away"))
    return sheet.solve(datetime, problem).time()


def _deadline_at_home(sheet: Worksheet) -> datetime:
    problem = Convert(sheet.at("day", "closes"), sheet.zone("away"), sheet.zone("home"))
    return sheet.solve(datetime, problem)


def _flight_arrival(sheet: Worksheet) -> datetime:
    departs, minutes = sheet.at("day", "departs"), sheet.number("flight")
    problem = Arrive(departs, sheet.zone("origin"), minutes, sheet.zone("destination"))
    return sheet.solve(datetime, problem)


def _moved_meeting(sheet: Worksheet) -> datetime:
    planned, days = sheet.at("day", "starts"), sheet.number("delay")
    return sheet.solve(datetime, ShiftDays(planned, sheet.zone("home"), days, sheet.zone("away")))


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
        "day": Fact(DATE, "the call is on @, my time", "by my calendar we're speaking on @"),
        "home": Fact(
            CITY, "I'll be in @ that day", "I'm calling from @", topic="where I'll be that day"
        ),
        "starts": Fact(
            TIME,
            "for me the call begins at @",
            "the call starts at @ my time",
            topic="what time the call starts",
        ),
        "away": Fact(CITY, "the {guest} is (in|joining from) @", topic="where the {guest} is"),
        "dentist": Fact(
            TIME,
            "my dentist appointment the next day is at @",
            "the next day I see the dentist at @",
            topic="what time I see the dentist the next day",
        ),
        "sister": Fact(
            CITY,
            "my sister, who set us up but isn't joining, is in @",
            "my sister, who won't be on the call, lives in @",
            topic="where my sister, who isn't joining, is",
        ),
        "lasts": Fact(LENGTH, "the call is booked for @", "we've set aside @"),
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
        "away": Fact(
            CITY,
            "the {scheme} is run from @",
            "the organisers are in @",
            topic="where the organisers are",
        ),
        "day": Fact(
            DATE,
            "applications close on @",
            "the closing date is @",
            topic="which day applications close",
        ),
        "closes": Fact(
            TIME,
            "the (cut-off that day is|form shuts at) @ their time",
            topic="what time the form shuts",
        ),
        "home": Fact(
            CITY,
            "I'll be in @ that week",
            "I'll be sending my application from @",
            topic="where I'll be that week",
        ),
        "results": Fact(
            DATE,
            "(results come out|they announce the results) on @",
            topic="which day the results come out",
        ),
        "results_time": Fact(
            TIME,
            "the results email goes out at @ their time",
            topic="what time the results email goes out",
        ),
        "winner": Fact(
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
        "origin": Fact(
            CITY, "the (flight leaves|plane takes off) from @", topic="where the flight leaves from"
        ),
        "destination": Fact(
            CITY, "the (flight goes to|plane lands in) @", topic="where the flight goes"
        ),
        "day": Fact(
            DATE,
            "the (departure date is|flight departs on) @",
            topic="which day the flight departs",
        ),
        "departs": Fact(
            TIME,
            "(take-off is at|the departure time is) @ local time",
            topic="what time take-off is",
        ),
        "flight": Fact(
            LENGTH, "the (flight lasts|flying time is) @", topic="how long the flight lasts"
        ),
        "booked": Fact(
            DATE,
            "the (booking was made|ticket was bought) on @",
            topic="which day the ticket was bought",
        ),
        "booked_time": Fact(
            TIME,
            "the receipt for the ticket was emailed at @",
            topic="what time the receipt for the ticket was emailed",
        ),
        "film": Fact(
            LENGTH,
            "the film I recommended for the trip lasts @",
            topic="how long the film I recommended lasts",
        ),
        "agent": Fact(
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
        "home": Fact(
            CITY, "the {event} is hosted from @", "the host is in @", topic="where the host is"
        ),
        "day": Fact(
            DATE,
            "the {event} was first planned for @",
            "the original date was @",
            topic="which day it was first planned for",
        ),
        "starts": Fact(
            TIME,
            "the original start time was @ for the host",
            "the start was set for @, host time",
            topic="what time the start was set for",
        ),
        "delay": Fact(
            COUNT,
            "(the new date is|we've moved it) @ days later",
            topic="how many days later the new date is",
        ),
        "away": Fact(CITY, "{guest} (is|works) in @", topic="where {guest} is"),
        "invited": Fact(
            DATE,
            "the first invitations went out on @",
            topic="which day the first invitations went out",
        ),
        "invited_time": Fact(
            TIME, "I posted the agenda at @", topic="what time I posted the agenda"
        ),
        "guests": Fact(COUNT, "we expect @ guests", topic="how many guests to expect"),
        "designer": Fact(
            CITY,
            "the agency that made our slides is in @",
            topic="where the agency that made our slides is",
        ),
    },
    answer=_moved_meeting,
)

GRAMMARS = {
    "call_time": _CALL_TIME,
    "deadline_at_home": _DEADLINE_AT_HOME,
    "flight_arrival": _FLIGHT_ARRIVAL,
    "moved_meeting": _MOVED_MEETING,
}
