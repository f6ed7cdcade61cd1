"""Run files with chosen contents."""

from dataclasses import replace

from invented_oclock.core.results import Condition
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import open_run
from tests.runner.suites import twins

ITEMS = dict(enumerate([*twins(0), *twins(1)]))
ASKED = Condition("made", "abc", "server/m", 100, {"temperature": 0.0})
DERIVED = replace(ASKED, max_tokens=10, derived_from=100)


def store(path, outcomes, conditions=(ASKED,), items=ITEMS, repeats=1):
    """`outcomes` are by position, or by position and repeat."""
    keys = [key if isinstance(key, tuple) else (key, 1) for key in outcomes]
    with open_run(path) as (writer, _):
        writer.select(conditions, items, repeats)
        number = writer.number(ASKED)
        writer.save(
            Step(number, *key, each) for key, each in zip(keys, outcomes.values(), strict=True)
        )
    return path
