"""Values of which a run makes several for each reply."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[Value]) -> type[Value]:
    """A dataclass that only mypy holds frozen. One that Python does is much slower to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
