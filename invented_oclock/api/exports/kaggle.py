"""Self-contained tasks for Kaggle Benchmarks: a file a metric, since a task has one score."""

import base64
import zlib

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.bundled.records import pack
from invented_oclock.api.exports.export import SuiteExport, errors_allowed, scorer_of
from invented_oclock.core.items import Item
from invented_oclock.core.options import DEFAULT_RETRIES

# Kaggle reads the return annotation as an object, so `from __future__ import annotations` is out.
_TASK = '''\
# %%
{notice}import kaggle_benchmarks as kbench

MAX_TOKENS = {max_tokens}
TEMPERATURE = {temperature}  # None leaves it to the provider.
RETRIES = {retries}
ERRORS_ALLOWED = {errors_allowed}  # Of {count} items. With more, there is no score.
JOBS = 4

# %%
# The grader, copied from the package's source.
{grader}
# %%
# JSON Lines, compressed to keep the notebook small.
ITEMS = """
{items}"""


# %%
@kbench.task(name="{name}")
def {name}(llm) -> float:
    """{about}"""
    runner = KaggleRunner(llm, Scorer(), MAX_TOKENS, TEMPERATURE, RETRIES, ERRORS_ALLOWED, JOBS)
    return runner.score("{metric}", ITEMS)


{name}.run(kbench.llm)
'''


def files(export: SuiteExport) -> dict[str, str]:
    return {
        f"{export.name}_{metric}.py": _task(export, metric, items)
        for metric, items in export.by_metric.items()
    }


def _task(export: SuiteExport, metric: str, items: list[Item]) -> str:
    scorer = scorer_of(items[0])
    records = "\n".join(map(pack, items)).encode()
    return _TASK.format(
        notice=export.notice,
        max_tokens=export.max_tokens,
        temperature=export.temperature,
        retries=DEFAULT_RETRIES,
        errors_allowed=errors_allowed(items),
        count=len(items),
        grader=bundle("invented_oclock.api.exports.bundled.in_kaggle", "KaggleRunner", scorer),
        items=base64.encodebytes(zlib.compress(records, 9)).decode(),
        name=f"{export.name}_{metric}",
        about=scorer.headlines[metric],
        metric=metric,
    )
