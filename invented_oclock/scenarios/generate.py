"""From the names that a user gives to a new suite file."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from invented_oclock.core.choices import chosen
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Variant
from invented_oclock.scenarios.arithmetic.source import (
    VARIANTS,
    arithmetic_plan,
    generate_pairs,
    write_pairs,
)
from invented_oclock.scenarios.arithmetic.stories import DOMAINS
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.scenarios.scheduling.source import GAPS, Recipe, generate, write_generated

_ARITHMETIC = "arithmetic"

Tracker = Callable[[Iterable[Item], int], Iterable[Item]]  # Given the items and their number.


@dataclass(frozen=True, slots=True)
class Wanted:
    """An empty list stands for the default."""

    scenarios: int
    seed: int
    families: Sequence[str]
    variants: Sequence[str]
    difficulties: Sequence[str]
    decoys: bool


def new_seed() -> int:
    return secrets.randbelow(10**12)


def write_new_suite(path: Path, wanted: Wanted, tracked: Tracker) -> tuple[int, str]:
    """Returns the number of items, and the suite's hash."""
    named = chosen("--family", wanted.families, [*FAMILIES, _ARITHMETIC, *DOMAINS])
    domains = [name for name in DOMAINS if name in named or _ARITHMETIC in named]
    families = [name for name in FAMILIES if name in named or not named]
    if domains and families:
        raise BadInput(
            f"--family: {families[0]} is scheduling and {domains[0]} is arithmetic, whose suites "
            "run with different defaults. Draw a suite of each."
        )
    if domains:
        return _write_arithmetic(path, wanted, domains, tracked)
    recipe = _scheduling(wanted, families)
    total = wanted.scenarios * (3 if recipe.decoys else 2)
    return total, write_generated(path, recipe, tracked(generate(recipe), total))


def _scheduling(wanted: Wanted, families: list[str]) -> Recipe:
    levels = chosen("--difficulty", wanted.difficulties, list(Difficulty))
    variants = chosen("--variant", wanted.variants, list(Variant))
    if Variant.EARLIER in variants or Variant.NEVER_SAID in variants:
        return _conversations(wanted, families, variants, levels)
    if Variant.DECOY in variants and not wanted.decoys:
        raise BadInput("--variant decoy and --no-decoys contradict each other. Drop one.")
    return Recipe(
        wanted.scenarios,
        wanted.seed,
        families,
        [each for each in GAPS if each in variants] or GAPS[:2],
        [each for each in Difficulty if each in levels or not levels],
        wanted.decoys,
    )


def _conversations(
    wanted: Wanted, families: list[str], variants: Sequence[str], levels: Sequence[str]
) -> Recipe:
    if single := [each for each in variants if each not in (Variant.EARLIER, Variant.NEVER_SAID)]:
        raise BadInput(
            f"--variant: earlier and never_said are conversations, and {single[0]} is a single "
            "turn. Draw a suite of each."
        )
    if Difficulty.HARD in levels:
        raise BadInput("--difficulty: conversations are easy or medium, never hard.")
    kept = [each for each in (Difficulty.EASY, Difficulty.MEDIUM) if each in levels or not levels]
    return Recipe(wanted.scenarios, wanted.seed, families, [Variant.NEVER_SAID], kept, decoys=False)


def _write_arithmetic(
    path: Path, wanted: Wanted, domains: list[str], tracked: Tracker
) -> tuple[int, str]:
    if wanted.difficulties:
        raise BadInput("--difficulty: arithmetic families have no levels of difficulty. Drop it.")
    named = chosen("--variant, for arithmetic", wanted.variants, [*VARIANTS, Variant.INTACT])
    variants = [each for each in VARIANTS if each in named] or VARIANTS
    plan = arithmetic_plan(wanted.scenarios, wanted.seed, domains, variants)
    total = 2 * wanted.scenarios
    return total, write_pairs(path, plan, tracked(generate_pairs(plan), total))
