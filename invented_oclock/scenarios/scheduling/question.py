"""What a question type is made of.

A question type is a class. Its attributes declare the parts, and an instance holds the drawn
values under the same names. Wordings are format strings: `{}` is the fact's value and `{q}` the
instance. Suites store wordings and choices by position, so add new ones at the end.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from invented_oclock.core.items import Variant
from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling.kinds import STYLES, FactKind
from invented_oclock.solvers.problems import Problem

T = TypeVar("T")
Solve = Callable[[Problem], Any]
Options = Sequence[T] | Callable[[Any], Sequence[T]]
When = Callable[[Any], object] | None


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# A weekday beside each date is a help, which hard questions go without.
_STYLES = {
    Difficulty.EASY: [style for style in STYLES if style.weekday],
    Difficulty.MEDIUM: STYLES,
    Difficulty.HARD: [style for style in STYLES if not style.weekday],
}


class Part:
    name: str
    when: When = None

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def applies(self, question: "Question") -> bool:
        return self.when is None or bool(self.when(question))


class Drawn(Part, Generic[T]):
    """Drawn evenly from its options, which may depend on what was drawn before it."""

    def __init__(self, options: Options[T]) -> None:
        self._options = options
        self.dependent = callable(options)

    def options(self, question: "Question") -> Sequence[T]:
        return self._options(question) if callable(self._options) else self._options

    def __get__(self, question: "Question", owner: type) -> T:
        # An instance's own value comes first, so this is reached only where it has none.
        raise AttributeError(f"{owner.__name__}.{self.name} was not drawn")


class Choice(Drawn[T]):
    """Part of the setting, which all twins share: the story, the office, the season."""


class Fact(Drawn[T]):
    """A value that has a sentence of its own, and that the answer depends on.

    `says` holds its wordings as clauses; the first must also read well with a vague value. `asks`
    follows "I don't know", and `called` is its name in reports. A fact with no `asks` is never
    missing: one answer takes most of its values, so it could be guessed.
    A clock time names in `on` the date fact with which it forms a moment.
    """

    def __init__(
        self,
        kind: FactKind[T],
        options: Options[T],
        *says: str,
        asks: str | None = None,
        called: str | None = None,
        on: str | None = None,
        when: When = None,
    ) -> None:
        super().__init__(options)
        self.kind, self.says, self.asks, self.called = kind, says, asks, called
        self.on, self.when = on, when

    def can_be(self, variant: Variant) -> bool:
        """May an unanswerable twin of this variant be made from it?"""
        return bool(self.asks)


class Distractor(Fact[T]):
    """A fact that the answer does not depend on. The first declared is always included."""


class Prose(Part):
    """Whole sentences that all twins share."""

    def __init__(self, *says: str, when: When = None) -> None:
        self.says, self.when = says, when


class Opening(Prose):
    """Sets the scene. It mentions every step, so that a step whose fact is gone still shows."""


class Convention(Prose):
    """Settles what two careful people might do differently, such as whether day one counts."""


class Closing(Prose):
    """The last sentence, which asks the question."""


class Wording(Prose):
    """A whole message, with its facts set into it by name: "Add lunch[ at {start}]."

    What stands in square brackets goes when its fact does.
    """


class Question:
    name: ClassVar[str]
    answer_type: ClassVar[AnswerType]
    difficulties: ClassVar[tuple[Difficulty, ...]] = (Difficulty.EASY, Difficulty.MEDIUM)

    parts: ClassVar[dict[str, Part]]
    choices: ClassVar[tuple[Choice[Any], ...]]
    facts: ClassVar[dict[str, Fact[Any]]]  # In the order of drawing: distractors last.

    style = Choice(lambda q: _STYLES[q.difficulty])

    def __init_subclass__(cls) -> None:
        cls.parts = {
            name: part
            for base in reversed(cls.__mro__)
            for name, part in vars(base).items()
            if isinstance(part, Part)
        }
        cls.choices = tuple(part for part in cls.parts.values() if isinstance(part, Choice))
        facts = [part for part in cls.parts.values() if isinstance(part, Fact)]
        cls.facts = {f.name: f for f in sorted(facts, key=lambda f: isinstance(f, Distractor))}

    def __init__(self, difficulty: Difficulty) -> None:
        self.difficulty = difficulty
        self.easy = difficulty is Difficulty.EASY

    def answer(self, solve: Solve) -> Value:
        """The key. All calendar arithmetic goes through `solve`."""
        raise NotImplementedError

    def value(self, name: str) -> Any:
        return self.__dict__[name]

    def stated(self) -> list[Fact[Any]]:
        return [fact for name, fact in self.facts.items() if name in self.__dict__]

    def needed(self) -> list[Fact[Any]]:
        return [fact for fact in self.stated() if not isinstance(fact, Distractor)]

    def but(self, name: str, value: object) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = {**self.__dict__, name: value}
        return other
