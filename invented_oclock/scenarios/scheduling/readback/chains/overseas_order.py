"""When an order placed from abroad arrives, after a cut-off, a supplier and a courier."""

from datetime import date, datetime

from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, ReadFact
from invented_oclock.scenarios.scheduling.readback.kinds import CITY, COUNT, DATE, TIME
from invented_oclock.solvers.problems import Convert


def _answer(facts: StatedFacts) -> date:
    placed = Convert(
        facts.at("ordered", "ordered_time"), facts.zone("buyer"), facts.zone("supplier")
    )
    there = facts.solve(datetime, placed)
    received = facts.received(there.date(), there.time)
    dispatched = facts.add_business_days(received, facts.number("lead"))
    return facts.add_business_days(dispatched, facts.number("transit"), "courier_week")


GRAMMAR = Grammar(
    parts={
        "opening+route": [
            "while on a trip, our buyer ordered an? {goods} from a supplier in {supplier:city}, "
            "and after dispatch a courier takes it to our {office:city} office",
        ],
        "opening": ["this is our chat about an? {goods} that our buyer ordered while travelling"],
        "route": [
            "the supplier in {supplier:city} dispatches it, "
            "and a courier then brings it to us in {office:city}",
        ],
        "supplier's business days": [
            "business days at the {goods} supplier are {week:week}",
            "the {goods} supplier works {week:week}",
        ],
        "courier's business days": [
            "(business days for the courier are|the courier works) {courier_week:week}"
        ],
        "rule for the cut-off": [
            "an order that makes the cut-off on a supplier business day counts as received "
            "that day, and any other on their next business day",
            "the supplier counts an order as received the same day if it makes the cut-off "
            "on a business day, and otherwise on the next business day",
        ],
        "rule for day one": [
            "neither count includes the day it starts from",
            "the day of receipt and the day of dispatch "
            "are each day zero of the count that follows",
        ],
        "question": [
            "on what date will the {goods} reach us",
            "what date will the courier deliver the {goods}",
        ],
    },
    asides=["here is the thread"],
    facts={
        "buyer": ReadFact(
            CITY,
            "the buyer ordered the {goods} from a hotel in @",
            "the buyer was in @ when ordering the {goods}",
        ),
        "ordered": ReadFact(
            DATE,
            "by the buyer's local date the {goods} was ordered on @",
            "the {goods} order was placed on @, going by the buyer's local date",
            topic="which day the {goods} was ordered",
        ),
        "ordered_time": ReadFact(
            TIME,
            "the buyer's local time was @ when the {goods} order went in",
            "the {goods} order was placed at @ by the buyer's local clock",
        ),
        "cut_off": ReadFact(
            TIME, "the {goods} supplier( has a cut-off of|'s daily cut-off is) @ their time"
        ),
        "lead": ReadFact(
            COUNT,
            "dispatch of the {goods} comes @ supplier business days "
            "after the order counts as received",
            "the {goods} is dispatched @ supplier business days after the order counts as received",
            topic="how many business days the supplier takes to dispatch the {goods}",
        ),
        "transit": ReadFact(
            COUNT,
            "the {goods} arrives @ courier business days after dispatch",
            "the courier delivers the {goods} @ of its own business days after dispatch",
            topic="how many business days the courier takes with the {goods}",
        ),
        "other_ordered": ReadFact(
            DATE,
            "the {other}, from a different firm, were ordered on @",
            topic="which day the {other}, from a different firm, were ordered",
        ),
        "other_lead": ReadFact(
            COUNT,
            "the unrelated firm making our {other} takes @ business days to dispatch",
            topic="how many business days the unrelated firm making our {other} takes to dispatch",
        ),
        "other_cut_off": ReadFact(TIME, "the unrelated firm making our {other} has a cut-off of @"),
    },
    answer=_answer,
)
