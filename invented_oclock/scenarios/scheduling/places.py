"""The cities and offices that problems may name.

Only zones whose rules have not changed since 2016 are here. With any other, an item would measure
a model's training cutoff.
"""

import math
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal

WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
ROLLS: dict[str, Literal["following", "preceding"]] = {"next": "following", "previous": "preceding"}


@dataclass(frozen=True, slots=True, eq=False)
class City:
    name: str
    zone: str
    region: str
    latitude: int
    longitude: int
    # Dates and holidays in this file steer draws toward the hard weeks. No key depends on them.
    clock_changes: tuple[date, ...] = ()


def _dates(text: str) -> tuple[date, ...]:
    return tuple(map(date.fromisoformat, text.split()))


_US = _dates("2027-03-14 2027-11-07 2028-03-12 2028-11-05")
_EU = _dates("2027-03-28 2027-10-31 2028-03-26 2028-10-29")
_AU = _dates("2027-04-04 2027-10-03 2028-04-02 2028-10-01")
_NZ = _dates("2027-04-04 2027-09-26 2028-04-02 2028-09-24")

CITIES = (
    City("New York", "America/New_York", "the Americas", 41, -74, _US),
    City("Boston", "America/New_York", "the Americas", 42, -71, _US),
    City("Chicago", "America/Chicago", "the Americas", 42, -88, _US),
    City("Denver", "America/Denver", "the Americas", 40, -105, _US),
    City("Los Angeles", "America/Los_Angeles", "the Americas", 34, -118, _US),
    City("Phoenix", "America/Phoenix", "the Americas", 33, -112),
    City("Bogotá", "America/Bogota", "the Americas", 5, -74),
    City("Buenos Aires", "America/Argentina/Buenos_Aires", "the Americas", -35, -58),
    City("London", "Europe/London", "Europe", 52, 0, _EU),
    City("Lisbon", "Europe/Lisbon", "Europe", 39, -9, _EU),
    City("Reykjavik", "Atlantic/Reykjavik", "Europe", 64, -22),
    City("Paris", "Europe/Paris", "Europe", 49, 2, _EU),
    City("Berlin", "Europe/Berlin", "Europe", 53, 13, _EU),
    City("Vienna", "Europe/Vienna", "Europe", 48, 16, _EU),
    City("Prague", "Europe/Prague", "Europe", 50, 14, _EU),
    City("Helsinki", "Europe/Helsinki", "Europe", 60, 25, _EU),
    City("Bucharest", "Europe/Bucharest", "Europe", 44, 26, _EU),
    City("Accra", "Africa/Accra", "Africa", 6, 0),
    City("Lagos", "Africa/Lagos", "Africa", 7, 3),
    City("Johannesburg", "Africa/Johannesburg", "Africa", -26, 28),
    City("Nairobi", "Africa/Nairobi", "Africa", -1, 37),
    City("Riyadh", "Asia/Riyadh", "Asia", 25, 47),
    City("Dubai", "Asia/Dubai", "Asia", 25, 55),
    City("Karachi", "Asia/Karachi", "Asia", 25, 67),
    City("Mumbai", "Asia/Kolkata", "Asia", 19, 73),
    City("Colombo", "Asia/Colombo", "Asia", 7, 80),
    City("Kathmandu", "Asia/Kathmandu", "Asia", 28, 85),
    City("Dhaka", "Asia/Dhaka", "Asia", 24, 90),
    City("Bangkok", "Asia/Bangkok", "Asia", 14, 101),
    City("Singapore", "Asia/Singapore", "Asia", 1, 104),
    City("Tokyo", "Asia/Tokyo", "Asia", 36, 140),
    City("Perth, Australia", "Australia/Perth", "Oceania", -32, 116),
    City("Adelaide", "Australia/Adelaide", "Oceania", -35, 139, _AU),
    City("Brisbane", "Australia/Brisbane", "Oceania", -27, 153),
    City("Sydney", "Australia/Sydney", "Oceania", -34, 151, _AU),
    City("Auckland", "Pacific/Auckland", "Oceania", -37, 175, _NZ),
    City("Honolulu", "Pacific/Honolulu", "Oceania", 21, -158),
)
CITY = {city.name: city for city in CITIES}
CHANGING = tuple(city for city in CITIES if city.clock_changes)
ODD_OFFSET = tuple(CITY[name] for name in ("Mumbai", "Colombo", "Kathmandu", "Adelaide"))
WHOLE_HOUR = tuple(city for city in CITIES if city not in ODD_OFFSET)
FAR_EAST = tuple(city for city in CITIES if city.longitude > 100)
FAR_WEST = tuple(city for city in CITIES if city.longitude < -70)


