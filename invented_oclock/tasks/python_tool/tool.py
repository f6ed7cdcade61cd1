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


FAILED = "Error: "  # Starts a result if, and only if, the call failed.


OUTPUT = 8000  # Characters of what the code prints.
MOST_RUNS = 5
MOST_TURNS = MOST_RUNS + 1  # One more, in which the model hears that it has had them all.
MOST_BYTES = MOST_RUNS * (OUTPUT + 1000)
