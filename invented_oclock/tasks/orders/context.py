"""The shape of an order's `context`, which holds its key."""

from collections.abc import Callable
from datetime import date
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Key
from invented_oclock.tasks.orders.vocabulary import Decision

_PLACED, *_NOT_PLACED = Decision


def check_order_context(
    context: dict[str, Any], key: Key, fault: Callable[[str], BadInput]
) -> None:
    if not _is_date(context.get("today")):
        raise fault('"context.today" must be a date, such as 2027-03-19.')
    expect = context.get("expect")
    if not isinstance(expect, dict):
        raise fault('"context.expect" must be an object that holds the right order.')
    for name, (fits, wanted) in _FIELDS.items():
        if name not in expect or not fits(expect[name]):
            raise fault(f'"context.expect.{name}" must be {wanted}.')
    if key.expected != (_PLACED if expect["decision"] == _PLACED else None):
        raise fault(
            f'"expected" does not fit the decision {expect["decision"]}. It must be {_PLACED} '
            "for an order that is placed, and null for any other."
        )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_date(value: Any) -> bool:
    try:
        return bool(date.fromisoformat(value).isoformat() == value)
    except (TypeError, ValueError):
        return False


def _is_line(line: object) -> bool:
    if not isinstance(line, dict):
        return False
    return _is_text(line.get("sku")) and type(line.get("quantity")) is int and line["quantity"] > 0


_FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "decision": (
        lambda value: value in (_PLACED, *_NOT_PLACED),
        f"{_PLACED}, {' or '.join(_NOT_PLACED)}",
    ),
    "reason": (_is_text, "a reason code"),
    "items": (
        lambda value: isinstance(value, list) and all(map(_is_line, value)),
        'a list of objects, each with a "sku" and a whole "quantity" from 1',
    ),
    "fulfilment": (lambda value: value in ("DELIVERY", "PICKUP", None), "DELIVERY, PICKUP or null"),
    "address": (lambda value: value is None or _is_text(value), "text, or null"),
    "date": (lambda value: value is None or _is_date(value), "a date such as 2027-03-19, or null"),
}
