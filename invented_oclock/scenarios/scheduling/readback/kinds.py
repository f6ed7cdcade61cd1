"""The kinds of value that a prompt may state: their exact, vague and canonical spellings."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time

_CITIES_BY_REGION = {
    "Africa": ("Accra", "Addis Ababa", "Johannesburg", "Lagos", "Nairobi"),
    "America": ("Chicago", "Denver", "Detroit", "Lima", "Los Angeles", "New York", "Phoenix"),
    "America/Argentina": ("Buenos Aires",),
    "Asia": (
        *("Bangkok", "Colombo", "Dhaka", "Dubai", "Jakarta", "Karachi", "Kathmandu"),
        *("Manila", "Riyadh", "Seoul", "Singapore", "Tokyo"),
    ),
    "Atlantic": ("Reykjavik",),
    "Australia": ("Adelaide", "Brisbane", "Melbourne", "Sydney"),
    "Europe": (
        *("Berlin", "Bucharest", "Helsinki", "Lisbon", "London", "Madrid", "Paris", "Prague"),
        *("Vienna", "Vilnius", "Warsaw"),
    ),
    "Pacific": ("Auckland", "Honolulu"),
}

ZONES = {
    **{
        city: f"{region}/{city.replace(' ', '_')}"
        for region, cities in _CITIES_BY_REGION.items()
        for city in cities
    },
    "Albuquerque": "America/Denver",
    "Atlanta": "America/New_York",
    "Bogotá": "America/Bogota",
    "Boston": "America/New_York",
    "Delhi": "Asia/Kolkata",
    "Doha": "Asia/Qatar",
    "Mumbai": "Asia/Kolkata",
    "Nashville": "America/Chicago",
    "Perth, Australia": "Australia/Perth",
    "Seville": "Europe/Madrid",
}

CALENDARS = {
    "even on public holidays": None,
    "except Austria's nationwide public holidays": "AT",
    "except Czech public holidays": "CZ",
    "except England's bank holidays": "GB-ENG",
    "except France's national public holidays": "FR",
    "except Germany's nationwide public holidays": "DE",
    "except US federal holidays as observed": "US",
}


# Spelled out because the `calendar` module follows the locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_WEEKS = {"week": 1, "other week": 2, "two weeks": 2, "three weeks": 3, "four weeks": 4}
_HOURS = {
    "am": (range(1, 13), 0),
    "pm": (range(1, 13), 12),
    "noon": ((12,), 12),
    "in the morning": (range(1, 12), 0),
    "in the afternoon": ((12, 1, 2, 3, 4, 5), 12),
}
_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_MONTH = f"(?:{'|'.join(MONTHS)})"
_NUMBER = "[1-9][0-9]*"
_YEAR = "[0-9]{4}"


@dataclass(frozen=True, slots=True)
class ReadKind:
    """`spell` raises ValueError for text that fits `exact` and yet names no single value."""

    exact: str
    vague: str
    spell: Callable[[str], str]


def weekday_code(name: str) -> str:
    return name[:2].upper()


def _date(text: str) -> str:
    *weekday, first, second, year = text.replace(",", "").split()
    day, month = (first, second) if first.isdigit() else (second, first)
    value = date(int(year), MONTHS.index(month) + 1, int(day))
    actual = WEEKDAYS[value.weekday()]
    if weekday and weekday != [actual]:
        raise ValueError(f"{value} is a {actual}")
    return value.isoformat()


def _month(text: str) -> str:
    month, year = text.split()
    return f"{year}-{MONTHS.index(month) + 1:02}"


def _time(text: str) -> str:
    clock, _, half = text.lower().partition(" ")
    hour, minute = map(int, clock.split(":"))
    if half:
        hours, offset = _HOURS[half]
        if hour not in hours or (half == "noon" and minute):
            raise ValueError(f"{text} is no time of day")
        hour = hour % 12 + offset
    elif 1 <= hour <= 12 and not clock.startswith("0"):
        raise ValueError(f"{text} could be before or after noon")
    return time(hour, minute).isoformat("minutes")


def _minutes(text: str) -> str:
    parts = re.findall(r"(\d+) ([hm])", text)
    return str(sum(int(number) * (60 if unit == "h" else 1) for number, unit in parts))


def _nth_weekday(text: str) -> str:
    _, ordinal, weekday = text.split()
    return f"{_ORDINALS[ordinal]}{weekday_code(weekday)}"


DATE = ReadKind(
    f"(?:{_WEEKDAY},? )?(?:{_NUMBER} {_MONTH}|{_MONTH} {_NUMBER},) {_YEAR}",
    f"a day in {_MONTH} {_YEAR}",
    _date,
)
MONTH = ReadKind(f"{_MONTH} {_YEAR}", f"the (?:first|second) half of {_YEAR}", _month)
TIME = ReadKind(
    f"[0-9][0-9]?:[0-9][0-9](?: (?:AM|PM|{'|'.join(_HOURS)}))?",
    "some point in the (?:morning|afternoon|evening|small hours)",
    _time,
)
LENGTH = ReadKind(
    f"{_NUMBER} hours?(?: {_NUMBER} minutes?)?|{_NUMBER} minutes?",
    "a (?:good|little) while",
    _minutes,
)
COUNT = ReadKind(_NUMBER, "(?:quite )?a few", str)
CITY = ReadKind("|".join(ZONES), "a city in (?:Africa|Asia|Europe|Oceania|the Americas)", str)
EVERY = ReadKind(
    f"every (?:{'|'.join(_WEEKS)})",
    "at regular intervals",
    lambda text: str(_WEEKS[text.removeprefix("every ")]),
)
NTH_WEEKDAY = ReadKind(
    f"the (?:{'|'.join(_ORDINALS)}) {_WEEKDAY}", f"one particular {_WEEKDAY}", _nth_weekday
)
# The currency is a term, so that every sum in a prompt has to be in the same one.
MONEY = ReadKind(
    r"(?P<currency>A?\$|€|£)[0-9]{1,3}(?:,[0-9]{3})*\.[0-9]{2}",
    "a fairly (?:large|small) sum",
    lambda text: re.sub(r"[^0-9.]", "", text),
)
PERCENT = ReadKind(r"[0-9]+(?:\.[0-9]+)?%", "a few percent", lambda text: text.removesuffix("%"))

TERMS = {
    "city": CITY.exact,
    "count": _NUMBER,
    "week": f"{_WEEKDAY} to {_WEEKDAY}, (?:{'|'.join(CALENDARS)})",
    "weekdays": f"{_WEEKDAY}(?:(?:, {_WEEKDAY})* and {_WEEKDAY})?",
}
