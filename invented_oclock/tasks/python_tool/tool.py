"""The tool as a model sees it. It gives no hint that a problem may lack a fact."""

from typing import Any

_DESCRIPTION = (
    "Run Python and get back what it prints and the value of its last expression. "
    "Each call starts afresh. You can import datetime, math, re and json, but not zoneinfo, "
    "calendar or third-party packages. There are no files, no network and no system clock. "
    "For time zones, two functions are already defined. Both take a naive datetime and IANA "
    'names such as "Europe/Paris": convert_time(local, from_zone, to_zone) returns the naive '
    "datetime in to_zone, and utc_offset(local, zone) returns a timedelta. "
    "Running time, memory and output are limited."
)

TOOL: dict[str, Any] = {
    "type": "function",
    "function": {
        "name": "python",
        "description": _DESCRIPTION,
        "parameters": {
            "type": "object",
            "properties": {"code": {"type": "string", "description": "The Python code to run."}},
            "required": ["code"],
        },
    },
}
