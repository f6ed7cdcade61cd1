"""What the solvers take and the reader gives. Data only: see docs/contributing/arithmetic.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Equation:
    """The sum of each unknown times its coefficient is `constant`."""

    terms: tuple[tuple[str, int], ...]
    constant: int


@dataclass(frozen=True, slots=True)
class System:
    equations: tuple[Equation, ...]
    asked: str


@dataclass(frozen=True, slots=True)
class Lineup:
    """Each name has a place of its own, from 1. Any other unknown is a role that someone holds."""

    names: tuple[str, ...]
    equations: tuple[Equation, ...]
    before: tuple[tuple[str, str], ...]
    asked: str


class NoAnswer(Enum):
    UNDERDETERMINED = "underdetermined"
    INCONSISTENT = "inconsistent"


Problem = System | Lineup
Solution = Fraction | str | NoAnswer


@dataclass(frozen=True, slots=True)
class StoryReading:
    facts: Mapping[str, int | None]
    problem: Problem
