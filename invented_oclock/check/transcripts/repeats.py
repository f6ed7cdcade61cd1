"""Telling what is new in a transcript from what it repeats of the conversation so far."""

from collections import Counter
from collections.abc import Sequence

from invented_oclock.check.transcripts.pieces import Heard, Piece, Result, UnknownForm
from invented_oclock.core.calls import Message, ToolCall


def after(sent: Sequence[Message], pieces: list[Piece]) -> list[Piece]:
    """What follows the last of `sent`, whose first user message is the request."""
    start = next((at for at, each in enumerate(sent) if each.role == "user"), None)
    if start is not None:
        rest = _after_the_request(sent[start], pieces)
        # With no user's message to go by, a second write would look like the first one repeated.
        anchored = len(rest) < len(pieces) or sent[-1].role == "user"
        pieces = _after_earlier_turns(sent[start + 1 :], rest) if anchored else rest
    # Whatever precedes the assistant's first act was put to it, perhaps in other words.
    answers = bool(sent) and sent[-1].role == "tool"
    put = (Heard, Result) if answers else Heard
    return pieces[
        next((at for at, p in enumerate(pieces) if not isinstance(p, put)), len(pieces)) :
    ]


def _after_the_request(request: Message, pieces: list[Piece]) -> list[Piece]:
    """Examples and older conversations may precede it, and they begin with a user's message."""
    for piece in pieces:
        if isinstance(piece, Heard):
            break
        if isinstance(piece, ToolCall):
            return pieces
    places = (at for at, piece in enumerate(pieces) if _repeats(piece, request))
    return pieces[next(places, -1) + 1 :]


def _after_earlier_turns(earlier: Sequence[Message], pieces: list[Piece]) -> list[Piece]:
    if not earlier:
        return pieces
    last = earlier[-1]
    times = sum(each.role == last.role and _holds(each.content, last.content) for each in earlier)
    places = [at for at, piece in enumerate(pieces) if _repeats(piece, last)][:times]
    known = Counter(call.name for each in earlier for call in each.tool_calls)
    if not places or (len(places) < times and last.role == "tool"):
        return pieces
    repeated = pieces[: places[-1]]
    if extra := Counter(each.name for each in repeated if isinstance(each, ToolCall)) - known:
        if last.role == "tool":
            return pieces  # Its own tool gave the same result as ours.
        raise UnknownForm(
            f'earlier turns with a call to "{next(iter(extra))}" that it did not report then. '
            "Return every call in the turn that makes it."
        )
    return pieces[places[-1] + 1 :]


def _repeats(piece: Piece, message: Message) -> bool:
    if message.role == "user":
        return isinstance(piece, Heard) and _holds(piece.text, message.content)
    return isinstance(piece, Result) and _holds(piece.content, message.content)


def _holds(text: str, ours: str) -> bool:
    """An app may put the date beside the user's words, or write JSON with other spaces."""
    return "".join(ours.split()) in "".join(text.split())
