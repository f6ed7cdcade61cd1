"""`--param`, `--rpm` and a gateway's headers, from the commands and the API."""

import json
from pathlib import Path

import pytest

import invented_oclock as oclock
from invented_oclock.core.errors import BadInput
from invented_oclock.core.params import as_setting
from invented_oclock.models.function import find_function
from invented_oclock.runner import rate
from tests.loopback import completion, error
from tests.runner.runs import attempts, conditions
from tests.runner.suites import answer

STORED = Path(__file__).parents[1] / "compatibility" / "release_2"
ON, OFF = (f'chat_template_kwargs={{"enable_thinking": {each}}}' for each in ("true", "false"))


def test_a_value_is_json_or_else_text(ask, server):
    given = ["top_p=0.9", "seed=7", 'user="7"', "tier=a=b,c", 'stop=["x"]', "flag=true", "word=NaN"]
    assert ask("--limit", 1, *(f"--param={each}" for each in given)).returncode == 0
    sent = {"top_p": 0.9, "seed": 7, "user": "7", "tier": "a=b,c", "stop": ["x"], "word": "NaN"}
    assert all(call.body.items() >= (sent | {"flag": True}).items() for call in server.calls)


def test_thinking_on_and_off_are_compared(ask, here, server):
    def thinker(call):
        thinks = call.body["chat_template_kwargs"]["enable_thinking"]
        return answer(call) if thinks else "ANSWER: unknown"

    server.handler = thinker
    assert ask("--param", ON).returncode == ask("--param", OFF).returncode == 0
    assert here("export", "oclock.db", "-o", "replies.jsonl").returncode == 0
    for file in ("oclock.db", "replies.jsonl"):
        done = here("compare", file, "--by", "chat_template_kwargs", "--format", "json")
        found = {each["metric"]: each for each in json.loads(done.stdout)["comparisons"]}
        assert found["solve"]["before"] > found["solve"]["after"] == 0


def test_the_same_fields_resume_however_they_are_written(ask, server):
    ask("--limit", 1, "--param", "top_p=1.0", "--param", 'o={"a":1,"b":2}')
    asked = server.count
    params = {"o": {"b": 2, "a": 1}, "top_p": 1}
    run = oclock.run("server/m", "suite.jsonl", api_base=server.url, limit=1, params=params)
    assert run.complete
    assert server.count == asked > 0


def test_different_values_are_different_settings():
    values = [1, "1", True, "true", None, "null", [], "[]", "a", '"a"', "", 0, False]
    assert len(set(map(as_setting, values))) == len(values)


def test_a_field_cannot_pass_for_a_setting_of_ours(ask, server):
    ask("--limit", 1, "--param", "reply=free")
    assert conditions()[0].settings == {"endpoint": server.url, "param.reply": "free"}


def test_a_stored_run_with_fields_resumes(here):
    Path("oclock.db").write_bytes((STORED / "params.db").read_bytes())
    done = here("run", "-m", "baseline/oracle", "--limit=1", "--param=top_p=0.9", "--param", OFF)
    assert "stored already, 0 to go" in done.stderr


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("top_p", "Write NAME=VALUE"),
        ("top_p=", "Write NAME=VALUE"),
        ("=1", "not the name of a field"),
        ("a.b=1", "outer name"),
        ("top_p=1e999", "JSON cannot hold"),
        ("model=other", "Use -m"),
        ("n_predict=-1", "Use --max-tokens"),
        ("maxOutputTokens=9", "Use --max-tokens"),
        ("temperature=0", "Use --temperature"),
        ("n=4", "Use --repeats"),
        ("api_key=plainwords", "in the environment"),
    ],
)
def test_a_bad_field_is_refused_before_any_call(ask, server, given, said):
    done = ask("--param", given)
    assert (done.returncode, server.count) == (2, 0)
    assert said in done.stderr
    assert "plainwords" not in done.stderr


def test_the_cap_allows_for_a_field_that_may_join_the_prompt(ask, server):
    cap = "--limit=1", "--max-tokens=10", "--price=1,1", "--max-cost=0.05"
    assert (ask(*cap, "--param", f"documents={'x' * 50_000}").returncode, server.count) == (3, 0)
    assert ask(*cap).returncode == 0


def test_another_tier_is_not_capped_by_the_list_price(here):
    done = here("run", "-m", "baseline/oracle", "--max-cost=1", "--param=service_tier=priority")
    assert done.returncode == 2
    assert "the price of baseline/oracle is not known" in done.stderr


def test_json_that_lost_its_quotes_is_pointed_out(ask):
    assert "sent as text" in ask("--dry-run", "--param", "o={enable_thinking: false}").stderr


