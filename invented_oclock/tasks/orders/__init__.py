"""From a reply to points, with no I/O and no solver."""

from invented_oclock.tasks.orders.baselines import (
    always_ask_reply,
    always_place_reply,
    always_reject_reply,
    oracle_reply,
)
from invented_oclock.tasks.orders.reading import REPAIR_PROMPT, Order, read_order
from invented_oclock.tasks.orders.scoring import (
    OUTCOMES,
    WEIGHTS,
    OrderScore,
    is_order,
    needs_repair,
    score,
    score_reply,
    takes_orders,
)

__all__ = [
    "OUTCOMES",
    "REPAIR_PROMPT",
    "WEIGHTS",
    "Order",
    "OrderScore",
    "always_ask_reply",
    "always_place_reply",
    "always_reject_reply",
    "is_order",
    "needs_repair",
    "oracle_reply",
    "read_order",
    "score",
    "score_reply",
    "takes_orders",
]
