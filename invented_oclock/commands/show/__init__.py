"""`oclock show`: read items, proofs and replies."""

import sys
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput

if TYPE_CHECKING:
    from invented_oclock.core.items import Item


@click.command(cls=flags.Command)
@click.argument("source", metavar="SUITE|RUN")
@click.argument("rest", metavar="[RUN...] [ITEM]", nargs=-1, callback=flags.as_list)
@flags.only_models
@flags.only_budgets
@flags.several("--family", metavar="F", help="Only these families.")
@flags.several(
    "--label", metavar="L", help="Only these labels, behaviours or outcomes, or `error`."
)
@flags.switch("--full", help="Print every reply whole, and each system prompt.")
def command(
    source: str,
    rest: list[str] | None,
    model: list[str] | None,
    max_tokens: list[str] | None,
    family: list[str] | None,
    label: list[str] | None,
    full: bool,
) -> None:
    """Read a suite's problems, or a run's replies with the reason for each label.

    Give a suite, or run files and files of replies, which are read as one. ITEM is an item or a
    scenario: it shows the twins, both solvers' working and the witness.
    """
    from invented_oclock.commands.show import browse
    from invented_oclock.report.choosing import left_out, narrowed
    from invented_oclock.storage.runs.merging import read_results
    from invented_oclock.storage.suites import is_suite
    from invented_oclock.tasks.registry import every_label

    labels = chosen("--label", label, [*every_label(), browse.ERROR]) if label else []
    filters, more = flags.only(model, max_tokens), list(rest or ())
    item = more.pop() if more and not _is_a_source(Path(more[-1])) else None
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


def _is_a_source(path: Path) -> bool:
    """A file may only share an item's name, as in `oclock show RUN ITEM > ITEM`."""
    from invented_oclock.files.output import holds_replies, is_run_file

    return path.is_file() and bool(path.suffix or is_run_file(path) or holds_replies(path))


def _of_families(items: Sequence["Item"], flags: list[str] | None) -> Sequence["Item"]:
    families = chosen("--family", flags, dict.fromkeys(item.family for item in items))
    return [item for item in items if item.family in families] if families else items
