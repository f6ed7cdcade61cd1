"""The right reply to each message of an order pair."""

from collections.abc import Sequence

from invented_oclock.commands.show.page import Page
from invented_oclock.core.items import Item
from invented_oclock.tasks.orders import WEIGHTS, OrderScore
from invented_oclock.tasks.orders.vocabulary import MAX_QUESTION_WORDS, Decision


def decision_note(item: Item) -> str:
    return "{decision} ({reason})".format_map(item.context["expect"])


def show_right_orders(page: Page, twins: Sequence[Item]) -> None:
    for item in twins:
        key = item.context["expect"]
        asks = key["decision"] == Decision.ASK_CLARIFICATION
        rows = {
            "decision": decision_note(item),
            "items": ", ".join(f"{line['quantity']} x {line['sku']}" for line in key["items"]),
            **{name: key[name] for name in ("fulfilment", "address", "date")},
            "question": f"any one, of at most {MAX_QUESTION_WORDS} words" if asks else None,
        }
        page.heading("Right reply", f"to {item.id}, on {item.context['today']}")
        for name, value in rows.items():
            page.block(f"{name + ':':12}{value or 'none'}")


def show_points(page: Page, scored: OrderScore, repaired: bool) -> None:
    after = ", after a repair turn" * repaired
    page.block(f"-> {scored.points:g} points ({scored.word}{after}): {scored.why}")
    if scored.points and not scored.exact:
        parts = (f"{name} {scored.parts[name]:g}/{weight:g}" for name, weight in WEIGHTS.items())
        page.block(f"-> {', '.join(parts)}")
