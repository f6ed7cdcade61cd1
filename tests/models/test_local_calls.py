"""Budgets, batches, sampling and stopping."""

import asyncio
import signal
import subprocess
import sys
import threading
from pathlib import Path

import ctranslate2
import pytest

from invented_oclock.models.local import open_local
from invented_oclock.models.local.model import usable_cores
from tests.models.tiny_models import PROMPTS, WORDS, ask, request, write_model

ENDLESS = {"max_position_embeddings": 10**6}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OCLOCK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.fixture
def batch_sizes(monkeypatch):
    sizes = []

    class Watched(ctranslate2.Generator):
        def generate_batch(self, prompts, **options):
            sizes.append(len(prompts))
            return super().generate_batch(prompts, **options)

    monkeypatch.setattr(ctranslate2, "Generator", Watched)
    return sizes


def test_a_reply_is_whole_exactly_when_its_budget_covers_the_end_token(tmp_path):
    # This network writes w10 w7 w146 w126 w187.
    folder = write_model(tmp_path / "model", eos_token_id=[0, 126])
    replies = ask(folder, *(request(budget=budget) for budget in (1, 3, 4, 5, 100)))
    assert [(each.text, each.finish_reason, each.completion_tokens) for each in replies] == [
        ("w10", "length", 1),
        ("w10 w7 w146", "length", 3),
        *[("w10 w7 w146", "stop", 4)] * 3,
    ]


def test_an_end_token_named_only_in_the_generation_config_ends_a_reply(tmp_path):
    folder = write_model(tmp_path / "model")
    (folder / "generation_config.json").write_text('{"eos_token_id": 10}')
    [reply] = ask(folder)
    assert (reply.text, reply.finish_reason, reply.completion_tokens) == ("", "stop", 1)


def test_calls_go_eight_at_a_time_and_get_the_replies_they_would_get_alone(tmp_path, batch_sizes):
    folder = write_model(tmp_path / "model")
    requests = [request(" ".join(WORDS[2 : 2 + 7 * n % 23]), 30 - n) for n in range(11)]
    together = ask(folder, *requests)
    assert batch_sizes == [8, 3]
    assert together == [ask(folder, each)[0] for each in requests]


def test_only_a_temperature_above_zero_samples(tmp_path):
    temperatures = (None, 1.5, 0, 1.5, 1.5, 1e-4)
    requests = [request(budget=8, temperature=each) for each in temperatures]
    texts = [reply.text for reply in ask(write_model(tmp_path / "model", **ENDLESS), *requests)]
    assert texts[0] == texts[2] == texts[5] == "w10 w7 w146 w126 w187 w102 w116 w166"
    assert len({texts[0], texts[1], texts[3], texts[4]}) == 4


def test_a_short_reply_returns_first_and_cancelling_frees_the_model(tmp_path, batch_sizes):
    folder = write_model(tmp_path / "model", **ENDLESS)

    async def scenario():
        async with open_local(str(folder)) as model:
            endless = asyncio.create_task(model(request(PROMPTS[1], 900_000)))
            first = await model(request(budget=60))
            assert not endless.done()
            endless.cancel()
            assert await model(request(budget=60)) == first

    asyncio.run(scenario())
    assert batch_sizes == [2, 1]


def test_closing_cancels_the_calls_in_flight_and_leaves_no_thread(tmp_path):
    folder = write_model(tmp_path / "model", **ENDLESS)
    before = set(threading.enumerate())

    async def scenario():
        async with open_local(str(folder)) as model:
            first = asyncio.create_task(model(request(budget=2)))
            calls = [asyncio.create_task(model(request(budget=900_000))) for _ in range(10)]
            await first
        return await asyncio.gather(*calls, return_exceptions=True)

    assert {type(each) for each in asyncio.run(scenario())} == {asyncio.CancelledError}
    assert {each for each in threading.enumerate() if not each.daemon} <= before


def test_a_failure_in_the_engine_reaches_every_caller(tmp_path, monkeypatch):
    class Broken(ctranslate2.Generator):
        def generate_batch(self, prompts, **options):
            raise RuntimeError("no kernel")

    monkeypatch.setattr(ctranslate2, "Generator", Broken)
    with pytest.raises(RuntimeError, match="no kernel"):
        ask(write_model(tmp_path / "model"), request(), request())


INTERRUPTED = """
import asyncio, signal, sys
from tests.models.tiny_models import open_local, request

async def main():
    async with open_local(sys.argv[1]) as model:
        endless = asyncio.create_task(model(request(budget=900_000)))
        await model(request(budget=2))
        print("writing", flush=True)
        await endless

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    asyncio.run(main())
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_ctrl_c_in_the_middle_of_a_reply_ends_the_process_quietly(tmp_path):
    folder = write_model(tmp_path / "model", **ENDLESS)
    ask(folder)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", INTERRUPTED, folder]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        try:
            assert process.stdout.readline() == "writing\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", "")
            assert process.returncode == 130
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 6),
        ({"cpu.max": "max 100000"}, 6),
        ({"cpu.max": "250000 100000"}, 2),
        ({"cpu.max": "50000 100000"}, 1),
        ({"cpu.max": "1600000 100000"}, 6),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 6),
    ],
)
def test_threads_follow_the_affinity_and_the_quota(files, cores, tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(6)), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert usable_cores(tmp_path) == cores
