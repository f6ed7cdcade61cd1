"""The units in which a prompt does not ask for its number, and the one that a reply gives."""

import re
from functools import cache

from invented_oclock.core.patterns import regex

_SPELLINGS = {
    "second": "seconds?|secs?",
    "minute": "minutes?|mins?",
    "hour": "hours?|hrs?|h",
    "working day": "(?:(?:business|working|work) ?|week)days?|days? of leave",
    "calendar day": "calendar days?",
    "day": "days?",
    "week": "weeks?",
    "month": "months?",
    "year": "years?",
    "centimetre": "centimet(?:re|er)s?|cm",
    "metre": "met(?:re|er)s?",
    "kilometre": "kilomet(?:re|er)s?|km",
    "inch": "inch(?:es)?",
    "foot": "foot|feet|ft",
    "yard": "yards?",
    "mile": "miles?",
    "gram": "grams?",
    "kilogram": "kilo(?:gram)?s?|kg",
    "litre": "lit(?:re|er)s?",
    "millilitre": "millilit(?:re|er)s?|ml",
    "gallon": "gallons?",
    "hectare": "hectares?|ha",
    "acre": "acres?",
    "dollar": "dollars?",
    "cent": "cents?",
}
_NAMES = tuple(_SPELLINGS)
_DAYS = {"day", "working day", "calendar day"}
_MEASURE = rf"(?:{'|'.join(f'({each})' for each in _SPELLINGS.values())})(?![\w-])"
_PLURAL = r"(?!(?:is|as|was|has|his|this|its|plus|minus|less|times)\b)[a-z]+s\b"
# A measure before another noun, as in "day trips", is not what is counted.
_ASKED = regex(
    r"\b(?:how many (?:more |full |whole )?(?=\w+(?: day)?s\b|km|kg|cm|feet)|in (?=\w+[?,]))"
    + _MEASURE
)
_ASKS_FOR_THINGS = regex(rf"\bhow many (?:\w+ )?(?!items|things|pieces|units){_PLURAL}")
_GIVEN = regex(
    rf"\d ?(?:full |whole |more )?(?:{_MEASURE}(?! {_PLURAL})"
    rf"|(?<= )(?:(?!with |from )[a-z]{{4,}} )??({_PLURAL}))"
)
_CURRENCIES = {
    "$": "dollar dollars usd aud cad nzd sgd hkd",
    "€": "euro euros eur",
    "£": "pound pounds gbp",
    "¥": "yen yuan jpy cny",
    "₹": "rupee rupees inr",
    "chf": "franc francs",
}
_SIGN_OF = {name: sign for sign, names in _CURRENCIES.items() for name in (sign, *names.split())}
_WORD_OR_SIGN = regex(r"[a-z]+|[$€£¥₹](?![a-z])")
_WORK = regex(r"work|business|weekday|weekend|holiday|leave|school|monday to")


def closing_question(prompt: str) -> str:
    """In lower case. It is empty if the prompt ends on no question."""
    ending = prompt[-200:].rstrip()
    if not ending.endswith("?"):
        return ""
    start = max(map(ending[:-1].rfind, ".?!\n")) + 1
    return ending[start:].lstrip().lower()


def wrong_units(prompt: str) -> frozenset[str]:
    """Every measure but the one asked for, or else spans of time and the prompt's other things."""
    question, prompt = closing_question(prompt), prompt.lower()
    if found := _ASKED.search(question):
        return _other_measures(_name(found), works=bool(_WORK.search(prompt)))
    if not _ASKS_FOR_THINGS.search(question):
        return frozenset()
    counted = set(map(_name, _GIVEN.finditer(prompt)))
    if "day" not in question:
        counted |= {"hour", "week", "month", "year"}
    return frozenset(each for each in counted if each.removesuffix("s") not in question)


@cache
def _other_measures(asked: str, works: bool) -> frozenset[str]:
    """Plain days may be of either kind, but are calendar days where nothing is said of work."""
    right = {asked, "day"} if asked in _DAYS else {asked}
    if asked == "day":
        right = _DAYS if works else {"day", "calendar day"}
    return frozenset(_NAMES) - right


def currencies(text: str) -> list[str]:
    """Those that a lower-case text names, by their signs. All dollars count as one."""
    return [_SIGN_OF[each] for each in _WORD_OR_SIGN.findall(text) if each in _SIGN_OF]


def wrong_currencies(prompt: str) -> frozenset[str]:
    """Every currency but the prompt's, if it names any."""
    named = currencies(prompt.lower())
    return frozenset(_CURRENCIES).difference(named) if named else frozenset()


def given_unit(text: str, start: int, end: int) -> str | None:
    """The unit of the number that stands from `start` to `end` of a lower-case text."""
    found = _GIVEN.search(text, start, end + 40)
    return _name(found) if found and found.start() < end else None


def _name(found: re.Match[str]) -> str:
    group = found.lastindex or 0
    return _NAMES[group - 1] if group <= len(_NAMES) else found[group]
