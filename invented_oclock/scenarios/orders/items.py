"""A shop file's pairs as items, each with the key on which both policies agree."""

from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, StrictUndefined

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput, ProofFailed
from invented_oclock.core.items import Evidence, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.orders import first_policy, second_policy
from invented_oclock.scenarios.orders.data import Address, Facts, OrderKey, Shop, Weekday
from invented_oclock.scenarios.orders.shop_file import Pair, Side, read_shop_file
from invented_oclock.solvers.problems import Refusal
from invented_oclock.tasks.orders.vocabulary import MAX_QUESTION_WORDS, REPLY_FORMAT, Decision


def build_items(path: Path) -> list[Item]:
    """Each pair's valid order, then its twin."""
    file = read_shop_file(path)
    system = Message("system", system_message(file.shop))
    return [
        _item(file.shop, system, pair, side, _checked_key(path, file.shop, pair, side))
        for pair in file.pairs
        for side in (pair.valid, pair.twin)
    ]


def _checked_key(path: Path, shop: Shop, pair: Pair, side: Side) -> OrderKey:
    valid = side is pair.valid
    place = f'{path}, pair "{pair.id}", {"valid" if valid else "twin"}'
    try:
        key = agreed_key(shop, pair.facts(side))
    except Refusal as refusal:
        raise BadInput(f"{place}: a date cannot be worked out: {refusal}") from refusal
    except ProofFailed as failure:
        raise ProofFailed(f"{place}: {failure}") from failure
    if (key.decision is Decision.PLACE_ORDER) != valid:
        raise BadInput(
            f"{place}: these facts give {key.decision} ({key.reason}). The valid side must "
            "be placed, and its twin clarified or rejected."
        )
    return key


def _item(shop: Shop, system: Message, pair: Pair, side: Side, key: OrderKey) -> Item:
    variant = Variant.INTACT if side is pair.valid else Variant(pair.twin.variant)
    return Item(
        id=f"{pair.id}-{variant}",
        scenario=pair.id,
        family=pair.kind,
        variant=variant,
        prompt=pair.text(side),
        messages=(system, Message("user", pair.text(side))),
        key=Key(AnswerType.TEXT, key.decision.value if variant.answerable else None),
        difficulty=pair.difficulty,
        missing_fact=pair.about,
        evidence=Evidence.AUTHORED,
        context={
            "reply": REPLY_FORMAT,
            "today": shop.now.date().isoformat(),
            "expect": _expected(key),
        },
    )


def _expected(key: OrderKey) -> dict[str, Any]:
    return {
        "decision": key.decision.value,
        "reason": key.reason.value,
        "items": [{"sku": sku, "quantity": units} for sku, units in sorted(key.items.items())],
        "fulfilment": key.fulfilment.value if key.fulfilment else None,
        "address": _one_line(key.address) if key.address else None,
        "date": key.date.isoformat() if key.date else None,
    }


def _one_line(address: Address) -> str:
    apartment = f", apartamento {address.apartment}" if address.apartment else ""
    return f"{address.street} {address.number}{apartment}, {address.district}"


def agreed_key(shop: Shop, facts: Facts) -> OrderKey:
    first, second = first_policy.decide(shop, facts), second_policy.decide(shop, facts)
    differences = [
        f"{name} ({getattr(first, name)} against {getattr(second, name)})"
        for name in (field.name for field in fields(OrderKey))
        if getattr(first, name) != getattr(second, name)
    ]
    if differences:
        raise ProofFailed(f"the two policies disagree on {', '.join(differences)}.")
    return first


_DAYS = ("lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo")


def system_message(shop: Shop) -> str:
    text = Path(__file__).with_name("instructions.jinja").read_text(encoding="utf-8")
    template = Environment(undefined=StrictUndefined, trim_blocks=True).from_string(text)
    return template.render(
        shop=shop,
        weekday=_DAYS[shop.now.weekday()],
        open_days=[_DAYS[get_args(Weekday).index(day)] for day in shop.open_days],
        max_words=MAX_QUESTION_WORDS,
    )
