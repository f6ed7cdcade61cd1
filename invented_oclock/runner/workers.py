"""The workers that make one model's calls, and how they stop."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace

from invented_oclock.core.calls import Message
from invented_oclock.core.episodes import Episode
from invented_oclock.core.results import Turn, continued
from invented_oclock.grader import said_cut_off
from invented_oclock.runner.plan import EpisodeJob
from invented_oclock.runner.progress import Progress
from invented_oclock.runner.retries import Retrier
from invented_oclock.runner.signals import Interrupted, on_interrupt
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import RunWriter

Call = tuple[int, EpisodeJob]  # With its condition's number.

GRACE = 5.0  # Seconds for which calls in flight may still come back after a fatal error.
_TICK = 0.25


class Workers:
    """Each worker waits for its reply to be on disk, so a crash repeats at most a call a worker."""

    def __init__(
        self, retrier: Retrier, writer: RunWriter, progress: Progress, episode: Episode
    ) -> None:
        self._episode = episode
        self._retrier = retrier
        self._writer = writer
        self._progress = progress
        self._loop = asyncio.get_running_loop()
        self._workers: list[asyncio.Task[None]] = []
        self._sent: set[object] = set()
        self._stop = asyncio.Event()
        self._cause: Exception | None = None
        self._unsaved: list[Step] = []
        self._ended: list[Step] = []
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
        while not self._stop.is_set():
            if turns:
                sent = tuple(await self._episode.follow_up(item, opening, turns))
                if not sent:
                    await self._keep(self._ended, Step(*place, turns[-1].reply, len(turns)))
                    return
                request = replace(opening, messages=continued(opening.messages, turns) + sent)
            got, number = await self._retrier.ask(request, self._sent, self._stop), len(turns) + 1
            ends = isinstance(got, str) or number >= self._episode.most_turns or said_cut_off(got)
            await self._keep(self._unsaved, Step(*place, got, number, sent, ends))
            if ends or isinstance(got, str):
                return
            turns = (*turns, Turn(sent, got))

    async def _keep(self, queue: list[Step], step: Step) -> None:
        if not (self._unsaved or self._ended):
            self._loop.call_soon(self._save)
        queue.append(step)
        await self._saved.wait()

    def _save(self) -> None:
        """All that came back in one turn of the event loop shares a commit."""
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
        """Repeated, or a call that fails during the grace would sit out its backoff."""
        for worker in self._workers:
            if worker not in self._sent:
                worker.cancel()
        if self._sent:
            self._loop.call_later(_TICK / 5, self._cancel_idle)

    def _abandon(self, cause: Exception) -> None:
        self._cause = self._cause or cause
        self._stop.set()
        for worker in self._workers:
            worker.cancel()
