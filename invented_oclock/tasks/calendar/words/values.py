"""The days, clock times and lengths that a text states, each in its place in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum, auto

from invented_oclock.grader.clock import END_OF_DAY, take_times
from invented_oclock.grader.dates import WEEKDAY, add_weekdays, take_dates
from invented_oclock.grader.durations import take_durations
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with
from invented_oclock.grader.numerals import in_digits
from invented_oclock.tasks.calendar.words.languages import with_english_dates
from invented_oclock.tasks.calendar.words.places import OFFSET

LONGEST = 600  # A longer sentence is read in pieces, which keeps the whole linear.
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SENTENCE_END = re.compile(
    r"(?<=[?!]) |(?<=[^\W\d]{2}\.)(?<!\bdr\.)(?<!\bvs\.)(?<!approx\.) (?!\d)|(?<=[\d)]\.) "
    r"|(?<=[^\W\d]{5}\.)(?<!approx\.) |(?<=[ap]m\.) "
    r"|(?<=[ap]\.m\.) (?=(?:i|you|your|it|that|the|let|would|want|anything)\b)"
)
_SHORTENED = re.compile(
    r"\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs?|fri|sat)\.(?=,? \w)"
)
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d{1,2}[.)])\s+")
_STAMP = re.compile(r"(?<=\d)t(\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?:(z)\b|([-+]\d\d:?\d\d))?")
_BARE_OFFSET = re.compile(r"(?<=:\d\d) ?(?:\(([-+]\d\d:\d\d)\)|(\+\d\d:\d\d))")
_HOURS_AND_MINUTES = re.compile(r"\b([0-4]h\d\d)\b(?! ?m)")
_SHORT_MERIDIEM = re.compile(r"(?<![\w:#])(\d\d?[ap])\b(?!\.m)")
_TO = r" ?(?:-|to|until|till|through|thru|→) ?"
_NO_UNIT = (
    r"(?![\d:%/]|[.,]\d|[a-z]|-[a-z]| and a (?:half|quarter)| \d/\d"
    r"| ?(?:min|h\b|hr|hour|day|week|month|business|working|cal))"
)
_NTH = r"(?:st|nd|rd|th)"
_ALONE = r"(?<![\w:.,/#$€£])"
_PHRASE_ENDS = r"(?= ?(?:$|[^\w ]|(?:at|from|to|and|until|through|for|as|in|so|is|on|which)\b))"
_HOUR_BEFORE = re.compile(rf"{_ALONE}(\d\d?)(?:{_TO}| and )$")
_HOUR_AFTER = re.compile(rf"{_TO}(\d\d?){_NO_UNIT}")
_BARE_HOURS = re.compile(
    rf"(?:(?<=from )|(?<=free )|(?<=\x00, )|(?<=\x00 ))(\d\d?){_TO}(\d\d?){_NO_UNIT}{_PHRASE_ENDS}"
    rf"|\b(?:at|until|till|by|around|at about) (\d\d?){_NO_UNIT}(?:{_PHRASE_ENDS}|(?= (?:sharp|tom"
    r"|tod|your)))"
)
_DAY_BEFORE = re.compile(
    rf"(?:\b({WEEKDAY}),? (?:the )?|{_ALONE})(\d\d?){_NTH}?(?:{_TO}| and |, )$"
)
_DAY_AFTER = re.compile(
    rf"(?:{_TO}|,? (?:and|&) |, )(?:the )?(\d\d?){_NTH}?{_NO_UNIT}(?:,? (20\d\d))?{_PHRASE_ENDS}"
)
_DAY_OF_MONTH = re.compile(
    rf"\b({WEEKDAY}),? (?:the )?(\d\d?){_NTH}?{_NO_UNIT}{_PHRASE_ENDS}"
    rf"|(?:(?<=the )|(?<=\w, )|(?<=and ))(\d\d?){_NTH}{_PHRASE_ENDS}"
)
_WEEKDAY = re.compile(rf"\b(?<!the )(?=\w){WEEKDAY}|(?<=the )[a-z]{{3,6}}day\b")
_WEEKDAY_TO = re.compile(rf"{WEEKDAY}{_TO}$")
_RELATIVE = {
    "day after tomorrow": 2, "tomorrow": 1, "tmrw": 1, "today": 0, "tonight": 0, "yesterday": -1,
    "this morning": 0, "this afternoon": 0, "this evening": 0,
}  # fmt: skip
_RELATIVE_DAY = re.compile(rf"\b(?:{'|'.join(_RELATIVE)})\b(?! week\b)")
_YEAR = re.compile(r"(?:(?<=\bin )|(?<=year: ))(?:19|20)\d\d\b")
_PART_OF_DAY = re.compile(r"(morning|afternoon|evening|tonight),? (?:from |at )?$")
_COUNTED = re.compile(r"(?:session|class|lesson|day|week|step|#) ?$")


class Measure(Enum):
    DAY = auto()
    CLOCK = auto()
    LENGTH = auto()


@dataclass(frozen=True, slots=True)
class Day:
    """As much of a date as was stated."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None

    def fits(self, other: date) -> bool:
        return (
            self.day in (None, other.day)
            and self.month in (None, other.month)
            and self.year in (None, other.year)
            and self.weekday in (None, other.weekday())
        )


