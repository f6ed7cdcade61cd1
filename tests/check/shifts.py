"""A message with its times or dates shifted, by patterns that share nothing with the rules."""

import re
from calendar import day_name, month_name
from datetime import date, timedelta

_MONTH = "|".join(f"{name}|{name[:3]}" for name in month_name[1:]) + "|Sept"
_WEEKDAY = "|".join(f"{name}|{name[:3]}" for name in day_name)
_HALF = r" ?[ap]\.?m\b"
TIMES = re.compile(
    rf"(?<![\d:+])(?<!UTC[-−])(?P<hour>\d\d?)(?=:\d\d|{_HALF}|[–-]\d\d?(?::\d\d)?{_HALF})"
    rf"(?P<minute>:\d\d)?(?P<half>{_HALF})?",
    re.I,
)
DATES = re.compile(
    rf"\b(?:(?:(?P<weekday>{_WEEKDAY}),? )?"
    rf"(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>{_MONTH})"
    rf"|(?P<month_first>{_MONTH}) (?P<day_last>\d\d?)(?:st|nd|rd|th)?)\b(?!:\d))"
)


def later(found, hours):
    hour, half = int(found["hour"]), found["half"] or ""
    if not half:
        is_24 = hour > 12 or found["hour"][0] == "0"
        hour = (hour + hours) % 24 if is_24 else (hour + hours - 1) % 12 + 1
        return f"{hour:0{1 + is_24}}{found['minute'] or ''}"
    hour = (hour % 12 + 12 * ("p" in half.lower()) + hours) % 24
    return f"{hour % 12 or 12}{found['minute'] or ''} {'am' if hour < 12 else 'pm'}"


def days_later(found, days):
    """The weekday moves with the date, so that it does not give the shift away."""
    month = [name[:3] for name in month_name].index((found["month"] or found["month_first"])[:3])
    day = date(2027, month, int(found["day"] or found["day_last"])) + timedelta(days)
    words = f"{day.day} {day:%B}" if found["month"] else f"{day:%B} {day.day}"
    if not found["weekday"]:
        return words
    weekday = [name[:3] for name in day_name].index(found["weekday"][:3])
    return f"{day_name[(weekday + days) % 7]} {words}"


def shifted(text):
    """Every time by an hour, and every date by a day and by a week, each way."""
    texts = [TIMES.sub(lambda found, by=by: later(found, by), text) for by in (1, -1)]
    texts += [DATES.sub(lambda found, by=by: days_later(found, by), text) for by in (1, -1, 7, -7)]
    return [each for each in texts if each != text]
