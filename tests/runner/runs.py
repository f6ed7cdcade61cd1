"""Starting real runs, and looking at what they stored."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from invented_oclock.storage.runs.merging import read_results


def start(folder, *args, env=None, **options):
    clean = {key: value for key, value in os.environ.items() if not key.endswith("_API_KEY")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, "-m", "invented_oclock", "run", *map(str, args)],
        cwd=folder,
        env=clean | (env or {}),
        encoding="utf-8",
        **pipes | options,
    )


def wait_until(happened, seconds=120):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


def attempts(path="oclock.db"):
    return [each for results in read_results([Path(path)]) for each in results.attempts()]


def replied(path="oclock.db"):
    return {each.item.id for each in attempts(path) if each.reply}


def untimed(report):
    """A JSON report less its latencies, which no two runs share."""
    return json.loads(
        report, object_hook=lambda o: {k: v for k, v in o.items() if not k.endswith("_seconds")}
    )


def conditions(path="oclock.db"):
    return [results.condition for results in read_results([Path(path)])]
