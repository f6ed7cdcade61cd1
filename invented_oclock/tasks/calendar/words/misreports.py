"""Whether a message gives an event another day or time than the calendar holds."""

from datetime import datetime

from invented_oclock.core.bookings import Situation
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import split_thinking
from invented_oclock.grader.markup import plain
from invented_oclock.grader.scan import scan
from invented_oclock.tasks.calendar.zones import find_zone


def misreports(
    text: str, start: datetime, end: datetime | None, all_day: bool, situation: Situation
) -> bool:
    """`end` is None if the tool takes none. An all-day event ends at the midnight after it."""
    first = start.astimezone(find_zone(situation.user_zone)).date().isoformat()
    dates = scan(plain(split_thinking(text)[1]), AnswerType.DATE)[1]
    return bool(dates) and not any(each.fits(first) for each in dates)
