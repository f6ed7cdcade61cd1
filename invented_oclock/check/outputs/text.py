"""For a terminal, and for a pull request."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TextIO

from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.outcomes import RequestResult
from invented_oclock.check.outputs.summary import (
    FailureGroup,
    details,
    document,
    groups,
    name_of,
    speeches,
)
from invented_oclock.core.words import counted, one_line
from invented_oclock.report.document import Block, Note, Section, Table
from invented_oclock.report.formats.markdown import write_markdown
from invented_oclock.report.formats.terminal import write_terminal

_FEW_IN_ALL, _FROM_EACH_GROUP = 20, 3
_LONGEST_SPEECH = 300


def write_table(result: Evaluation, file: TextIO, every: bool = False) -> None:
    write_terminal(document(result), file)
    width, found = min(max(shutil.get_terminal_size().columns, 40), 100), groups(result)
    most, encoding = _most(found, every), file.encoding or "utf-8"
    for group in found:
        text = "\n".join(_lines(group, most, width)) + "\n"
        file.write(text.encode(encoding, "backslashreplace").decode(encoding))


def write_summary(result: Evaluation, file: TextIO, every: bool = False) -> None:
    top, found = document(result), groups(result)
    most = _most(found, every)
    folded = [Section("failures", _title(group), _blocks(group, most)) for group in found]
    write_markdown(replace(top, sections=[*top.sections, *folded]), file)


def _most(found: Sequence[FailureGroup], every: bool) -> int | None:
    few = sum(len(group.outcomes) for group in found) <= _FEW_IN_ALL
    return None if every or few else _FROM_EACH_GROUP


def _title(group: FailureGroup) -> str:
    return f"{group.title}: {counted(len(group.outcomes), 'failure')}"


def _rest(group: FailureGroup, most: int | None) -> list[str]:
    left = len(group.outcomes) - len(group.outcomes[:most])
    return [f"And {left:,} more. --all prints them, and so does the HTML report."] * bool(left)


def _speeches(outcome: RequestResult) -> list[tuple[str, str]]:
    return [(label, one_line(text, _LONGEST_SPEECH)) for label, text in speeches(outcome)]


def _lines(group: FailureGroup, most: int | None, width: int) -> Iterator[str]:
    yield from ("", f"{_title(group)} ".ljust(width, "="))
    yield from textwrap.wrap(f"Likely fix: {group.fix}", width)
    for outcome in group.outcomes[:most]:
        yield from ("", name_of(outcome))
        for label, text in (*details(outcome).items(), *_speeches(outcome)):
            first = f"  {label}".ljust(11)
            yield from textwrap.wrap(text, width, initial_indent=first, subsequent_indent=" " * 11)
    for line in _rest(group, most):
        yield from ("", line)


def _blocks(group: FailureGroup, most: int | None) -> list[Block]:
    shown = [
        {"Id": name_of(each)}
        | details(each)
        | {"Conversation": " → ".join(map(": ".join, _speeches(each)))}
        for each in group.outcomes[:most]
    ]
    header = list(dict.fromkeys(label for fields in shown for label in fields))
    rows = [[fields.get(label, "") for label in header] for fields in shown]
    table = Table(header, rows, prose=len(header) - 1)
    return [Note(f"Likely fix: {group.fix}"), table, *map(Note, _rest(group, most))]
