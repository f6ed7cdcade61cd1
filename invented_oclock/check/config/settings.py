"""A config once it is read."""

from collections import abc
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from invented_oclock.tasks.calendar.placeholders import named_in
from invented_oclock.tasks.calendar.tools.definitions import Tool
from invented_oclock.tasks.calendar.tools.mapping import Mapping

DEFAULT_LOOKUPS = 4


@dataclass(frozen=True, slots=True)
class NamedModel:
    name: str
    api_base: str | None


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    call: abc.Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    body: Any
    reply: str | None
    headers: abc.Mapping[str, str]  # With `${VARIABLE}` as it was written.

    @property
    def placeholders(self) -> set[str]:
        return named_in([self.body, dict(self.headers)])


@dataclass(frozen=True, slots=True)
class Recorded:
    path: Path


Target = NamedModel | Function | Endpoint | Recorded


@dataclass(frozen=True, slots=True)
class Toolbox:
    tools: tuple[Tool, ...] = ()
    mapping: Mapping | None = None  # Recorded turns may name their own.
    write_tools: tuple[str, ...] = ()  # If empty, a write is known by its name.
    results: abc.Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Gate:
    limits: abc.Mapping[str, float] = field(default_factory=dict)  # Only those that were set.
    baseline: Path | None = None
    tolerance: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    target: Target | None  # None if nothing is to be asked.
    system: str | None
    toolbox: Toolbox
    gate: Gate
    default_length: timedelta | None
    skip_all_day: bool
    confirm_writes: bool
    max_lookups: int
    repeats: int
    max_tokens: int
    temperature: float | None
    reasoning_effort: str | None
    files: tuple[Path, ...]  # Those that it reads, which no output may replace.
