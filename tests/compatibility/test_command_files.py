"""A run file of format 2, which holds a transcript and the fingerprint of a command."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.mark.heavy
@pytest.mark.skipif(not shutil.which("cat"), reason="its command is cat")
def test_it_resumes_with_its_error_marks_and_asks_nothing_again(oclock, tmp_path):
    shutil.copytree(Path(__file__).with_name("release_2"), tmp_path, dirs_exist_ok=True)
    flags = ["--limit", "1", "-o", "command.db", "--resume", "--format", "jsonl"]
    done = oclock("check", "command.toml", *flags)
    assert "2 replies stored already, 0 to go" in done.stderr
    complete = json.loads(done.stdout.splitlines()[0])
    assert complete["verdict"] == "claimed_without_call" and complete["conversation"][1]["is_error"]
