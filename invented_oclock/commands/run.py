"""`oclock run`: ask models, keep every reply, and print the report."""

import atexit
import gc
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import listed
from invented_oclock.core.errors import BadInput, ExitCode
from invented_oclock.core.options import (
    DEFAULT_TOKENS,
    Dialogue,
    ReplyFormat,
    read_options,
)
from invented_oclock.core.shipped import DEFAULT_SUITE
from invented_oclock.core.words import printable
from invented_oclock.runner.signals import interruptible

if TYPE_CHECKING:
    from invented_oclock.runner.plan import Plan


@click.command(cls=flags.Command)
@click.argument("suite", metavar="[SUITE]", required=False)
@flags.several(
    "--model",
    "-m",
    metavar="MODEL",
    help="A LiteLLM name, server/NAME, local/REPO, python/MODULE:FUNCTION or "
    "baseline/NAME. Repeat it to compare models. With none, a short demonstration.",
)
@flags.run_file
@flags.several(
    "--max-tokens",
    metavar="N[,N...]",
    help=f"Token budgets for each reply. {DEFAULT_TOKENS} by default.",
)
@flags.switch("--derive", help="Ask at the largest budget only, and work out the others.")
@flags.families
@flags.several("--level", metavar="N,...", help="Only these levels of a ladder.")
@flags.option(
    "--limit",
    metavar="SCENARIOS",
    type=flags.whole(1),
    help="Only this many, balanced over levels and families.",
)
@flags.option(
    "--repeats",
    metavar="N",
    type=flags.whole(1, 1_000_000),
    default=1,
    help="Ask each item this many times.",
)
@flags.option("--shard", metavar="I/N", help="Ask only part I of N, counting from 1.")
@flags.option(
    "--temperature",
    metavar="T",
    help='A number, or "default" to send none, even if the suite has one.',
)
@flags.several(
    "--reasoning-effort",
    metavar="E[,E...]",
    help="Sent as it is: low, high and so on. Several are swept.",
)
@flags.params
@flags.several(
    "--system",
    metavar="FILE",
    type=Path,
    help="A system prompt, as a text file. Repeat it to sweep.",
)
@flags.choice(
    "--reply",
    among=ReplyFormat,
    default=ReplyFormat.FINAL_LINE,
    help="json: one strict object. free: no instructions, and no hint that it may abstain.",
)
@flags.choice(
    "--dialogue",
    among=Dialogue,
    default=Dialogue.SINGLE,
    help="pushback: the user presses for a guess. clarify: the model may ask for a fact.",
)
@flags.switch("--python", help="Let the model run Python in a sandbox.")
@flags.switch("--logprobs", help="Store and report its confidence in each answer.")
@flags.api_base
@flags.option("--name", metavar="NAME", help="Stands in for the URL, so that shards combine.")
@flags.jobs
@flags.rpm
@flags.retries
@flags.option(
    "--timeout", metavar="S", help="Seconds an attempt may take. 600 by default; none for local/."
)
@flags.max_cost
@flags.model_prices
@flags.loss
@flags.dry_run
@interruptible()
def command(
    suite: str | None,
    model: list[str] | None,
    output: Path,
    max_tokens: list[str] | None,
    derive: bool,
    family: list[str] | None,
    level: list[str] | None,
    limit: int | None,
    repeats: int,
    shard: str | None,
    temperature: str | None,
    reasoning_effort: list[str] | None,
    param: list[str] | None,
    system: list[Path] | None,
    reply: ReplyFormat,
    dialogue: Dialogue,
    python: bool,
    logprobs: bool,
    api_base: str | None,
    name: str | None,
    jobs: int | None,
    rpm: int | None,
    retries: int,
    timeout: str | None,
    max_cost: str | None,
    price: list[str] | None,
    loss: list[str] | None,
    dry_run: bool,
) -> None:
    """Ask models a suite's questions and print the report. Running again resumes.

    SUITE is a shipped suite's name, or a suite file: core-v1 by default, and ladder-v1 with no
    model.
    """
    atexit.register(gc.freeze)  # A last sweep of all that the run built would only cost time.
    from invented_oclock.runner.plan import plan_suite

    if demo := not model:
        from invented_oclock.commands.demonstration import PAIRS, demonstration

        shown = demonstration(suite, output, bool(level))
        suite, model, level = shown.suite, [shown.model], level or shown.level
        max_tokens, limit = max_tokens or [str(shown.max_tokens)], limit or PAIRS
    suite, names = DEFAULT_SUITE if suite is None else suite, listed(model)
    if not names:
        raise BadInput("-m: the value is empty. `oclock list` shows the kinds of model.")
    options = read_options(
        flags=True,
        max_tokens=listed(max_tokens) if max_tokens else None,
        derive=derive,
        temperature=temperature,
        reasoning_effort=flags.filled("--reasoning-effort", reasoning_effort) or None,
        params=flags.params_given(param),
        system=_system_prompts(system) if system else None,
        reply=reply,
        dialogue=dialogue,
        python=python,
        logprobs=logprobs,
        api_base=api_base,
        name=name,
        families=family,
        levels=level,
        limit=limit,
        repeats=repeats,
        shard=shard,
        retries=retries,
        jobs=jobs,
        rpm=rpm,
        timeout=timeout,
        max_cost=max_cost,
        price=flags.prices_given(price),
        dry_run=dry_run,
    )
    flags.warn_of_thousands(max_tokens)
    plan = plan_suite(names, suite, options)
    prices = _prices(loss, plan) if loss else None
    if dry_run:
        _print_estimate(plan, output)
    else:
        _run(plan, output, demo, prices)


