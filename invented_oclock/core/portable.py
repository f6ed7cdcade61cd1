"""A task's scoring in a form that runs inside another harness, with oclock not installed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item


class PortableScorer(ABC):
    """An export carries its module, so that may import only the standard library and our code."""

    headlines: ClassVar[Mapping[str, str]]  # Each main metric, and a sentence that explains it.
    shares: ClassVar[tuple[str, ...]]  # The other metrics, to which every reply counts.
    repair_prompt: ClassVar[str | None] = None  # Sent once, after a reply that `needs_repair`.

    def headline(self, item: Item) -> str:
        """The main metric to which this item counts."""
        return next(iter(self.headlines))

    @abstractmethod
    def mark(
        self, item: Item, reply: Reply, max_tokens: int | None
    ) -> tuple[dict[str, float], str]:
        """What the reply adds to its headline and to each share, and the reason."""

    def needs_repair(self, reply: Reply) -> bool:
        return False
