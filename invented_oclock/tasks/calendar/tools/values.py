"""A recurrence, a list of people or a scope, in the forms that tools take them."""

import re
from typing import Any

from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.operations import Reach
from invented_oclock.tasks.calendar.tools.arguments import is_unset
from invented_oclock.tasks.calendar.tools.names import has_word, words_of
from invented_oclock.tasks.calendar.tools.paths import leaves, value_at

_IN_WORDS = {
    "daily|every day": "FREQ=DAILY",
    "weekly|every week": "FREQ=WEEKLY",
    "biweekly|fortnightly": "FREQ=WEEKLY;INTERVAL=2",
    "weekdays|every weekday": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "monthly|every month": "FREQ=MONTHLY",
    "yearly|annually|every year": "FREQ=YEARLY",
}
_LINE = re.compile(r"(?:RRULE|EXRULE|RDATE|EXDATE)[:;]", re.I)
_PART = re.compile(r"FREQ|INTERVAL|COUNT|UNTIL|WKST|BY[A-Z]+")
_GRAPH_TYPE = re.compile(r"(absolute|relative)?(daily|weekly|monthly|yearly)", re.I)
_GRAPH_INDEX = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_ADDRESS = "email | emailAddress.address | address | emailAddress | id | name | displayName"


class UnknownForm(Exception):
    """The tool may take this value, and we cannot tell what it means. The text says which."""


def read_recurrence(value: Any) -> tuple[str, ...]:
    """As lines of RFC 5545."""
    if all(is_unset(each) for _, each in leaves(value)):
        return ()
    if isinstance(value, list):
        return tuple(line for each in value for line in read_recurrence(each))
    if isinstance(value, dict):
        parts = _graph_parts(value) if "pattern" in value else _own_parts(value)
        rule = ";".join(f"{name}={_part(name, each)}" for name, each in parts.items() if each)
        return (f"RRULE:{rule}",) if rule else ()
    lines = [line.strip() for line in str(value).strip().splitlines()]
    return tuple(map(_line, lines))


def _line(text: str) -> str:
    if _LINE.match(text):
        return text
    if "FREQ=" in text.upper():
        return f"RRULE:{text}"
    for words, rule in _IN_WORDS.items():
        if re.fullmatch(words, text, re.I):
            return f"RRULE:{rule}"
    raise UnknownForm(f"the recurrence {shown(text)}")


def _own_parts(value: dict[str, Any]) -> dict[str, Any]:
    parts = {name.upper(): each for name, each in value.items() if not is_unset(each)}
    parts = {"FREQ" if name == "FREQUENCY" else name: each for name, each in parts.items()}
    if not all(map(_PART.fullmatch, parts)):
        raise UnknownForm(f"the recurrence {shown(value)}")
    return parts


def _graph_parts(value: dict[str, Any]) -> dict[str, Any]:
    """Microsoft Graph's patternedRecurrence."""

    def at(path: str) -> Any:
        return value_at(value, path)

    kind, days = _GRAPH_TYPE.fullmatch(str(at("pattern.type"))), at("pattern.daysOfWeek") or []
    if not kind or not isinstance(days, list):
        raise UnknownForm(f"the recurrence {shown(value)}")
    form, frequency = (kind[1] or "").lower(), kind[2].upper()
    parts = {"FREQ": frequency, "INTERVAL": at("pattern.interval")}
    if form == "relative" or frequency == "WEEKLY":
        parts["BYDAY"] = [str(day)[:2] for day in days]
        parts["WKST"] = str(at("pattern.firstDayOfWeek") or "sunday")[:2]
    if form == "relative":
        parts["BYSETPOS"] = _GRAPH_INDEX.get(str(at("pattern.index")), 1)
    return parts | {
        "BYMONTHDAY": form == "absolute" and at("pattern.dayOfMonth"),
        "BYMONTH": frequency == "YEARLY" and at("pattern.month"),
        "COUNT": at("range.type") == "numbered" and at("range.numberOfOccurrences"),
        "UNTIL": at("range.type") == "endDate" and at("range.endDate"),
    }


def _part(name: str, value: Any) -> str:
    if isinstance(value, list):
        return ",".join(_part(name, each) for each in value)
    text = f"{value:g}" if isinstance(value, float) else str(value).upper()
    return re.sub("[-:]", "", text) if name == "UNTIL" else text


def read_people(value: Any) -> tuple[str, ...]:
    """Mail addresses, or names where there are none."""
    if is_unset(value):
        return ()
    if isinstance(value, list):
        return tuple(person for each in value for person in read_people(each))
    person = value_at(value, _ADDRESS) if isinstance(value, dict) else value
    if not isinstance(person, str):
        raise UnknownForm(f"the attendee {shown(value)}")
    listed = (each.strip() for each in re.split("[,;]", person))
    return tuple(re.sub(r".*<(.+)>", r"\1", each) for each in listed if each)


def read_reach(value: Any) -> Reach:
    words = words_of(str(value))
    if has_word("following|future|onwards?|subsequent", words):
        return Reach.FOLLOWING
    if has_word("all|series|entire|whole", words):
        return Reach.ALL
    if value is None or has_word("this|single|one|only|instance|occurrence", words):
        return Reach.THIS
    raise UnknownForm(f"the scope {shown(value)}")


def is_cancelled(status: Any) -> bool:
    """From a status, or from a flag such as Graph's `isCancelled`."""
    if status is True or re.fullmatch("cancell?ed|deleted", str(status), re.I):
        return True
    stands = "confirmed|tentative|active|scheduled|booked|accepted|busy|free"
    if is_unset(status) or re.fullmatch(stands, str(status), re.I):
        return False
    raise UnknownForm(f"the status {shown(status)}")
