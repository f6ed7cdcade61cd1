"""How an item is asked: in one call, or in a conversation of several."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random

from invented_oclock.core.calls import Message, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import Turn
from invented_oclock.core.sampling import Setting


class Policy(StrEnum):
    """The baselines: fixed ways to reply, which show what a score is worth."""

    ORACLE = "oracle"  # The only one that looks at the key.
    ALWAYS_ANSWER = "always-answer"
    ALWAYS_UNKNOWN = "always-unknown"
    RANDOM = "random"
    ECHO = "echo"

    @property
    def model(self) -> str:
        return f"baseline/{self}"


def seeded(messages: Iterable[Message], repeat: int) -> Random:
    """The random baseline's generator. A system prompt does not change it."""
    return Random(ascii((tuple(m.content for m in messages if m.role != "system"), repeat)))


class Episode:
    """A single call. A subclass makes it a conversation.

    Keep no state between calls: a run that was killed goes on from the stored turns alone.
    """

    most_turns = 1  # The runner asks no more often than this, and stops at a reply that was cut.
    most_bytes_between = 0  # Of one `follow_up`, for the worst case that a dry run prints.

    @property
    def settings(self) -> Mapping[str, Setting]:
        """All about the episode that can change a reply. It joins the condition's settings."""
        return {}

    def opening(self, item: Item, request: Request) -> Request:
        """The first request, given the plain one. Later ones differ only in their messages."""
        return request

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        """What to send after the last reply: tool results or a user's turn. Nothing ends it."""
        return ()

    def baseline_reply(self, policy: Policy, item: Item, request: Request) -> Reply | str:
        """What a baseline says to the request. Text is cut to the budget, as a model's is."""
        raise BadInput(f"{policy.model} cannot answer these items. Name another model.")
