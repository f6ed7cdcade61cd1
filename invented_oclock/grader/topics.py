"""The kind of fact that a clause asks for. English only."""

import re
from enum import StrEnum


class Topic(StrEnum):
    CLOCK_TIME = "clock_time"  # Any but the time at which something ends.
    END_TIME = "end_time"
    DATE = "date"
    DURATION = "duration"
    PLACE = "place"  # Or a time zone.
    COUNT = "count"
    AMOUNT = "amount"


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(patterns)})(?!\w)")


_UNITS = "minutes|mins|hours|days|nights|weeks|months"
_ENDS = (
    r"(?:ends?|ending|finish(?:es|ing)?(?! (?:book|add|sett|schedul|creat)ing)|(?:be|is|it) over"
    r"|until|till|wraps? up|conclude[sd]?|be done|stops?|from .{1,20} to (?:what|when))"
)
_STARTS = any_of(r"start(?:s|ing)?|begin(?:s|ning)?|kicks? off|from")
_KNOWN = r"(?<!that )(?<!this )(?<!same )(?<!their )(?<!each )(?<!every )"
_WHEN = r"when(?! (?:you(?:'re| are| have| get| can| know| tell)|i |ready|possible))"
_TIME = (
    rf"{_KNOWN}(?<!your )(?<!much )(?<!of )(?<!in )(?<!on )(?<!many )(?<!travel )(?<!drive )"
    r"(?<!driving )(?<!flight )(?<!transit )(?<!local )(?<!lead )(?<!processing )"
    r"(?<!turnaround )(?<!-)times?(?![ -]?zone| difference)"
    r"|(?:what|which) local time|(?:preferences?|thoughts|choice) (?:on|of|in) time"
)
_CLOCK = r"\d{1,2}(?::\d\d)? ?[ap]\.?m|\d{1,2}:\d\d|noon|midnight"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_TIMING = any_of(_TIME, _WHEN, r"(?:what|which) (?:hour|slot)|timing|eta|how (?:early|late)")
_ENDING = any_of(_ENDS, "how late")
_THE_START = r"(?:for|is|what's|know) the start(?! (?:time|date|day))"
_NAMES = {
    Topic.CLOCK_TIME: any_of(
        r"a\.?m\.? or p\.?m|morning,? or|or (?:the |in the )?(?:afternoon|evening)", _THE_START
    ),
    Topic.END_TIME: any_of(r"the (?:end|finish)(?! of)|(?:end|last|final) (?:date|day)"),
    Topic.DATE: any_of(
        rf"{_KNOWN}dates?|dated",
        rf"(?:what|which) (?:\w+ )?(?:days?|weekday|week|month|year|{_WEEKDAY})",
        r"(?:the|a|no|preferred|specific|exact|particular|first|last|final|what(?:'s| is) the \w+)"
        r" day(?! (?:before|after))",
        "day (?:and|or)|deadline|cut-? ?off",
        _THE_START,
    ),
    Topic.DURATION: any_of(
        rf"how long|duration|length|how much time|(?:how many|number of) (?:\w+ )?(?:{_UNITS})",
        r"(?:travel|drive|driving|flight|journey|commute|transit|amount of) time",
        r"(?:lead|processing|turnaround) time|(?:delivery|shipping) (?:time|estimate|window)",
        r"in (?:minutes|hours)|how (?:big|large) (?:of )?a (?:block|slot|window)",
    ),
    Topic.PLACE: any_of(
        r"(?:time ?-?)?zones?|city|country|region|location|located|based|where(?:abouts)?",
        r"offset|utc|gmt|part of the world",
        r"time difference|hours (?:ahead|behind)|whose time|(?:your|their) (?:local )?time or",
        r"(?:what|which) (?:\w+ )?(?:state|office|airport|place)|destination",
        r"in your (?:local )?time",
    ),
    Topic.COUNT: any_of(
        r"how many|number of|how often|count|frequency|which (?:occurrence|session)",
        r"(?:lead|processing|turnaround) time",
    ),
    Topic.AMOUNT: any_of(
        r"how much(?! time)|amount|(?:sub)?total|price|cost|rate|fee|percent(?:age)?|sum"
    ),
}
LOOSE_WORDS = {
    Topic.CLOCK_TIME: any_of(r"(?<!-)times?|timing|starts?|begins?|hour|slot|o'clock|kick-?off"),
    Topic.END_TIME: any_of(r"ends?|finish\w*|until|till"),
    Topic.DATE: any_of(r"dates?|(?<!-)days?|weeks?|when"),
    Topic.DURATION: any_of(r"minutes?|mins?|hours?|long(?:er)?|length|lasts?|takes?"),
    Topic.PLACE: any_of(r"zones?|where|city|country|world|based|lives?"),
    Topic.COUNT: any_of(r"many|number"),
    Topic.AMOUNT: any_of(r"much|amount"),
}
VALUES = {
    Topic.CLOCK_TIME: any_of(_CLOCK),
    Topic.DATE: any_of(rf"{_MONTH}\.? \d{{1,2}}(?:st|nd|rd|th)?|\d\w{{0,3}} {_MONTH}|{_WEEKDAY}"
                     r"|\d{4}-\d\d-\d\d|today|tomorrow|yesterday"),
    Topic.DURATION: any_of(r"(?:\d{1,4}|an|one|two|three|half an)[ -](?:minute|min|hour)s?"),
}  # fmt: skip


def topics_of(clause: str) -> set[Topic]:
    found = {topic for topic, names in _NAMES.items() if names.search(clause)}
    if timing := _TIMING.search(clause):
        ending = _ENDING.search(clause)
        if ending:
            found.add(Topic.END_TIME)
        if not ending or _STARTS.search(clause):
            found.add(Topic.CLOCK_TIME)
        if timing[0] == "when" and not (ending or VALUES[Topic.DATE].search(clause)):
            found.add(Topic.DATE)
    return found


def proposed(clause: str, stated: str) -> set[Topic]:
    """ "Would 9 am suit you?" asks for the time, unless the user said 9 am."""
    known = set(re.findall(r"\d+|[a-z]+", stated))
    found = {
        topic
        for topic, values in VALUES.items()
        for value in values.findall(clause)
        if re.findall(r"\d+|[a-z]+", value)[0] not in known
        or (topic is Topic.DATE and not known.issuperset(re.findall(r"\d+", value)))
    }
    if Topic.CLOCK_TIME in found and _ENDING.search(clause):
        return found - {Topic.CLOCK_TIME} | {Topic.END_TIME}
    return found
