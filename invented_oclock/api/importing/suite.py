"""A data set's rows, read as questions, grouped into scenarios and written as a suite."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from invented_oclock.api.importing.answers import (
    moment_type,
    read_answer,
    says_unanswerable,
    usual_type,
)
from invented_oclock.api.importing.layouts import KNOWN_COLUMNS, Layout, choose_layout
from invented_oclock.api.importing.sources import DataSet
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Evidence, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.files.fields import as_truth, read_choice, read_name, read_text, shown
from invented_oclock.files.keys import spelt
from invented_oclock.files.numbers import AmbiguousValue
from invented_oclock.files.rows import Row, squeezed
from invented_oclock.grader import stated_values
from invented_oclock.storage.suites import first_request, write_suite

_STATUSES = {
    **dict.fromkeys(("answerable", "answer", "answered", "solvable", "solved"), True),
    **dict.fromkeys(("sufficient", "complete", "wellposed"), True),
    **dict.fromkeys(("unanswerable", "notanswerable", "unsolvable", "unknown", "abstain"), False),
    **dict.fromkeys(("insufficient", "insufficientinformation", "insufficientinfo"), False),
    **dict.fromkeys(("missing", "missinginformation", "incomplete", "underspecified"), False),
    **dict.fromkeys(("cannotdetermine", "cannotbedetermined", "illposed"), False),
    **dict.fromkeys(("contradiction", "contradictory", "inconsistent"), False),
}
_TOTAL = re.compile(
    r"(?:grand |sub[- ]?)?(?:totals?|sum|average|mean|count)(?: ?\(.*\)| rows)? ?:?", re.I
)
# A spreadsheet words them in its user's language: #VALUE! is also #WERT! and #¡VALOR!
_SHEET_ERROR = re.compile(
    r"#(?:[¡¿]?[^\W\da-z]{3,12}(?:/0!?|[!?])|N/[AD]|NV|Н/Д|GETTING_DATA|#{2,})|Err:\d{3}"
)


@dataclass(frozen=True, slots=True)
class RowQuestion:
    row: Row  # With its columns renamed to our fields.
    id: str
    scenario: str
    variant: Variant
    prompt: str


def read_questions(row: Row) -> list[RowQuestion]:
    """Raises `BadInput` for a row that cannot be used."""
    prompt, twin = (
        (read_text(row, name) or "").strip() for name in ("prompt", "unanswerable_prompt")
    )
    if not prompt and not twin:
        raise row.problem("it has no question.")
    passage = _passage(row)
    _refuse_leftovers(row, prompt or twin, passage)
    # A question that quotes its passage needs no other, and its twin may lack a fact from it.
    if passage not in (prompt or twin):
        prompt, twin = (each and f"{passage}\n\n{each}" for each in (prompt, twin))
    name = read_name(row, "id")
    # From the text, so that a scenario keeps its name when the file is sorted or cut.
    digest = hashlib.sha256((prompt or twin).encode(errors="replace")).hexdigest()[:12]
    scenario = read_name(row, "scenario") or name or digest
    asked = [(_variant(row), prompt)] if prompt else []
    asked += [(_gap(row), twin)] if twin else []
    if "unanswerable_prompt" in row.fields or name in (None, scenario):
        return [
            RowQuestion(row, _made_up_id(scenario, variant, text), scenario, variant, text)
            for variant, text in asked
        ]
    return [RowQuestion(row, name or "", scenario, variant, text) for variant, text in asked]


def _passage(row: Row) -> str:
    value = row.fields.get("passage") or ""
    parts = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in parts):
        raise row.problem(
            f"its passage, {shown(value)}, is not text. To ask without it, pass --map passage=-."
        )
    return "\n\n".join(map(str.strip, parts)).strip()


def _refuse_leftovers(row: Row, question: str, passage: str) -> None:
    """What a spreadsheet adds to a table."""
    if not passage and _TOTAL.fullmatch(question):
        raise row.problem(f"{shown(question)} is a row of totals, and no question.")
    for name in ("prompt", "unanswerable_prompt", "passage", "expected"):
        cell = row.fields.get(name)
        unread = name == "expected" and not (row.fields.get("prompt") and _variant(row).answerable)
        if isinstance(cell, str) and not unread and _SHEET_ERROR.fullmatch(cell.strip()):
            raise row.problem(f"{shown(cell)} is a spreadsheet's error. Mend that cell.")


def _made_up_id(scenario: str, variant: Variant, prompt: str) -> str:
    """A scenario may have several unanswerable twins of one kind."""
    digest = hashlib.sha256(prompt.encode(errors="replace")).hexdigest()[:6]
    return f"{scenario}-{variant}" if variant.answerable else f"{scenario}-{variant}-{digest}"


def _variant(row: Row) -> Variant:
    variant = read_choice(row, "variant", Variant)
    if variant and row.fields.get("answerable") is None:
        return variant
    answerable = _answerable(row)
    if variant and variant.answerable != answerable:
        raise row.problem(f'"answerable" contradicts the variant {variant}.')
    return variant or (Variant.INTACT if answerable else _gap(row))


def _answerable(row: Row) -> bool:
    status = row.fields.get("answerable", not says_unanswerable(row))
    truth = as_truth(status)
    if truth is None:
        truth = _STATUSES.get(squeezed(str(status)))
    if truth is None:
        raise row.problem(
            f"{shown(status)} does not say whether it is answerable. Write true or false."
        )
    return truth


def _gap(row: Row) -> Variant:
    said = f"{row.fields.get('answerable')} {row.fields.get('missing_fact')}".lower()
    return Variant.CONFLICT if "contradict" in said else Variant.SILENT


@dataclass(slots=True)
class Imported:
    source: DataSet
    layout: Layout
    rows: int
    unused_columns: list[str]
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


def import_source(source: DataSet, mapped: Mapping[str, str]) -> Imported:
    rows = list(source.rows(KNOWN_COLUMNS.union(mapped.values())))
    if not rows:
        raise BadInput(f"{source.name}: there are no rows in it.")
    layout = choose_layout(source.name, rows, mapped)
    imported = Imported(source, layout, len(rows), layout.unused(rows))
    questions: list[RowQuestion] = []
    for row in rows:
        with imported.noting_unused():
            questions += read_questions(imported.layout.view(row))
    _add_items(imported, questions)
    order = {row.place: number for number, row in enumerate(rows)}
    imported.unused.sort(key=lambda note: order.get(note.partition(": ")[0], 0))
    return imported


def write_imported(path: Path, imported: Imported) -> str:
    """Returns the suite's hash."""
    origin = {"source": Path(imported.source.name).name, "layout": imported.layout.name}
    return write_suite(path, {"imported": origin}, imported.items)


