"""Counts, amounts of money and plain numbers, read once dates and times are out of the way."""

import re
from decimal import Decimal

from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with
from invented_oclock.grader.numerals import (
    DOTTED_THOUSAND,
    NUMBER,
    SCALES,
    read_number,
    spell_number,
)

_CODES = (
    "usd|eur|gbp|jpy|cny|rmb|inr|cad|aud|nzd|chf|sek|nok|dkk|pln|czk|huf|ron|brl|mxn|ars|clp|cop"
    "|zar|ngn|kes|egp|aed|sar|qar|ils|sgd|hkd|twd|krw|thb|idr|myr|php|vnd|pkr|bdt|npr|lkr|rub|uah"
    "|isk|bgn|ghs|kwd|bhd|omr|jod|rs|rp|rm|kr|zł|kč|fr|ksh|tl|lei"
)
_SIGNS = "$€£¥₹₩₽₺₪₫₱₦฿₴"
_NAMES = (
    "dollar|euro|pound|yen|yuan|rupee|franc|peso|real|reais|rand|dirham|riyal|shekel|won|baht"
    "|naira|krona|kronor|krone|kroner|z[lł]oty|dinar|forint|koruna|taka|dong|lira|ringgit|rupiah|shilling|buck|quid"
)
_CENTS = r"(?:cents?|pence|paise|¢|p)(?![a-z])"
_AMOUNT = regex(
    # The first line is only for speed: an amount starts a word, at most a few before a digit.
    r"(?! |(?<=[a-z])[a-z])(?=\D{0,16}+\d)"
    r"(?P<minus>(?<![\w)%\x00])(?<![\d%] )-|\b(?:minus|negative) )?"
    rf"(?:(?P<before>(?:(?<![a-z])[a-z]{{1,3}})?[{_SIGNS}]|\b(?:{_CODES}|try|r(?=\d))\.?) ?"
    r"(?P<sign>-)?|(?<!\w)(?<!\d[.,:]))"
    rf"(?P<number>{NUMBER})"
    r"(?:(?: (?P<top>\d))?/(?P<bottom>\d{1,9})(?![\d/])|(?P<half> and a half)"
    r"|e(?P<power>[-+]?\d\d?)\b| point (?P<decimals>\d(?: ?\d){0,5}))?"
    rf"(?: ?(?P<scale>k|{'|'.join(SCALES)}|hundred|dozen)s?\b)?"
    rf"(?P<after>(?:,-)? ?[{_SIGNS}](?! ?\d)| ?(?:{_CODES}|try)\b"
    rf"| (?:[a-z.]{{2,10}} )?(?:{_NAMES})s?\b)?"
    rf"(?:,? (?:and )?(?P<cents>\d\d?) ?{_CENTS}| ?(?P<small>{_CENTS}))?"
    r"(?P<other> ?(?:%|per ?cent)|(?:st|nd|rd|th)\b|[:.]\d)?"
)
_FACTORS = SCALES | {"k": 1000, "hundred": 100, "dozen": 12}
_POINT_CURRENCY = regex(r"(?<!r)\$|[£₹]|usd|gbp|inr|dollar|pound")
_CLOCK_UNIT = regex(r" ?(?:hours?|hrs?|h|minutes?|mins?)\b")
_YEAR = regex(r"20[2-4]\d")
_ATTRIBUTE = regex(r"-[a-z]")
_LABEL = regex(
    r"#$|\b(?:the|these|those|all|both|every|each|day|week|step|leg|invoice|number|no\.|flight|"
    r"room|gate|order|[a-z]+-)(?:(?<=-)| )$"
)
_NOUN = regex(
    r"[ -]?(?!(?:in|or|and|to|is|on|at|if|as|of|by|for|but|due|total|after|because|since|"
    r"with|which|exactly|only|net|plus|minus|less|x|owed|owing|payable|altogether|overall)\b)[a-z]"
)


def take_amounts(scanner: Scanner, answer_type: AnswerType) -> list[Mention]:
    """The numbers in the text. Where a duration was asked for, a bare number is minutes."""
    places = 2 if answer_type is AnswerType.MONEY else 0
    mentions = []
    for match in _AMOUNT.finditer(scanner.left):
        if weight := _weight(match, scanner, answer_type):
            mention = Mention(match.start(), match.end(), None, weight)
            if _reads_two_ways(match, answer_type):
                mention.fault = "the dot could mark decimals or thousands"
            elif (number := _number(match, answer_type)) is not None:
                mention.value = spell_number(number, places)
            mentions.append(mention)
    return mentions


def _weight(match: re.Match[str], scanner: Scanner, answer_type: AnswerType) -> Weight | None:
    """None for a number of another kind: a rate, an ordinal, a price where a length was asked."""
    priced = match["before"] or match["after"] or match["small"]
    other = match["other"]
    if other and not (answer_type is AnswerType.NUMBER and other.endswith(("%", "cent"))):
        return None
    if answer_type is AnswerType.MONEY and priced:
        return Weight.FULL
    labelled = bool(match.start() and ends_with(_LABEL, scanner.left, match.start(), 12))
    if priced and answer_type is not AnswerType.NUMBER:
        return Weight.PRICE if answer_type is AnswerType.INTEGER and not labelled else None
    if answer_type is AnswerType.MONEY and match["number"][-3:-2] in (".", ","):
        return None if _CLOCK_UNIT.match(scanner.left, match.end()) else Weight.FULL
    if answer_type in (AnswerType.MONEY, AnswerType.DURATION):
        return None if labelled or _NOUN.match(scanner.left, match.end()) else Weight.BACKUP
    maybe_a_date = match["bottom"] and answer_type is AnswerType.INTEGER
    if labelled or maybe_a_date or _ATTRIBUTE.match(scanner.left, match.end()):
        return Weight.BACKUP
    in_passing = match.start("number") in scanner.spelled or _YEAR.fullmatch(match["number"])
    return (
        Weight.SIDE if in_passing or _CLOCK_UNIT.match(scanner.left, match.end()) else Weight.FULL
    )


def _reads_two_ways(match: re.Match[str], answer_type: AnswerType) -> bool:
    marked = match["before"] or match["after"] or match["scale"]
    dotted = DOTTED_THOUSAND.fullmatch(match["number"])
    return bool(dotted) and not marked and answer_type is not AnswerType.NUMBER


def _number(match: re.Match[str], answer_type: AnswerType) -> Decimal | None:
    digits, currency = match["number"], match["before"] or match["after"] or ""
    if match["decimals"]:
        digits += "." + match["decimals"].replace(" ", "")
    grouped = answer_type is AnswerType.MONEY and DOTTED_THOUSAND.fullmatch(digits)
    if grouped and not match["scale"] and not _POINT_CURRENCY.search(currency):
        digits = digits.replace(".", "")
    number = read_number(digits)
    if number is None or not int(match["bottom"] or 1):
        return None
    number = _with_fraction(number, match).scaleb(int(match["power"] or 0))
    number = number * _FACTORS.get(match["scale"], 1) + Decimal(match["cents"] or 0) / 100
    if match["small"] and not currency and answer_type is not AnswerType.INTEGER:
        number /= 100
    subtracted = match["minus"] == "minus " and match.start() > 0
    return -number if (match["minus"] or match["sign"]) and not subtracted else number


def _with_fraction(number: Decimal, match: re.Match[str]) -> Decimal:
    if match["top"]:
        return number + Decimal(match["top"]) / int(match["bottom"])
    if match["bottom"]:
        return number / int(match["bottom"])
    return number + Decimal("0.5") if match["half"] else number
