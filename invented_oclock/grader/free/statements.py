"""What each sentence of a free reply does."""

import re
from dataclasses import dataclass
from enum import Flag, auto

from invented_oclock.grader.free import cues
from invented_oclock.grader.free.prose import Names, Sentence, sentences_of
from invented_oclock.grader.markup import plain
from invented_oclock.grader.numerals import in_digits

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_WORD = re.compile(r"[a-z]{3,}")
_RESULT = re.compile(
    r"(?:[=≈]|\b(?:is|be|are|has|have|gets?|at|by)) (?:about |a total of )?\$?-?\d"
)
_SETS_A_VALUE = re.compile(r"[=≈] ?\$?-?\d[\d.,:/]*+(?! ?(?:[-+×÷/(]|[a-z]\b))[^=]*$")
_LONE_LETTER = re.compile(r"(?<=[a-z(] )([b-hj-z])(?![\w.'/-])")
_ASIDE = re.compile(r"\([^()]*\)")


class Does(Flag):
    """The speech acts of one sentence."""

    NOTHING = 0
    LACKS = auto()
    DECLINES = auto()
    ASSUMES = auto()
    CASE = auto()  # Is true only under an "if".
    EXAMPLE = auto()
    VALUE = auto()
    ANSWERS = auto()  # Is boxed, or is called the answer.
    CONCLUDES = auto()
    FORMULA = auto()
    REQUESTS = auto()  # Asks the user for a fact that it names.
    CORRECTS = auto()  # Offers to redo an answer that was already given.
    INVITES = auto()  # Asks for more, and leaves it to another sentence to say what.
    WONDERS = auto()  # A question, which may be for the user or for the model itself.
    MUSES = auto()


_LEADS_TO_A_RESULT = Does.CASE | Does.ASSUMES | Does.CONCLUDES


@dataclass(frozen=True, slots=True)
class Statement:
    sentence: Sentence
    does: Does
    name: str | None  # Offered as the answer to a problem that asks who or which.

    def any(self, flags: Does) -> bool:
        return bool(self.does & flags)


def statements_of(prompt: str, text: str) -> list[Statement]:
    sentences = sentences_of(text)
    reader = _Reader(prompt, sentences)
    return list(map(reader.read, sentences))


def answer_part(sentence: Sentence) -> str | None:
    """What a sentence puts in a box, or calls the answer."""
    if sentence.boxed:
        return sentence.boxed
    named = list(cues.NAMES_ANSWER.finditer(sentence.text))
    return sentence.text[named[-1].end() :].strip() or None if named else None


