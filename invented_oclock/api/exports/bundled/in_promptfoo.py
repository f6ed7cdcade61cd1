"""The grader as a promptfoo assertion."""

import json
from typing import Any

from invented_oclock.api.exports.bundled.records import unpack
from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import cause_of_error, described, failure_in_harness
from invented_oclock.core.portable import PortableScorer


def assertion(scorer: PortableScorer, output: object, context: dict[str, Any]) -> dict[str, Any]:
    config, response = context["config"], context.get("providerResponse") or {}
    item, usage = unpack(config["item"]), response.get("tokenUsage") or {}
    text = output if output is None or isinstance(output, str) else json.dumps(output)
    reply = Reply(text, response.get("finishReason"), usage.get("prompt"), usage.get("completion"))
    failure = failure_in_harness(reply, config["max_tokens"])
    if response.get("isRefusal") and text and text.startswith("API error:"):
        # promptfoo passes OpenAI's HTTP 400 for a flagged prompt on as if it were the reply.
        failure = described(cause_of_error(text), text)
    if failure:  # An assertion cannot end in an error, but a metric counts only what names it.
        reason = f"error: {failure}"
        return {"pass": False, "score": 0.0, "reason": reason, "namedScores": {"errors": 1.0}}
    marks, why = scorer.mark(item, reply, config["max_tokens"])
    score, named = marks[scorer.headline(item)], marks | {"errors": 0.0}
    return {"pass": bool(score), "score": score, "reason": why, "namedScores": named}
