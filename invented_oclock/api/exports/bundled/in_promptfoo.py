"""The grader as a promptfoo assertion."""

import json
from typing import Any

from invented_oclock.api.exports.bundled.records import unpack
from invented_oclock.core.calls import Reply
from invented_oclock.core.portable import PortableScorer


def assertion(scorer: PortableScorer, output: object, context: dict[str, Any]) -> dict[str, Any]:
    config, response = context["config"], context.get("providerResponse") or {}
    item = unpack(config["item"])
    reply = Reply(
        text=output if output is None or isinstance(output, str) else json.dumps(output),
        finish_reason=response.get("finishReason"),
        completion_tokens=(response.get("tokenUsage") or {}).get("completion"),
    )
    marks, why = scorer.mark(item, reply, config["max_tokens"])
    score = marks.pop(scorer.headline(item))  # The assertion's `metric` names it.
    return {"pass": bool(score), "score": score, "reason": why, "namedScores": marks}
