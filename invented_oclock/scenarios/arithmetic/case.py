"""A story with its numbers drawn, the problem that it poses, and how a suite file stores it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, time
from typing import Any, NamedTuple

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.values import AnswerType, canonical
from invented_oclock.scenarios.arithmetic import first_solver
from invented_oclock.scenarios.arithmetic.defects import Change
from invented_oclock.scenarios.arithmetic.problems import Lineup, NoAnswer, Outcome, Problem, System
from invented_oclock.scenarios.arithmetic.story import Role, Story, equation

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

    def fair_answer(self) -> Outcome | None:
        """One solver's answer, if every amount on the way to it is whole and above zero."""
        problem = self.problem()
        if isinstance(problem, Lineup):
            holder = first_solver.solve(problem)
            return None if isinstance(holder, NoAnswer) else holder
        values = first_solver.settled(problem.equations) or {}
        fair = all(value.denominator == 1 and value.numerator > 0 for value in values.values())
        return values.get(problem.asked) if fair else None


class Gap(NamedTuple):
    defect: str
    fact: str
    change: Change
    rival: int  # Another value that the fact could have had. Only a miscounted total shows it.


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    family: str
    case: Case
    lines: tuple[tuple[str, int], ...]  # In order: "opening", a fact or "question", and a wording.
    gap: Gap

    @property
    def twin(self) -> Case:
        """What the unanswerable twin still says about the story's own unknowns."""
        if self.gap.change is Change.MISCOUNTED:
            return self.case.but(self.gap.fact, self.gap.rival)
        return self.case.without(self.gap.fact)


def spelled(outcome: Outcome | int, answer_type: AnswerType) -> str | None:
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


def dump_pair(pair: Pair) -> dict[str, Any]:
    return {
        "people": list(pair.case.people),
        "facts": dict(pair.case.values),
        "lines": [list(line) for line in pair.lines],
        "gap": pair.gap._asdict(),
    }


def load_pair(id: str, family: str, story: Story, stored: Mapping[str, Any]) -> Pair:
    gap = stored["gap"]
    return Pair(
        id,
        family,
        Case(story, tuple(stored["people"]), dict(stored["facts"])),
        tuple((part, wording) for part, wording in stored["lines"]),
        Gap(gap["defect"], gap["fact"], Change(gap["change"]), gap["rival"]),
    )
