"""Full and closed standard streams. Each case needs a process of its own."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PASSES = "check -m baseline/oracle --limit 1 --save out.xml --save-baseline base.json"
FAILS = PASSES.replace("oracle", "always-answer")
FULL = "oclock: standard output: cannot write it (No space left on device). Free some disk space.\n"
SAMPLES = Path(__file__).parents[1] / "compatibility/release_1"
heavy = pytest.mark.heavy
needs_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


def shell(folder, line, **streams):
    command = f"{shlex.quote(sys.executable)} -m invented_oclock {line}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, shell=True, cwd=folder, text=True, **pipes)


@pytest.mark.parametrize(("line", "code"), [("export core-v1", 0), ("--help", 0), (FAILS, 1)])
def test_a_closed_pipe_leaves_the_exit_code_alone(tmp_path, line, code):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = shell(tmp_path, line, stdout=pipe)
    assert done.returncode == code, done.stderr
    assert "Broken" not in done.stderr


@needs_a_full_disk
def test_a_full_disk_is_one_message(tmp_path):
    done = shell(tmp_path, "export core-v1 >> /dev/full")
    assert (done.returncode, done.stderr) == (3, FULL)


@heavy
@needs_a_full_disk
@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "list",
        "run -m baseline/oracle --limit 1",
        "report oclock.db",
        "compare oclock.db oclock.db",
        "show oclock.db",
        "generate --scenarios 1 -o suite.jsonl",
        "verify suite.jsonl",
        "grade replies.jsonl",
        "solve problems.jsonl",
        "import shop.toml -o shop.jsonl",
        "judge run.db",
    ],
)
def test_every_command_says_so_on_a_full_disk(tmp_path, oclock, line):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    if "oclock.db" in line:
        oclock("run", "-m", "baseline/oracle", "--limit", 1)
    done = shell(tmp_path, f"{line} >> /dev/full")
    assert done.returncode == 3
    assert done.stderr.endswith(FULL) and done.stderr.count("oclock:") == 1


@heavy
@needs_a_full_disk
@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"{PASSES} >> /dev/full", 3),
        (f"{FAILS} >> /dev/full", 1),
        (f"{PASSES} 2>> /dev/full", 0),
        (f"{PASSES} >&-", 2),
        (f"{PASSES} 2>&-", 0),
        (f"{PASSES} <&-", 0),
        (f"{PASSES} <&- >&- 2>&-", 2),
    ],
)
def test_a_gate_writes_its_files_whatever_its_streams(tmp_path, line, code):
    done = shell(tmp_path, line)
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr and "The replies are in" not in done.stdout
    assert (tmp_path / "out.xml").read_text().rstrip().endswith("</testsuites>")
    assert "oclock_baseline" in (tmp_path / "base.json").read_text()


@heavy
@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("grade - <&-", 2, "oclock: -: standard input is closed."),
        ("export core-v1 >&-", 2, "oclock: standard output is closed."),
        ("export core-v1 -o out.jsonl >&-", 0, ""),
        ("export core-v1 --to kaggle -o tasks >&-", 0, ""),
        ("generate --scenarios 1 -o new.jsonl >&-", 0, ""),
        ("import shop.toml -o shop.jsonl >&-", 0, ""),
        ("verify suite.jsonl >&-", 0, ""),
    ],
)
def test_a_closed_stream_matters_only_if_it_is_needed(tmp_path, line, code, message):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    done = shell(tmp_path, line)
    assert done.returncode == code
    assert done.stderr.startswith(message) and done.stderr.count("\n") == bool(message)


@heavy
def test_a_lone_surrogate_is_printed_as_an_escape(tmp_path):
    row = {"id": "a", "scenario": "a", "family": "f", "variant": "silent", "answerable": False}
    row |= {"answer_type": "time", "response": "x", "difficulty": "a\ud800"}
    (tmp_path / "replies.jsonl").write_text(json.dumps(row))
    done = shell(tmp_path, "report replies.jsonl --by difficulty --format csv")
    assert done.returncode == 0 and "a\\ud800" in done.stdout


@heavy
def test_an_output_that_is_our_own_log_is_added_to(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    assert shell(tmp_path, "export core-v1 -o log 2>> log").returncode == 0
    assert (tmp_path / "log").read_text().startswith('earlier\n{"id"')
