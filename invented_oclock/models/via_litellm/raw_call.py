"""The provider's own response, for checking LiteLLM's translation of it."""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from invented_oclock.core.calls import CallFailed, Reply
from invented_oclock.models.completions import count, finish_reason
from invented_oclock.models.failures import summary
from invented_oclock.models.loose_json import mapping
from invented_oclock.models.tool_calls import ran_out_in_a_call


def _counts(*fields: str) -> re.Pattern[str]:
    # A quote inside a JSON string is escaped, so a reply's own text cannot match.
    return re.compile(rf'"(?:{"|".join(fields)})":\s*\d')


_PROMPT = _counts(
    "prompt_tokens",
    "input_?[tT]okens",
    "promptTokenCount",
    "prompt_eval_count",
    "input_token_count",
    "prompt_token_count",
)
_COMPLETION = _counts(
    "completion_tokens",
    "output_?[tT]okens",
    "totalTokenCount",
    "eval_count",
    "generated_token(?:s|_count)",
    "generation_token_count",
)
_REASONING = _counts("reasoning_tokens", "thinking_tokens", "thoughtsTokenCount")

_REASONS = ("stop_reason", "stopReason", "done_reason", "finish_reason", "status")
_UNPARSED = "MALFORMED_FUNCTION_CALL"
_CHOICE_REASONS = ("finish_reason", "native_finish_reason", "finishReason")


@dataclass(slots=True)
class RawCall:
    """One call, as seen through LiteLLM's `logger_fn`."""

    sent: bool = False
    body: str = ""

    def observe(self, details: Mapping[str, Any]) -> None:
        self.sent = True
        if isinstance(body := details.get("original_response"), str):
            self.body = body

    def correct(self, reply: Reply, max_tokens: int, *, is_ollama: bool) -> Reply:
        """Undo LiteLLM's guesses: it estimates missing counts, and calls most endings "stop"."""
        reply = self._without_estimates(reply)
        native = _native_reasons(self._whole_body(is_ollama))
        reason = finish_reason(reply.finish_reason, *native)
        if (is_ollama or not native) and (reply.completion_tokens or 0) >= max_tokens:
            reason = "length"
        elif reason == "stop" and not native:
            reason = None
        reply = replace(reply, finish_reason=reason)
        is_cut = ran_out_in_a_call(reply, max_tokens)
        return replace(reply, finish_reason="length") if is_cut else reply

    def unparsed_call(self, max_tokens: int) -> Reply | None:
        """LiteLLM raises where Gemini's model wrote a broken call, or half of one.

        That is the model's reply, and retrying until a good one came would flatter it.
        """
        body = self._whole_body(is_ollama=False) if _UNPARSED in self.body else {}
        if _UNPARSED not in _native_reasons(body):
            return None
        usage = mapping(body.get("usageMetadata"))
        prompt, total = count(usage.get("promptTokenCount")), count(usage.get("totalTokenCount"))
        completion = (total - prompt or None) if prompt and total else None
        reason = "length" if (completion or 0) >= max_tokens else _UNPARSED.lower()
        return Reply(None, reason, prompt, completion, count(usage.get("thoughtsTokenCount")))

    def _without_estimates(self, reply: Reply) -> Reply:
        prompt = reply.prompt_tokens if _PROMPT.search(self.body) else None
        completion = reply.completion_tokens if _COMPLETION.search(self.body) else None
        return replace(
            reply,
            prompt_tokens=prompt,
            completion_tokens=completion,
            reasoning_tokens=reply.reasoning_tokens if _REASONING.search(self.body) else None,
            cost=None if prompt is None or completion is None else reply.cost,
        )

    def _whole_body(self, is_ollama: bool) -> dict[str, Any]:
        """Raises `CallFailed` where LiteLLM made an empty reply out of none."""
        try:
            body = json.loads(self.body)
        except ValueError:
            return {}
        match body:
            case {"promptFeedback": {"blockReason": str(reason)}}:
                raise CallFailed(f"The prompt was blocked: {summary(reason)}", retryable=False)
            case dict():
                is_empty = is_ollama and not body.keys() & {"response", "message"}
                if is_empty or body.get("error") or body.get("done") is False:
                    raise CallFailed(f"The provider broke off its reply: {summary(self.body)}")
                return body
        return {}


current_call: ContextVar[RawCall] = ContextVar("current_call")


def _native_reasons(body: Mapping[str, Any]) -> list[str]:
    reasons = [body.get(field) for field in _REASONS]
    match body.get("choices") or body.get("candidates"):
        case [dict(choice), *_]:
            reasons += [choice.get(field) for field in _CHOICE_REASONS]
    return [reason for reason in reasons if isinstance(reason, str) and reason]
