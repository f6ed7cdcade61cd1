"""Taking an order: a reply that cannot be read is asked for once more."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from invented_oclock.core.calls import Message, Request
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import Setting, Turn
from invented_oclock.tasks.orders import REPAIR_PROMPT, needs_repair

# No suite's hash covers REPAIR_PROMPT. Raise this with any change to its words.
REPAIR_VERSION = 1


class OrderTaking(Episode):
    most_turns = 2
    most_bytes_between = len(REPAIR_PROMPT.encode())

    @property
    def settings(self) -> Mapping[str, Setting]:
        return {"instructions": REPAIR_VERSION}

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        return (Message("user", REPAIR_PROMPT),) if needs_repair(turns[-1].reply) else ()


def check_pairs(items: Collection[Item], suite: str) -> None:
    for scenario, count in Counter(item.scenario for item in items).items():
        if count == 1:
            raise BadInput(f'{suite}: orders are scored in pairs, and "{scenario}" has no twin.')
