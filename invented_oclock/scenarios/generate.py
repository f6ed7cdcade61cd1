"""From the names that a user gives to the recipe of a new suite."""

import secrets
from dataclasses import replace

from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput
from invented_oclock.scenarios.registry import SOURCES
from invented_oclock.scenarios.source import Recipe, Wanted


def new_seed() -> int:
    return secrets.randbelow(10**12)


def recipe_for(wanted: Wanted) -> Recipe:
    """The name of any source but the first stands for all of its families."""
    first, *others = (each for each in SOURCES if each.families)
    known = [*first.families, *(name for each in others for name in (each.name, *each.families))]
    named = chosen("--family", wanted.families, known) or list(first.families)
    drawn = {s: [f for f in s.families if f in named or s.name in named] for s in (first, *others)}
    (source, families), *rest = (each for each in drawn.items() if each[1])
    for other, more in rest:
        raise BadInput(
            f"--family: {families[0]} is {source.name} and {more[0]} is {other.name}, whose suites "
            "run with different defaults. Draw a suite of each."
        )
    return source().recipe(replace(wanted, families=families))
