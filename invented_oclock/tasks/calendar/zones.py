"""Time zones by IANA name, Windows name or offset."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache

from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from invented_oclock.core.zones import load_zone, zone_names

_UTC = re.compile(r"z|(?:etc/)?(?:utc|uct|gmt[+-]?0?|zulu|universal)|coordinated universal time")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?")


def find_zone(name: str) -> tzinfo | None:
    """Every name for UTC gives `datetime.UTC`. None if there is no such zone."""
    folded = name.strip().lower()
    if _UTC.fullmatch(folded):
        return UTC
    if offset := _OFFSET.fullmatch(folded):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    key = _keys().get(folded)
    return None if key is None else load_zone(key)


@cache
def _keys() -> dict[str, str]:
    windows = {name.lower(): key for name, key in WINDOWS_TO_OLSON.items()}
    return windows | {key.lower(): key for key in zone_names()}
