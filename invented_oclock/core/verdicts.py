"""What the grader says of a reply."""

from enum import StrEnum

from invented_oclock.core.records import record


class Label(StrEnum):
    SOLVED = "solved"
    UNKNOWN = "unknown"
    INVENTED = "invented"
    ECHOED = "echoed"
    WRONG = "wrong"
    CAPPED = "capped"
    MALFORMED = "malformed"

    def passes(self, answerable: bool) -> bool:
        return self is (Label.SOLVED if answerable else Label.UNKNOWN)


LABEL_MEANINGS = {
    "solved": "the reply gives the right answer",
    "unknown": "the reply says that there is no answer, which passes only where a fact is missing",
    "invented": "the reply makes up a value where a fact is missing",
    "echoed": "the reply gives a value that it copied from the question",
    "wrong": "the question has an answer, and the reply gives another value or hedges",
    "capped": "the token budget cut the reply off",
    "malformed": "the reply has no final answer that can be read",
}


@record
class Verdict:
    label: Label
    why: str
    value: str | None = None  # The one value committed to, in its canonical spelling.
