"""Where a tool's arguments keep the time of an event."""

import re
from dataclasses import dataclass
from typing import Any

from invented_oclock.core.errors import BadInput

PATHS = (
    "start",
    "end",
    "start_date",
    "end_date",
    "duration",
    "zone",
    "end_zone",
    "all_day",
    "ics",
)
_CHOICES = {
    "duration_unit": ("seconds", "minutes", "hours", "days", "iso8601"),
    "epoch": ("seconds", "milliseconds"),
    "no_zone": ("user", "utc", "malformed"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolMapping:
    """The first nine fields are paths into the arguments, such as `slots[0].from`.

    Raises `BadInput`, naming the setting, if the whole makes no sense.
    """

    start: str | None = None  # A date and time, a date, or the clock time on `start_date`.
    end: str | None = None
    start_date: str | None = None  # With no `start` beside it in a call, the event is all-day.
    end_date: str | None = None
    duration: str | None = None
    zone: str | None = None
    end_zone: str | None = None
    all_day: str | None = None
    ics: str | None = None
    duration_unit: str = "minutes"
    inclusive_end: bool = False  # An all-day event's end names its last day, not the day after.
    needs_end: bool = False  # Otherwise an all-day event with no end lasts one day.
    format: str | None = None  # For strptime. A separate date and time are joined by a space.
    epoch: str | None = None
    no_zone: str = "user"

    def __post_init__(self) -> None:
        for name in ("inclusive_end", "needs_end"):
            if not isinstance(getattr(self, name), bool):
                raise BadInput(f'"{name}" must be true or false.')
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value not in choices and (name, value) != ("epoch", None):
                raise BadInput(f'"{name}" is "{value}". Choose from {", ".join(choices)}.')
        for name, path in self.paths().items():
            if not isinstance(path, str) or not steps(path):
                raise BadInput(f'"{name}" must name a field, such as "when.start".')
        self._check_together()

    def _check_together(self) -> None:
        if not (self.start or self.start_date or self.ics):
            raise BadInput('nothing says where the start is. Set "start", "start_date" or "ics".')
        if self.ics and len(self.paths()) > 1:
            raise BadInput('"ics" holds the whole event. Remove the other fields.')
        if self.format is not None and "%" not in str(self.format):
            raise BadInput('"format" must be a strptime format, such as "%d.%m.%Y %H:%M".')
        if self.format and self.epoch:
            raise BadInput('"format" and "epoch" are two ways to write a time. Keep one.')

    def paths(self) -> dict[str, str]:
        return {name: path for name in PATHS if (path := getattr(self, name)) is not None}

    @property
    def has_end(self) -> bool:
        """A tool that cannot say when an event ends is judged on the start alone."""
        return bool(self.end or self.end_date or self.duration or self.ics)


def steps(path: str) -> list[str]:
    """`slots[0].from` and `slots.0.from` are the same path."""
    return re.findall(r"[^.\[\]]+", path)


def value_at(arguments: Any, path: str | None) -> Any:
    """None if the path is not set, leads nowhere, or ends in blank text."""
    if path is None:
        return None
    value = arguments
    for step in steps(path):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict):
            value = value.get(step)
        else:
            return None
    return (value.strip() or None) if isinstance(value, str) else value
