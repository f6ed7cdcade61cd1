"""`oclock solve`: put your own problems to both solvers."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from invented_oclock.commands import flags
from invented_oclock.core.errors import BadInput, ProofFailed

if TYPE_CHECKING:
    from invented_oclock.files.rows import Row


@click.command(cls=flags.Command)
@click.argument("file", metavar="FILE", type=Path)
def command(file: Path) -> None:
    """Solve scheduling problems with two independent solvers.

    FILE is JSON Lines with "id" and "facts" on each line, or - for standard input.

    Prints "id", "status" and "answer" for each line. Exits with 1 if the solvers disagree on any.
    """
    from invented_oclock.files.records import json_line, read_rows

    # All are solved before any is printed, so a bad line never leaves half an output.
    outcomes = [_outcome(row) for row in read_rows(file)]
    if not outcomes:
        raise BadInput(f'{file}: there are no problems in it. Each line needs "id" and "facts".')
    sys.stdout.writelines(map(json_line, outcomes))
    sys.stdout.flush()
    statuses = Counter(outcome["status"] for outcome in outcomes)
    print(", ".join(f"{count} {status}" for status, count in statuses.items()), file=sys.stderr)
    if statuses["disagreed"]:
        first = next(each["id"] for each in outcomes if each["status"] == "disagreed")
        raise ProofFailed(
            f"{file}: the solvers disagree on {statuses['disagreed']} of {len(outcomes)}, "
            f'first on "{first}". See "answers" in the output.'
        )


def _outcome(row: "Row") -> dict[str, Any]:
    from invented_oclock.solvers.crosscheck import Disagreement, agreed, written
    from invented_oclock.solvers.problems import Refusal
    from invented_oclock.solvers.reading import read_id, read_problem

    name = read_id(row)
    try:
        return {"id": name, "status": "agreed", "answer": written(agreed(read_problem(row)))}
    except Refusal as refusal:
        return {"id": name, "status": written(refusal), "answer": None, "why": str(refusal)}
    except Disagreement as disagreement:
        answers = {solver: written(result) for solver, result in disagreement.results.items()}
        why = str(disagreement)
        return {"id": name, "status": "disagreed", "answer": None, "answers": answers, "why": why}
