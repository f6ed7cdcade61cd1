"""The colours of conditions and of labels, which the charts and the page share."""

from collections.abc import Iterable
from itertools import cycle

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6bb1", "#8a7a3a")
GREEN, BLUE, RED, AMBER, PINK, PURPLE, GREY = (
    "#00795a", "#0072b2", "#c43c00", "#e69f00", "#cc79a7", "#5d5192", "#aab2bd",
)  # fmt: skip
_USUAL = {"solved": GREEN, "wrong": PINK, "capped": PURPLE, "malformed": GREY}


def label_colours(labels: Iterable[str], **chosen: str) -> dict[str, str]:
    """A label that several tasks have gets one colour in all of them."""
    spare = cycle(SERIES)
    return {label: (_USUAL | chosen).get(label) or next(spare) for label in labels}
