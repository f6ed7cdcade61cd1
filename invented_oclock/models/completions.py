"""The OpenAI chat format, and reading a reply in the forms that servers and users' code return."""

import dataclasses
import json
import re
from collections.abc import Mapping
from typing import Any

from invented_oclock.core.calls import CallFailed, Reply, Request, ToolCall
from invented_oclock.core.endings import FAILURES, Cause, cause_in, cause_of_ending
from invented_oclock.core.errors import BadInput
from invented_oclock.models.failures import CallContext, classify, excerpt, summary, unless_failed
from invented_oclock.models.logprobs import read_logprobs
from invented_oclock.models.loose_json import amount, count, mapping, storable, stringify
from invented_oclock.models.tool_calls import read_provider_state, read_tool_calls
from invented_oclock.models.usage import dearest, read_cost, read_counts

_THINKING = ("thinking", "reasoning")
_SAID = ("content", "tool_calls", "refusal")


def chat_settings(request: Request) -> dict[str, Any]:
    settings: dict[str, Any] = {"max_tokens": request.max_tokens, **request.sampling.given()}
    # Copies, since LiteLLM edits schemas in place and a user's function may.
    if request.sampling.params:
        settings |= json.loads(json.dumps(request.sampling.params))
    if request.tools:
        settings["tools"] = json.loads(stringify(request.tools))
    if request.logprobs:
        settings["logprobs"] = True
    return settings


def read_completion(completion: Any, cost: float | None = None) -> Reply:
    """Raises `CallFailed` if the completion has no choice, or reports an error."""
    whole = mapping(completion)
    choice = _first_choice(whole)
    reason = finish_reason(
        choice.get("finish_reason"),
        choice.get("native_finish_reason"),
        mapping(choice.get("provider_specific_fields")).get("native_finish_reason"),
    )
    message = _message_in(choice)
    text, reasoning = read_message(message)
    text = text or _text(choice.get("text")) or text
    usage = mapping(whole.get("usage"))
    counts, calls = read_counts(usage), read_tool_calls(message)
    reply = Reply(
        text,
        reason,
        *counts[:3],
        reasoning=reasoning,
        cost=dearest(cost, read_cost(usage)),
        tool_calls=calls,
        logprobs=read_logprobs(choice.get("logprobs"), text),
        provider_state=read_provider_state(message) if calls else None,
        reasoning_apart=counts.reasoning_apart,
    )
    if error := choice.get("error") or whole.get("error"):
        said = summary(json.dumps({"error": error}, default=str))
        raise CallFailed(f"The provider sent an error: {said}", paid=reply)
    if not choice:
        raise CallFailed("The provider's reply had no choices", paid=reply)
    if not (isinstance(choice.get("message"), Mapping) or message or reason or text):
        raise CallFailed("The provider's reply had no message", paid=reply)
    return reply


def _first_choice(completion: Mapping[str, Any]) -> Mapping[str, Any]:
    choices = completion.get("choices")
    return mapping(choices[0]) if isinstance(choices, list) and choices else {}


def _message_in(choice: Mapping[str, Any]) -> Mapping[str, Any]:
    """Some servers answer in the form of a stream's piece."""
    message = mapping(choice.get("message"))
    if any(map(message.get, _SAID)):
        return message
    delta = mapping(choice.get("delta"))
    return delta if any(map(delta.get, _SAID)) else message


def finish_reason(*reasons: Any) -> str | None:
    """The first reason given, unless any says that the provider failed or the reply was cut."""
    if reasons == ("stop", None, None):  # Nearly every reply.
        return "stop"
    given = [storable(reason) for reason in reasons if isinstance(reason, str) and reason]
    causes = {cause_of_ending(reason): reason for reason in given}
    for cause in causes:
        if cause in FAILURES:
            return causes[cause]
    for cause in (Cause.BUDGET, Cause.BROKEN_CALL):
        if cause in causes:
            return cause.value
    return given[0] if given else None


def reply_in_error(request: Request, body: str) -> Reply | None:
    """Some servers answer with an error where the model ran out of tokens or wrote a bad call."""
    match cause_in(body):
        case Cause.BUDGET:
            return Reply(None, "length")
        case Cause.BROKEN_CALL:
            calls = (unparsed_call(request, _written(body)),)
            return Reply(None, Cause.BROKEN_CALL.value, tool_calls=calls)
    return None


def despite_200(
    failure: CallFailed, completion: Any, request: Request, route: CallContext
) -> Reply:
    """A gateway may say 200 before it meets an error, which then counts by its own status."""
    whole = mapping(completion)
    error = mapping(_first_choice(whole).get("error") or whole.get("error"))
    body, status = json.dumps({"error": error}), count(error.get("code")) or 0
    if reply := reply_in_error(request, body):
        return reply
    if not 400 <= status < 600:
        raise failure
    fault = classify(route, status, body, {})
    if isinstance(fault, CallFailed):
        fault.paid = failure.paid
    raise fault


