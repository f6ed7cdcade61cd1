"""A report on 200,000 replies: CPU, memory and size. And the report that ends a small run.

    python -m benchmarks.report_scale

The replies are made up: each is different, about 700 characters long, and half of them fail.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import runner_rig as rig
from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item
from invented_oclock.core.results import Condition
from invented_oclock.storage.runs.rows import Step
from invented_oclock.storage.runs.writer import open_run
from invented_oclock.storage.suites import load_suite

LARGE = ((1, 200_000),)
SMALL = ((1, 90), (1, 2000))
_END_OF_RUN = """
import gc, sys
from pathlib import Path
from invented_oclock.tasks.reporting import print_run_report
from invented_oclock.storage.runs.merging import read_results
gc.set_threshold(50_000)  # As `oclock run` does.
print_run_report(read_results([Path(sys.argv[1])]))
"""
_IDLE = "import invented_oclock.storage.runs"


def made_up_reply(item: Item, draw: Random) -> Reply:
    steps = (f"Step {n}: that leaves {draw.randrange(600)} minutes to place." for n in range(16))
    working, luck = "\n".join(steps), draw.random()
    if luck < 0.1:
        return Reply(working, "length", 180, 512, cost=0.002, seconds=5 + luck)
    value = item.key.expected or "unknown"
    if luck < 0.5:
        value = draw.choice([*(each.value for each in item.explanations), "unknown"])
    text = working if luck < 0.15 else f"{working}\nANSWER: {value}"
    return Reply(text, "stop", 180, draw.randrange(100, 500), cost=luck / 1000, seconds=luck * 5)


def make_run(folder: Path, models: int, size: int) -> Path:
    suite = load_suite(str(rig.make_suite(folder / "suite.jsonl", size)))
    conditions = [Condition(suite.name, suite.hash, f"model-{n}", 512) for n in range(models)]
    with open_run(folder / "run.db") as (writer, _):
        writer.select(conditions, dict(enumerate(suite.items)), repeats=1)
        for condition in conditions:
            number, draw = writer.number(condition), Random(condition.model)
            writer.save(
                Step(number, at, 1, made_up_reply(item, draw))
                for at, item in enumerate(suite.items)
            )
    return folder / "run.db"


def measure(run: Path, large: bool) -> Iterator[list[str]]:
    """The end of a run leaves out starting Python and importing `storage`, which a run has done."""
    folder = run.parent
    if not large:
        rig.measure([sys.executable, "-c", _END_OF_RUN, run], folder)  # Compiles the bytecode.
    usage = rig.measure([sys.executable, "-c", _END_OF_RUN, run], folder)
    idle = rig.measure([sys.executable, "-c", _IDLE], folder)
    yield ["End of a run", f"{usage.cpu - idle.cpu:.2f}", f"{usage.megabytes:.0f}", "-"]
    if large:
        usage = rig.measure([*rig.OCLOCK, "report", run, "-o", "report.html"], folder)
        size = (folder / "report.html").stat().st_size / 1e6
        yield ["HTML", f"{usage.cpu:.2f}", f"{usage.megabytes:.0f}", f"{size:.1f}"]


def main() -> None:
    rows = []
    for models, size in (*SMALL, *LARGE):
        with TemporaryDirectory() as folder:
            run = make_run(Path(folder), models, size)
            rows += [
                [f"{models} × {size:,}", *row] for row in measure(run, (models, size) in LARGE)
            ]
    rig.print_table(["Models × items", "Report", "CPU s", "Peak MB", "Page MB"], rows)


if __name__ == "__main__":
    main()
