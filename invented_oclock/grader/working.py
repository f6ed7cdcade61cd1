"""Arithmetic beside an answer. Where it comes to the answer, it cannot be changing it."""

from dataclasses import replace
from decimal import Decimal

from invented_oclock.core.patterns import regex
from invented_oclock.core.units import currencies
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.mentions import Mention, Scanner, ends_with
from invented_oclock.grader.scan import DATED, scan

_DAY = 24 * 60
_BRACKETED = regex(r"\(([^()]{1,200})\)")
_SIGN = regex(r"(?<= )([-+]|plus|minus|less)(?= (?!than))")
_ROUGHLY = regex(
    r"(?<=[,(]) ?(?:(?:which|that) is |that's )?(?:(?:just|a (?:little|bit|shade)|slightly) )?"
    r"(?:(?P<under>under|(?:shy|short) of|nearly|almost)|(?P<over>over)|about|roughly) $"
)
_CLOSES = regex(r"\)|\.?$")


def without_finished_sums(scanner: Scanner, answer: Mention, answer_type: AnswerType) -> Scanner:
    """`6 hours (7 hours, less the 1-hour break)`: the signs of such a sum are blanked out."""
    if answer_type in DATED or len(set(currencies(scanner.text))) > 1:
        return scanner
    for working in _BRACKETED.finditer(scanner.text):
        if _comes_to(working[1], answer.value or "", answer_type):
            for sign in _SIGN.finditer(scanner.text, *working.span(1)):
                scanner = _blanked(scanner, *sign.span())
    return scanner


def _comes_to(working: str, answer: str, answer_type: AnswerType) -> bool:
    first, *rest = _SIGN.split(working)
    step_type = AnswerType.DURATION if answer_type is AnswerType.TIME else answer_type
    total = _only_quantity(first, answer_type) if rest else None
    for sign, term in zip(rest[::2], rest[1::2], strict=True):
        if total is None or (step := _only_quantity(term, step_type)) is None:
            return False
        total += step if sign in ("+", "plus") else -step
    return total is not None and total == _quantity(answer)


def _only_quantity(term: str, answer_type: AnswerType) -> Decimal | None:
    mentions = scan(term.strip(), answer_type)[1]
    return _quantity(mentions[0].value) if len(mentions) == 1 and mentions[0].value else None


def _quantity(value: str) -> Decimal | None:
    """A time of day counts in minutes from midnight."""
    hours, _, rest = value.rpartition(":")
    try:
        return Decimal(hours or 0) * 60 + Decimal(rest)
    except ArithmeticError:
        return None


def without_rounding(scanner: Scanner, durations: list[Mention]) -> tuple[Scanner, list[Mention]]:
    """`71 hours 45 minutes, just shy of 3 days`: a true rounding is no second value."""
    if len(durations) != 2 or not _CLOSES.match(scanner.text, durations[1].end):
        return scanner, durations
    answer, other = durations
    lead = ends_with(_ROUGHLY, scanner.text, other.start)
    exact, rough = _quantity(answer.value or ""), _quantity(other.value or "")
    if not (lead and exact and rough):
        return scanner, durations
    unit = _DAY if "day" in scanner.text[other.start : other.end] else 60
    near = rough % unit == 0 and abs(rough - exact) < min(Decimal(unit) / 2, exact / 6)
    if not near or (lead["under"] and exact >= rough) or (lead["over"] and exact <= rough):
        return scanner, durations
    return _blanked(scanner, lead.start(), other.end), [answer]


def _blanked(scanner: Scanner, start: int, end: int) -> Scanner:
    return replace(scanner, left=scanner.left[:start].ljust(end) + scanner.left[end:])
