"""`oclock import`: turn someone else's data set into a suite."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import chosen, listed
from invented_oclock.core.errors import BadInput
from invented_oclock.core.words import counted, one_line
from invented_oclock.files.streams import excuse_closed_stdout

if TYPE_CHECKING:
    from invented_oclock.api.importing import Imported


@click.command(cls=flags.Command)
@click.argument("file", metavar="FILE")
@flags.suite_file
@flags.several(
    "--map",
    "maps",
    metavar="FIELD=COLUMN",
    help="The column that holds a field: prompt, passage, expected, answerable, "
    "scenario, unanswerable_prompt, answer_type, id, variant, family, missing_fact, "
    "question_type or difficulty. FIELD=- takes none.",
)
@flags.option("--subset", metavar="NAME", help="A Hugging Face data set's subset.")
@flags.option(
    "--split",
    metavar="NAME",
    help="Its split, or a list in a JSON object. By default the only one, or else test.",
)
def command(
    file: str, output: Path, maps: list[str] | None, subset: str | None, split: str | None
) -> None:
    """Turn a data set into a suite. UMWP, MiP, GSM8K and MISSING PIECE need no flags.

    FILE is JSON Lines, JSON, CSV or Parquet, or a Hugging Face data set's name or folder. A .toml
    file is a shop with its orders.
    """
    from invented_oclock.api.importing import DataSet, import_source, write_imported

    excuse_closed_stdout()
    if output.exists() and Path(file).exists() and output.samefile(file):
        raise BadInput(f"{output}: this is the file being imported. Choose another for -o.")
    if Path(file).suffix.lower() == ".toml":
        if maps or subset or split:
            raise BadInput(f"{file}: a shop file takes no --map, --subset or --split.")
        _import_shop(Path(file), output)
        return
    imported = import_source(DataSet(file, subset, split), _mapped(maps))
    for column in imported.unused_columns:
        print(f'Left out the column "{one_line(column)}": no field takes it.', file=sys.stderr)
    for note in imported.unused:
        print(f"Left out {note}", file=sys.stderr)
    if not imported.items:
        raise BadInput(f"{file}: no row could be used, so nothing was written.")
    write_imported(output, imported)
    _print_summary(imported, output)


def _import_shop(shop: Path, output: Path) -> None:
    from invented_oclock.scenarios.orders.items import build_items
    from invented_oclock.storage.suites import write_suite

    items = build_items(shop)
    pairs = len(items) // 2
    digest = write_suite(output, {"shop": shop.name, "scenarios": pairs}, items)
    print(f"Wrote {output}: {counted(pairs, 'pair')} of orders, hash {digest[:16]}.")
    print("Both policies agree on every key. Nothing checks that a message says its facts.")
    print(f"Next: oclock run {output} -m MODEL")


def _mapped(maps: list[str] | None) -> dict[str, str]:
    from invented_oclock.api.importing import FIELDS

    mapped: dict[str, str] = {}
    for pair in listed(maps):
        name, _, column = (part.strip() for part in pair.partition("="))
        if not name or not column:
            raise BadInput(f'--map: "{pair}" must be FIELD=COLUMN, such as prompt=question.')
        [name] = chosen("--map", [name], FIELDS)
        if mapped.setdefault(name, column) != column:
            raise BadInput(f"--map: {name} is given two columns. Drop one.")
    return mapped


def _print_summary(imported: "Imported", output: Path) -> None:
    keys, items, layout = imported.types.total(), len(imported.items), imported.layout
    columns = ", ".join(f"{name}={column}" for name, column in layout.columns.items())
    print(f"Layout: {layout.name} ({columns}).")
    print(f"Rows read: {imported.rows:,}. Left out: {len(imported.unused):,}.")
    print(
        f"Wrote {output}: {keys:,} answerable, {items - keys:,} unanswerable, "
        f"{imported.pairs:,} paired."
    )
    if keys:
        print(f"Keys: {', '.join(f'{n:,} {kind}' for kind, n in imported.types.most_common())}.")
    if keys in (0, items):
        print(f"With one half only, a run measures {'solve' if keys else 'abstain'} alone.")
    print("The items are unverified: no solver has checked a key, or that a fact is missing.")
    print(f"Next: oclock run {output} -m MODEL")
