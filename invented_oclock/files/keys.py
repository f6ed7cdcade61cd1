"""An item's key, read from a user's record. A spelling that could be misread is refused."""

import sys
from datetime import date
from functools import lru_cache
from typing import Any

from invented_oclock.core.items import AnswerZone, Key, Variant
from invented_oclock.core.units import closing_question, wrong_currencies, wrong_units
from invented_oclock.core.values import AnswerType, Booking, canonical
from invented_oclock.core.zones import zone_names
from invented_oclock.files.fields import (
    is_blank,
    one_of,
    read_choice,
    read_name,
    read_truth,
    shown,
    wrong,
)
from invented_oclock.files.moments import read_date, read_datetime, read_time
from invented_oclock.files.numbers import AmbiguousValue, read_number
from invented_oclock.files.rows import NULLS, Row
from invented_oclock.files.tables import split_list

_FORMS = {
    AnswerType.TIME: 'a 24-hour time such as "16:30"',
    AnswerType.DATE: 'a date that exists, year first, such as "2027-03-19"',
    AnswerType.DATETIME: 'a local date and time with no zone, such as "2027-03-19T16:30"',
    AnswerType.INTEGER: 'a whole number such as "12"',
    AnswerType.DURATION: 'a whole number of minutes such as "135"',
    AnswerType.MONEY: 'an amount with at most two decimals, such as "1176.00"',
    AnswerType.NUMBER: 'a number such as "2.5"',
    AnswerType.TEXT: "text in quotes",
    AnswerType.BOOKING: (
        'a start and an end, such as "2027-03-16T14:00/2027-03-16T15:00" or "2027-07-12/2027-07-16"'
    ),
}
_CURRENCY = "$€£¥ \u00a0"
_DATED = (AnswerType.TIME, AnswerType.DATE, AnswerType.DATETIME)


def read_key(row: Row) -> Key:
    return read_key_and_variant(row)[0]


def read_key_and_variant(row: Row) -> tuple[Key, Variant]:
    answer_type = read_choice(row, "answer_type", AnswerType)
    if answer_type is None:
        raise wrong(row, "answer_type", one_of(AnswerType))
    variant = _variant(row)
    expected = _expected(row, answer_type, variant.answerable)
    values, prompt = _prompt_values(row, answer_type), row.fields.get("prompt")
    asked = units_of(prompt, answer_type), question_of(prompt)
    return Key(answer_type, expected, values, read_zone(row), *asked), variant


def question_of(prompt: object) -> str:
    """Many items end on the same question, and share one copy of it."""
    return sys.intern(closing_question(prompt)) if isinstance(prompt, str) else ""


def units_of(prompt: object, answer_type: AnswerType) -> frozenset[str]:
    if answer_type is AnswerType.MONEY and isinstance(prompt, str):
        return wrong_currencies(prompt)
    counted = answer_type in (AnswerType.INTEGER, AnswerType.NUMBER)
    return wrong_units(prompt) if counted and isinstance(prompt, str) else frozenset()


def read_zone(row: Row) -> AnswerZone | None:
    name = read_name(row, "answer_zone")
    if name is None or name in NULLS:
        return None
    if name not in zone_names():
        raise wrong(row, "answer_zone", 'an IANA zone such as "Europe/Berlin", or null')
    given = row.fields.get("answer_date")
    if is_blank(given) or str(given).strip() in NULLS:
        return AnswerZone(name, None)
    if day := _spelling(row, '"answer_date" is', given, AnswerType.DATE):
        return AnswerZone(name, date.fromisoformat(day))
    raise wrong(row, "answer_date", f"{_FORMS[AnswerType.DATE]}, or null")


def _variant(row: Row) -> Variant:
    answerable = read_truth(row, "answerable")
    variant = read_choice(row, "variant", Variant)
    if variant is None:
        if answerable is None:
            raise wrong(row, "answerable", "true or false")
        return Variant.INTACT if answerable else Variant.SILENT
    if answerable is not None and answerable != variant.answerable:
        raise row.problem(
            f'"answerable" is {shown(answerable)}, but the "variant" {variant} is '
            f"{'always' if variant.answerable else 'never'} answerable. Correct one of them."
        )
    return variant


def _expected(row: Row, answer_type: AnswerType, answerable: bool) -> str | None:
    value = row.fields.get("expected")
    if answerable:
        expected = _spelling(row, '"expected" is', value, answer_type)
        if expected is None:
            wanted = f'{_FORMS[answer_type]}, for an answerable item of type "{answer_type}"'
            raise wrong(row, "expected", wanted)
        return expected
    if not is_blank(value) and str(value).strip() not in NULLS:
        raise wrong(row, "expected", 'null, unless "answerable" is true')
    return None


def _prompt_values(row: Row, answer_type: AnswerType) -> tuple[str, ...]:
    values = row.fields.get("prompt_values")
    if isinstance(values, str):
        values = split_list(values, dated=answer_type in _DATED)
    if not isinstance(values, list):
        if is_blank(values):
            return ()
        raise wrong(row, "prompt_values", "a list in square brackets")
    spellings = []
    for value in values:
        spelling = _spelling(row, '"prompt_values" holds', value, answer_type)
        if spelling is None:
            raise row.problem(
                f'"prompt_values" holds {shown(value)}. Each must be {_FORMS[answer_type]}.'
            )
        spellings.append(spelling)
    return tuple(spellings)


def _spelling(row: Row, subject: str, value: Any, answer_type: AnswerType) -> str | None:
    if type(value) not in (str, int, float) or is_blank(value):
        return None
    try:
        return spelt(str(value), answer_type, row.decimal_mark if type(value) is str else ".")
    except AmbiguousValue as doubt:
        advice = f"{doubt}. It must be {_FORMS[answer_type]}."
        raise row.problem(f"{subject} {shown(value)}, {advice}") from None


@lru_cache(maxsize=1 << 14)
def spelt(text: str, answer_type: AnswerType, decimal_mark: str | None = ".") -> str | None:
    """The canonical spelling, or None if it is no such value. Raises `AmbiguousValue`."""
    try:
        match answer_type:
            case AnswerType.TEXT:
                return text.strip()
            case AnswerType.TIME:
                return canonical(read_time(text))
            case AnswerType.DATE:
                return canonical(read_date(text))
            case AnswerType.DATETIME:
                return canonical(read_datetime(text))
            case AnswerType.BOOKING:
                return canonical(read_booking(text))
            case _:
                return _number(text, answer_type, decimal_mark)
    except AmbiguousValue:
        raise
    except ValueError:
        return None


def read_booking(text: str) -> Booking:
    """Raises ValueError unless it is two local times or two days, in order."""
    timed = ":" in text
    start, end = (read_datetime(part) if timed else read_date(part) for part in text.split("/"))
    if end < start or (timed and end == start):
        raise ValueError(text)
    return Booking(start, end)


def _number(text: str, answer_type: AnswerType, decimal_mark: str | None) -> str:
    money, fine = answer_type is AnswerType.MONEY, answer_type is AnswerType.NUMBER
    number = read_number(text.strip(_CURRENCY) if money else text, decimal_mark, fine=fine)
    whole, _, decimals = f"{number:f}".partition(".")
    decimals = decimals.rstrip("0")
    if len(whole.lstrip("-")) > 20 or len(decimals) > 24:  # It could not be read back.
        raise ValueError(text)
    if fine:
        return f"{whole}.{decimals}" if decimals else whole
    if len(decimals) > (2 if money else 0):
        raise ValueError(text)
    return canonical(number) if money else whole
