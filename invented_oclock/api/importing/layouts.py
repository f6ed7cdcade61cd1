"""Which column holds what: the layouts that we know, and the user's own `--map`."""

import shlex
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.files.fields import as_truth, is_blank, shown
from invented_oclock.files.rows import NULLS, Row, squeezed
from invented_oclock.files.tables import structure

# Each field that a column can fill, and what such a column tends to be called.
FIELDS = {
    "prompt": ("question", "problem", "text", "input", "query"),
    "passage": ("context", "paragraph", "story", "article", "document", "body"),
    "unanswerable_prompt": ("insufficient", "perturbed", "unanswerable_q", "modified"),
    "answerable": ("solvable", "status"),
    "expected": ("answer", "target", "gold", "solution", "output"),
    "answer_type": (),
    "scenario": ("pair", "twin"),
    "id": (),
    "variant": (),
    "family": ("domain", "subject", "topic"),
    "missing_fact": ("perturbation", "defect"),
    "question_type": (),
    "difficulty": ("level",),
}
PASSAGES = ("passage", *FIELDS["passage"])
NO_COLUMN = "-"
_DOMAINS = (
    *("basic_arithmetic", "inventory_tracking", "rate_and_time"),
    *("resource_allocation", "sequential_steps", "relational_reasoning"),
)
_UMWP_KINDS = {
    "1": "key information missing",
    "2": "key information ambiguous",
    "3": "unrealistic condition",
    "4": "unrelated object",
    "5": "question missing",
}


def _as_it_is(fields: dict[str, Any]) -> dict[str, Any]:
    return fields


@dataclass(frozen=True, slots=True)
class Layout:
    name: str
    signs: tuple[str, ...]  # Columns that together identify it.
    columns: Mapping[str, str] = field(default_factory=dict)  # For each field, its column.
    adjust: Callable[[dict[str, Any]], dict[str, Any]] = _as_it_is

    def view(self, row: Row) -> Row:
        """The row, with each column renamed to the field that it fills."""
        cells = {squeezed(name): value for name, value in row.fields.items()}
        if len(cells) < len(row.fields):
            names = Counter(map(squeezed, row.fields))
            for column in (each for each in self.columns.values() if names[squeezed(each)] > 1):
                raise row.problem(f"{shown(column)} is there twice. Rename or delete one.")
        found = ((name, cells.get(squeezed(column))) for name, column in self.columns.items())
        fields = {name: None if _is_null(name, value) else value for name, value in found}
        return replace(row, fields=self.adjust(fields))

    def unused(self, rows: Collection[Row]) -> list[str]:
        """The columns that hold something, and fill no field."""
        used = set(map(squeezed, self.columns.values()))
        filled = (name for row in rows for name, value in row.fields.items() if not is_blank(value))
        return [name for name in dict.fromkeys(filled) if squeezed(name) not in used]


def _is_null(name: str, value: Any) -> bool:
    return is_blank(value) or (name != "expected" and str(value).strip() in NULLS)


def _umwp(fields: dict[str, Any]) -> dict[str, Any]:
    """An unanswerable row names the row that it was made from."""
    twins, key = (_unpacked(fields.get(name)) for name in ("scenario", "expected"))
    if isinstance(twins, list):
        twins = twins[0] if twins else None
    answerable = as_truth(fields.get("answerable"))
    kind = str(fields.get("missing_fact")).strip().removesuffix(".0")
    return fields | {
        "scenario": fields.get("id") if answerable or twins is None else twins,
        "expected": key,
        "missing_fact": _UMWP_KINDS.get(kind),
        "variant": "vague" if kind == "2" and not answerable else None,
    }


def _missing_piece(fields: dict[str, Any]) -> dict[str, Any]:
    """A category is either a domain or a defect."""
    category = fields.get("missing_fact")
    if squeezed(str(category)) not in map(squeezed, _DOMAINS):
        return fields
    return fields | {"family": fields.get("family") or category, "missing_fact": None}


def _unpacked(value: Any) -> Any:
    return structure(value.strip()) if isinstance(value, str) else value


