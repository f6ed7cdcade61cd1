"""Writing a user's file. A failure leaves the old file whole, and a run file is never replaced."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from invented_oclock.core.errors import BadInput, Incomplete, OclockError

_SQLITE = b"SQLite format 3\0"


def is_run_file(path: Path) -> bool:
    try:
        return _begins_as_a_run_file(path)
    except OSError:
        return False


def _begins_as_a_run_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def protect_inputs(paths: list[Path], output: Path | None) -> None:
    if output and output.is_file() and any(p.is_file() and p.samefile(output) for p in paths):
        raise BadInput(f"{output}: the report would replace the replies it reads. Choose another.")
    protect_replies(output)


def protect_replies(path: Path | None) -> None:
    if holds_replies(path):
        raise BadInput(
            f"{path}: this holds replies, which would be lost. Choose another name, or delete it."
        )


@contextmanager
def noting_lost_replies(path: Path | None) -> Iterator[None]:
    """For the commands that promise to replace whatever `-o` names."""
    held = holds_replies(path)
    yield
    if held:
        print(f"oclock: {path} held replies, and has been replaced.", file=sys.stderr)


def holds_replies(path: Path | None) -> bool:
    """A file of replies, or of recorded turns. With a verdict, it is only a check's report."""
    with suppress(BadInput, OSError):
        if path and path.is_file() and not _is_stream(path):
            from invented_oclock.files.records import read_rows

            rows = (row.fields for row in read_rows(path) if "verdict" not in row.fields)
            return any(each.get("response") or each.get("reply") for each in rows)
    return False


def cannot_write(place: object, error: OSError) -> OclockError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Incomplete(f"{place}: cannot write it ({error.strerror}). Free some disk space.")
    return BadInput(f"{place}: cannot write it ({error.strerror}).")


def check_output(path: Path) -> None:
    """Refuse what `replacing` would, so that a command can do so before it spends anything."""
    with _explained(path):
        if _is_stream(path):
            return
        _protect_runs(path)
        folder = next(each for each in path.resolve().parents if each.exists())
        if path.is_dir() or not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise BadInput(f"{path}: cannot write a file there.")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A draft, which becomes `path` if all goes well. A link is followed."""
    with _explained(path), (_streamed if _is_stream(path) else _renamed)(path) as draft:
        yield draft


@contextmanager
def file_or_stdout(path: Path | None) -> Iterator[TextIO]:
    if path is None or str(path) in ("-", "/dev/stdout"):
        yield sys.stdout
    else:
        with replacing(path) as file:
            yield file


def _is_stream(path: Path) -> bool:
    """A device or a pipe. Or the file that our own output goes to, as /dev/stderr may be."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return False
    if not stat.S_ISREG(found.st_mode):
        return not stat.S_ISDIR(found.st_mode)
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(descriptor)):
                return not is_run_file(path)
    return False


@contextmanager
def _streamed(path: Path) -> Iterator[TextIO]:
    """The draft lets a writer seek, and keeps half an output from the reader."""
    from tempfile import TemporaryFile

    with (
        suppress(BrokenPipeError),
        path.open("ab") as stream,
        TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as draft,
    ):
        yield draft
        draft.seek(0)
        while block := draft.buffer.read(2**20):
            stream.write(block)


@contextmanager
def _renamed(path: Path) -> Iterator[TextIO]:
    _protect_runs(path)
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.parent / f".oclock-{os.urandom(8).hex()}.part"
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            with suppress(OSError):  # There is no old file, or the disk keeps no permissions.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
        _protect_runs(path)  # A run may have begun there since.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _protect_runs(path: Path) -> None:
    """A file that cannot be read may be a run file, so that is an error too."""
    run = Path(re.sub(r"-(wal|shm|journal)$", "", str(path.resolve())))
    if _begins_as_a_run_file(path) or is_run_file(run):
        what = "a run file" if is_run_file(path) else f"a part of the run file {run.name}"
        raise BadInput(f"{path}: this is {what}, and its replies would be lost. Choose another.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from error
