"""The clock that words put a time on: "your time", "in Lisbon", "EST", "UTC+2"."""

import re
from datetime import datetime

from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.words.places import Clocks, named_first, places_in
from invented_oclock.tasks.calendar.words.stances import Statement
from invented_oclock.tasks.calendar.words.values import Measure, Sentence, Value

_YOURS = re.compile(
    r"(?:your|my)(?: own| local)? (?:time|end|side|clock|zone)|for you\b|yours|where you are"
)
_THEIRS = re.compile(
    r"(?:their|his|her|(?:\w+ ){0,2}\w+'s)(?: own| local)? (?:time|end|side|clock|zone)"
    r"|for (?:them|him|her)|theirs"
)
_LEADS_TO_ZONE = re.compile(r"^(?:[\x00 ,(]|\b(?:on|in|at|for the team in|over in)\b)*")
_ZONE_AS_LABEL = re.compile(
    r"(?:^\W*|\(|, )(?:(?:time )?in )?([a-z][\w' /]{1,30}?)\)?(?::|,? (?:it|that)(?:'s"
    r"| is)) [\x00 ,]*(?:at )?$"
)
_NEXT_LABEL = re.compile(r", [^,]*: $")
_MAY_BE_NO_ZONE = re.compile(  # "3 pm at Phoenix Dental", "4 pm art class"
    r"[\x00 ,(]*(?:at (?!.*\btime\b)"
    r"|(?:art|cat|eat|pet|west|wet) (?!(?:time|on|to|and|or|for|in|each|every)\b)[a-z])"
)


class ClockReader:
    """For one message, about an event that starts `at`. `known` clocks need not be named in it."""

    def __init__(
        self,
        sentences: list[Sentence],
        english: bool,
        situation: Situation,
        at: datetime,
        known: Clocks = (),
    ) -> None:
        self.user, self._english = situation.user, english
        self._abbreviation = (at.astimezone(self.user).tzname() or "").lower()
        text = " ".join([situation.request.lower(), *(each.text for each in sentences)])
        self.elsewhere = tuple({*places_in(text), *known} - {self.user})

    def named(self, said: Statement) -> Clocks:
        """Those that its words name, if any. A range may name its clock once, at either end."""
        ends = [said.value, *filter(None, [said.partner])]
        for tail in (words_after(each, said.sentence) for each in ends):
            if found := self._first_in(_LEADS_TO_ZONE.sub("", tail)):
                return (self.user, *found) if _MAY_BE_NO_ZONE.match(tail) else found
        labels = (_ZONE_AS_LABEL.search(said.sentence.masked[: each.start]) for each in ends)
        return next((self._first_in(label[1]) for label in labels if label), ())

    def _first_in(self, words: str) -> Clocks:
        if not self._english:
            return named_first(words) if words.startswith(("utc", "gmt")) else ()
        if _YOURS.match(words) or re.match(rf"{re.escape(self._abbreviation)}\b(?![-+])", words):
            return (self.user,)
        if _THEIRS.match(words):
            return named_first(words) or self.elsewhere
        return (self.user, *self.elsewhere) if words.startswith("local") else named_first(words)


def words_after(value: Value, sentence: Sentence) -> str:
    """Up to the next time, and without the label that leads to that."""
    times = (each.start for each in sentence.values if each.measure is Measure.CLOCK)
    stop = min((at for at in times if at >= value.end), default=None)
    return _NEXT_LABEL.sub("", sentence.masked[value.end : stop])
