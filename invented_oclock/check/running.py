"""Carrying out a check, on the same runner and run file as `oclock run`."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from invented_oclock import models
from invented_oclock.check.baseline import Baseline, read_baseline
from invented_oclock.check.config.settings import Config, Recorded
from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.gate import apply_gate
from invented_oclock.check.outcomes import RequestResult, outcomes_of
from invented_oclock.check.outputs.text import write_table
from invented_oclock.check.reader import Reader
from invented_oclock.check.replay import replayed
from invented_oclock.check.scope import chosen_requests, scope_of
from invented_oclock.check.served.host import open_served
from invented_oclock.check.targets.identity import fingerprint_of, model_of
from invented_oclock.check.targets.secrets import public_address
from invented_oclock.check.trial import try_the_oracle
from invented_oclock.core.calls import Request
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import Results
from invented_oclock.files.output import is_run_file
from invented_oclock.runner.estimate import describe
from invented_oclock.runner.execution import Stopped, run_plan
from invented_oclock.runner.plan import Plan, plan_items
from invented_oclock.runner.rate import RateLimit
from invented_oclock.runner.spending import SpendLimit
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.episode import CalendarEpisode
from invented_oclock.tasks.calendar.words import ReadWords, read_words

_TO_GO_ON = "To keep the replies so far, add --resume."  # Without it, a check asks afresh.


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
        reader, spending = self._reader(), SpendLimit(config.options.max_cost)
        rate = RateLimit(config.options.rpm)
        judge: Callable[[ReadWords], list[RequestResult]]
        if isinstance(config.target, Recorded):
            name, outcomes = replayed(config.target.path, config)
            if baseline:
                baseline.check_covers((each.id, each.situation) for each in outcomes)
            self._announce(each.id for each in outcomes)
            judge = partial(self._replayed, config.target.path)
        else:
            items = chosen_requests(config)
            if baseline:
                baseline.check_covers(self._situations(items).items())
            try_the_oracle(config, items.values(), baseline)
            self._announce(each.id for each in items.values())
            try:
                [results] = run_plan(self._plan(items, reader), self.run_file, spending, rate)
            except Stopped as cause:
                [results], stopped = cause.results, f"{cause} {_TO_GO_ON}"
            name, judge = results.condition.model, partial(self._outcomes, results)
            outcomes = judge(read_words)
        if reader:
            outcomes = reader.settle(judge, spending, rate)
        rulings = apply_gate(outcomes, config.gate, baseline)
        called = (call.name for each in outcomes for turn in each.turns for call in turn.tool_calls)
        scope = scope_of(config, {each.id for each in outcomes}, called)
        return CheckResult(public_address(name), outcomes, rulings, baseline, stopped, scope)

    def estimate(self) -> list[str]:
        reader, options = self._reader(), self.config.options
        if isinstance(target := self.config.target, Recorded):
            if reader is None:
                raise BadInput("--dry-run: recorded turns take no calls, so leave it out.")
            return reader.estimate(partial(self._replayed, target.path))
        items = chosen_requests(self.config)
        situations, saved = self._situations(items), self.config.gate.baseline
        baseline = read_baseline(saved) if saved and saved.is_file() else None
        try:
            if baseline:
                baseline.check_covers(situations.items())
        except BadInput as fault:  # The real check may be the one that replaces it.
            print(f"A check against the baseline would not start: {fault}", file=sys.stderr)
            baseline = None
        try_the_oracle(self.config, items.values(), baseline)
        scope = scope_of(self.config, situations)
        told = scope.lines() if scope.write_tools else scope.gaps()
        *lines, last = describe(self._plan(items, reader), self.run_file)
        if reader:
            every = [*situations.values()] * options.repeats
            lines.append(reader.most_for(every, max(options.max_tokens)))
        return [*told, *lines, last]

    def requests(self) -> Iterator[dict[str, Any]]:
        """The requests to record replies to, for `--replay`. They do not hold what is expected."""
        if self.config.task.assistant.in_worlds or self.config.task.assistant.served:
            raise BadInput("--requests: these need a calendar that answers, so give a live target.")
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

    def _situations(self, items: Mapping[int, Item]) -> dict[str, Situation]:
        return {each.id: self.config.task.situation(each) for each in items.values()}

    def _reader(self) -> Reader | None:
        model, target = self.config.reader, self.config.target
        if model is None:
            return None
        recorded = [target.path] if isinstance(target, Recorded) else []
        return Reader(model, self.config.options, self.run_file, [*filter(is_run_file, recorded)])

    def _replayed(self, path: Path, read: ReadWords) -> list[RequestResult]:
        return replayed(path, replace(self.config, task=self.config.task.reading_with(read)))[1]

    def _outcomes(self, results: Results, read: ReadWords) -> list[RequestResult]:
        task = self.config.task.reading_with(read)
        return list(outcomes_of(results, self.config.options.repeats, task))

    def _announce(self, asked: Iterable[str]) -> None:
        for line in scope_of(self.config, set(asked)).gaps():
            print(line, file=sys.stderr)

    def _episode(self, items: Iterable[Item]) -> CalendarEpisode:
        return self.config.task.episode(self.config.options, list(items), self.config.suite.name)

    def _plan(self, items: Mapping[int, Item], reader: Reader | None) -> Plan:
        options, episode = self.config.options, self._episode(items.values())
        model = model_of(self.config, self.run_file if self.resume else None)
        if reader and reader.takes_the_price and isinstance(model, str) and models.price_of(model):
            options = replace(options, price=None)
        if self.config.task.assistant.served and not isinstance(model, str):
            model = model._replace(open=partial(open_served, model.open, self.config))
        plan = plan_items([model], self.config.suite, items, options, episode)
        shown = [replace(each, model=public_address(each.model)) for each in plan.targets]
        fingerprint = fingerprint_of(self.config)
        return replace(plan, targets=shown, fingerprint=fingerprint, afresh=not self.resume)
