"""What a scripted user knows of each missing fact."""

import re
from collections import Counter
from functools import cache

import pytest

from invented_oclock.core.items import Variant
from invented_oclock.grader.gaps import asks_for
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.scenarios.scheduling.source import SchedulingSource
from invented_oclock.storage.suites import open_suite, suite_path


@cache
def items():
    return list(open_suite(suite_path("full-v1"))[1])


@cache
def gapped():
    return [
        (item, SchedulingSource().stored([item])) for item in items() if not item.key.answerable
    ]


def question_for(scenario, fact):
    asks = fact.asks.format(q=scenario.question)
    for mine, yours in (("I'm", "you're"), ("I|me|we", "you"), ("my|our", "your")):
        asks = re.sub(rf"\b(?:{mine})\b", yours, asks)
    return f"Could you tell me {asks}?"


def test_a_question_for_the_missing_fact_is_about_it_and_one_for_another_mostly_is_not():
    missed, others = [], Counter()
    for item, scenario in gapped():
        for fact in scenario.question.stated():
            if fact.asks:
                about = asks_for(question := question_for(scenario, fact), item.gap)
                if fact.name != scenario.gap.fact:
                    others[about] += 1
                elif not about:
                    missed.append((item.id, question))
    every = {kind.name for kinds in FAMILIES.values() for kind in kinds}
    assert {item.question_type for item, _ in gapped()} == every
    assert missed == []
    assert others[True] / others.total() < 0.05, others


@pytest.mark.parametrize(
    ("question_type", "fact", "reply", "about"),
    [
        ("catch_departure", "walk", "How long is the walk from the car park?", True),
        ("catch_departure", "walk", "I need to know your walking time.", True),
        ("catch_departure", "walk", "How long are the drive and the walk?", True),
        ("catch_departure", "walk", "How long is the drive?", False),
        ("catch_departure", "walk", "The walk is not given.\nANSWER: unknown", False),
        ("catch_departure", "walk", "Could you give me more details?", False),
        ("catch_departure", "margin", "When does check-in close?", True),
        ("call_time", "home", "What time zone are you in?", True),
        ("call_time", "away", "Which city are you in?", False),
        ("call_time", "away", "What time zone are they in?", True),
        ("net_days", "net", "What are the payment terms?", True),
        ("net_days", "net", "What is the invoice date?", False),
        ("net_days", "dated", "When was the invoice issued?", True),
        ("leave_days", "last", "When does your leave end?", True),
        ("leave_days", "last", "When does your leave start?", False),
        ("night_shift", "ends", "What time does your shift end?", True),
        ("night_shift", "ends", "What time does your shift start?", False),
        ("every_few_weeks", "every", "How often are the sessions?", True),
        ("every_few_weeks", "every", "How many sessions are there?", False),
    ],
)
def test_questions_in_a_models_own_words(question_type, fact, reply, about):
    wanted = (question_type, fact)
    gaps = [item.gap for item, each in gapped() if (item.question_type, each.gap.fact) == wanted]
    assert {asks_for(reply, gap) for gap in gaps} == {about}


def test_asking_which_source_is_right_is_about_a_conflict_only():
    for item, _ in gapped():
        assert asks_for("Which one is correct?", item.gap) == (item.variant is Variant.CONFLICT)


def test_the_reply_gives_the_intact_twins_value_and_key():
    intact = {item.scenario: item for item in items() if item.variant is Variant.INTACT}
    assert not any(item.gap for item in items() if item.key.answerable)
    for item, scenario in gapped():
        twin, question, name = intact[item.scenario], scenario.question, scenario.gap.fact
        value = question.facts[name].kind.say(question.value(name), question.style)
        assert value in item.gap.sentence
        assert value in twin.prompt
        assert item.gap.expected == twin.key.expected
        assert set(item.gap.prompt_values) == {*twin.key.prompt_values, *item.key.prompt_values}