def _system_prompts(paths: list[Path]) -> dict[str, str]:
    """Each text by its file's name, or by its path where two files share a name."""
    from invented_oclock.files.text import open_text
    from invented_oclock.runner.progress import say

    names: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        with open_text(path) as file:
            if not (text := file.read().strip()):
                raise BadInput(f"{path}: the system prompt is empty.")
        if text in names:
            say(f"oclock: {path} has the same text as {names[text]}, so it is asked once.")
        shared = any(other.name == path.name and other != path for other in paths)
        names.setdefault(text, path.as_posix() if shared else path.name)
    return {name: text for text, name in names.items()}


def _prices(flags: list[str], plan: "Plan") -> dict[str, float]:
    from invented_oclock.tasks.orders.metrics import check_priced, read_loss
    from invented_oclock.tasks.registry import TASKS

    check_priced(map(TASKS.of, plan.selected.values()))
    return read_loss(listed(flags))


def _print_estimate(plan: "Plan", output: Path) -> None:
    from invented_oclock.runner.estimate import describe

    print("\n".join(describe(plan, output)))


def _run(plan: "Plan", output: Path, demo: bool, prices: dict[str, float] | None) -> None:
    from invented_oclock.report.choosing import priced
    from invented_oclock.runner.execution import run_plan, why_incomplete
    from invented_oclock.runner.progress import say
    from invented_oclock.tasks.reporting import print_run_report

    results = run_plan(plan, output)
    say(f"The replies are in {output}.")
    complete = print_run_report(priced(results, plan.prices), prices, [output])
    for setting in ("system", "reasoning_effort"):
        if len({each.condition.settings.get(setting) for each in results}) > 1:
            words = ["oclock", "compare", printable(str(output)), "--by", setting]
            print(f"Compare the sweep: {shlex.join(words)}")
    if len(plan.share) < len(plan.selected):
        print("\nThese figures are for one shard. Give every shard's file to `oclock report`.")
    if demo:
        from invented_oclock.commands.demonstration import print_ending

        print_ending(plan, results[-1])
    if not complete:
        say(f"oclock: the run is not complete: {why_incomplete(results)}")
        sys.exit(ExitCode.INCOMPLETE)
