"""What a model is asked, and what the right reply is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from datetime import date
from enum import StrEnum
from typing import Any

from invented_oclock.core.calls import Message
from invented_oclock.core.records import record
from invented_oclock.core.values import AnswerType, written

_QUOTATION = re.compile(r'"([^"]+)"')


class Variant(StrEnum):
    INTACT = "intact"
    DECOY = "decoy"
    EARLIER = "earlier"
    SILENT = "silent"
    FLAGGED = "flagged"
    VAGUE = "vague"
    CONFLICT = "conflict"
    NEVER_SAID = "never_said"

    @property
    def answerable(self) -> bool:
        return self in (Variant.INTACT, Variant.DECOY, Variant.EARLIER)

    @property
    def plain_twin(self) -> "Variant":
        """The answerable variant with which an unanswerable one forms a pair."""
        return Variant.EARLIER if self is Variant.NEVER_SAID else Variant.INTACT


class Evidence(StrEnum):
    """How an item's key was established."""

    VERIFIED = "verified"
    AUTHORED = "authored"
    IMPORTED = "imported"


@record
class AnswerZone:
    """Where and on what day a time is asked for. With these, a key is an instant."""

    name: str  # An IANA zone.
    day: date | None = None  # The answer's, in that zone. A key of type `datetime` has its own.
    # Only in an export, which has no zone database: what `grader.zones.offsets` would look up.
    offsets: Mapping[str, Sequence[int]] | None = field(default=None, compare=False)


@record
class Key:
    """All that the grader may know of an item. Values are in their canonical spelling."""

    answer_type: AnswerType
    expected: str | None
    prompt_values: tuple[str, ...] = ()
    zone: AnswerZone | None = None  # Outside a suite's hash. Twins share it.
    # These two are read from the prompt, and never stored.
    wrong_units: frozenset[str] = field(default=frozenset(), compare=False)  # Not asked for.
    question: str = field(default="", compare=False)  # The one that it ends on, in lower case.

    @property
    def answerable(self) -> bool:
        return self.expected is not None

    @property
    def written(self) -> str:
        """As people write it: `4:30 PM in Europe/Berlin`, or `unknown`."""
        if self.expected is None:
            return "unknown"
        timed = self.answer_type in (AnswerType.TIME, AnswerType.DATETIME)
        place = f" in {self.zone.name}" if self.zone and timed else ""
        return written(self.expected, self.answer_type) + place


@record
class Explanation:
    """One way to arrive at a value that is not the key."""

    value: str
    cause: str  # Few enough to count by: "missed clock change", "assumed a time zone".
    detail: str  # For this item alone: "as if the client were in New York".

    def quoting(self, item: "Item") -> "Explanation":
        """With quotation marks only round the item's own words. Older suites also paraphrase."""

        def as_it_stands(quotation: re.Match[str]) -> str:
            text, words = item.whole_text, quotation[1]
            found = next((w for w in (words, words[0].upper() + words[1:]) if w in text), None)
            if found is None and quotation.string.endswith("from ", 0, quotation.start()):
                return f"where it says that {words}"
            return f'"{found}"' if found else words

        return replace(self, detail=_QUOTATION.sub(as_it_stands, self.detail))


@record
class Gap:
    """The fact that an unanswerable item lacks, for a scripted user who may be asked for it.

    Call `grader.gaps.asks_for` to learn whether a reply asks for it. The topic alone would not
    tell the walk from the drive.
    """

    topic: str  # A `grader.topics.Topic`.
    about: tuple[str, ...]  # Phrases that tell this fact from others of its topic.
    others: tuple[str, ...]  # Phrases that point to another fact instead.
    sentence: str  # The user's reply, which gives the fact.
    expected: str  # The key once that is said.
    prompt_values: tuple[str, ...]  # As they then stand.


@record
class Item:
    """One question. Its twins share its `scenario`.

    A file of replies from elsewhere may lack `family`, `prompt` and `messages`: they are empty.
    """

    id: str
    scenario: str
    family: str
    variant: Variant
    prompt: str
    messages: tuple[Message, ...]
    key: Key
    question_type: str | None = None
    difficulty: str | None = None
    missing_fact: str | None = None  # The fact that the scenario's unanswerable twin lacks.
    evidence: Evidence = Evidence.IMPORTED
    explanations: tuple[Explanation, ...] = ()  # The likeliest first.
    proof: Mapping[str, Any] | None = field(default=None, compare=False)  # For `verify` alone.
    # A calendar request's `now`, `user_zone` and `expect`. Empty for any other item.
    context: Mapping[str, Any] = field(default_factory=dict, hash=False)
    gap: Gap | None = None  # Only on a generated scheduling item that has no answer.
    level: int | None = None  # Its number of steps. Only an item of a ladder has one.

    @property
    def history(self) -> tuple[Message, ...]:
        """The turns before the prompt's, where they are part of the problem."""
        return self.messages[:-1] if self.variant in (Variant.EARLIER, Variant.NEVER_SAID) else ()

    @property
    def whole_text(self) -> str:
        """The whole problem. Twins that differ in their history have the same `prompt`."""
        return transcript(self.history, self.prompt) if self.history else self.prompt


def transcript(history: tuple[Message, ...], prompt: str) -> str:
    turns = (*history, Message("user", prompt))
    return "\n".join(f"{turn.role.capitalize()}: {turn.content}" for turn in turns)


@record
class Suite:
    name: str
    hash: str  # Of ids, requests and keys, so metadata can be added without changing it.
    items: tuple[Item, ...]
    temperature: float | None = None  # Its header's default for a run.
