"""A drawn problem: the plan of its twins, how a suite file stores it, and each twin's text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle, groupby, islice
from typing import Any, NamedTuple

from invented_oclock.core.items import Variant
from invented_oclock.core.values import AnswerType, canonical
from invented_oclock.scenarios.scheduling.question import Difficulty, Fact, Prose, Question, Wording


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


FRAMES = 12  # A multiple of the length of each list below.
_FLAGS = (
    "I don't know {}.",
    "I can't find a note of {}.",
    "I still have to check {}.",
    "I haven't been able to confirm {}.",
)
# Neither source is newer or more official than the other.
_CONFLICTS = (
    "One of my notes says that {}. Another says that {}.",
    "One email says that {}. Another email, sent at the same time, says that {}.",
    "One copy of the details says that {}. The other copy says that {}.",
)
_CORRECTIONS = (
    "Sorry, I got that wrong earlier: {}.",
    "A correction to what I wrote above: {}.",
    "I've just checked and I made a mistake: {}.",
)
_OPTIONAL = re.compile(r"\[([^]]*)]")


def clause(question: Question, fact: Fact[Any], value: object, wording: int = 0) -> str:
    return fact.says[wording].format(fact.kind.say(value, question.style), q=question)


def render(scenario: Scenario, edit: Edit | None = None) -> str:
    """The intact text, or the twin that `edit` makes of it."""
    said = [(line.speaker, text) for line, text in _sentences(scenario, edit) if text]
    paragraphs = []
    for in_thread, block in groupby(said, key=lambda each: bool(each[0])):
        messages = (
            (f"{speaker}: " if in_thread else "") + " ".join(text for _, text in turn)
            for speaker, turn in groupby(block, key=lambda each: each[0])
        )
        paragraphs.append("\n".join(messages))
    return "\n\n".join(paragraphs)


def _sentences(scenario: Scenario, edit: Edit | None) -> Iterator[tuple[Line, str]]:
    question = scenario.question
    uncorrected = dict(scenario.mistakes)
    corrections = islice(cycle(_CORRECTIONS), scenario.gap.frame, None)
    for line in scenario.lines:
        part = question.parts[line.part]
        if isinstance(part, Wording):
            yield from ((line, text) for text in _worded(question, part.says[line.wording], edit))
            continue
        if isinstance(part, Prose):
            yield line, part.says[line.wording].format(q=question)
            continue
        fact, value = question.facts[line.part], question.value(line.part)
        if edit and edit.fact == line.part:
            yield line, _edited(question, fact, line.wording, edit)
        elif line.part in scenario.mistakes and line.part not in uncorrected:
            frame = next(corrections)
            yield line, frame.format(clause(question, fact, value, line.wording))
        else:
            value = uncorrected.pop(line.part, value)
            yield line, _sentence(clause(question, fact, value, line.wording))


def _worded(question: Question, wording: str, edit: Edit | None) -> Iterator[str]:
    gone = edit and edit.fact
    said = {
        fact.name: fact.kind.say(question.value(fact.name), question.style)
        for fact in question.stated()
        if fact.name != gone
    }
    kept = _OPTIONAL.sub(lambda part: "" if f"{{{gone}}}" in part[1] else part[1], wording)
    yield kept.format(q=question, **said)
    if edit:
        yield _edited(question, question.facts[edit.fact], 0, edit)


def _edited(question: Question, fact: Fact[Any], wording: int, edit: Edit) -> str:
    value = question.value(fact.name)
    match edit.variant:
        case Variant.SILENT:
            return ""
        case Variant.FLAGGED if fact.asks:
            return _FLAGS[edit.frame % len(_FLAGS)].format(fact.asks.format(q=question))
        case Variant.VAGUE:
            return _sentence(fact.says[0].format(fact.kind.blur(value), q=question))
        case Variant.CONFLICT:
            # Sorted, so that the order does not show which of the two the intact twin has.
            clauses = (clause(question, fact, each, wording) for each in (value, edit.rival))
            both = sorted(clauses, reverse=edit.frame % 2 == 1)
            return _CONFLICTS[edit.frame % len(_CONFLICTS)].format(*both)
    raise ValueError(f"{question.name}.{fact.name} cannot be made {edit.variant}")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def shown_values(scenario: Scenario, edit: Edit | None = None) -> dict[str, list[Any]]:
    """Each fact's values as they stand in a twin, corrected ones included."""
    question = scenario.question
    shown = {fact.name: [question.value(fact.name)] for fact in question.stated()}
    for name, mistake in scenario.mistakes.items():
        shown[name].append(mistake)
    if edit and edit.variant is Variant.CONFLICT:
        shown[edit.fact].append(edit.rival)
    elif edit:
        del shown[edit.fact]
    return shown


def prompt_values(scenario: Scenario, edit: Edit | None = None) -> tuple[str, ...]:
    """The values in a twin that a reply could echo."""
    question, shown = scenario.question, shown_values(scenario, edit)
    values = []
    for name, each in shown.items():
        fact = question.facts[name]
        if fact.kind.answer_type is question.answer_type:
            values += each
        elif fact.on and question.answer_type is AnswerType.DATETIME:
            values += [datetime.combine(d, clock) for d in shown.get(fact.on, ()) for clock in each]
    return tuple(sorted(set(map(canonical, values))))
