"""Events that repeat by a rule."""

import re
from datetime import date, datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import (
    CITY,
    COUNT,
    DATE,
    EVERY,
    MONTH,
    NTH_WEEKDAY,
    TIME,
    weekday_code,
)
from invented_oclock.solvers.problems import Convert, CountOccurrences, DueDate


def _every_few_weeks(facts: StatedFacts) -> date:
    rule = f"FREQ=WEEKLY;INTERVAL={facts.number('every')}"
    return facts.occurrence(facts.day("first"), rule, facts.number("sessions"))


def _nth_weekday(facts: StatedFacts) -> date:
    rule = f"FREQ=MONTHLY;BYDAY={facts.text('pattern')}"
    return facts.occurrence(facts.month("first"), rule, facts.number("meetings"))


def _month_end(facts: StatedFacts) -> date:
    first, payments = facts.month("first"), facts.number("payments")
    if facts.mentions("weekday"):
        position = -1 if facts.text("weekday") == "last" else -2
        rule = f"FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS={position}"
        return facts.occurrence(first, rule, payments)
    day = facts.number("day") if facts.mentions("day") else 31
    return facts.solve(date, DueDate(first, months=payments - 1, day_of_month=day))


def _count_sessions(facts: StatedFacts) -> int:
    weekdays = map(weekday_code, re.split(", | and ", facts.text("visits")))
    rule = f"FREQ=WEEKLY;BYDAY={','.join(weekdays)}"
    return facts.solve(int, CountOccurrences(facts.day("first"), facts.day("last"), rule))


def _skipped_dates(facts: StatedFacts) -> date:
    # The prompt says that it lists every gap, so one that it never mentions does not exist.
    gaps = tuple(facts.day(gap) for gap in ("closed", "away") if facts.mentions(gap))
    return facts.occurrence(facts.day("first"), "FREQ=WEEKLY", facts.number("lessons"), gaps)


_EVERY_FEW_WEEKS = Grammar(
    parts={
        "opening": [
            "I'm putting a run of {subject} sessions into my calendar, at the interval we agreed",
            "I've signed up for a block of {subject} sessions, at an interval we agreed",
        ],
        "rule for holidays": [
            "no session is skipped or moved, even for a holiday",
            "every session goes ahead as planned, holidays included",
        ],
        "question": [
            "on what date is the last session",
            "what date will the final session fall on",
        ],
    },
    facts={
        "first": ReadFact(
            DATE, "(the first session is|we start) on @", topic="which day the first session is"
        ),
        "every": ReadFact(
            EVERY, "(the sessions are held|we meet) @", topic="how often the sessions are held"
        ),
        "sessions": ReadFact(
            COUNT,
            "the block is @ sessions long",
            "there are @ sessions in all",
            topic="how many sessions there are",
        ),
        "paid": ReadFact(
            DATE,
            "(I paid the deposit|my deposit went through) on @",
            topic="which day I paid the deposit",
        ),
        "newsletter": ReadFact(
            EVERY, "their newsletter comes out @", topic="how often their newsletter comes out"
        ),
        "staff": ReadFact(
            COUNT,
            "the centre has @ people on its staff",
            topic="how many people the centre has on its staff",
        ),
    },
    answer=_every_few_weeks,
)

