"""Ctrl-C and SIGTERM, which stop a run and keep what has come back, in a notebook too."""

import asyncio
import contextvars
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from invented_oclock.core.errors import ExitCode, OclockError

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Interrupted(OclockError):
    exit_code = ExitCode.INTERRUPTED

    def __init__(self) -> None:
        super().__init__("interrupted. The replies so far are kept: run the same command to go on.")


@contextmanager
def on_interrupt(action: Callable[[], object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread may handle a signal.
        return
    before = [signal.signal(each, lambda *_: action()) for each in _SIGNALS]
    try:
        yield
    finally:
        for each, handler in zip(_SIGNALS, before, strict=True):
            signal.signal(each, handler)


@contextmanager
def interruptible() -> Iterator[None]:
    """Stop at once on a signal, even while a model loads. For when no call is in flight."""
    try:
        with on_interrupt(_raise_interrupt):
            yield
    except KeyboardInterrupt:
        raise Interrupted from None


def _raise_interrupt() -> None:
    raise KeyboardInterrupt


Result = TypeVar("Result")


def run_to_end(work: Coroutine[Any, Any, Result]) -> Result:
    return _beside_the_loop(work) if _in_a_loop() else asyncio.run(work)


def _in_a_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _beside_the_loop(work: Coroutine[Any, Any, Result]) -> Result:
    """A notebook's loop cannot be entered twice, so the work gets a thread and a loop to itself."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work, context=contextvars.copy_context())
    ended: Future[None] = Future()

    def turn() -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(asyncio.wait([task]))
        finally:
            ended.set_result(None)

    with interruptible():
        try:
            threading.Thread(target=turn, daemon=True).start()
            _wait_for(ended)
        except KeyboardInterrupt:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(task.cancel)
            _wait_for(ended)  # Until the replies are on disk, and the file is free for a next run.
            raise
    return task.result()


def _wait_for(ended: Future[None]) -> None:
    # On Windows, Ctrl-C cannot end a wait that has no timeout.
    while wait([ended], timeout=0.25).not_done:
        pass
