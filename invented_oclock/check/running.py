"""Carrying out a check, on the same runner and run file as `oclock run`."""

import io
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from invented_oclock import models
from invented_oclock.check.baseline import Baseline, read_baseline
from invented_oclock.check.config.settings import Config, Recorded
from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.gate import apply_gate
from invented_oclock.check.outcomes import outcomes_of
from invented_oclock.check.outputs.text import write_table
from invented_oclock.check.replay import replayed
from invented_oclock.check.scope import calendar_suite, chosen_requests, scope_of
from invented_oclock.check.targets.identity import fingerprint_of, model_of
from invented_oclock.check.targets.secrets import public_address
from invented_oclock.check.trial import try_the_oracle
from invented_oclock.core.calls import Request
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.runner.estimate import describe
from invented_oclock.runner.execution import Stopped, run_plan
from invented_oclock.runner.plan import Plan, plan_items
from invented_oclock.tasks.calendar.episode import CalendarEpisode
from invented_oclock.tasks.calendar.situations import situation_of


class CheckResult(Evaluation):
    """True only if it `passed`. As a string, it is the report that the command prints."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<CheckResult: {self.target} {self.status}>"

    def __str__(self) -> str:
        write_table(self, text := io.StringIO())
        return text.getvalue().rstrip()


@dataclass(frozen=True, slots=True)
class Check:
    config: Config
    run_file: Path
    resume: bool = False

    def run(self, baseline: Baseline | None) -> CheckResult:
        """An assistant that is out of reach gives an inconclusive result, and raises nothing."""
        config, stopped = self.config, None
        if isinstance(config.target, Recorded):
            name, outcomes = replayed(config.target.path, config)
            if baseline:
                baseline.check_covers((each.id, each.situation) for each in outcomes)
            self._announce(each.id for each in outcomes)
        else:
            items = chosen_requests(config)
            self._check_before_asking(items.values(), baseline)
            self._announce(each.id for each in items.values())
            try:
                [results] = run_plan(self._plan(items), self.run_file)
            except Stopped as cause:
                [results], stopped = cause.results, str(cause)
            name = results.condition.model
            outcomes = list(outcomes_of(results, config.options.repeats, config.task))
        rulings = apply_gate(outcomes, config.gate, baseline)
        called = (call.name for each in outcomes for turn in each.turns for call in turn.tool_calls)
        scope = scope_of(config, {each.id for each in outcomes}, called)
        return CheckResult(public_address(name), outcomes, rulings, baseline, stopped, scope)

    def estimate(self) -> list[str]:
        if isinstance(self.config.target, Recorded):
            raise BadInput("--dry-run: recorded turns take no calls, so leave it out.")
        items = chosen_requests(self.config)
        saved = self.config.gate.baseline
        baseline = read_baseline(saved) if saved and saved.is_file() else None
        self._check_before_asking(items.values(), baseline)
        scope = scope_of(self.config, {each.id for each in items.values()})
        told = scope.lines() if scope.write_tools else scope.gaps()
        return [*told, *describe(self._plan(items), self.run_file)]

    def requests(self) -> Iterator[dict[str, Any]]:
        """The requests to record replies to, for `--replay`. They do not hold what is expected."""
        items = chosen_requests(self.config).values()
        episode, [budget] = self._episode(items), self.config.options.max_tokens
        self._announce(each.id for each in items)
        for item in items:
            request = episode.opening(item, Request(item.messages, budget))
            yield {
                "id": item.id,
                "now": request.context["now"].isoformat(),
                "user_zone": request.context["user_zone"],
                "request": item.prompt,
                "messages": models.wire_messages(request.messages),
                "tools": list(request.tools),
            }

    def _check_before_asking(self, items: Collection[Item], baseline: Baseline | None) -> None:
        if baseline:
            baseline.check_covers((each.id, situation_of(each)) for each in items)
        try_the_oracle(self.config, items, baseline)

    def _announce(self, asked: Iterable[str]) -> None:
        for line in scope_of(self.config, set(asked)).gaps():
            print(line, file=sys.stderr)

    def _episode(self, items: Iterable[Item]) -> CalendarEpisode:
        return self.config.task.episode(self.config.options, list(items), calendar_suite().name)

    def _plan(self, items: Mapping[int, Item]) -> Plan:
        options, episode = self.config.options, self._episode(items.values())
        model = model_of(self.config, self.run_file if self.resume else None)
        plan = plan_items([model], calendar_suite(), items, options, episode)
        return replace(plan, fingerprint=fingerprint_of(self.config), afresh=not self.resume)
