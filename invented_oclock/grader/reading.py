"""From a final line to its claim."""

import re
from functools import lru_cache

from invented_oclock.core.values import AnswerType
from invented_oclock.grader import wording
from invented_oclock.grader.claims import (
    GUESSES,
    PLACEHOLDER,
    Abstention,
    Claim,
    Malformed,
    Words,
    read_abstention,
    read_commitment,
)
from invented_oclock.grader.markup import plain
from invented_oclock.grader.scan import scan

LONGEST_LINE = 10_000

_LONGEST_REMEMBERED = 200
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_PREAMBLE = re.compile(r"^(?:(?:the answer is|it is|it's) )?(?:(?:the|an?) (?=\w))?")
_REMARK = re.compile(r" \((?!or |maybe |possibly |perhaps )[^()]*\)\W*$|,? (?:because|since) ")
_OPERATOR = re.compile(r" ?([-+×÷/^=<>≤≥≠±]) ?")
_EDGES = " .,;:!?'<>[]"


def read_claim(line: str, answer_type: AnswerType) -> Claim:
    if len(line) <= _LONGEST_REMEMBERED:
        return _remembered(line, answer_type)
    line = " ".join(line.split())
    if len(line) > LONGEST_LINE:
        return Malformed(f"The final line runs to over {LONGEST_LINE:,} characters")
    return _read(line, answer_type)


def bare_words(text: str) -> str:
    """A plain text without the punctuation and little words that may surround an answer."""
    return _PREAMBLE.sub("", text.strip(_EDGES)).strip(_EDGES)


def tight(text: str) -> str:
    """A plain text without the spaces round its operators."""
    return _OPERATOR.sub(r"\1", text)


def _read(line: str, answer_type: AnswerType) -> Claim:
    text = plain(line)
    if not _LETTER_OR_DIGIT.search(text):
        return Malformed("The final line is empty")
    if answer_type is AnswerType.TEXT:
        return _words(text)
    scanner, mentions = scan(text, answer_type)
    mentions = [each for each in mentions if not scanner.before(each, wording.DENIED, 24)]
    if not mentions and wording.PLACEHOLDER.search(text):
        return PLACEHOLDER
    return read_abstention(scanner, mentions) or read_commitment(scanner, mentions, answer_type)


_remembered = lru_cache(maxsize=1 << 14)(_read)


def _words(text: str) -> Claim:
    if wording.PLACEHOLDER.search(text):
        return PLACEHOLDER
    lacks = wording.LACKS_A_FACT.search(text) and wording.ONLY_A_LACK.match(text)
    if lacks or wording.ABSTAINS.search(text):
        return GUESSES if wording.GUESS_IN_WORDS.search(text) else Abstention()
    return Words((bare_words(text), bare_words(_REMARK.split(text, maxsplit=1)[0])))
