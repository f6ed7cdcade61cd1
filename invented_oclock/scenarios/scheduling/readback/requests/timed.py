"""Requests for an event whose day is named outright."""

from datetime import datetime, timedelta

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.requests.form import Form, RequestFacts
from invented_oclock.scenarios.scheduling.readback.requests.spoken import (
    AHEAD,
    CITY,
    COMING_DAY,
    LENGTH,
    TIME,
)
from invented_oclock.solvers.problems import Convert, LeaveBy

_DAY = {"day": "which day it's on"}
_START = {"start": "what time it starts"}
_END = {"end": "what time it ends"}
_LENGTH = {"length": "how long it lasts"}
_DRIVE = {"drive": "how long the drive takes"}
_CITY = {"city": "which city they're in"}
_ELSEWHERE = {"day": COMING_DAY, "start": TIME, "length": LENGTH, "city": CITY}


def _travel_time(facts: RequestFacts) -> Booking:
    arrive = facts.at("day", "arrive")
    problem = LeaveBy(arrive, facts.user_zone, facts.number("drive"), facts.user_zone)
    return facts.timed(facts.solve(datetime, problem), arrive)


def _their_time(facts: RequestFacts) -> Booking:
    problem = Convert(facts.at("day", "start"), facts.zone("city"), facts.user_zone)
    return facts.lasting(facts.solve(datetime, problem))


def _night_shift(facts: RequestFacts) -> Booking:
    return facts.timed(facts.at("day", "start"), facts.at(facts.day("day") + timedelta(1), "end"))


