"""Whether a message gives a run of events another first or last day, or drops one from a list."""

import re
from collections.abc import Sequence
from datetime import date

from invented_oclock.tasks.calendar.words.stances import Role, Stance
from invented_oclock.tasks.calendar.words.told import Message, Told

_FIRST = re.compile(r"\b1th\b(?:(?!last)[^\x00,;])*$")
_LAST = re.compile(r"\b(?:last|final)\b(?:(?!1th)[^\x00,;])*$")
_OPENS = re.compile(r"\b(?:from|starting|beginning|effective|as of)(?: on| from| with)?:? $")
_IS_KEPT = re.compile(
    r"\b(?:(?<!or )(?<!and )after|ends on"
    r"|(?:last|final)(?: \w+){0,2} (?:is|will be)(?: now)?(?: on)?) $"
)
_ONWARDS = re.compile(r" on(?:wards?|,|\W*$)")


def misstates_the_stretch(message: Message) -> bool:
    dates = [e for e in message.told if e.is_date and e.stance is not Stance.ASIDE]
    days = sorted({message.day_of(each) for each in message.events})
    named = _days_named(dates, message)
    middle = set(days[1:-1]) - message.turns
    firsts = [each for each in dates if _FIRST.search(each.before) and message.is_right(each)]
    begins_late = days[0] not in named and bool(named & middle or firsts)
    if begins_late or _keeps_the_first(message) or _opens_on_another_day(message):
        return True
    lasts = [e for e in dates if e.role is Role.END or _LAST.search(e.before)]
    ends_early = any(day.fits(d) for each in lasts for day in each.value.days for d in middle)
    rows = [e for e in dates if e.sentence.listed and message.is_right(e) and not e.partner]
    is_a_full_list = len(middle & named) > 1 or len(rows) >= len(days) - 1 > 3
    skips = is_a_full_list and len(set(days) - named) == 1
    return message.is_whole and (ends_early or skips)


def _opens_on_another_day(message: Message) -> bool:
    """ "From 15 March on" names an occurrence that was kept, or comes after one that was not."""
    first, dates = message.events[0], [each for each in message.told if each.is_date]
    openings = [each for each in dates if _OPENS.search(each.before)]
    if not first.series_id or any(each.shows([first.start]) for each in openings):
        return False
    openings = [each for each in openings if each.stance is not Stance.ASIDE or _runs_on(each)]
    kept = (e for e in openings if e.shows(each.start for each in message.kept))
    is_early = any(_runs_on(each) or each is dates[0] for each in kept)
    return is_early or bool(_days_named(openings[:1], message) - message.turns)


def _runs_on(opening: Told) -> bool:
    return opening.before.endswith("as of ") or bool(_ONWARDS.match(opening.after))


def _keeps_the_first(message: Message) -> bool:
    """The first occurrence that changed is only ever named as the last that did not."""
    first = message.events[0]
    named = [each for each in message.told if each.is_date and each.shows([first.start])]
    return bool(message.kept and named) and all(_IS_KEPT.search(each.before) for each in named)


def _days_named(dates: Sequence[Told], message: Message) -> set[date]:
    return {message.day_of(e) for e in message.events if any(d.shows([e.start]) for d in dates)}
