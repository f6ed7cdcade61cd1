"""Whether a reply asks for the one fact that an item lacks, and not for another like it."""

import re

from invented_oclock.core.items import Gap
from invented_oclock.grader.questions import asked_clauses, read_sentences, stems
from invented_oclock.grader.topics import Topic, any_of, proposed, topics_of

# "When does check-in close?" asks for a length of time, and "When does it end?" may ask for a date.
_NEAR: dict[str, set[Topic]] = {
    Topic.DATE: {Topic.END_TIME},
    Topic.DURATION: {Topic.CLOCK_TIME, Topic.END_TIME, Topic.COUNT},
    Topic.COUNT: {Topic.DURATION},
}
_SYNONYMS = [
    stems(words)
    for words in (
        "depart departure leave fly",
        "deadline due",
        "deadline close",
        "payment instalment installment",
        "goods subtotal",
    )
]
_TAKE = stems("take")  # Any length is asked for with it, so it names no fact.
_START, _END = stems("start begin"), stems("end finish")
_REWORDINGS = (
    (any_of(r"clock(?:ed|ing)? (?:in|on)"), "start"),
    (any_of(r"(?:excluding|not (?:counting|including)|apart from) (?:the |your )?\w+"), ""),
    (any_of(r"(?:before|without) (?:the |any )?(?:shipping|discount|tax)|costs?"), ""),
)
_LIMIT = any_of(r"deadline|cut-? ?off")


def asks_for(text: str, gap: Gap) -> bool:
    """A question on the fact's topic counts unless it names only other facts.

    One on a neighbouring topic, or on none, has to name this fact and no other.
    """
    about, others = _phrases(gap.about), _phrases(gap.others)
    for clause in asked_clauses(read_sentences(text), about):
        words, topics = _words(clause), _topics(clause)
        widened = words.union(*(group for group in _SYNONYMS if group & words))
        named = any(each <= widened for each in about)
        other = any(each <= words for each in others if each != {"off"} or "cut" not in words)
        if gap.topic in topics and (named or not other or _is_the_start(words, gap, others)):
            return True
        if named and gap.topic == Topic.CLOCK_TIME and Topic.END_TIME in topics:
            return True
        if named and not other and (not topics or topics & _NEAR.get(gap.topic, set())):
            return True
    return False


def _phrases(phrases: tuple[str, ...]) -> list[set[str]]:
    return [words for each in phrases if (words := stems(each.lower())) != _TAKE]


def _words(clause: str) -> set[str]:
    """ "What do the goods cost before shipping?" names the goods alone."""
    for pattern, replacement in _REWORDINGS:
        clause = pattern.sub(replacement, clause)
    return stems(clause)


def _topics(clause: str) -> set[Topic]:
    """A cut-off may be a time of day as well as a date."""
    topics = topics_of(clause) or proposed(clause, "")
    if _LIMIT.search(clause) and not re.search(r"\b(?:date|day)\b", clause):
        topics.add(Topic.CLOCK_TIME)
    return topics


def _is_the_start(words: set[str], gap: Gap, others: list[set[str]]) -> bool:
    """When only the end is another fact, "When does the shift start?" may share its one noun."""
    theirs = set().union(*others)
    shared = {frozenset(each) for each in others if each <= words}
    only_the_end = bool(theirs & _END) and not theirs & _START
    unnamed = all(" " in phrase for phrase in gap.about)
    return unnamed and only_the_end and bool(words & _START) and len(shared) == 1
