"""When a customer abroad is let back in, after notice, an upgrade and its checks."""

from datetime import datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, LENGTH, TIME
from invented_oclock.solvers.problems import Arrive


def _answer(facts: StatedFacts) -> datetime:
    day = facts.add_business_days(facts.day("signed"), facts.number("notice"))
    starts, minutes = facts.at(day, "starts"), facts.total("upgrade", "checks")
    return facts.solve(
        datetime, Arrive(starts, facts.zone("team"), minutes, facts.zone("customer"))
    )


GRAMMAR = Grammar(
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
    answer=_answer,
)
