"""The results of a run, as the report's numbers and as a table of replies."""

import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from invented_oclock.core.arguments import chosen, read_names
from invented_oclock.core.errors import BadInput
from invented_oclock.core.options import read_budgets
from invented_oclock.core.prices import GivenPrices, read_prices
from invented_oclock.core.results import Results
from invented_oclock.report.choosing import check_prices_apply, left_out, narrowed, priced
from invented_oclock.report.formats.json import write_json
from invented_oclock.report.formats.terminal import write_terminal
from invented_oclock.report.report import outline
from invented_oclock.report.summary import FIELDS, ScoreGroup, Summary
from invented_oclock.report.task_report import metric_fields
from invented_oclock.storage.runs.merging import read_replies
from invented_oclock.storage.scored import scored_replies
from invented_oclock.tasks.reporting import build_report

if TYPE_CHECKING:
    import pandas


class Run:
    """What `run` and `load_run` return. As a string, it is the report that `oclock run` prints."""

    def __init__(self, results: Sequence[Results], files: Sequence[Path] = ()) -> None:
        self._results = results
        self._report = build_report(results)
        self._report.files = files
        for part in self._report.parts:
            part.read_ahead()

    @property
    def complete(self) -> bool:
        """False if items were not attempted, or too many calls failed."""
        return self._report.complete

    @property
    def metrics(self) -> dict[str, float | None]:
        """Each metric's value, for a run of one condition. All are None unless it is complete."""
        if len(self._results) > 1:
            raise BadInput(
                f"this run has {len(self._results)} conditions, each with its own metrics. "
                'They are in metrics_frame() and in report()["conditions"].'
            )
        (condition,) = self.report()["conditions"]
        return {name: metric["value"] for name, metric in condition["metrics"].items()}

    def report(self, *, by: Iterable[str] = ()) -> dict[str, Any]:
        """What `oclock report --format json` prints."""
        fields, text = chosen("by", read_names("by", by), FIELDS), io.StringIO()
        report = build_report(self._results, fields) if fields else self._report
        report.left_out = self._report.left_out
        write_json(report, text)
        return dict(json.loads(text.getvalue()))

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each reply or error: its `condition`, and the fields of `oclock export RUN`."""
        import pandas

        names = {each.id: each.name for each in self._report.summaries}
        conditions = (names[each.condition.id] for each in self._results)
        return pandas.DataFrame(
            {"condition": name} | row
            for results, name in zip(self._results, conditions, strict=True)
            for row in scored_replies([results])
        )

    def metrics_frame(self, *, by: Iterable[str] = ()) -> "pandas.DataFrame":
        """A row for each condition and metric, or with `by` for each group of each condition."""
        import pandas

        fields = chosen("by", read_names("by", by), FIELDS)
        rows = [
            _about(summary) | group | {"metric": name} | estimate
            for summary in self._report.summaries
            for group, scores in (
                summary.groups(fields) if fields else [ScoreGroup({}, summary.scores)]
            )
            for name, estimate in metric_fields(scores, list(scores.metrics)).items()
        ]
        return pandas.DataFrame(rows).astype(dict.fromkeys(("value", "low", "high"), float))

    def __str__(self) -> str:
        text = io.StringIO()
        write_terminal(outline(self._report, in_full=False), text)
        return text.getvalue().rstrip("\n")

    def __repr__(self) -> str:
        conditions = "; ".join(each.name for each in self._report.summaries)
        return f"<Run: {conditions}{'' if self.complete else ' (incomplete)'}>"


def _about(summary: Summary) -> dict[str, Any]:
    condition = summary.condition
    return {
        "condition": summary.name,
        "model": condition.model,
        "max_tokens": condition.max_tokens,
        "settings": dict(condition.settings),
        "complete": summary.complete,
    }


def results_of(run: Run) -> Sequence[Results]:
    return run._results


def load_run(
    *paths: str | os.PathLike[str],
    models: Iterable[str] = (),
    max_tokens: int | Iterable[int] | None = None,
    price: GivenPrices | None = None,
) -> Run:
    """Run files or files of replies, read as one and graded again. By default, `oclock.db`.

    `models` and `max_tokens` keep only those conditions.
    """
    budgets = () if max_tokens is None else read_budgets("max_tokens", max_tokens)
    prices = {} if price is None else read_prices("price", price)
    files = [Path(each) for each in paths or ["oclock.db"]]
    results = read_replies([each.absolute() for each in files])
    check_prices_apply(results, prices)
    filters = read_names("models", models), budgets
    run = Run(narrowed(priced(results, prices), *filters), files)
    run._report.left_out = left_out(results, *filters)
    for line in run._report.left_out:  # A data frame has no place to say it.
        print(f"oclock: {line}", file=sys.stderr)
    return run
