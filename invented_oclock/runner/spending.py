"""Keeping a run under --max-cost, by setting each call's worst case aside before it is made."""

import asyncio
import json

from invented_oclock.core.calls import Message, Price, Reply, Request
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import Incomplete

_TOKENS_AROUND_A_MESSAGE = 16
_TOKENS_OF_PREAMBLE = 128  # Chat templates add a date or a default system prompt.
_TOKENS_ON_USING_TOOLS = 1024  # Providers add instructions of their own.


def most_prompt_tokens(request: Request) -> int:
    """An upper bound of one token a byte. English takes about a quarter of this."""
    tools = _TOKENS_ON_USING_TOOLS + len(json.dumps(request.tools)) if request.tools else 0
    return _TOKENS_OF_PREAMBLE + tools + sum(map(_most_tokens, request.messages))


def most_tokens_a_turn_adds(episode: Episode, max_tokens: int) -> int:
    """How much a turn can lengthen the next prompt: the reply, and what is sent after it."""
    return max_tokens + episode.most_bytes_between + 2 * _TOKENS_AROUND_A_MESSAGE


def _most_tokens(message: Message) -> int:
    text = message.content + (message.provider_state or "") + (message.tool_call_id or "")
    for call in message.tool_calls:
        text += call.id + call.name + call.arguments
    around = _TOKENS_AROUND_A_MESSAGE * (1 + len(message.tool_calls))
    return around + len(text.encode(errors="surrogatepass"))


def reply_cost(reply: Reply, price: Price | None) -> float | None:
    if reply.cost is not None:
        return reply.cost
    if price is None or reply.prompt_tokens is None or reply.completion_tokens is None:
        return None
    return price.cost(reply.prompt_tokens, reply.completion_tokens)


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 or not amount else f"${amount:.4f}"


class SpendLimit:
    """One command's spending, over all of its models."""

    def __init__(self, limit: float | None) -> None:
        self._limit = limit
        self._spent = 0.0
        self._set_aside = 0.0
        self._in_flight = 0
        self._overrun = 0.0
        self._settled = asyncio.Event()

    async def reserve(self, request: Request, price: Price | None) -> float:
        """Wait until the worst case fits: calls in flight mostly cost far less than theirs."""
        if self._limit is None or price is None:
            return 0.0
        bound = price.cost(most_prompt_tokens(request), request.max_tokens)
        while self._spent + self._set_aside + (worst := bound + self._overrun) > self._limit:
            if not self._in_flight:
                raise Incomplete(
                    f"stopped, since the next call could cost {dollars(worst)} and up to "
                    f"{dollars(self._spent)} of --max-cost {dollars(self._limit)} is spent. "
                    "Run again to spend as much more, or raise --max-cost."
                )
            await self._settled.wait()
        self._set_aside += worst
        self._in_flight += 1
        return worst

    def settle(self, reserved: float, cost: float | None) -> None:
        """A cost that is not known counts as the worst case."""
        if self._limit is None:
            return
        self._in_flight -= 1
        self._set_aside = self._set_aside - reserved if self._in_flight else 0.0
        self._spent += reserved if cost is None else cost
        if cost is not None and cost > reserved:
            # The server ignores the budget or adds a prompt of its own: allow for that from now on.
            self._overrun += cost - reserved
        self._settled.set()
        self._settled = asyncio.Event()  # One that was waited for is tied to its event loop.
