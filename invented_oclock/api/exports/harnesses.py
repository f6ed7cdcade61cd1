"""The files that `oclock export --to` writes for Kaggle Benchmarks, lm-eval and promptfoo."""

import base64
import json
import re
import zlib
from pathlib import Path
from typing import Any

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.bundled.records import chat, pack
from invented_oclock.api.exports.export import SuiteExport, errors_allowed, load_export, scorer_of
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.options import DEFAULT_RETRIES
from invented_oclock.files.output import replacing
from invented_oclock.storage.suites import CANARY, is_suite, suite_path

# Kaggle reads the return annotation as an object, so `from __future__ import annotations` is out.
_KAGGLE_TASK = '''\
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


def _kaggle_files(export: SuiteExport) -> dict[str, str]:
    """Self-contained tasks for Kaggle Benchmarks: a file a metric, since a task has one score."""
    return {
        f"{export.name}_{metric}.py": _kaggle_task(export, metric, items)
        for metric, items in export.by_metric.items()
    }


def _kaggle_task(export: SuiteExport, metric: str, items: list[Item]) -> str:
    scorer = scorer_of(items[0])
    records = "\n".join(map(pack, items)).encode()
    return _KAGGLE_TASK.format(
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


_LM_EVAL_CONFIG = """\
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

_LM_EVAL_TASK = """\
{notice}from pathlib import Path
{grader}

class Task(SuiteTask):
    folder = Path(__file__).parent
    scorer = Scorer()
"""


def _lm_eval_files(export: SuiteExport) -> dict[str, str]:
    """A task folder for lm-eval's `--include_path`."""
    scorer = export.single_turn_scorer("lm-eval")
    grader = bundle("invented_oclock.api.exports.bundled.in_lm_eval", "SuiteTask", scorer)
    return {
        f"{export.name}.yaml": _lm_eval_config(export, scorer.shares),
        f"{export.name}.py": _LM_EVAL_TASK.format(notice=export.notice, grader=grader),
        f"{export.name}.jsonl": "".join(f"{pack(item)}\n" for item in export.suite.items),
    }


def _lm_eval_config(export: SuiteExport, shares: tuple[str, ...]) -> str:
    metrics = [_METRIC.format(metric, "true") for metric in export.by_metric]
    metrics += [_METRIC.format(share, "false") for share in (*shares, "empty") if share != "capped"]
    return _LM_EVAL_CONFIG.format(
        notice=export.notice,
        name=export.name,
        max_tokens=export.max_tokens,
        temperature="" if export.temperature is None else f"  temperature: {export.temperature}\n",
        metrics="".join(metrics),
        version=export.suite.hash[:12],
    )


_ASSERTION = "oclock_grader.py"
_ENTRY = "\n\ndef get_assert(output, context):\n    return assertion(Scorer(), output, context)\n"
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_BRACES = str.maketrans({"{": r"\u007b", "}": r"\u007d"})


def _promptfoo_files(export: SuiteExport) -> dict[str, str]:
    """A promptfoo config, and the assertion that it calls."""
    scorer = export.single_turn_scorer("promptfoo")
    grader = bundle("invented_oclock.api.exports.bundled.in_promptfoo", "assertion", scorer)
    return {
        "promptfooconfig.json": json.dumps(_promptfoo_config(export), indent=2) + "\n",
        _ASSERTION: export.notice + grader + _ENTRY,
    }


def _promptfoo_config(export: SuiteExport) -> dict[str, Any]:
    # promptfoo sends whichever of the two caps the model takes.
    settings: dict[str, float] = dict.fromkeys(
        ("max_tokens", "max_completion_tokens"), export.max_tokens
    )
    if export.temperature is not None:
        settings["temperature"] = export.temperature
    return {
        "description": export.name,
        "metadata": {"suite_hash": export.suite.hash, "canary": CANARY},
        # `echo` costs nothing, so a config that is run as it stands spends no money.
        "providers": [{"id": "echo", "config": {"showThinking": False, "omitDefaults": True}}],
        "prompts": [{"raw": "{{messages}}", "label": export.name, "config": settings}],
        "tests": [_promptfoo_test(item, export.max_tokens) for item in export.suite.items],
    }


def _promptfoo_test(item: Item, max_tokens: int) -> dict[str, Any]:
    assertion = {  # With a `metric`, promptfoo would count a provider's failure toward it.
        "type": "python",
        "value": f"file://{_ASSERTION}",
        "config": {"item": _inert(pack(item)), "max_tokens": max_tokens},
    }
    return {
        "description": item.id,
        "vars": {"messages": _inert(json.dumps(chat(item)))},
        "assert": [assertion],
        "metadata": {"family": item.family, "variant": item.variant.value},
    }


def _inert(json_text: str) -> str:
    """The same JSON with no brace in its strings: promptfoo renders each variable as a template."""
    return _JSON_STRING.sub(lambda string: string[0].translate(_BRACES), json_text)


_HARNESSES = {"kaggle": _kaggle_files, "lm-eval": _lm_eval_files, "promptfoo": _promptfoo_files}


def write_export(
    harness: str, sources: list[str], folder: Path | None, max_tokens: int | None
) -> list[Path]:
    """Returns the files written."""
    if len(sources) > 1 or not is_suite(sources[0]):
        raise BadInput(f"{', '.join(sources)}: --to {harness} takes one suite, and no replies.")
    if folder is None or str(folder) == "-":
        raise BadInput(f"--to {harness} writes a folder. Name it with -o, such as -o {harness}.")
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: this is a file, and --to {harness} writes a folder.")
    export = load_export(sources[0], max_tokens)
    texts = {folder / name: text for name, text in _HARNESSES[harness](export).items()}
    for path, text in texts.items():
        if path.exists() and path.samefile(suite_path(sources[0])):
            raise BadInput(f"{path}: this is the file being exported. Choose another for -o.")
        with replacing(path) as out:
            out.write(text)
    return list(texts)