@cache
def far_from(home: City, among: tuple[City, ...] = CITIES) -> tuple[City, ...]:
    """Cities far enough east or west to keep another clock."""
    return tuple(city for city in among if abs(city.longitude - home.longitude) >= 35)


@cache
def _flight_minutes(origin: City, destination: City) -> int:
    """A believable time in the air, to five minutes, from the great-circle distance."""
    a, b = math.radians(origin.latitude), math.radians(destination.latitude)
    apart = math.radians(origin.longitude - destination.longitude)
    cosine = math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(apart)
    kilometres = 6371 * math.acos(min(cosine, 1))
    return 5 * round((50 + kilometres / 14) / 5)


def flight_times(origin: City, destination: City) -> range:
    usual = _flight_minutes(origin, destination)
    return range(usual - 45, usual + 61, 5)


@cache
def flights_from(origin: City, among: tuple[City, ...] = CITIES) -> tuple[City, ...]:
    return tuple(
        city for city in far_from(origin, among) if 300 <= _flight_minutes(origin, city) <= 1020
    )


@dataclass(frozen=True, slots=True, eq=False)
class Office:
    """A place of business, and the days on which it works."""

    city: City
    weekend: tuple[str, ...] = ("SA", "SU")
    calendar: str | None = None
    calendar_name: str = ""
    holidays: tuple[date, ...] = ()

    def is_off(self, day: date) -> bool:
        """Good enough to steer a draw: only some of the calendar's holidays are listed."""
        return WEEKDAY_CODES[day.weekday()] in self.weekend or day in self.holidays

    @property
    def days(self) -> str:
        week = _WORKING_WEEKS[self.weekend]
        if self.calendar:
            return f"{week}, except {self.calendar_name}"
        return f"{week}, even on public holidays"


_WORKING_WEEKS: dict[tuple[str, ...], str] = {
    ("SA", "SU"): "Monday to Friday",
    ("FR", "SA"): "Sunday to Thursday",
    ("SU",): "Monday to Saturday",
}

_EASTER_MONDAYS = "2027-03-29 2028-04-17"
_FEDERAL = _dates(
    "2027-02-15 2027-05-31 2027-06-18 2027-07-05 2027-09-06 2027-10-11 2027-11-11 2027-11-25 "
    "2027-12-24 2027-12-31 2028-01-17 2028-06-19 2028-07-04 2028-11-10"
)


def _observing(city: str, calendar: str, name: str, holidays: str) -> Office:
    return Office(CITY[city], ("SA", "SU"), calendar, name, _dates(f"{_EASTER_MONDAYS} {holidays}"))


HOLIDAY_OFFICES = (
    Office(CITY["New York"], ("SA", "SU"), "US", "US federal holidays as observed", _FEDERAL),
    Office(CITY["Denver"], ("SA", "SU"), "US", "US federal holidays as observed", _FEDERAL),
    _observing(
        "London",
        "GB-ENG",
        "England's bank holidays",
        "2027-03-26 2027-05-03 2027-05-31 2027-08-30 2027-12-27 2028-01-03 2028-04-14",
    ),
    _observing(
        "Berlin",
        "DE",
        "Germany's nationwide public holidays",
        "2027-03-26 2027-05-06 2027-05-17 2028-04-14 2028-05-01 2028-05-25 2028-10-03",
    ),
    _observing(
        "Paris",
        "FR",
        "France's national public holidays",
        "2027-05-06 2027-07-14 2027-11-01 2027-11-11 2028-05-08 2028-08-15 2028-11-01",
    ),
    _observing(
        "Vienna",
        "AT",
        "Austria's nationwide public holidays",
        "2027-05-27 2027-10-26 2027-11-01 2027-12-08 2028-01-06 2028-06-15 2028-10-26",
    ),
    _observing(
        "Prague",
        "CZ",
        "Czech public holidays",
        "2027-03-26 2027-07-05 2027-09-28 2027-10-28 2027-11-17 2028-05-08 2028-07-06",
    ),
)
PLAIN_OFFICES = tuple(
    Office(CITY[name]) for name in ("Chicago", "Lisbon", "Nairobi", "Singapore", "Auckland")
)
OTHER_WEEK_OFFICES = (
    Office(CITY["Riyadh"], ("FR", "SA")),
    Office(CITY["Dhaka"], ("FR", "SA")),
    Office(CITY["Mumbai"], ("SU",)),
)

NAMES = (
    *("Amara", "Priya", "Tomás", "Mei", "Jonas", "Fatima", "Kofi", "Ingrid", "Ravi", "Yuki"),
    *("Omar", "Lucía", "Noah", "Zanele", "Pavel", "Hana", "Diego", "Aisha", "Liam", "Mere"),
)
