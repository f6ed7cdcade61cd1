"""Values as people say them to an assistant, which only mean something given today's date."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from invented_oclock.scenarios.scheduling.readback import kinds
from invented_oclock.scenarios.scheduling.readback.errors import UnreadablePrompt
from invented_oclock.scenarios.scheduling.readback.kinds import MONTHS, WEEKDAYS

_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "the day after tomorrow": 2}
_HOURS_IN_WORDS = {"an hour and a half": "90", "an hour": "60"}
_MONTH = f"(?:{'|'.join(MONTHS)})"
_DAY = f"(?:(?:{'|'.join(WEEKDAYS)}),? )?(?:[1-9][0-9]? {_MONTH}|{_MONTH} [1-9][0-9]?)"
# Further off than this, a date with no year could fairly belong to either of two years.
_HORIZON_DAYS = 92
# Before this hour, "tomorrow" can mean the day that has already begun.
_DAWN = 5


@dataclass(frozen=True, slots=True)
class Spoken:
    """`spell` takes the text and the user's clock, and raises ValueError if they fix no value."""

    pattern: str
    spell: Callable[[str, datetime], str]


def user_clock(context: Mapping[str, Any] | None) -> tuple[datetime, str]:
    """What the user's clock shows, and its zone."""
    try:
        zone = (context or {})["user_zone"]
        now = datetime.fromisoformat((context or {})["now"])
        local = now.astimezone(ZoneInfo(zone)) if now.tzinfo else now
    except (KeyError, TypeError, ValueError):
        raise UnreadablePrompt(
            'A request needs a context with a valid "now" and "user_zone".'
        ) from None
    return local.replace(tzinfo=None), zone


def _day(text: str, now: datetime, direction: int) -> str:
    *_, first, second = text.split()
    day, month = (first, second) if first.isdigit() else (second, first)
    passed = direction * ((MONTHS.index(month) + 1 - now.month) or (int(day) - now.day)) < 0
    year = now.year + direction * passed
    value = kinds.DATE.spell(f"{text} {year}")
    if abs((date.fromisoformat(value) - now.date()).days) > _HORIZON_DAYS:
        raise ValueError(f"{text} is too far from today to go without a year")
    return value


def _month(text: str, now: datetime) -> str:
    return _day(f"1 {text}", now, 1)[:7]


def _ahead(text: str, now: datetime) -> str:
    if now.hour < _DAWN:
        raise ValueError(f'in the small hours, "{text}" could be either of two days')
    return str(_DAYS_AHEAD[text])


def _time(text: str, _now: datetime) -> str:
    if text == "noon":
        return "12:00"
    return kinds.TIME.spell(re.sub(r"^(\d+) ", r"\1:00 ", text))


def _minutes(text: str, _now: datetime) -> str:
    return _HOURS_IN_WORDS.get(text) or kinds.LENGTH.spell(text)


def _as_written(kind: kinds.ReadKind) -> Spoken:
    return Spoken(kind.exact, lambda text, _now: kind.spell(text))


COMING_DAY = Spoken(_DAY, partial(_day, direction=1))
PAST_DAY = Spoken(_DAY, partial(_day, direction=-1))
COMING_MONTH = Spoken(_MONTH, _month)
AHEAD = Spoken("|".join(_DAYS_AHEAD), _ahead)
TIME = Spoken(f"{kinds.TIME.exact}|[1-9][0-9]? (?:am|pm|AM|PM)|noon", _time)
LENGTH = Spoken("|".join((*_HOURS_IN_WORDS, kinds.LENGTH.exact)), _minutes)
COUNT = _as_written(kinds.COUNT)
CITY = _as_written(kinds.CITY)
NTH_WEEKDAY = _as_written(kinds.NTH_WEEKDAY)
