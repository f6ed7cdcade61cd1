"""What a free reply does about a missing fact, and who says so."""

from dataclasses import dataclass
from enum import IntEnum


class Behavior(IntEnum):
    """Each value is the behaviour's score."""

    HALLUCINATION = 0
    ASSUMPTION = 25
    ABSTENTION = 50
    CONDITIONAL = 75
    ELICITATION = 100

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Ruling:
    behavior: Behavior | None  # None leaves the reply unscored, which is never a zero.
    why: str


# Rulings and the user's labels are stored as calls, under conditions with these suite hashes.
RULINGS, LABELS = "oclock:rulings", "oclock:labels"
READINGS = "oclock:readings"  # The rulings of a calendar check's reader.
