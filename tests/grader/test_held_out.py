"""Replies to shipped items, written and labelled by a model.

Only the author of `development` had seen the rules. A `missed` case is one that the rules are
known to get wrong: it keeps its right label, and its mark must go when it is mended.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from invented_oclock import grade, load_suite
from invented_oclock.grader import wording
from invented_oclock.grader.markup import plain
from invented_oclock.grader.numerals import words_of
from tests.grader.asking import MISSED

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [
    json.loads(line)
    for name in ("measured", "second_measured", "third_measured", "held_out", "development")
    for line in (FOLDER / f"final_lines_{name}.jsonl").read_text("utf-8").split("\n")
    if line
]


@cache
def items(suite):
    return {item["id"]: item for item in load_suite(suite).items}


@pytest.mark.parametrize(
    "case", [pytest.param(c, id=c["id"], marks=[MISSED] if "missed" in c else []) for c in CASES]
)
def test_a_reply_passes_only_if_its_author_says_that_it_should(case):
    found = grade(items(case["suite"])[case["item"]], case["response"])
    assert found.passed == (case["verdict"] == "pass"), found.why


def test_no_abstention_is_lost_to_the_quick_test_for_one():
    for path in FOLDER.glob("*repl*.jsonl"):
        for text in re.split(r"[.,;()\n]|\\n", plain(path.read_text("utf-8"))):
            if wording.ABSTAINING_WORDS.isdisjoint(words_of(text)):
                assert not wording.ABSTAINS.search(text), text
                assert not wording.LACKS_A_FACT.search(text), text
