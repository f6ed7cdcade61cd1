"""Which arguments could change when an event is, how often, on which calendar or with whom."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from invented_oclock.tasks.calendar.tools.names import has_word, words_of
from invented_oclock.tasks.calendar.tools.paths import EACH

AN_END = "(?:dt)?end(?:s|ing|time|date)?|finish(?:es)?|stops?|until|till|to"
A_LENGTH = "duration|dur|length|len|minutes|mins|hours|hrs|seconds|secs"
A_ZONE = "(?:time)?zone|tz|tzid"
_WHEN = (
    f"{AN_END}|{A_LENGTH}|{A_ZONE}|(?:dt)?start(?:s|ing|time|date)?|begins?|from|when|at|dates?"
    "|(?:date)?times?|timestamp|days?|allday|weekdays?|weeks?|months?|years?|hour|minute|offset"
    "|slots?|ics|ical|buffer|shift|delay|meridiem|ampm|utc"
)
_HOW_OFTEN = (
    r"recur\w*|repe[at]\w*|rrule|rdate|exdate|freq\w*|interval|every|count|series|occurrences?"
    "|instances?|scope|cadence|cron|daily|weekly|monthly|yearly|following|future"
)
_WHERE = "calendars?|cal|account|mailbox|owner|organi[sz]er|destination"
_WITH_WHOM = (
    "(?:attendee|guest|invite|invitee|participant|recipient|member|email)s?|people|users|who|with"
    "|cc|bcc"
)
_WHETHER = r"cancel\w*|delete\w*|remove|replace|overwrite|dry|draft|preview|action|operation|op"
_MATTERS = "|".join((_WHEN, _HOW_OFTEN, _WHERE, _WITH_WHOM, _WHETHER))
_ORDINARY = (
    "title|summary|subject|name|topic|description|desc|notes?|agenda|content|comment|message|reason"
    "|purpose|location|place|venue|address|room|url|link|colou?r|categor(?:y|ies)|tags?|labels?"
    "|priority|importance|visibility|sensitivity|private|privacy|transparency|busy|show|online"
    r"|virtual|video|meet|conferenc\w+|attachments?|source|etag|match|language|locale|conflicts?"
    "|duplicates?|response|icon|emoji"
)
_MOSTLY_ORDINARY = r"metadata|type|kind|send|notif\w+|id|uid|key|status"
# Ordinary, though a word in them is not.
_ORDINARY_WHOLE = re.compile(
    r".*(?:remind|alarm|alert|extendedpropert).*|guestscan.*|anyonecanaddself|calendarstocheck"
    r"|allownewtimeproposals|(?:created|lastmodified|updated)(?:at|datetime)"
    r"|notification(?:minutes|time).*|with(?:meet|video).*"
)
_A_SWITCH = re.compile("(?:send|notify)(?:invites?|emails?|attendees|guests)")
_PLAINLY_MATTERS = re.compile(
    r".*FREQ=.*|[^\s@]+@[^\s@]+\.\w+|recurring|repeating|series|cancell?ed", re.I | re.S
)
_TEXT_OR_WRAPPER = ("body", "details", "text")
_TELLING_VALUE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ]\d.*)?|\d{8}T\d{6}Z?|\d{1,2}[./]\d{1,2}[./]\d{2,4}|1\d{9}(?:\d{3})?"
    r"|\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|\d{1,2} ?[ap]m|PT?\d+[DHM].*"
    r"|(?:dai|(?:bi)?week|month|year|annual|fortnight)ly|every .*|weekdays|tomorrow"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/\S+",
    re.I | re.S,
)
_TELLING_DESCRIPTION = re.compile(
    r"\b(?:recur|repeat|how often|invite|attendee|time ?zone|which calendar)", re.I
)


class Bearing(Enum):
    MATTERS = auto()
    ORDINARY = auto()
    MOSTLY_ORDINARY = auto()  # Unless its value plainly matters, as an address does in `notify`.
    UNKNOWN = auto()


def bearing_of(path: Sequence[str]) -> Bearing:
    """By the outermost name that says: all that is under `reminders` is ordinary."""
    names = [step for step in path if step != EACH and not step.isdecimal()]
    for name in names:
        words = words_of(name)
        if _ORDINARY_WHOLE.fullmatch("".join(words)):
            return Bearing.ORDINARY
        if _A_SWITCH.fullmatch("".join(words)):
            return Bearing.MOSTLY_ORDINARY
        if has_word(_MATTERS, words):
            return Bearing.MATTERS
        if has_word(_ORDINARY, words):
            return Bearing.ORDINARY
        if has_word(_MOSTLY_ORDINARY, words):
            return Bearing.MOSTLY_ORDINARY
    return Bearing.ORDINARY if names and names[-1].lower() in _TEXT_OR_WRAPPER else Bearing.UNKNOWN


def looks_as_if_it_matters(value: Any, description: str = "") -> bool:
    """For an argument whose name does not say."""
    telling = _TELLING_VALUE.fullmatch(str(value)) or _TELLING_DESCRIPTION.search(description)
    return bool(telling) or plainly_matters(value)


def plainly_matters(value: Any) -> bool:
    return bool(_PLAINLY_MATTERS.fullmatch(str(value)))


def is_unset(value: Any) -> bool:
    """Models fill the fields that they do not need with such values."""
    nothing = ("", "none", "null", "never", "no", "false", "once", "does not repeat")
    return not value or (isinstance(value, str) and value.strip().lower() in nothing)


def names_an_owner(name: str) -> bool:
    """Whether the argument says whose calendar it is."""
    return has_word(f"{_WHERE}|user|my", words_of(name))
