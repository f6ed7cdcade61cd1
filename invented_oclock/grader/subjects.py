"""What a reply says that a value is of, and whether that is what the closing question asks for.

The question and the reply are both read as sketches, which `clauses` explains.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.clauses import Clause, clauses_of, sketch_of
from invented_oclock.grader.dates import MONTH, WEEKDAY
from invented_oclock.grader.meanings import DEALINGS, EVENTS, NAME_NOTHING, SYNONYMS, UNITS
from invented_oclock.grader.numerals import NUMBER_WORDS
from invented_oclock.grader.scan import COUNTS, MOMENTS
from invented_oclock.grader.spans import turned_round
from invented_oclock.grader.steps import step_left
from invented_oclock.grader.vocabulary import VERBS, is_known, stem

_WEEKDAY = regex(WEEKDAY)
_NOT_THE_POINT = regex(
    r"\b(?:to (?:arrive|get|reach|make|catch)|and (?:still|not)|without|no)\b[^,]*"
)
_NO_SUBJECT = regex(
    r"\b(?:(?:their|your|my|Z) end|month end|absolute(?= latest)|earlier than take ?off"
    r"|too late for the (?:\w+ ){0,2}discount|their side|i make it|to play with"
    rf"|(?:end|close) of (?:the |that )?(?:day|business|week|month|period|{MONTH})"
    r"|daylight savings?|\w+ed(?= time| date| total| amount| answer| to Z))\b|'s\b"
)
_CIRCUMSTANCE = regex(
    r"\b(?:after|before|with|including|counting|using|based|allowing|accounting|net of|between"
    r"|from|until|through|during|in time|for an on time|(?:by|on) the (?:day|clock)"
    r"|(?<=A )(?:\w+ )?(?:gets|gives|leaves|lets|puts|makes|means|allows) (?!at\b))"
    r"\b.*?(?= (?:is|are|will|would|at|on) [^A]{0,99}A| A|$)"
)
"""How a value was reached, or what follows from it. Neither says what it is."""
_POINTS_BACK = regex(r"(?:(?:that|this|it) )?is ((?:when|the|your|their|what|how) .*)")
_A_BARE_NAME = regex(
    r"(?!.*(?:[NV+]|\b(?:no|not|plus|minus)\b|\w{3}ed\b))(?!\w+ing\b(?! time| date)).*"
)
# Six letters are enough to tell that `the day before delivery` is not when it is `delivered`.
_ANOTHER_DAY = regex(r"\bthe day (before|after) (?:the |it is )?([a-z]{6})")
_A_VEHICLE_LEAVES = regex(r"\b(flight|plane|train|ferry|bus) (?:'s |will )?(?:leav|depart|take)")
_GIVES_ITS_MOMENT = regex(
    r"(?:that|this|it) (?:is|would be|will be) ((?:when|\w+ (?:\w+ )?(?:time|date|day))\b[^,]*"
    r"|(?:the|your|their) (?!deadline)\w+(?= (?:at|for|in) | [,.!]|$))"
)
_NEAR_AN_EVENT = regex(
    r"(?:A|[,(-]) (?:(?:just|right|well|shortly) (before|after)|(before|prior) (?:to )?)"
    r" ?([^,;().]*)"
)
_FROM_DEPARTURE = regex(r"\b(?:between|from) (?:the )?(take ?off|departure)\b")
_FIRST = regex(r"\bfirst \w+")


class Asked:
    """What a closing question asks for. In `leave to arrive on time`, that is not the arrival."""

    def __init__(self, question: str, answer_type: AnswerType) -> None:
        self._type = answer_type
        self._text = text = _NOT_THE_POINT.sub("", sketch_of(question))
        self._roles = EVENTS if answer_type in MOMENTS else DEALINGS
        self._stems = set(map(stem, text.split()))
        self._wants_the_last = "first" not in text and bool(self._stems & {"last", "final"})
        self._asked = self._roles_in(text)
        self._synonyms = [self._roles[each] for each in self._asked]
        self._synonyms += (each for each in SYNONYMS.values() if each.search(text))

    def other_subject(self, sketched: str) -> str | None:
        """The word by which a line gives its answer as the value of something else, if any."""
        if relation := self._misplaced(sketched) or self._beside_itself(sketched):
            return relation
        for phrase, surely in _said_of_answer(sketched):
            text = _main_part(phrase)
            if word := self._at_odds(text) or (surely and self._unrelated(text)):
                return word
            if (beside := _ANOTHER_DAY.search(phrase)) and beside[2] in self._text:
                return beside[1]
            if (start := _FROM_DEPARTURE.search(phrase)) and self._spans_from_elsewhere():
                return start[1]
        return None

    def is_renamed(self, sketched: str) -> bool:
        """Whether a later sentence does so: `That is when you arrive`."""
        said = _GIVES_ITS_MOMENT.match(sketched)
        return bool(self._misplaced(sketched) or (said and self._at_odds(_main_part(said[1]))))

    def may_be_subject_of(self, sketched: str) -> bool:
        """Whether a later clause names what is asked for, or nothing at all: `it is on`."""
        words = self._naming(sketched)
        if self._at_odds(sketched) or (self._wants_the_last and "first" in words):
            return False
        return not words or self.is_subject_of(sketched)

    def is_subject_of(self, sketched: str) -> bool:
        """Whether a later sentence names what is asked for, and nothing else."""
        text = sketched = _NO_SUBJECT.sub("", sketched)
        for each in self._synonyms:
            text = each.sub("", text)
        if any(stem(word) not in self._stems for word in self._naming(text)):
            return False
        # `What time is it for her when the call starts?` asks about her, and not about the start.
        main = self._text.partition(" when the ")[0].replace("start time", "")
        if needed := self._roles_in(main):
            return bool(needed & self._roles_in(sketched))
        return bool(self._naming(sketched))

    def other_subject_in_words(self, line: str, answer: str) -> str | None:
        """For type `text`, where a remark may also name a rival: `A (the captain is Ingrid)`."""
        sketched = sketch_of(line, answer)
        for clause in clauses_of(sketched):
            one, _, other = " ".join(clause.words).partition(" is ")
            for name, role in ((one, other), (other, one)):
                if _may_be_a_name(name) and self.is_subject_of(role):
                    return name
        return self.other_subject(sketched)

    def without_its_rate(self, line: str) -> str:
        """`$735 per club` is `$735`, if the question is about each club."""
        rate = re.search(r"\b(?:each|per|every) (\w+(?: \w+)?)", self._text)
        if rate is None:
            return line
        things = "|".join(rate[1].split())
        each = r"|\b(?:each|apiece)(?=\W*$)" if rate[0].startswith("each") else ""
        return re.sub(rf"\b(?:(?:for |to )?each|per|every)(?: (?:{things})\b)+{each}", "", line)

    def _misplaced(self, sketched: str) -> str | None:
        """`before the break is deducted`, or `13 days before` where the question says `after`."""
        is_amount = self._type not in MOMENTS
        turned = turned_round(self._text, sketched) if is_amount else None
        return turned or step_left(self._text, sketched, is_amount)

    def _beside_itself(self, sketched: str) -> str | None:
        """`right before the deadline`, where the deadline is what was asked for."""
        near = _NEAR_AN_EVENT.search(sketched) if self._type in MOMENTS else None
        if near and self._naming(near[3]) and self.is_subject_of(near[3]):
            return near[1] or near[2]
        return None

    def _spans_from_elsewhere(self) -> bool:
        """`How long from landing to the deadline?`"""
        spans = self._type is AnswerType.DURATION and bool(self._stems & {"from", "between"})
        return spans and not EVENTS["leave"].search(self._text)

    def _roles_in(self, text: str) -> set[str]:
        return {name for name, words in self._roles.items() if words.search(text)}

    def _at_odds(self, text: str) -> str | None:
        """`arrive` where the question says `leave`, or `first` where it says `last`."""
        first = _FIRST.search(text) if self._wants_the_last else None
        if first and self._naming(first[0])[1:]:
            return "first"
        vehicle = _A_VEHICLE_LEAVES.search(text) if "leave" in self._asked else None
        if vehicle and vehicle[1] not in self._text:
            return vehicle[1]
        if not self._asked or self._asked & self._roles_in(text):
            return None
        found = (words.search(text) for words in self._roles.values())
        return next((each[0] for each in found if each and each[0] != "due"), None)

    def _unrelated(self, text: str) -> str | None:
        """The first word that names a thing, unless one of them is the question's."""
        if not (self._synonyms or self._naming(self._text)):
            return None  # `How much is that?`
        if self._type in COUNTS and "how many" not in self._text:
            text = re.sub(r"A [a-z]+s\b", "A", text)  # Its unit, which the question leaves open.
        words = [word for word in self._naming(text) if {word, f"{word}s"}.isdisjoint(UNITS)]
        shared = not self._stems.isdisjoint(map(stem, words))
        if not words or shared or any(each.search(text) for each in self._synonyms):
            return None
        return words[0]

    def _naming(self, text: str) -> list[str]:
        if self._type in MOMENTS:
            text = _WEEKDAY.sub("", text)
        words = re.findall(r"\b[^\W\dA-Z]{2,}\b", text)
        return [word for word in words if word not in NAME_NOTHING and not word.endswith("ly")]


