"""What the runner benchmarks share: a suite, a loopback server, and a meter for one command."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from invented_oclock.core.items import Item
from invented_oclock.storage.suites import load_suite, write_suite
from invented_oclock.tasks.answers.instructions import final_line_request
from tests.loopback import Call, Loopback, Response, completion

JOBS = 64
OCLOCK = (sys.executable, "-m", "invented_oclock")
ROOT = Path(__file__).parent.parent

_WORKING = (
    "Let me work through this step by step. The question gives a starting point and asks for a "
    "value that follows from it, so I will list the facts first and set aside any that do not "
    "matter.\n\n1. The meeting is at 9:30 AM on March 19, 2027.\n2. The journey takes 45 minutes, "
    "and there is a buffer of 15 minutes.\n\nCounting back from the start gives the result below."
)
_OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    "DO_NOT_TRACK": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
}
# A child's peak memory starts from its parent's, so a bare interpreter is the parent.
_METER = """
import json, os, sys, time
started = time.perf_counter()
_, status, use = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
megabytes = use.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
with open(sys.argv[1], "w") as file:
    json.dump([use.ru_utime + use.ru_stime, time.perf_counter() - started, megabytes], file)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True, order=True)
class Usage:
    cpu: float
    wall: float
    megabytes: float


def measure(command: Sequence[object], folder: Path) -> Usage:
    """Bytecode may be written, so that after one run no import pays for compiling."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "PYTHONPATH": str(ROOT)} | _OFFLINE
    env |= {"OPENAI_API_KEY": "none", "LOOPBACK_API_KEY": "none", "LANG": "C.UTF-8"}
    figures = folder / "usage.json"
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, figures, *map(str, command)],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        sys.exit(f"{command} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return Usage(*json.loads(figures.read_text()))


def measure_run(command: Sequence[object], folder: Path, server: Loopback, calls: int) -> Usage:
    before = server.count
    usage = measure(command, folder)
    if server.count - before != calls:
        sys.exit(f"{command} made {server.count - before} calls, not {calls}.")
    return usage


def reply(call: Call) -> Response:
    """No two replies are the same, so a cache in a grader gains nothing."""
    n = call.number
    answer = f"March {n % 28 + 1}, 2027 at {n % 12 + 1}:{n % 59:02} PM" if n % 3 else "unknown"
    text = f"Request {n}. {_WORKING}\n\nANSWER: {answer}"
    return completion(text, prompt_tokens=180, completion_tokens=100 + n % 50)


def make_suite(path: Path, size: int) -> Path:
    """`core-v1`, copied under new names and numbers until there are `size` items."""
    write_suite(path, {"name": path.stem}, islice(_copies(load_suite("core-v1").items), size))
    return path


def _copies(items: Sequence[Item]) -> Iterator[Item]:
    for copy in count(1):
        for item in items:
            prompt = f"Note {copy}. {item.prompt}"
            yield replace(
                item,
                id=f"{item.id}-{copy}",
                scenario=f"{item.scenario}-{copy}",
                prompt=prompt,
                messages=final_line_request(prompt, item.key.answer_type),
            )


def oclock_run(suite: Path, url: str, model: str = "server/m") -> list[object]:
    return [*OCLOCK, "run", suite, "-m", model, "--api-base", url, "--jobs", JOBS]


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
