"""Asking a model or a function, through the same plan and run file as `oclock run`."""

import os
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, TypeVar

from invented_oclock.api.arguments import check_counts, names
from invented_oclock.api.runs import Run
from invented_oclock.api.suites import Suite
from invented_oclock.core import options
from invented_oclock.core.calls import Model
from invented_oclock.core.errors import BadInput
from invented_oclock.core.options import DEFAULT_RETRIES, DEFAULT_TOKENS, Dialogue, ReplyFormat
from invented_oclock.core.shipped import DEFAULT_SUITE
from invented_oclock.models import default_jobs
from invented_oclock.models.function import function_model
from invented_oclock.runner.plan import Asking, Limits, Plan
from invented_oclock.runner.planning import Scope, make_plan
from invented_oclock.runner.progress import say
from invented_oclock.runner.signals import Interrupted
from invented_oclock.runner.sweep import run_plan, why_incomplete
from invented_oclock.tasks.answers.task import Way

Choice = TypeVar("Choice", bound=StrEnum)


def run(
    model: str | Callable[..., Any],
    suite: Suite | str | os.PathLike[str] = DEFAULT_SUITE,
    *,
    run_file: str | os.PathLike[str] = "oclock.db",
    name: str | None = None,
    max_tokens: int | Iterable[int] = DEFAULT_TOKENS,
    derive: bool = False,
    families: Iterable[str] = (),
    limit: int | None = None,
    repeats: int = 1,
    temperature: float | Literal["default"] | None = None,
    reasoning_effort: str | None = None,
    system: str | None = None,
    reply: Literal["final-line", "json", "free"] = "final-line",
    dialogue: Literal["single", "pushback", "clarify"] = "single",
    python: bool = False,
    logprobs: bool = False,
    api_base: str | None = None,
    jobs: int | None = None,
    retries: int = DEFAULT_RETRIES,
    timeout: float | None = None,
    max_cost: float | None = None,
    price: tuple[float, float] | None = None,
) -> Run:
    """Ask a model, by any name that `oclock run` takes, or a function of a list of messages.

    Each reply is in `run_file` as soon as it arrives, and the same call resumes. A function is
    asked afresh unless it has a `name`, since nothing else shows that it is still the same one.
    """
    check_counts(1, limit=limit, repeats=repeats, jobs=jobs)
    check_counts(0, retries=retries)
    budgets = max_tokens if isinstance(max_tokens, Iterable) else [max_tokens]
    if isinstance(max_tokens, str):
        raise BadInput(f'max_tokens is the text "{max_tokens}". Give a number, or a list of them.')
    asking = Asking(
        budgets=options.read_budgets(list(dict.fromkeys(map(str, budgets)))),
        derive=derive,
        temperature=options.read_temperature(_text(temperature)),
        reasoning_effort=options.read_word("reasoning_effort", reasoning_effort),
        system=options.read_word("system", system),
        api_base=options.read_word("api_base", api_base),
        name=options.read_word("name", name),
        logprobs=logprobs,
    )
    limits = Limits(
        retries=retries,
        jobs=jobs,
        timeout=options.read_timeout(_text(timeout)),
        max_cost=options.read_max_cost(_text(max_cost)),
        price=options.read_price(None if price is None else ",".join(map(str, price))),
    )
    way = Way(
        _one("reply", reply, ReplyFormat), _one("dialogue", dialogue, Dialogue), python, logprobs
    )
    source = suite.source if isinstance(suite, Suite) else os.fspath(suite)
    if callable(model) and name is None:
        asking = replace(asking, name=secrets.token_hex(4))
    scope = Scope(source, names(families), limit, repeats)
    models = _models(model, asking, limits)
    plan = make_plan(models, scope, way, asking, limits, suites_temperature=temperature is None)
    if isinstance(suite, Suite) and plan.conditions[0].suite_hash != suite.hash:
        raise BadInput(f"{source}: the file has changed since it was loaded. Load it again.")
    if asking.name and name is None:
        say(f'Replies go to {run_file}. To resume or reuse them, pass name="{asking.name}".')
    return _carried_out(plan, Path(run_file).absolute())


def _text(number: float | str | None) -> str | None:
    """The command's readers hold the rules, and equal values must make equal conditions."""
    return None if number is None else str(number)


def _one(argument: str, value: str, kind: type[Choice]) -> Choice:
    if value not in list(kind):
        raise BadInput(f'{argument}: there is no "{value}". Choose from {", ".join(kind)}.')
    return kind(value)


def _models(model: object, asking: Asking, limits: Limits) -> list[str] | dict[str, Model]:
    if isinstance(model, str):
        return [model.strip()]
    if not callable(model):
        raise BadInput(f"the model is a {type(model).__name__}. Give one name or one function.")
    if asking.api_base:
        raise BadInput("api_base does not apply to a function. Leave it out.")
    called = getattr(model, "__name__", type(model).__name__)
    name = f"python/{called}"
    return {name: function_model(called, model, limits.jobs or default_jobs(name))}


def _carried_out(plan: Plan, path: Path) -> Run:
    try:
        results = run_plan(plan, path)
    except Interrupted:
        # A loop that catches OclockError and goes on to the next model must still stop.
        raise KeyboardInterrupt(f"The replies so far are in {path}.") from None
    if not (finished := Run(results)).complete:
        say(f"The run is not complete: {why_incomplete(results)}")
    return finished
