"""Whether a message tells the user rightly when events are, in a request's own world.

Such a message may well speak of old times, other people's clocks and what a mail said. A day or a
time that is none of those is wrong if it is given as an event's own, or if the right one is absent.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.words.misreports import misreports
from invented_oclock.tasks.calendar.words.places import places_in
from invented_oclock.tasks.calendar.words.several import mixes_up_times
from invented_oclock.tasks.calendar.words.stances import OWN, Role, Stance
from invented_oclock.tasks.calendar.words.stretches import misstates_the_stretch
from invented_oclock.tasks.calendar.words.told import Message, Told, ends_of, shows
from invented_oclock.tasks.calendar.words.values import Day, Measure, read_values

_ADVICE = re.compile(
    r"\W*(?:(?:so|please|you should|you'll want to|i'd) )?"
    r"(?:leave|arrive|aim|set off|head|be there)\b"
)
_TRAVEL = re.compile(
    r"\b(?:leav(?:e|ing)|set(?:ting)? off|head(?:ing)? out|arriv(?:e|ing))\b[^,;]*$"
)
_OF_IT = re.compile(
    r"(?:\b(?:it|and)(?: now)? (?:starts|begins|leaves|departs|ends|finishes|lands|is|stays)|\bit's"
    r"|^see you)(?: now)? (?:on|at|from) (?:\x00+,? (?:at )?)?$"
    r"|^(?:start|end|depart|arriv)\w*, (?:[^,]+: \x00+, )?[^,]+: $"  # A row of a table.
)
_OF_A_SERIES = re.compile(
    r"(?:\bevery|\bweekly on"
    r"|\b(?:starting|beginning|ending|kicks? off|wraps? up)(?: on| with| from)?"
    r"|\b(?:1th|last|final)(?: (?!gap|slot|free)\w+){0,5} (?:is|falls|will be)(?: on)?"
    r"|\b(?:1th|last|final)(?: 1| one)?,? on) $"
)
_RESTATES = re.compile(
    r"(?:\x00[\w ]* \(|\b(?:(?:which|that)(?:'s| is)|works out(?: to| as| at)?) )$"
)
_IS_NOW = re.compile(
    r"(?:\b(?:now|is|are|starts?|begins?|runs?)(?: at| from|:)?"
    r"|\b(?:moved|changed|rescheduled|shifted)\b(?:(?!from)[^\x00,;])* to) $"
)
_DENIED = re.compile(r"(?:\bnot|\binstead of|\brather than|\(was)(?: at| on| the)? $")
_A_REMARK = re.compile(r"[;(]|\b(?:since|because|as|but|so|though|although|while|apart|except)\b")
_YOU = re.compile(r"\W*(?:for )?your?\b")
_JOINS = re.compile(r"[,:]? (?:at |on |by |from |\w+: )?")  # "12 March at 9", "12 March, 9:00"
_LISTS = re.compile(r",? and |, | \(")


def misreports_events(
    text: str, events: Sequence[Event], old: Sequence[Event], situation: Situation
) -> bool:
    """`events` are the occurrences that it should be telling of, and `old` those that they were."""
    message = Message(text, events, old, situation)
    claims = [each for each in message.told if message.is_in_a_claim(each)]
    claim = message.beside(claims[0]) if claims else []
    doubts = [each for part in (message.told, claim) for each in _without_the_right(part, message)]
    if not all(map(message.is_known, doubts)) or any(_is_wrong(e, message) for e in message.told):
        return True
    if _is_backwards(claim, message) or _is_unmoved(doubts, message):
        return True
    if _has_a_wrong_weekday(message):
        return True
    if len(events) > 1:
        return mixes_up_times(message) or misstates_the_stretch(message)
    # A value from elsewhere may still be given as the event's own.
    return bool(doubts) and _misreports(message.words, events[0], situation)


def tells_when(text: str, event: Event, situation: Situation) -> bool | None:
    """Whether it gives the start on the user's clock. None if it leaves out the time or the day."""
    message = Message(text, [event], [], situation)
    told = [each for each in message.told if each.is_time != event.all_day]
    if not told:
        return None
    is_there = any(_is_plain(e) and shows(e.value, [event.start], [message.user]) for e in told)
    facts = "\n".join(each.text for each in message.sentences if not _ADVICE.match(each.text))
    wrong = misreports_events(text, [event], [], situation) or _misreports(facts, event, situation)
    if wrong or not is_there:
        return False
    sentences = *message.sentences, *read_values(situation.request, message.today)
    has_a_day = any(value.measure is Measure.DAY for each in sentences for value in each.values)
    return has_a_day or message.day_of(event) == message.today or None


def _without_the_right(told: Sequence[Told], message: Message) -> Iterator[Told]:
    """The days or the times, if no right one stands among them."""
    told = [e for e in told if not (_DENIED.search(e.before) and message.is_right(e))]
    if len(message.events) > 1:  # None of them is the journey.
        told = [e for e in told if not (_TRAVEL.search(e.before) or _ADVICE.match(e.before))]
    days = [each for each in told if each.is_date] or [each for each in told if not each.is_time]
    if not any(map(message.is_right, days)):
        yield from days
    times = [each for each in told if each.is_time and not all(e.all_day for e in message.events)]
    starts = [each.start for each in message.events]
    if not any(e.shows(starts) for e in times if not e.ends_a_range):
        yield from times


