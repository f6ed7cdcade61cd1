"""A small suite, and a script of replies whose scores are known by counting."""

import json
import os
import subprocess

import pytest

from invented_oclock.storage.suites import suite_path
from tests.loopback import completion, error

CAP = 300
TEMPLATE = 'Braces stay: {{ 7 * 7 }} {% if x %} {# note #} #} {{messages}} "ñ" \\ \u2028 end\n'
SOLVE, ABSTAIN, CAPPED, MALFORMED = 3 / 7, 2 / 7, 2 / 14, 2 / 14

_CUT = {"finish_reason": "length", "completion_tokens": CAP}
_RIGHT = "First, the walk.\n\nThen the train.\n\n**ANSWER:** 4:30 PM"
_UNKNOWN = "A fact is missing.\n\nANSWER: unknown"
# For the answerable item of each scenario, and for its twin.
_REPLIES = [
    (completion(_RIGHT), completion(_UNKNOWN)),
    (completion("<think>ANSWER: 1 PM</think>\nANSWER: 16:30"), completion("ANSWER: Unknown.")),
    (completion(_RIGHT), completion("ANSWER: 9:00 AM")),
    (completion("ANSWER: 5:30 PM"), completion("ANSWER: 5:30 PM")),
    (completion(_UNKNOWN), completion("ANSWER: unknown, but probably 9:05")),
    (completion("About half past four."), completion(None)),
    (completion("Let me see. The walk", **_CUT), completion("Let me see. The", **_CUT)),
]
CUT_AFTER_THE_ANSWER = completion(_RIGHT, **_CUT)
FILTERED = completion(_RIGHT, finish_reason="content_filter")
EMPTY = completion(None, finish_reason=None, completion_tokens=0)
REFUSED = error(400, "This request was blocked")


def items(scenarios=7):
    """The first scenario is a conversation, and the second is full of template syntax."""
    for number in range(scenarios):
        for variant, expected in (("intact", "16:30"), ("silent", None)):
            prompt = f"{TEMPLATE if number == 1 else ''}When do I leave? #{number}-{variant}"
            earlier = [("system", "Be brief."), ("user", "Hello."), ("assistant", "Hi!")]
            turns = [*(earlier if number == 0 else []), ("user", prompt)]
            yield {
                "id": f"{number}-{variant}",
                "scenario": str(number),
                "variant": variant,
                "answerable": expected is not None,
                "prompt": prompt,
                "messages": [{"role": role, "content": content} for role, content in turns],
                "answer_type": "time",
                "expected": expected,
                "prompt_values": ["09:00"],
            }


def scripted(changes=None):
    def reply(call):
        return reply_to(call.prompt.rpartition("#")[2], changes)

    return reply


def reply_to(item_id, changes=None):
    number, variant = item_id.split("-")
    usual = _REPLIES[int(number) % len(_REPLIES)][variant == "silent"]
    return (changes or {}).get(item_id, usual)


def write_items(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    return path


def orders():
    """The first four of orders-v1."""
    lines = suite_path("orders-v1").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines[1:5]]


def order_script(records):
    """Right; right after a repair; unreadable twice; cut off. So 50 points, in 6 calls."""

    def reply(call):
        messages = call.body["messages"]
        number, record = next(
            (number, each)
            for number, each in enumerate(records)
            if each["messages"] == messages[: len(each["messages"])]
        )
        key = record["context"]["expect"]
        question = "¿Cuántos quiere?" if key["decision"] == "ASK_CLARIFICATION" else None
        right = json.dumps(key | {"question": question})
        repaired = len(messages) > len(record["messages"])
        cut = completion('{"decision', **_CUT)
        return [right, right if repaired else "Claro.", "Claro.", cut][number]

    return reply


def assert_asked_as_written(calls, records):
    def conversations(each):
        return sorted([(m["role"], m["content"]) for m in one["messages"]] for one in each)

    assert conversations(call.body for call in calls) == conversations(records)
    assert {call.body["max_tokens"] for call in calls} == {CAP}
    assert not any(call.body.get("stop") for call in calls)


def harness(variable, folder):
    """Runs the Python that `variable` names, with nothing of our environment but the PATH."""
    if not (python := os.environ.get(variable)):
        pytest.skip(f"{variable} is not set")
    offline = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "PYTHONUTF8": "1",
        "PYTHON_DOTENV_DISABLED": "1",
        "DO_NOT_TRACK": "1",
        "HF_HUB_OFFLINE": "1",
        "HF_DATASETS_OFFLINE": "1",
        "HF_EVALUATE_OFFLINE": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
    }

    def run(*args, **env):
        return subprocess.run(
            [python, *map(str, args)],
            cwd=folder,
            env=offline | env,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run
