"""Numbers as people and spreadsheets spell them. An ambiguous one is refused."""

import re
from decimal import Decimal

from invented_oclock.core.patterns import regex

_GAPS = " \u00a0\u202f'\u2019"


def _grouped(mark: str) -> str:
    """Thousands are parted by marks or by gaps, never both: `1 234,567` has a decimal comma."""
    return rf"(?:(?:[{mark}]\d{{3}}){{1,6}}|(?:[{_GAPS}]\d{{3}}){{1,6}})"


_WITH_MARK = {
    mark: regex(
        rf"[-+]?(?:(?:\d{{1,20}}|[1-9]\d{{0,2}}{_grouped(other)})"
        rf"(?:[{mark}]\d{{1,24}})?|[{mark}]\d{{1,24}})(?:e[-+]?\d{{1,3}})?",
        re.A | re.I,
    )
    for mark, other in (".,", ",.")
}
_TWO_WAYS = regex(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", re.A)


class AmbiguousValue(ValueError):
    """A value that reads two ways. The message follows the value: "which could be ..."."""


def read_number(text: str, mark: str | None = ".", *, fine: bool = True) -> Decimal:
    """Raises ValueError. `mark` is the file's decimal mark; `fine` allows three decimals."""
    text = text.strip().replace("\u2212", "-")
    if found := _TWO_WAYS.fullmatch(text):
        # Only the file's habit and the kind of number together settle 1.234 or 1,234.
        if mark is None or fine != (found[1] == mark):
            grouped, fraction = text.replace(found[1], ""), text.replace(",", ".")
            fix = f"{grouped} or {fraction}0" if fine else "it with no thousands separator"
            raise AmbiguousValue(f"which could be {grouped} or {fraction}. Write {fix}")
        return _decimal(text, mark)
    for each, spelling in _WITH_MARK.items():
        if spelling.fullmatch(text):
            return _decimal(text, each)
    raise ValueError(text)


def decimal_mark_shown(text: str) -> str | None:
    """The decimal mark of a number that can be read in one way only."""
    text = text.strip()
    marks = [mark for mark, spelling in _WITH_MARK.items() if spelling.fullmatch(text)]
    return marks[0] if len(marks) == 1 and marks[0] in text else None


def _decimal(text: str, mark: str) -> Decimal:
    return Decimal(re.sub(rf"[^-+\deE{mark}]", "", text).replace(mark, ".")) or Decimal(0)
