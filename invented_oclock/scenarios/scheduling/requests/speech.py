"""How people say days, times and lengths to an assistant: briefly, and with no year."""

from dataclasses import replace
from datetime import date, time

from invented_oclock.scenarios.scheduling import kinds
from invented_oclock.scenarios.scheduling.kinds import MONTHS, WEEKDAYS, FactKind, WritingStyle

_LENGTHS = {60: "an hour", 90: "an hour and a half", 120: "2 hours", 180: "3 hours"}
_AHEAD = ("today", "tomorrow", "the day after tomorrow")


def _say_day(day: date, style: WritingStyle) -> str:
    month, weekday = MONTHS[day.month - 1], WEEKDAYS[day.weekday()]
    if style.month_first:
        return f"{weekday}, " * style.weekday + f"{month} {day.day}"
    return f"{weekday} " * style.weekday + f"{day.day} {month}"


def _say_time(clock: time, style: WritingStyle) -> str:
    if clock == time(12):
        return "noon"
    in_full = kinds.say_clock(clock, style)
    return in_full.replace(":00", "") if style.half_days else in_full


DAY = replace(kinds.DATE, say=_say_day)
TIME = replace(kinds.CLOCK, say=_say_time)
MONTH = replace(kinds.MONTH, say=lambda first, _: MONTHS[first.month - 1])
LENGTH = replace(kinds.MINUTES, say=lambda minutes, _: _LENGTHS.get(minutes, f"{minutes} minutes"))
DAYS_AHEAD: FactKind[int] = FactKind(
    "relative day", lambda days, _: _AHEAD[days], lambda _: "soon", str, int
)
