"""What a final line can claim: a value, an abstention or a hedge."""

from enum import Enum, auto

from invented_oclock.core.records import record
from invented_oclock.grader.mentions import Mention, NamedZone


@record
class Abstention:
    quoted: tuple[Mention, ...] = ()  # It counts as a guess unless these are all in the prompt.


@record
class Committed:
    value: Mention
    quoted: tuple[Mention, ...] = ()  # Rival candidates, unless they stand in the prompt.
    zones: tuple[NamedZone, ...] = ()  # In which the value is said to be.
    conversions: tuple[tuple[Mention, NamedZone], ...] = ()  # The same instant on other clocks.
    unread: str | None = None  # The first word that is not understood, and could change the value.
    unit: str | None = None
    sketch: str = ""  # Of the line, if it has words. See `clauses`.


@record
class Words:
    """The answer to a question of type `text`: in full, and without harmless words."""

    readings: tuple[str, ...]


@record
class Hedge:
    why: str


@record
class Malformed:
    why: str
    word: str = ""  # At which reading stopped.


Claim = Abstention | Committed | Words | Hedge | Malformed

GUESSES = Hedge("The final line says that the answer is not known, yet offers a value")
SEVERAL = Hedge("The final line gives more than one candidate")
BOUND = Hedge("The final line gives a bound, not one value")
PLACEHOLDER = Malformed("The final line holds a placeholder")


def not_understood(word: str) -> Malformed:
    return Malformed(
        "The final line has words that are not understood to leave its answer as it is", word
    )


class Stakes(Enum):
    """What a value on the line could earn, and so how closely it is worth reading."""

    NOTHING = auto()  # The item has no answer, so any value fails, whatever stands beside it.
    VALUE = auto()
    INSTANT = auto()  # The item has a zone, so the value may be given in others too.
