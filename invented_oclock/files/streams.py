"""The standard streams, made so that a failed write never stops a command part of the way."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

from invented_oclock.core.errors import BadInput, OclockError
from invented_oclock.files.output import cannot_write


class _Descriptor(io.FileIO):
    """Keeps its first failure, and writes nothing after that."""

    failure: OSError | None = None

    def write(self, data: Any, /) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
        return len(data)


def guard_streams() -> Callable[[], OclockError | None]:
    """Returns a function to call at the end, which says why output was lost, if it was.

    A reader that has seen enough (`| head`) is no loss, and nor is anything on stderr.
    """
    # A closed descriptor would go to the next file opened. This one takes no write.
    while (spare := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    closed = sys.stdout is None
    stdout, _ = _guard("stdout", 1, sys.__stdout__), _guard("stderr", 2, sys.__stderr__)

    def lost() -> OclockError | None:
        sys.stdout.flush()
        if not (stdout and stdout.failure) or isinstance(stdout.failure, BrokenPipeError):
            return None
        if closed:
            return BadInput(f"standard output is closed. To discard it, send it to {os.devnull}.")
        return cannot_write("standard output", stdout.failure)

    return lost


def excuse_closed_stdout() -> None:
    """For a command whose result is a file or its exit code, and which prints only remarks."""
    if sys.__stdout__ is None:
        sys.stdout = io.StringIO()


def _guard(name: str, number: int, stream: io.TextIOWrapper | None) -> _Descriptor | None:
    current: TextIO | None = getattr(sys, name)
    if stream is not current:
        return None  # Whoever calls us has put their own in its place.
    if stream and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return None
    descriptor = _Descriptor(number, "w", closefd=False)
    eager = not stream or bool(stream.line_buffering or stream.write_through)
    buffer, encoding = io.BufferedWriter(descriptor), stream.encoding if stream else "utf-8"
    setattr(sys, name, io.TextIOWrapper(buffer, encoding, "backslashreplace", None, eager))
    return descriptor
