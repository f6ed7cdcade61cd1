"""`oclock judge`: have a model settle the free replies that the rules leave unscored."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import listed
from invented_oclock.core.errors import BadInput, ExitCode
from invented_oclock.core.options import RunOptions, read_options
from invented_oclock.core.words import counted
from invented_oclock.runner.signals import interruptible

if TYPE_CHECKING:
    from invented_oclock.core.results import Results
    from invented_oclock.runner.plan import Plan


@click.command(cls=flags.Command)
@click.argument("run", metavar="[RUN]", type=Path, default="oclock.db")
@flags.several(
    "--model",
    "-m",
    metavar="MODEL",
    help="The judge, named as for `run`. Repeat it for a second opinion. With none, "
    "no model is asked.",
)
@flags.switch(
    "--all", "everything", help="Ask about every reply, not only those that are unscored."
)
@flags.api_base
@flags.option(
    "--labels",
    metavar="FILE",
    type=Path,
    help="Your own labels (id and behavior), to check the judge by.",
)
@flags.option(
    "--max-tokens",
    metavar="N",
    type=flags.whole(1, 10**9),
    default=2048,
    help="The judge's budget for a ruling.",
)
@flags.option("--temperature", metavar="T", help="The judge's. By default, its provider's.")
@flags.jobs
@flags.rpm
@flags.retries
@flags.option("--timeout", metavar="S", help="Seconds an attempt may take.")
@flags.max_cost
@flags.price
@flags.dry_run
@interruptible()
def command(
    run: Path,
    model: list[str] | None,
    everything: bool,
    api_base: str | None,
    labels: Path | None,
    max_tokens: int,
    temperature: str | None,
    jobs: int | None,
    rpm: int | None,
    retries: int,
    timeout: str | None,
    max_cost: str | None,
    price: str | None,
    dry_run: bool,
) -> None:
    """Settle a run's unscored free replies and print the Behavior Score. Running again resumes.

    RUN is a run file made with --reply free: oclock.db by default.
    """
    names = listed(model)
    if (model or api_base or everything) and not names:
        raise BadInput("-m: name the judge, such as -m server/NAME or -m openai/gpt-5-mini.")
    options = read_options(
        flags=True,
        max_tokens=max_tokens,
        temperature=temperature,
        api_base=api_base,
        retries=retries,
        jobs=jobs,
        rpm=rpm,
        timeout=timeout,
        max_cost=max_cost,
        price=price,
        dry_run=dry_run,
    )
    free = _free_results(run)
    plans = _plans(free, names, options, everything) if names else []
    if labels:
        _take_labels(labels, run, free, dry_run)
    if dry_run:
        _print_estimate(plans, run)
        return
    if names and not plans:
        click.echo(
            "No reply is unscored, so no model was asked. To ask anyway, add --all.", err=True
        )
    _judge(plans, run)


def _plans(
    free: list["Results"], judges: list[str], options: RunOptions, everything: bool
) -> list["Plan"]:
    """Judges with the same replies to rule on share one. A judge with no reply has none."""
    from invented_oclock.core.behaviors import RULINGS
    from invented_oclock.core.items import Suite
    from invented_oclock.runner.plan import plan_items
    from invented_oclock.tasks.free.cases import RulingEpisode
    from invented_oclock.tasks.free.docket import docket

    if baseline := next((each for each in judges if each.startswith("baseline/")), None):
        raise BadInput(f"{baseline} cannot judge. Leave out -m for the rule-based judge.")
    empty = plan_items(judges, Suite("rulings", RULINGS, ()), {}, options, RulingEpisode())
    plans: dict[frozenset[int], Plan] = {}
    for target in empty.targets:
        items = docket(free, target.conditions[0], everything).items
        plan = plans.get(frozenset(items), replace(empty, targets=[], selected=items, share=items))
        plans[frozenset(items)] = replace(plan, targets=[*plan.targets, target])
    return [each for each in plans.values() if each.share]


def _free_results(run: Path) -> list["Results"]:
    from invented_oclock.files.output import is_run_file
    from invented_oclock.storage.runs.merging import read_results
    from invented_oclock.tasks.free.cases import with_free_replies

    free = with_free_replies(read_results([run]))
    if not is_run_file(run):
        raise BadInput(
            f"{run}: rulings are kept in a run file, and this is not one. `oclock grade` and "
            "`oclock report` judge a file of free replies by rule."
        )
    if not free:
        raise BadInput(f"{run}: it has no free replies. Make some with `oclock run --reply free`.")
    return free


def _take_labels(path: Path, run: Path, free: list["Results"], dry_run: bool) -> None:
    from invented_oclock.runner.progress import say
    from invented_oclock.storage.runs.writer import save_labels
    from invented_oclock.tasks.free.cases import case_item
    from invented_oclock.tasks.free.labels import read_labels

    labels = read_labels(path, free)
    if not dry_run:
        save_labels(run, dict(case_item(case, "") for case in labels), labels)
    say(f"{path}: {counted(len(labels), 'label')} {'read' if dry_run else 'stored'}.")


def _print_estimate(plans: list["Plan"], run: Path) -> None:
    from invented_oclock.runner.estimate import describe

    lines = [line for plan in plans for line in describe(plan, run)]
    # A note that every plan ends with is printed once, after them all.
    print("\n".join(reversed(dict.fromkeys(reversed(lines)))) or "No model would be asked.")


def _judge(plans: list["Plan"], run: Path) -> None:
    from invented_oclock.runner.execution import run_plan
    from invented_oclock.runner.progress import say
    from invented_oclock.runner.rate import RateLimit
    from invented_oclock.runner.spending import SpendLimit
    from invented_oclock.tasks.free.docket import docket
    from invented_oclock.tasks.reporting import print_run_report

    spending = SpendLimit(plans[0].options.max_cost if plans else None)
    rate = RateLimit(plans[0].options.rpm if plans else None)
    ruled = [each for plan in plans for each in run_plan(plan, run, spending, rate)]
    failed = sum(attempt.reply is None for each in ruled for attempt in each.attempts())
    free = _free_results(run)
    faults = [f"{counted(failed, 'call')} to the judge failed. Run this again to retry."] * bool(
        failed
    )
    for judge in (each.condition for each in ruled):
        if unread := docket(free, judge, everything=False).unreadable:
            faults.append(
                f"{judge.model} gave {counted(unread, 'ruling')} that cannot be read. Run this "
                "again to ask for those, or try a larger --max-tokens or another judge."
            )
    if not print_run_report(free, files=[run]):
        faults.append("the run itself is not complete. Finish it with `oclock run`.")
    for fault in faults:
        say(f"oclock: {fault}")
    if faults:
        sys.exit(ExitCode.INCOMPLETE)
