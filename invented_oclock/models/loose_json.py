"""Values out of JSON that somebody else wrote, where any field may hold anything."""

import json
from collections.abc import Mapping
from typing import Any


def mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def amount(value: Any) -> float | None:
    """A number that is not negative, nor too large to be true, or else None."""
    if value is None:  # The usual case for a cost, and an exception is slow.
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if 0 <= number < 2**63 else None


def count(value: Any) -> int | None:
    number = value if value is None or type(value) is int else amount(value)
    return int(number) if number is not None and 0 <= number < 2**53 else None


def storable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which UTF-8, and so SQLite, cannot."""
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def stringify(value: Any) -> str:
    """A string as it is, and anything else as JSON. A date is written in ISO 8601."""
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, default=_plain)
    return storable(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
