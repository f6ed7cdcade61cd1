"""The OpenAI chat format: writing a request, and reading what servers really send back."""

import json
from collections.abc import Mapping
from typing import Any

from invented_oclock.core.calls import CallFailed, Reply, Request
from invented_oclock.models.failures import amount, summary
from invented_oclock.models.logprobs import read_logprobs
from invented_oclock.models.loose_json import as_text, mapping, storable
from invented_oclock.models.tool_calls import read_provider_state, read_tool_calls

_CUT_OFF = {
    "length",
    "max_tokens",
    "max_output_tokens",
    "model_length",
    "model_context_window_exceeded",
}
_BROKEN = {
    "error",
    "abort",
    "aborted",
    "cancelled",
    "failed",
    "network_error",
    "insufficient_system_resource",
}
_THINKING = ("thinking", "reasoning")


def chat_settings(request: Request) -> dict[str, Any]:
    settings: dict[str, Any] = {"max_tokens": request.max_tokens, **request.sampling.given()}
    if request.tools:
        # A copy, since LiteLLM edits schemas in place and a user's function may.
        settings["tools"] = json.loads(as_text(request.tools))
    if request.logprobs:
        settings["logprobs"] = True
    return settings


def read_completion(completion: Any, cost: float | None = None) -> Reply:
    """Raises `CallFailed` unless the completion holds a choice that the provider stands by."""
    choice = _first_choice(completion)
    reason = finish_reason(
        choice.get("finish_reason"),
        choice.get("native_finish_reason"),
        mapping(choice.get("provider_specific_fields")).get("native_finish_reason"),
    )
    message = mapping(choice.get("message"))
    text, reasoning = read_message(message)
    usage = mapping(completion.get("usage"))
    prompt_tokens, completion_tokens, reasoning_tokens = _read_usage(usage)
    return Reply(
        text,
        reason,
        prompt_tokens,
        completion_tokens,
        reasoning_tokens,
        reasoning=reasoning,
        cost=amount(usage.get("cost")) if cost is None else cost,
        tool_calls=read_tool_calls(message),
        logprobs=read_logprobs(choice.get("logprobs"), text),
        provider_state=read_provider_state(message),
    )


def finish_reason(*reasons: Any) -> str | None:
    """The first reason given, unless any says that the reply was cut off or broke off."""
    given = [reason for reason in reasons if isinstance(reason, str) and reason]
    for reason in given:
        if reason.lower() in _BROKEN:
            raise CallFailed(f'The provider broke off its reply (finish reason "{reason}")')
    if any(reason.lower() in _CUT_OFF for reason in given):
        return "length"
    return storable(given[0]) if given else None


def _first_choice(completion: Any) -> Mapping[str, Any]:
    choices = mapping(completion).get("choices")
    choice = mapping(choices[0]) if isinstance(choices, list) and choices else {}
    if error := choice.get("error") or mapping(completion).get("error"):
        raise CallFailed(
            f"The provider sent an error: {summary(json.dumps({'error': error}, default=str))}"
        )
    if not choice:
        raise CallFailed("The provider's reply had no choices")
    if not isinstance(choice.get("message"), Mapping) and not choice.get("finish_reason"):
        raise CallFailed("The provider's reply had no message")
    return choice


def read_message(message: Mapping[str, Any]) -> tuple[str | None, str | None]:
    content = message.get("content")
    thinking = message.get("reasoning_content") or message.get("reasoning")
    if isinstance(content, list):
        thoughts = [part for part in content if mapping(part).get("type") in _THINKING]
        thinking = thinking or [
            part.get(part["type"]) or part.get("summary") or part.get("content") or part
            for part in thoughts
        ]
        content = [part for part in content if part not in thoughts]
    return _text(content), _text(thinking) or None


def _text(content: Any) -> str | None:
    """A string, a part with a `text` or a `refusal`, or a list of either."""
    if isinstance(content, str):
        return storable(content)
    if isinstance(content, list):
        parts = [text for part in content if (text := _text(part)) is not None]
        return "".join(parts) if parts else None
    if isinstance(content, Mapping):
        return _text(content.get("text", content.get("refusal")))
    return None


def _read_usage(usage: Mapping[str, Any]) -> tuple[int | None, int | None, int | None]:
    prompt, completion = count(usage.get("prompt_tokens")), count(usage.get("completion_tokens"))
    if not prompt and not completion:
        return None, None, None  # A gateway that was told nothing fills in zeros.
    details = mapping(usage.get("completion_tokens_details"))
    reasoning = count(details.get("reasoning_tokens", usage.get("reasoning_tokens")))
    if prompt and completion is not None and reasoning:
        # xAI and Gemini count reasoning beside the completion, not within it.
        apart = usage.get("total_tokens") == prompt + completion + reasoning
        completion += reasoning if apart or reasoning > completion else 0
    return prompt, completion, reasoning


def count(value: Any) -> int | None:
    number = amount(value)
    return int(number) if number is not None and number < 2**53 else None