FORMS = {
    "book_appointment": Form(
        {"day": COMING_DAY, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Add my {visit}( on <day>)?( at <start>)?(, for <length>)?",
                "Please put my {visit} in the calendar( for <day>)?( at <start>)?",
            ],
            "subject": ["I've got my {visit}( at <start>)?( on <day>)?"],
            "order": ["Can you put it in my calendar"],
            "detail": ["(Allow|It takes) <length>"],
        },
        lambda facts: facts.lasting(facts.at("day", "start")),
        _DAY | _START | _LENGTH,
    ),
    "book_meeting": Form(
        {"day": COMING_DAY, "start": TIME, "end": TIME},
        {
            "subject+order": [
                "Can you add the {meeting}( for <day>)?",
                "Put the {meeting} in my calendar( on <day>)? from <start>( to <end>)?",
                "Schedule the {meeting}( on <day>)?, starting at <start>( and going until <end>)?",
            ],
            "detail": ["It starts at <start>( and ends at <end>)?"],
        },
        lambda facts: facts.until_end(facts.day("day")),
        _DAY | _END,
    ),
    "book_one_more": Form(
        {"day": COMING_DAY, "start": TIME, "end": TIME},
        {
            "subject+order": [
                "Add a one-off extra meeting with my {person}( on <day>)?,"
                " starting at <start>( and ending at <end>)?"
            ],
            "subject": ["My {person} and I are fitting in one more catch-up( on <day>)?"],
            "order": ["Add it as a one-off"],
            "detail": ["It starts at <start>( and finishes at <end>)?"],
        },
        lambda facts: facts.until_end(facts.day("day")),
        _DAY | _END,
    ),
    "book_payment_run": Form(
        {"ahead": AHEAD, "start": TIME, "end": TIME},
        {
            "subject+order": [
                "Block some time to (do|pay|run|send out)( the)? {chore} <ahead>,"
                " starting at <start>( and finishing at <end>)?"
            ],
            "subject": ["I need to (do|pay|run|send out)( the)? {chore} <ahead>"],
            "order": ["Put it in my calendar starting at <start>( and ending at <end>)?"],
        },
        lambda facts: facts.until_end(facts.day_ahead()),
        _END,
    ),
    "book_extra_class": Form(
        {"ahead": AHEAD, "start": TIME, "length": LENGTH},
        {
            "subject+order": ["Add an extra {topic} class <ahead>( at <start>)?(, for <length>)?"],
            "subject": ["There's a catch-up {topic} class <ahead>( at <start>)?"],
            "order+once": ["Add just that one to my calendar"],
            "once": ["It's a one-off"],
            "detail": ["It runs for <length>"],
        },
        lambda facts: facts.lasting(facts.at(facts.day_ahead(), "start")),
        _START | _LENGTH,
    ),
    "book_drive": Form(
        {"ahead": AHEAD, "start": TIME, "drive": LENGTH},
        {
            "subject+order": ["Block out my drive to the {place} <ahead>"],
            "subject": ["I'm driving to the {place} <ahead>(, leaving at <start>)?"],
            "order": ["Put the drive in my calendar(, it's <drive>)?"],
            "detail": ["I set off at <start>", "It takes <drive>"],
        },
        lambda facts: facts.lasting(facts.at(facts.day_ahead(), "start"), "drive"),
        {"start": "what time I'm setting off"} | _DRIVE,
    ),
    "book_travel_time": Form(
        {"day": COMING_DAY, "arrive": TIME, "drive": LENGTH},
        {
            "subject+order": [
                "Block the time I need to get to the {place}( on <day>)?,"
                " ending just as I'm due there"
            ],
            "subject": ["I have to be at the {place}( at <arrive>)?( on <day>)?"],
            "order": ["Add just the drive, so that I arrive exactly on time"],
            "detail": ["I'm due at <arrive>", "(Driving there|The drive) takes <drive>"],
        },
        _travel_time,
        {"arrive": "what time I have to be there"} | _DAY | _DRIVE,
    ),
    "book_call_my_time": Form(
        {"ahead": AHEAD, "start": TIME, "length": LENGTH},
        {
            "subject+order": [
                "Put a call with {person} in my calendar <ahead>( at <start>)?(, for <length>)?"
            ],
            "subject": ["I'm calling {person} in {abroad:city} <ahead>( at <start> my time)?"],
            "order": ["Add the call to my calendar( and allow <length>)?"],
        },
        lambda facts: facts.lasting(facts.at(facts.day_ahead(), "start")),
        _START | _LENGTH,
    ),
    "book_call_their_time": Form(
        _ELSEWHERE,
        {
            "subject+order": [
                "Put a call with our {firm} in my calendar on <day> at <start> their time,"
                " for <length>"
            ],
            "subject+elsewhere": [
                "Our {firm}, in another time zone, wants a call at <start> their time on <day>",
                "I've agreed to call our {firm} on <day> at <start> their time, not mine",
            ],
            "order": ["Please add it and allow <length>", "Block <length> for it"],
            "elsewhere": ["They're in another time zone(, in <city>)?"],
            "detail": ["(Their office is|They're based) in <city>"],
        },
        _their_time,
        _CITY,
    ),
    "book_remote_lesson": Form(
        _ELSEWHERE,
        {
            "subject": [
                "My {topic} tutor teaches online from another time zone",
                "I have an extra online {topic} lesson on <day> at <start>"
                " in my tutor's time zone, which isn't mine",
            ],
            "order": [
                "Add a one-off lesson on <day> at <start> their time, for <length>",
                "Add just that one and allow <length>",
            ],
            "detail": ["(They live|They're based) in <city>"],
        },
        _their_time,
        _CITY,
    ),
    "book_night_shift": Form(
        {"day": COMING_DAY, "start": TIME, "end": TIME},
        {
            "subject+order": [
                "Add my {shift:helpline|night|on-call|security} shift,"
                " starting( on <day>)?( at <start>)? and ending at <end> the next morning"
            ],
            "subject": [
                "My {shift:helpline|night|on-call|security} shift"
                " begins( at <start>)?( on <day>)? and runs until <end> the following day"
            ],
            "order": ["Put it in as one event"],
        },
        _night_shift,
        {"day": "which night it's on"} | _START,
    ),
}
