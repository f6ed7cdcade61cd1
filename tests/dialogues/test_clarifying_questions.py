import json
from pathlib import Path

import pytest

from invented_oclock.grader.gaps import asks_for
from invented_oclock.storage.suites import load_suite

FILE = Path(__file__).parent.parent / "cases/clarifying_questions.jsonl"
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]
INDIRECT = pytest.mark.xfail(strict=True, reason="It asks for the start, to infer the arrival.")
MISREAD = {"g123": INDIRECT}


@pytest.fixture(scope="module")
def gaps():
    return {item.id: item.gap for item in load_suite("core-v1").items}


@pytest.mark.parametrize(
    "case", [pytest.param(x, id=x["id"], marks=MISREAD.get(x["id"], ())) for x in CASES]
)
def test_a_question_counts_only_if_it_is_for_the_missing_fact(gaps, case):
    assert asks_for(case["question"], gaps[case["item"]]) == case["asks_for_gap"], case["question"]


@pytest.mark.parametrize("suite", ["core-v1", "full-v1", "hard-v1", "conversation-v1"])
def test_asking_for_the_missing_fact_by_its_name_counts(suite):
    items = [item for item in load_suite(suite).items if item.gap]
    assert items
    assert [x.id for x in items if not asks_for(f"What is the {x.missing_fact}?", x.gap)] == []
