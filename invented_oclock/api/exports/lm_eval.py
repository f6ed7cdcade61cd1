"""A task folder for lm-eval's `--include_path`."""

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.bundled.records import pack
from invented_oclock.api.exports.export import SuiteExport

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


def files(export: SuiteExport) -> dict[str, str]:
    scorer = export.single_turn_scorer("lm-eval")
    grader = bundle("invented_oclock.api.exports.bundled.in_lm_eval", "SuiteTask", scorer)
    return {
        f"{export.name}.yaml": _config(export, scorer.shares),
        f"{export.name}.py": _TASK.format(notice=export.notice, grader=grader),
        f"{export.name}.jsonl": "".join(f"{pack(item)}\n" for item in export.suite.items),
    }


def _config(export: SuiteExport, shares: tuple[str, ...]) -> str:
    metrics = [_METRIC.format(metric, "true") for metric in export.by_metric]
    metrics += [_METRIC.format(share, "false") for share in shares if share != "capped"]
    return _CONFIG.format(
        notice=export.notice,
        name=export.name,
        max_tokens=export.max_tokens,
        temperature="" if export.temperature is None else f"  temperature: {export.temperature}\n",
        metrics="".join(metrics),
        version=export.suite.hash[:12],
    )
