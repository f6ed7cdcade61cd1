"""The clock that words put a time on: "your time", "in Lisbon", "EST", "UTC+2"."""

import re
import unicodedata
from datetime import UTC, tzinfo
from functools import cache
from itertools import pairwise

from invented_oclock.core.zones import load_zone, zone_names
from invented_oclock.tasks.calendar.zones import find_zone

OFFSET = re.compile(r"\b(?:utc|gmt) ?[-+] ?\d\d?(?::?[0-5]\d)?(?![\d:])")
Clocks = tuple[tzinfo, ...]

# Places and abbreviations that no zone is named after. People write EST in summer too, so an
# abbreviation stands for its region's clock. Some stand for several.
_ALIASES = {
    "America/New_York": "et est edt eastern boston washington miami atlanta nyc ny",
    "America/Chicago": "ct cst cdt central dallas houston austin",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst arizona",
    "America/Los_Angeles": "pt pst pdt pacific seattle california la",
    "America/Bogota": "cot colombia",
    "America/Argentina/Buenos_Aires": "art argentina",
    "America/Halifax": "ast adt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst hawaii",
    "Europe/London": "bst uk british",
    "Europe/Lisbon": "wet west portugal",
    "Europe/Dublin": "ist ireland",
    "Europe/Paris": "cet cest france germany austria spain italy munich",
    "Europe/Helsinki": "eet eest finland romania",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat nigeria",
    "Africa/Johannesburg": "sast",
    "Africa/Nairobi": "eat kenya",
    "Asia/Riyadh": "ast saudi ksa",
    "Asia/Dubai": "gst uae gulf",
    "Asia/Jerusalem": "ist idt",
    "Asia/Karachi": "pkt pakistan",
    "Asia/Kolkata": "ist india mumbai delhi bangalore bengaluru",
    "Asia/Kathmandu": "npt nepal",
    "Asia/Dhaka": "bst bdt bangladesh",
    "Asia/Bangkok": "ict thailand",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "cst china beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst korea",
    "Asia/Tokyo": "jst japan",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aest aedt aet",
    "Pacific/Auckland": "nzst nzdt nzt nz",
}
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_LONG_NAMES = (
    (re.compile(r"central europe\w*"), "cet"),
    (re.compile(r"eastern europe\w*"), "eet"),
    (re.compile(r"western europe\w*"), "wet"),
    (re.compile(r"australian eastern"), "aest"),
    (re.compile(r"australian central"), "acst"),
    (re.compile(r"australian western"), "awst"),
    (re.compile(r"^(?:africa|america|asia|atlantic|australia|europe|pacific)/(?:\w+/)?"), ""),
)


def named_first(words: str) -> Clocks:
    """The clocks of the zone, place or abbreviation with which the words begin."""
    if offset := OFFSET.match(words):
        zone = find_zone(offset[0].replace(" ", ""))
        return (zone,) if zone else ()
    for pattern, short in _LONG_NAMES:
        words = pattern.sub(short, words)
    first = _words(words)[:2] if words[:1].isalpha() else []
    if first[:1] in (["utc"], ["gmt"]):
        # Britons say GMT all year.
        return (UTC, load_zone("Europe/London")) if first[0] == "gmt" else (UTC,)
    names = _places().get(" ".join(first)) or _places().get(" ".join(first[:1]), [])
    return tuple(map(load_zone, names))


def places_in(text: str) -> Clocks:
    """The clocks of every place named. Short names are left out: "eat" and "art" are words."""
    words = _words(text)
    names = [*(word for word in words if len(word) > 4), *map(" ".join, pairwise(words))]
    return tuple(load_zone(zone) for name in names for zone in _places().get(name, ()))


def _words(text: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z]+", unaccented)


@cache
def _places() -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for zone in sorted(zone_names()):
        if zone.startswith(_REGIONS) and not zone.endswith(("/West", "/North", "/South")):
            places.setdefault(zone.rpartition("/")[2].replace("_", " ").lower(), []).append(zone)
    for zone, names in _ALIASES.items():
        for name in names.split():
            places.setdefault(name, []).append(zone)
    for word in ("center", "christmas", "easter", "reunion", "wake", "midway", "oral"):
        del places[word]
    return places