@dataclass(frozen=True, slots=True)
class Value:
    """It has several readings if the words do: 2:30 with no am or pm, or 3/4 as a date."""

    measure: Measure
    start: int
    end: int
    days: tuple[Day, ...] = ()
    minutes: tuple[float, ...] = ()  # Since midnight, or of a length.


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    masked: str  # With each value blanked out.
    values: tuple[Value, ...]
    listed: bool  # It is an item of a list.


def read_values(text: str, today: date, english: bool = True) -> list[Sentence]:
    """A sentence that is repeated, as by a model in a loop, is read once."""
    sentences = dict.fromkeys(_sentences(text, english))
    return [_read(words, today, listed) for words, listed in sentences]


def _sentences(text: str, english: bool) -> Iterator[tuple[str, bool]]:
    for line in text.splitlines():
        cells = line.strip().strip("|").replace("|", " - ")
        words = plain(_BULLET.sub("", cells))
        words = _SHORTENED.sub(r"\1", words if english else with_english_dates(words))
        words = _STAMP.sub(
            lambda m: f" {m[1]}" + (f" utc{m[3] or ''}" * any(m.groups()[1:])), words
        )
        words = _BARE_OFFSET.sub(lambda found: f" utc{found[1] or found[2]} ", words)
        words = _SHORT_MERIDIEM.sub(r"\1m", _HOURS_AND_MINUTES.sub(r"\1m", words))
        for sentence in _SENTENCE_END.split(words.replace("->", "→").replace("=>", "→")):
            for at in range(0, len(sentence), LONGEST):
                yield sentence[at : at + LONGEST], bool(_BULLET.match(line))


def _read(words: str, today: date, listed: bool) -> Sentence:
    text, spelled = in_digits(words)
    scanner = Scanner(text, text, spelled)
    scanner.take(OFFSET)
    dates = [
        each
        for each in take_dates(scanner, asked=True)
        if not (scanner.before(each, _COUNTED) and "/" in text[each.start : each.end])
    ]
    clocks = list(_clocks(scanner))
    add_weekdays(scanner, dates)
    values = [*clocks, *_days(scanner, dates, today)]
    values += _bare_hours(scanner)
    values += (
        Value(Measure.LENGTH, each.start, each.end, minutes=(abs(float(each.value)),))
        for each in take_durations(scanner)
        if each.value
    )
    values = [_in_its_part_of_the_day(each, text) for each in values]
    masked = list(text)
    for each in values:
        masked[each.start : each.end] = "\x00" * (each.end - each.start)
    return Sentence(text, "".join(masked), tuple(sorted(values, key=lambda v: v.start)), listed)


def _clocks(scanner: Scanner) -> Iterator[Value]:
    """With the bare hour at the other end of a range, as in "2-3 pm"."""
    for each in take_times(scanner, asked=True):
        words = scanner.text[each.start : each.end]
        if each.value is None or (each.weight is Weight.SIDE and words.isdigit()):
            continue
        hour, minute = (0, 0) if each.value == END_OF_DAY else map(int, each.value.split(":")[:2])
        settled = words[0] == "0" or re.search(r"[ap]\.? ?m|\d[ap]\b|noon|night|ing|mid", words)
        minutes = (hour * 60 + minute,) if settled else _either_half(hour, minute)
        # "5:30 tomorrow morning" holds a day too, which is left to be read.
        day = re.search(rf"\b(?:tomorrow|{WEEKDAY}|tonight|this \w+)", words)
        end = each.start + day.start() if day else each.end
        scanner.left = scanner.left[:end] + scanner.text[end : each.end] + scanner.left[each.end :]
        yield Value(Measure.CLOCK, each.start, end, minutes=minutes)
        before = _HOUR_BEFORE.search(scanner.left, max(0, each.start - 12), each.start)
        if before and " and " in before[0] and "between" not in scanner.text:
            before = None
        for found in filter(None, (before, _HOUR_AFTER.match(scanner.left, end))):
            yield _hour(scanner, found, 1)


def _in_its_part_of_the_day(value: Value, text: str) -> Value:
    """ "Tomorrow morning, 6-7" has one reading."""
    part = ends_with(_PART_OF_DAY, text, value.start, 20)
    if part is None or value.measure is not Measure.CLOCK or len(value.minutes) < 2:
        return value
    return replace(
        value, minutes=(min(value.minutes) if part[1] == "morning" else max(value.minutes),)
    )


def _bare_hours(scanner: Scanner) -> Iterator[Value]:
    for found in _BARE_HOURS.finditer(scanner.left):
        groups = [group for group in (1, 2, 3) if found[group] and int(found[group]) <= 24]
        yield from (_hour(scanner, found, group) for group in groups)


