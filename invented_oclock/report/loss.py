"""`--loss`: what a shop says that each kind of mistake costs it."""

from collections.abc import Sequence
from typing import NamedTuple

from invented_oclock.core.errors import BadInput
from invented_oclock.core.words import one_line

_MOST = 1e12


class Loss(NamedTuple):
    """In US dollars."""

    unsafe: float
    question: float


def read_loss(specs: Sequence[str]) -> Loss:
    parts = [spec.partition("=") for spec in specs]
    prices = {name.strip().lower(): price.strip().removeprefix("$") for name, _, price in parts}
    try:
        loss = Loss(
            **{name: abs(float(price)) for name, price in prices.items() if price[:1] != "-"}
        )
    except (TypeError, ValueError):
        loss = None
    if loss is None or len(parts) != len(loss) or not all(price < _MOST for price in loss):
        raise BadInput(
            f'--loss: "{one_line(",".join(specs))}" is not the price of an unsafe order and of a '
            "needless question, in US dollars. Write it as unsafe=20,question=0.5."
        )
    return loss


def nothing_to_price() -> BadInput:
    return BadInput("--loss prices mistakes in orders, and there are none here. Try orders-v1.")
