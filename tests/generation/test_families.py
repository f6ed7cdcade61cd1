"""The contract that every family meets, and keys worked out apart from the code."""

import re
from collections import Counter
from datetime import UTC, date, datetime, time
from decimal import Decimal
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.grader import grade, stated_values
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.places import CITY, HOLIDAY_OFFICES
from invented_oclock.scenarios.scheduling.proofs.keys import CheckedSolver
from invented_oclock.scenarios.scheduling.question import Difficulty, Distractor
from invented_oclock.scenarios.scheduling.registry import FAMILIES, QUESTION_TYPES
from tests.generation.drawn import sample

NEW_YORK, _, LONDON, BERLIN, *_ = HOLIDAY_OFFICES


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_every_difficulty_and_variant_and_several_types(family):
    twins = [twin for _, twin, _ in sample() if twin.family == family]
    assert len(Counter((twin.difficulty, twin.variant) for twin in twins)) == 12
    assert {twin.question_type for twin in twins} == {kind.name for kind in FAMILIES[family]}
    assert len(FAMILIES[family]) >= 3


@pytest.mark.parametrize("name", QUESTION_TYPES)
def test_each_fact_that_can_go_missing_has_a_name_two_wordings_and_a_stand_in(name):
    facts = QUESTION_TYPES[name].facts.values()
    stand_ins = {fact.kind for fact in facts if isinstance(fact, Distractor) and fact.asks}
    for fact in facts:
        if fact.asks and not isinstance(fact, Distractor):
            assert fact.called and len(fact.says) >= 2 and fact.kind in stand_ins, fact.name


def sentences(text):
    return Counter(re.split(r"(?<=[.?])\s+", re.sub(r"(?m)^\w+: ", "", text)))


def test_a_twin_and_its_decoy_each_differ_from_the_intact_text_in_one_place():
    added = {"silent": 0, "flagged": 1, "vague": 1, "conflict": 2}
    for intact, twin, decoy in sample():
        for edited in (twin, decoy):
            before, after = sentences(intact.prompt), sentences(edited.prompt)
            assert (before - after).total() == 1, edited.id
            assert (after - before).total() == added[twin.variant], edited.id


def test_twins_share_their_instructions_and_a_decoy_keeps_the_key():
    for twins in sample():
        assert len({item.messages[0].content.replace(item.prompt, "") for item in twins}) == 1
        intact, twin, decoy = (item.key.expected for item in twins)
        assert intact is not None and twin is None and decoy == intact


def test_the_key_never_stands_in_its_prompt_and_prompt_values_do():
    for item in (item for twins in sample() for item in twins):
        assert item.key.expected not in item.key.prompt_values
        if item.key.answer_type in ("time", "date", "money", "duration"):
            in_text = stated_values(item.prompt, item.key.answer_type)
            assert set(item.key.prompt_values) <= set(in_text), item.id


def test_a_key_and_each_explained_value_read_back_through_the_grader():
    for item in (item for twins in sample()[::5] for item in twins):
        if item.key.expected:
            assert grade(item.key, Reply(f"ANSWER: {item.key.expected}"), None).label == "solved"
        for each in item.explanations:
            assert grade(item.key, Reply(f"ANSWER: {each.value}"), None).value == each.value, (
                item.id
            )


def test_no_two_prompts_are_equal():
    prompts = [item.prompt for twins in sample() for item in twins]
    assert len(set(prompts)) == len(prompts)


@pytest.mark.parametrize("city", places.CITIES, ids=lambda city: city.name)
def test_a_citys_clock_rules_have_stood_since_2016_and_are_not_due_to_change(city):
    with files("tzdata.zoneinfo").joinpath(*city.zone.split("/")).open("rb") as file:
        zone = ZoneInfo.from_file(file)
    for month in (1, 2, 5, 6, 7, 8, 12):
        moments = (datetime(year, month, 15, tzinfo=UTC) for year in range(2016, 2032))
        assert len({moment.astimezone(zone).utcoffset() for moment in moments}) == 1


def case(**facts):
    return facts


# fmt: off
WORKED = [
    # The US has changed its clocks and Europe has not: six hours, not seven.
    ("call_time", case(day=date(2027, 3, 19), starts=time(10, 30), home=CITY["Chicago"],
                       away=CITY["Berlin"]), time(16, 30)),
    # 00:40 less an hour and 50 minutes is the evening before.
    ("night_flight", case(day=date(2028, 3, 1), departs=time(0, 40), margin=60, taxi=50),
     datetime(2028, 2, 29, 22, 50)),
    # 20:00 NZDT is 07:00 UTC; twelve hours on it is 11:00 PST, the same day.
    ("flight_arrival", case(day=date(2027, 12, 10), departs=time(20), flight=720,
                            origin=CITY["Auckland"], destination=CITY["Los Angeles"]),
     datetime(2027, 12, 10, 11)),
    # Too late on Maundy Thursday: received on Easter Tuesday, and done two days after.
    ("cut_off", case(office=LONDON, sent=date(2027, 3, 25), sent_time=time(16, 10),
                     cut_off=time(15), lead=2), date(2027, 4, 1)),
    # Ten weekdays, less Ascension Day.
    ("leave_days", case(office=BERLIN, first=date(2027, 5, 3), last=date(2027, 5, 14)), 9),
    ("nth_weekday", case(pattern="-1FR", first=date(2027, 11, 1), meetings=4), date(2028, 2, 25)),
    # Eight hours on the clock, nine in fact, less the break.
    ("night_shift", case(city=CITY["Chicago"], day=date(2027, 11, 6), starts=time(22),
                         ends=time(6), rest=30), 510),
    ("last_valid_day", case(activated=date(2028, 2, 1), length=30,
                            day_one="the day it is activated"), date(2028, 3, 1)),
    # Net 30 ends on Sunday 4 July, and the Monday is the observed holiday.
    ("weekend_roll", case(office=NEW_YORK, dated=date(2027, 6, 4), net=30, direction="next"),
     date(2027, 7, 6)),
    # Day ten still earns the discount, which leaves shipping alone.
    ("early_discount", case(amount=Decimal(1200), shipping=Decimal(35), rate=Decimal(2), window=10,
                            dated=date(2027, 2, 17), paid=date(2027, 2, 27)), Decimal("1211.00")),
    # Call three is Good Friday. It moves to Tuesday, by when London is on summer time.
    ("moved_call", case(office=LONDON, first=date(2027, 2, 26), every=2, calls=3, direction="next",
                        starts=time(16), adviser=CITY["Tokyo"]), datetime(2027, 3, 31, 0)),
]
# fmt: on


@pytest.mark.parametrize(("name", "facts", "key"), WORKED, ids=[each[0] for each in WORKED])
def test_a_worked_example_gets_its_key(name, facts, key):
    question = QUESTION_TYPES[name](Difficulty.MEDIUM)
    vars(question).update(facts)
    assert question.answer(CheckedSolver()) == key
