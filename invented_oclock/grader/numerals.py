"""Numbers, in words and in digits."""

import re
from decimal import Decimal

from invented_oclock.core.patterns import regex

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NTH = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: n for n, word in enumerate(_NTH.split(), 1)} | {"thirtieth": 30}
_WORDS = (
    {word: n for n, word in enumerate(_SMALL.split())}
    | {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
    | _ORDINALS
)
SCALES = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
_IDIOMS = {"twice": "2 times", "thrice": "3 times", "a dozen": "12"}
NUMBER_WORDS = frozenset([*_WORDS, *_IDIOMS, *SCALES, "hundred", "once", "dozen"])

_DIGIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -]?(?:{_DIGIT}))?|{_SMALL.replace(' ', '|')})\b"
)
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a)[ -]hundred\b(?:(?: and)?[ -]{_UNDER_100})?|{_UNDER_100})"
_SCALE = rf"[ -](?:{'|'.join(SCALES)})\b"
_SPELLED = regex(
    rf"\b(?:(?P<nth>(?:(?:twenty|thirty)[ -])?(?:{'|'.join(_ORDINALS)})\b)"
    rf"|(?P<idiom>(?<!half )a dozen|twice|thrice|once(?=\W*$))\b"
    rf"|(?:a{_SCALE}|{_UNDER_1000}(?:{_SCALE})?)"
    rf"(?:(?:{'|'.join(f'(?<={scale})' for scale in SCALES)}),?(?: and)? {_UNDER_1000}"
    rf"(?:{_SCALE})?){{0,4}})"
)
_ONLY_LETTERS = bytes(each if 97 <= each <= 122 else 32 for each in range(256))
_PART = regex("|".join(sorted([*_WORDS, *SCALES, "hundred"], key=len, reverse=True)))
_PRONOUN_BEFORE = ("no ", "the ", "which ", "this ", "that ", "any ", "each ", "either ")
_PRONOUN_AFTER = (" of ", " can", " could", " would", " must", " need", " has to", "'s", "-way")

NUMBER = r"(?:\d{1,3}(?:[ ']\d{3}){1,6}(?!\d)(?:[.,]\d{1,20})?|\d++(?:[.,]\d++)*+|(?<![\w.])\.\d++)"
"""Any run of digits and separators. `read_number` says whether it is one number."""

_POINT = regex(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}))(?:\.\d+)?")
_COMMA = regex(r"(?:\d+,\d\d?|0,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})")
DOTTED_THOUSAND = regex(r"[1-9]\d{0,2}\.\d{3}")


def words_of(text: str) -> list[str]:
    """The runs of the letters a to z. This is several times faster than a pattern."""
    return text.encode("ascii", "replace").translate(_ONLY_LETTERS).decode().split()


def in_digits(text: str) -> tuple[str, frozenset[int]]:
    """The text with its number words as digits, and where each of those now starts."""
    if NUMBER_WORDS.isdisjoint(words_of(text)):
        return text, frozenset()
    pieces: list[str] = []
    spelled = []
    taken = length = 0
    for found in _SPELLED.finditer(text):
        if not _is_pronoun(found):
            pieces += text[taken : found.start()], _digits(found)
            spelled.append(length + len(pieces[-2]))
            taken, length = found.end(), spelled[-1] + len(pieces[-1])
    return "".join(pieces) + text[taken:], frozenset(spelled)


def _is_pronoun(found: re.Match[str]) -> bool:
    return found[0] == "one" and (
        found.string.endswith(_PRONOUN_BEFORE, 0, found.start())
        or found.string.startswith(_PRONOUN_AFTER, found.end())
    )


def _digits(found: re.Match[str]) -> str:
    if found["idiom"]:
        return _IDIOMS.get(found[0], "1 time")
    total = group = 0
    for word in _PART.findall(found[0]):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += _WORDS[word]
    return f"{total + group}{'th' if found['nth'] else ''}"


def last_words(number: int) -> list[str]:
    """The words in which a number may end: `one` and `first` for 21."""
    ending = number % 100 if number % 100 in _WORDS.values() else number % 10
    if number and not ending:
        return ["hundred", *SCALES]
    return [word for word, value in _WORDS.items() if value == ending]


def read_number(digits: str) -> Decimal | None:
    """`1,176.5`, `1.176,50`, `1 176,50`, `1'176.50` or `1,17,600`. None if it is no one number."""
    if len(digits) > 26:
        return None
    digits = digits.replace(" ", "").replace("'", "")
    if _POINT.fullmatch(digits):
        return Decimal(digits.replace(",", ""))
    if _COMMA.fullmatch(digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    return None


def spell_number(number: Decimal, places: int = 0) -> str:
    """With at least `places` decimals, and never rounded."""
    whole, _, decimals = f"{number or 0:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places, "0")
    return f"{whole}.{decimals}" if decimals else whole
