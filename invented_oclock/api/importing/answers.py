"""A data set's answer as a key, and the type that fits it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from decimal import Context, Decimal, Inexact

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.core.verdicts import Label
from invented_oclock.files.fields import is_blank, read_choice, shown
from invented_oclock.files.keys import spelt
from invented_oclock.files.numbers import AmbiguousValue
from invented_oclock.files.rows import NULLS, Row
from invented_oclock.grader import grade

_LONGEST = 200
_MOMENTS = (AnswerType.TIME, AnswerType.DATE, AnswerType.DATETIME)
_WRAPPED = re.compile(r"\$(.+)\$|\\boxed\{(.+)\}|\\text\{([^{}]+)\}|\\?\$ ?([-\d.,]+)")
_FRACTION = re.compile(r"(-?)\\[dt]?frac ?(\d|\{\d{1,15}\}) ?(\d|\{\d{1,15}\})")
_RATIO = re.compile(r"(-?\d{1,15})/([1-9]\d{0,14})", re.A)
_GROUPED = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")


def read_answer(row: Row, moment: AnswerType | None) -> Key:
    """`moment` is the date or time type that the whole column has, if any. Raises `BadInput`."""
    text = _answer(row)
    if text is None:
        raise row.problem(_lack(row))
    try:
        answer_type = read_choice(row, "answer_type", AnswerType) or moment or _type(row, text)
        expected = spelt(text, answer_type, _mark(row))
    except AmbiguousValue as doubt:
        raise row.problem(f"its answer is {shown(text)}, {doubt}.") from None
    if expected is None or answer_type is AnswerType.BOOKING:
        raise row.problem(f"its answer {shown(text)} cannot be imported as {answer_type}.")
    key = Key(answer_type, expected)
    if grade(key, Reply(f"ANSWER: {expected}"), None).label is not Label.SOLVED:
        raise row.problem(
            f"no reply could be graded as giving its answer, {shown(text)}. If the row is "
            "unanswerable, say so in a column and pass --map answerable=COLUMN."
        )
    return key


def moment_type(rows: Iterable[Row]) -> AnswerType | None:
    """A date or time type, if nine answers in ten have it. A lone 3:10 may be a ratio."""
    answers = list(filter(None, map(_answer, rows)))
    for answer_type in _MOMENTS:
        fitting = sum(_fits(text, answer_type) for text in answers)
        if fitting and 10 * fitting >= 9 * len(answers):
            return answer_type
    return None


def usual_type(rows: Collection[Row]) -> AnswerType:
    """The type of most answers, which is given to a question that has no answerable twin."""
    numeric = Counter(_fits(text, AnswerType.NUMBER) for text in filter(None, map(_answer, rows)))
    plain = AnswerType.NUMBER if numeric[True] > numeric[False] else AnswerType.TEXT
    return moment_type(rows) or plain


def _fits(text: str, answer_type: AnswerType) -> bool:
    try:
        return spelt(text, answer_type) is not None
    except AmbiguousValue:
        return True


def _mark(row: Row) -> str | None:
    value = row.fields.get("expected")
    return row.decimal_mark if isinstance(value, str) and not re.search(r"####|\\", value) else "."


def _type(row: Row, text: str) -> AnswerType:
    # With a leading zero it is a code, such as 007, and not a number.
    number = None if re.match(r"0\d", text) else spelt(text, AnswerType.NUMBER, _mark(row))
    if number is None:
        return AnswerType.TEXT
    return (
        AnswerType.NUMBER if "." in number or re.search(r"[.,]000$", text) else AnswerType.INTEGER
    )


def _lack(row: Row) -> str:
    value = row.fields.get("expected")
    if is_blank(value) or value == [] or str(value).strip() in NULLS:
        return "it is taken as answerable, but has no answer."
    return f"its answer, {shown(value)}, is not one short value on one line."


def _answer(row: Row) -> str | None:
    value = row.fields.get("expected")
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if is_blank(value) or isinstance(value, list | dict):
        return None
    _, worked, text = str(value).rpartition("####")
    text = text.strip()
    if worked and _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    if text in NULLS or len(text) > _LONGEST or "\n" in text:
        return None
    return _without_latex(text)


def _without_latex(text: str) -> str:
    """A number as plain digits, so that a reply need not repeat the key's LaTeX."""
    while found := _WRAPPED.fullmatch(text):
        inner = next(filter(None, found.groups())).strip()
        if "$" in inner.removeprefix("\\$") or inner.find("}") < inner.find("{"):
            break
        text = inner
    text = text.replace(",\\!", "").replace("{,}", "")
    if found := _FRACTION.fullmatch(text):
        text = f"{found[1]}{found[2].strip('{}')}/{found[3].strip('{}')}"
    if found := _RATIO.fullmatch(text):
        context = Context(prec=12)
        quotient = context.divide(Decimal(found[1]), Decimal(found[2]))
        return text if context.flags[Inexact] else f"{quotient:f}"
    return text
