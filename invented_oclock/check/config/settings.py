"""A config once it is read."""

from collections import abc
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from invented_oclock.core.options import RunOptions
from invented_oclock.models.function import Function
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.placeholders import named_in
from invented_oclock.tasks.calendar.task import CalendarTask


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


@dataclass(frozen=True, slots=True)
class Gate:
    limits: abc.Mapping[str, float] = field(default_factory=dict)  # Only those that were set.
    baseline: Path | None = None
    tolerance: float = 0.0


Target = str | Function | Endpoint | Recorded  # Text is a model's name.


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    target: Target | None  # None if nothing is to be asked.
    task: CalendarTask
    options: RunOptions
    gate: Gate
    skip_all_day: bool
    files: tuple[Path, ...]  # Those that it reads, which no output may replace.

    @property
    def toolbox(self) -> Toolbox:
        return self.task.assistant.toolbox