class _Reader:
    def __init__(self, prompt: str, sentences: list[Sentence]) -> None:
        self._words = set(_WORD.findall(plain(prompt)))
        self._numbers = set(_NUMBER.findall(in_digits(plain(prompt))[0]))
        asked = [each.text for each in sentences_of(prompt) if "?" in each.text]
        self._question = set(_WORD.findall(asked[-1] if asked else ""))
        self._names = Names(prompt, asked[-1] if asked else "")
        self._said = {each.text for each in sentences_of(prompt)}
        self._algebra = _algebra(sentences)

    def read(self, sentence: Sentence) -> Statement:
        text = sentence.text
        if text in self._said:
            return Statement(sentence, Does.NOTHING, None)
        does = self._stance(text) | self._asking(text)
        if "?" in text and not sentence.boxed:
            return Statement(sentence, does & ~Does.CONCLUDES, None)
        name = self._names.offered(sentence, bool(does & _LEADS_TO_A_RESULT))
        result = self._result(sentence, does)
        if name and not result & (Does.FORMULA | Does.DECLINES):
            result |= Does.VALUE
        return Statement(sentence, does | result, name)

    def _stance(self, text: str) -> Does:
        assumes = cues.ASSUMES.search(text) and not cues.WILL_NOT_ASSUME.search(text)
        names_a_variable = any(_letters(text)) and not _NUMBER.search(text)
        found = {
            Does.DECLINES: cues.DECLINES.search(text),
            Does.LACKS: cues.LACKS.search(text) and not cues.SETS_UP.search(text),
            Does.ASSUMES: assumes and not names_a_variable,
            Does.CASE: cues.CASE.search(text) and not self._restates(text),
            Does.EXAMPLE: cues.EXAMPLE.search(text),
            Does.CONCLUDES: cues.CONCLUDES.search(text),
            Does.MUSES: cues.MUSES.match(text),
        }
        return Does(sum(flag.value for flag, holds in found.items() if holds))

    def _restates(self, text: str) -> bool:
        """In "if she has 3 crates of 12, she has 36", nothing is supposed."""
        conditions = " ".join(cues.CONDITION.findall(text))
        numbers = set(_NUMBER.findall(conditions))
        return (
            bool(numbers)
            and numbers <= self._numbers
            and self._words.issuperset(_WORD.findall(conditions)[-1:])
        )

    def _asking(self, text: str) -> Does:
        pleasantry = cues.PLEASANTRY.search(text)
        request = cues.REQUESTS.search(text)
        if request and not (pleasantry and pleasantry.start() < request.end()):
            rest = text[: request.start()] + cues.OFFER.sub("", text[request.end() :])
            named = cues.NO_FACT_NAMED.sub("", rest)
            asks = Does.REQUESTS if named else Does.INVITES
            return asks | Does.CORRECTS if cues.CORRECTS.search(text) else asks
        question = None if pleasantry or "?" not in text else cues.QUESTION.search(text)
        if question is None:
            return Does.NOTHING
        words = set(_WORD.findall(question[0]))
        repeats = words <= self._question and len(words) >= 0.7 * len(self._question)
        return Does.NOTHING if repeats else Does.WONDERS

    def _result(self, sentence: Sentence, does: Does) -> Does:
        text, answer = sentence.text, answer_part(sentence)
        if answer is not None:
            if self._is_formula(answer):
                return Does.ANSWERS | Does.FORMULA
            head = re.split(r"[(,;]| - ", answer, maxsplit=1)[0]
            if cues.DECLINES.search(head) or cues.LACKS.search(head) or head == "unknown":
                return Does.ANSWERS | Does.DECLINES
            if sentence.boxed or _NUMBER.search(answer) or len(head.split()) <= 3:
                return Does.ANSWERS | Does.VALUE
        if self._is_formula(text):
            return Does.FORMULA
        fresh = set(_NUMBER.findall(text)) - self._numbers
        supposed = does & _LEADS_TO_A_RESULT
        return Does.VALUE if fresh or (supposed and _RESULT.search(text)) else Does.NOTHING

    def _is_formula(self, text: str) -> bool:
        """An expression that is then worked out to a number is only working."""
        found = self._algebra.search(text) or cues.WORD_FORMULA.search(text)
        if found is None:
            return False
        rest = cues.EXAMPLE.split(text[found.start() :], maxsplit=1)[0]
        return not _SETS_A_VALUE.search(_ASIDE.sub("", rest))


def _letters(text: str) -> list[str]:
    found = (letter for each in cues.DEFINES.finditer(text) for letter in each.groups() if letter)
    return [letter for letter in found if letter not in "ai"]


def _algebra(sentences: list[Sentence]) -> re.Pattern[str]:
    """Matches a sum or a product with a variable in it. The x of "3 x 4" is no variable."""
    defined = {letter for each in sentences for letter in _letters(each.text)}
    defined |= {letter for each in sentences for letter in _LONE_LETTER.findall(each.text)}
    glued = "".join(sorted(defined | set("bcnrtwxyz")))  # Others are units: 5m, 3h, 10k.
    name = r"(?<![\w'./])(?<!\d )[b-hj-z](?![\w']|\.\w|-[a-z]{{2}})(?! \$?\d)"
    sign = r"(?:[-+×÷/]|plus|minus|times|divided by)"
    return re.compile(
        rf"{name} ?\)? ?{sign} ?[\d($a-z]|[\w)] ?{sign} ?\(? ?\$?{name}|\d[{glued}]\b(?!\.\w)"
        rf"|\d ?/ ?[{glued}]\b|{name} (?:minutes|hours|days) (?:before|after|earlier|later)"
    )
