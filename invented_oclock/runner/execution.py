"""Carrying out a plan, one model after another: the workers that make calls, and how they stop."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from invented_oclock.core.calls import CallResult, LastReply, Message, Reply, Request
from invented_oclock.core.endings import (
    Cause,
    advice_for,
    by_cause,
    cause_of_ending,
    cause_of_error,
    count_causes,
)
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput, Incomplete, OclockError
from invented_oclock.core.results import Condition, Results, Turn, continued
from invented_oclock.core.words import counted, one_line
from invented_oclock.grader import said_cut_off
from invented_oclock.runner.plan import EpisodeJob, Pending, Plan, Target, in_its_round
from invented_oclock.runner.progress import Progress, say, showing
from invented_oclock.runner.rate import RateLimit
from invented_oclock.runner.retries import Retrier
from invented_oclock.runner.signals import Interrupted, on_interrupt, run_to_end
from invented_oclock.runner.spending import SpendLimit
from invented_oclock.storage.runs.reader import RunReader
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import RunWriter, open_run

Call = tuple[int, EpisodeJob]  # With its condition's number.


class Stopped(Incomplete):
    """A run that ended early, with the results that it has."""

    def __init__(self, cause: Incomplete, results: list[Results]) -> None:
        super().__init__(str(cause))
        self.results = results


def run_plan(
    plan: Plan, path: Path, spending: SpendLimit | None = None, rate: RateLimit | None = None
) -> list[Results]:
    """Make every call that has no reply in `path`. Returns what this command selected.

    A command that carries out several plans gives each the same `spending` and `rate`.
    """
    spending = spending or SpendLimit(plan.options.max_cost)
    return run_to_end(_execute(plan, path, spending, rate or RateLimit(plan.options.rpm)))


async def _execute(plan: Plan, path: Path, spending: SpendLimit, rate: RateLimit) -> list[Results]:
    with open_run(path) as (writer, reader):
        plan = in_its_round(plan, reader)
        writer.select(plan.conditions, plan.selected, plan.options.repeats)
        if plan.fingerprint is not None:
            writer.start(plan.conditions[0], plan.fingerprint)
        selection = plan.selection()

        def results() -> list[Results]:
            return [reader.results(condition, selection) for condition in plan.conditions]

        try:
            await _Execution(plan, writer, reader, spending, rate).run()
        except Incomplete as cause:
            raise Stopped(cause, results()) from cause
        finally:
            if overrun := spending.overrun():
                say(overrun)
        return results()


def why_incomplete(results: Sequence[Results]) -> str:
    asked = [each for each in results if not each.condition.derived_from]
    for error in _errors(each for each in results if each.condition.derived_from):
        if cause_of_error(error) is Cause.NOT_DERIVED:
            return f"{error}. {advice_for([Cause.NOT_DERIVED])}"
    if causes := count_causes(_errors(asked)):
        return f"too many calls failed: {by_cause(causes)}. {advice_for(causes)}"
    return "some items were not asked. Run the same command to finish."


def _errors(results: Iterable[Results]) -> Iterator[str]:
    return (attempt.error for each in results for attempt in each.attempts() if attempt.error)


class _Execution:
    def __init__(
        self,
        plan: Plan,
        writer: RunWriter,
        reader: RunReader,
        spending: SpendLimit,
        rate: RateLimit,
    ) -> None:
        self._plan = plan
        self._writer = writer
        self._reader = reader
        self._spending = spending
        self._rate = rate
        self._progress: list[Progress] = []

    async def run(self) -> None:
        for target in self._plan.targets:
            try:
                await self._ask(target)
            except Interrupted:
                raise
            except OclockError as cause:
                with suppress(OclockError):
                    self._writer.withdraw(self._to_withdraw(target, cause))
                raise

    def _to_withdraw(self, target: Target, cause: OclockError) -> Sequence[Condition]:
        """The conditions to withdraw, so that a mistyped model leaves no report incomplete."""
        if self._plan.fingerprint is not None:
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
        if target.code and plan.fingerprint is None:
            self._note_code(target.model, target.code, by_budget)
        if not total:
            return
        async with target.open() as model:
            noun = "conversation" if episode.most_turns > 1 else "call"
            self._progress.append(progress := Progress(target.model, total, noun))
            retrier = Retrier(model, target, plan, self._spending, self._rate)
            with showing(progress) as refresh:
                workers = Workers(retrier, self._writer, progress, episode)
                await workers.run(self._calls(by_budget), min(plan.jobs, total), refresh)
        say(progress.line())
        if progress.errors:
            advice = advice_for([cause_of_error(progress.last_error)])
            say(f"The last error: {one_line(progress.last_error, 300).rstrip('.')}. {advice}")

    def _note_code(self, model: str, code: str, by_budget: Sequence[Pending]) -> None:
        """A function keeps its name when it is edited, and so keeps its stored replies."""
        edited = False
        for pending in by_budget:
            known = self._reader.code_versions(pending.condition) if pending.stored else set()
            edited |= bool(known - {code})
            if pending.left or not known:
                self._writer.note_code(pending.condition, code, only=not pending.stored)
        if edited:
            say(
                f"oclock: the code of {model} has changed since stored replies were made, and they "
                "are reused. To ask afresh, use another run file or another name."
            )

    def _calls(self, by_budget: Sequence[Pending]) -> Iterator[Call]:
        for pending in by_budget:
            number = self._writer.number(pending.condition)
            for job in pending:
                yield number, job


def _is_final(reply: Reply) -> bool:
    """No provider takes half a turn back, or a call that it could not parse."""
    return said_cut_off(reply) or cause_of_ending(reply.finish_reason) is Cause.BROKEN_CALL


GRACE = 5.0  # Seconds for which calls in flight may still come back after a fatal error.
_TICK = 0.25
_GATHERING = 0.01  # Seconds for which a reply may wait for others, before they are written.


class Workers:
    """Each waits until its reply is on disk, so a crash repeats at most one call per worker."""

    def __init__(
        self, retrier: Retrier, writer: RunWriter, progress: Progress, episode: Episode
    ) -> None:
        self._episode = episode
        self._retrier = retrier
        self._writer = writer
        self._progress = progress
        self._loop = asyncio.get_running_loop()
        self._workers: list[asyncio.Task[None]] = []
        self._asking: set[object] = set()
        self._sent: set[object] = set()  # Those of them whose call is in flight.
        self._stop = asyncio.Event()
        self._cause: Exception | None = None
        self._unsaved: list[Step] = []
        self._ended: list[Step] = []
        self._due: asyncio.TimerHandle | None = None
        self._saved = asyncio.Event()

    async def run(self, calls: Iterator[Call], jobs: int, refresh: Callable[[], None]) -> None:
        self._workers = [asyncio.create_task(self._work(calls)) for _ in range(jobs)]
        with on_interrupt(lambda: self._loop.call_soon_threadsafe(self._abandon, Interrupted())):
            try:
                while (await asyncio.wait(self._workers, timeout=_TICK))[1]:
                    refresh()
            except asyncio.CancelledError:
                self._abandon(Interrupted())
                await asyncio.wait(self._workers)
                raise
            finally:
                self._save()
            await asyncio.sleep(0)  # For a signal that came with the last reply.
        if self._cause:
            raise self._cause

    async def _work(self, calls: Iterator[Call]) -> None:
        try:
            for condition, job in calls:
                await self._converse(condition, job)
                if self._stop.is_set():
                    return
        except Exception as cause:
            self._wind_down(cause)

    async def _converse(self, condition: int, job: EpisodeJob) -> None:
        position, item, opening, turns = job
        place = condition, position, opening.repeat
        request = opening
        sent: tuple[Message, ...] = ()
        while True:
            if turns:
                sent = tuple(await self._episode.follow_up(item, opening, turns))
                if not sent:
                    await self._keep(self._ended, Step(*place, turns[-1].reply, len(turns)))
                    return
                request = replace(opening, messages=continued(opening.messages, turns) + sent)
            if self._stop.is_set():
                return
            got, number = await self._ask(request), len(turns) + 1
            ends = isinstance(got, str) or number >= self._episode.most_turns or _is_final(got)
            await self._keep(self._unsaved, Step(*place, got, number, sent, ends))
            if ends or isinstance(got, str):
                return
            turns = (*turns, Turn(sent, got))

    async def _ask(self, request: Request) -> CallResult:
        self._asking.add(task := asyncio.current_task())
        try:
            return await self._retrier.ask(request, self._sent, self._stop)
        except LastReply as cause:
            self._asking.discard(task)
            self._wind_down(cause)
            return cause.reply
        finally:
            self._asking.discard(task)

    async def _keep(self, queue: list[Step], step: Step) -> None:
        """Replies that come close together share a commit, unless no other is on its way."""
        queue.append(step)
        if not self._sent:
            self._loop.call_soon(self._save)
        elif not self._due:
            self._due = self._loop.call_later(_GATHERING, self._save)
        await self._saved.wait()

    def _save(self) -> None:
        if self._due:
            self._due.cancel()
            self._due = None
        batch, ended, self._unsaved, self._ended = self._unsaved, self._ended, [], []
        if not (batch or ended):
            return
        try:
            self._writer.save(batch, ended)
        except Exception as cause:
            self._abandon(cause)
            return
        for step in batch:
            self._progress.add(step.outcome, step.ends)
        self._progress.done += len(ended)
        self._saved.set()
        self._saved.clear()

    def _wind_down(self, cause: Exception) -> None:
        """Send nothing more, but wait a little for replies that are already paid for."""
        if self._stop.is_set():
            return
        self._cause = cause
        self._stop.set()
        self._loop.call_later(GRACE, self._abandon, cause)
        self._cancel_idle()

    def _cancel_idle(self) -> None:
        """This repeats, or a call that fails during `GRACE` would wait out its whole backoff.

        A worker that has its reply is left to find out whether that ends the conversation.
        """
        idle = self._asking - self._sent
        for worker in self._workers:
            if worker in idle:
                worker.cancel()
        if self._sent:
            self._loop.call_later(_TICK / 5, self._cancel_idle)

    def _abandon(self, cause: Exception) -> None:
        self._cause = self._cause or cause
        self._stop.set()
        for worker in self._workers:
            worker.cancel()