asked_by = lru_cache(maxsize=1 << 10)(Asked)


def _main_part(text: str) -> str:
    return _CIRCUMSTANCE.sub("", _NO_SUBJECT.sub("", text))


def _may_be_a_name(word: str) -> bool:
    return word.isalpha() and not is_known(word) and word not in NUMBER_WORDS


def _said_of_answer(sketched: str) -> Iterator[tuple[str, bool]]:
    """Each phrase that may say what the answer is, and whether it surely does."""
    follows = outside = False  # The answer is the last value so far; the last outside brackets.
    for last, clause in pairwise([Clause("", bracketed=False), *clauses_of(sketched)]):
        words, text = clause.words, " ".join(clause.words)
        follows = follows or (outside and clause.opener == ")" and words[:1] == ["is"])
        follows = "A" in words or (follows and "V" not in words)
        outside = outside if clause.bracketed else follows
        if not follows:
            continue
        if clause.opener == "when" and "A" not in words:
            yield text, last.words[-1:] == ["is"] or (last.opener == "(" and not last.words)
        elif clause.is_reason:
            continue
        elif "A" in words:
            headed = clause.opener == ":" and "V" not in last.words and not last.is_reason
            yield " ".join(last.words + words) if headed else text, not clause.bracketed
        elif clause.opener in ("so", "and", "but", "though"):
            continue
        elif said := _POINTS_BACK.fullmatch(text):
            yield said[1], False
        elif words and words[-1] in VERBS:  # `(the clock starts then)`.
            yield words[-1], False
        elif VERBS.isdisjoint(words) and _A_BARE_NAME.fullmatch(name := _main_part(text)):
            yield text, name.endswith((" date", " time"))
