"""The settings that decide how an assistant is asked and judged."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from invented_oclock.tasks.calendar.tools.toolbox import Toolbox

DEFAULT_LOOKUPS = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Assistant:
    system: str | None = None
    toolbox: Toolbox = field(default_factory=Toolbox)
    default_length: timedelta | None = None
    confirm_writes: bool = False
    confirms_first: bool = False
    answers_questions: bool = False  # The scripted user gives the missing fact when asked for it.
    allow_disclosed: bool = False
    is_model: bool = False  # A bare model, which never runs a tool of its own.
    max_lookups: int = DEFAULT_LOOKUPS
    takes_results: bool = True  # False for a service that is sent the request and nothing later.
    wire: Any = None  # A service's request body and reply path, which can change a reply too.
