"""The one or two questions in a row."""

import hashlib
from dataclasses import dataclass

from invented_oclock.core.items import Variant
from invented_oclock.files.fields import as_truth, read_choice, read_name, read_text, shown
from invented_oclock.files.rows import Row, squeezed

_STATUSES = {
    **dict.fromkeys(("answerable", "answer", "answered", "solvable", "solved"), True),
    **dict.fromkeys(("sufficient", "complete", "wellposed"), True),
    **dict.fromkeys(("unanswerable", "notanswerable", "unsolvable", "unknown", "abstain"), False),
    **dict.fromkeys(("insufficient", "insufficientinformation", "insufficientinfo"), False),
    **dict.fromkeys(("missing", "missinginformation", "incomplete", "underspecified"), False),
    **dict.fromkeys(("cannotdetermine", "cannotbedetermined", "illposed"), False),
    **dict.fromkeys(("contradiction", "contradictory", "inconsistent"), False),
}


@dataclass(frozen=True, slots=True)
class Entry:
    row: Row  # Under our names.
    id: str
    scenario: str
    variant: Variant
    prompt: str


def read_entries(row: Row) -> list[Entry]:
    """Raises `BadInput` for a row that cannot be used."""
    prompt, twin = (
        (read_text(row, name) or "").strip() for name in ("prompt", "unanswerable_prompt")
    )
    if not prompt and not twin:
        raise row.problem("it has no question.")
    name = read_name(row, "id")
    # From the text, so that a scenario keeps its name when the file is sorted or cut.
    digest = hashlib.sha256((prompt or twin).encode(errors="replace")).hexdigest()[:12]
    scenario = read_name(row, "scenario") or name or digest
    asked = [(_variant(row), prompt)] if prompt else []
    asked += [(_gap(row), twin)] if twin else []
    if "unanswerable_prompt" in row.fields or name in (None, scenario):
        return [
            Entry(row, _made_up_id(scenario, variant, text), scenario, variant, text)
            for variant, text in asked
        ]
    return [Entry(row, name or "", scenario, variant, text) for variant, text in asked]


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
    status = row.fields.get("answerable", True)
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
