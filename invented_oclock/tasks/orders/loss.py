"""`--loss`: what a shop says that each kind of mistake costs it."""

from collections.abc import Iterable, Sequence

from invented_oclock.core.errors import BadInput
from invented_oclock.core.tasks import Task
from invented_oclock.core.words import one_line

MISTAKES = ("unsafe", "question")
_MOST = 1e12


def read_loss(specs: Sequence[str]) -> dict[str, float]:
    """US dollars for each of the `MISTAKES`."""
    parts = [spec.partition("=") for spec in specs]
    given = {name.strip().lower(): price.strip().removeprefix("$") for name, _, price in parts}
    try:
        prices = {name: float(given[name]) for name in MISTAKES if given[name][:1] != "-"}
    except (KeyError, ValueError):
        prices = {}
    if not len(parts) == len(prices) == 2 or not all(each < _MOST for each in prices.values()):
        raise BadInput(
            f'--loss: "{one_line(",".join(specs))}" is not the price of an unsafe order and of a '
            "needless question, in US dollars. Write it as unsafe=20,question=0.5."
        )
    return prices


def check_priced(tasks: Iterable[Task]) -> None:
    if not any("expected_loss" in task.metrics for task in tasks):
        raise BadInput("--loss prices mistakes in orders, and there are none here. Try orders-v1.")
