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
_ASKS_THE_TIME = re.compile(
    r"\b(?:(?:what|which|latest|earliest) (?:local )?time|time of day|at what hour"
    r"|when (?:is|are|was|do|does|did|will|should|must|can))\b",
    re.I,
)
_ASKS_THE_DATE = re.compile(
    r"\b(?:what|which)(?: is the)? (?:date|day)\b|(?:^|[.?] )when [^.,]*\?", re.I
)
_ACCOUNTING = re.compile(r"\((\d+(?:\.\d+)?)\)|(\d[\d.,]*)-")
_DOTTED_CLOCK = re.compile(r"(?:[01]?\d|2[0-3])\.[0-5]\d")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF0B, 0xFF1B)}  # Digits and + , - . / :
_NO_ANSWER = re.compile(
    r"(?:it|this(?:question)?)?(?:is)?"
    r"(?:unanswerable|notanswerable|unknown|noanswer|(?:cannot|cant|impossibleto)(?:be)?"
    r"(?:answer(?:ed)?|determined?)|(?:insufficient|notenough)info(?:rmation)?(?:given)?)"
)


def says_unanswerable(row: Row) -> bool:
    """Whether the answer is a word such as "unanswerable", perhaps in brackets."""
    return bool(_NO_ANSWER.fullmatch(re.sub(r"[\W_]", "", _answer(row) or "").lower()))


def read_answer(row: Row, moment: AnswerType | None) -> Key:
    """`moment` is the date or time type that the whole column has, if any. Raises `BadInput`."""
    text = _answer(row)
    if text is None:
        raise row.problem(_lack(row))
    try:
        answer_type = read_choice(row, "answer_type", AnswerType) or _type(row, text, moment)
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
    answers = _answers(rows)
    for answer_type in _MOMENTS:
        fitting = sum(_fits(text, answer_type) for text in answers)
        if fitting and 10 * fitting >= 9 * len(answers):
            return answer_type
    return None


def usual_type(rows: Collection[Row]) -> AnswerType:
    """The type of most answers, which is given to a question that has no answerable twin."""
    numeric = Counter(_fits(text, AnswerType.NUMBER) for text in _answers(rows))
    plain = AnswerType.NUMBER if numeric[True] > numeric[False] else AnswerType.TEXT
    return moment_type(rows) or plain


def _answers(rows: Iterable[Row]) -> list[str]:
    return [text for row in rows if (text := _answer(row)) and not says_unanswerable(row)]


def _fits(text: str, answer_type: AnswerType) -> bool:
    try:
        return spelt(text, answer_type) is not None
    except AmbiguousValue:
        return True


def _mark(row: Row) -> str | None:
    value = row.fields.get("expected")
    return row.decimal_mark if isinstance(value, str) and not re.search(r"####|\\", value) else "."


def _type(row: Row, text: str, moment: AnswerType | None) -> AnswerType:
    if moment and _fits(text, moment):
        return moment
    if own := _own_moment(row, text) or moment:
        return own
    _refuse_spreadsheet_forms(row, text)
    # With a leading zero it is a code, such as 007, and not a number.
    number = None if re.match(r"0\d", text) else spelt(text, AnswerType.NUMBER, _mark(row))
    if number is None:
        return AnswerType.TEXT
    return (
        AnswerType.NUMBER if "." in number or re.search(r"[.,]000$", text) else AnswerType.INTEGER
    )


def _own_moment(row: Row, text: str) -> AnswerType | None:
    """3:10 may be a ratio, a score or a duration, unless its question asks for a time of day."""
    found = next((each for each in _MOMENTS if _fits(text, each)), None)
    on_a_clock = re.search("[ap]", text, re.I) or _ASKS_THE_TIME.search(_question(row))
    return found if found is not AnswerType.TIME or on_a_clock else None


def _refuse_spreadsheet_forms(row: Row, text: str) -> None:
    """Taken as they stand, these would be keys that no right reply matches."""
    if found := _ACCOUNTING.fullmatch(text):
        raise AmbiguousValue(f"which could be -{found[1] or found[2]}. Write it as a plain number")
    if _DOTTED_CLOCK.fullmatch(text) and _ASKS_THE_TIME.search(_question(row)):
        raise AmbiguousValue(
            f"which could be the time {text.replace('.', ':')}. Write it so, or give it an "
            "answer_type"
        )
    for serial, asks in ((r"[2-6]\d{4}(\.\d+)?", _ASKS_THE_DATE), (r"0\.\d{5,}", _ASKS_THE_TIME)):
        if re.fullmatch(serial, text) and asks.search(_question(row)):
            raise AmbiguousValue(
                "which could be a spreadsheet's number for a date or time. Format the cell, or "
                "give it an answer_type"
            )


def _question(row: Row) -> str:
    return " ".join(str(row.fields.get("prompt")).split())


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
    if not any(map(str.isalpha, text)):
        text = text.translate(_FULL_WIDTH)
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
