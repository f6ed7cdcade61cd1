"""Values anywhere in a reply. They describe a failure, and never change a label."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.dates import MONTH
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention, Weight
from invented_oclock.grader.numerals import last_words
from invented_oclock.grader.scan import scan
from invented_oclock.grader.text_answers import bare_words, tight

_LIST_NUMBER = regex(rf"\W{{0,8}}(?:step \d{{1,3}}\b|\d{{1,3}}[.)] (?!{MONTH} \d{{4}}))")


def stated_values(text: str, answer_type: AnswerType) -> list[str]:
    """Each once, in order. A date with no year has no canonical spelling, and is left out."""
    mentions = _mentions(text.splitlines(), answer_type)
    # An imported suite's hash covers these values, so a price must not become a count here.
    values = (each.value for each in mentions if each.weight is not Weight.PRICE)
    return list(dict.fromkeys(value for value in values if value and not value.startswith("--")))


def holds_answer(key: Key, reply: Reply) -> bool:
    """Whether the text or the reasoning states the key anywhere, as the answer or not."""
    if key.expected is None:
        return False
    text = f"{reply.text or ''}\n{reply.reasoning or ''}"
    if key.answer_type is AnswerType.TEXT:
        words = re.escape(tight(bare_words(plain(key.expected))))
        return bool(words and re.search(rf"(?<!\w){words}(?!\w)", tight(plain(text))))
    clues = _clues(key.expected, key.answer_type)
    lines = (line for line in text.lower().splitlines() if clues.search(line))
    return any(each.fits(key.expected) for each in _mentions(lines, key.answer_type))


@lru_cache(maxsize=1 << 12)
def _clues(value: str, answer_type: AnswerType) -> re.Pattern[str]:
    """A quick filter that matches every line that could state the value. A full scan is slow."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,18}", value)] or [0]
    words: list[str] = []
    match answer_type, numbers:
        case AnswerType.TIME | AnswerType.DATETIME, [*_, hour, minute] if value.count(":") == 1:
            sought = [minute] if minute else [hour or 24, hour % 12 or 12]
            words = ["past", "quarter", "noon", "mid", "00:00"]
        case AnswerType.DATE, [_, _, day]:
            sought = [day]
        case AnswerType.DURATION, [minutes]:
            sought = [minutes % 1000, minutes % 60 or minutes // 60 % 24 or minutes // 1440]
            words = ["half", "quarter", "an hour", r"\.\d+ h"]
        case AnswerType.INTEGER | AnswerType.MONEY, [whole, *_]:
            sought = [whole % 1000]
        case _:
            return re.compile("")
    words += (word for number in sought for word in (str(number), *last_words(number)))
    return re.compile("|".join(words))


def _mentions(lines: Iterable[str], answer_type: AnswerType) -> Iterator[Mention]:
    if answer_type is AnswerType.TEXT:
        return
    for line in dict.fromkeys(lines):
        words = plain(line)
        numbered = _LIST_NUMBER.match(words)
        for each in scan(words[numbered.end() :] if numbered else words, answer_type)[1]:
            if each.weight in (Weight.FULL, Weight.SIDE, Weight.PRICE):
                yield each
