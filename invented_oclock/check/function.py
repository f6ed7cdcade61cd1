"""A Python function as the assistant. Unlike a `python/` model, it can be told the moment."""

import inspect
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from invented_oclock.check.config.settings import Function
from invented_oclock.core.calls import CallFailed, Model, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.models import function as python
from invented_oclock.models import wire_messages
from invented_oclock.tasks.calendar.episode import calendar_request
from invented_oclock.tasks.calendar.turns import read_as_one

_KEYWORDS = ("now", "user_zone", "tools", "max_tokens", "temperature", "reasoning_effort")


def find_function(source: str | Callable[..., Any], folder: Path) -> Function:
    """`source` is `FILE.py:NAME` or `MODULE:NAME`, looked for from `folder`, or the function."""
    if isinstance(source, str):
        name = source.removeprefix("python/")
        call = _imported(name, folder)
    else:
        name, call = getattr(source, "__qualname__", type(source).__name__), source
    try:
        python.signature_of(call).bind([], **dict.fromkeys(keywords(call)))
    except TypeError as error:
        given = f"a list of messages, and whichever it names of {', '.join(_KEYWORDS)}"
        raise BadInput(f"{name}: {error}. The function is given {given}.") from None
    return Function(f"python/{name}", call)


def keywords(call: Callable[..., Any]) -> set[str]:
    parameters = python.signature_of(call).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return {name for name in _KEYWORDS if takes_any or name in parameters}


@asynccontextmanager
async def open_function(function: Function) -> AsyncIterator[Model]:
    taken, at_once = keywords(function.call), inspect.iscoroutinefunction(function.call)

    async def ask(request: Request) -> Reply:
        values = {name: getattr(calendar_request(request), name) for name in taken}
        values |= {"tools": list(request.tools)} if "tools" in taken else {}
        given = {name: value for name, value in values.items() if _passes(function, name, value)}
        call = partial(function.call, wire_messages(request.messages), **given)
        try:
            result = call() if at_once else await python.on_thread(call)
            result = await result if inspect.isawaitable(result) else result
        except CallFailed:
            raise
        except (Exception, SystemExit) as error:
            raise CallFailed(python.describe_error(error)) from None
        try:
            return read_as_one(result)
        except BadInput as error:
            raise BadInput(f"{function.name} returned {error}") from None

    with python.prints_to_stderr():
        yield ask


def _passes(function: Function, name: str, value: object) -> bool:
    """A setting that was not made leaves the function's own default alone."""
    parameter = python.signature_of(function.call).parameters.get(name)
    return value is not None or (parameter is not None and parameter.default is parameter.empty)


def _imported(name: str, folder: Path) -> Callable[..., Any]:
    place, _, attribute = name.rpartition(":")
    if not place or not attribute:
        raise BadInput(f'"{name}" must name a file and a function, like "assistant.py:reply".')
    try:
        with python.prints_to_stderr():
            python.search_first(folder.resolve())
            is_file = place.endswith(".py")
            module = (
                python.import_file(str(folder / place))
                if is_file
                else python.import_from_cwd(place)
            )
    except (Exception, SystemExit) as error:
        raise BadInput(f"cannot import {place}: {python.describe_error(error)}.") from None
    found: object = module
    for step in attribute.split("."):
        found = getattr(found, step, None)
    if not callable(found):
        raise BadInput(f'{place} has no function "{attribute}".')
    return found
