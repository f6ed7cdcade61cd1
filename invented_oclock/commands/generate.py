"""`oclock generate`: draw a fresh suite, proving each item."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.files.streams import excuse_closed_stdout

if TYPE_CHECKING:
    from invented_oclock.core.items import Item


@click.command(cls=flags.Command)
@flags.suite_file
@flags.option(
    "--scenarios", metavar="N", type=flags.whole(1), default=120, help="How many to draw."
)
@flags.option(
    "--seed",
    metavar="N",
    type=flags.whole(),
    help="The same seed gives the same file. By default, a new one.",
)
@flags.several(
    "--family",
    metavar="F",
    help="Families to draw from, or `arithmetic`, or `agenda` (for `oclock check`). "
    "By default, the six of scheduling.",
)
@flags.several(
    "--variant",
    metavar="V",
    help="Unanswerable twins: silent and flagged (the default), vague, conflict. "
    "Or earlier, alone, for conversations with their never_said twins. "
    "Arithmetic has silent, vague and conflict, and by default all three.",
)
@flags.several("--difficulty", metavar="D", help="easy, medium or hard. By default, all.")
@flags.option(
    "--decoys/--no-decoys",
    default=True,
    help="Add an answerable twin edited like the unanswerable one (scheduling only).",
)
@flags.several(
    "--level",
    metavar="N,...",
    help="Draw the ladder instead: pairs with this many steps, from 1 to 256. "
    "The scenarios are shared among the levels.",
)
def command(
    output: Path,
    scenarios: int,
    seed: int | None,
    family: list[str] | None,
    variant: list[str] | None,
    difficulty: list[str] | None,
    decoys: bool,
    level: list[str] | None,
) -> None:
    """Draw a suite that no model has seen, and prove every key in it."""
    from invented_oclock.scenarios.registry import new_seed, recipe_for
    from invented_oclock.scenarios.source import SuiteSpec

    excuse_closed_stdout()
    seed = new_seed() if seed is None else seed
    asked = (family or (), variant or (), difficulty or ())
    recipe = recipe_for(SuiteSpec(scenarios, seed, *asked, decoys, level or ()))
    digest = recipe.write(output, lambda items: _tracked(items, recipe.size))
    print(f"Wrote {output}: {scenarios:,} scenarios, {recipe.size:,} items, each proved.")
    print(f"Seed {seed}, hash {digest[:16]}. Next: {recipe.next_step.format(output)}")


def _tracked(items: Iterable["Item"], total: int) -> Iterable["Item"]:
    from rich.console import Console
    from rich.progress import track

    if not sys.stderr.isatty():  # rich 13 prints a blank line even when it is disabled.
        return items
    return track(items, "Drawing and proving", total, console=Console(stderr=True), transient=True)