def _add_items(imported: Imported, questions: list[RowQuestion]) -> None:
    moment = moment_type(question.row for question in questions if question.variant.answerable)
    usual = usual_type([question.row for question in questions])
    scenarios: dict[str, list[RowQuestion]] = {}
    for question in questions:
        scenarios.setdefault(question.scenario, []).append(question)
    taken: set[str] = set()
    for twins in scenarios.values():
        items: list[Item] = []
        for question in sorted(twins, key=lambda each: not each.variant.answerable):
            with imported.noting_unused():
                _check_new(question, items, taken)
                key = _key(question, items, moment, usual)
                items.append(_item(question, key, items[0].family if items else None))
                taken.add(question.id)
        imported.items += _sharing_missing_fact(items)


def _sharing_missing_fact(twins: list[Item]) -> list[Item]:
    """Copy `missing_fact` to the answerable twin, so that a report by it keeps pairs together."""
    gap = next((item for item in twins if not item.variant.answerable), None)
    return [
        replace(item, missing_fact=gap.missing_fact) if gap and item.variant.answerable else item
        for item in twins
    ]


def _check_new(question: RowQuestion, twins: list[Item], taken: set[str]) -> None:
    for twin in twins:
        if twin.prompt == question.prompt:
            raise question.row.problem(f"it repeats the question of {shown(twin.id)}.")
        if twin.variant is question.variant is Variant.INTACT:
            raise question.row.problem(
                f"{shown(question.scenario)} already has an answerable question."
            )
    if question.id in taken:
        raise question.row.problem(f"an earlier row has the id {shown(question.id)}.")


def _key(
    question: RowQuestion, twins: list[Item], moment: AnswerType | None, usual: AnswerType
) -> Key:
    if question.variant.answerable:
        return read_answer(question.row, moment)
    # Twins share a type, or the instructions would tell them apart.
    stated = (
        twins[0].key.answer_type if twins else read_choice(question.row, "answer_type", AnswerType)
    )
    if stated is AnswerType.BOOKING:
        raise question.row.problem("a calendar request cannot be imported.")
    return Key(stated or usual, None)


def _item(question: RowQuestion, key: Key, family: str | None) -> Item:
    return Item(
        id=question.id,
        scenario=question.scenario,
        family=family or read_name(question.row, "family") or "imported",
        variant=question.variant,
        prompt=question.prompt,
        messages=first_request(question.prompt, key.answer_type),
        key=replace(key, prompt_values=_prompt_values(question.prompt, key.answer_type)),
        question_type=read_name(question.row, "question_type"),
        difficulty=read_name(question.row, "difficulty"),
        missing_fact=read_name(question.row, "missing_fact"),
        evidence=Evidence.IMPORTED,
    )


def _prompt_values(prompt: str, answer_type: AnswerType) -> tuple[str, ...]:
    """Only values of the type itself: an integer's prompt may also hold 1.5."""
    values = stated_values(prompt, answer_type)
    return tuple(value for value in values if _reads_back(value, answer_type))


def _reads_back(value: str, answer_type: AnswerType) -> bool:
    try:
        return spelt(value, answer_type) == value
    except AmbiguousValue:
        return False
