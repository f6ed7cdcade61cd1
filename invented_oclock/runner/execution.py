"""Carrying out a plan, one model after another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from invented_oclock.core.errors import BadInput, Incomplete, OclockError
from invented_oclock.core.results import Condition, Results
from invented_oclock.core.words import counted, one_line
from invented_oclock.runner.plan import Pending, Plan, Target, in_its_round
from invented_oclock.runner.progress import Progress, say, showing
from invented_oclock.runner.retries import Retrier
from invented_oclock.runner.signals import Interrupted, run_to_end
from invented_oclock.runner.spending import SpendLimit
from invented_oclock.runner.workers import Call, Workers
from invented_oclock.storage.runs.reader import RunReader
from invented_oclock.storage.runs.rows import NOT_DERIVABLE
from invented_oclock.storage.runs.writer import RunWriter, open_run


class Stopped(Incomplete):
    """A run that ended early, with the results that it has."""

    def __init__(self, cause: Incomplete, results: list[Results]) -> None:
        super().__init__(str(cause))
        self.results = results


def run_plan(plan: Plan, path: Path) -> list[Results]:
    """Make every call that has no reply in `path`. Returns what this command selected."""
    return run_to_end(_execute(plan, path))


async def _execute(plan: Plan, path: Path) -> list[Results]:
    with open_run(path) as (writer, reader):
        plan = in_its_round(plan, reader)
        writer.select(plan.conditions, plan.selected, plan.options.repeats)
        selection = plan.selection()
        results = [reader.results(condition, selection) for condition in plan.conditions]
        try:
            await _Execution(plan, writer, reader).run()
        except Incomplete as cause:
            raise Stopped(cause, results) from cause
    return results


def why_incomplete(results: Sequence[Results]) -> str:
    derived = (each for each in results if each.condition.derived_from)
    if any(attempt.error == NOT_DERIVABLE for each in derived for attempt in each.attempts()):
        return NOT_DERIVABLE
    return "too many calls failed. Run the same command to retry them."


class _Execution:
    def __init__(self, plan: Plan, writer: RunWriter, reader: RunReader) -> None:
        self._plan = plan
        self._writer = writer
        self._reader = reader
        self._spending = SpendLimit(plan.options.max_cost)
        self._progress: list[Progress] = []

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
        if self._plan.in_rounds and isinstance(cause, Incomplete):
            return ()  # Without its empty round, resuming would go back to an older one's replies.
        if not any(each.done for each in self._progress):
            return self._plan.conditions
        return target.conditions if isinstance(cause, BadInput) else ()

    async def _ask(self, target: Target) -> None:
        plan, episode = self._plan, self._plan.episode
        by_budget = [Pending(plan, each, self._reader) for each in target.asked]
        total = sum(pending.left for pending in by_budget)
        if stored := sum(pending.stored for pending in by_budget):
            say(f"{target.model}: {counted(stored, 'reply')} stored already, {total:,} to go")
        if not total:
            return
        async with target.open() as model:
            noun = "conversation" if episode.most_turns > 1 else "call"
            self._progress.append(progress := Progress(target.model, total, noun))
            retrier = Retrier(model, target, plan, self._spending)
            with showing(progress) as refresh:
                workers = Workers(retrier, self._writer, progress, episode)
                await workers.run(self._calls(by_budget), min(plan.jobs, total), refresh)
        say(progress.line())
        if progress.errors:
            say(f"The last error: {one_line(progress.last_error, 300)}")

    def _calls(self, by_budget: Sequence[Pending]) -> Iterator[Call]:
        for pending in by_budget:
            number = self._writer.number(pending.condition)
            for job in pending:
                yield number, job
