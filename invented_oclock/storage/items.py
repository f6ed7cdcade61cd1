"""An item as a JSON object, in both directions."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as schemas

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import AnswerZone, Evidence, Explanation, Gap, Item, Key, Variant
from invented_oclock.files.fields import (
    is_blank,
    read_choice,
    read_count,
    read_name,
    read_text,
    wrong,
)
from invented_oclock.files.keys import read_key_and_variant
from invented_oclock.files.rows import Row
from invented_oclock.tasks.registry import TASKS, Asked

_OBJECTS = "a list of objects, each with text for"
_GAP_TEXTS, _GAP_LISTS = ("topic", "sentence", "expected"), ("about", "others", "prompt_values")


def _fields(texts: Iterable[str], lists: Iterable[str] = ()) -> CoreSchema:
    """Written by hand, since pydantic is slow to derive them from classes."""
    text = schemas.str_schema()
    several = schemas.with_default_schema(
        schemas.tuple_schema([text], variadic_item_index=0), default=()
    )
    kinds = dict.fromkeys(texts, text) | dict.fromkeys(lists, several)
    return schemas.typed_dict_schema(
        {name: schemas.typed_dict_field(kinds[name]) for name in kinds}
    )


_MESSAGES = SchemaValidator(schemas.list_schema(_fields(["role", "content"])))
_EXPLANATIONS = SchemaValidator(schemas.list_schema(_fields(["value", "cause", "detail"])))
_GAP = SchemaValidator(_fields(_GAP_TEXTS, _GAP_LISTS))


def item_fields(item: Item) -> dict[str, Any]:
    """Everything but the proof, which only a suite file keeps."""
    return {
        "id": item.id,
        "scenario": item.scenario,
        "family": item.family,
        "variant": str(item.variant),
        "answerable": item.key.answerable,
        "prompt": item.prompt,
        "messages": [{"role": each.role, "content": each.content} for each in item.messages],
        "answer_type": str(item.key.answer_type),
        "expected": item.key.expected,
        "prompt_values": list(item.key.prompt_values),
        **_zone_fields(item.key.zone),
        "question_type": item.question_type,
        "difficulty": item.difficulty,
        **({"level": item.level} if item.level else {}),
        "missing_fact": item.missing_fact,
        "evidence": str(item.evidence),
        "explanations": [
            {"value": each.value, "cause": each.cause, "detail": each.detail}
            for each in item.explanations
        ],
        **({"context": dict(item.context)} if item.context else {}),
        **({"gap": _gap_fields(item.gap)} if item.gap else {}),
    }


def _zone_fields(zone: AnswerZone | None) -> dict[str, str]:
    if zone is None:
        return {}
    return {"answer_zone": zone.name} | ({"answer_date": str(zone.day)} if zone.day else {})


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
        level=_level(row),
    )


def read_large_field(row: Row, name: str) -> Any:
    """The item's `prompt`, `messages`, `explanations` or `gap`."""
    if name == "prompt":
        return read_text(row, name) or ""
    if name == "gap":
        return _gap(row)
    if is_blank(value := row.fields.get(name)) or value == {}:
        return ()
    if name == "messages":
        said = _validated(row, name, _MESSAGES, f"{_OBJECTS} role and content")
        return tuple(Message(**each) for each in said)
    found = _validated(row, name, _EXPLANATIONS, f"{_OBJECTS} value, cause and detail")
    return tuple(Explanation(**each) for each in found)


def _made_up_id(scenario: str, variant: Variant, prompt: str, key: Key) -> str:
    """From the item's content, so that it is the same in any file and on any line."""
    content = json.dumps([prompt, key.answer_type, key.expected])
    return f"{scenario}-{variant}-{hashlib.sha256(content.encode()).hexdigest()[:8]}"


def _validated(row: Row, name: str, validator: SchemaValidator, wanted: str) -> Any:
    try:
        return validator.validate_python(row.fields[name])
    except ValidationError:
        raise wrong(row, name, wanted) from None


def _level(row: Row) -> int | None:
    """A "level" that is no count of steps is ignored, since other data sets use the name too."""
    try:
        return read_count(row, "level", least=1)
    except BadInput:
        return None


def _gap(row: Row) -> Gap | None:
    """A "gap" that is not an object is ignored, since other data sets use the name too."""
    if not isinstance(row.fields.get("gap"), dict):
        return None
    wanted = "text for topic, sentence, expected and lists of text for about, others, prompt_values"
    given = _validated(row, "gap", _GAP, f"an object with {wanted}")
    # Not `min_length`: a constraint makes pydantic refuse half an emoji, which JSON allows.
    if "" in given.values() or any("" in given[name] for name in _GAP_LISTS):
        raise wrong(row, "gap", f"an object with {wanted}")
    return Gap(**given)


def _gap_fields(gap: Gap) -> dict[str, Any]:
    texts = {name: getattr(gap, name) for name in _GAP_TEXTS}
    return texts | {name: list(getattr(gap, name)) for name in _GAP_LISTS}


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
