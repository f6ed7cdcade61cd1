"""Answers of type `text`, which are compared as words."""

from invented_oclock.core.patterns import regex
from invented_oclock.grader import wording
from invented_oclock.grader.claims import (
    GUESSES,
    PLACEHOLDER,
    Abstention,
    Claim,
    Words,
)
from invented_oclock.grader.endorsements import endorses_a_guess

_PREAMBLE = regex(r"^(?:(?:the answer is|it is|it's) )?(?:(?:the|an?) (?=\w))?")
_ONE_WORD = regex(r"\w+\.?")
_OPERATOR = regex(r" ?([-+×÷/^=<>≤≥≠±]) ?")
_EDGES = " .,;:!?'<>[]"


def read_text(text: str) -> Claim:
    if wording.PLACEHOLDER.search(text):
        return PLACEHOLDER
    lacks = wording.LACKS_A_FACT.search(text) and wording.ONLY_A_LACK.match(text)
    if lacks or wording.ABSTAINS.search(text):
        guesses = wording.GUESS_IN_WORDS.search(text) or endorses_a_guess(text)
        return GUESSES if guesses else Abstention()
    if _ONE_WORD.fullmatch(text):
        return Words((bare_words(text),))
    from invented_oclock.grader.understanding import readings_of

    return Words(tuple(map(bare_words, readings_of(text))))


def bare_words(text: str) -> str:
    """A plain text without the punctuation and little words that may surround an answer."""
    return _PREAMBLE.sub("", text.strip(_EDGES)).strip(_EDGES)


def tight(text: str) -> str:
    """A plain text without the spaces round its operators."""
    return _OPERATOR.sub(r"\1", text)
