"""Carrying out a plan, one model after another."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from pathlib import Path

from invented_oclock.core.calls import Model
from invented_oclock.core.errors import BadInput, OclockError
from invented_oclock.core.results import Condition, Results
from invented_oclock.core.words import counted
from invented_oclock.models import open_model
from invented_oclock.runner.plan import Backlog, Plan, Target
from invented_oclock.runner.progress import Tally, printable, say, showing
from invented_oclock.runner.retries import Caller
from invented_oclock.runner.rounds import in_its_round
from invented_oclock.runner.signals import Interrupted, run_to_end
from invented_oclock.runner.spending import Purse
from invented_oclock.runner.workers import Call, Crew
from invented_oclock.storage.runs.reader import RunReader
from invented_oclock.storage.runs.rows import NOT_DERIVABLE
from invented_oclock.storage.runs.writer import RunWriter, open_run


def run_plan(plan: Plan, path: Path) -> list[Results]:
    """Make every call that has no reply in `path`. Returns what this command selected."""
    return run_to_end(carry_out(plan, path))


async def carry_out(plan: Plan, path: Path) -> list[Results]:
    """`run_plan`, for a caller whose model is open in the running event loop."""
    with open_run(path) as (writer, reader):
        plan = in_its_round(plan, reader)
        writer.select(plan.conditions, plan.selected, plan.repeats)
        await _Sweep(plan, writer, reader).run()
    selection = plan.selection()
    return [reader.results(condition, selection) for condition in plan.conditions]


def why_incomplete(results: Sequence[Results]) -> str:
    derived = (each for each in results if each.condition.derived_from)
    if any(attempt.error == NOT_DERIVABLE for each in derived for attempt in each.attempts()):
        return NOT_DERIVABLE
    return "too many calls failed. Run the same command to retry them."


class _Sweep:
    def __init__(self, plan: Plan, writer: RunWriter, reader: RunReader) -> None:
        self._plan = plan
        self._writer = writer
        self._reader = reader
        self._purse = Purse(plan.limits.max_cost)
        self._tallies: list[Tally] = []

    async def run(self) -> None:
        for target in self._plan.targets:
            try:
                await self._ask(target)
            except Interrupted:
                raise
            except OclockError as cause:
                with suppress(OclockError):
                    self._writer.withdraw(self._mistaken(target, cause))
                raise

    def _mistaken(self, target: Target, cause: OclockError) -> Sequence[Condition]:
        """A mistyped model or address must not keep the file's report incomplete for ever."""
        if not any(tally.done for tally in self._tallies):
            return self._plan.conditions
        return target.conditions if isinstance(cause, BadInput) else ()

    async def _ask(self, target: Target) -> None:
        backlogs = [Backlog(self._plan, each, self._reader) for each in target.asked]
        total = sum(backlog.left for backlog in backlogs)
        if stored := sum(backlog.stored for backlog in backlogs):
            say(f"{target.model}: {counted(stored, 'reply')} stored already, {total:,} to go")
        if not total:
            return
        jobs, episode = min(target.jobs, total), self._plan.asking.episode
        async with self._open(target, jobs) as model:
            tally = Tally(target.model, total, "conversation" if episode.most_turns > 1 else "call")
            self._tallies.append(tally)
            caller = Caller(model, target, self._plan.limits.retries, self._purse)
            with showing(tally) as refresh:
                crew = Crew(caller, self._writer, tally, episode)
                await crew.run(self._calls(backlogs), jobs, refresh)
        say(tally.line())
        if tally.errors:
            say(f"The last error: {printable(tally.last_error)[:300]}")

    def _open(self, target: Target, jobs: int) -> AbstractAsyncContextManager[Model]:
        if target.opened:
            return nullcontext(target.opened)
        items = list(self._plan.share.values())
        return open_model(target.model, api_base=target.api_base, items=items, jobs=jobs)

    def _calls(self, backlogs: Sequence[Backlog]) -> Iterator[Call]:
        for backlog in backlogs:
            number = self._writer.number(backlog.condition)
            for job in backlog:
                yield number, job
