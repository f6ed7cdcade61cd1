"""A task folder for lm-eval's `--include_path`."""

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.carried.records import pack
from invented_oclock.api.exports.exam import Exam

_CONFIG = """\
{notice}task: {name}
class: !function {name}.Task
test_split: test
output_type: generate_until
doc_to_text: text
doc_to_target: target
generation_kwargs:
  until: []  # Left out, it would stop each reply at its first blank line.
  max_gen_toks: {max_tokens}
{temperature}metric_list:
{metrics}metadata:
  version: "{version}"
  items: {name}.jsonl
"""
_METRIC = "  - {{metric: {}, aggregation: mean, higher_is_better: {}}}\n"

_TASK = """\
{notice}from pathlib import Path
{grader}

class Task(SuiteTask):
    folder = Path(__file__).parent
    scorer = Scorer()
"""


def files(exam: Exam) -> dict[str, str]:
    scorer = exam.single_turn_scorer("lm-eval")
    grader = bundle("invented_oclock.api.exports.carried.in_lm_eval", "SuiteTask", scorer)
    return {
        f"{exam.name}.yaml": _config(exam, scorer.shares),
        f"{exam.name}.py": _TASK.format(notice=exam.notice, grader=grader),
        f"{exam.name}.jsonl": "".join(f"{pack(item)}\n" for item in exam.suite.items),
    }


def _config(exam: Exam, shares: tuple[str, ...]) -> str:
    metrics = [_METRIC.format(metric, "true") for metric in exam.by_metric]
    metrics += [_METRIC.format(share, "false") for share in shares if share != "capped"]
    return _CONFIG.format(
        notice=exam.notice,
        name=exam.name,
        max_tokens=exam.max_tokens,
        temperature="" if exam.temperature is None else f"  temperature: {exam.temperature}\n",
        metrics="".join(metrics),
        version=exam.suite.hash[:12],
    )
