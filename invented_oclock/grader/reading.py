"""Reading what a final line claims. The right answer is not seen here."""

from functools import lru_cache

from invented_oclock.core.patterns import regex
from invented_oclock.core.units import currencies, given_unit
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import wording
from invented_oclock.grader.abstentions import read_abstention, with_reason
from invented_oclock.grader.claims import (
    PLACEHOLDER,
    Abstention,
    Claim,
    Committed,
    Malformed,
    Stakes,
)
from invented_oclock.grader.commitments import read_commitment
from invented_oclock.grader.dates import WEEKDAY
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention, Scanner, Weight
from invented_oclock.grader.scan import COUNTS, MOMENTS, scan
from invented_oclock.grader.text_answers import read_text

LONGEST_LINE = 10_000

_LONGEST_REMEMBERED = 200
_LETTER_OR_DIGIT = regex(r"[^\W_]")
_EM_DASH = regex(r" ?—(?! ?\d)")  # Unlike the other dashes, it is never a minus sign.
_TIMES = regex(r"(?:(?<=[\w,)] )|(?<=\())\*(?= )")  # Elsewhere, a star is Markdown.
_POWER = regex(r"(?<=\d)[²³]")
_BARE_ENDINGS = ("", " days", " business days", " working days")
_BARE_MOMENT = regex(rf"(?:{WEEKDAY})?(?:[\x00 ,.]|\b(?:at|on|t)\b)*+")
_DATE_AT_TIME = regex(r"[a-z]+ \d\d?, \d{4},? at \d\d?:\d\d [ap]m\.?")  # Only one was asked for.
_ZONED = regex(r"[+z±]|utc|gmt|(?::\d\d|m|00)[ (]*-")


def read_claim(line: str, answer_type: AnswerType, stakes: Stakes) -> Claim:
    if len(line) <= _LONGEST_REMEMBERED:
        return _remembered(line, answer_type, stakes)
    line = " ".join(line.split())
    if len(line) > LONGEST_LINE:
        return Malformed(f"The final line runs to over {LONGEST_LINE:,} characters")
    return _read(line, answer_type, stakes)


def _read(line: str, answer_type: AnswerType, stakes: Stakes) -> Claim:
    if not line.isascii():
        line = _EM_DASH.sub(", ", _POWER.sub("^2", line))
    text = plain(_TIMES.sub("×", line) if "* " in line else line)
    if text.rstrip(".") == "unknown":
        return Abstention()
    if not _LETTER_OR_DIGIT.search(text):
        return Malformed("The final line is empty")
    if answer_type is AnswerType.TEXT:
        return read_text(text)
    scanner, mentions = scan(text, answer_type)
    if len(mentions) == 1 and _is_bare(scanner, mentions[0], answer_type):
        return Committed(mentions[0], unit=_unit(scanner, mentions[0], answer_type))
    return _read_sentence(scanner, mentions, answer_type, stakes)


_remembered = lru_cache(maxsize=1 << 14)(_read)


def _is_bare(scanner: Scanner, only: Mention, answer_type: AnswerType) -> bool:
    """Most lines are a value and nothing else, and need none of the rules for words."""
    text = scanner.text
    if only.value is None or only.weight is Weight.PART:
        return False
    alone = not only.start and text[only.end :].removesuffix(".") in _BARE_ENDINGS
    if answer_type not in MOMENTS:
        return alone
    if alone:
        return bool(_BARE_MOMENT.fullmatch(scanner.left)) and not _ZONED.search(text)
    return bool(_DATE_AT_TIME.fullmatch(text) and _BARE_MOMENT.fullmatch(scanner.left))


def _read_sentence(
    scanner: Scanner, every: list[Mention], answer_type: AnswerType, stakes: Stakes
) -> Claim:
    mentions = [each for each in every if not scanner.before(each, wording.DENIED, 24)]
    if not mentions and wording.PLACEHOLDER.search(scanner.text):
        return PLACEHOLDER
    if claim := read_abstention(scanner, mentions):
        return with_reason(claim, scanner, every) if isinstance(claim, Abstention) else claim
    if stakes is Stakes.NOTHING or not mentions:
        return read_commitment(scanner, mentions, answer_type)
    # Bare lines have no use for these, which take a while to load.
    from invented_oclock.grader.understanding import read_words
    from invented_oclock.grader.working import without_finished_sums, without_rounding
    from invented_oclock.grader.zones import conversions, named_zones

    if answer_type is AnswerType.DURATION and mentions == every:
        scanner, mentions = without_rounding(scanner, mentions)
        every = mentions
    zones = named_zones(scanner.text)
    converted = conversions(scanner.text, mentions, zones) if stakes is Stakes.INSTANT else ()
    claim = read_commitment(scanner, mentions[:1] + mentions[1 + len(converted) :], answer_type)
    if not isinstance(claim, Committed):
        return claim
    sketch, word, its_zones = read_words(scanner, claim.value, every, zones, answer_type)
    if word and (checked := without_finished_sums(scanner, claim.value, answer_type)) != scanner:
        sketch, word, its_zones = read_words(checked, claim.value, every, zones, answer_type)
    unit = _unit(scanner, claim.value, answer_type)
    return Committed(claim.value, claim.quoted, its_zones, converted, word, unit, sketch)


def _unit(scanner: Scanner, mention: Mention, answer_type: AnswerType) -> str | None:
    if answer_type is AnswerType.MONEY:
        return next(iter(currencies(scanner.text[mention.start : mention.end])), None)
    return given_unit(scanner.text, mention.start, mention.end) if answer_type in COUNTS else None
