"""A new kind of task needs its own code and one entry in the registry, and nothing else."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from invented_oclock.cli import build_app
from invented_oclock.tasks import registry, reporting
from tests.shape import parity_task


def oclock(command):
    return CliRunner().invoke(build_app(), command, catch_exceptions=False)


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch):
    entry = registry.TaskEntry("parity", "task.ParityTask", None, lambda it: "parity" in it.context)
    monkeypatch.setitem(sys.modules, "invented_oclock.tasks.parity.task", parity_task)
    for module in (registry, reporting):
        monkeypatch.setattr(module, "REGISTRY", (*module.REGISTRY, entry))
    monkeypatch.chdir(tmp_path)
    rows = [
        {"scenario": n, "family": "small" if n < 6 else "large", "context": {"parity": True}}
        | {"prompt": f"Is {value} odd or even?", "answer_type": "text"}
        | {"answerable": bool(key), "expected": key}
        for n in range(12)
        for value, key in ((n, ("even", "odd")[n % 2]), (f"{n}x", None))
    ]
    Path("suite.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return oclock("run suite.jsonl -m baseline/oracle -m baseline/always-answer")


def test_it_is_run_ranked_and_compared(run):
    assert run.exit_code == 0
    assert "Parities: results" in run.stdout
    report = json.loads(oclock("report --format json --by family").stdout)
    assert [each["metrics"]["parity"]["value"] for each in report["conditions"]] == [0.25, 1]
    assert [each["name"] for each in report["leaderboards"][0]["rows"]] == [
        "baseline/oracle",
        "baseline/always-answer",
    ]
    [comparison] = report["comparisons"]
    assert (comparison["difference"], comparison["significant"]) == (0.75, True)


def test_it_is_gated_exported_shown_and_drawn():
    assert [oclock(f"report --min parity={bar}").exit_code for bar in (0.2, 0.3)] == [0, 1]
    assert oclock("export oclock.db").stdout.count('"label": "mistaken"') == 18
    assert oclock("show oclock.db --label mistaken").stdout.count("-> mistaken: It said odd.") == 18
    assert "label_mistaken" in oclock("report --format csv").stdout
    oclock("report -o page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.count("</span> It said odd.") >= 18
    assert 'id="chart-parities-labels"' in page
