import json

import pytest

from invented_oclock.api.exports.harnesses import write_export
from invented_oclock.storage.suites import load_suite, write_suite
from tests.exports.scripts import CAP, items, write_items
from tests.loopback import Loopback


@pytest.fixture
def suite(tmp_path):
    return write_items(tmp_path / "mine.jsonl", items())


@pytest.fixture
def export(tmp_path):
    def write(harness, source):
        return write_export(harness, [str(source)], tmp_path / "out", CAP)

    return write


@pytest.fixture
def ours(oclock):
    """The metrics that `oclock run` gets from a script."""

    def run(source, script):
        with Loopback(script) as server:
            model = ("-m", "server/m", "--api-base", server.url)
            done = oclock("run", source, *model, "--max-tokens", CAP, "--retries", 0)
        assert done.returncode == 0, done.stderr
        report = json.loads(oclock("report", "oclock.db", "--format", "json").stdout)
        return {name: each["value"] for name, each in report["conditions"][0]["metrics"].items()}

    return run


@pytest.fixture
def cold_suite(suite):
    """One whose header sets the temperature, as arithmetic-v1's does."""
    path = suite.with_name("cold.jsonl")
    write_suite(path, {"defaults": {"temperature": 0}}, load_suite(str(suite)).items)
    return path
