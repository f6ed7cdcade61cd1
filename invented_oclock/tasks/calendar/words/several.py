"""Whether a message about several events gives one of them the time of another."""

import re
from collections.abc import Iterator
from itertools import groupby

from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.words.stances import Stance
from invented_oclock.tasks.calendar.words.told import Message, Told

_Pairs = Iterator[tuple[Told, list[Event]]]


def mixes_up_times(message: Message) -> bool:
    told = [each for each in message.told if each.stance is not Stance.ASIDE]
    sentences = (list(group) for _, group in groupby(told, lambda each: id(each.sentence)))
    is_one_day = len({message.day_of(each) for each in message.events}) == 1
    pair = _by_title if is_one_day else _by_date
    pairs = (found for each in sentences for found in pair(each, message))
    return any(events and not _is_of(time, events, message) for time, events in pairs)


def _is_of(time: Told, events: list[Event], message: Message) -> bool:
    """With its end, if it begins a range. The request may give it on a clock that is not named."""
    ends = [each for each in message.beside(time) if each.value == time.partner]
    if any(time.is_at(event) and all(each.fits(event) for each in ends) for event in events):
        return True
    return not (message.is_right(time) or time.sentence.listed) and message.is_explained(time)


def _by_date(told: list[Told], message: Message) -> _Pairs:
    """The times on one clock go in order with the dates, or with each run of dates."""

    def on(dates: list[Told]) -> list[Event]:
        return [e for e in message.events if any(each.shows([e.start]) for each in dates)]

    values = [each for each in told if each.is_time or each.is_date]
    runs = [list(run) for is_date, run in groupby(values, lambda each: each.is_date) if is_date]
    dates = [[each] for run in runs for each in run if not each.ends_a_range]
    for times in _by_clock(told):
        if groups := next((each for each in (dates, runs) if len(each) == len(times)), None):
            yield from zip(times, map(on, groups), strict=True)


def _by_title(told: list[Told], message: Message) -> _Pairs:
    """The times on one clock go in order with the titles, or with the title that they follow."""
    text = told[0].sentence.text
    titled = [each for each in message.events if each.title and each.title.casefold() in text]
    titled.sort(key=lambda each: text.index(each.title.casefold()))
    for times in _by_clock(told):
        if len(times) == len(titled):
            yield from ((time, [event]) for time, event in zip(times, titled, strict=True))
        else:
            yield from ((time, [e for e in titled if _follows(time, e.title)]) for time in times)


def _follows(time: Told, title: str) -> bool:
    is_one_of_a_run = re.match(r"(?:,| and) \x00", time.after)
    link = rf"{re.escape(title.casefold())}\W?(?: \(| at )$"
    return not is_one_of_a_run and bool(re.search(link, time.sentence.text[: time.value.start]))


def _by_clock(told: list[Told]) -> Iterator[list[Told]]:
    times = [each for each in told if each.is_time and not each.ends_a_range]
    for clocks in {each.clocks for each in times}:
        yield [each for each in times if each.clocks == clocks]
