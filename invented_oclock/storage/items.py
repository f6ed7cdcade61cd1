"""An item as a JSON object, in both directions."""

import hashlib
import json
from collections.abc import Callable
from itertools import chain, starmap
from operator import itemgetter
from typing import Any, TypeVar

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Evidence, Explanation, Gap, Item, Key, Variant
from invented_oclock.files.fields import is_blank, read_choice, read_name, read_text, wrong
from invented_oclock.files.keys import read_key_and_variant
from invented_oclock.files.rows import Row
from invented_oclock.tasks.registry import TASKS, Asked

Record = TypeVar("Record")

_GAP_TEXTS = ("topic", "sentence", "expected")
_GAP_LISTS = ("about", "others", "prompt_values")


def item_fields(item: Item) -> dict[str, Any]:
    """Everything but the proof, which only a suite file keeps."""
    return {
        "id": item.id,
        "scenario": item.scenario,
        "family": item.family,
        "variant": item.variant.value,
        "answerable": item.key.answerable,
        "prompt": item.prompt,
        "messages": [{"role": each.role, "content": each.content} for each in item.messages],
        "answer_type": item.key.answer_type.value,
        "expected": item.key.expected,
        "prompt_values": list(item.key.prompt_values),
        "question_type": item.question_type,
        "difficulty": item.difficulty,
        "missing_fact": item.missing_fact,
        "evidence": item.evidence.value,
        "explanations": [
            {"value": each.value, "cause": each.cause, "detail": each.detail}
            for each in item.explanations
        ],
        **({"context": dict(item.context)} if item.context else {}),
        **({"gap": _gap_fields(item.gap)} if item.gap else {}),
    }


def _gap_fields(gap: Gap) -> dict[str, Any]:
    lists = {name: list(getattr(gap, name)) for name in _GAP_LISTS}
    return {name: getattr(gap, name) for name in _GAP_TEXTS} | lists


def read_item(row: Row) -> Item:
    key, variant = read_key_and_variant(row)
    scenario = read_name(row, "scenario")
    if scenario is None:
        raise wrong(row, "scenario", "a name that the item shares with its twins")
    prompt = read_large_field(row, "prompt")
    return Item(
        id=read_name(row, "id") or _made_up_id(scenario, variant, prompt, key),
        scenario=scenario,
        family=read_name(row, "family") or "",
        variant=variant,
        prompt=prompt,
        messages=read_large_field(row, "messages"),
        key=key,
        question_type=read_name(row, "question_type"),
        difficulty=read_name(row, "difficulty"),
        missing_fact=read_name(row, "missing_fact"),
        evidence=read_choice(row, "evidence", Evidence) or Evidence.IMPORTED,
        explanations=read_large_field(row, "explanations"),
        proof=_object(row, "proof"),
        context=read_context(row, key),
        gap=None if key.answerable else _gap(row),
    )


def read_large_field(row: Row, name: str) -> Any:
    """The item's `prompt`, `messages`, `explanations` or `gap`."""
    if name == "prompt":
        return read_text(row, name) or ""
    if name == "messages":
        return _records(row, name, Message, "role", "content")
    if name == "explanations":
        return _records(row, name, Explanation, "value", "cause", "detail")
    return _gap(row)


def _made_up_id(scenario: str, variant: Variant, prompt: str, key: Key) -> str:
    """From the item's content, so that it is the same in any file and on any line."""
    content = json.dumps([prompt, key.answer_type, key.expected])
    return f"{scenario}-{variant}-{hashlib.sha256(content.encode()).hexdigest()[:8]}"


# These are checked by hand: `run` reads them, and importing pydantic would slow its start.
def _records(row: Row, name: str, build: Callable[..., Record], *parts: str) -> tuple[Record, ...]:
    value: Any = row.fields.get(name)
    if is_blank(value):
        return ()
    try:
        records = list(map(itemgetter(*parts), value))
        if {str}.issuperset(map(type, chain.from_iterable(records))):
            return tuple(starmap(build, records))
    except (TypeError, KeyError):
        pass
    raise wrong(row, name, f"a list of objects, each with text for {' and '.join(parts)}")


def _gap(row: Row) -> Gap | None:
    """A "gap" that is not an object is ignored, since other data sets use the name too."""
    given = row.fields.get("gap")
    if not isinstance(given, dict):
        return None
    texts: dict[str, Any] = {name: given.get(name) for name in _GAP_TEXTS}
    lists: dict[str, Any] = {name: given.get(name, []) for name in _GAP_LISTS}
    if not all(isinstance(each, list) for each in lists.values()) or not all(
        isinstance(each, str) and each for each in chain(texts.values(), *lists.values())
    ):
        wanted = f"text for {', '.join(_GAP_TEXTS)} and lists of text for {', '.join(_GAP_LISTS)}"
        raise wrong(row, "gap", f"an object with {wanted}")
    lists = {name: tuple(each) for name, each in lists.items()}
    return Gap(**texts, **lists)


def _object(row: Row, name: str) -> dict[str, Any] | None:
    value = row.fields.get(name)
    if value is None or isinstance(value, dict):
        return value
    raise wrong(row, name, "an object, or null")


def read_context(row: Row, key: Key) -> dict[str, Any]:
    given = row.fields.get("context")
    if given is None:
        return {}
    asked = Asked(key.answer_type, given if isinstance(given, dict) else {}, {})
    return TASKS.claiming(asked).read_context(given, key, row.problem)
