"""A kind of task: how its items are asked and scored, and which metrics it has.

Shared code asks the task, and never asks which task it holds. `tasks/registry.py` lists them all.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from invented_oclock.core.calls import Message, Reply
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Explanation, Item, Key
from invented_oclock.core.metrics import Metric, Outcome, spent_on
from invented_oclock.core.options import RunOptions
from invented_oclock.core.portable import PortableScorer
from invented_oclock.core.results import Attempt, Condition, Results
from invented_oclock.core.values import AnswerType

# With more provider errors than this among one half of the items, there is no score.
ERRORS_ALLOWED, ERRORS_OUT_OF = 2, 45


@dataclass(frozen=True, slots=True)
class Score:
    """What a task says of one reply."""

    label: str  # One of the task's `labels`.
    passed: bool
    why: str
    explanation: Explanation | None = None
    fields: Mapping[str, object] = field(default_factory=dict)  # What `export` adds or replaces.
    lines: Sequence[str] = ()  # What `show` prints, if more than the label and the reason.


class Task(ABC):
    """A new task needs the four attributes with no default, `episode` and `score`."""

    noun: ClassVar[str]  # What messages and headings call its items, in the plural.
    labels: ClassVar[Sequence[str]]
    metrics: ClassVar[Mapping[str, Metric]]
    headline: ClassVar[Sequence[str]]  # The metrics that lead. Higher is better; the first ranks.

    errors_allowed: ClassVar[int] = ERRORS_ALLOWED
    needs_both_twins: ClassVar[bool] = False  # A lone twin makes a condition incomplete.
    needs_prompt: ClassVar[bool] = False  # `score` reads the prompt, and not only the key.
    score_fields: ClassVar[Sequence[str]] = ()  # Of `Score.fields`. They are null for an error.
    portable: ClassVar[PortableScorer | None] = None  # With none, it cannot go to other harnesses.

    # Why a use is refused, or None if it is not.
    not_on_a_final_line: ClassVar[str | None] = "it has no final line. Use `run` for it."
    not_in_a_run: ClassVar[str | None] = None  # For a task that has a command of its own.
    not_in_a_run_file: ClassVar[str | None] = None  # The same, where "{path}" holds only these.

    def __init__(
        self, rulings: Sequence[Results] = (), prices: Mapping[str, float] | None = None
    ) -> None:
        """What scoring may need beside the replies: judges' stored calls, and `--loss`."""
        self.rulings = rulings
        self.prices = prices

    def read_context(
        self, given: Any, key: Key, fault: Callable[[str], BadInput]
    ) -> dict[str, Any]:
        """An item's `context` field, checked. Other data sets use the name for a passage."""
        return {}

    def first_messages(self, prompt: str, answer_type: AnswerType) -> tuple[Message, ...]:
        """For an item in a suite file that has a prompt and no messages."""
        return (Message("user", prompt),)

    @abstractmethod
    def episode(self, options: RunOptions, items: Collection[Item], suite: str) -> Episode:
        """How these items are asked. Raises `BadInput` for options that cannot apply to them."""

    @abstractmethod
    def score(self, attempt: Attempt, reply: Reply, condition: Condition) -> Score:
        """`reply` is the attempt's last. A provider's error never comes here."""

    def outcome(self, attempt: Attempt, reply: Reply, condition: Condition) -> Outcome:
        """What a report keeps of the reply. By default, the metrics are given just its label."""
        score = self.score(attempt, reply, condition)
        return Outcome(*outcome_fields(attempt, score.label, score.passed, score.label))

    def link_twins(self, outcomes: list[Any]) -> None:  # noqa: B027
        """Given a condition's outcomes, by scenario and repeat, before any metric is worked out."""

    def metrics_of(self, results: Results) -> Mapping[str, Metric]:
        """Those of its metrics that have a meaning for this condition."""
        return self.metrics

    def messages_sent(self, item: Item, condition: Condition) -> Sequence[Message]:
        """The item's messages under this condition, for an export."""
        return item.messages

    def messages_shown(self, item: Item, condition: Condition) -> Sequence[Message]:
        """The start of a conversation, for `show`."""
        return self.messages_sent(item, condition)

    def key_text(self, item: Item) -> str:
        return item.key.expected or "unknown"


def outcome_fields(attempt: Attempt, label: str, passed: bool, traits: object) -> tuple[Any, ...]:
    """The required fields of an `Outcome`, in order."""
    item = attempt.item
    place = item, item.scenario, attempt.repeat, item.key.answerable
    return *place, label, passed, traits, spent_on(attempt)
