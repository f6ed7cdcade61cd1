"""Events that repeat by a rule."""

import re
from datetime import date

from invented_oclock.scenarios.scheduling.readback.grammar import Fact, Grammar
from invented_oclock.scenarios.scheduling.readback.kinds import (
    COUNT,
    DATE,
    EVERY,
    MONTH,
    NTH_WEEKDAY,
    weekday_code,
)
from invented_oclock.scenarios.scheduling.readback.worksheet import Worksheet
from invented_oclock.solvers.problems import (
    CountOccurrences,
    DueDate,
)


def _every_few_weeks(sheet: Worksheet) -> date:
    rule = f"FREQ=WEEKLY;INTERVAL={sheet.number('every')}"
    return sheet.occurrence(sheet.day("first"), rule, sheet.number("sessions"))


def _nth_weekday(sheet: Worksheet) -> date:
    rule = f"FREQ=MONTHLY;BYDAY={sheet.text('pattern')}"
    return sheet.occurrence(sheet.month("first"), rule, sheet.number("meetings"))


def _month_end(sheet: Worksheet) -> date:
    first, payments = sheet.month("first"), sheet.number("payments")
    if sheet.mentions("weekday"):
        position = -1 if sheet.text("weekday") == "last" else -2
        rule = f"FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS={position}"
        return sheet.occurrence(first, rule, payments)
    day = sheet.number("day") if sheet.mentions("day") else 31
    return sheet.solve(date, DueDate(first, months=payments - 1, day_of_month=day))


def _count_sessions(sheet: Worksheet) -> int:
    weekdays = map(weekday_code, re.split(", | and ", sheet.text("visits")))
    rule = f"FREQ=WEEKLY;BYDAY={','.join(weekdays)}"
    return sheet.solve(int, CountOccurrences(sheet.day("first"), sheet.day("last"), rule))


def _skipped_dates(sheet: Worksheet) -> date:
    # The prompt says that it lists every gap, so one that it never mentions does not exist.
    gaps = tuple(sheet.day(gap) for gap in ("closed", "away") if sheet.mentions(gap))
    return sheet.occurrence(sheet.day("first"), "FREQ=WEEKLY", sheet.number("lessons"), gaps)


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
        "first": Fact(
            DATE, "(the first session is|we start) on @", topic="which day the first session is"
        ),
        "every": Fact(
            EVERY, "(the sessions are held|we meet) @", topic="how often the sessions are held"
        ),
        "sessions": Fact(
            COUNT,
            "the block is @ sessions long",
            "there are @ sessions in all",
            topic="how many sessions there are",
        ),
        "paid": Fact(
            DATE,
            "(I paid the deposit|my deposit went through) on @",
            topic="which day I paid the deposit",
        ),
        "newsletter": Fact(
            EVERY, "their newsletter comes out @", topic="how often their newsletter comes out"
        ),
        "staff": Fact(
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
        "pattern": Fact(
            NTH_WEEKDAY,
            "meetings are on @ of the month",
            "we meet on @ of each month",
            topic="which day of the month we meet",
        ),
        "first": Fact(
            MONTH,
            "the season opens with the meeting in @",
            "the season's first meeting is in @",
            topic="which month the season opens",
        ),
        "meetings": Fact(
            COUNT,
            "the season has @ meetings",
            "there will be @ meetings in all",
            topic="how many meetings the season has",
        ),
        "fees": Fact(DATE, "(I have to renew our insurance|membership fees are due) on @"),
        "members": Fact(COUNT, "we have @ members", topic="how many members we have"),
        "founded": Fact(MONTH, "I joined in @", topic="which month I joined"),
        "market": Fact(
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
        "first": Fact(
            MONTH,
            "(payments start|the first payment is taken) in @",
            topic="which month the first payment is taken",
        ),
        "payments": Fact(
            COUNT,
            "the plan has @ instalments",
            "there are @ payments in all",
            topic="how many payments there are",
        ),
        "quoted": Fact(DATE, "I (first asked about it|got the quote) on @"),
        "card": Fact(
            MONTH, "my loyalty card expires in @", topic="which month my loyalty card expires"
        ),
        "quotes": Fact(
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
        "first": Fact(
            DATE, "the period (begins on|starts on) @", topic="which day the period starts"
        ),
        "last": Fact(
            DATE,
            "the last day of the period is @",
            "the period ends on @",
            topic="which day the period ends",
        ),
        "agreed": Fact(DATE, "we agreed the price on @", topic="which day we agreed the price"),
        "families": Fact(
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
        "first": Fact(
            DATE, "the (course begins|first lesson is) on @", topic="which day the first lesson is"
        ),
        "lessons": Fact(
            COUNT,
            "the course has @ lessons",
            "there are @ lessons in all",
            topic="how many lessons the course has",
        ),
        "closed": Fact(
            DATE,
            "the hall is closed on @, so there is no lesson",
            "there is no lesson on @, when the hall is being painted",
        ),
        "away": Fact(
            DATE, "the teacher has cancelled @", "the teacher is away on @, so that lesson is off"
        ),
        "enrolled": Fact(DATE, "I (enrolled|signed up) on @", topic="which day I enrolled"),
        "students": Fact(
            COUNT, "the class has @ students", topic="how many students the class has"
        ),
    },
    answer=_skipped_dates,
)

GRAMMARS = {
    "every_few_weeks": _EVERY_FEW_WEEKS,
    "nth_weekday": _NTH_WEEKDAY,
    "month_end": _MONTH_END,
    "count_sessions": _COUNT_SESSIONS,
    "skipped_dates": _SKIPPED_DATES,
}
