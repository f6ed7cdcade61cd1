"""JSON for what every item and every call passes through, in a third of `json`'s time.

`json` has the last word on whatever pydantic refuses, such as half of an emoji, and words errors.
"""

import json
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json


def loads(text: str) -> Any:
    try:
        return from_json(text)
    except (TypeError, ValueError):
        return json.loads(text)


def dumps(value: object) -> str:
    try:
        return to_json(value).decode()
    except PydanticSerializationError:
        return json.dumps(value)