def test_a_function_gets_each_field_or_is_refused(here):
    seen = []

    def bot(messages, top_p=None):
        seen.append(top_p)
        return "ANSWER: unknown"

    oclock.run(bot, "suite.jsonl", limit=1, params={"top_p": 0.9})
    with pytest.raises(BadInput, match='does not take "seed"'):
        oclock.run(bot, "suite.jsonl", limit=1, params={"seed": 1})
    assert seen == [0.9, 0.9]


def test_a_model_that_takes_no_field_stops_the_others_too(ask, server):
    done = ask("-m", "local/folder", "--param", "seed=1")
    assert (done.returncode, server.count) == (2, 0)
    assert "local/folder takes no --param" in done.stderr


def test_a_checks_flag_overrides_one_field_of_its_config(here, server):
    server.handler = completion("What time should I use?")
    here("check", STORED / "params.toml", "--api-base", server.url, "--limit=1", "--param=top_p=1")
    sent = {"top_p": 1, "chat_template_kwargs": {"enable_thinking": False}}
    assert server.calls[0].body.items() >= sent.items()


def test_a_service_is_not_checked_without_its_fields(here, server):
    body = 'body = { messages = "{{messages}}", now = "{{now}}", zone = "{{user_zone}}" }'
    Path("c.toml").write_text(f'shape = "google"\n[http]\nurl = "{server.url}"\n{body}')
    done = here("check", "c.toml", "--param", "seed=1")
    assert (done.returncode, server.count) == (2, 0)
    assert "not sent to a service" in done.stderr


@pytest.fixture
def limits(monkeypatch):
    """The limit that each attempt waited on."""
    used, turn = [], rate.RateLimit.turn

    def noting(limit):
        used.append(limit)
        return turn(limit)

    monkeypatch.setattr(rate, "WINDOW", 0.2)
    monkeypatch.setattr(rate.RateLimit, "turn", noting)
    return used


def test_one_limit_spaces_every_model_and_retry(here, monkeypatch):
    monkeypatch.setattr(rate, "WINDOW", 0.2)
    Path("bots.py").write_text(
        "import time\nTIMES = []\n"
        "async def a(messages):\n"
        "    TIMES.append(time.monotonic())\n"
        "    assert len(TIMES) != 2\n"
        "    return 'ANSWER: unknown'\n"
        "b = a\n"
    )
    models = "python/bots.py:a,python/bots.py:b"
    assert here("run", "suite.jsonl", "-m", models, "--limit", 2, "--rpm", 10).returncode == 0
    times = find_function("python/bots.py:a").call.__globals__["TIMES"]
    assert len(times) == 9
    assert times[-1] - times[0] > 7.5 * 0.02  # A least time, which no load can shorten.


def test_a_check_and_its_reader_share_the_limit(here, server, limits):
    server.handler = completion("Zxq blorp.")
    reader = "--reader", "server/r", "--reader-api-base", server.url
    here("check", "-m", "server/m", "--api-base", server.url, "--limit=1", "--rpm=100", *reader)
    assert {call.body["model"] for call in server.calls} == {"m", "r"}
    assert (len(limits), len(set(limits))) == (server.count, 1)


def test_a_header_reaches_no_file_and_no_output(ask, server, monkeypatch):
    monkeypatch.setenv("OCLOCK_HEADERS", "X-Gateway: Pass open-sesame")
    server.handler = lambda call: error(500, "open-sesame was not accepted")
    done = ask("--limit", 1, "--retries", 0)
    assert server.calls[0].headers["X-Gateway"] == "Pass open-sesame"
    assert "was not accepted" in done.stderr
    assert "open-sesame" not in done.stdout + done.stderr + repr(attempts()) + repr(conditions())


@pytest.mark.parametrize(
    "headers",
    [
        "open-sesame",
        '{"A": "open-sesame"}',
        "A:",
        "A: open-sesamé",
        "A: 1\na: 2",
        "Content-Type: x",
    ],
)
def test_a_bad_header_is_refused_without_being_quoted(ask, server, monkeypatch, headers):
    monkeypatch.setenv("OCLOCK_HEADERS", headers)
    done = ask()
    assert (done.returncode, server.count) == (2, 0)
    assert "OCLOCK_HEADERS, line" in done.stderr
    assert "sesam" not in done.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('top_p = "0.9"', "Write a number"),
        ('chat_template_kwargs = { enable_thinking = "False" }', "Write false"),
        ('suite = "agenda-v1"', "Move it above [params]"),
    ],
)
def test_a_slip_that_a_server_would_ignore_is_refused(here, server, line, said):
    start = (STORED / "params.toml").read_text().partition("params =")[0]
    Path("c.toml").write_text(f'{start}[params]\nuser = "7"\n{line}')
    done = here("check", "c.toml", "--api-base", server.url)
    assert (done.returncode, server.count) == (2, 0)
    assert said in done.stderr and '"user"' not in done.stderr
