"""The saved verdicts that a later check must be no worse than."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from invented_oclock.check.outcomes import RequestResult
from invented_oclock.core.bookings import Situation
from invented_oclock.core.errors import BadInput
from invented_oclock.files.output import replacing
from invented_oclock.files.text import open_text
from invented_oclock.files.validation import first_error
from invented_oclock.tasks.calendar.situations import situation_fields
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict

SCHEMA = 1


@dataclass(frozen=True, slots=True)
class Baseline:
    path: Path
    verdicts: Mapping[
        tuple[str, str], Sequence[CheckVerdict]
    ]  # By id and digest; one for each repeat.

    def of(self, name: str, situation: Situation) -> Sequence[CheckVerdict]:
        return self.verdicts.get((name, _digest(situation)), ())

    def check_covers(self, requests: Iterable[tuple[str, Situation]]) -> None:
        if absent := [name for name, situation in requests if not self.of(name, situation)]:
            raise BadInput(
                f"{self.path}: it has no verdict on {len(absent)} of these requests, such as "
                f"{absent[0]}. Choose the requests that it was saved with, or save it again."
            )


class _SavedRequest(BaseModel):
    id: str
    digest: str
    verdicts: list[CheckVerdict]


class _BaselineFile(BaseModel):
    oclock_baseline: float
    requests: list[_SavedRequest]


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise BadInput(f"{path}: there is no such baseline. Make it with --save-baseline {path}.")
    refusal = f"{path}: this is not a file that --save-baseline wrote"
    try:
        with open_text(path) as file:
            fields = json.load(file)
        _check_format(path, fields["oclock_baseline"])
        saved = _BaselineFile.model_validate(fields)
    except ValidationError as error:
        raise BadInput(f"{refusal}: {first_error(error, _BaselineFile)}") from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"{refusal}.") from error
    return Baseline(path, {(each.id, each.digest): each.verdicts for each in saved.requests})


def check_replaceable(path: Path) -> None:
    """A damaged baseline may be saved over, but not one from a newer release."""
    try:
        with open_text(path) as file:
            found = int(json.load(file)["oclock_baseline"])
    except (BadInput, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return
    _check_format(path, found)


def _check_format(path: Path, found: int) -> None:
    if found > SCHEMA:
        raise BadInput(
            f"{path}: this is baseline format {found}, and this oclock reads format {SCHEMA}. "
            "Upgrade oclock."
        )


def save_baseline(path: Path, outcomes: Iterable[RequestResult]) -> None:
    """One request on each line, so that a diff shows which verdicts moved."""
    verdicts: dict[tuple[str, str], list[str]] = {}
    for each in outcomes:
        assert each.finding, "an inconclusive check is never a baseline"
        verdicts.setdefault((each.id, _digest(each.situation)), []).append(each.finding.verdict)
    lines = ",\n".join(
        json.dumps({"id": name, "digest": digest, "verdicts": sorted(found)})
        for (name, digest), found in verdicts.items()
    )
    with replacing(path) as file:
        file.write(f'{{"oclock_baseline": {SCHEMA}, "requests": [\n{lines}\n]}}\n')


def _digest(situation: Situation) -> str:
    fields = situation_fields(situation)
    fields["expect"].pop("about", None)
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:12]