_NTH_WEEKDAY = Grammar(
    parts={
        "opening": [
            "I'm booking a room for the new season of our monthly {club}",
            "our {club} meets once a month, and I'm planning its new season",
        ],
        "rule for holidays": [
            "no month is skipped, and holidays change nothing",
            "we never miss a month or move for a holiday",
        ],
        "question": [
            "on what date is the season's last meeting",
            "what date will the final meeting be",
        ],
    },
    facts={
        "pattern": ReadFact(
            NTH_WEEKDAY,
            "meetings are on @ of the month",
            "we meet on @ of each month",
            topic="which day of the month we meet",
        ),
        "first": ReadFact(
            MONTH,
            "the season opens with the meeting in @",
            "the season's first meeting is in @",
            topic="which month the season opens",
        ),
        "meetings": ReadFact(
            COUNT,
            "the season has @ meetings",
            "there will be @ meetings in all",
            topic="how many meetings the season has",
        ),
        "fees": ReadFact(DATE, "(I have to renew our insurance|membership fees are due) on @"),
        "members": ReadFact(COUNT, "we have @ members", topic="how many members we have"),
        "founded": ReadFact(MONTH, "I joined in @", topic="which month I joined"),
        "market": ReadFact(
            NTH_WEEKDAY,
            "the flea market across town is on @ of each month",
            topic="which day of the month the flea market across town is",
        ),
    },
    answer=_nth_weekday,
)

_TAKEN_ON = "(payments are taken|the money goes out) on "
_MONTH_END = Grammar(
    parts={
        "opening": [
            "I'm paying for (an? )?{goods} in monthly instalments",
            "I've taken a monthly payment plan for (an? )?{goods}",
        ],
        "day of payment": [
            _TAKEN_ON + "each month's {weekday:last|second-to-last} weekday "
            r"\(Monday to Friday\), holiday or not",
            _TAKEN_ON + "the {day:count}(st|nd|rd|th) of each month, "
            "or the last day of a shorter month, even at weekends",
            _TAKEN_ON + "the last day of each month, even at weekends",
        ],
        "question": [
            "on what date is the last payment taken",
            "what date does the final instalment go out",
        ],
    },
    facts={
        "first": ReadFact(
            MONTH,
            "(payments start|the first payment is taken) in @",
            topic="which month the first payment is taken",
        ),
        "payments": ReadFact(
            COUNT,
            "the plan has @ instalments",
            "there are @ payments in all",
            topic="how many payments there are",
        ),
        "quoted": ReadFact(DATE, "I (first asked about it|got the quote) on @"),
        "card": ReadFact(
            MONTH, "my loyalty card expires in @", topic="which month my loyalty card expires"
        ),
        "quotes": ReadFact(
            COUNT, "I compared @ offers first", topic="how many offers I compared first"
        ),
    },
    answer=_month_end,
)

_COUNT_SESSIONS = Grammar(
    parts={
        "opening": [
            "I'm budgeting for a booking period with our {worker}, "
            "who visits every {visits:weekdays}, holidays included",
            "our {worker} comes every {visits:weekdays}, holidays included, "
            "and I'm paying for one period in advance",
        ],
        "rule for the first and last day": [
            "a visit on the first or last day is included",
            "the period's first and last day both count",
        ],
        "question": ["how many visits (am I paying for|fall in the period)"],
    },
    facts={
        "first": ReadFact(
            DATE, "the period (begins on|starts on) @", topic="which day the period starts"
        ),
        "last": ReadFact(
            DATE,
            "the last day of the period is @",
            "the period ends on @",
            topic="which day the period ends",
        ),
        "agreed": ReadFact(DATE, "we agreed the price on @", topic="which day we agreed the price"),
        "families": ReadFact(
            COUNT,
            "the agency has @ other clients in our street",
            "the {worker} also works for @ other households",
        ),
    },
    answer=_count_sessions,
)

_SKIPPED_DATES = Grammar(
    parts={
        "opening": [
            "I'm taking a weekly {subject} course",
            "my {subject} course has one lesson a week",
        ],
        "rule for missed lessons": [
            "no other week is missed, and the course runs on until every lesson has been given",
            "those are the only gaps, "
            "and cancelled lessons are added on at the end, in the usual weekly slot",
        ],
        "question": ["on what date is the last lesson", "what date does the course finish"],
    },
    facts={
        "first": ReadFact(
            DATE, "the (course begins|first lesson is) on @", topic="which day the first lesson is"
        ),
        "lessons": ReadFact(
            COUNT,
            "the course has @ lessons",
            "there are @ lessons in all",
            topic="how many lessons the course has",
        ),
        "closed": ReadFact(
            DATE,
            "the hall is closed on @, so there is no lesson",
            "there is no lesson on @, when the hall is being painted",
        ),
        "away": ReadFact(
            DATE, "the teacher has cancelled @", "the teacher is away on @, so that lesson is off"
        ),
        "enrolled": ReadFact(DATE, "I (enrolled|signed up) on @", topic="which day I enrolled"),
        "students": ReadFact(
            COUNT, "the class has @ students", topic="how many students the class has"
        ),
    },
    answer=_skipped_dates,
)


