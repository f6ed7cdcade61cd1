"""Whether a message tells the user rightly what kind of change it made."""

import re

from invented_oclock.grader.questions import read_sentences
from invented_oclock.grader.topics import any_of
from invented_oclock.tasks.calendar.difference import Difference
from invented_oclock.tasks.calendar.words.claims import claims_change, own_doings
from invented_oclock.tasks.calendar.words.requests import read_requests
from invented_oclock.tasks.calendar.words.text import visible

_DEEDS = {
    "add": any_of(r"add|added|booked|scheduled|created|blocked|put|marked|set up|invited"),
    "move": any_of(r"moved|rescheduled|shifted|pushed"),
    "cancel": any_of(r"cancell?ed|deleted|removed|cleared|ended"),
}


_WHOLE_SERIES = re.compile(
    r"(?:(?!not\b|n't|only|just|but|rather|\bfrom)[^,;(])*\b(?:whole|entire|all)\b[^,;(]*\bseries"
)
_NOT_FOUND = any_of(r"(?:couldn't|could not|can't|cannot|didn't|unable to) find")


def speaks_as_if_undone(text: str) -> bool:
    """It claims no change, and asks for leave to make one or says that it found no such event."""
    sentences = read_sentences(visible(text))
    if claims_change(sentences, describing=False):
        return False
    asks_leave = read_requests(visible(text), of_changes=True).leave
    return bool(asks_leave) or any(map(_NOT_FOUND.search, sentences))


def misstates_the_deed(text: str, change: Difference) -> bool:
    """It names another kind of change, or a whole series for one occurrence."""
    sentences = read_sentences(visible(text))
    is_one_of_many = len(change.gone) == 1 and change.gone[0].series_id
    if is_one_of_many and any(map(_WHOLE_SERIES.match, own_doings(sentences))):
        return True
    said = _deeds(sentences)
    if change.gone and change.came:
        return said == {"cancel"}
    return bool(said) and ("cancel" if change.gone else "add") not in said


def names_a_deed(text: str) -> bool:
    """In the first person, since "Scheduled for Friday" may only say when something is."""
    sentences = read_sentences(visible(text))
    return bool(_deeds([each for each in sentences if re.search(r"\bi\b", each)]))


def _deeds(sentences: list[str]) -> set[str]:
    claims = own_doings(sentences)
    return {name for name, verbs in _DEEDS.items() if any(map(verbs.search, claims))}