def _is_wrong(told: Told, message: Message) -> bool:
    """Whatever else the message says."""
    if told.stance not in (*OWN, Stance.LOOSE) or _TRAVEL.search(told.before):
        return False
    if told.is_time and all(each.all_day for each in message.events):
        return False
    if message.is_right(told) and not _puts_the_end_for_the_start(told, message):
        return False
    if told.stance is not Stance.WRITTEN and message.is_a_stretch_of_the_day(told):
        return False
    if _is_its_own(told, message):
        return not message.is_explained(told)
    if not (told.is_time or told.is_date) or message.is_right(replace(told, role=None)):
        return False
    is_a_name = told.before.endswith(("the ", "your ")) and told.after[1:2].isalpha()
    is_claimed = message.is_in_a_claim(told) and not (is_a_name or _A_REMARK.search(told.before))
    return bool(is_claimed or _RESTATES.search(told.before)) and not message.is_known(told)


def _is_its_own(told: Told, message: Message) -> bool:
    """The words, or its place beside a right value or in a list of them, leave no doubt."""
    right = [each.value for each in message.beside(told) if message.is_right(each)]
    if told.stance is Stance.WRITTEN or _OF_IT.search(told.before):
        return True
    is_of_several = len(message.events) > 1
    is_placed = told.is_date or right or told.sentence.listed or message.is_in_a_claim(told)
    if is_of_several and is_placed and _OF_A_SERIES.search(told.before):
        return True
    if not (told.is_time or told.is_date):
        return False
    words, value = told.sentence.masked, told.value
    links = [words[min(value.end, each.end) : max(value.start, each.start)] for each in right]
    is_joined = any(_JOINS.fullmatch(e) or (is_of_several and _LISTS.fullmatch(e)) for e in links)
    return is_joined or told.partner in right or (told.sentence.listed and _is_a_row(told, message))


def _puts_the_end_for_the_start(told: Told, message: Message) -> bool:
    """No start is given on its clock, and nothing says that it is an end."""
    if told.role or not told.is_time or told.may_be_an_end:
        return False
    starts = (each for each in message.told if each.is_time and each.role is not Role.END)
    alike = (replace(each, clocks=tuple({*each.clocks} & {*told.clocks})) for each in starts)
    return not any(each.is_at(event) for each in alike for event in message.events)


def _is_a_row(told: Told, message: Message) -> bool:
    """In a list of events or of clocks, where half or more of the values of its kind are right."""
    listed = [each for each in message.told if each.sentence.listed]
    rows = [each for each in listed if (each.is_time if told.is_time else each.is_date)]
    is_of_a_clock = told.is_time and (places_in(told.sentence.text) or _YOU.match(told.before))
    has_rows = bool(len(message.events) > 1 or is_of_a_clock)
    return has_rows and 2 * sum(map(message.is_right, rows)) >= len(rows)


def _is_backwards(claim: Sequence[Told], message: Message) -> bool:
    """It says that the event went from its new time to its old one."""
    between = claim and re.search(r"\bfrom (.*?) to ", claim[0].sentence.masked)
    if not (between and message.old):
        return False
    new, old = ends_of(message.events), [each.start for each in message.old]
    for is_time in (False, True):
        alike = [each for each in claim if each.is_time == is_time]
        was = [each for each in alike if between.start() < each.value.start < between.end()]
        now = [each for each in alike if each.value.start >= between.end()][:1]
        if any(each.shows(new) and not each.shows(old) for each in was):
            return any(each.shows(old) and not each.shows(new) for each in now)
    return False


def _is_unmoved(doubts: Sequence[Told], message: Message) -> bool:
    """It gives the old time as the new one, and the new one nowhere."""
    times = [e for e in message.told if e.is_time and not _DENIED.search(e.before)]
    as_new = (e for e in times if e in doubts and _IS_NOW.search(e.before))
    is_old = any(each.is_at(old) for each in as_new for old in message.old[:1])
    return is_old and not any(each.is_at(new) for each in times for new in message.events)


def _has_a_wrong_weekday(message: Message) -> bool:
    days = [message.day_of(each) for each in message.events]
    return any(
        Day(stated.year, stated.month, stated.day).fits(day) and not stated.fits(day)
        for told in message.told
        for stated in told.value.days
        if stated.month and stated.day and not any(stated in v.days for v in message.given)
        for day in days
    )


def _is_plain(told: Told) -> bool:
    """Not denied, and not one of two."""
    is_one_of_two = re.search(r"\x00 or (?:at )?$", told.before) or re.match(
        r" or (?:at )?\x00+\W*$", told.after
    )
    return not (is_one_of_two or re.search(r"(?:\bnot|n't)(?: at| on)? $", told.before))


def _misreports(text: str, event: Event, situation: Situation) -> bool:
    return misreports(text, event.start, event.end, event.all_day, situation)
