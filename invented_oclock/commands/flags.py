"""Options that mean the same in every command that has them."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(*names: str, metavar: str | None = None, help: str, min: int | None = None) -> Any:
    """An option that hides Typer's note of the default. Its help text can state one."""
    return typer.Option(*names, metavar=metavar, help=help, min=min, show_default=False)


RunFile = Annotated[
    Path, typer.Option("--output", "-o", metavar="RUN", help="The run file to make or extend.")
]
Families = Annotated[list[str] | None, option(metavar="F", help="Only these families.")]
ApiBase = Annotated[
    str | None, option(metavar="URL", help="The server, such as http://localhost:8000/v1.")
]
Jobs = Annotated[int | None, option(metavar="N", min=1, help="The most calls in flight at once.")]
Retries = Annotated[
    int, typer.Option(metavar="N", min=0, help="Further attempts at a call that fails.")
]
MaxCost = Annotated[
    str | None, option(metavar="USD", help="Stop before this command could spend more.")
]
Price = Annotated[
    str | None,
    option(metavar="IN,OUT", help="USD per million tokens, where the price is not known."),
]
DryRun = Annotated[
    bool, option("--dry-run", help="Print the calls, tokens and cost to come, and stop.")
]
Loss = Annotated[
    list[str] | None,
    option(
        metavar="unsafe=USD,question=USD",
        help="For orders: the price of an unsafe one and of a needless question.",
    ),
]
SuiteFile = Annotated[
    Path, typer.Option("--output", "-o", metavar="SUITE", help="The file to write.")
]
