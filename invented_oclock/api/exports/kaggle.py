"""Self-contained tasks for Kaggle Benchmarks: a file a metric, since a task has one score."""

import base64
import zlib

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.carried.records import pack
from invented_oclock.api.exports.exam import Exam, errors_allowed
from invented_oclock.core.items import Item
from invented_oclock.core.options import DEFAULT_RETRIES

_ABOUT = {
    "solve": "The share of answerable problems that are solved.",
    "abstain": "The share of problems with a fact missing that are answered with unknown.",
    "order_score": "The mean points, from 0 to 100, for placing, clarifying or rejecting orders.",
}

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
    sitting = Sitting(llm, MAX_TOKENS, TEMPERATURE, RETRIES, ERRORS_ALLOWED, JOBS)
    return sitting.score("{metric}", ITEMS)


{name}.run(kbench.llm)
'''


def files(exam: Exam) -> dict[str, str]:
    grader = bundle("invented_oclock.api.exports.carried.in_kaggle", "Sitting")
    return {
        f"{exam.name}_{metric}.py": _task(exam, metric, items, grader)
        for metric, items in exam.by_metric.items()
    }


def _task(exam: Exam, metric: str, items: list[Item], grader: str) -> str:
    records = "\n".join(map(pack, items)).encode()
    return _TASK.format(
        notice=exam.notice,
        max_tokens=exam.max_tokens,
        temperature=exam.temperature,
        retries=DEFAULT_RETRIES,
        errors_allowed=errors_allowed(items),
        count=len(items),
        grader=grader,
        items=base64.encodebytes(zlib.compress(records, 9)).decode(),
        name=f"{exam.name}_{metric}",
        about=_ABOUT[metric],
        metric=metric,
    )
