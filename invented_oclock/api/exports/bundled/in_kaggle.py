"""Runs one metric's items in Kaggle Benchmarks, with our retries and limit on errors."""

import base64
import random
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import kaggle_benchmarks as kbench

from invented_oclock.api.exports.bundled.records import unpack
from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import failure_in_harness
from invented_oclock.core.items import Item
from invented_oclock.core.portable import PortableScorer

_REFUSALS = frozenset(range(400, 500)) - {408, 409, 429}


class CallError(Exception):
    """A call that got no reply, even after its retries."""


@dataclass
class KaggleRunner:
    llm: Any
    scorer: PortableScorer
    max_tokens: int
    temperature: float | None
    retries: int
    errors_allowed: int
    jobs: int
    _errors: list[str] = field(default_factory=list, init=False)

    def score(self, metric: str, packed_items: str) -> float:
        """Raises if too many calls failed, so that Kaggle records no score."""
        records = zlib.decompress(base64.b64decode(packed_items)).decode().splitlines()
        with ThreadPoolExecutor(self.jobs) as pool:
            # Kaggle finds the run to which a chat belongs through a context variable.
            asked = [pool.submit(copy_context().run, self._grade, unpack(each)) for each in records]
            marks = [marked for each in asked if (marked := each.result())]
        if len(self._errors) > self.errors_allowed:
            raise RuntimeError(
                f"No score: {len(self._errors)} of {len(records)} items got no reply, and "
                f"{self.errors_allowed} may. Run again. The first error: {self._errors[0]}"
            )
        means = {name: fmean(each[name] for each in marks) for name in marks[0]}
        figures = ", ".join(f"{name} {mean:.3f}" for name, mean in means.items())
        print(f"{figures}; {len(marks)} scored, {len(self._errors)} left out as errors")
        return means[metric]

    def _grade(self, item: Item) -> dict[str, float] | None:
        if len(self._errors) > self.errors_allowed:
            return None  # There can be no score, so further calls would only spend quota.
        try:
            with kbench.chats.new(item.id):
                reply = self._converse(item)
        except CallError as error:
            self._errors.append(f"{item.id}: {error}")
            return None
        return self.scorer.mark(item, reply, self.max_tokens)[0]

    def _converse(self, item: Item) -> Reply:
        for message in item.messages:
            kbench.Actor(name=message.role.title(), role=message.role).send(message.content)
        reply = self._call()
        if self.scorer.needs_repair(reply):
            kbench.user.send(self.scorer.repair_prompt)
            reply = self._call()
        return reply

    def _call(self, retry: int = 0) -> Reply:
        settings = {} if self.temperature is None else {"temperature": self.temperature}
        try:
            # `prompt` would drop the temperature, and add a seed.
            message = self.llm.respond(max_tokens=self.max_tokens, **settings)
        except Exception as error:
            if retry >= self.retries or getattr(error, "status_code", None) in _REFUSALS:
                raise CallError(f"{type(error).__name__}: {error}") from error
        else:
            used = message.usage.output_tokens
            # Kaggle passes on no finish reason, so a spent budget stands in for it.
            cut = used is not None and used >= self.max_tokens
            reply = Reply(message.content, "length" if cut else None, completion_tokens=used)
            if failure := failure_in_harness(reply, self.max_tokens):
                # Not retried: Gemini's count leaves out its thinking, which may have used it all.
                raise CallError(f"{failure}. If the model thinks, raise MAX_TOKENS.")
            return reply
        time.sleep(min(2**retry, 30) * random.uniform(0.5, 1))
        return self._call(retry + 1)
