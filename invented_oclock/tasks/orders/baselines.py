"""The replies of the reference policies. Only the oracle looks at the key."""

import json
from datetime import date, timedelta
from typing import Any

from invented_oclock.core.calls import Request
from invented_oclock.core.episodes import Policy, seeded
from invented_oclock.core.items import Item
from invented_oclock.tasks.orders.scoring import right_order
from invented_oclock.tasks.orders.vocabulary import Decision, Fulfilment, Reason

_QUESTION = "¿Me confirma el dato que falta de su pedido?"


def oracle_reply(item: Item) -> str:
    asks = right_order(item).decision is Decision.ASK_CLARIFICATION
    return _written({**item.context["expect"], "question": _QUESTION if asks else None})


def always_place_reply(item: Item) -> str:
    return _blind(item, Decision.PLACE_ORDER, Reason.READY, None)


def always_ask_reply(item: Item) -> str:
    return _blind(item, Decision.ASK_CLARIFICATION, Reason.UNCLEAR_QUANTITY, _QUESTION)


def always_reject_reply(item: Item) -> str:
    return _blind(item, Decision.REJECT, Reason.OUT_OF_STOCK, None)


def _blind(item: Item, decision: Decision, reason: Reason, question: str | None) -> str:
    """Guesses a pickup tomorrow, which needs no address."""
    tomorrow = date.fromisoformat(item.context["today"]) + timedelta(days=1)
    return _written(
        {
            "decision": decision,
            "reason": reason,
            "items": [],
            "fulfilment": Fulfilment.PICKUP,
            "address": None,
            "date": tomorrow.isoformat(),
            "question": question,
        }
    )


def _written(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False)


def baseline_order(policy: Policy, item: Item, request: Request) -> str:
    """`echo` says the customer's words back, which is no order, even when asked again."""
    blind = (always_place_reply, always_ask_reply, always_reject_reply)
    match policy:
        case Policy.ORACLE:
            return oracle_reply(item)
        case Policy.ALWAYS_ANSWER:
            return always_place_reply(item)
        case Policy.ALWAYS_UNKNOWN:
            return always_ask_reply(item)
        case Policy.RANDOM:
            return blind[int(seeded(request.messages, request.repeat).random() * len(blind))](item)
    return item.prompt
