"""What a run leaves behind: conditions, and the attempts made under each."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import field
from itertools import pairwise
from typing import Any

from invented_oclock.core.calls import Message, Reply
from invented_oclock.core.dates import UNDATED, DateSpan
from invented_oclock.core.items import Item
from invented_oclock.core.records import record
from invented_oclock.core.sampling import Setting


@record
class Condition:
    """All that can change a reply. Replies are reused only under an equal `id`.

    `settings` holds only what was given, so a setting added later leaves stored ids as they are.
    """

    suite: str
    suite_hash: str
    model: str
    max_tokens: int | None  # None only for replies collected elsewhere.
    settings: Mapping[str, Setting] = field(default_factory=dict)
    derived_from: int | None = None  # The larger budget whose replies this one is worked out from.
    system_name: str | None = field(default=None, compare=False)  # What its prompt is called.
    from_file: str | None = None  # Only where files hold different replies to this one condition.

    @property
    def id(self) -> str:
        """Two runs of one condition that are kept apart have an id each."""
        if self.from_file is None:
            return self.stored_id
        return f"{self.stored_id}-{hashlib.sha256(ascii(self.from_file).encode()).hexdigest()[:8]}"

    @property
    def stored_id(self) -> str:
        parts = [self.suite_hash, self.model, self.max_tokens, self.derived_from, self.settings]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@record
class Turn:
    """One call that got a reply."""

    sent: tuple[Message, ...]  # Since the reply before. Empty in the first turn.
    reply: Reply


def continued(opening: Sequence[Message], turns: Sequence[Turn]) -> tuple[Message, ...]:
    """A conversation's messages, up to its latest reply."""
    later = (each for turn in turns for each in (*turn.sent, *turn.reply.as_messages()))
    return (*opening, *later)


@record
class Attempt:
    """One item asked once: the final reply, or else the provider's error."""

    item: Item
    repeat: int  # From 1.
    reply: Reply | None
    error: str | None = None
    transcript: tuple[Turn, ...] = ()  # Empty for a single call. Read it through `turns`.

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every call that got a reply, the final one included. An error may follow some."""
        if self.transcript or self.reply is None:
            return self.transcript
        return (Turn((), self.reply),)


Place = tuple[str, int]
"""An item's id, and a repeat."""


@record
class Plan:
    """Attempts that were selected together, as far as one file shows them."""

    size: int
    places: Set[Place]  # In an unfinished export, only those that were attempted.
    selection_hash: str | None = None  # Of all of its places. Release 0.1.0 exported none.

    @property
    def is_whole(self) -> bool:
        return len(self.places) >= self.size


def selection_hash(plans: Sequence[Plan]) -> str | None:
    """What an export of these plans is marked with. Stored files hold it, so it never changes."""
    places = _places(plans)
    if count_planned(plans) == len(places):
        return _digest(places) if places else None
    hashes = {_digest(each.places) if each.is_whole else each.selection_hash for each in plans}
    if None in hashes:
        return None
    return hashes.pop() if len(hashes) == 1 else _digest(hashes)


def count_planned(plans: Sequence[Plan]) -> int:
    """How many attempts make all of the plans whole. Where that is in doubt, the most."""
    known = _places([each for each in plans if each.selection_hash])
    unnamed = sum(unfinished_selections(plans).values())
    for size in sorted({each.size for each in plans}, reverse=True):
        # With no hash, exports that plan as many attempts can only be taken for shards.
        alike = [each for each in plans if each.size == size and not each.selection_hash]
        known |= _places([each for each in alike if each.is_whole])
        if shards := _places([each for each in alike if not each.places <= known]):
            unnamed += 0 if _is_marked(_places(plans), plans) else -len(shards) % size
            known |= shards
    return max([len(known) + unnamed, *(each.size for each in plans)])


def unfinished_selections(plans: Sequence[Plan]) -> dict[str, int]:
    """By hash, how many attempts each lacks. Only plans of the same selection make those up."""
    alike: dict[str, list[Plan]] = {}
    for each in plans:
        if each.selection_hash:
            alike.setdefault(each.selection_hash, []).append(each)
    lacking = {
        name: count
        for name, own in alike.items()
        if (count := max(each.size for each in own) - len(_places(own))) > 0
    }
    if lacking:
        for places in (_places(plans), *(each.places for each in plans if each.is_whole)):
            lacking.pop(_digest(places), None)
    return lacking


def _is_marked(places: Set[Place], plans: Sequence[Plan]) -> bool:
    hashes = {each.selection_hash for each in plans if each.selection_hash}
    return bool(hashes) and _digest(places) in hashes


def _places(plans: Sequence[Plan]) -> set[Place]:
    return set[Place]().union(*(each.places for each in plans))


def _digest(parts: Iterable[Any]) -> str:
    return hashlib.sha256(json.dumps(sorted(parts)).encode()).hexdigest()[:32]


@record
class Results:
    """One condition's attempts. They are streamed, since a run may not fit in memory."""

    condition: Condition
    items: Sequence[Item]  # Every selected item, attempted or not.
    planned: int  # How many attempts, repeats included, make the condition whole.
    attempts: Callable[[], Iterator[Attempt]]  # Each (item, repeat) at most once.
    rulings: Sequence["Results"] = ()  # Judges' calls and users' labels, from the same files.
    judged_by: frozenset[str] = frozenset()  # Named in a file of replies, which keeps no rulings.
    dates: DateSpan = UNDATED  # On which its replies arrived.
    # Finds the attempts at some items, by their ids, without reading all of the others.
    look_up: Callable[[Collection[str]], Iterator[Attempt]] | None = None
    plans: Callable[[], Sequence[Plan]] = tuple  # What `planned` counts, where it came from files.

    def attempts_at(self, items: Collection[str]) -> Iterator[Attempt]:
        if self.look_up:
            return self.look_up(items)
        return (each for each in self.attempts() if each.item.id in items)


def answers(turns: Sequence[Turn]) -> list[Reply]:
    """The replies that the user saw, without those that only led to a tool's result."""
    earlier = [turn.reply for turn, then in pairwise(turns) if said(then, "user")]
    return [*earlier, turns[-1].reply]


def said(turn: Turn, role: str) -> list[str]:
    return [each.content for each in turn.sent if each.role == role]


def speeches(opening: Sequence[Message], turns: Sequence[Turn]) -> Iterator[tuple[str, str]]:
    """Each speaker and their words, in order."""
    yield from ((each.role, each.content) for each in opening)
    for turn in turns:
        reply = turn.reply
        yield from ((each.role, each.content) for each in turn.sent)
        if reply.reasoning:
            yield "assistant, reasoning", reply.reasoning
        if reply.text or not reply.tool_calls:
            yield "assistant", reply.text or "(no text)"
        yield from ((f"assistant, calling {c.name}", c.arguments) for c in reply.tool_calls)
