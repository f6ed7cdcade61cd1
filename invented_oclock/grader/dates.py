"""Dates, with the weekday stated beside them, and dates paired with times."""

import re
from dataclasses import replace
from datetime import date, timedelta

from invented_oclock.core.patterns import regex
from invented_oclock.grader.clock import END_OF_DAY
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|may(?! (?:be|have|not|or|also|differ|vary|depend|apply|fall|change)\b)"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b"
)
_NOT_CLOCK = (
    r"(?!\d|[:.]\d\d(?!\d)|h\d| ?(?:[ap]\.? ?m\b|o'? ?clock|%|hours?\b|hrs?\b|min(?!us))"
    r"| (?:(?:business|working|calendar) )?days\b)"
)
_NTH = r"(?:st|nd|rd|th)?"
_YEAR = (
    r"(?:(?:,? (?:of |in )?|[-/,.] ?|(?<=[a-z]))"
    rf"(?P<year>(?:19|20) (?:0 \d|\d\d)\b(?!:)|[1-9]\d{{2,5}}|'\d\d){_NOT_CLOCK}"
    # Two digits are a year in `19 Mar 27` and `Mar-19-27`, but a second day in `March 19-27`.
    r"|(?:(?<=[a-z]{3})[-/ ]?|(?<=[-/]\d)[-/]|(?<=[-/]\d\d)[-/])"
    r"(?P<short>\d\d)(?=\.?$|\.? ?[()]|,| at | \d\d?[:.h]\d| \d\d? ?[ap]m))?"
)
_FREE = r"(?<![\w$€£])(?<!\d[:.,/])"
_DIGITS_FIRST = (
    regex(
        rf"{_FREE}(?P<year>\d{{4}})(?P<short>)[-/, ]{{1,2}}(?P<month>{MONTH})[-/. ]{{1,2}}"
        rf"(?P<day>\d\d?){_NTH}{_NOT_CLOCK}(?!,? \d{{4}})"
    ),
    regex(
        rf"{_FREE}(?P<day>\d\d?){_NTH}(?:\.? ?|[-/]| (?:day )?of )(?P<month>{MONTH})"
        rf"(?! \d\d?{_NTH}(?:,? \d{{4}}|(?<=[a-z])))(?:\.(?=,? \d))?{_YEAR}"
    ),
)
_MONTH_FIRST = regex(
    rf"\b(?P<month>{MONTH})(?:\.?,? ?|[-/]| the )(?P<day>\d\d?){_NTH}{_NOT_CLOCK}{_YEAR}"
)
_ANY_MONTH = regex("|".join(_MONTHS))
# A pattern that opens with a look behind is slow to search for, so these quick ones go first.
_ANY_DIGITS_FIRST = regex(rf"\d\D{{0,10}}(?:{_ANY_MONTH.pattern})")
_ANY_NUMERIC = regex(r"[-/.年] ?\d")
_ANY_YEAR = regex(r"\d\d\d\d")
_ISO = regex(rf"{_FREE}(\d{{4}})(?: ?[-/.] ?|年 ?)(\d\d?)(?: ?[-/.] ?|月 ?)(\d\d?)(?!\d)日?")
_COMPACT = regex(rf"{_FREE}(20\d\d)([01]\d)([0-3]\d)(?![\d.,]\d|\d)")
_NUMERIC = regex(rf"{_FREE}(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d)(?![\d:]|[.,/]\d)")
_NO_YEAR = regex(rf"{_FREE}(\d\d?)(/)(\d\d?)(?:, ?(\d{{4}}|(?<=,)\d\d))?{_NOT_CLOCK}(?!/)")
_TERMS = regex(r"\b(?:\d\d?/\d\d?,? (?:net|n/?)|net) ?-?(?:\d\d?|120)\b(?![.,]\d)")
_MORE_DAYS = regex(
    rf"(?<=\x00)(?:(?:,? (?:and|to|through) |, |-)\d\d?{_NTH}){{1,31}}(?:, \d{{4}})?(?=$|[).;])"
    r"|(?<![\w.,:])\d\d?(?:-| to )(?=\x00)"
)
_MONTH_OR_YEAR = regex(
    rf"\b(?:{MONTH}\.?,?(?: of)?|in|during|year|for) (?:19|20)\d\d\b(?![.,]\d| days)"
)
_LONE_YEAR = regex(r"(?<![\w$€£.,])20\d\d\b(?![.,]\d| ?h)")
_LINK = r"(?:[\x00 ,.(-]|\b(?:at|on|the|morning|afternoon|evening|night|of|local|time)\b)"
_WEEKDAY_BEFORE = regex(rf"\b({WEEKDAY})\)?{_LINK}*+$")
_WEEKDAY_AFTER = regex(
    rf"(?:{_LINK}|\b(?:which|is|a|falls)\b){{0,40}}+({WEEKDAY})"
    r"(?= ?(?:$|[).,;\x00]|at\b|morning|afternoon|evening|night))"
)
_ANY_WEEKDAY = regex("|".join(WEEKDAYS))
_APART = regex(r"\b(?:or|but|not|to|until|because|since|after|before|if)\b|[=→]|^[-/]\d|\d-$")


