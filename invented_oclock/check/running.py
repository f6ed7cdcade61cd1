"""Carrying out a check, on the same runner and run file as `oclock run`."""

import sys
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from invented_oclock import models
from invented_oclock.check.baseline import Baseline
from invented_oclock.check.config.settings import Config, Endpoint, Function, NamedModel, Recorded
from invented_oclock.check.function import open_function
from invented_oclock.check.gate import apply_gate
from invented_oclock.check.outcomes import outcomes_of
from invented_oclock.check.replay import replayed
from invented_oclock.check.requests import Size, calendar_suite, chosen_requests, situation_of
from invented_oclock.check.result import CheckResult
from invented_oclock.check.scope import scope_of
from invented_oclock.core.calls import Model, Request
from invented_oclock.core.errors import BadInput, Incomplete
from invented_oclock.core.items import Item
from invented_oclock.runner.estimate import describe
from invented_oclock.runner.plan import Asking, Limits, Plan, own_target, plan_targets
from invented_oclock.runner.rounds import in_its_round
from invented_oclock.runner.signals import run_to_end
from invented_oclock.runner.sweep import carry_out
from invented_oclock.storage.runs.writer import existing_run, open_run
from invented_oclock.tasks.calendar.baselines import POLICIES, reference_assistant
from invented_oclock.tasks.calendar.episode import CalendarEpisode


@dataclass(frozen=True, slots=True)
class Check:
    config: Config
    size: Size
    limits: Limits
    run_file: Path
    resume: bool = False

    def run(self, baseline: Baseline | None) -> CheckResult:
        """An assistant that is out of reach gives an inconclusive result, and raises nothing."""
        config, stopped = self.config, None
        if isinstance(config.target, Recorded):
            name, outcomes = replayed(config.target.path, config, self.size)
            if baseline:
                baseline.check_covers((each.id, each.situation) for each in outcomes)
            self._announce(each.id for each in outcomes)
        else:
            items = chosen_requests(config, self.size)
            if baseline:
                baseline.check_covers((each.id, situation_of(each)) for each in items.values())
            self._announce(each.id for each in items.values())
            plan, stopped = run_to_end(self._ask(items))
            reader, condition = existing_run(self.run_file), plan.conditions[0]
            if reader is None:
                raise Incomplete(stopped)
            results = reader.results(condition, plan.selection())
            name, outcomes = condition.model, list(outcomes_of(results, config.repeats, config))
        rulings = apply_gate(outcomes, config.gate, baseline)
        called = (call.name for each in outcomes for turn in each.turns for call in turn.tool_calls)
        scope = scope_of(config, {each.id for each in outcomes}, called)
        return CheckResult(name, outcomes, rulings, baseline, stopped, scope)

    def estimate(self) -> list[str]:
        if isinstance(self.config.target, Recorded):
            raise BadInput("--dry-run: recorded turns take no calls, so leave it out.")
        items = chosen_requests(self.config, self.size)
        scope = scope_of(self.config, {each.id for each in items.values()})
        told = scope.lines() if scope.write_tools else scope.gaps()
        return [*told, *describe(self._plan(items, _never_asked), self.run_file)]

    def requests(self) -> Iterator[dict[str, Any]]:
        """What to put to an assistant elsewhere. No key goes with it."""
        episode = CalendarEpisode(self.config)
        items = chosen_requests(self.config, self.size).values()
        self._announce(each.id for each in items)
        for item in items:
            request = episode.opening(item, Request(item.messages, self.config.max_tokens))
            yield {
                "id": item.id,
                "now": request.now.isoformat(),
                "user_zone": request.user_zone,
                "request": item.prompt,
                "messages": models.wire_messages(request.messages),
                "tools": list(request.tools),
            }

    def _announce(self, asked: Iterable[str]) -> None:
        for line in scope_of(self.config, set(asked)).gaps():
            print(line, file=sys.stderr)

    async def _ask(self, items: Mapping[int, Item]) -> tuple[Plan, str | None]:
        async with self._open(items) as model:
            plan = self._plan(items, model)
            placed = in_its_round(plan, existing_run(self.run_file))
            try:
                await carry_out(plan, self.run_file)
            except Incomplete as cause:
                # The runner withdraws a round with no replies. --resume would then go back to the
                # round before, and pass on what an older assistant said.
                with open_run(self.run_file) as (writer, _):
                    writer.select(placed.conditions, plan.selected, plan.repeats)
                return placed, str(cause)
        return placed, None

    def _open(self, items: Mapping[int, Item]) -> AbstractAsyncContextManager[Model]:
        match target := self.config.target:
            case Function():
                return open_function(target)
            case Endpoint():
                return _open_endpoint(target)
            case NamedModel(name) if name in POLICIES:
                return nullcontext(reference_assistant(name, items.values(), self.config.toolbox))
        return nullcontext(_never_asked)  # The runner opens a model by its name.

    def _plan(self, items: Mapping[int, Item], model: Model) -> Plan:
        config, suite, limits = self.config, calendar_suite(), self.limits
        asking = Asking(
            [config.max_tokens],
            temperature=config.temperature,
            reasoning_effort=config.reasoning_effort,
            episode=CalendarEpisode(config),
        )
        match config.target:
            case NamedModel(name, api_base):
                asking = replace(asking, api_base=api_base)
                (target,) = plan_targets([name], suite, asking, limits)
                target = replace(target, opened=model) if name in POLICIES else target
            case Function(name):
                target = own_target(name, model, suite, asking, limits)
            case other:
                assert isinstance(other, Endpoint)
                target = own_target(models.public_url(other.url), model, suite, asking, limits)
        return Plan([target], items, items, config.repeats, asking, limits, afresh=not self.resume)


@asynccontextmanager
async def _open_endpoint(endpoint: Endpoint) -> AsyncIterator[Model]:
    from invented_oclock.check.endpoint import open_endpoint

    async with open_endpoint(endpoint) as model:
        yield model


async def _never_asked(request: Request) -> Any:
    raise AssertionError("this plan makes no calls of its own")
