"""From `run`'s flags to an episode. What cannot work is refused here, before any call."""

from collections.abc import Collection
from typing import NamedTuple

from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.options import Dialogue, ReplyFormat
from invented_oclock.storage.replies import refuse_bookings
from invented_oclock.tasks.answers.instructions import Reworded, check_rewordable
from invented_oclock.tasks.orders import takes_orders
from invented_oclock.tasks.orders.task import OrderTaking, check_pairs


class Way(NamedTuple):
    reply: ReplyFormat
    dialogue: Dialogue
    python: bool
    logprobs: bool


def episode_for(way: Way, items: Collection[Item], suite: str) -> Episode:
    refuse_bookings(suite, (item.key for item in items))
    if takes_orders(items, suite):
        return _order_taking(way, items, suite)
    if way.reply is ReplyFormat.FINAL_LINE:
        return _conversation(way, items, suite)
    if flag := _needs_a_final_line(way):
        raise BadInput(
            f'{flag} works from the "ANSWER:" line, and --reply {way.reply} has none. '
            "Leave one of them out."
        )
    check_rewordable(items, way.reply, suite)
    return Reworded(way.reply, _conversation(way, items, suite))


def _order_taking(way: Way, items: Collection[Item], suite: str) -> Episode:
    reply = None if way.reply is ReplyFormat.FINAL_LINE else f"--reply {way.reply}"
    if flag := reply or _needs_a_final_line(way) or ("--python" if way.python else None):
        raise BadInput(
            f"{suite}: an order has a JSON format and a repair turn of its own, so {flag} does "
            "not apply. Leave it out."
        )
    check_pairs(items, suite)
    return OrderTaking()


def _needs_a_final_line(way: Way) -> str | None:
    if way.dialogue is not Dialogue.SINGLE:
        return f"--dialogue {way.dialogue}"
    return "--logprobs" if way.logprobs else None


def _conversation(way: Way, items: Collection[Item], suite: str) -> Episode:
    if way.dialogue is Dialogue.SINGLE and not way.python:
        return Episode()
    from invented_oclock.tasks.answers.episode import Conversation

    conversation = Conversation(way.dialogue, way.python)
    conversation.check(items, suite)
    return conversation
