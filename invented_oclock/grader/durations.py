"""Lengths of time, in minutes."""

import re
from decimal import Decimal

from invented_oclock.core.patterns import regex
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with
from invented_oclock.grader.numerals import NUMBER, read_number, spell_number

_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_UNIT = r"(?:weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|mn|m|seconds?|secs?|s)(?![a-z])"
_SHARE = r"(?:(?:a |1[ -])?(?:half|quarter)|3[ -]quarters?|\d/[1-9](?!\d))"
_PART = regex(
    rf"(?:(?<![\w:.,/$€£])|(?<=\d[wdhm])|(?<=[a-z],)"
    r"|(?=\d)(?:(?<=hr)|(?<=hrs)|(?<=hour)|(?<=hours)|(?<=day)|(?<=days)))"
    rf"(?:(?P<share>{_SHARE})(?: of)?(?: an?)?|(?P<one>an?)(?= [a-z]{{3}})"
    rf"|(?P<number>{NUMBER})(?:(?: and |[ -])(?P<extra>{_SHARE}))?)"
    rf"(?:[ -]?| (?:full|whole|more|calendar) )(?P<unit>{_UNIT})(?:\(s\))?"
    rf"(?: and (?P<after>{_SHARE})(?![ a-z]{{1,8}}(?:hour|minute)))?"
    rf"(?:(?:(?<=h)|(?<=hour)|(?<=hours)|(?<=hr)|(?<=hrs))"
    r"(?:,? | and |)(?P<minutes>[0-5]?\d)(?=\.?$|[,;)]| \())?"
)
_JOINT = regex(r"\.?,? ?(?:and |& |\+ |plus |: ?)?")
_ISO = regex(r"\bp(?=t?\d)(?:(\d{1,6})d)?(?:t(?:(\d{1,6})h)?(?:(\d{1,6})m)?(?:(\d{1,6})s)?)?\b")
_COLON = regex(
    r"(?<![\w:.,])(\d{1,4})h?:([0-5]\d)(?::([0-5]\d))?(?![\d:])"
    r"(?P<unit> ?(?:hours?|hrs?|h)\b|m\b)?"
    r"(?! ?(?:[ap]\.? ?m\b|o'clock|in the|at night|noon|utc|gmt|[a-z]{1,3}t\b(?<!but)(?<!not)))"
)
_CLOCK_BEFORE = regex(r"\b(?:at|from|until|by|since) $")
_MINUS = regex(r"(?:^|\(|[a-z] )-$|^(?:minus|negative) $")


def take_colon_durations(scanner: Scanner) -> list[Mention]:
    """`2:15`, unless something marks it as a time of day."""
    if ":" not in scanner.left:
        return []
    found = [
        match
        for match in _COLON.finditer(scanner.left)
        if not ends_with(_CLOCK_BEFORE, scanner.left, match.start(), 8)
    ]
    scanner.blank(found)
    return [
        Mention(
            match.start(),
            match.end(),
            _minutes(Decimal(int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0))),
            Weight.FULL if match["unit"] else Weight.BACKUP,
        )
        for match in found
    ]


def take_durations(scanner: Scanner) -> list[Mention]:
    """Parts in ever smaller units make one length: `1 day, 2 hours and 15 minutes`."""
    found = [_iso(match) for match in scanner.take(_ISO)]
    runs: list[list[re.Match[str]]] = []
    for part in scanner.take(_PART):
        if runs and _continues(runs[-1][-1], part):
            runs[-1].append(part)
        else:
            runs.append([part])
    return found + [_total(run) for run in runs if not _is_a_rate(run)]


def _is_a_rate(run: list[re.Match[str]]) -> bool:
    """`a day` or `a minute` within a sentence, as in `2 hours a day`."""
    first = run[0]
    return len(run) == 1 and first.start() > 0 and bool(first["one"]) and first["unit"][0] != "h"


def _continues(last: re.Match[str], part: re.Match[str]) -> bool:
    smaller = _SECONDS[part["unit"][0]] < _SECONDS[last["unit"][0]]
    return (smaller or bool(part["share"])) and bool(
        _JOINT.fullmatch(part.string, last.end(), part.start())
    )


def _total(run: list[re.Match[str]]) -> Mention:
    first = run[0]
    lengths = [_seconds(part) for part in run]
    seconds = sum((length for length in lengths if length), Decimal(0))
    start = first.start()
    if minus := ends_with(_MINUS, first.string, start, 10):
        seconds, start = -seconds, start - 1 if "-" in minus[0] else 0
    attributive = len(run) == 1 and first.string[first.start("unit") - 1] == "-"
    weight = Weight.BACKUP if attributive else Weight.FULL
    return Mention(start, run[-1].end(), None if None in lengths else _minutes(seconds), weight)


def _seconds(part: re.Match[str]) -> Decimal | None:
    count = read_number(part["number"]) if part["number"] else Decimal(bool(part["one"]))
    if count is None:
        return None
    unit = _SECONDS[part["unit"][0]]
    shares = sum(_share(part[name], unit) for name in ("share", "extra", "after") if part[name])
    return count * unit + shares + int(part["minutes"] or 0) * 60


def _share(words: str, unit: int) -> Decimal:
    if "/" in words:
        return Decimal(unit * int(words[0])) / int(words[2])
    return Decimal(unit) * (2 if "half" in words else 3 if words[0] == "3" else 1) / 4


def _iso(match: re.Match[str]) -> Mention:
    parts = zip(match.groups(), "dhms", strict=True)
    seconds = sum(int(count or 0) * _SECONDS[unit] for count, unit in parts)
    return Mention(match.start(), match.end(), _minutes(Decimal(seconds)))


def _minutes(seconds: Decimal) -> str:
    return spell_number(seconds / 60)
