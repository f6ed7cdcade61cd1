"""One piece of code, in a worker of its own, within limits."""

import ast
import asyncio
import os
import sys
import warnings
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary
from zoneinfo import ZoneInfo

from invented_oclock.core.errors import BadInput
from invented_oclock.core.zones import load_zone, zone_names
from invented_oclock.tasks.python_tool.tool import OUTPUT

if TYPE_CHECKING:
    from pydantic_monty import MontyError

SECONDS = 2.0
MEMORY = 64 * 2**20
DEPTH = 200
HOST_CALLS = 1000
CODE = 20_000
_ERROR = 500
_WALL_SECONDS = 60.0
_LAST = "_last_value"

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Ran:
    output: str  # What was printed, even before an error, and then the last expression's value.
    error: str | None = None


class _Printed:
    """Keeps the start of a flood of output, and stops the code that makes it."""

    def __init__(self) -> None:
        self.text = ""
        self.stop = asyncio.timeout(None)

    def __call__(self, stream: str, text: str) -> None:
        if len(self.text) <= OUTPUT:
            self.text += text[: OUTPUT + 1]
            if len(self.text) > OUTPUT:
                self.stop.reschedule(0)


def check_available() -> None:
    try:
        import pydantic_monty  # noqa: F401
    except ImportError as error:
        raise BadInput(
            "--python needs the sandbox, which is an extra. "
            "In a clone, run: pip install '.[python]'"
        ) from error


async def run_code(code: str) -> Ran:
    """Whatever the code does wrong comes back as `error`. Calls share nothing."""
    check_available()
    from pydantic_monty import MontyError

    if len(code) > CODE:
        return Ran("", f"ValueError: the code is longer than {CODE:,} characters")
    code = code.encode(errors="replace").decode()
    printed, error = _Printed(), None
    turn = _turns.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(os.cpu_count() or 1))
    try:
        async with turn, printed.stop:
            await _feed(code, printed)
    except (MontyError, TimeoutError) as failure:
        error = _described(failure) if isinstance(failure, MontyError) else repr(failure)
    if len(printed.text) > OUTPUT:
        error = f"RuntimeError: the output is longer than {OUTPUT:,} characters"
    return Ran(printed.text[:OUTPUT], error)


async def _feed(code: str, printed: _Printed) -> None:
    from pydantic_monty import AsyncMonty

    # Counting CPU time keeps a busy machine from changing a result. Only Linux offers it.
    pool = AsyncMonty(
        max_processes=1,
        request_timeout=_WALL_SECONDS,
        execution_clock="cpu" if sys.platform == "linux" else "wall",
    )
    async with (
        pool,
        pool.checkout(
            limits={
                "max_feed_duration_secs": SECONDS,
                "max_memory": MEMORY,
                "max_recursion_depth": DEPTH,
                "max_suspensions": HOST_CALLS,
            },
            # No handler answers for the host, so reading the clock is an error.
            os_policy={"datetime": "call_host", "sleep": "zero", "random_start": {"seed": 0}},
        ) as session,
    ):
        await session.feed_run(
            _printing_last_value(code),
            external_lookup={"convert_time": convert_time, "utc_offset": utc_offset},
            print_callback=printed,
        )


def _printing_last_value(code: str) -> str:
    """The value is spelled out inside the sandbox, since spelling it here would have no limits."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return f"{code}\nNone"  # The sandbox words the error.
    if not body or not isinstance(last := body[-1], ast.Expr):
        return code
    lines = code.encode().splitlines(keepends=True)
    start = sum(map(len, lines[: last.lineno - 1])) + last.col_offset
    before, expression = code.encode()[:start].decode(), code.encode()[start:].decode()
    return f"{before}{_LAST} = {expression}\nif {_LAST} is not None: print(repr({_LAST}))"


def _described(error: "MontyError") -> str:
    from pydantic_monty import MontyCrashedError

    if isinstance(error, MontyCrashedError):
        cause = "ran out of time" if error.timed_out else "went past the sandbox's limits"
        return f"RuntimeError: the code {cause}, and was stopped"
    inner = error.exception()
    return f"{type(inner).__name__}: {inner}"[:_ERROR]


_LONGEST = 64


def convert_time(local: object, from_zone: object, to_zone: object) -> datetime:
    return _placed(local, from_zone).astimezone(_zone(to_zone)).replace(tzinfo=None)


def utc_offset(local: object, zone: object) -> timedelta | None:
    return _placed(local, zone).utcoffset()


def _placed(local: object, name: object) -> datetime:
    if isinstance(local, str):
        local = datetime.fromisoformat(local[:_LONGEST])
    if not isinstance(local, datetime) or local.tzinfo:
        raise TypeError("local must be a datetime with no tzinfo, or its ISO text")
    moment = local.replace(tzinfo=_zone(name))
    if moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset():
        raise ValueError(f"the clocks in {name} skip or repeat {local}")
    return moment


def _zone(name: object) -> ZoneInfo:
    if not isinstance(name, str):
        raise TypeError('a zone must be an IANA name, such as "Europe/Paris"')
    # Only a listed name becomes a path.
    if name not in zone_names():
        raise ValueError(f'{name[:_LONGEST]!r} is not an IANA zone name, such as "Europe/Paris"')
    return load_zone(name)