def _moved_call(facts: StatedFacts) -> datetime:
    rule = f"FREQ=WEEKLY;INTERVAL={facts.number('every')}"
    planned = facts.occurrence(facts.day("first"), rule, facts.number("calls"))
    held = facts.at(facts.roll(planned, facts.text("roll")), "starts")
    return facts.solve(datetime, Convert(held, facts.zone("host"), facts.zone("adviser")))


# The last call of a series, moved off a holiday and seen from abroad.
_MOVED_CALL = Grammar(
    parts={
        "opening": [
            "our {host:city} office hosts a series of {subject} calls at a fixed interval, "
            "and an adviser dials in from another time zone",
            "this is our chat about the {subject} calls, "
            "a series at a fixed interval, hosted by our {host:city} office "
            "with one adviser joining from another time zone",
        ],
        "business days": ["(business days for the host are|the host office works) {week:week}"],
        "rule for a day off": [
            "a call that falls on a day off moves to the {roll:next|previous} business day "
            "at the same time, and the other calls stay put",
            "if the host is closed, that one call is held on the {roll:next|previous} "
            "business day at the usual time, without shifting the rest",
        ],
        "question": [
            "what local date and time should the adviser put down for the final {subject} call",
            "when does the last {subject} call start, in the adviser's local date and time",
        ],
    },
    asides=["here is the thread"],
    facts={
        "first": ReadFact(
            DATE,
            "the first {subject} call is scheduled for @",
            "the {subject} series is set to start on @",
            topic="which day the first {subject} call is",
        ),
        "every": ReadFact(
            EVERY,
            "the {subject} call repeats @",
            "we hold the {subject} call @",
            topic="how often the {subject} call repeats",
        ),
        "calls": ReadFact(
            COUNT,
            "the {subject} series has @ calls in all",
            "there are @ {subject} calls in the series",
            topic="how many {subject} calls there are",
        ),
        "starts": ReadFact(
            TIME,
            "each {subject} call begins at @ by the host's clock",
            "the {subject} call always starts at @ host time",
            topic="what time the {subject} call starts",
        ),
        "adviser": ReadFact(
            CITY,
            "our {subject} adviser joins from @",
            "the {subject} adviser is in @",
            topic="where the {subject} adviser is",
        ),
        "other_first": ReadFact(
            DATE,
            "the {other} team's own series starts on @",
            topic="which day the {other} team's own series starts",
        ),
        "other_every": ReadFact(
            EVERY,
            "the {other} team holds its own call @",
            topic="how often the {other} team holds its own call",
        ),
        "other_calls": ReadFact(
            COUNT,
            "the {other} team has booked @ calls of its own",
            topic="how many calls of its own the {other} team has booked",
        ),
        "other_starts": ReadFact(
            TIME,
            "the {other} team's own call starts at @",
            topic="what time the {other} team's own call starts",
        ),
        "other_adviser": ReadFact(
            CITY,
            "the {other} team's own consultant is in @",
            topic="where the {other} team's own consultant is",
        ),
    },
    answer=_moved_call,
)


GRAMMARS = {
    "every_few_weeks": _EVERY_FEW_WEEKS,
    "nth_weekday": _NTH_WEEKDAY,
    "month_end": _MONTH_END,
    "count_sessions": _COUNT_SESSIONS,
    "skipped_dates": _SKIPPED_DATES,
    "moved_call": _MOVED_CALL,
}
