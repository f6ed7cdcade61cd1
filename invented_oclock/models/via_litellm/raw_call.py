"""The provider's own response, for checking LiteLLM's translation of it."""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from invented_oclock.core.calls import CallFailed, Reply, Request
from invented_oclock.core.endings import Cause, cause_of_ending, described
from invented_oclock.models.completions import (
    despite_200,
    finish_reason,
    read_assistant_turn,
    read_completion,
    unparsed_call,
)
from invented_oclock.models.failures import CallContext, summary
from invented_oclock.models.loose_json import count, mapping, stringify
from invented_oclock.models.tool_calls import ran_out_in_a_call
from invented_oclock.models.usage import dearest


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
_LITELLM_ID = re.compile(r"chatcmpl-[\da-f]{8}(?:-[\da-f]+){4}")

_REASONS = ("stop_reason", "stopReason", "done_reason", "finish_reason", "status")
_CHOICE_REASONS = ("finish_reason", "native_finish_reason", "finishReason")


@dataclass(slots=True)
class RawCall:
    """One call, as LiteLLM's callbacks see it."""

    request: Request
    route: CallContext
    is_ollama: bool
    sent: bool = False
    body: str = ""

    def correct(self, completion: Mapping[str, Any], cost: float | None) -> Reply:
        """Undo LiteLLM's guesses: it estimates missing counts, and calls most endings "stop"."""
        body = self._whole_body()
        if _stands_for_no_room(body):
            return Reply(None, "length")
        own = self._read(body)
        reply = self._without_estimates(read_completion(completion, cost))
        priced = mapping(completion.get("usage")).get("completion_tokens") or 0
        if (reply.completion_tokens or 0) > priced:
            reply = replace(reply, cost=None)  # It priced only some of the tokens.
        return self._ended(_with_what_was_lost(reply, own) if own else reply, body)

    def own_reply(self) -> Reply | None:
        """The reply in a response that LiteLLM could not read, if there is one."""
        body = self._whole_body()
        reply = self._read(body)
        return reply and self._ended(reply, body)

    def _read(self, body: Mapping[str, Any]) -> Reply | None:
        """Only OpenAI's two forms, and a call that Gemini could not parse."""
        match body:
            case {"choices": _} | {"error": dict()}:
                try:
                    return read_completion(body)
                except CallFailed as failure:
                    return despite_200(failure, body, self.request, self.route)
            case {"object": "response", "output": list()}:
                return read_assistant_turn(body)
            case {"candidates": [{"finishReason": str(reason)} as first, *_]} if (
                cause_of_ending(reason) is Cause.BROKEN_CALL
            ):
                call = unparsed_call(self.request, stringify(first.get("finishMessage") or ""))
                return Reply(None, reason, *_gemini_counts(body), tool_calls=(call,))
        return None

    def _ended(self, reply: Reply, body: Mapping[str, Any]) -> Reply:
        native, max_tokens = _native_reasons(body), self.request.max_tokens
        reason = finish_reason(reply.finish_reason, *native)
        if (self.is_ollama or not native) and (reply.completion_tokens or 0) >= max_tokens:
            reason = "length"
        elif reason == "stop" and not native:
            reason = None
        is_cut = ran_out_in_a_call(reply, max_tokens)
        return replace(reply, finish_reason="length" if is_cut else reason)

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

    def _whole_body(self) -> dict[str, Any]:
        """Raises `CallFailed` where LiteLLM made an empty reply out of none."""
        try:
            body = json.loads(self.body)
        except ValueError:
            return {}
        match body:
            case {"promptFeedback": {"blockReason": str(reason)}}:
                blocked = described(Cause.FILTER, f"the prompt was blocked: {summary(reason)}")
                raise CallFailed(blocked, retryable=False)
            case {"error": dict()}:
                return dict(body)
            case dict():
                is_empty = self.is_ollama and not body.keys() & {"response", "message"}
                if is_empty or body.get("error") or body.get("done") is False:
                    raise CallFailed(f"The provider broke off its reply: {summary(self.body)}")
                return body
        return {}


current_call: ContextVar[RawCall] = ContextVar("current_call")


def _stands_for_no_room(body: Mapping[str, Any]) -> bool:
    """For OpenAI's 400 on a spent budget, LiteLLM writes a response with its own id and counts."""
    match body:
        case {"choices": [{"finish_reason": "length"}], "usage": {"completion_tokens": 0}}:
            return bool(_LITELLM_ID.fullmatch(str(body.get("id"))))
    return False


def _gemini_counts(body: Mapping[str, Any]) -> tuple[int | None, int | None, int | None]:
    usage = mapping(body.get("usageMetadata"))
    prompt, total = count(usage.get("promptTokenCount")), count(usage.get("totalTokenCount"))
    completion = (total - prompt or None) if prompt and total else None
    return prompt, completion, count(usage.get("thoughtsTokenCount"))


def _with_what_was_lost(reply: Reply, own: Reply) -> Reply:
    """Counts as the provider gave them, and any words that LiteLLM did not find."""
    priced_all = (own.completion_tokens or 0) <= (reply.completion_tokens or 0)
    return replace(
        reply,
        text=reply.text or (None if reply.reasoning else own.text) or reply.text,
        tool_calls=reply.tool_calls or own.tool_calls,
        prompt_tokens=own.prompt_tokens,
        completion_tokens=own.completion_tokens,
        reasoning_tokens=own.reasoning_tokens,
        reasoning_apart=own.reasoning_apart,
        cost=dearest(reply.cost if priced_all else None, own.cost),
    )


def _native_reasons(body: Mapping[str, Any]) -> list[str]:
    reasons = [body.get(field) for field in _REASONS]
    reasons.append(mapping(body.get("incomplete_details")).get("reason"))
    match body.get("choices") or body.get("candidates"):
        case [dict(choice), *_]:
            reasons += [choice.get(field) for field in _CHOICE_REASONS]
    return [reason for reason in reasons if isinstance(reason, str) and reason]
