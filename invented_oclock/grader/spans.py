"""Whether a reply turns a span round: its question says which of the two ends comes first.

The question and the reply are both read as sketches, which `clauses` explains.
"""

from collections.abc import Iterator

from invented_oclock.core.patterns import regex
from invented_oclock.grader.meanings import NAME_NOTHING
from invented_oclock.grader.vocabulary import stem

_WORDS = r"[^,;:().?]*"
_BEFORE = r"before|prior to|ahead of|earlier(?: than)?|sooner(?: than)?|early|precedes"
_AFTER = r"after|later(?: than)?|late|follows"
_ASKS = regex(
    rf"\bhow (?:long|(?:many|much) (?:\w+ )?\w+) (?:(?P<before>before)|after) (?P<other>{_WORDS}?)"
    rf" (?:is|was|are|does|do|did|will) (?P<subject>{_WORDS})"
)
_FROM_TO = regex(rf"\bfrom ({_WORDS}?) (?:to|until|till) ({_WORDS})")
_ORDERS = regex(rf"\b(?:(?P<before>{_BEFORE})|{_AFTER})\b(?P<other>{_WORDS})")
_SUBJECT = regex(rf"{_WORDS}$")
_COUNTED = regex(r"\b(?:count|includ|exclud|start|end)\w*|\b(?:the|N) day $")


def turned_round(question: str, sketched: str) -> str | None:
    """The word by which the reply puts the later end first, if any."""
    if asks := _ASKS.search(question):
        ends = (
            (asks["subject"], asks["other"]) if asks["before"] else (asks["other"], asks["subject"])
        )
    elif span := _FROM_TO.search(question):
        ends = (span[1], span[2])
    else:
        return None
    early, late = _names(ends[0]) - _names(ends[1]), _names(ends[1]) - _names(ends[0])
    for word, first, second in _orders(sketched, asks["subject"] if asks else ""):
        if first & late and not first & early and not second & late:
            return word
        if second & early and not second & late and not first & early:
            return word
    return None


def _orders(sketched: str, subject: str) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each word that orders two things, and the names of the first and the second.

    `13 days earlier` names neither, and so speaks of the question's `subject`.
    """
    for span in _FROM_TO.finditer(sketched):
        yield "from", _names(span[1]), _names(span[2])
    for order in _ORDERS.finditer(sketched):
        lead = _SUBJECT.search(sketched, max(0, order.start() - 100), order.start())
        if lead is None or _COUNTED.search(lead[0]):
            continue
        one, other = _names(lead[0]), _names(order["other"])
        if not (one or other) and "A" in lead[0]:
            one = _names(subject)
        word = order[0].split()[0]
        yield (word, one, other) if order["before"] else (word, other, one)


def _names(text: str) -> set[str]:
    words = (word for word in text.split() if word.islower() and word not in NAME_NOTHING)
    return set(map(stem, words)) - {"day", "week", "hour", "minut"}
