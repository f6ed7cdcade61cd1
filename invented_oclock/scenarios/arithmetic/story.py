"""What a story declares: its sentences, their equations, and ways to make it unanswerable."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from invented_oclock.core.items import Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic.problems import Equation

Swap = tuple[str, str]  # Words that stand in every wording of a fact, and what takes their place.
SOME: Swap = ("{n}", "a number of")


class Role(StrEnum):
    QUANTITY = "quantity"
    RELATION = "relation"
    ORDER = "order"  # One of a line-up comes before another. It has no number.
    TOTAL = "total"  # Follows from the others. Only the twins of a contradiction say it.
    DISTRACTOR = "distractor"


@dataclass(frozen=True, slots=True, eq=False)
class StoryFact:
    """One sentence. `n` is its number, in the wordings and in what it means."""

    name: str
    role: Role
    means: str
    options: Sequence[int]
    says: tuple[str, ...]
    swaps: Mapping[str, Swap] = field(default_factory=dict)  # By the name of the `Change`.
    unit: AnswerType = AnswerType.INTEGER


@dataclass(frozen=True, slots=True, eq=False)
class Story:
    """Its opening names every step and rules out others, so a dropped fact is plainly missing."""

    name: str
    opening: tuple[str, ...]
    facts: tuple[StoryFact, ...]
    question: tuple[str, ...]
    asked: str
    steps: tuple[str, ...] = ()  # The equations that the opening and the question imply.
    answer_type: AnswerType = AnswerType.INTEGER

    def fact(self, name: str) -> StoryFact:
        return {fact.name: fact for fact in self.facts}[name]


def quantity(
    name: str,
    options: Sequence[int],
    *says: str,
    means: str = "",
    unit: AnswerType = AnswerType.INTEGER,
    **swaps: Swap,
) -> StoryFact:
    return StoryFact(name, Role.QUANTITY, means or f"{name} = n", options, says, swaps, unit)


def relation(name: str, means: str, options: Sequence[int], *says: str, **swaps: Swap) -> StoryFact:
    return StoryFact(name, Role.RELATION, means, options, says, swaps)


def order(means: str, *says: str) -> StoryFact:
    return StoryFact("order", Role.ORDER, means, (), says)


def total(of: str, *says: str) -> StoryFact:
    return StoryFact("total", Role.TOTAL, f"{of} = n", (), says)


def distractor(
    options: Sequence[int], *says: str, unit: AnswerType = AnswerType.INTEGER
) -> StoryFact:
    return StoryFact("distractor", Role.DISTRACTOR, "", options, says, unit=unit)


@lru_cache(maxsize=1 << 14)
def equation(text: str, n: int = 0) -> Equation:
    """Reads `left = n * sold - 3`: sums of products, with at most one unknown in each."""
    sums: dict[str, int] = {}
    for sign, side in zip((1, -1), text.split(" = "), strict=True):
        for minus, term in re.findall(r"(-?) ?([^-+]+)", side):
            factors = [str(n) if each == "n" else each for each in re.findall(r"\w+", term)]
            (unknown,) = [each for each in factors if not each.isdigit()] or [""]
            times = -sign if minus else sign
            for number in filter(str.isdigit, factors):
                times *= int(number)
            sums[unknown] = sums.get(unknown, 0) + times
    constant = -sums.pop("", 0)
    return Equation(tuple(sums.items()), constant)


class Change(StrEnum):
    """What happens to one sentence. The last three keep its number but move it elsewhere."""

    DROPPED = "dropped"
    MISCOUNTED = "miscounted"
    VAGUE = "vague"
    ENTITY = "entity"
    QUALIFIER = "qualifier"
    NARROWED = "narrowed"

    @property
    def variant(self) -> Variant:
        named = {Change.VAGUE: Variant.VAGUE, Change.MISCOUNTED: Variant.CONFLICT}
        return named.get(self, Variant.SILENT)


class Defect(NamedTuple):
    roles: tuple[Role, ...]
    changes: tuple[Change, ...]

    def allows(self, fact: StoryFact, change: Change) -> bool:
        worded = change in (Change.DROPPED, Change.MISCOUNTED) or change in fact.swaps
        return worded and fact.role in self.roles and change in self.changes


_NEEDED = (Role.QUANTITY, Role.RELATION)

ARITHMETIC_DEFECTS = {
    "missing_quantity": Defect((Role.QUANTITY,), (Change.VAGUE, Change.DROPPED)),
    "missing_relationship": Defect((Role.RELATION,), (Change.DROPPED,)),
    "contradiction": Defect((Role.TOTAL,), (Change.MISCOUNTED,)),
}
PERTURBATIONS = {
    "relationship_removal": Defect((Role.RELATION,), (Change.DROPPED,)),
    "relationship_unquantifiable_replacement": Defect((Role.RELATION,), (Change.VAGUE,)),
    "numerical_value_removal": Defect((Role.QUANTITY,), (Change.VAGUE,)),
    "entity_disruption": Defect(_NEEDED, (Change.ENTITY,)),
    "qualifier_disruption": Defect(_NEEDED, (Change.QUALIFIER,)),
    "condition_contraction": Defect(_NEEDED, (Change.NARROWED,)),
}
DEFECTS = ARITHMETIC_DEFECTS | PERTURBATIONS
