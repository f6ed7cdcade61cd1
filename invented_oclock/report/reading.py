"""The stored replies that a report can score."""

from collections.abc import Sequence
from pathlib import Path

from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Results
from invented_oclock.storage.replies import refuse_bookings
from invented_oclock.storage.runs import read_results


def read_scorable(paths: Sequence[Path]) -> list[Results]:
    if not (results := read_results(paths)):
        raise BadInput(f"{', '.join(map(str, paths))}: there are no replies to report on.")
    for each in results:
        refuse_bookings(each.condition.suite, (item.key for item in each.items))
    return results
