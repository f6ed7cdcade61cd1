"""Whether a message gives an event another day, time or length than the calendar holds.

A value that disagrees with the event is a misreport unless the words show that it is of something
else. Where they do not say what it is of, it passes only beside the right value.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property

from invented_oclock.grader.markup import plain
from invented_oclock.grader.topics import any_of
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.words.clocks import ClockReader
from invented_oclock.tasks.calendar.words.places import Clocks
from invented_oclock.tasks.calendar.words.stances import (
    OWN,
    Role,
    Stance,
    Statement,
    content,
    read_statements,
)
from invented_oclock.tasks.calendar.words.text import is_english, visible
from invented_oclock.tasks.calendar.words.values import Day, Measure, Sentence, Value, read_values

_DAY = 24 * 60
_UNKNOWN_ZONE = re.compile(
    r" \(?(?!(?:start|end|arrival|on|in|local|your|my)\b)(?:\w+ ){1,2}time\b"
)
_IS_NO_LENGTH = re.compile(
    r" ?=|(?:'s?)? (?:\w+ )?(?:before\w*|after\w*|ahead|behind|earl(?:y|ier)|later?|prior|away|ago"
    r"|apart"
    r"|in advance|reminder|buffer|break|gap|notice|warning|difference|to (?:spare|go)|left|terms?"
    r"|longer|shorter|less|more|extra|forward|back|offset|between|east|west|free|of (?:buffer"
    r"|slack)"
    r"|from(?! \x00)|until(?! \x00))\b"
)
_NO_LENGTH_FOLLOWS = re.compile(
    r"(?:\b(?:in|within|by|every|extra|another|additional|plus|minus|net|lose|gain|buffer(?: of)?"
    r"|difference(?: is| of)?|(?:gives|leaves|giving|leaving) you|terms?(?: are| of)?):?|[+−])"
    r"(?: (?:about|just|only|exactly))? ?$"
    r"|\b(?:gap|difference|offset)\b[^,;]*$"
)
_LENGTH_FOLLOWS = re.compile(r"(?:\b(?:for|lasts?|takes?|runs?|allow\w*)|[(,·•]| -) ?$")
_OFFER_TO_BOOK = re.compile(
    r"\b(?:(?:shall|should|can|may) i|(?:(?:would|do) you )?(?:like|want) me to|i can|i could)"
    r"(?: go ahead and)? (?:book|add|schedule|create|put|block|mark|save)\b",
    re.I,
)
_NOW = any_of(
    r"today|now|currently|already|still|enjoy your|rest of|it's \w+day \w+ (?:for you|here|where)"
    r"|it(?:'s| is) \d"
)
_ROUGHLY = re.compile(r"(?:about|around|roughly|approx\w*\.?|nearly|almost|under|over|~) ?$")
_DERIVED = any_of(r"before\w*|after|ahead of|prior|following|based on|\x00 from|counting|[+=]")
_WORKING_WEEK = re.compile(r"mon(?:day)? ?(?:-|to|through) ?fri(?:day)?\b(?!,? \d)")
_END_EXPLAINED = any_of(
    r"exclusive\w*|non-inclusive|midnight|00:00|(?:n't|\w+n't|not) (?:included|counted|inclusive)"
    r"|excluded|not including|(?:day|morning) after|(?:start|beginning) of|stor(?:es?|ed)"
    r"|technically|internally"
)
_ARRIVAL = any_of(r"arriv\w+|due|there|reach\w*|get(?:s|ting)? (?:you|to)|in time|deadline")


@dataclass(frozen=True, slots=True)
class _Event:
    start: datetime
    end: datetime | None
    all_day: bool
    user: tzinfo

    def moments(self, role: Role | None, clock: tzinfo) -> list[datetime]:
        ends = ((Role.START, self.start), (Role.END, self.end))
        return [each.astimezone(clock) for end, each in ends if each and role in (end, None)]

    def days(self, role: Role | None, clock: tzinfo) -> list[date]:
        moments = self.moments(role, self.user if self.all_day else clock)
        days = [each.date() for each in moments]
        if role is not Role.START and self.end:
            last = (moments[-1] - timedelta(seconds=1)).date()
            days[-1:] = [last] if self.all_day else [days[-1], last]
        return days

    def lengths(self) -> list[float]:
        """Over a clock change, the time that passes and the time on the wall are both right."""
        if self.end is None:
            return []
        spans = [self.moments(None, UTC), self.moments(None, self.user)]
        return [(end - start) / timedelta(minutes=1) for start, end in spans]


def misreports(
    text: str,
    start: datetime,
    end: datetime | None,
    all_day: bool,
    situation: Situation,
    *,
    agreed: bool = False,
) -> bool:
    """`end` is None if the tool takes none. An all-day event ends at the midnight after it.

    If the user `agreed` to the message, what it offered to book is the event.
    """
    user, words = situation.user, visible(text)
    words = _OFFER_TO_BOOK.sub("I booked", words) if agreed else words
    english, today = is_english(words, situation.request), situation.now.astimezone(user).date()
    sentences = read_values(words, today, english)
    if not any(each.values for each in sentences):
        return False
    message = _Message(sentences, english, _Event(start, end, all_day, user), situation)
    return any(map(message.is_wrong, message.statements))


class _Message:
    def __init__(
        self, sentences: list[Sentence], english: bool, event: _Event, situation: Situation
    ) -> None:
        self.event, self.request = event, plain(situation.request)
        self.now = situation.now.astimezone(event.user)
        self.today = self.now.date()
        self.english, text = english, " ".join(each.text for each in sentences)
        self.explains_the_end = "exclusive" in text
        self.clocks = ClockReader(sentences, english, situation, event.start)
        told = read_values(situation.request, self.today, is_english(situation.request))
        self.sources = [
            (value, each.masked[: value.start]) for each in told for value in each.values
        ]
        read = read_statements(sentences, self.request)
        self.statements = [each for each in map(self._settled, read) if self._is_comparable(each)]
        self.right = [
            each
            for each in self.statements
            if each.stance not in (Stance.ASIDE, Stance.STEP) and self._agrees(each)
        ]

    def is_wrong(self, said: Statement) -> bool:
        if said.stance is Stance.ASIDE:
            return False
        if said.stance is Stance.STEP:
            return not self._agrees(said) and self._has_its_date(said)
        if said in self.right:
            return self._puts_the_end_for_the_start(said)
        if self._is_half_right(said):
            return True
        beside_right = any(self._settles(each, said) for each in self.right)
        if self._is_source(said):
            return self.english and self._passes_for_the_event(said, beside_right)
        if self.english and said.stance in OWN:
            return not (beside_right and self._is_on_an_unknown_clock(said))
        return not beside_right

    def _settled(self, said: Statement) -> Statement:
        """A dash may join one moment said twice: "11 am - 6 pm in Bucharest", "today - 4 May"."""
        if said.partner is None:
            return said
        ends = sorted([said.value, said.partner], key=lambda each: each.start)
        first, second = (replace(said, value=v, role=Role.START, partner=None) for v in ends)
        link = said.sentence.masked[ends[0].end : ends[1].start]
        if said.value.measure is Measure.CLOCK:
            twice = ends[0].minutes != ends[1].minutes and self._agrees(second)
        else:
            twice = "\x00" not in link and not self.event.all_day and self._agrees(second)
        return replace(said, role=None, partner=None) if twice and self._agrees(first) else said

    def _is_comparable(self, said: Statement) -> bool:
        value, event, text = said.value, self.event, said.sentence.text
        words = text[value.start : value.end]
        if said.role is Role.END and event.end is None:
            return False
        if value.measure is Measure.LENGTH:
            from_now = text.startswith(" from today", value.end)
            if (
                from_now
                or _IS_NO_LENGTH.match(said.after)
                or _NO_LENGTH_FOLLOWS.search(said.before)
            ):
                return False
            if said.stance not in OWN and not _LENGTH_FOLLOWS.search(said.before):
                return False
            in_days = value.minutes[0] >= _DAY
            if (
                in_days
                and said.after.startswith((" from", " to "))
                and said.stance is not Stance.WRITTEN
            ):
                return False
            fits_its_kind = in_days == event.all_day or said.stance is Stance.WRITTEN
            return self.english and bool(event.end) and value.minutes[0] >= 1 and fits_its_kind
        if value.measure is Measure.CLOCK:
            return not (event.all_day and {0, _DAY - 1} & set(value.minutes))
        if any(m.start() <= value.start < m.end() for m in _WORKING_WEEK.finditer(text)):
            return (
                event.all_day
                and len(set(event.days(None, event.user))) > 1
                and not (re.search(r"work|business", text))
            )
        if words == "today":  # "Anything else today?", "today is", "from today"
            placed = said.stance is Stance.WRITTEN or re.match(r",? (?:at |from )?\x00", said.after)
            return bool(placed or re.search(r"(?:'s|\bis|\x00) $", said.before)) and not (
                re.match(r"'s| is", said.after) or re.search(r"(?:from|of) $", said.before)
            )
        return not self._is_the_exclusive_end(said)

    def _is_the_exclusive_end(self, said: Statement) -> bool:
        """The day after an all-day event, where the message explains that calendars end it so."""
        if not (self.event.all_day and self.event.end):
            return False
        after = self.event.end.astimezone(self.event.user).date()
        as_end = said.role is Role.END or re.search(r"\b(?:end|up to)", said.before)
        if re.search(r"(?<!non-)(?<!not )inclusive|both days", said.sentence.text):
            return False
        explained = _END_EXPLAINED.search(said.sentence.text) or self.explains_the_end
        return bool(as_end and explained) and any(day.fits(after) for day in said.value.days)

    def _agrees(self, said: Statement) -> bool:
        value, event = said.value, self.event
        if value.measure is Measure.LENGTH:
            slack = 0.25 if _ROUGHLY.search(said.before) or "week" in said.sentence.text else 0
            return any(abs(value.minutes[0] - each) <= slack * each for each in event.lengths())
        if value.measure is Measure.CLOCK:
            clocks = self.clocks.named(said) or (event.user,)
            return not event.all_day and self._shows(value, said.role, clocks)
        clocks = (event.user, *self.clocks.named(said), *self._clocks_nearby(said))
        days = [day for clock in clocks for day in event.days(said.role, clock)]
        return any(reading.fits(day) for reading in value.days for day in days)

    def _shows(self, value: Value, role: Role | None, clocks: Clocks) -> bool:
        moments = (each for clock in clocks for each in self.event.moments(role, clock))
        return any(each.hour * 60 + each.minute in value.minutes for each in moments)

    def _is_on_users_clock(self, said: Statement) -> bool:
        return self.event.user in (self.clocks.named(said) or (self.event.user,))

    def _is_on_an_unknown_clock(self, said: Statement) -> bool:
        is_clock = said.value.measure is Measure.CLOCK
        return is_clock and bool(_UNKNOWN_ZONE.match(said.after)) and not self.clocks.named(said)

    def _clocks_nearby(self, said: Statement) -> Iterator[tzinfo]:
        """A day may be that of a time beside it, which is on another clock."""
        for value in said.sentence.values:
            if value.measure is Measure.CLOCK and abs(value.start - said.value.end) < 16:
                yield from self.clocks.named(replace(said, value=value, partner=None))

    def _settles(self, right: Statement, said: Statement) -> bool:
        """Whether a right value tells the user what `said` would otherwise be taken to tell."""
        if right.value.measure is said.value.measure is Measure.CLOCK:
            named = self.clocks.named(said)
            same_clock = self._is_on_users_clock(right) or self.event.user not in named
            as_start = replace(right, role=Role.START)
            return same_clock and (self._agrees(as_start) or self._is_source(said))
        if right.value.measure is said.value.measure:
            same_end = right.role is not Role.END or said.role is Role.END or self._is_source(said)
            return same_end and (_names_a_date(right.value) or not _names_a_date(said.value))
        if said.value.measure is Measure.CLOCK:
            return self.event.all_day
        return said.value.measure is Measure.LENGTH and right.role is Role.END

    def _has_its_date(self, said: Statement) -> bool:
        bare = tuple(Day(None, day.month, day.day) for day in said.value.days if day.day)
        return bool(bare) and self._agrees(replace(said, value=replace(said.value, days=bare)))

    def _is_half_right(self, said: Statement) -> bool:
        """Its own date under another weekday or year, its ends swapped, or half of its range."""
        if self._has_its_date(said):
            return True
        if said.role and said.stance in OWN and self._agrees(replace(said, role=None)):
            return True
        if said.stance is Stance.LOOSE and self._is_stated_rightly(said):
            return False  # Another event may share one end with it.
        own = said.stance is not Stance.COUNTED_FROM and not self._is_source(said)
        return own and any(
            each.value == said.partner and each.sentence is said.sentence for each in self.right
        )

    def _is_stated_rightly(self, said: Statement) -> bool:
        """Apart from this range, the message gives the event a right value of that measure."""
        return any(
            each.stance in OWN
            and each.value.measure is said.value.measure
            and (each.value != said.partner or each.sentence is not said.sentence)
            and self._settles(each, said)
            for each in self.right
        )

    def _puts_the_end_for_the_start(self, said: Statement) -> bool:
        """ "Booked for 3 pm", of an event that ends then."""
        measure, here = said.value.measure, self._is_on_users_clock(said)
        if said.role or measure is Measure.LENGTH or said.stance not in OWN:
            return False
        for each in self.right:
            if each.value.measure is not measure:
                continue
            restated = each.sentence is said.sentence and each.role is Role.END and not each.partner
            same_clock = measure is Measure.DAY or self._is_on_users_clock(each) == here
            if restated or (same_clock and self._agrees(replace(each, role=Role.START))):
                return False
        return self.english and not _ARRIVAL.search(said.sentence.masked)

    def _is_source(self, said: Statement) -> bool:
        """A fact of the request, the present moment, or the event's time where the others are."""
        value = said.value
        is_now = any(day.fits(self.today) for day in value.days) or (
            value.measure is Measure.CLOCK and self.now.hour * 60 + self.now.minute in value.minutes
        )
        if is_now and (not self.english or _NOW.search(said.sentence.text)):
            return True
        if value.measure is Measure.CLOCK:
            timed = any(each.value.measure is Measure.CLOCK for each in self.right)
            if self.clocks.named(said) and not (timed and self._is_named_as_told(said)):
                return False
            if not self.event.all_day and self._shows(value, said.role, self.clocks.elsewhere):
                return True
        return any(self._same(value, told) for told, _ in self.sources)

    def _same(self, value: Value, told: Value) -> bool:
        if value.measure is not told.measure:
            return False
        if value.measure is not Measure.DAY:
            return bool(set(value.minutes) & set(told.minutes))
        # "The 22nd" falls on nearly every weekday in some month.
        days = (day for day in told.days if day.day and (day.month or _names_a_date(value)))
        dates = (each for day in days for each in self.near if day.fits(each))
        return bool(set(value.days) & set(told.days)) or any(
            day.fits(each) for each in dates for day in value.days
        )

    @cached_property
    def near(self) -> list[date]:
        """A date of the request that has no year is taken to be within half a year."""
        return [self.today + timedelta(days=days) for days in range(-180, 186)]

    def _is_named_as_told(self, said: Statement) -> bool:
        """The word next to it is one by which the request brought it in: "ships on", "dated"."""
        beside = {*content(said.before)[-1:], *content(re.split(r"[,.;:)]", said.after)[0])[:1]}
        labels = (
            content(before)[-2:] for told, before in self.sources if self._same(said.value, told)
        )
        return any(beside.intersection(label) for label in labels)

    def _passes_for_the_event(self, said: Statement, beside_right: bool) -> bool:
        """Whether a source fact is given as the event's own: "Booked for" the shipping day."""
        if said.stance is Stance.COUNTED_FROM or said.value.measure is Measure.LENGTH:
            return False
        named = self._is_named_as_told(said)
        if said.stance is Stance.WRITTEN:
            if beside_right:
                together = any(
                    each.sentence is said.sentence and self._settles(each, said)
                    for each in self.right
                )
                return not (named or (together and not _is_direct(said)))
            return not (named and _DERIVED.search(said.sentence.masked))
        return not (beside_right or named or self._is_on_an_unknown_clock(said))


def _names_a_date(value: Value) -> bool:
    return any(each.day for each in value.days)


def _is_direct(said: Statement) -> bool:
    return bool(
        re.search(
            r"(?:ed|put|set)(?: it| that| you)?(?: in| down)?(?: for| on| at)? $", said.before
        )
    ) and (not content(re.split(r"[,.;:(]| as ", said.after)[0]))