def unparsed_call(request: Request, written: str) -> ToolCall:
    """It is taken for a call of the tool that it names, or else of the first."""
    names = [str(mapping(tool.get("function")).get("name")) for tool in request.tools] or [""]
    name = max((each for each in names if each in written), key=len, default=names[0])
    return ToolCall("call_1", name, storable(written))


def _written(body: str) -> str:
    """What the model wrote, as Groq and Ollama quote it, or else the whole error."""
    try:
        error = mapping(json.loads(body)).get("error")
    except (ValueError, RecursionError):
        return body
    said = mapping(error).get("failed_generation") or mapping(error).get("message") or error
    quoted = re.search(r"raw='(.*)', err=", text := stringify(said or body), re.DOTALL)
    return quoted[1] if quoted else text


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
    text = _text(content)
    return text or _refusal(message) or text, (thinking and _text(thinking)) or None


def _refusal(message: Mapping[str, Any]) -> str | None:
    moved = mapping(message.get("provider_specific_fields"))  # By LiteLLM.
    return _text(message.get("refusal") or moved.get("refusal"))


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


_TEXT_FIELDS = ("text", "content", "response")


def read_assistant_turn(turn: Any) -> Reply:
    """Read a string, an OpenAI completion, choice, message or response, or an Anthropic message.

    Raises `CallFailed` if it tells of a provider's error, and `BadInput` if it is none of these.
    """
    if reply := _read(_plain(turn)):
        return unless_failed(reply, "python/", None)
    raise BadInput(
        f"{type(turn).__name__} {excerpt(repr(turn))}: not an assistant's turn. "
        'Return a string, a dict with a string under "text", an OpenAI completion, message or '
        "list of output items, or an Anthropic message."
    )


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return _plain(dataclasses.asdict(value))
    if callable(getattr(value, "model_dump", None)):
        return _plain(value.model_dump())
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def _read(turn: Any) -> Reply | None:
    match turn:
        case None | str():
            return _read_fields({"content": turn})
        case list():
            return _read_output({"output": turn})
        case dict() if "choices" in turn or turn.get("error"):
            return read_completion(turn)
        case {"message": dict()}:
            ending = {"finish_reason": turn.get("finish_reason") or turn.get("done_reason")}
            return read_completion({"choices": [turn | ending]}) if _read(turn["message"]) else None
        case {"output": list()}:
            return _read_output(turn)
        case dict() if turn.get("role", "assistant") == "assistant":
            return _read_message(turn)
    return None


def _read_message(message: dict[str, Any]) -> Reply | None:
    for field in _TEXT_FIELDS:
        if field in message and isinstance(message[field], str | list | None):
            return _read_fields(message | {"content": message[field]})
    return _read_fields(message) if read_tool_calls(message) or message.get("refusal") else None


def _read_output(response: dict[str, Any]) -> Reply | None:
    """Reads OpenAI Responses output items by turning them into a message's content blocks."""
    blocks: list[Any] = []
    cut = mapping(response.get("incomplete_details")).get("reason")
    for item in response["output"]:
        match item:
            case {"type": "message", "content": list() | str() as content} if (
                item.get("role", "assistant") == "assistant"
            ):
                blocks += content if isinstance(content, list) else [content]
            case {"type": str()} if "role" not in item:
                blocks.append(item)
            case _:
                return None
        cut = cut or ("length" if item.get("status") == "incomplete" else None)
    ending = finish_reason(cut, response.get("status"))
    fields = {"content": blocks, "finish_reason": ending, "usage": response.get("usage")}
    return _read_fields(fields)


def _read_fields(fields: dict[str, Any]) -> Reply:
    text, reasoning = read_message(fields)
    usage = mapping(fields.get("usage"))
    counts = read_counts(usage)
    return Reply(
        text,
        finish_reason(fields.get("finish_reason") or fields.get("stop_reason")),
        prompt_tokens=_own_count(fields, counts.prompt_tokens, "prompt_tokens", "input_tokens"),
        completion_tokens=_own_count(
            fields, counts.completion_tokens, "completion_tokens", "output_tokens"
        ),
        reasoning_tokens=_own_count(fields, counts.reasoning_tokens, "reasoning_tokens"),
        reasoning=reasoning,
        cost=dearest(amount(fields.get("cost")), read_cost(usage)),
        tool_calls=read_tool_calls(fields),
        logprobs=read_logprobs(fields.get("logprobs"), text),
        provider_state=_state(fields),
        reasoning_apart=counts.reasoning_apart or fields.get("reasoning_apart") is True,
    )


def _own_count(fields: Mapping[str, Any], in_usage: int | None, *names: str) -> int | None:
    counts = (count(fields.get(name)) for name in names)
    return next((each for each in counts if each is not None), in_usage)


def _state(fields: Mapping[str, Any]) -> str | None:
    """A `Reply` that is read again keeps the state that it has."""
    if "provider_state" not in fields:
        return read_provider_state(fields)
    return stringify(fields["provider_state"]) if fields["provider_state"] else None
