"""An item as JSON, with only what asking and grading need."""

import json

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.values import AnswerType


def pack(item: Item) -> str:
    """One line of ASCII."""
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
            "context": dict(item.context),
        }
    )


def unpack(record: str) -> Item:
    fields = json.loads(record)
    answer_type = AnswerType(fields["answer_type"])
    return Item(
        id=fields["id"],
        scenario=fields["scenario"],
        family=fields["family"],
        variant=Variant(fields["variant"]),
        prompt="",
        messages=tuple(Message(**each) for each in fields["messages"]),
        key=Key(answer_type, fields["expected"], tuple(fields["prompt_values"])),
        context=fields["context"],
    )


def chat(item: Item) -> list[dict[str, str]]:
    return [{"role": each.role, "content": each.content} for each in item.messages]
