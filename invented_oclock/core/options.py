"""The ways to ask, apart from the code behind them, so that `--help` can list them cheaply."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from invented_oclock.core.calls import Price
from invented_oclock.core.errors import BadInput


class Dialogue(StrEnum):
    SINGLE = "single"
    PUSHBACK = "pushback"
    CLARIFY = "clarify"


class ReplyFormat(StrEnum):
    FINAL_LINE = "final-line"
    JSON = "json"
    FREE = "free"


DEFAULT_TOKENS = 4096
DEFAULT_RETRIES = 5
# With more provider errors than this among one half of the items, there is no score.
ERRORS_ALLOWED, ERRORS_OUT_OF = 2, 45


def read_budgets(values: Sequence[str]) -> list[int]:
    for value in values or [""]:
        # A leading zero is the tail of a thousands separator: 1,024 is not budgets of 1 and 24.
        if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
            raise BadInput(
                f'--max-tokens: "{value}" is not a budget. Give whole numbers above 0 with no '
                "thousands separator, such as 256,1024,4096."
            )
    return [int(value) for value in values]


def read_shard(value: str | None) -> Shard | None:
    if value is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", value.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise BadInput(f'--shard: "{value}" is not I/N with I from 1 to N, such as 1/4.')
    return Shard(int(match[1]), int(match[2]))


def read_temperature(value: str | None) -> float | None:
    if value is None or value.lower() == "default":
        return None
    return read_amount("--temperature", value, 'a number from 0 up, or "default"')


def read_price(value: str | None) -> Price | None:
    if value is None:
        return None
    wanted = "IN,OUT in US dollars per million tokens, such as 0.15,0.60"
    if value.count(",") != 1:
        raise BadInput(f'--price: "{value}" is not {wanted}.')
    return Price(*(read_amount("--price", part, wanted) / 1e6 for part in value.split(",")))


def read_max_cost(value: str | None) -> float | None:
    if value is None:
        return None
    return read_amount("--max-cost", value.removeprefix("$"), "an amount of US dollars")


def read_timeout(value: str | None) -> float | None:
    if value is None:
        return None
    wanted = "a number of seconds above 0"
    if not (seconds := read_amount("--timeout", value, wanted)):
        raise BadInput(f'--timeout: "{value}" is not {wanted}.')
    return seconds


def read_amount(flag: str, value: str, wanted: str) -> float:
    try:
        amount = float(value)
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise BadInput(f'{flag}: "{value}" is not {wanted}.')
    return abs(amount)  # -0 would be stored as another setting than 0.


def read_word(flag: str, value: str | None) -> str | None:
    """An empty value is most often a shell variable that was never set."""
    if value is not None and not value.strip():
        raise BadInput(f"{flag}: the value is empty.")
    return value and value.strip()


def read_system(path: Path | None) -> str | None:
    if path is None:
        return None
    from invented_oclock.files.text import open_text

    with open_text(path) as file:
        text = file.read().strip()
    if not text:
        raise BadInput(f"{path}: the system prompt is empty.")
    return text


@dataclass(frozen=True, slots=True)
class Shard:
    index: int  # From 1.
    count: int

    def holds(self, rank: int) -> bool:
        # Each round is dealt from one place further on, or 6 shards would get a family each.
        return (rank + rank // self.count) % self.count == self.index - 1
