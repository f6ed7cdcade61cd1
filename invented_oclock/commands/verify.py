"""`oclock verify`: prove a suite's keys again."""

from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.errors import ProofFailed
from invented_oclock.files.streams import excuse_closed_stdout

if TYPE_CHECKING:
    from invented_oclock.scenarios.verify import Verification

_SHOWN = 20


@click.command(cls=flags.Command)
@click.argument("suite", metavar="SUITE")
def command(suite: str) -> None:
    """Prove every item of a suite again, with the libraries installed now.

    SUITE is a shipped suite's name, or a file.
    """
    from invented_oclock.core.words import counted, one_line
    from invented_oclock.scenarios.verify import verify

    excuse_closed_stdout()
    found = verify(suite)
    print(f"{suite}: {found.scenarios:,} scenarios, {found.items:,} items, hash {found.hash[:16]}")
    if found.drift:
        print(f"Changed since the suite was made: {'; '.join(map(one_line, found.drift))}.")
    _print_crude_rules(found)
    for failure in found.failures[:_SHOWN]:
        print(one_line(f"FAILED {failure.where}: {failure.why}"))
    if found.failures:
        shown = f", of which the first {_SHOWN} are shown" * (len(found.failures) > _SHOWN)
        raise ProofFailed(f"{suite}: {counted(len(found.failures), 'failure')}{shown}.")
    conclusions = [source.conclusion() for source in found.sources]
    for conclusion in filter(None, conclusions):
        print(conclusion)
    if all(conclusions):
        return
    if found.text_only:
        print(
            f"Every key holds. No proof is stored for {counted(found.text_only, 'scenario')}: "
            "the prompts were read back and solved, but no witness was checked."
        )
    else:
        print(
            "Every proof holds: both solvers agree, each text says its facts, "
            "and each missing fact is needed and cannot be guessed."
        )


def _print_crude_rules(found: "Verification") -> None:
    from invented_oclock.scenarios.scheduling.proofs.crude_rules import ENOUGH_PAIRS, LIMIT

    if not found.crude_rules:
        return
    scores = ", ".join(f"{rule} {score:.1%}" for rule, score in found.crude_rules.items())
    print(f"Telling twins from decoys by a crude rule (chance is 50%): {scores}.")
    if len(found.decoy_pairs) < ENOUGH_PAIRS:
        print(f"The limit of {LIMIT:.0%} is applied from {ENOUGH_PAIRS:,} scenarios up.")
