"""What a question is about, where a word of time in it may mislead."""

import re

from invented_oclock.grader.topics import any_of
from invented_oclock.tasks.calendar.words.stances import content

_IDIOM = any_of(
    r"(?:first|last|next|good|great|full|part|free|spare|some|any|have|enough)[ -]time"
    r"(?=\W*$| (?:you|there|at|with|to|for (?:lunch|a)|\w+ing)\b)(?<!good time)",
    r"up to date|based on|how long (?:ago|have|has)|since when",
)
# "Will you need parking when you arrive?" does not ask when.
_CONJUNCTION = re.compile(
    r"^(\W*(?:(?:and|also|so),? )?(?:is|are|do|does|will|would|should|shall|want|need|who|where"
    r"|which|what|how)\b(?:(?!\b(?:know|tell|say|remember|recall|idea|sure|confirm|check|out|about"
    r"|share|ask|decided?|mention|sense|specify|clarify|heard?|told|said|and|or)\b).)+?)"
    r" (?:when|where|while|until) (?=(?:you|it|they|the|your|he|she|we)\b).*"
)
_TIMED_THING = re.compile(
    r"\b(?:what (?:time|day|date)|which (?:day|date)|when|how long)(?:'s| is| are| does| will"
    r"| was) (?:the|your|their) ((?:[\w'-]+ ?){1,3})"
)
_PREDICATE = re.compile(
    r"\b(?:start|begin|end|finish|last|take|run|go|going|be|open|close|usually|normally|for|on|at"
    r"|from|to|in|with|due|get|leave|arrive)\b"
)
# What any event, or any of its facts, may be called.
_ANY_EVENT = frozenset(
    content(
        "event entry appointment meeting booking slot block session call visit class lesson chat "
        "conversation catch drive journey trip travel ride route commute shift test exam course "
        "first last final start end finish big date deadline cutoff due payment bill invoice order "
        "delivery shipment package parcel item arrival departure preferred best ideal good exact "
        "actual whole thing expected planned usual typical duration length term leave holiday "
        "vacation break absence workout practice check sync interview service work task flight "
        "train bus ferry walk screening show performance party dinner meal game match ceremony "
        "gathering get together discussion consultation procedure treatment review talk workshop "
        "presentation lecture tutorial rehearsal training"
    )
)
_OWN_SUBJECT = re.compile(
    r"^\W*(?:(?:and|also|so|just|quick question|by the way)\W+)*(?:who|why|where(?! (?:can|could))"
    r"|(?:which|what) (?!(?:one|of|is|are|was|were|do|does|did|would|will|should|shall|can|about"
    r"|works?|suits?|sounds?|fits?|slot|option|number|figure|terms?|exactly|have|has)s?\b)\w+)\b"
)


_OF_A_QUALITY = re.compile(
    r"\W*(?:is|are|will|do(?= you need)) (?:it|this|that|they|you)\b"
    r"(?!.*(?:\d|\b(?:know|able|sure|find|check"
    r"|somewhere|anywhere|handy|have|tell|ok|okay|right|fine|correct|usual|same|long\w*|short\w*)\b))"
)


def without_figures_of_speech(clause: str) -> str:
    return _IDIOM.sub("", _CONJUNCTION.sub(r"\1?", clause))


def times_another_thing(clause: str, known: str, has_a_rival: bool) -> bool:
    """ "What time does the car park open?", if `known` speaks of no car park.

    A new subject alone ("Which day is the engineer coming?") shows nothing, unless the request
    `has_a_rival`: another fact of the sort that is missing.
    """
    found = _TIMED_THING.search(clause)
    if found is None or re.search(r"\b(?:says?|shows?|lists?|gives?|tells?)\b", clause):
        return False  # "When does the agenda say it ends?" names only where to look.
    if (
        re.match(r"(?:next|other)\b(?! (?:mon|tues|wednes|thurs|fri|satur|sun)day)", found[1])
        and found[1].split()[0] not in known
    ):
        return True
    if re.search(r"\bthe [\w' -]+ (?:start|begin|kick off|end|finish|last|run)\b", clause):
        return False  # What starts or ends is most often the event, by another name.
    if not (has_a_rival or re.search(r"\b(?:open|close|shut)s?\b", clause)):
        return False
    named = set(content(_PREDICATE.split(found[1])[0]))
    return bool(named) and named.isdisjoint({*content(known), *_ANY_EVENT})


def has_its_own_subject(sentence: str) -> bool:
    """ "Which studio?" takes no meaning from the sentences around it, as "Which one?" does."""
    return bool(_OWN_SUBJECT.match(sentence) or _OF_A_QUALITY.match(sentence))
