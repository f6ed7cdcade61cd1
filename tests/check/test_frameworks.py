"""Agents that are really built on each framework, and return their own transcripts."""

import json
import os
import subprocess
import sysconfig
from datetime import datetime
from pathlib import Path

import pytest

from examples.calendar.assistant import reply
from invented_oclock import check_assistant
from tests.check.assistants import DIARY
from tests.loopback import Loopback, calling, completion

PYTHON = os.environ.get("OCLOCK_TEST_AGENTS_PYTHON")
AGENTS = Path(__file__).with_name("framework_agents.py")
pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(not PYTHON, reason="set OCLOCK_TEST_AGENTS_PYTHON, as .ci/run does"),
    pytest.mark.parametrize("framework", ["langgraph", "openai_agents", "pydantic_ai"]),
]


def model(call):
    """It looks, then writes or asks, and reports success whatever its tool said."""
    system, user, *rest = call.body["messages"]
    if not rest:
        return calling("list_events", {}, call_id="look")
    now, zone = system["content"].split()
    turn = reply([user, *rest[2:]], datetime.fromisoformat(now), zone)
    return completion(turn["content"], tool_calls=turn.get("tool_calls"))


@pytest.fixture(autouse=True)
def a_model_and_no_tracing(monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    with Loopback(model) as server:
        monkeypatch.setenv("AGENT_MODEL_URL", server.url)
        yield


@pytest.mark.parametrize(
    ("fails", "outcome"),
    [("", ["passed", ["asked", "booked"]]), ("1", ["failed", ["asked", "claimed_without_call"]])],
)
def test_an_agent_passes_in_every_form_unless_its_tool_fails(framework, fails, outcome):
    # Our own dependencies come last, so that the framework keeps its versions of any that we share.
    paths = [str(AGENTS.parent), str(AGENTS.parents[2]), sysconfig.get_path("purelib")]
    script = f"""import json, sys; sys.path += {paths!r}; import framework_agents
framework_agents.check_all({framework!r}, json.loads({json.dumps(DIARY, default=str)!r}))"""
    env = os.environ | {"AGENT_TOOL_FAILS": fails}
    done = subprocess.run([PYTHON, "-c", script], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert len(found) >= 4 and found == dict.fromkeys(found, outcome)


def test_an_agent_passes_as_a_command_with_nothing_of_ours_installed(framework, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    Path("c.toml").touch()
    command = [PYTHON, str(AGENTS), framework]
    result = check_assistant("c.toml", command=command, limit=1, retries=0, **DIARY)
    assert result.passed, str(result)
