"""Keeping the user's labels. Unlike a reply, one can be corrected."""

from collections.abc import Mapping
from pathlib import Path

from invented_oclock.core.behaviors import LABELS, Behavior
from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item
from invented_oclock.core.results import Condition
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import open_run

_CONDITION = Condition("labels", LABELS, "labels", 0)


def save_labels(path: Path, items: Mapping[int, Item], labels: Mapping[str, Behavior]) -> None:
    """`items` are by position, and `labels` by their ids."""
    with open_run(path) as (writer, _):
        writer.select([_CONDITION], items, 1)
        number = writer.number(_CONDITION)
        writer.overwrite(
            [Step(number, at, 1, Reply(str(labels[item.id].value))) for at, item in items.items()]
        )
