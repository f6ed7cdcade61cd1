"""Providers' failures, as each release has stored them."""

from pathlib import Path

import pytest

from invented_oclock.core.endings import count_causes
from invented_oclock.storage.runs.merging import read_results

FOLDER = Path(__file__).with_name("release_2")


@pytest.mark.parametrize("name", ["filtered_as_replies.db", "paid_errors.db"])
def test_they_are_errors_that_keep_what_was_paid_for(name):
    filtered, empty, *replied = read_results([FOLDER / name])[-1].attempts()
    assert count_causes([filtered.error, empty.error]) == {"filter": 1, "empty": 1}
    assert (filtered.reply, filtered.turns[0].reply.text) == (None, "ANSWER: 10")
    assert [each.reply.completion_tokens for each in replied] == [3020, 3020]


def test_reasoning_that_was_counted_apart_is_still_known_to_be():
    *_, last = read_results([FOLDER / "paid_errors.db"])[-1].attempts()
    assert last.reply.reasoning_apart
