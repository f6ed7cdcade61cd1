"""`oclock export`: a suite's items, or a run's labelled replies, for other tools."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, TextIO

import click

from invented_oclock.commands import flags
from invented_oclock.core.errors import BadInput
from invented_oclock.files.streams import excuse_closed_stdout

Record = dict[str, Any]


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    KAGGLE = "kaggle"
    LM_EVAL = "lm-eval"
    PROMPTFOO = "promptfoo"


@click.command(cls=flags.Command)
@click.argument("sources", metavar="SUITE|RUN...", nargs=-1, callback=flags.as_list, required=True)
@flags.choice("--to", among=ExportFormat, default=ExportFormat.JSONL, help="The format to write.")
@flags.option(
    "--output",
    "-o",
    metavar="PATH",
    type=Path,
    help="Write here instead of to stdout. For a harness, a folder.",
)
@flags.option(
    "--max-tokens",
    metavar="N",
    type=flags.whole(1),
    help="A harness's token budget. 4096 by default.",
)
def command(
    sources: list[str], to: ExportFormat, output: Path | None, max_tokens: int | None
) -> None:
    """Print a suite's items or a run's labelled replies, or write tasks for another harness.

    Give a suite, or run files and files of replies, which are read as one.
    """
    if to not in (ExportFormat.JSONL, ExportFormat.CSV):
        from invented_oclock.api.exports.harnesses import write_export

        excuse_closed_stdout()
        print(*write_export(to, sources, output, max_tokens), sep="\n")
    elif max_tokens is not None:
        raise BadInput("--max-tokens: this is for --to kaggle, lm-eval or promptfoo.")
    else:
        _write_records(sources, to, output)


def _write_records(sources: list[str], to: ExportFormat, output: Path | None) -> None:
    from invented_oclock.files.output import file_or_stdout, noting_lost_replies
    from invented_oclock.files.records import json_line

    records = _records(list(dict.fromkeys(sources)))
    if output and output.is_file() and any(_is_same(output, each) for each in sources):
        raise BadInput(f"{output}: this is the file being exported. Choose another for -o.")
    with noting_lost_replies(output), file_or_stdout(output) as out:
        if to is ExportFormat.CSV:
            _write_csv(records, out)
        else:
            out.writelines(map(json_line, records))


def _is_same(output: Path, source: str) -> bool:
    from invented_oclock.storage.suites import suite_path

    return source != "-" and output.samefile(suite_path(source))


def _records(sources: list[str]) -> Iterator[Record]:
    from invented_oclock.storage.items import item_fields
    from invented_oclock.storage.suites import is_suite, load_suite

    suites = [source for source in sources if is_suite(source)]
    if not suites:
        return _replies([Path(source) for source in sources])
    if len(sources) > 1:
        raise BadInput(f"{suites[0]}: this is a suite, and a suite is exported on its own.")
    return map(item_fields, load_suite(suites[0]).items)


def _replies(paths: list[Path]) -> Iterator[Record]:
    from invented_oclock.storage.runs.merging import read_results
    from invented_oclock.storage.scored import scored_replies

    return scored_replies(read_results(paths))


def _write_csv(records: Iterable[Record], out: TextIO) -> None:
    """Only some records have `gap` or `context`, so all are seen before the header is written."""
    import csv
    from tempfile import TemporaryFile

    columns: dict[str, None] = {}
    with TemporaryFile("w+", encoding="utf-8") as spool:
        for record in records:
            columns |= dict.fromkeys(record)
            spool.write(json.dumps({name: _cell(value) for name, value in record.items()}) + "\n")
        spool.seek(0)
        if columns:
            writer = csv.DictWriter(out, list(columns))
            writer.writeheader()
            writer.writerows(map(json.loads, spool))


def _cell(value: object) -> str:
    from invented_oclock.files.tables import safe_cell

    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return safe_cell(text.encode(errors="backslashreplace").decode().replace("\0", "\\x00"))
