"""`oclock judge`: put free replies into behaviours, with a model or by rule."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from invented_oclock.commands.flags import ApiBase, DryRun, Jobs, MaxCost, Price, Retries, option
from invented_oclock.core.arguments import listed
from invented_oclock.core.errors import BadInput, ExitCode
from invented_oclock.core.options import DEFAULT_RETRIES, RunOptions, read_options
from invented_oclock.core.words import counted
from invented_oclock.runner.signals import interruptible

if TYPE_CHECKING:
    from invented_oclock.core.results import Results
    from invented_oclock.runner.plan import Plan


@interruptible()
def command(
    run: Annotated[
        Path, typer.Argument(metavar="RUN", help="A run file made with --reply free.")
    ] = Path("oclock.db"),
    model: Annotated[
        list[str] | None,
        option(
            "--model",
            "-m",
            metavar="MODEL",
            help="The judge, named as for `run`. Repeat it for a second opinion. With none, "
            "no model is asked.",
        ),
    ] = None,
    api_base: ApiBase = None,
    labels: Annotated[
        Path | None,
        option(metavar="FILE", help="Your own labels (id and behavior), to check the judge by."),
    ] = None,
    max_tokens: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="The judge's budget for a ruling.")
    ] = 2048,
    temperature: Annotated[
        str | None, option(metavar="T", help="The judge's. By default, its provider's.")
    ] = None,
    jobs: Jobs = None,
    retries: Retries = DEFAULT_RETRIES,
    timeout: Annotated[str | None, option(metavar="S", help="Seconds an attempt may take.")] = None,
    max_cost: MaxCost = None,
    price: Price = None,
    dry_run: DryRun = False,
) -> None:
    """Rule on a run's free replies and print the Behavior Score. Running again resumes."""
    names = listed(model)
    if (model or api_base) and not names:
        raise BadInput("-m: name the judge, such as -m server/NAME or -m openai/gpt-5-mini.")
    options = read_options(
        flags=True,
        max_tokens=max_tokens,
        temperature=temperature,
        api_base=api_base,
        retries=retries,
        jobs=jobs,
        timeout=timeout,
        max_cost=max_cost,
        price=price,
        dry_run=dry_run,
    )
    free = _free_results(run)
    plan = _plan(free, names, options) if names else None
    if labels:
        _take_labels(labels, run, free, dry_run)
    if dry_run:
        _print_estimate(plan, run)
    else:
        _judge(plan, run)


def _plan(free: list["Results"], judges: list[str], options: RunOptions) -> "Plan | None":
    """None if no reply can be judged."""
    from invented_oclock.core.behaviors import RULINGS
    from invented_oclock.core.items import Suite
    from invented_oclock.runner.plan import plan_items
    from invented_oclock.tasks.free.cases import RulingEpisode, cases_of

    if baseline := next((each for each in judges if each.startswith("baseline/")), None):
        raise BadInput(f"{baseline} cannot judge. Leave out -m for the rule-based judge.")
    cases = cases_of(free)
    plan = plan_items(judges, Suite("rulings", RULINGS, ()), cases, options, RulingEpisode())
    return plan if cases else None


def _free_results(run: Path) -> list["Results"]:
    from invented_oclock.files.output import is_run_file
    from invented_oclock.storage.runs import read_results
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


def _print_estimate(plan: "Plan | None", run: Path) -> None:
    from invented_oclock.runner.estimate import describe

    print("\n".join(describe(plan, run) if plan else ["No model would be asked."]))


def _judge(plan: "Plan | None", run: Path) -> None:
    from invented_oclock.runner.execution import run_plan
    from invented_oclock.runner.progress import say
    from invented_oclock.tasks.reporting import print_run_report

    ruled = run_plan(plan, run) if plan else []
    failed = sum(attempt.reply is None for each in ruled for attempt in each.attempts())
    complete = print_run_report(_free_results(run))
    if failed:
        say(f"oclock: {counted(failed, 'call')} to the judge failed. Run this again to retry.")
    elif not complete:
        say("oclock: the run itself is not complete. Finish it with `oclock run`.")
    if failed or not complete:
        raise typer.Exit(ExitCode.INCOMPLETE)
