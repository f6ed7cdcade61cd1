"""`oclock show`: read items, proofs and replies."""

import sys
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from invented_oclock.commands.flags import OnlyBudgets, OnlyModels, only, option
from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput

if TYPE_CHECKING:
    from invented_oclock.core.items import Item


def command(
    source: Annotated[
        str, typer.Argument(metavar="SUITE|RUN", help="A suite, a run file or a file of replies.")
    ],
    rest: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[RUN...] [ITEM]",
            help="More runs, read as one. Then an item or scenario: shows its twins, both "
            "solvers' working and its witness.",
        ),
    ] = None,
    model: OnlyModels = None,
    max_tokens: OnlyBudgets = None,
    family: Annotated[
        list[str] | None, typer.Option(metavar="F", help="Only these families.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="L", help="Only these labels, behaviours or outcomes, or `error`."),
    ] = None,
    full: Annotated[
        bool,
        option("--full", help="Print every reply whole, and each system prompt."),
    ] = False,
) -> None:
    """Read a suite's problems, or a run's replies with the reason for each label."""
    from invented_oclock.commands.show import browse
    from invented_oclock.report.choosing import left_out, narrowed
    from invented_oclock.storage.runs import read_results
    from invented_oclock.storage.suites import is_suite
    from invented_oclock.tasks.registry import every_label

    labels = chosen("--label", label, [*every_label(), browse.ERROR]) if label else []
    filters, more = only(model, max_tokens), list(rest or ())
    item = more.pop() if more and not Path(more[-1]).is_file() else None
    if is_suite(source):
        for flag in compress(("--label", "-m", "--max-tokens"), (labels, *filters)):
            raise BadInput(f"{source}: a suite has no replies, so {flag} needs a run file.")
        if more:
            raise BadInput(f"{source}: a suite is shown on its own, or with one item.")
        browse.show_suite(_of_families(list(browse.suite_items(source)), family), item, source)
        return
    every = read_results([Path(each) for each in (source, *more)])
    run = narrowed(every, *filters)
    items = _of_families([each for results in run for each in results.items], family)
    shown, found = browse.show_run(run, items, item, labels, source, full)
    for line in left_out(every, *filters):
        print(f"oclock: {line}", file=sys.stderr)
    if not found:
        print("No reply matches.", file=sys.stderr)
    elif shown < found:
        print(
            f"\nThat is {shown} of {found:,} replies. Narrow them with -m, --max-tokens, --family "
            "or --label, or print them all with --full.",
            file=sys.stderr,
        )


def _of_families(items: Sequence["Item"], flags: list[str] | None) -> Sequence["Item"]:
    families = chosen("--family", flags, dict.fromkeys(item.family for item in items))
    return [item for item in items if item.family in families] if families else items
