"""What makes a large report quick must not change what is read."""

import json

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.storage.runs.merging import read_results
from tests.report.made_up import SOLVED, item, results, write_replies


@pytest.mark.parametrize("change", [{"expected": "09:00"}, {"explanations": 5}, {"max_tokens": 0}])
def test_an_item_that_was_read_often_is_still_checked_when_it_differs(tmp_path, change):
    run = (results([(item("s", "intact"), SOLVED)], model) for model in "abcd")
    path = write_replies(tmp_path / "replies.jsonl", *run)
    *lines, last = path.read_text().splitlines()
    path.write_text("\n".join([*lines, json.dumps(json.loads(last) | change)]))
    with pytest.raises(BadInput, match="line 4"):
        read_results([path])


def test_attempts_that_are_looked_up_are_those_of_a_full_reading(oclock, tmp_path):
    flags = "--limit", 3, "--repeats", 2, "--max-tokens", "2,64", "--derive"
    oclock("run", "-m", "baseline/random", *flags)
    oclock("run", "-m", "baseline/oracle", "--limit", 3, "--dialogue", "pushback")
    for each in read_results([tmp_path / "oclock.db"]):
        ids = {one.id for one in each.items[1::2]}
        wanted = [attempt for attempt in each.attempts() if attempt.item.id in ids]
        assert wanted and list(each.attempts_at(ids)) == wanted
