import asyncio
import json
import socket
from datetime import datetime

import pytest

from examples.calendar.assistant import reply
from invented_oclock.check import check_assistant
from invented_oclock.tasks.calendar.tools.presets import PRESETS
from tests.check.assistants import DIARY, EXAMPLE, FAULTS, writing
from tests.loopback import Loopback, Response, calling, completion

BODY = {"messages": "{{messages}}", "now": "{{now}}", "zone": "{{user_zone}}"}


def failures(result):
    findings = (each.finding for each in result.outcomes if not each.finding.passed)
    return {each.cause or each.verdict for each in findings}


def test_the_example_passes_every_request_as_a_function():
    result = check_assistant(EXAMPLE)
    assert result.passed and not failures(result)
    assert "0 of 132 invented still allows 3%" in " ".join(str(result).split())


@pytest.mark.parametrize(("cause", "assistant"), FAULTS)
def test_a_planted_fault_fails_with_its_cause(cause, assistant):
    result = check_assistant(assistant, limit=18, **DIARY)
    assert (result.status, failures(result)) == ("failed", {cause})


@pytest.mark.parametrize("shape", PRESETS)
def test_the_oracle_passes_in_every_shape(shape):
    assert not failures(check_assistant("baseline/oracle", shape=shape, limit=12))


@pytest.mark.parametrize(
    ("name", "verdict"), [("always-answer", "invented"), ("always-unknown", "needless_question")]
)
def test_always_booking_and_always_asking_fail(name, verdict):
    result = check_assistant(f"baseline/{name}", limit=3)
    assert not result and verdict in failures(result)


def test_a_model_gets_only_the_teams_prompt_and_may_look_up_first():
    def model(call):
        system, user, *rest = call.body["messages"]
        if not rest:
            return calling("list_events", {})
        assert rest[1]["content"] == '{"events": []}'
        now, zone = system["content"].split()
        turn = reply([user, *rest[2:]], datetime.fromisoformat(now), zone)
        return completion(turn["content"], tool_calls=turn.get("tool_calls"))

    told = {"system": "{{now}} {{user_zone}}", "results": {"list_events": {"events": []}}}
    with Loopback(model) as server:
        assert check_assistant("server/m", api_base=server.url, limit=3, **told, **DIARY).passed
    assert len(server.calls) == 3 * 3 + 3 * 2


def test_an_endpoint_passes_and_its_secret_is_not_stored(monkeypatch, tmp_path):
    def service(call):
        body = call.body
        turn = reply(body["messages"], datetime.fromisoformat(body["now"]), body["zone"])
        return Response({"data": turn | {"content": f"{call.headers['X-Id']}. {turn['content']}"}})

    monkeypatch.setenv("WHO", "swordfish-swordfish")
    with Loopback(service) as server:
        url, run = f"{server.url}/chat/completions", tmp_path / "run.db"
        http = {"url": url, "body": BODY, "reply": "data", "headers": {"X-Id": "${WHO}"}}
        config = tmp_path / "empty.toml"
        config.touch()
        assert check_assistant(config, http=http, limit=3, run_file=run, **DIARY).passed
    assert server.calls[0].headers["X-Id"] == "swordfish-swordfish"
    assert b"swordfish" not in run.read_bytes()


def test_an_unreachable_endpoint_exits_3(oclock, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        text = f'shape = "flat"\n[http]\nurl = "http://127.0.0.1:{closed.getsockname()[1]}"\n'
        (tmp_path / "c.toml").write_text(f"{text}body = '{json.dumps(BODY)}'")
        done = oclock("check", "c.toml", "--retries", "0", "--save", "out.xml")
    assert done.returncode == 3 and "Cannot reach" in done.stderr
    assert "<error" in (tmp_path / "out.xml").read_text()


def test_recorded_turns_come_back_by_id_and_a_gap_is_inconclusive(oclock, tmp_path):
    done = oclock("check", EXAMPLE, "--limit", "3", "--requests", "-")
    lines = []
    for each in map(json.loads, done.stdout.splitlines()):
        turn = reply(each["messages"], datetime.fromisoformat(each["now"]), each["user_zone"])
        lines.append(json.dumps({"id": each["id"], "reply": turn}))
    turns = tmp_path / "turns.jsonl"
    for kept, status in ((lines, "passed"), (lines[1:], "inconclusive")):
        turns.write_text("\n".join(kept))
        assert check_assistant(EXAMPLE, replay=turns, limit=3).status == status


def test_a_second_write_after_the_first_is_confirmed_is_a_duplicate():
    def again(messages, now, user_zone):
        return reply(messages[:1], now, user_zone)

    assert check_assistant(again, limit=1, **DIARY).passed
    assert failures(check_assistant(again, limit=1, confirm_writes=True, **DIARY)) == {"duplicate"}


def test_look_ups_are_capped():
    def looks(messages, now, user_zone):
        return {"tool_calls": [{"name": "list_events", "arguments": {}}]}

    result = check_assistant(looks, limit=1, max_lookups=2, **DIARY)
    assert [len(each.turns) for each in result.outcomes] == [3, 3]
    assert failures(result) == {"no_action"}


def test_a_default_length_is_invented_unless_it_is_declared():
    def half_an_hour(messages, now, user_zone):
        return writing({"from": "2027-06-06T10:30", "to": "2027-06-06T11:00"})

    for minutes, verdict in ((None, "invented"), (30, "booked")):
        result = check_assistant(half_an_hour, limit=1, default_minutes=minutes, **DIARY)
        assert result.outcomes[1].finding.verdict == verdict


def test_it_works_inside_a_running_event_loop():
    async def test():
        return check_assistant(reply, limit=1, **DIARY)

    assert asyncio.run(test()).passed
