"""Placeholders such as `{{now}}`, which tell an assistant a request's date, time and zone."""

import json
import re
from collections.abc import Mapping
from datetime import UTC
from typing import Any

DATES = ("now", "now_utc", "today")
MOMENT = (*DATES, "weekday", "time", "user_zone")
CONVERSATION = ("messages", "request", "system", "tools", "conversation_id")

_PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z_][\w.-]*)\s*\}\}")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def moment_values(context: Mapping[str, Any]) -> dict[str, str]:
    """From a request's context, whose `now` is on the user's clock."""
    now = context["now"]
    return {
        "now": now.isoformat(),
        "now_utc": f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "today": now.date().isoformat(),
        "weekday": _WEEKDAYS[now.weekday()],
        "time": f"{now:%H:%M}",
        "user_zone": context["user_zone"],
    }


def named_in(template: Any) -> set[str]:
    return set(_PLACEHOLDER.findall(as_text(template)))


def fill_text(template: str, values: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda found: as_text(values[found[1]]), template)


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """Fill a JSON value. Text that is one placeholder and no more takes that value's type."""
    if isinstance(template, dict):
        return {name: fill(each, values) for name, each in template.items()}
    if isinstance(template, list):
        return [fill(each, values) for each in template]
    if not isinstance(template, str):
        return template
    whole = _PLACEHOLDER.fullmatch(template)
    return values[whole[1]] if whole else fill_text(template, values)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)
