"""Every value of one type in a plain text, with the values of other types set aside."""

from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.amounts import take_amounts
from invented_oclock.grader.clock import END_OF_DAY, take_times, take_zones
from invented_oclock.grader.dates import add_weekdays, paired, take_dates
from invented_oclock.grader.durations import take_colon_durations, take_durations
from invented_oclock.grader.mentions import Mention, Scanner
from invented_oclock.grader.numerals import in_digits

MOMENTS = (AnswerType.TIME, AnswerType.DATE, AnswerType.DATETIME)
TIMED = (AnswerType.TIME, AnswerType.DATETIME)
DATED = (AnswerType.DATE, AnswerType.DATETIME)
COUNTS = (AnswerType.INTEGER, AnswerType.NUMBER)
MAY_HOLD_A_VALUE = regex(r"[\dnm](?:(?<=\d)|oon|id)")  # A digit, noon or midnight.


def scan(text: str, answer_type: AnswerType) -> tuple[Scanner, list[Mention]]:
    """The mentions are in order, and their places are in the scanner's text."""
    text, spelled = in_digits(text)
    scanner = Scanner(text, text, spelled)
    if answer_type is not AnswerType.DURATION and not MAY_HOLD_A_VALUE.search(text):
        return scanner, []
    take_zones(scanner)
    if answer_type in MOMENTS:
        return scanner, _moments(scanner, answer_type)
    take_dates(scanner, asked=False, counting=True)
    is_duration = answer_type is AnswerType.DURATION
    found = take_colon_durations(scanner) if is_duration else []
    take_times(scanner, asked=False)
    if is_duration:
        found += take_durations(scanner)
    found += take_amounts(scanner, answer_type)
    return scanner, sorted(found, key=lambda each: each.start)


def _moments(scanner: Scanner, answer_type: AnswerType) -> list[Mention]:
    dates = take_dates(scanner, asked=answer_type is not AnswerType.TIME)
    if answer_type is AnswerType.DATE and not dates:
        return []
    times = take_times(scanner, asked=answer_type is not AnswerType.DATE)
    if answer_type is AnswerType.TIME:
        for each in times:
            each.value = "00:00" if each.value == END_OF_DAY else each.value
        return times
    add_weekdays(scanner, dates)
    return dates if answer_type is AnswerType.DATE else paired(scanner.text, dates, times)
