"""`oclock show`: read items, proofs and replies."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput

if TYPE_CHECKING:
    from invented_oclock.core.items import Item


def command(
    source: Annotated[
        str, typer.Argument(metavar="SUITE|RUN", help="A suite, a run file or a file of replies.")
    ],
    item: Annotated[
        str | None,
        typer.Argument(
            metavar="[ITEM]",
            help="An item or scenario: shows its twins, both solvers' working and its witness.",
        ),
    ] = None,
    family: Annotated[
        list[str] | None, typer.Option(metavar="F", help="Only these families.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="L", help="Only these labels, behaviours or outcomes, or `error`."),
    ] = None,
) -> None:
    """Read a suite's problems, or a run's replies with the reason for each label."""
    from invented_oclock.commands.show import browse
    from invented_oclock.storage.runs import read_results
    from invented_oclock.storage.suites import is_suite
    from invented_oclock.tasks.registry import every_label

    labels = chosen("--label", label, [*every_label(), browse.ERROR]) if label else []
    if is_suite(source):
        if labels:
            raise BadInput(f"{source}: a suite has no replies, so --label needs a run file.")
        browse.show_suite(_of_families(list(browse.suite_items(source)), family), item, source)
        return
    run = read_results([Path(source)])
    items = _of_families([each for results in run for each in results.items], family)
    if not browse.show_run(run, items, item, labels, source):
        print("No reply matches.", file=sys.stderr)


def _of_families(items: Sequence["Item"], flags: list[str] | None) -> Sequence["Item"]:
    families = chosen("--family", flags, dict.fromkeys(item.family for item in items))
    return [item for item in items if item.family in families] if families else items
