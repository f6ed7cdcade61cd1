"""The days and times in a message about a request's own world, and what each may be of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from itertools import chain, pairwise, takewhile

from invented_oclock.core.zones import load_zone
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.words.claims import claims_change
from invented_oclock.tasks.calendar.words.clocks import ClockReader, words_after
from invented_oclock.tasks.calendar.words.places import Clocks, places_in
from invented_oclock.tasks.calendar.words.stances import (
    ROLES,
    Role,
    Stance,
    Statement,
    read_statements,
)
from invented_oclock.tasks.calendar.words.tables import with_tables_as_lists
from invented_oclock.tasks.calendar.words.text import is_english, visible
from invented_oclock.tasks.calendar.words.values import Measure, Value, read_values
from invented_oclock.tasks.calendar.world import World, occurrences

_HALF_A_YEAR = timedelta(days=182)  # Beyond it, a date with no year fits another occurrence.
_CANCELLED = re.compile(r"\b(?:(first) )?(?:cancell?ed|deleted|removed|cleared)\b", re.I)
_SOMEONE_ELSE = re.compile(r"\b(?:their|them|his|her|\w+'s|local|there|for (?!you)[a-z]+)\b")
_NEXT = re.compile(r"\byour next(?= (?:one|game|session|call)\b)", re.I)
_WEEKLY = re.compile(r"\b((?:mon|tues|wednes|thurs|fri|satur|sun)day)s\b", re.I)
_YOUR_ROW = re.compile(r"(?:you|your time), time: ")
_WHOSE = re.compile(r"(?:(?<=\bfor )|(?<!\bwith )\b(?=\w+(?:'s|:|, \w+:| \()))\w+")
_AN_END = re.compile(r"arriv|\bland|deadline|\b(?:due|by)\b")
_NEAR = 30  # Characters from a time, within which words may hint at its clock.


@dataclass(frozen=True, slots=True)
class Told(Statement):
    clocks: Clocks = ()  # Those that it may be on.
    is_yours: bool = False  # A time whose words name the user's clock.

    @property
    def is_time(self) -> bool:
        return self.value.measure is Measure.CLOCK

    @property
    def is_date(self) -> bool:
        """And not a weekday or a year alone."""
        return any(each.day for each in self.value.days)

    @property
    def ends_a_range(self) -> bool:
        return self.partner is not None and self.role is Role.END

    @property
    def may_be_an_end(self) -> bool:
        return self.role is Role.END or bool(_AN_END.search(self.sentence.text))

    def follows(self, other: "Told") -> bool:
        """As a time does its date."""
        return self.before[other.value.end :] in (" at ", " (")

    def shows(self, moments: Iterable[datetime]) -> bool:
        return shows(self.value, moments, self.clocks)

    def fits(self, event: Event) -> bool:
        """As its start or its end, whichever the words say."""
        if event.all_day and self.is_time:
            return False
        end = event.end and event.end - timedelta(seconds=event.all_day)
        ends = (Role.START, event.start), (Role.END, end or event.start)
        return self.shows(at for role, at in ends if self.role in (role, None))

    def is_at(self, event: Event) -> bool:
        """As its start, unless the words make it an end."""
        return replace(self, role=self.role or Role.START).fits(event)


class Message:
    """`events` are the occurrences that it should be telling of, and `old` those that they were."""

    def __init__(
        self, text: str, events: Sequence[Event], old: Sequence[Event], situation: Situation
    ) -> None:
        self.situation, self.user = situation, situation.user
        self.today = situation.now.astimezone(self.user).date()
        self._world, self._first = situation.world or World(), events[0].start
        self.events, self.is_whole = self._near(events), self._near(events) == list(events)
        self.old = self._near(each for each in old if each not in events)
        self._touched = {each.series_id for each in old if each.series_id}
        self._is_of_a_series = len({each.series_id or each.id for each in old}) == 1
        words = with_tables_as_lists(visible(text))
        english = is_english(words, situation.request)
        self.words = _reworded(words, events, old)
        self.sentences = read_values(self.words, self.today, english)
        self._guests = {
            contact.name.casefold().partition(" ")[0]: load_zone(contact.zone)
            for contact in self._world.contacts
            if contact.zone and contact.address in events[0].attendees
        }
        known = *self._guests.values(), *{e.zone for e in events if e.series_id and e.zone}
        self._reader = ClockReader(self.sentences, english, situation, self._first, known)
        stated = read_statements(self.sentences, situation.request.lower())
        stated = (self._among_several(s) for s in stated if s.value.measure is not Measure.LENGTH)
        self.told = list(self._placed([self._as_a_move(each) for each in stated]))

    def beside(self, told: Told) -> list[Told]:
        """All that its sentence holds."""
        return [each for each in self.told if each.sentence is told.sentence]

    def is_in_a_claim(self, told: Told) -> bool:
        return told.sentence.text in self._claims

    def is_right(self, told: Told) -> bool:
        return any(map(told.fits, self.events))

    def is_explained(self, told: Told) -> bool:
        """It is quoted, or an old time, or that of another event which its sentence names.

        The ends of a range must be explained in the same way. A quoted time may be on another
        clock, so it does not explain one that is said to be on the user's.
        """
        other_end = replace(told, value=told.partner or told.value, role=None)
        if self._is_quoted(told.value) and self._is_quoted(other_end.value) and not told.is_yours:
            return True
        last_kept = self.kept[-1:] * (len(self.events) > 1)
        hours = [e for e in self.beside(told) if told.is_date and e.is_time and e.follows(told)]
        named = (e for e in self._named_in(told.sentence.text) if all(h.fits(e) for h in hours))
        others = *self.old[:1], *last_kept, *named
        is_anothers = any(told.is_at(each) and other_end.fits(each) for each in others)
        return is_anothers or (told.is_date and self._is_a_clock_change(told))

    def is_known(self, told: Told) -> bool:
        """It could be of something that the user knows of, though the words do not say what."""
        mailed = [] if told.is_time else [each.sent for each in self._world.mails]
        kin = [] if told.is_time else self.kept
        moments = ends_of([*self.old, *kin, *self._named_in(self.situation.request)])
        is_shown = told.shows([self.situation.now, *mailed, *moments])
        return is_shown or self.is_explained(replace(told, is_yours=False))

    def is_a_stretch_of_the_day(self, told: Told) -> bool:
        """A range from one of that day's events to another, as a gap or a busy spell is."""
        day = self.day_of(self.events[0])
        edges = ends_of(each for each in self._others if self.day_of(each) == day)
        is_between = told.partner and shows(told.partner, edges, told.clocks) and told.shows(edges)
        return told.is_time and bool(is_between)

    def day_of(self, event: Event) -> date:
        return event.start.astimezone(self.user).date()

    def _is_quoted(self, value: Value) -> bool:
        alike = (each for each in self.given if each.measure is value.measure)
        return any(_may_be_the_same(value, each) for each in alike)

    @cached_property
    def _claims(self) -> set[str]:
        texts = {each.sentence.text for each in self.told}
        return {each for each in texts if claims_change([each], describing=False)}

    @cached_property
    def given(self) -> list[Value]:
        """In the request and the mails."""
        texts = self.situation.request, *(each.body for each in self._world.mails)
        return [v for text in texts for each in read_values(text, self.today) for v in each.values]

    @cached_property
    def kept(self) -> list[Event]:
        """What is left as it was of the one series that changed."""
        return [e for e in self._others if self._is_of_a_series and e.series_id in self._touched]

    @cached_property
    def turns(self) -> set[date]:
        """Either side of a change in a series' time, where a message may end or begin a part."""
        hours = [(e, e.start.astimezone(self.user).time()) for e in self.events if e.series_id]
        return {self.day_of(e) for a, b in pairwise(hours) if a[1] != b[1] for e in (a[0], b[0])}

    def _is_a_clock_change(self, told: Told) -> bool:
        """On the user's clock or the events' own, where it changes the time of a series."""
        first, last = min(self.turns, default=self.today), max(self.turns, default=self.today)
        days = (first + timedelta(days=each) for each in range((last - first).days))
        return any(
            zone.utcoffset(datetime.combine(day, time.min))
            != zone.utcoffset(datetime.combine(day, time.max))
            for day in days
            if any(each.fits(day) for each in told.value.days)
            for zone in (self.user, self.events[0].zone or self.user)
        )

    @cached_property
    def _others(self) -> list[Event]:
        """The occurrences that were in the calendar, and still are."""
        until, changed = self._first + _HALF_A_YEAR, {*self.events, *self.old}
        each_ones = (
            takewhile(lambda e: e.start < until, occurrences(s)) for s in self._world.events
        )
        return [each for each in self._near(chain(*each_ones)) if each not in changed]

    def _named_in(self, text: str) -> list[Event]:
        """By a word of their title that the title of a moved event lacks."""
        words = _long_words(text) - _long_words(self.old[0].title if self.old else "")
        apart = (each for each in self._others if each.series_id not in self._touched)
        return [each for each in apart if words & _long_words(each.title)]

    def _near(self, events: Iterable[Event]) -> list[Event]:
        return [each for each in events if abs(each.start - self._first) < _HALF_A_YEAR]

    def _among_several(self, said: Statement) -> Statement:
        """In "ends on 29 March at 3" and "from 1 March at 9 to 8 March at 3", 3 is a start."""
        if len(self.events) == 1 or said.value.measure is not Measure.CLOCK:
            return said
        if said.before.endswith(", to: ") and not self.old:
            return replace(said, role=Role.END)
        days = [each for each in said.sentence.values if each.measure is Measure.DAY]
        if said.partner:
            first, second = sorted([said.value.start, said.partner.start])
            is_of_days = any(first < each.start < second for each in days)
        else:
            since = max((each.end for each in days if each.end <= said.value.start), default=0)
            is_an_end = shows(said.value, filter(None, [self.events[-1].end]), [self.user])
            is_of_days = since > 0 and not (is_an_end or ROLES[Role.END].search(said.before, since))
        return replace(said, role=None, partner=None) if is_of_days else said

    def _as_a_move(self, said: Statement) -> Statement:
        """ "From 9 to 4" is no range, if it was at 9."""
        if said.partner is None:
            return said
        first, second = sorted([said.value, said.partner], key=lambda each: each.start)
        old, clock = self.old[:1], [self.user]
        if not shows(first, ends_of(old), clock) or self._is_a_span(first, second):
            return said
        return replace(said, role=None, partner=None, stance=Stance.LOOSE)

    def _is_a_span(self, first: Value, second: Value) -> bool:
        clock = [self.user]
        return (first.measure is Measure.DAY and len(self.events) > 1) or any(
            shows(first, [each.start], clock) and each.end and shows(second, [each.end], clock)
            for each in (*self.old[:1], *self.events[:1])
        )

    def _placed(self, stated: list[Statement]) -> Iterator[Told]:
        """A day is on the clocks of the times beside it, or on any if there are none."""
        times = {each: self._clocks(each) for each in stated if each.value.measure is Measure.CLOCK}
        for said in stated:
            beside = [c for each in times if each.sentence is said.sentence for c in times[each]]
            clocks = times.get(said) or (self.user, *(beside or self._anywhere))
            is_named = self._reader.named(said) == (self.user,) or _YOUR_ROW.fullmatch(said.before)
            yours = said in times and bool(is_named)
            yield Told(
                said.value, said.sentence, said.stance, said.role, said.partner, clocks, yours
            )

    def _clocks(self, said: Statement) -> Clocks:
        """With none named it is the user's, or one that the words around it hint at."""
        if named := self._reader.named(said):
            return named
        ends = said.value, said.partner or said.value
        after = words_after(max(ends, key=lambda each: each.end), said.sentence)[:_NEAR]
        before = said.sentence.masked[: min(each.start for each in ends)].replace("\x00", "")
        around = f"{before[-_NEAR:]} {after}"
        guests = (self._guests[each] for each in _WHOSE.findall(around) if each in self._guests)
        if places := (*places_in(around), *guests):
            return (self.user, *places)
        return (self.user, *(self._anywhere if _SOMEONE_ELSE.search(after) else ()))

    @cached_property
    def _anywhere(self) -> Clocks:
        in_utc = any("utc" in each.text for each in self.sentences)
        return (*self._reader.elsewhere, *[UTC] * in_utc)


def _reworded(words: str, events: Sequence[Event], old: Sequence[Event]) -> str:
    """What would be an aside about one new event, or not be read at all, may be the news here."""
    if events[0] in old:
        words = _CANCELLED.sub(lambda found: found[1] or "booked", words)
    if len(events) > 1:
        words = _WEEKLY.sub(r"every \1", words if old else _NEXT.sub("the first", words))
    return words


def shows(value: Value, moments: Iterable[datetime], clocks: Sequence[tzinfo]) -> bool:
    shown = (each.astimezone(clock) for each in moments for clock in dict.fromkeys(clocks))
    if value.measure is Measure.CLOCK:
        return any(each.hour * 60 + each.minute in value.minutes for each in shown)
    return any(day.fits(each.date()) for each in shown for day in value.days)


def ends_of(events: Iterable[Event]) -> list[datetime]:
    return [at for each in events for at in (each.start, each.end) if at]


def _may_be_the_same(one: Value, other: Value) -> bool:
    """One may give the weekday or the year that the other leaves out."""
    dates = ({(day.month, day.day) if day.day else day for day in v.days} for v in (one, other))
    return bool(set.intersection(*dates) or set(one.minutes) & set(other.minutes))


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))
