"""A situation as JSON: `now`, `user_zone`, `request` and `expect`."""

from datetime import date, datetime
from typing import Any, assert_never

from invented_oclock.core.bookings import Ask, Book, BookAllDay, Expectation, Missing, Situation
from invented_oclock.core.items import Item
from invented_oclock.files.fields import one_of, read_choice, read_truth, wrong
from invented_oclock.files.rows import Row
from invented_oclock.tasks.calendar.tools.times import Unreadable, read_iso
from invented_oclock.tasks.calendar.zones import find_zone


def read_situation(row: Row) -> Situation:
    now, zone, request = (
        _instant(row, "now"),
        row.fields.get("user_zone"),
        row.fields.get("request"),
    )
    if not isinstance(zone, str) or find_zone(zone) is None:
        raise wrong(row, "user_zone", "an IANA time zone, such as Europe/Berlin")
    if not isinstance(request, str):
        raise wrong(row, "request", "the user's words, in quotes")
    expect = row.fields.get("expect")
    if not isinstance(expect, dict):
        raise wrong(row, "expect", 'an object whose "action" is book or ask')
    inner = Row(row.place, {f"expect.{name}": value for name, value in expect.items()})
    return Situation(now, zone, request, _expectation(inner))


def situation_fields(situation: Situation) -> dict[str, Any]:
    return {
        "now": situation.now.isoformat(),
        "user_zone": situation.user_zone,
        "request": situation.request,
        "expect": _expectation_fields(situation.expect),
    }


def _expectation_fields(expect: Expectation) -> dict[str, Any]:
    match expect:
        case Book(start, end):
            return {"action": "book", "start": start.isoformat(), "end": end.isoformat()}
        case BookAllDay(first, last):
            days = {"first_day": first.isoformat(), "last_day": last.isoformat()}
            return {"action": "book", "all_day": True} | days
        case Ask(missing, about, known):
            extras = {"about": list(about), "start": known and known.isoformat()}
            given = {name: value for name, value in extras.items() if value}
            return {"action": "ask", "missing": missing.value} | given
    assert_never(expect)


def _expectation(row: Row) -> Expectation:
    action = row.fields.get("expect.action")
    if action == "ask":
        return _ask(row)
    if action != "book":
        raise wrong(row, "expect.action", "book or ask")
    if read_truth(row, "expect.all_day"):
        first, last = _day(row, "expect.first_day"), _day(row, "expect.last_day")
        if last < first:
            raise wrong(row, "expect.last_day", "the first day or later")
        return BookAllDay(first, last)
    start, end = _instant(row, "expect.start"), _instant(row, "expect.end")
    if end.timestamp() < start.timestamp():
        raise wrong(row, "expect.end", "the start or later")
    return Book(start, end)


def _ask(row: Row) -> Ask:
    missing = read_choice(row, "expect.missing", Missing)
    if missing is None:
        raise wrong(row, "expect.missing", one_of(Missing))
    about = row.fields.get("expect.about") or []
    if not isinstance(about, list) or not all(isinstance(each, str) for each in about):
        raise wrong(row, "expect.about", 'a list of words, such as ["invoice date"]')
    start = None if row.fields.get("expect.start") is None else _instant(row, "expect.start")
    return Ask(missing, tuple(about), start)


def _instant(row: Row, name: str) -> datetime:
    moment = _parsed(row, name)
    if not isinstance(moment, datetime) or moment.tzinfo is None:
        raise wrong(row, name, "a time with an offset, such as 2027-03-09T09:10:00-06:00")
    return moment


def _day(row: Row, name: str) -> date:
    day = _parsed(row, name)
    if day is None or isinstance(day, datetime):
        raise wrong(row, name, "a date, such as 2027-03-09")
    return day


def _parsed(row: Row, name: str) -> date | None:
    try:
        value = read_iso(row.fields.get(name))
    except Unreadable:
        return None
    return value if 2 < value.year < 9998 else None


def situation_of(item: Item) -> Situation:
    return read_situation(Row(item.id, {**item.context, "request": item.prompt}))
