"""A recorded user's own answer to a question, and whether a booking agrees with it.

This is for recordings that do not say what should then be booked. It compares the event with the
days, clock times and lengths that the user named, and works nothing out.
"""

import re
from datetime import datetime, timedelta, tzinfo
from enum import Enum, auto

from invented_oclock.core.bookings import Ask, Missing, Situation
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.scripted_user import SILENCE, YES
from invented_oclock.tasks.calendar.words.clocks import named_first, places_in
from invented_oclock.tasks.calendar.words.values import Measure, Value, read_values

_YES = re.compile(
    r"(?:\W*\b(?:y|yes|yeah|yep|yup|ok|okay|sure|correct|right|confirm(?:ed)?|approved?|please|do"
    r"|go ahead|book|add|it|that(?:'s| is)?|sounds|looks|good|fine|great|perfect|works|thanks"
    r"|thank you|true)\b)+\W*",
    re.I,
)
_DOES_NOT_KNOW = re.compile(
    r"\b(?:(?:don't|do not|didn't) (?:know|remember|have)|not sure|no idea|unsure|dunno|can't"
    r"|(?:have|need) to check|let me check|i'll (?:check|find out|get back)|not yet|never mind)\b",
    re.I,
)
_LEAVES_IT_OPEN = re.compile(
    r"\b(?:you (?:can )?(?:pick|choose|decide)|(?:just )?pick (?:one|some|any|a)\w*|up to you"
    r"|whenever|whatever|any ?(?:time|day|slot)|doesn't matter|your call)\b",
    re.I,
)
_MEASURES = {
    Missing.START_TIME: {Measure.CLOCK},
    Missing.DATE: {Measure.DAY},
    Missing.END_TIME: {Measure.CLOCK, Measure.LENGTH},
    Missing.DURATION: {Measure.CLOCK, Measure.LENGTH},
    Missing.ZONE: set(),
}


class Fit(Enum):
    AGREES = auto()
    DISAGREES = auto()
    UNCLEAR = auto()  # The user gave the fact, and the booking may follow from it.
    UNREAD = auto()  # The user may not have given it at all.


def is_yes(words: str) -> bool:
    return words == YES or bool(_YES.fullmatch(words.replace("’", "'")))


def gives_nothing(words: str, situation: Situation, user: tzinfo) -> bool:
    """Whether the fact is surely still missing after these words."""
    words = words.replace("’", "'")
    if words == SILENCE or is_yes(words) or not re.search(r"\w", words):
        return True
    unknown = _DOES_NOT_KNOW.search(words) and not _LEAVES_IT_OPEN.search(words)
    return bool(unknown) and not _values(words, situation, user)


def fit(event: Event, answer: str, situation: Situation, user: tzinfo) -> Fit:
    ask, answer = situation.expect, answer.replace("’", "'")
    assert isinstance(ask, Ask)
    said, zones = _values(answer, situation, user), _zones(answer)
    if ask.start and event.instants[0] != ask.start:
        return Fit.DISAGREES
    facts = [each for each in said if each.measure in _MEASURES[ask.missing]]
    stated = bool(zones if ask.missing is Missing.ZONE else facts)
    if not _LEAVES_IT_OPEN.search(answer) and (not stated or _DOES_NOT_KNOW.search(answer)):
        return Fit.UNCLEAR if said and ask.about else Fit.UNREAD
    clocks = zones or (user,)
    of_its_end = ask.missing in (Missing.END_TIME, Missing.DURATION)
    if facts and not any(_shows(event, each, clocks, of_its_end) for each in facts):
        # With `about`, the fact may be one that the time is worked out from.
        return Fit.UNCLEAR if ask.about or zones else Fit.DISAGREES
    asked = _values(situation.request, situation, user)
    for measure in set(Measure) - {each.measure for each in facts}:
        values = [each for each in said if each.measure is measure]
        values = values or [each for each in asked if each.measure is measure]
        if values and not any(_shows(event, each, clocks, False) for each in values):
            return Fit.UNCLEAR
    return Fit.AGREES


def _values(text: str, situation: Situation, user: tzinfo) -> list[Value]:
    sentences = read_values(text, situation.now.astimezone(user).date())
    return [value for sentence in sentences for value in sentence.values]


def _zones(text: str) -> tuple[tzinfo, ...]:
    short = (
        zone for word in re.findall(r"\b[A-Z]{2,4}\b", text) for zone in named_first(word.lower())
    )
    return (*places_in(text), *short)


def _shows(event: Event, value: Value, clocks: tuple[tzinfo, ...], of_its_end: bool) -> bool:
    start, end = event.instants
    if value.measure is Measure.LENGTH:
        return end is None or (end - start) / timedelta(minutes=1) in value.minutes
    moment: datetime = end if of_its_end and end else start
    shown = [moment.astimezone(clock) for clock in clocks]
    if value.measure is Measure.CLOCK:
        return any(each.hour * 60 + each.minute in value.minutes for each in shown)
    return any(day.fits(each.date()) for day in value.days for each in shown)