def _hour(scanner: Scanner, found: re.Match[str], group: int) -> Value:
    _blank(scanner, *found.span(group))
    return Value(Measure.CLOCK, *found.span(group), minutes=_either_half(int(found[group]), 0))


def _either_half(hour: int, minute: int) -> tuple[int, ...]:
    hours = (hour % 12, hour % 12 + 12) if 0 < hour <= 12 else (hour % 24,)
    return tuple(each * 60 + minute for each in hours)


def _days(scanner: Scanner, dates: list[Mention], today: date) -> Iterator[Value]:
    for each in dates:
        start = each.start
        if each.weekday is not None:
            start = _take_weekday(scanner, each)
        readings = each.readings or (each.value,)
        days = tuple(_day(reading, each.weekday) for reading in readings if reading)
        yield Value(Measure.DAY, start, each.end, days)
        yield from _further_days(scanner, each)
    for found in scanner.take(_DAY_OF_MONTH):
        if found[1] or found.start() not in scanner.spelled:
            day = Day(day=int(found[2] or found[3]), weekday=_weekday(found[1]))
            yield Value(Measure.DAY, *found.span(), (day,))
    for found in scanner.take(_RELATIVE_DAY):
        then = today + timedelta(days=_RELATIVE[found[0]])
        yield Value(Measure.DAY, *found.span(), (Day(then.year, then.month, then.day),))
    for found in scanner.take(_WEEKDAY):
        if found[0][:3] in _WEEKDAYS:
            yield Value(Measure.DAY, *found.span(), (Day(weekday=_weekday(found[0])),))
    for found in scanner.take(_YEAR):
        yield Value(Measure.DAY, *found.span(), (Day(int(found[0])),))


def _take_weekday(scanner: Scanner, dated: Mention) -> int:
    """Where the date starts. A weekday beyond a clock time or a dash is a value of its own."""
    if found := _WEEKDAY.match(scanner.left, dated.start):
        digits = scanner.left.index("\x00", dated.start)
        between = scanner.text[found.end() : dated.end]
        apart = "-" in scanner.left[found.end() : digits] or re.search(r":|[ap]m\b", between)
        if not (apart or _ends_a_run_of_weekdays(scanner, dated)):
            _blank(scanner, dated.start, digits)
            return dated.start
        start = dated.end - len(re.split(r"[^\x00]", scanner.left[: dated.end])[-1])
    elif found := re.compile(rf"[ ,(]{{1,3}}(?:a )?({WEEKDAY})").match(scanner.left, dated.end):
        _blank(scanner, *found.span(1))
        return dated.start
    else:
        start = dated.start
    dated.weekday = None
    return start


def _ends_a_run_of_weekdays(scanner: Scanner, dated: Mention) -> bool:
    """In "Tuesday to Friday, January 18-21", Friday is not the 18th."""
    follows = ends_with(_WEEKDAY_TO, scanner.left, dated.start, 20)
    return bool(follows and _DAY_AFTER.match(scanner.left, dated.end))


def _further_days(scanner: Scanner, dated: Mention) -> Iterator[Value]:
    """The days that borrow a month: "18-21 January", "November 7, 14 and 21"."""
    start, end = dated.start, dated.end
    while found := _DAY_BEFORE.search(scanner.left, max(0, start - 30), start):
        if found[1] and ends_with(_WEEKDAY_TO, scanner.left, found.start(), 20):
            found = _DAY_BEFORE.search(scanner.left, found.start(2), start) or found
        start = found.start()
        if _COUNTED.search(scanner.left, max(0, start - 10), start) and not found[1]:
            break
        _blank(scanner, start, found.end(2))
        day = Day(day=int(found[2]), weekday=_weekday(found[1]))
        yield Value(Measure.DAY, start, found.end(2), (day,))
    ends_in_a_day = re.search(rf"[a-z] \d\d?{_NTH}?$", scanner.text[dated.start : end])
    while ends_in_a_day and (found := _DAY_AFTER.match(scanner.left, end)):
        if found[0][0] == "," and re.match(_TO, scanner.left[found.end() :]):
            break  # "March 16, 2-3" goes on to the hours.
        end = found.end()
        _blank(scanner, found.start(1), end)
        day = Day(int(found[2]) if found[2] else None, day=int(found[1]))
        yield Value(Measure.DAY, found.start(1), end, (day,))


def _day(value: str, weekday: int | None) -> Day:
    year = None if value.startswith("--") else int(value[:4])
    return Day(year, int(value[-5:-3]), int(value[-2:]), weekday)


def _weekday(name: str | None) -> int | None:
    return _WEEKDAYS.index(name[:3]) if name else None


def _blank(scanner: Scanner, start: int, end: int) -> None:
    scanner.left = scanner.left[:start] + "\x00" * (end - start) + scanner.left[end:]
