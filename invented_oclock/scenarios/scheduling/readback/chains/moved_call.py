"""The last call of a series, moved off a holiday and seen from abroad."""

from datetime import datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, EVERY, TIME
from invented_oclock.solvers.problems import Convert


def _answer(facts: StatedFacts) -> datetime:
    rule = f"FREQ=WEEKLY;INTERVAL={facts.number('every')}"
    planned = facts.occurrence(facts.day("first"), rule, facts.number("calls"))
    held = facts.at(facts.roll(planned, facts.text("roll")), "starts")
    return facts.solve(datetime, Convert(held, facts.zone("host"), facts.zone("adviser")))


GRAMMAR = Grammar(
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
    answer=_answer,
)
