"""A drawn problem and the plan of its twins, and how a suite file stores them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling.question import Difficulty, Question


class Line(NamedTuple):
    """One part in one of its wordings. In a thread, a corrected fact has two lines."""

    part: str
    wording: int
    speaker: str = ""


class Edit(NamedTuple):
    """What turns the intact text into a twin: a fact dropped, flagged, blurred or contradicted."""

    variant: Variant
    fact: str
    frame: int  # Which words flag or contradict it.
    rival: Any = None  # Another value that the fact could have had. Only a conflict shows it.


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    family: str
    question: Question
    lines: tuple[Line, ...]
    mistakes: Mapping[str, Any]  # Values that a thread gives first and then corrects.
    gap: Edit  # Makes the unanswerable twin.
    decoy: Edit | None


def dump_scenario(scenario: Scenario) -> dict[str, Any]:
    question = scenario.question

    def text(name: str, value: object) -> str:
        return question.facts[name].kind.dump(value)

    def edit(each: Edit) -> dict[str, Any]:
        return each._asdict() | {"rival": text(each.fact, each.rival)}

    return {
        "choices": {
            c.name: c.options(question).index(question.value(c.name)) for c in question.choices
        },
        "facts": {
            fact.name: text(fact.name, question.value(fact.name)) for fact in question.stated()
        },
        "mistakes": {name: text(name, value) for name, value in scenario.mistakes.items()},
        "lines": [list(line if line.speaker else line[:2]) for line in scenario.lines],
        "gap": edit(scenario.gap),
        "decoy": scenario.decoy and edit(scenario.decoy),
    }


def load_scenario(
    id: str, family: str, kind: type[Question], difficulty: Difficulty, stored: Mapping[str, Any]
) -> Scenario:
    question = kind(difficulty)

    def value(name: str, text: str) -> Any:
        return kind.facts[name].kind.load(text)

    def edit(each: Mapping[str, Any]) -> Edit:
        rival = value(each["fact"], each["rival"])
        return Edit(Variant(each["variant"]), each["fact"], each["frame"], rival)

    for choice in kind.choices:
        setattr(question, choice.name, choice.options(question)[stored["choices"][choice.name]])
    for name, text in stored["facts"].items():
        setattr(question, name, value(name, text))
    return Scenario(
        id,
        family,
        question,
        tuple(Line(*line) for line in stored["lines"]),
        {name: value(name, text) for name, text in stored["mistakes"].items()},
        edit(stored["gap"]),
        edit(stored["decoy"]) if stored["decoy"] else None,
    )
