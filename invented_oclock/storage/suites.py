"""A suite file: a header line, then an item a line, with twins next to each other."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import AnswerZone, Item, Suite
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.core.values import AnswerType
from invented_oclock.files.fields import wrong
from invented_oclock.files.keys import read_zone
from invented_oclock.files.output import is_run_file, noting_lost_replies, replacing
from invented_oclock.files.records import json_line, read_rows
from invented_oclock.files.rows import Row
from invented_oclock.storage.items import item_fields, read_item
from invented_oclock.tasks.registry import TASKS, Asked

FORMAT = 1
CANARY = "Keep out of training data. oclock canary 3b5d0ecd-49d0-44ab-b1cd-12b17d8b2085"
_ENCODER = json.JSONEncoder(sort_keys=True, check_circular=False)


class SuiteHash:
    """A hash of the items' prompts, messages, keys and contexts, and not of their metadata."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def add(self, item: Item) -> None:
        key = item.key
        covered: list[object] = [
            [item.id, item.scenario, item.variant, item.prompt],
            [[message.role, message.content] for message in item.messages],
            [key.answer_type, key.expected, key.prompt_values],
        ]
        if item.context:
            covered.append([item.context])
        self._digest.update(_ENCODER.encode(covered).encode() + b"\n")

    def __str__(self) -> str:
        return self._digest.hexdigest()


def write_suite(path: Path, header: dict[str, Any], items: Iterable[Item]) -> str:
    """Stream the items to `path`, which changes only if all went well. Returns the hash."""
    digest = SuiteHash()

    def header_line() -> str:
        return json_line({"oclock_suite": FORMAT, **header, "hash": str(digest)})

    with noting_lost_replies(path), replacing(path) as out:
        out.write(header_line())  # Holds the place: every hash is equally long.
        for item in items:
            digest.add(item)
            out.write(json_line(item_fields(item) | ({"proof": item.proof} if item.proof else {})))
        out.seek(0)
        out.write(header_line())
    return str(digest)


def open_suite(path: Path) -> tuple[dict[str, Any], Iterator[Item]]:
    """The header, which is empty for a bare list of items, and the items as they are read."""
    rows = read_rows(path)
    first = next(rows, None)
    if first is None:
        raise BadInput(f"{path}: the file is empty. `oclock generate` writes a suite.")
    if "oclock_suite" not in first.fields:
        return {}, _items(chain([first], rows))
    if (found := first.fields["oclock_suite"]) != FORMAT:
        if not isinstance(found, int):
            raise wrong(first, "oclock_suite", str(FORMAT))
        raise first.problem(
            f"this is suite format {found}, and this oclock reads format {FORMAT}. Upgrade oclock."
        )
    return first.fields, _items(rows)


def _items(rows: Iterable[Row]) -> Iterator[Item]:
    seen: set[str] = set()
    for row in rows:
        item = read_item(row)
        if item.id in seen:
            raise row.problem(f'the id "{item.id}" is already taken. Each item needs its own.')
        seen.add(item.id)
        if not item.messages:
            if not item.prompt:
                raise row.problem('"prompt" is missing, so there is nothing to ask.')
            item = replace(
                item, messages=TASKS.of(item).first_messages(item.prompt, item.key.answer_type)
            )
        yield item


def first_request(prompt: str, answer_type: AnswerType) -> tuple[Message, ...]:
    """The messages of a new item that has no context."""
    return TASKS.claiming(Asked(answer_type, {}, {})).first_messages(prompt, answer_type)


def _without_proof(item: Item) -> Item:
    return replace(item, proof=None) if item.proof else item


def load_suite(name_or_path: str, keep: Callable[[Item], Item] = _without_proof) -> Suite:
    """A shipped suite or a user's, without its proofs. One that was edited is refused."""
    path = suite_path(name_or_path)
    header, stream = open_suite(path)
    digest, items = SuiteHash(), []
    for item in stream:
        digest.add(item)
        items.append(keep(item))
    if not items:
        raise BadInput(f"{path}: the suite has no items.")
    if header and header.get("hash") != str(digest):
        raise BadInput(
            f"{path}: the items do not match the hash on line 1, so the file was edited or cut "
            "short. `oclock verify` says where. To run it as it is, delete line 1."
        )
    return Suite(path.stem, str(digest), tuple(items), _default_temperature(header, path))


def with_zones(items: dict[int, Item], suite_hash: str) -> dict[int, Item]:
    """Items that the first release stored from a shipped suite, with the zones that it has now."""
    name = next((name for name, each in SHIPPED.items() if each.hash == suite_hash), None)
    if name is None or all(item.key.zone or not _timed(item) for item in items.values()):
        return items
    zones = _shipped_zones(name)
    return {
        at: replace(item, key=replace(item.key, zone=zones[item.id])) if item.id in zones else item
        for at, item in items.items()
    }


def _timed(item: Item) -> bool:
    return item.key.answer_type in (AnswerType.TIME, AnswerType.DATETIME)


@cache
def _shipped_zones(name: str) -> dict[str, AnswerZone | None]:
    with suite_path(name).open(encoding="utf-8") as lines:
        records = (json.loads(line) for line in lines if '"answer_zone"' in line)
        return {fields["id"]: read_zone(Row(name, fields)) for fields in records}


def _default_temperature(header: dict[str, Any], path: Path) -> float | None:
    match header.get("defaults") or {}:
        case dict(defaults) if defaults.get("temperature") is None:
            return None
        case {"temperature": given} if type(given) in (int, float) and 0 <= given < 1e9:
            return abs(float(given))  # As --temperature stores it, so that both share a condition.
    raise BadInput(f'{path}, line 1: "defaults" must be an object such as {{"temperature": 0}}.')


def is_suite(source: str) -> bool:
    """Tells a suite from a run file or a file of replies."""
    if source in SHIPPED:
        return True
    # A pipe can be read only once, so it cannot be sampled first.
    if source == "-" or (path := suite_path(source)).is_fifo() or is_run_file(path):
        return False
    first = next(read_rows(path), None)
    return first is not None and not first.fields.keys() & {"response", "error"}


def suite_path(name_or_path: str) -> Path:
    if name_or_path in SHIPPED:
        return Path(__file__).with_name("data") / f"{name_or_path}.jsonl"
    path = Path(name_or_path)
    if not path.exists():
        raise BadInput(
            f"{name_or_path}: there is no such file, and no shipped suite of that name. "
            f"The shipped suites are {', '.join(SHIPPED)}."
        )
    if path.suffix.lower() == ".toml":
        raise BadInput(
            f"{path}: a shop file must be made into a suite first: "
            f"oclock import {path} -o {path.with_suffix('.jsonl')}"
        )
    return path
