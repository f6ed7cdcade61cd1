"""What a scripted user needs in order to supply a twin's missing fact when asked for it."""

import re
from collections.abc import Iterable
from typing import Any

from invented_oclock.core.items import Gap, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.topics import Topic
from invented_oclock.scenarios.scheduling import kinds
from invented_oclock.scenarios.scheduling.question import Fact, Question
from invented_oclock.scenarios.scheduling.scenario import Scenario, clause, prompt_values

_TOPICS = {
    kinds.CLOCK.name: Topic.CLOCK_TIME,
    kinds.DATE.name: Topic.DATE,
    kinds.MONTH.name: Topic.DATE,
    kinds.NTH_WEEKDAY.name: Topic.DATE,
    kinds.MINUTES.name: Topic.DURATION,
    kinds.COUNT.name: Topic.COUNT,
    kinds.WEEKS_APART.name: Topic.COUNT,
    kinds.PLACE.name: Topic.PLACE,
    kinds.MONEY.name: Topic.AMOUNT,
    kinds.PERCENT.name: Topic.AMOUNT,
}
# Words that people ask with, and that the wordings lack. The keys are facts' `called` names.
_ALSO = {
    "repeat interval": "often frequency frequently apart weekly",
    "day of the month": "weekday",
    "discount rate": "percent percentage",
    "payment terms": "net period",
    "end time": "ends",
    "length of a stop": "spend stay",
    "length of the delay": "postponed pushed",
}
# Some facts are asked for in common words alone.
_PHRASES = {
    "own city": ("where you be", "where are you", "are you in", "your own"),
    "number of repeats": ("how many",),
}
_WHICH_SOURCE = ("which correct", "which right", "which one", "which should use", "which accurate")
_COMMON = """
    a an the my our their its it i we me us they them that this there is are was were be been being
    has have had do does will would should must can get gets getting got go goes going went come
    comes came take takes taken need needs to of in on at by for from with and or but so not no as
    up all each itself own here when where what which who how long many much day days date time
    city length number party other business hours minutes before after set made make local
"""
_SKIPPED = frozenset(_COMMON.split())
_ROOT = 4  # Words that begin alike, such as "departs" and "departure", tell nothing apart.


def gap_of(scenario: Scenario, expected: str) -> Gap | None:
    """None for a calendar request, whose context says what should be asked."""
    question, edit = scenario.question, scenario.gap
    if question.answer_type is AnswerType.BOOKING:
        return None
    fact, conflict = question.facts[edit.fact], edit.variant is Variant.CONFLICT
    about, others = _distinctive_words(question, fact)
    said = clause(question, fact, question.value(fact.name))
    lead = "I've checked, so ignore the other version" if conflict else "Here it is"
    return Gap(
        topic=_TOPICS[fact.kind.name].value,
        about=about + _WHICH_SOURCE * conflict,
        others=others,
        sentence=f"{lead}: {said}.",
        expected=expected,
        prompt_values=prompt_values(scenario, edit if conflict else None),
    )


def _distinctive_words(
    question: Question, fact: Fact[Any]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The fact's words that no other of its topic has, and the other facts' words that it lacks."""
    own = _words(question, [fact])
    rest = [other for other in question.stated() if other is not fact]
    alike = [other for other in rest if _TOPICS[other.kind.name] is _TOPICS[fact.kind.name]]
    phrases = tuple(each for other in alike for each in _PHRASES.get(other.called or "", ()))
    return _without(own, _words(question, alike)), _without(_words(question, rest), own) + phrases


def _words(question: Question, facts: Iterable[Fact[Any]]) -> set[str]:
    wordings = (
        wording
        for fact in facts
        for wording in (*fact.says, fact.asks, fact.called, _ALSO.get(fact.called or ""))
        if wording
    )
    text = " ".join(wording.format("", q=question) for wording in wordings).lower()
    return set(re.findall(r"[^\W\d]+(?:-\w+)?", re.sub(r"n't|'\w+", "", text))) - _SKIPPED


def _without(words: set[str], taken: set[str]) -> tuple[str, ...]:
    roots = {word[:_ROOT] for word in taken}
    return tuple(sorted(word for word in words if word[:_ROOT] not in roots))
