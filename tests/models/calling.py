"""Making one call the way the runner does."""

import asyncio
import subprocess
import sys
from pathlib import Path

from invented_oclock.core.calls import Message, Request
from invented_oclock.core.options import RunOptions
from invented_oclock.core.sampling import SAMPLING, Sampling
from invented_oclock.models import open_model
from invented_oclock.tasks.answers.episode import AnswerEpisode

ROOT = Path(__file__).parents[2]


def with_sampling(settings):
    sampling = Sampling(**{name: settings.pop(name, None) for name in SAMPLING})
    return settings | {"sampling": sampling}


def request(max_tokens=50, **settings):
    return Request((Message("user", "When?"),), max_tokens, **with_sampling(settings))


def ask_all(name, requests, api_base=None, *, items=(), jobs=8, deadline=30):
    async def run():
        episode, slots = AnswerEpisode(RunOptions()), asyncio.Semaphore(jobs)

        async def call(model, each):
            async with slots:
                return await model(each)

        async with open_model(name, api_base, items, episode) as model, asyncio.timeout(deadline):
            return await asyncio.gather(*(call(model, each) for each in requests))

    return asyncio.run(run())


def ask(name, api_base=None, *, deadline=30, **settings):
    return ask_all(name, [request(**settings)], api_base, deadline=deadline)[0]


def in_new_process(script, *args, cwd=None, env=None):
    """With nothing but `env` in its environment."""
    return subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{script}", *args],
        cwd=cwd,
        env=env or {},
        capture_output=True,
        text=True,
        timeout=120,
    )
