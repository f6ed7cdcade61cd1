"""Accounts for each sentence of a prompt, and builds the problem that they state."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from invented_oclock.scenarios.arithmetic.problems import Equation, Lineup, StoryReading, System
from invented_oclock.scenarios.arithmetic.reader import (
    basic_arithmetic,
    inventory_tracking,
    logic,
    rate_and_time,
    relational_reasoning,
    resource_allocation,
    scheduling,
    sequential_steps,
)
from invented_oclock.scenarios.arithmetic.reader.grammar import (
    Links,
    ParsedClue,
    StoryGrammar,
    found,
)
from invented_oclock.scenarios.scheduling.readback import UnreadablePrompt

GRAMMARS = {
    question_type: grammar
    for family in (
        resource_allocation,
        basic_arithmetic,
        inventory_tracking,
        logic,
        rate_and_time,
        relational_reasoning,
        scheduling,
        sequential_steps,
    )
    for question_type, grammar in family.GRAMMARS.items()
}


def read(prompt: str, question_type: str) -> StoryReading:
    if question_type not in GRAMMARS:
        raise UnreadablePrompt(f'No grammar reads the question type "{question_type}".')
    grammar = GRAMMARS[question_type]
    opening = grammar.opening.match(prompt)
    if not opening:
        raise UnreadablePrompt.at(prompt.partition(". ")[0], "the story does not open in this way")
    cast = tuple(dict.fromkeys(found(opening, "who")))
    body, asked = _question(prompt[opening.end() :], grammar, cast)
    statements = [_statement(clause, grammar, cast) for clause in body.split(". ")]
    if grammar.lineup:
        statements = _name_links(statements, grammar.lineup)
    laws = (equation(law, None, {}) for law in grammar.laws)
    equations = (*laws, *_equations(statements))
    if grammar.lineup:
        return StoryReading(_facts(statements), Lineup(cast, equations, _order(statements), asked))
    return StoryReading(_facts(statements), System(equations, asked))


def _question(text: str, grammar: StoryGrammar, cast: Sequence[str]) -> tuple[str, str]:
    """All that stands before the question, and the unknown that it asks for."""
    match = grammar.question.search(text)
    if not match or not set(found(match, "who")).issubset(cast):
        raise UnreadablePrompt.at(text.rpartition(". ")[2], "it is not this story's question")
    return text[: match.start()], next(iter(found(match, "x")), grammar.asked)


def _statement(clause: str, grammar: StoryGrammar, cast: Sequence[str]) -> ParsedClue:
    if not re.match("[A-Z1-9]", clause):
        raise UnreadablePrompt.at(clause, "it is not a whole sentence")
    try:
        readings = list(grammar.statements(clause))
    except ValueError as error:
        raise UnreadablePrompt.at(clause, str(error)) from None
    if len(readings) != 1:
        raise UnreadablePrompt.at(clause, f"it has {len(readings)} readings in this story")
    statement = readings[0]
    if set(statement.cast).issubset(cast):
        return statement
    if statement.change or grammar.lineup:
        raise UnreadablePrompt.at(clause, "it names someone who is not in the story")
    return replace(statement, change="entity")


def _facts(statements: Sequence[ParsedClue]) -> dict[str, int | None]:
    facts: dict[str, int | None] = {}
    for statement in statements:
        if any(name.partition(":")[0] == statement.name for name in facts):
            raise UnreadablePrompt(f'The prompt states "{statement.name}" twice.')
        facts[":".join(filter(None, (statement.name, statement.change)))] = statement.value
    return facts


def _equations(statements: Sequence[ParsedClue]) -> Iterator[Equation]:
    for statement in statements:
        # A sentence that names its own unknowns is true of them, whoever they are.
        holds = not statement.change or (statement.unknowns and statement.change != "narrowed")
        if statement.means and statement.value is not None and holds:
            yield equation(statement.means, statement.value, statement.unknowns)


def _order(statements: Sequence[ParsedClue]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (statement.unknowns["x"], statement.unknowns["y"])
        for statement in statements
        if statement.value is None and len(statement.unknowns) == len("xy")
    )


def _name_links(statements: Sequence[ParsedClue], links: Links) -> list[ParsedClue]:
    """Two gaps between people are worded alike, so they are told apart by whom they start from."""
    anchors = [each.unknowns["x"] for each in statements if each.name == "anchor"]
    gaps = [each for each in statements if each.name == "link"]
    first = [gap for gap in gaps if gap.unknowns[links.anchor] in anchors] if anchors else gaps[:1]
    return [
        replace(each, name=links.first if each in first else links.second) if each in gaps else each
        for each in statements
    ]


def equation(line: str, number: int | None, unknowns: Mapping[str, str]) -> Equation:
    """`n` stands for `number`, and `unknowns` renames. Each term has at most one unknown."""
    terms: list[tuple[str, int]] = []
    constant = 0
    for sign, side in zip((1, -1), line.split(" = "), strict=True):
        for term in side.replace(" - ", " + -1 * ").split(" + "):
            coefficient, unknown = _term(term, number)
            if unknown is None:
                constant -= sign * coefficient
            else:
                terms.append((unknowns.get(unknown, unknown), sign * coefficient))
    return Equation(tuple(terms), constant)


def _term(term: str, number: int | None) -> tuple[int, str | None]:
    coefficient, unknown = 1, None
    for factor in term.split(" * "):
        if factor == "n" and number is not None:
            coefficient *= number
        elif factor.isidentifier():
            unknown = factor
        else:
            coefficient *= int(factor)
    return coefficient, unknown
