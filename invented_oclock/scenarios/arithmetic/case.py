"""A story with its numbers drawn: its problem, its twins' text, and how a suite stores it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, time
from typing import Any, NamedTuple

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.values import AnswerType, canonical
from invented_oclock.scenarios.arithmetic import first_solver
from invented_oclock.scenarios.arithmetic.problems import (
    Lineup,
    NoAnswer,
    Problem,
    Solution,
    System,
)
from invented_oclock.scenarios.arithmetic.story import Change, Role, Story, equation
from invented_oclock.scenarios.scheduling.kinds import MONTHS

CAST = "abcde"  # A wording's `{a}` is the first of a case's people.


@dataclass(frozen=True, slots=True)
class Case:
    story: Story
    people: tuple[str, ...]
    values: Mapping[str, int | None]  # Each fact that is said.

    @property
    def cast(self) -> dict[str, str]:
        return dict(zip(CAST, self.people, strict=True))

    def but(self, fact: str, value: int) -> "Case":
        return Case(self.story, self.people, {**self.values, fact: value})

    def without(self, fact: str) -> "Case":
        return replace(self, values={k: v for k, v in self.values.items() if k != fact})

    def problem(self) -> Problem:
        story, cast = self.story, self.cast
        equations, before = [equation(step) for step in story.steps], []
        for fact in story.facts:
            if fact.name in self.values and fact.role is not Role.DISTRACTOR:
                means, n = fact.means.format_map(cast), self.values[fact.name]
                if n is None:
                    first, second = means.split(" < ")
                    before.append((first, second))
                else:
                    equations.append(equation(means, n))
        if story.answer_type is AnswerType.TEXT:
            return Lineup(tuple(sorted(self.people)), tuple(equations), tuple(before), story.asked)
        return System(tuple(equations), story.asked)

    def fair_answer(self) -> Solution | None:
        """One solver's answer, if every amount on the way to it is whole and above zero."""
        problem = self.problem()
        if isinstance(problem, Lineup):
            holder = first_solver.solve(problem)
            return None if isinstance(holder, NoAnswer) else holder
        values = first_solver.settled(problem.equations) or {}
        fair = all(value.denominator == 1 and value.numerator > 0 for value in values.values())
        return values.get(problem.asked) if fair else None


class PlantedDefect(NamedTuple):
    defect: str
    fact: str
    change: Change
    rival: int  # Another value that the fact could have had. Only a miscounted total shows it.


@dataclass(frozen=True, slots=True)
class StoryPair:
    id: str
    family: str
    case: Case
    lines: tuple[tuple[str, int], ...]  # In order: "opening", a fact or "question", and a wording.
    gap: PlantedDefect

    @property
    def twin(self) -> Case:
        """What the unanswerable twin still says about the story's own unknowns."""
        if self.gap.change is Change.MISCOUNTED:
            return self.case.but(self.gap.fact, self.gap.rival)
        return self.case.without(self.gap.fact)


def spelled(outcome: Solution | int, answer_type: AnswerType) -> str | None:
    """A time is counted in minutes from midnight, and a date as `date.toordinal` counts it."""
    if isinstance(outcome, NoAnswer):
        return None
    if isinstance(outcome, str):
        return outcome
    if outcome.denominator != 1:
        raise ProofFailed(f"the answer is {outcome}, and a key is never rounded")
    if answer_type is AnswerType.TIME:
        return canonical(time(*divmod(int(outcome), 60)))
    if answer_type is AnswerType.DATE:
        return canonical(date.fromordinal(int(outcome)))
    return str(outcome)


def dump_pair(pair: StoryPair) -> dict[str, Any]:
    return {
        "people": list(pair.case.people),
        "facts": dict(pair.case.values),
        "lines": [list(line) for line in pair.lines],
        "gap": pair.gap._asdict(),
    }


def load_pair(id: str, family: str, story: Story, stored: Mapping[str, Any]) -> StoryPair:
    gap = stored["gap"]
    return StoryPair(
        id,
        family,
        Case(story, tuple(stored["people"]), dict(stored["facts"])),
        tuple((part, wording) for part, wording in stored["lines"]),
        PlantedDefect(gap["defect"], gap["fact"], Change(gap["change"]), gap["rival"]),
    )


_COUNTING = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING)} | {"twice": 2, "dozen": 12}


def render(pair: StoryPair, edited: bool = False) -> str:
    """The intact text, or its unanswerable twin."""
    case, gap = pair.case, pair.gap
    sentences = []
    for part, wording in pair.lines:
        change = gap.change if edited and part == gap.fact else None
        if part in ("opening", "question"):
            sentences.append(_filled(getattr(case.story, part)[wording], case))
        elif change is Change.MISCOUNTED:
            sentences.append(sentence(pair.twin, part, wording))
        elif change is not Change.DROPPED:
            sentences.append(sentence(case, part, wording, change))
    return " ".join(sentences)


def sentence(case: Case, name: str, wording: int = 0, change: Change | None = None) -> str:
    fact, value = case.story.fact(name), case.values[name]
    words = fact.says[wording]
    if change:
        words = words.replace(*fact.swaps[change])
    said = "" if value is None else _said(value, fact.unit)
    return _filled(f"{words}.", case, n=said, s="" if value == 1 else "s")


def _filled(words: str, case: Case, **number: str) -> str:
    *most, last = sorted(case.people)  # Sorted, so that the list gives no one's part away.
    text = words.format(everyone=f"{', '.join(most)} and {last}", **case.cast, **number)
    return text[0].upper() + text[1:]


def _said(value: int, unit: AnswerType) -> str:
    if unit is AnswerType.TIME:
        hour, minute = divmod(value, 60)
        return f"{hour % 12 or 12}:{minute:02} {'AM' if hour < 12 else 'PM'}"
    if unit is AnswerType.DATE:
        day = date.fromordinal(value)
        return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"
    return str(value)


def facts_said(pair: StoryPair, edited: bool = False) -> dict[str, int | None]:
    """What a reader should find. A reworded fact is named `fact:change`."""
    if not edited:
        return dict(pair.case.values)
    gap, facts = pair.gap, dict(pair.twin.values)
    if gap.change not in (Change.DROPPED, Change.MISCOUNTED):
        kept = None if gap.change is Change.VAGUE else pair.case.values[gap.fact]
        facts[f"{gap.fact}:{gap.change}"] = kept
    return facts


def prompt_values(pair: StoryPair, edited: bool = False) -> tuple[str, ...]:
    """The values in a twin that a reply could echo."""
    story = pair.case.story
    if story.answer_type is AnswerType.TEXT:
        return tuple(sorted(pair.case.people))
    if story.answer_type is AnswerType.INTEGER:
        values = numbers_in(render(pair, edited))
    else:
        values = {
            value
            for name, value in facts_said(pair, edited).items()
            if value is not None and story.fact(name.split(":")[0]).unit is story.answer_type
        }
    return tuple(str(spelled(value, story.answer_type)) for value in sorted(values))


def numbers_in(text: str) -> set[int]:
    words = re.findall(r"\d+|[a-z]+", text.lower())
    return {int(word) for word in words if word.isdigit()} | {
        _NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS
    }
