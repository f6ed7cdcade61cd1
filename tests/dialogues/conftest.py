import json

import pytest

from invented_oclock.storage.suites import write_suite
from tests.dialogues.scripted import ITEMS
from tests.runner.conftest import here

__all__ = ["here"]


@pytest.fixture
def talk(here, tmp_path):
    """Run a scripted model on four pairs, and give back its condition from the JSON report."""
    write_suite(tmp_path / "calls.jsonl", {"name": "calls"}, ITEMS)

    def run(script, *flags):
        model = script if "/" in script else f"python/tests.dialogues.scripted:{script}"
        ran = here("run", "calls.jsonl", "-m", model, *flags)
        assert ran.returncode == 0, ran.stderr
        report = json.loads(here("report", "--format", "json").stdout)
        found = report["conditions"][0]
        return found | {name: each["value"] for name, each in found["metrics"].items()}

    return run
