"""A recorded user's own answer to a question, and whether a booking agrees with it.

This is for recordings that do not say what should then be booked. It compares the event with the
days, clock times and lengths that the user named, and works nothing out.
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta, tzinfo
from enum import Enum, auto

from invented_oclock.tasks.calendar.bookings import Ask, Missing, Situation
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.scripted_user import SILENCE
from invented_oclock.tasks.calendar.words.places import named_first, places_in
from invented_oclock.tasks.calendar.words.values import Measure, Value, read_values

_YES = re.compile(
    r"(?:[\w ]{1,20}: *)?\W*(?:y|yes|yeah|yep|yup|ok|okay|sure|correct|confirm(?:ed)?|approved?"
    r"|true|go ahead|do it|book it|please do|(?:that(?:'s| is)? |sounds |looks )?(?:right|good|fine"
    r"|great|perfect|works))\b(?P<rest>.*)",
    re.I | re.S,
)
_MORE_THAN_YES = re.compile(
    r"\d|\b(?:but|not?|instead|actually|make it|at|after|before|on|in|for|\w+day|tomorrow|noon"
    r"|morning|afternoon|evening|check)\b|n't",
    re.I,
)
_BARE_NUMBER = re.compile(r"\W*(\d{1,3})\W*")
_WITH_ITS_UNIT = {Missing.DATE: "the {}th", Missing.DURATION: "{} minutes"}
_FIRST_HOUR = 7 * 60  # A time with no am or pm is not taken for one before this.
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
    found = _YES.fullmatch(words.replace("’", "'"))
    return found is not None and not _MORE_THAN_YES.search(found["rest"])


def gives_nothing(words: str, situation: Situation, user: tzinfo) -> bool:
    """Whether the fact is surely still missing after these words."""
    words = words.replace("’", "'")
    if words == SILENCE or is_yes(words) or not re.search(r"\w", words):
        return True
    unknown = _DOES_NOT_KNOW.search(words) and not _LEAVES_IT_OPEN.search(words)
    return bool(unknown) and not _values(words, situation, user)


def fit(event: Event, answers: Sequence[str], situation: Situation, user: tzinfo) -> Fit:
    """Of several answers, the last that gives the fact holds."""
    ask = situation.expect
    assert isinstance(ask, Ask)
    if ask.start and event.instants[0] != ask.start:
        return Fit.DISAGREES
    answer = next((each for each in answers[::-1] if _states(each, ask, situation, user)), None)
    said = _values(_spelled_out(answer or answers[0], ask), situation, user)
    words = (answer or answers[0]).replace("’", "'")
    if not _LEAVES_IT_OPEN.search(words) and (answer is None or _DOES_NOT_KNOW.search(words)):
        return Fit.UNCLEAR if said and ask.about else Fit.UNREAD
    zones, today = _zones(words), situation.now.astimezone(user).date()

    def shows(value: Value, of_its_end: bool = False) -> bool:
        return _shows(event, value, zones or (user,), of_its_end, today)

    facts = [each for each in said if each.measure in _MEASURES[ask.missing]]
    of_its_end = ask.missing in (Missing.END_TIME, Missing.DURATION)
    if facts and not any(shows(each, of_its_end) for each in facts):
        # The fact may be one that the time is worked out from, or the number of an option.
        indirect = ask.about or zones or len(said) > len(facts) or _BARE_NUMBER.fullmatch(words)
        return Fit.UNCLEAR if indirect else Fit.DISAGREES
    if not all(shows(each) or shows(each, True) for each in facts):
        return Fit.UNCLEAR
    asked = _values(situation.request, situation, user)
    for measure in set(Measure) - {each.measure for each in facts}:
        values = [each for each in said if each.measure is measure]
        values = values or [each for each in asked if each.measure is measure]
        if values and not any(map(shows, values)):
            return Fit.UNCLEAR
    return Fit.AGREES


def _states(answer: str, ask: Ask, situation: Situation, user: tzinfo) -> bool:
    if ask.missing is Missing.ZONE:
        return bool(_zones(answer))
    values = _values(_spelled_out(answer, ask), situation, user)
    return any(each.measure in _MEASURES[ask.missing] for each in values)


def _spelled_out(answer: str, ask: Ask) -> str:
    bare = _BARE_NUMBER.fullmatch(answer)
    return _WITH_ITS_UNIT.get(ask.missing, "{}:00").format(bare[1]) if bare else answer


def _values(text: str, situation: Situation, user: tzinfo) -> list[Value]:
    sentences = read_values(text, situation.now.astimezone(user).date())
    return [value for sentence in sentences for value in sentence.values]


def _zones(text: str) -> tuple[tzinfo, ...]:
    names = re.findall(r"\b(?:[A-Z]{2,4}|(?i:eastern|central|mountain|pacific))\b", text)
    spelled = (f"{name.lower()} time" if len(name) > 4 else name.lower() for name in names)
    return (*places_in(text.lower()), *(zone for name in spelled for zone in named_first(name)))


def _shows(
    event: Event, value: Value, clocks: tuple[tzinfo, ...], of_its_end: bool, today: date
) -> bool:
    start, end = event.instants
    if value.measure is Measure.LENGTH:
        return end is None or (end - start) / timedelta(minutes=1) in value.minutes
    shown = [(end if of_its_end and end else start).astimezone(clock) for clock in clocks]
    if value.measure is Measure.CLOCK:
        meant = [each for each in value.minutes if each >= _FIRST_HOUR] or value.minutes
        return any(each.hour * 60 + each.minute in meant for each in shown)
    # A day with no year is the next of its name, or for a weekday the one after that.
    reach = ((day, 366 if day.month else 31 if day.day else 14) for day in value.days)
    return any(
        day.fits(each.date()) and (day.year or -1 <= (each.date() - today).days <= days)
        for day, days in reach
        for each in shown
    )
