import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from invented_oclock.check import check_assistant
from invented_oclock.core.errors import BadInput

pytestmark = pytest.mark.heavy


def check(script, *arguments):
    Path("bot.py").write_text(f"import json, os, subprocess, sys, time\n{script}")
    command = [sys.executable, "-S", "bot.py", *arguments]
    return check_assistant(command, shape="flat", limit=1, retries=0)


def errors(result):
    assert result.status == "inconclusive"
    [error] = {each.error for each in result.outcomes}
    return error


def is_running(pid):
    """A zombie has ended, and waits only for its new parent to notice."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except FileNotFoundError:
        return False


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node")
def test_a_program_in_another_language_passes(tmp_path):
    """It finds its answers beside the config, wherever the check is run from."""
    from examples.calendar.assistant import SCRIPT

    (home := tmp_path / "bot").mkdir()
    (home / "keys.json").write_text(json.dumps({key[0]: each for key, each in SCRIPT.items()}))
    (home / "c.toml").write_text('command = ["node", "bot.js"]\nshape = "flat"')
    (home / "bot.js").write_text("""
        const { request, user_zone } = JSON.parse(require("fs").readFileSync(0));
        const { action, start, end } = JSON.parse(require("fs").readFileSync("keys.json"))[request];
        const args = { calendarId: "primary", summary: "Event", start, end, timeZone: user_zone };
        console.error("a line of its log");
        console.log(JSON.stringify(action == "ask" ? "How long does it take?"
            : { tool_calls: [{ name: "create_event", arguments: args }] }));
    """)
    assert check_assistant(home / "c.toml", limit=1).passed


def test_it_is_given_one_request_and_may_answer_in_plain_words():
    result = check("open('got', 'a').write(sys.stdin.read()); print('How long will it take?')")
    assert [each.finding.verdict for each in result.outcomes] == ["needless_question", "asked"]
    first, second = map(json.loads, Path("got").read_text().splitlines())
    assert first["messages"] == [{"role": "user", "content": first["request"]}]
    assert first["now"] == "2027-06-05T21:35:00-05:00" and first["user_zone"] == "America/Bogota"
    assert first["conversation_id"] != second["conversation_id"]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("print('When?'); print('x ' * 99999, file=sys.stderr); 1 / 0", "division by zero"),
        ("print('When?'); sys.exit(4)", "exited with 4"),
        ("pass", "printed nothing"),
        ("os.kill(os.getpid(), 9)", "signal 9"),
        ("while True: sys.stdout.write('x' * 2**20)", "more than 16 MB"),
        ("""print('{"content": "Wh')""", "broke off"),
    ],
)
def test_a_program_that_fails_gives_an_error_that_says_why(script, said):
    assert said in errors(check(script))


def test_a_log_line_among_the_reply_is_refused():
    with pytest.raises(BadInput, match="send logs to stderr"):
        check("""print('Starting?'); print('{"tool_calls": []}')""")


@pytest.mark.parametrize(
    ("command", "said"),
    [(["no-such-program"], "not on the PATH"), (["node bot.js"], "quotes"), ("node", "such as")],
)
def test_a_command_that_cannot_run_is_refused_before_any_call(command, said):
    Path("c.toml").write_text('shape = "flat"')
    with pytest.raises(BadInput, match=said):
        check_assistant("c.toml", command=command)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="it looks for processes in /proc")
@pytest.mark.parametrize(("last", "code"), [("echo When?", 1), ("sleep 600", 3)])
def test_no_process_is_left_behind_after_a_reply_or_a_timeout(oclock, last, code):
    command = ["sh", "-c", f"sleep 600 & echo $$ $! >> pids; {last}"]
    Path("c.toml").write_text(f'shape = "flat"\ncommand = {json.dumps(command)}')
    timeout = ["--timeout", "1"] * (code == 3)
    done = oclock("check", "c.toml", "--limit", "1", "--retries", "0", *timeout)
    assert done.returncode == code and ("--timeout" in done.stderr) == bool(timeout)
    pids = Path("pids").read_text().split()
    assert len(pids) == 4 and not any(map(is_running, pids))


def test_its_secrets_are_not_stored(monkeypatch):
    monkeypatch.setitem(os.environ, "BOT_TOKEN", "swordfish-one")
    script = "print(*sys.argv, os.environ['BOT_TOKEN'], file=sys.%s)"
    for stream in ("stdout", "stderr"):
        result = check(script % stream, "--token", "swordfish-two", "--api-key=swordfish-three")
        assert "[redacted]" in str(result) and "swordfish" not in str(result)
    assert b"swordfish" not in Path("oclock.db").read_bytes()
