"""The `oclock` command. Every error leaves here as one message and an exit code."""

import errno
import gc
import sys
import traceback
from importlib import import_module

import click

from invented_oclock.core.errors import ExitCode, OclockError
from invented_oclock.core.release import VERSION
from invented_oclock.files.streams import guard_streams

COMMANDS = (
    "run",
    "report",
    "compare",
    "check",
    "show",
    "export",
    "grade",
    "solve",
    "generate",
    "verify",
    "import",
    "judge",
    "list",
)


def build_app(names: tuple[str, ...] = COMMANDS) -> click.Group:
    app = _Commands(
        "oclock",
        {name: import_module(f"invented_oclock.commands.{name}").command for name in names},
        help="Find out whether a language model makes up a time when the question lacks a fact.",
        context_settings={"max_content_width": 100},
    )
    version = click.version_option(
        VERSION,
        message="oclock %(version)s",
        help="Print the release and stop.",
    )
    return version(app)


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """In our order, and each with its whole first paragraph, which Click would cut short."""
        rows = [(name, (each.help or "").split("\n\n")[0]) for name, each in self.commands.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


def main() -> None:
    # A command builds many objects that live to its end. The default threshold spends CPU on them.
    gc.set_threshold(400_000)
    lost_output = guard_streams()
    code = _run()
    if loss := lost_output():
        print(f"oclock: {loss}", file=sys.stderr)
        code = code or loss.exit_code  # A gate that failed still says so.
    sys.exit(code)


def _run() -> str | int | None:
    named = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        build_app(named or COMMANDS)(prog_name="oclock", standalone_mode=False)
    except SystemExit as end:
        return end.code
    except OclockError as error:
        print(f"oclock: {error}", file=sys.stderr)
        return error.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
        return error.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (KeyboardInterrupt, click.Abort):
        return ExitCode.INTERRUPTED
    except Exception as error:
        return _unexpected(error)
    return ExitCode.DONE


def _unexpected(error: Exception) -> ExitCode:
    """Any use of a path or of a temporary file can fail, and that is no bug."""
    if isinstance(error, OSError):
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        if place := error.filename or (full and "a temporary file"):
            print(f"oclock: {place}: {error.strerror}.", file=sys.stderr)
            return ExitCode.INCOMPLETE if full else ExitCode.BAD_INPUT
    traceback.print_exc()
    print("oclock: this is a bug in oclock. Please report the text above.", file=sys.stderr)
    return ExitCode.BUG
