"""A stored check of the agenda is judged by playing its calls again, so they must mean the same."""

import json
import os
from collections import Counter

import pytest

from tests.compatibility.surface import printed

NAMES = pytest.mark.parametrize("name", ["agenda", "agenda_google", "agenda_mcp"])
VERDICTS = {"asked": 6, "booked": 5, "collateral": 1}


def verdicts(lines):
    return Counter(json.loads(line)["verdict"] for line in lines.splitlines())


@NAMES
def test_it_gives_its_verdicts(releases, name):
    found = printed(f"check {name}.toml --replay {name}.db --limit 6 --format jsonl")
    assert verdicts(found) == VERDICTS


@NAMES
@pytest.mark.heavy
@pytest.mark.skipif(os.name == "nt", reason="its command is a shell script")
def test_it_resumes_and_asks_nothing_again(releases, oclock, name):
    (failing := releases / "bin/agenda-assistant").parent.mkdir()
    failing.write_text("#!/bin/sh\nexit 1\n")
    failing.chmod(0o755)
    flags = ["--limit", 6, "-o", f"{name}.db", "--resume", "--format", "jsonl"]
    done = oclock("check", f"{name}.toml", *flags, env={"PATH": str(failing.parent)})
    assert "12 replies stored already, 0 to go" in done.stderr
    assert (done.returncode, verdicts(done.stdout)) == (1, VERDICTS)