_QUESTIONS = {
    "prompt": "question",
    "expected": "answer",
    "family": "subject",
    "difficulty": "level",
}
_LAYOUTS = (
    Layout(
        "UMWP",
        ("question", "answerable", "relevant_ids"),
        _QUESTIONS | {"scenario": "relevant_ids", "family": "source", "missing_fact": "category"},
        _umwp,
    ),
    Layout(
        "MISSING PIECE",
        ("problem_text", "expected_status"),
        {"prompt": "problem_text", "answerable": "expected_status", "scenario": "pair_id"}
        | {"expected": "expected_answer", "family": "domain", "missing_fact": "category"},
        _missing_piece,
    ),
    Layout(
        "MiP",
        ("insufficient_question",),
        _QUESTIONS | {"unanswerable_prompt": "insufficient_question"},
    ),
    Layout("GSM8K, or question and answer", ("question", "answer"), _QUESTIONS),
    Layout("oclock", ("prompt", "expected")),
)
KNOWN_COLUMNS = frozenset(FIELDS).union(PASSAGES, *(each.columns.values() for each in _LAYOUTS))


def choose_layout(source: str, rows: Collection[Row], mapped: Mapping[str, str]) -> Layout:
    """A field's column comes from `--map`, else a known layout, else a column of the same name."""
    columns = dict.fromkeys(name for row in rows for name in row.fields)
    present = set(map(squeezed, columns))
    for name, column in mapped.items():
        if column != NO_COLUMN and squeezed(column) not in present:
            raise BadInput(
                f"{source}: --map {name}={column} names no column. It has {_listed(columns)}."
            )
    known = (each for each in _LAYOUTS if present.issuperset(map(squeezed, each.signs)))
    layout = next(known, Layout("mapped", ()))
    layers = ({name: name for name in FIELDS}, _passage(rows, mapped), layout.columns, mapped)
    chosen = {
        name: column
        for layer in layers
        for name, column in layer.items()
        if squeezed(column) in present and mapped.get(name) != NO_COLUMN
    }
    if "prompt" not in chosen and "passage" not in mapped:
        chosen.pop("passage", None)  # It may be the whole problem's, with the fact that was cut.
    if "unanswerable_prompt" not in chosen and not chosen.keys() >= {"prompt", "expected"}:
        _require_half(source, columns, chosen)
    return replace(layout, columns=chosen)


def _passage(rows: Collection[Row], mapped: Mapping[str, str]) -> dict[str, str]:
    """The column that the questions are about. One that holds objects is something else."""
    cells = (cell for row in rows for cell in row.fields.items())
    worded = {name for name, value in cells if value and isinstance(value, str | list)}
    free = set(map(squeezed, worded)).difference(map(squeezed, mapped.values()))
    return next(({"passage": name} for name in PASSAGES if name in free), {})


def _require_half(source: str, columns: Collection[str], chosen: Mapping[str, str]) -> None:
    """With no keys, a column that says which rows are unanswerable still makes half a suite."""
    if "prompt" in chosen and chosen.keys() & {"answerable", "variant"}:
        return
    guesses = {"prompt": "COLUMN", "expected": "COLUMN"} | _guesses(columns, chosen)
    flags = " ".join(
        f"--map {shlex.quote(f'{name}={column}')}"
        for name, column in guesses.items()
        if chosen.get(name) != name
    )
    raise BadInput(
        f"{source}: its columns ({_listed(columns)}) are no layout that oclock knows. "
        f"Say which holds what, perhaps: {flags}"
    )


def _guesses(columns: Collection[str], chosen: Mapping[str, str]) -> dict[str, str]:
    guesses = dict(chosen)
    # The narrower names go first: "perturbed_question" is no prompt, "answerable" no answer.
    for name in sorted(FIELDS, key=lambda each: each in ("prompt", "expected")):
        hints = map(squeezed, (name, *FIELDS[name])) if FIELDS[name] else ()
        free = [column for column in columns if column not in guesses.values()]
        likely = (column for hint in hints for column in free if hint in squeezed(column))
        if name not in guesses and (column := next(likely, None)):
            guesses[name] = column
    return guesses


def _listed(columns: Collection[str]) -> str:
    return ", ".join(map(shown, list(columns)[:30]))
