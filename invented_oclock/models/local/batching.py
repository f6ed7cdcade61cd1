"""Concurrent calls, gathered into batches for CTranslate2 on one worker thread."""

import asyncio
import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

SHORTEST_KEPT = 64

# CTranslate2 never frees a cached prefix, and one token of a 1.7B model's takes 0.4 MB.
_MOST_KEPT = 2


class PrefixCache:
    """Chooses a prefix that prompts share, to be read once for a batch or for many batches."""

    def __init__(self) -> None:
        self._kept: list[list[int]] = []

    def choose(self, prompts: list[list[int]], likely: int) -> tuple[list[int], bool]:
        """The batch's static prompt, and whether CTranslate2 is to keep its state."""
        # Left with fewer than two tokens of one prompt, CTranslate2 reports prompts as replies.
        shared = common_prefix([prompt[:-2] for prompt in prompts])
        prefix = shared[:likely]
        # There is one static prompt, so what is shared beyond it is read once for each prompt.
        saves = (len(shared) - likely) * len(prompts) < len(shared)
        if not (0 < likely <= len(shared) and saves):
            return shared, False
        if prefix not in self._kept and len(self._kept) < _MOST_KEPT:
            self._kept.append(prefix)
        return (prefix, True) if prefix in self._kept else (shared, False)


def common_prefix(prompts: list[list[int]]) -> list[int]:
    columns = zip(*prompts, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


BATCH_SIZE = 8
# Eight prompts of 3,000 tokens took 10 GB on the 360M model, so long ones go fewer at a time.
BATCH_TOKENS = 8192

# A caller sends its next request just after a reply. Without a pause it would miss the batch.
_GATHER_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class GenerationJob:
    prompt: list[int]
    prefix: int  # How many of the prompt's tokens later prompts are likely to share.
    budget: int
    temperature: float
    logprobs: bool


@dataclass(frozen=True, slots=True)
class Generation:
    """At most the budget, the end token included."""

    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Sequence:
    job: GenerationJob
    written: Generation = field(default_factory=Generation)
    result: Future[Generation] = field(default_factory=Future)  # Pending, so always cancellable.


class _Abandoned(Exception):
    """Nobody waits for any sequence of the batch."""


def batch_size(lengths: list[int]) -> int:
    """How many of these prompts to run together. Each is padded to the longest."""
    sizes = range(1, min(len(lengths), BATCH_SIZE) + 1)
    return max((n for n in sizes if n * max(lengths[:n]) <= BATCH_TOKENS), default=1)


class Batcher:
    """Call `work` on a thread of its own, and `stop` to make it return. Owns the generator."""

    def __init__(self, generator: Any, end_tokens: frozenset[int]) -> None:
        self._generator = generator
        self._end_tokens = end_tokens
        self._waiting: list[_Sequence] = []
        self._running: list[_Sequence] = []
        self._changed = threading.Condition()
        self._stopped = False
        self._prefixes = PrefixCache()

    async def generate(self, job: GenerationJob) -> Generation:
        sequence = _Sequence(job)
        with self._changed:
            if self._stopped:
                raise RuntimeError("the model was called after it was closed")
            self._waiting.append(sequence)
            self._changed.notify()
        return await asyncio.wrap_future(sequence.result)

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            for sequence in self._waiting + self._running:
                sequence.result.cancel()
            self._changed.notify()

    def work(self) -> None:
        while self._gather():
            try:
                self._run(self._running)
            except Exception as error:
                for sequence in self._running:
                    with suppress(InvalidStateError):
                        sequence.result.set_exception(error)
        # The callback refers to us, so CTranslate2's thread could be left holding the last
        # reference to the generator. Destroying it there aborts the process.
        del self._generator

    def _gather(self) -> bool:
        """Wait for the next batch. The oldest call leads it, and sets its temperature."""
        with self._changed:
            while not self._stopped:
                self._changed.wait_for(lambda: self._waiting or self._stopped)
                while len(self._waiting) < BATCH_SIZE and self._changed.wait(_GATHER_SECONDS):
                    pass
                wanted = [each for each in self._waiting if not each.result.done()]
                alike = [
                    each for each in wanted if each.job.temperature == wanted[0].job.temperature
                ]
                self._running = alike[: batch_size([len(each.job.prompt) for each in alike])]
                self._waiting = [each for each in wanted if each not in self._running]
                if self._running:
                    return True
            return False

    def _run(self, batch: list[_Sequence]) -> None:
        jobs = [each.job for each in batch]
        temperature = jobs[0].temperature
        shared, keep = self._prefixes.choose([job.prompt for job in jobs], jobs[0].prefix)
        with suppress(_Abandoned):
            self._generator.generate_batch(
                [list(map(str, job.prompt[len(shared) :])) for job in jobs],
                static_prompt=list(map(str, shared)),
                cache_static_prompt=keep,
                return_scores=any(job.logprobs for job in jobs),
                include_prompt_in_result=False,
                max_length=max(job.budget for job in jobs),
                end_token=sorted(self._end_tokens),
                sampling_topk=0 if temperature else 1,  # 0 draws from the whole vocabulary.
                sampling_temperature=temperature or 1,
                callback=lambda step: self._advance(batch, batch[step.batch_id], step),
            )
        if not all(each.result.done() for each in batch):
            raise RuntimeError("CTranslate2 ended a batch before its sequences had ended")

    def _advance(self, batch: list[_Sequence], sequence: _Sequence, step: Any) -> bool:
        """Take one token. True drops the sequence from the batch."""
        if all(each.result.done() for each in batch):
            raise _Abandoned  # Returning True would leave the longer prompts still being read.
        job, tokens = sequence.job, sequence.written.tokens
        tokens.append(step.token_id)
        if job.logprobs:
            sequence.written.logprobs.append(step.log_prob)  # The model's own, at any temperature.
        if step.token_id in self._end_tokens or len(tokens) == job.budget:
            with suppress(InvalidStateError):
                sequence.result.set_result(sequence.written)
        return sequence.result.done()
