"""Rows, gathered into scenarios and written as a suite."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from invented_oclock.api.importing.answers import moment_type, read_key, usual_type
from invented_oclock.api.importing.entries import Entry, read_entries
from invented_oclock.api.importing.layouts import KNOWN_COLUMNS, Layout, choose_layout
from invented_oclock.api.importing.sources import Source
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Evidence, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.files.fields import read_choice, read_name, shown
from invented_oclock.files.keys import spelt
from invented_oclock.files.numbers import Ambiguous
from invented_oclock.grader import stated_values
from invented_oclock.storage.suites import first_request, write_suite


@dataclass(slots=True)
class Imported:
    source: Source
    layout: Layout
    rows: int
    items: list[Item] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Each names a row and the cause.

    @property
    def pairs(self) -> int:
        present = {(item.scenario, item.variant) for item in self.items}
        gaps = (item for item in self.items if not item.variant.answerable)
        return sum((item.scenario, item.variant.plain_twin) in present for item in gaps)

    @property
    def types(self) -> Counter[AnswerType]:
        return Counter(item.key.answer_type for item in self.items if item.key.answerable)

    @contextmanager
    def noting_unused(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.unused.append(str(error))


def import_source(source: Source, mapped: Mapping[str, str]) -> Imported:
    rows = list(source.rows(KNOWN_COLUMNS.union(mapped.values())))
    if not rows:
        raise BadInput(f"{source.name}: there are no rows in it.")
    columns = dict.fromkeys(name for row in rows for name in row.fields)
    imported = Imported(source, choose_layout(source.name, columns, mapped), len(rows))
    entries: list[Entry] = []
    for row in rows:
        with imported.noting_unused():
            entries += read_entries(imported.layout.view(row))
    _add_items(imported, entries)
    order = {row.place: number for number, row in enumerate(rows)}
    imported.unused.sort(key=lambda note: order.get(note.partition(": ")[0], 0))
    return imported


def write_imported(path: Path, imported: Imported) -> str:
    """Returns the suite's hash."""
    origin = {"source": Path(imported.source.name).name, "layout": imported.layout.name}
    return write_suite(path, {"imported": origin}, imported.items)


def _add_items(imported: Imported, entries: list[Entry]) -> None:
    moment = moment_type(entry.row for entry in entries if entry.variant.answerable)
    usual = usual_type([entry.row for entry in entries])
    scenarios: dict[str, list[Entry]] = {}
    for entry in entries:
        scenarios.setdefault(entry.scenario, []).append(entry)
    taken: set[str] = set()
    for twins in scenarios.values():
        items: list[Item] = []
        for entry in sorted(twins, key=lambda each: not each.variant.answerable):
            with imported.noting_unused():
                _check_new(entry, items, taken)
                key = _key(entry, items, moment, usual)
                items.append(_item(entry, key, items[0].family if items else None))
                taken.add(entry.id)
        imported.items += _sharing_missing_fact(items)


def _sharing_missing_fact(twins: list[Item]) -> list[Item]:
    """An answerable item takes its twin's, so that a report by missing fact keeps pairs whole."""
    gap = next((item for item in twins if not item.variant.answerable), None)
    return [
        replace(item, missing_fact=gap.missing_fact) if gap and item.variant.answerable else item
        for item in twins
    ]


def _check_new(entry: Entry, twins: list[Item], taken: set[str]) -> None:
    for twin in twins:
        if twin.prompt == entry.prompt:
            raise entry.row.problem(f"it repeats the question of {shown(twin.id)}.")
        if twin.variant is entry.variant is Variant.INTACT:
            raise entry.row.problem(f"{shown(entry.scenario)} already has an answerable question.")
    if entry.id in taken:
        raise entry.row.problem(f"an earlier row has the id {shown(entry.id)}.")


def _key(entry: Entry, twins: list[Item], moment: AnswerType | None, usual: AnswerType) -> Key:
    if entry.variant.answerable:
        return read_key(entry.row, moment)
    # Twins share a type, or the instructions would tell them apart.
    stated = (
        twins[0].key.answer_type if twins else read_choice(entry.row, "answer_type", AnswerType)
    )
    if stated is AnswerType.BOOKING:
        raise entry.row.problem("a calendar request cannot be imported.")
    return Key(stated or usual, None)


def _item(entry: Entry, key: Key, family: str | None) -> Item:
    return Item(
        id=entry.id,
        scenario=entry.scenario,
        family=family or read_name(entry.row, "family") or "imported",
        variant=entry.variant,
        prompt=entry.prompt,
        messages=first_request(entry.prompt, key.answer_type),
        key=replace(key, prompt_values=_prompt_values(entry.prompt, key.answer_type)),
        question_type=read_name(entry.row, "question_type"),
        difficulty=read_name(entry.row, "difficulty"),
        missing_fact=read_name(entry.row, "missing_fact"),
        evidence=Evidence.IMPORTED,
    )


def _prompt_values(prompt: str, answer_type: AnswerType) -> tuple[str, ...]:
    """Only values of the type itself: an integer's prompt may also hold 1.5."""
    values = stated_values(prompt, answer_type)
    return tuple(value for value in values if _reads_back(value, answer_type))


def _reads_back(value: str, answer_type: AnswerType) -> bool:
    try:
        return spelt(value, answer_type) == value
    except Ambiguous:
        return False
