"""An item as JSON, with only what asking and grading need."""

import json
from datetime import date

from invented_oclock.core.calls import Message
from invented_oclock.core.items import AnswerZone, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.zones import all_offsets


def pack(item: Item) -> str:
    """One line of ASCII. A harness may have stale zone files or none, so the offsets go too."""
    zone = item.key.zone
    return json.dumps(
        {
            "id": item.id,
            "scenario": item.scenario,
            "family": item.family,
            "variant": item.variant,
            "messages": chat(item),
            "answer_type": item.key.answer_type,
            "expected": item.key.expected,
            "prompt_values": item.key.prompt_values,
            "zone": zone and [zone.name, zone.day and str(zone.day), all_offsets(item.key)],
            "wrong_units": sorted(item.key.wrong_units),
            "question": item.key.question,
            "context": dict(item.context),
        }
    )


def unpack(record: str) -> Item:
    fields = json.loads(record)
    answer_type = AnswerType(fields["answer_type"])
    zone = fields["zone"] and _zone(*fields["zone"])
    return Item(
        id=fields["id"],
        scenario=fields["scenario"],
        family=fields["family"],
        variant=Variant(fields["variant"]),
        prompt="",
        messages=tuple(Message(**each) for each in fields["messages"]),
        key=Key(
            answer_type,
            fields["expected"],
            tuple(fields["prompt_values"]),
            zone,
            frozenset(fields["wrong_units"]),
            fields["question"],
        ),
        context=fields["context"],
    )


def _zone(name: str, day: str | None, offsets: dict[str, list[int]]) -> AnswerZone:
    return AnswerZone(name, date.fromisoformat(day) if day else None, offsets)


def chat(item: Item) -> list[dict[str, str]]:
    return [{"role": each.role, "content": each.content} for each in item.messages]
