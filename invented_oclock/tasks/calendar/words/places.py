"""The clocks that a place, an abbreviation or an offset stands for."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from invented_oclock.core.zones import load_zone, zone_names
from invented_oclock.grader.places import ABBREVIATIONS, AT_HOME, PLACES
from invented_oclock.tasks.calendar.zones import find_zone

OFFSET = re.compile(r"\b(?:utc|gmt) ?[-+] ?\d\d?(?::?[0-5]\d)?(?![\d:])")
Clocks = tuple[tzinfo, ...]

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_REGION = re.compile(rf"^(?:{'|'.join(_REGIONS)})/(?:\w+/)?", re.I)
_SYNONYMS = {
    "washington": "new york", "ksa": "riyadh", "bdt": "dhaka", "eastern europe": "helsinki",
    "western europe": "lisbon", "wet": "lisbon", "west": "lisbon", "pst": "los angeles",
    "australian eastern": "aest",
}  # fmt: skip
_NO_PLACES = ("center", "christmas", "easter", "reunion", "wake", "midway", "oral", "z")
# "Spanish class" names no clock.
_ADJECTIVE = re.compile(
    r"\w+(?:ish|ese|ian|dic)|(?:kenya|germa|sri lanka|south africa)n|french|czech|thai|argentine"
    r"|universal|atlantic"
)
_MOST_WORDS = 3


def named_first(words: str) -> Clocks:
    """The clocks of the zone, place or abbreviation with which the words begin."""
    if offset := OFFSET.match(words):
        zone = find_zone(offset[0].replace(" ", ""))
        return (zone,) if zone else ()
    if not words[:1].isalpha():
        return ()
    name = _name_at_the_start(_words(_REGION.sub("", words)))
    return _clocks(name) if name else ()


def places_in(text: str) -> Clocks:
    """The clocks of every place named. Short names are left out, as many are words too."""
    words = _words(text)
    names = (_name_at_the_start(words[at : at + _MOST_WORDS + 2]) for at in range(len(words)))
    return tuple(clock for name in names if len(name) > 4 for clock in _clocks(name))


def _name_at_the_start(words: list[str]) -> str:
    for size in range(_MOST_WORDS, 0, -1):
        name = " ".join(words[:size])
        if name in _zones() or name in ABBREVIATIONS:
            is_bare = _ADJECTIVE.fullmatch(name) and "time" not in words[size : size + 2]
            return "" if is_bare or name in _NO_PLACES else name
    return ""


@cache
def _clocks(name: str) -> Clocks:
    if name == "gmt":
        return UTC, load_zone("Europe/London")  # Britons say GMT all year.
    if name in _zones():
        return tuple(UTC if each == "UTC" else load_zone(each) for each in _zones()[name])
    return (timezone(timedelta(minutes=ABBREVIATIONS[name])),)


def _words(text: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z]+", unaccented)


@cache
def _zones() -> dict[str, list[str]]:
    """People write EST in summer too, so an abbreviation stands for the zones that ever use it."""
    zones = {name: list(each) for name, each in AT_HOME.items()}
    for zone in sorted(zone_names()):
        if zone.startswith(_REGIONS) and not zone.endswith(("/West", "/North", "/South")):
            zones.setdefault(zone.rpartition("/")[2].replace("_", " ").lower(), []).append(zone)
    for zone in sorted({each.zone for each in PLACES.values()}):
        seasons = {datetime(2027, month, 1, tzinfo=load_zone(zone)).tzname() for month in (1, 7)}
        for name in filter(None, seasons):
            zones.setdefault(name.lower(), []).append(zone)
    zones = {name: [place.zone] for name, place in PLACES.items()} | zones
    return zones | {name: zones[same] for name, same in _SYNONYMS.items()}
