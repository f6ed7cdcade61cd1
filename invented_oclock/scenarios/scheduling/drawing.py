"""Drawing a question's values, its distractors and the order in which it is told."""

from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any

from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling.places import NAMES
from invented_oclock.scenarios.scheduling.question import (
    Closing,
    Convention,
    Difficulty,
    Distractor,
    Fact,
    Opening,
    Prose,
    Question,
    Wording,
)
from invented_oclock.scenarios.scheduling.scenario import Line

_DISTRACTORS = {Difficulty.EASY: 1, Difficulty.MEDIUM: 2, Difficulty.HARD: 4}
_CORRECTIONS = 2


def draw_question(kind: type[Question], difficulty: Difficulty, rng: Random) -> Question:
    """Draw the setting and the needed facts, but no distractor."""
    question = kind(difficulty)
    for part in (*kind.choices, *kind.facts.values()):
        if not isinstance(part, Distractor) and part.applies(question):
            setattr(question, part.name, rng.choice(part.options(question)))
    return question


def completions(question: Question, fact: Fact[Any], variant: Variant) -> dict[Any, float]:
    """Each value that `fact` could have behind a twin, weighted as the draw would weight it.

    The weights take the setting as known, though a model sees less of it than that.
    """
    stated = question.stated()
    later = [other for other in stated[stated.index(fact) + 1 :] if other.dependent]
    blurred = fact.kind.blur(question.value(fact.name)) if variant is Variant.VAGUE else None
    weights = {}
    for value, times in Counter(fact.options(question)).items():
        if blurred and fact.kind.blur(value) != blurred:
            continue
        weight, completed = float(times), question.but(fact.name, value)
        for other in later:
            options = other.options(completed)
            weight *= options.count(question.value(other.name)) / (len(options) or 1)
        if weight:
            weights[value] = weight
    return weights


def plant_distractors(
    question: Question, like: Fact[Any], rng: Random
) -> tuple[Question, Fact[Any]]:
    """Add distractors. One is of the same kind as `like`, so that a decoy can edit it instead."""
    pool = [fact for fact in question.facts.values() if isinstance(fact, Distractor)]
    stand_in = rng.choice([fact for fact in pool if fact.kind is like.kind and fact.asks])
    planted = list(dict.fromkeys([pool[0], stand_in]))
    spare = [fact for fact in pool if fact not in planted]
    rng.shuffle(spare)
    planted += spare[: max(0, _DISTRACTORS[question.difficulty] - len(planted))]
    for fact in planted:
        question = question.but(fact.name, rng.choice(fact.options(question)))
    return question, stand_in


def other_value(question: Question, fact: Fact[Any], rng: Random) -> Any:
    value = question.value(fact.name)
    return rng.choice([option for option in fact.options(question) if option != value])


def lay_out(
    question: Question, edited: Collection[Fact[Any]], rng: Random
) -> tuple[tuple[Line, ...], dict[str, Any]]:
    """The lines in order, and the values that a thread first gets wrong."""

    def lines(role: type[Prose]) -> list[Line]:
        parts = (part for part in question.parts.values() if isinstance(part, role))
        return [_line(part, rng) for part in parts if part.applies(question)]

    if whole := lines(Wording):
        return tuple(whole), {}
    needed = question.needed()
    distractors = question.stated()[len(needed) :]
    facts = [_line(fact, rng) for fact in needed]
    for fact in distractors:
        facts.insert(rng.randint(0, len(facts)), _line(fact, rng))
    if question.difficulty is not Difficulty.HARD:
        return (*lines(Opening), *facts, *lines(Convention), *lines(Closing)), {}
    corrected = rng.sample([fact for fact in needed if fact not in edited], _CORRECTIONS)
    # A distractor is corrected too, so that a correction is no sign that a fact matters.
    corrected.append(rng.choice([fact for fact in distractors if fact not in edited]))
    rng.shuffle(facts)
    thread = _thread(facts, lines(Convention), corrected, rng)
    mistakes = {fact.name: other_value(question, fact, rng) for fact in corrected}
    return (*lines(Opening), *thread, *lines(Closing)), mistakes


def _line(part: Fact[Any] | Prose, rng: Random) -> Line:
    return Line(part.name, rng.randrange(len(part.says)))


def _thread(
    facts: list[Line], conventions: list[Line], corrected: list[Fact[Any]], rng: Random
) -> list[Line]:
    """Three people share out the facts. Whoever gives a wrong value corrects it further down."""
    people = rng.sample(NAMES, 3)
    turns = rng.sample(people, 2) + rng.choices(people, k=len(facts) - 2)
    thread = [line._replace(speaker=name) for line, name in zip(facts, turns[::-1], strict=True)]
    for fact in corrected:
        at = next(index for index, line in enumerate(thread) if line.part == fact.name)
        correction = _line(fact, rng)._replace(speaker=thread[at].speaker)
        others = (n for n in range(at, len(thread)) if thread[n].speaker != correction.speaker)
        thread.insert(rng.randint(next(others, len(thread) - 1) + 1, len(thread)), correction)
    at, speaker = rng.randint(len(thread) // 2, len(thread)), rng.choice(people)
    thread[at:at] = [line._replace(speaker=speaker) for line in conventions]
    return thread
