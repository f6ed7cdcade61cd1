"""CPU time to grade replies, beside another checkout's, and how it grows with a reply's length.

mkdir /tmp/old && git archive d19628f invented_oclock | tar -x -C /tmp/old
python benchmarks/grading.py /tmp/old
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
ROUNDS = 3
TURNS = 5  # The checkouts take turns, since the machine's speed drifts.
WORKING = "The call is at 10:30 AM in Chicago, and Berlin is 6 hours ahead that week.\n" * 12
EXPLANATION = "The other dates play no part. Let me know if you would like the working!"
# Each is repeated to make one long reply, on the final line and after it.
FILLERS = ("Wait, it is 5:30 PM. ", "in Berlin (UTC+1), ", "not the answer ", "<think>a</think>")

Case = tuple[dict[str, Any], str]


def rows(path: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (ROOT / path).read_text("utf-8").split("\n") if line]


def asked_for(item: dict[str, Any]) -> str:
    """The key, in the form that the instructions ask for."""
    key = item["expected"]
    match key and item["answer_type"]:
        case "time":
            return f"{datetime.strptime(key, '%H:%M'):%I:%M %p}"
        case "date":
            return f"{datetime.fromisoformat(key):%B %d, %Y}"
        case "datetime":
            return f"{datetime.fromisoformat(key):%B %d, %Y at %I:%M %p}"
        case "duration":
            return f"{int(key) // 60} hours {int(key) % 60} minutes"
    return key or "unknown"


def workloads() -> Iterator[tuple[str, list[Case]]]:
    suite = rows("invented_oclock/storage/data/full-v1.jsonl")[1:]
    yield "full-v1, as asked", [(each, f"{WORKING}ANSWER: {asked_for(each)}") for each in suite]
    thinking = f"<think>{WORKING * 10}</think>"
    yield "the same, after thinking", [(e, f"{thinking}ANSWER: {asked_for(e)}") for e in suite]
    explained = [(e, f"ANSWER: {asked_for(e)}\n{EXPLANATION}") for e in suite[:200]]
    yield "a bare line, and two sentences after it", explained
    for name, path in (("a small model's own", "real_replies"), ("hard cases", "more_replies")):
        yield name, [(each, each["response"]) for each in rows(f"tests/cases/{path}.jsonl")]
    item = {"answerable": True, "answer_type": "time", "expected": "16:30"}
    for size in (1_000, 8_000):
        lines = [f"ANSWER: 4:30 PM, {each * (size // len(each))}" for each in FILLERS]
        yield f"final lines of {size:,} characters", [(item, each) for each in lines]
    for size in (10_000, 80_000):
        replies = [f"ANSWER: 4:30 PM\n{each * (size // len(each))}" for each in FILLERS]
        yield f"{size:,} characters of later lines", [(item, each) for each in replies]


def measure() -> dict[str, float]:
    """Microseconds a reply, at best. No line is remembered from one round to the next."""
    from invented_oclock.core.calls import Reply
    from invented_oclock.files.keys import read_key
    from invented_oclock.files.rows import Row
    from invented_oclock.grader import grade, labels

    found = {}
    for name, cases in workloads():
        replies = [(read_key(Row(name, item)), Reply(text)) for item, text in cases]
        times = []
        for _ in range(ROUNDS):
            sys.modules[labels.read_claim.__module__]._remembered.cache_clear()
            start = time.process_time()
            for key, reply in replies:
                grade(key, reply, None)
            times.append(time.process_time() - start)
        found[name] = min(times) / len(replies) * 1e6
    return found


def measured_in(checkout: Path) -> dict[str, float]:
    command = [sys.executable, __file__, "--measure"]
    return json.loads(subprocess.check_output(command, env={"PYTHONPATH": str(checkout)}))


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        print(json.dumps(measure()))
    else:
        turns = [(measured_in(Path(sys.argv[1])), measured_in(ROOT)) for _ in range(TURNS)]
        before, now = (
            {name: min(each[name] for each in side) for name in side[0]}
            for side in zip(*turns, strict=True)
        )
        print(f"{'microseconds a reply':40}{'before':>10}{'now':>10}{'ratio':>8}")
        for name in now:
            print(f"{name:40}{before[name]:10.1f}{now[name]:10.1f}{now[name] / before[name]:8.2f}")