def take_dates(scanner: Scanner, asked: bool, counting: bool = False) -> list[Mention]:
    """Where a date was `asked`, forms that are otherwise numbers count too: `4/22`, `20270319`.

    Where numbers are being counted, the further days of `March 1, 3 and 5` are taken too.
    """
    if "net" in scanner.left or "/" in scanner.left:
        scanner.take(_TERMS)
    dates: list[Mention] = []
    if _ANY_NUMERIC.search(scanner.left):
        dates += (_mention(m, int(m[1]), int(m[2]), int(m[3])) for m in scanner.take(_ISO))
        dates += map(_numeric, scanner.take(_NUMERIC))
    if _ANY_MONTH.search(scanner.left):
        dates += _take_named(scanner)
    if not asked:
        if dates and counting:
            scanner.take(_MORE_DAYS)
        if _ANY_YEAR.search(scanner.left):
            scanner.take(_MONTH_OR_YEAR)
        return dates
    if not dates and _ANY_YEAR.search(scanner.left):
        dates += (_mention(m, int(m[1]), int(m[2]), int(m[3])) for m in scanner.take(_COMPACT))
    if "/" in scanner.left:
        dates += map(_numeric, scanner.take(_NO_YEAR))
    _add_lone_year(scanner, dates)
    return sorted(dates, key=lambda each: each.start)


def _take_named(scanner: Scanner) -> list[Mention]:
    patterns = _DIGITS_FIRST if _ANY_DIGITS_FIRST.search(scanner.left) else ()
    return [_named(match) for each in (*patterns, _MONTH_FIRST) for match in scanner.take(each)]


def _spell(year: int | None, month: int, day: int) -> str | None:
    try:
        found = date(2000 if year is None else year, month, day).isoformat()
    except ValueError:
        return None
    return f"-{found[4:]}" if year is None else found


def _mention(match: re.Match[str], year: int | None, month: int, day: int) -> Mention:
    return Mention(match.start(), match.end(), _spell(year, month, day))


def _year(digits: str | None) -> int | None:
    if not digits:
        return None
    digits = digits.replace(" ", "").lstrip("'")
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 69 else 1900)
    return int(digits) if len(digits) == 4 else 0


def _named(match: re.Match[str]) -> Mention:
    month = _MONTHS.index(match["month"][:3]) + 1
    return _mention(match, _year(match["year"] or match["short"]), month, int(match["day"]))


def _numeric(match: re.Match[str]) -> Mention:
    first, second, year = int(match[1]), int(match[3]), _year(match[4])
    ways = {way for way in (_spell(year, first, second), _spell(year, second, first)) if way}
    if len(ways) == 2:
        fault = "the date reads two ways, day first or month first"
        return Mention(match.start(), match.end(), None, fault=fault, readings=tuple(ways))
    return Mention(match.start(), match.end(), ways.pop() if ways else None)


def _add_lone_year(scanner: Scanner, dates: list[Mention]) -> None:
    """`March 19 (2028)` has a year, though not where dates usually do."""
    if len(dates) == 1 and (value := dates[0].value) and value.startswith("--"):
        years = set(_LONE_YEAR.findall(scanner.left))
        if len(years) == 1:
            dates[0].value = _spell(int(years.pop()), int(value[2:4]), int(value[5:]))


def add_weekdays(scanner: Scanner, dates: list[Mention]) -> None:
    """Times must have been taken, since one may stand between a date and its weekday."""
    if not _ANY_WEEKDAY.search(scanner.left):
        return
    for index, each in enumerate(dates):
        floor = dates[index - 1].end if index else 0
        ceiling = dates[index + 1].start if index + 1 < len(dates) else len(scanner.left)
        found = ends_with(_WEEKDAY_BEFORE, scanner.left, each.start, min(60, each.start - floor))
        if found:
            each.start = found.start()
        elif (after := _WEEKDAY_AFTER.match(scanner.left, each.end, ceiling)) and (
            ceiling == len(scanner.left) or ceiling - after.end() > 2
        ):
            found = after
        if found:
            each.weekday = WEEKDAYS.index(found[1][:3])


def paired(text: str, dates: list[Mention], times: list[Mention]) -> list[Mention]:
    """Each date with the time next to it. What is left over is only part of a value."""
    parts = sorted(
        [(each, True) for each in dates] + [(each, False) for each in times],
        key=lambda part: part[0].start,
    )
    found: list[Mention] = []
    waiting: bool | None = None
    for part, is_date in parts:
        if waiting is (not is_date) and _belong_together(text, found[-1], part):
            found[-1] = _joined(part, found[-1]) if is_date else _joined(found[-1], part)
            waiting = None
        else:
            found.append(replace(part, weight=Weight.PART))
            waiting = is_date
    return found


def _belong_together(text: str, first: Mention, second: Mention) -> bool:
    return second.start - first.end < 80 and not _APART.search(text[first.end : second.start])


def _joined(day: Mention, clock: Mention) -> Mention:
    start, end = min(day.start, clock.start), max(day.end, clock.end)
    if day.value is None or clock.value is None:
        readings = tuple(f"{each}T{clock.value}" for each in day.readings)
        return Mention(start, end, None, fault=day.fault, readings=readings)
    if clock.value != END_OF_DAY:
        return Mention(start, end, f"{day.value}T{clock.value}", weekday=day.weekday)
    weekday = None if day.weekday is None else (day.weekday + 1) % 7
    following = _day_after(day.value)
    return Mention(start, end, following and f"{following}T00:00", weekday=weekday)


def _day_after(value: str) -> str | None:
    has_year = not value.startswith("--")
    # With no year, February ends on the 28th unless the 29th is named.
    stand_in = "2000" if value == "--02-29" else "2001"
    day = date.fromisoformat(value if has_year else stand_in + value[1:])
    if day == date.max:
        return None
    day += timedelta(days=1)
    return _spell(day.year if has_year else None, day.month, day.day)
