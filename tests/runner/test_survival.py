"""Real processes, really stopped."""

import asyncio
import resource
import signal
import time
from random import Random

import pytest

import invented_oclock
from invented_oclock.core.errors import BadInput
from tests.loopback import completion, dripping
from tests.runner.runs import replied, start, untimed, wait_until
from tests.runner.suites import answer, asked, make_suite

JOBS = 8


class Saga:
    """One run carried through several processes, each of which sends a key of its own."""

    def __init__(self, folder, server, scenarios):
        self.folder, self.server, self.scenarios = folder, server, scenarios
        suite = make_suite(folder / "suite.jsonl", scenarios)
        self.flags = (suite, "-m", "server/m", "--api-base", server.url, "--jobs", JOBS)
        self.stored, self.lives = set(), 0

    def start(self, **options):
        self.lives += 1
        env = {"OCLOCK_API_KEY": f"life-{self.lives}"}
        return start(self.folder, *self.flags, env=env, **options)

    def asked(self):
        mine = f"Bearer life-{self.lives}"
        return [asked(call) for call in self.server.calls if call.headers["Authorization"] == mine]

    def check_nothing_is_lost(self):
        try:
            stored = replied(self.folder / "oclock.db")
        except BadInput:
            assert not self.stored, "the file became unreadable"
            stored = set()
        assert stored >= self.stored
        assert not self.stored & set(self.asked())
        assert len(self.asked()) - len(stored - self.stored) <= JOBS
        self.stored = stored

    def check_the_end_is_an_unbroken_runs(self, here):
        assert here("run", *self.flags, "-o", "unbroken.db").returncode == 0
        self.server.calls.clear()
        assert here("run", *self.flags).returncode == 0
        assert len(self.server.calls) == 2 * self.scenarios - len(self.stored)
        ours = here("report", "oclock.db", "--format", "json").stdout
        assert '"complete": true' in ours
        assert untimed(ours) == untimed(here("report", "unbroken.db", "--format", "json").stdout)


@pytest.mark.parametrize("kills", [2, pytest.param(20, marks=pytest.mark.heavy)])
def test_kill_9_at_random_moments_loses_nothing(here, server, tmp_path, kills):
    draw = Random(kills)
    server.handler = lambda call: completion(answer(call)).after(draw.uniform(0, 0.02))
    saga = Saga(tmp_path, server, scenarios=60 * kills)
    for life in range(kills):
        process, calls = saga.start(), server.count + draw.randint(1, 60)
        if life % 5 == 0:  # While the file is made or opened.
            wait_until(
                lambda: (tmp_path / ("oclock.db-wal" if saga.stored else "oclock.db")).exists()
            )
            time.sleep(draw.uniform(0, 0.5 if saga.stored else 0.01))
        else:
            wait_until(lambda calls=calls: server.count >= calls)
        process.kill()
        process.communicate()
        saga.check_nothing_is_lost()
    saga.check_the_end_is_an_unbroken_runs(here)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_exits_130_with_every_reply_kept(here, server, tmp_path, stop):
    server.handler = lambda call: answer(call) if call.number <= 10 else dripping()
    saga = Saga(tmp_path, server, scenarios=20)
    process = saga.start()
    wait_until(lambda: server.count == 10 + JOBS)
    process.send_signal(stop)
    _, stderr = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "interrupted" in stderr
    assert "Traceback" not in stderr
    saga.check_nothing_is_lost()
    assert len(saga.stored) == 10
    server.handler = answer
    saga.check_the_end_is_an_unbroken_runs(here)


@pytest.mark.parametrize(("room", "some_fit"), [(400_000, True), (10_000, False)])
def test_a_full_disk_stops_at_once_with_one_message(here, server, tmp_path, room, some_fit):
    server.handler = lambda call: "Let me think. " * 400 + f"\n{answer(call)}"
    saga = Saga(tmp_path, server, scenarios=50)
    process = saga.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    _, stderr = process.communicate(timeout=60)
    assert process.returncode == 3
    assert "disk space" in stderr
    assert stderr.count("oclock:") == 1
    saga.check_nothing_is_lost()
    assert bool(saga.stored) == some_fit
    saga.check_the_end_is_an_unbroken_runs(here)


def test_a_second_run_on_the_file_is_refused_while_a_report_works(here, server, tmp_path):
    released = []

    async def held(call):
        while call.number > 4 and not released:
            await asyncio.sleep(0.01)
        return answer(call)

    server.handler = held
    saga = Saga(tmp_path, server, scenarios=10)
    first = saga.start()
    try:
        wait_until(lambda: server.count == 4 + JOBS)
        (tmp_path / "link.db").symlink_to("oclock.db")
        for name in ("oclock.db", "link.db"):
            second = here("run", *saga.flags, "-o", name)
            assert second.returncode == 2
            assert "another oclock is writing" in second.stderr
        assert here("report", "oclock.db").returncode == 3
        assert len(replied()) == 4
    finally:
        released.append(True)
        first.communicate(timeout=60)
    assert (first.returncode, server.count) == (0, 20)


def test_a_reply_is_stored_while_another_call_is_still_in_flight(tmp_path):
    path, asked = tmp_path / "run.db", []

    def model(messages):
        asked.append(messages)
        if messages is asked[0]:
            wait_until(lambda: replied(path), seconds=20)
        return "ANSWER: unknown"

    assert invented_oclock.run(model, limit=1, jobs=2, retries=0, run_file=path).complete
