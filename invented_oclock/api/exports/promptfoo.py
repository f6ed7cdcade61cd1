"""A promptfoo config, and the assertion that it calls."""

import json
import re
from typing import Any

from invented_oclock.api.exports.bundle import bundle
from invented_oclock.api.exports.bundled.records import chat, pack
from invented_oclock.api.exports.export import SuiteExport, scorer_of
from invented_oclock.core.items import Item
from invented_oclock.storage.suites import CANARY

_ASSERTION = "oclock_grader.py"
_ENTRY = "\n\ndef get_assert(output, context):\n    return assertion(Scorer(), output, context)\n"
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_BRACES = str.maketrans({"{": r"\u007b", "}": r"\u007d"})


def files(export: SuiteExport) -> dict[str, str]:
    scorer = export.single_turn_scorer("promptfoo")
    grader = bundle("invented_oclock.api.exports.bundled.in_promptfoo", "assertion", scorer)
    return {
        "promptfooconfig.json": json.dumps(_config(export), indent=2) + "\n",
        _ASSERTION: export.notice + grader + _ENTRY,
    }


def _config(export: SuiteExport) -> dict[str, Any]:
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
        "tests": [_test(item, export.max_tokens) for item in export.suite.items],
    }


def _test(item: Item, max_tokens: int) -> dict[str, Any]:
    assertion = {
        "type": "python",
        "value": f"file://{_ASSERTION}",
        "metric": scorer_of(item).headline(item),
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
