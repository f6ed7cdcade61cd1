"""One record of a user's file, with its fields under the names that oclock knows."""

import re
from functools import lru_cache
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.core.records import record

NULLS = frozenset({"", "null", "NULL", "None", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "\\N"})
# In a table these hold text whatever it looks like: a reply may well be "null" or "[1]".
TEXT_FIELDS = frozenset({"prompt", "response", "reasoning", "request", "why"})
NAME_FIELDS = frozenset(
    {"id", "scenario", "model", "suite", "expected", "system_name", "from_file", "selection_hash"}
)
OBJECT_FIELDS = frozenset({"facts", "expect", "settings", "context", "proof"})
FIELDS = frozenset(
    {"family", "variant", "answerable", "messages", "answer_type", "prompt_values", "evidence"}
    | {"question_type", "difficulty", "missing_fact", "explanations", "suite_hash", "planned"}
    | {"max_tokens", "repeat", "finish_reason", "error", "cost", "seconds", "derived_from"}
    | {"prompt_tokens", "completion_tokens", "reasoning_tokens", "label", "level"}
    | {"answer_zone", "answer_date", "gap", "transcript", "run_date"}
    | {"now", "user_zone", "tool_shape", "reply"}
    | TEXT_FIELDS
    | NAME_FIELDS
    | OBJECT_FIELDS
)


@record
class Row:
    """One record of a user's file, and where it stands."""

    place: str
    fields: dict[str, Any]
    decimal_mark: str | None = "."  # None where the file does not show which it uses.

    def problem(self, cause: str) -> BadInput:
        return BadInput(f"{self.place}: {cause}")


def squeezed(name: str) -> str:
    """What `Answer Type`, `answerType` and `answer_type` have in common."""
    return re.sub(r"[\s_\-\ufeff\u200b]", "", name).casefold()


_SPELLINGS = {squeezed(name): name for name in FIELDS}


def field_name(name: str) -> str:
    """Our spelling of a field that we know. Any other keeps the user's."""
    return _SPELLINGS.get(squeezed(name), name)


def named_row(place: str, fields: dict[str, Any]) -> Row:
    names = _respelt(tuple(fields))
    if names is None:
        return Row(place, fields)
    if len(set(names)) < len(names):
        raise named_twice(place, names)
    return Row(place, dict(zip(names, fields.values(), strict=True)))


def named_twice(place: str, names: tuple[str, ...]) -> BadInput:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            break
        seen.add(name)
    return BadInput(f'{place}: "{name}" is there twice. Rename or delete one.')


@lru_cache(maxsize=64)
def _respelt(names: tuple[str, ...]) -> tuple[str, ...] | None:
    """The names in our spelling, or None if so already. `ID` is left alone beside `id`."""
    exact = FIELDS.intersection(names)
    ours = tuple(name if field_name(name) in exact else field_name(name) for name in names)
    return None if ours == names else ours
