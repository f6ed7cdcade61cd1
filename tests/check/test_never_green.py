"""No error and no stale reply gives a pass: live, replayed, resumed or saved."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from examples.calendar.assistant import reply
from invented_oclock.cli import build_app
from invented_oclock.core.errors import OclockError
from invented_oclock.models import redaction
from invented_oclock.storage.runs.schema import MIGRATIONS
from tests.check.assistants import EXAMPLE
from tests.loopback import Loopback, Response, completion

pytestmark = pytest.mark.heavy

CONFIG = f"""
tools = {json.dumps(str(EXAMPLE.with_name("tools.json")))}
write_tools = ["add_to_diary"]
mapping = {{ start = "when.from", end = "when.to", zone = "when.tz" }}
"""
BODY = 'messages = "{{messages}}", now = "{{now}}", zone = "{{user_zone}}"'
FORMATS = [f"out.{each}" for each in ("txt", "md", "json", "jsonl", "xml", "html")]
SAVE = [word for name in FORMATS for word in ("--save", name)]
APP = build_app(("check", "list"))


def check(*flags):
    """The exit code. It knows no secret from an earlier check, as a new process would not."""
    redaction._remembered.clear()
    try:
        limit = ["--limit", "1"] * (flags[:1] != ("--replay",))
        APP.main(["check", "c.toml", *limit, "--retries", "0", *flags])
    except SystemExit as end:
        return end.code
    except OclockError as error:
        print(error, file=sys.stderr)
        return error.exit_code


def configure(url, headers="", body=""):
    Path("c.toml").write_text(f"""{CONFIG}[http]
        url = "{url}"
        body = {{ {body} {BODY} }}
        reply = "data.message"
        headers = {{ {headers} }}
    """)


def turn(body):
    return reply(body["messages"], datetime.fromisoformat(body["now"]), body["zone"])


def right(call):
    return Response({"data": {"message": turn(call.body)}})


@pytest.fixture
def server():
    with Loopback(right) as service:
        configure(service.url)
        yield service


def test_an_error_inside_a_200_is_inconclusive(server, capsys):
    broken = Response({"error": "upstream 503", "data": {"message": None}})
    server.handler = lambda call: broken if call.number == 9 else right(call)
    assert check("--limit", "20") == 3 and "upstream 503" in capsys.readouterr().out


def test_a_replayed_line_that_ended_in_an_error_is_inconclusive(server):
    assert check("--save", "turns.jsonl") == 0 and check("--replay", "turns.jsonl") == 0
    first, second = map(json.loads, Path("turns.jsonl").read_text().splitlines())
    lines = first, second | {"finish_reason": "error"}
    Path("turns.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert check("--replay", "turns.jsonl") == 3


def test_after_a_refused_key_nothing_leads_back_to_the_older_pass(server):
    assert check(*SAVE) == 0
    server.handler = Response({"error": "bad key"}, 401)
    assert check(*SAVE) == 2
    assert not any(Path(each).exists() for each in FORMATS)
    assert (check("--resume"), check("--replay", "oclock.db")) == (2, 3)


def test_a_mistake_in_the_config_removes_older_reports_and_no_other_file(server):
    assert check(*SAVE, "--save", "turns.jsonl") == 0
    Path("notes.md").write_text("Mine")
    Path("c.toml").write_text('replay = "turns.jsonl"\nnonsense')
    assert check(*SAVE, "--save", "notes.md", "--save", "turns.jsonl") == 2
    assert not any(Path(each).exists() for each in FORMATS)
    assert Path("notes.md").exists() and Path("turns.jsonl").exists()


@pytest.mark.parametrize(
    ("query", "headers"), [("?routing_key=%s", ""), ("", 'X-Bot = "%s"'), ("", 'X-Bot = "${BOT}"')]
)
def test_a_changed_header_or_query_is_asked_afresh(server, monkeypatch, query, headers):
    asked = []
    for name in ("old", "old", "new"):
        monkeypatch.setenv("BOT", name)
        configure(server.url + query.replace("%s", name), headers.replace("%s", name))
        assert check("--resume") == 0
        asked.append(server.count)
    assert asked[0] == asked[1] == asked[2] / 2


@pytest.mark.parametrize(
    "target", ['function = "bot.py:reply"', f'command = [{json.dumps(sys.executable)}, "words.py"]']
)
def test_an_edited_function_or_program_is_asked_afresh(oclock, target):
    Path("c.toml").write_text(f"{target}\n{CONFIG}")
    Path("bot.py").write_text("import words\ndef reply(messages, now, user_zone): return words.IT")
    for words, asked in (("When?", True), ("When?", False), ("Which day?", True)):
        Path("words.py").write_text(f"IT = {words!r}; print(IT)")
        done = oclock("check", "c.toml", "--limit", "1", "--resume", "--format", "jsonl")
        assert words in done.stdout and ("stored already" not in done.stderr) == asked


def test_replaying_reads_the_check_that_ran_last_even_if_it_was_resumed(server):
    assert check("-m", "baseline/always-unknown") == 1 and check() == 0
    assert check("-m", "baseline/always-unknown", "--resume") == 1
    assert check("--replay", "oclock.db") == 1


def test_a_stop_at_the_cost_limit_judges_every_reply_that_it_paid_for(capsys):
    Path("c.toml").write_text('shape = "flat"\nsystem = "{{now}} {{user_zone}}"')
    with Loopback(completion("What time?", completion_tokens=4000).after(0.05)) as model:
        flags = ["-m", "server/m", "--api-base", model.url, "--price", "0,1000", "--max-cost", "20"]
        assert check(*flags, "--limit", "9", "--format", "json") == 3
    report = json.loads(capsys.readouterr().out)
    assert sum(report["verdicts"].values()) == model.count == 4
    assert "--resume" in report["stopped"]


def test_a_pass_is_saved_and_exits_0_when_nobody_reads_its_output():
    command = [sys.executable, "-m", "invented_oclock", "check", "-m", "baseline/oracle"]
    flags = ["--limit", "1", "--save", "x.xml"]
    with subprocess.Popen(command + flags, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        run.stdout.close()
    assert run.returncode == 0 and 'failures="0"' in Path("x.xml").read_text()


@pytest.mark.parametrize("status", [200, 500, 404])
def test_a_secret_in_the_url_or_the_body_reaches_no_file(server, status, monkeypatch, capsys):
    def echoing(call):
        heard = f"Is it {call.path} {call.body['api_key']} {call.body['who']}?"
        return Response({"data": {"message": heard}}, status)

    server.handler = echoing
    monkeypatch.setenv("WHO", "swordfish-who")
    body = 'api_key = "swordfish/body", who = "${WHO}",'
    configure(
        f"{server.url}/swordfish4d09a7c1/${{WHO}}?t=swordfish55e1b2&key=swordfish7", body=body
    )
    check(*SAVE)
    assert server.calls[0].path.startswith("/v1/swordfish4d09a7c1/swordfish-who?")
    assert server.calls[0].body["who"] == "swordfish-who"
    written = [each.read_bytes() for each in Path().iterdir() if each.name != "c.toml"]
    assert b"swordfish" not in b"".join([*written, "".join(capsys.readouterr()).encode()])


def test_a_word_under_a_secrets_name_is_left_in_the_replies(server):
    configure(f"{server.url}/webhook/calendar?routing_key=function", body='key = "arguments",')
    assert check() == 0


def test_a_run_file_of_release_1_resumes_though_it_holds_a_token(server, monkeypatch, capsys):
    configure(f"{server.url}/swordfish4d09a7c1", 'X-Bot = "one"')
    with monkeypatch.context() as release_1:
        release_1.setattr("invented_oclock.check.targets.identity.public_address", str)
        assert check() == 0
    with closing(sqlite3.connect("oclock.db")) as file:
        for table in ("starts", "prompt_names", "code_versions", "days"):
            file.execute(f"DROP TABLE {table}")
        file.execute("PRAGMA user_version = 1")
    assert len(MIGRATIONS) == 5, "undo the later migrations too"
    asked, _ = server.count, capsys.readouterr()
    assert check("--replay", "oclock.db") == check("--resume") == 0 and server.count == asked
    assert "swordfish" not in "".join(capsys.readouterr())
