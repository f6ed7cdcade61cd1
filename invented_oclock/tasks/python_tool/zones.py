"""The functions that sandboxed code may call on the host. Their errors go back to that code."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from invented_oclock.core.zones import load_zone, zone_names

_LONGEST = 64


def convert_time(local: object, from_zone: object, to_zone: object) -> datetime:
    return _placed(local, from_zone).astimezone(_zone(to_zone)).replace(tzinfo=None)


def utc_offset(local: object, zone: object) -> timedelta | None:
    return _placed(local, zone).utcoffset()


def _placed(local: object, name: object) -> datetime:
    if isinstance(local, str):
        local = datetime.fromisoformat(local[:_LONGEST])
    if not isinstance(local, datetime) or local.tzinfo:
        raise TypeError("local must be a datetime with no tzinfo, or its ISO text")
    moment = local.replace(tzinfo=_zone(name))
    if moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset():
        raise ValueError(f"the clocks in {name} skip or repeat {local}")
    return moment


def _zone(name: object) -> ZoneInfo:
    if not isinstance(name, str):
        raise TypeError('a zone must be an IANA name, such as "Europe/Paris"')
    # Only a listed name becomes a path.
    if name not in zone_names():
        raise ValueError(f'{name[:_LONGEST]!r} is not an IANA zone name, such as "Europe/Paris"')
    return load_zone(name)
