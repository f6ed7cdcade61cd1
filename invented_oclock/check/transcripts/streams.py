"""A stream's events, put together again into the messages that they spell out."""

from collections.abc import Callable, Iterator
from typing import Any

from invented_oclock.check.transcripts.pieces import check_no_error, fields_of, first, unknown
from invented_oclock.core.calls import CallFailed
from invented_oclock.models.loose_json import mapping, stringify

Event = dict[str, Any]
Entries = list[Any]  # A transcript, as `read_reply` takes it.


def broke_off() -> CallFailed:
    return CallFailed("The stream broke off before its end")


def joiner_of(event: Any) -> Callable[[list[Event], bool], Entries] | None:
    """For a stream that begins with this event. A joiner is told if an end mark such as
    [DONE] followed, and raises `CallFailed` unless it sees that the stream is whole."""
    fields = mapping(event)
    kind = str(fields.get("type"))
    known = {
        _chat: "choices" in fields,
        _responses: kind.startswith("response."),
        _anthropic: kind == "message_start",
        _gemini: "candidates" in fields,
        _bedrock: "messageStart" in fields,
        _ollama: "done" in fields and isinstance(fields.get("message"), dict),
        _ai_sdk: kind in ("start-step", "text-start", "tool-input-start", "tool-input-available"),
        _ag_ui: kind == "RUN_STARTED",
    }
    return next((joiner for joiner, fits in known.items() if fits), None)


def _chat(events: list[Event], marked: bool) -> Entries:
    """OpenAI's chat chunks. An agent may send several messages, and its tools' results."""
    entries: Entries = []
    turn: dict[str, Any] | None = None
    for event in events:
        if "choices" not in event and not event.get("usage"):
            raise unknown("an event", event)
        for choice in event.get("choices") or ():
            check_no_error(choice)
            delta = choice.get("delta") or choice.get("message") or {}
            if delta.get("role") == "tool":
                entries.append(delta)
                turn = None
                continue
            if turn is None and (any(delta.values()) or choice.get("finish_reason")):
                entries.append(turn := {"role": "assistant", "content": "", "tool_calls": []})
            if turn is not None:
                _add_delta(turn, delta)
                turn["finish_reason"] = choice.get("finish_reason")
                turn = None if turn["finish_reason"] else turn
    if not marked and (turn or not entries or entries[-1]["role"] == "tool"):
        raise broke_off()
    return entries


def _add_delta(turn: dict[str, Any], delta: Event) -> None:
    turn["content"] += delta.get("content") or delta.get("refusal") or ""
    old = [{"function": delta["function_call"]}] if delta.get("function_call") else []
    for part in delta.get("tool_calls") or old:
        function, calls = part.get("function") or {}, turn["tool_calls"]
        same = (each for each in reversed(calls) if each["index"] == part.get("index"))
        call = next(same, None)
        # Some servers number every call 0, and tell them apart by id alone.
        if call is None or (part.get("id") and call["id"] not in (None, part["id"])):
            call = {"index": part.get("index"), "id": part.get("id"), "name": "", "arguments": ""}
            calls.append(call)
        call["name"] = function.get("name") or call["name"]
        call["arguments"] += stringify(function.get("arguments") or "")


def _responses(events: list[Event], marked: bool) -> Entries:
    """OpenAI's Responses. The last event of each repeats all that its deltas held."""
    entries: Entries = []
    items: Entries = []
    ends = ("response.completed", "response.incomplete", "response.failed")
    for event in events:
        kind = str(event.get("type"))
        if kind == "response.output_item.done":
            items.append(event["item"])
        elif kind in ends:
            entries.append(event["response"] | {"output": event["response"].get("output") or items})
            items = []
        elif not kind.startswith("response."):
            raise unknown("an event", event)
    if events[-1].get("type") not in ends:
        raise broke_off()
    return entries


def _anthropic(events: list[Event], marked: bool) -> Entries:
    entries: Entries = []
    blocks: dict[int, Event] = {}
    for event in events:
        match event:
            case {"type": "message_start"}:
                entries.append({"role": "assistant", "content": []})
            case {"type": "content_block_start", "index": at, "content_block": dict(block)}:
                blocks[at] = block
                entries[-1]["content"].append(block)
            case {"type": "content_block_delta", "index": at, "delta": {"text": text}}:
                blocks[at]["text"] += text
            case {"type": "content_block_delta", "index": at, "delta": {"partial_json": text}}:
                blocks[at]["input"] = (blocks[at].get("input") or "") + text or {}
            case {"type": "message_delta", "delta": dict(delta)}:
                entries[-1] |= delta
            case {"delta": {"type": "thinking_delta" | "signature_delta" | "citations_delta"}}:
                pass
            case _ if event.get("type") not in ("content_block_stop", "message_stop"):
                raise unknown("an event", event)
    if events[-1].get("type") != "message_stop":
        raise broke_off()
    return entries


def _gemini(events: list[Event], marked: bool) -> Entries:
    parts: Entries = []
    reason = None
    for event in events:
        fields = fields_of(event)
        if not fields.keys() & {"candidates", "usage_metadata"}:
            raise unknown("an event", event)
        for candidate in (fields.get("candidates") or ())[:1]:
            parts += mapping(candidate.get("content")).get("parts") or ()
            reason = fields_of(candidate).get("finish_reason")
    if not reason:
        raise broke_off()
    return [{"role": "model", "parts": parts, "finish_reason": reason}]


def _bedrock(events: list[Event], marked: bool) -> Entries:
    entries: Entries = []
    calls: dict[int, Event] = {}
    for event in events:
        match event:
            case {"messageStart": _}:
                entries.append({"role": "assistant", "content": []})
            case {"contentBlockStart": {"start": {"toolUse": dict(call)}} as block}:
                calls[block.get("contentBlockIndex", 0)] = call
                entries[-1]["content"].append({"toolUse": call})
            case {"contentBlockDelta": {"delta": {"toolUse": {"input": text}}} as block}:
                call = calls[block.get("contentBlockIndex", 0)]
                call["input"] = call.get("input", "") + text
            case {"contentBlockDelta": {"delta": dict(delta)}}:
                entries[-1]["content"] += [] if "citation" in delta else [delta]
            case {"messageStop": dict(stop)}:
                entries[-1] |= stop
            case _ if any(name.endswith("Exception") for name in event):
                check_no_error({"error": stringify(event)})
            case _ if not event.keys() & {"contentBlockStop", "metadata"}:
                raise unknown("an event", event)
    if "stopReason" not in entries[-1]:
        raise broke_off()
    return entries


def _ollama(events: list[Event], marked: bool) -> Entries:
    if not marked:
        raise broke_off()
    if odd := next((each for each in events[:-1] if "message" not in each), None):
        raise unknown("an event", odd)
    messages = [mapping(each.get("message")) for each in events]
    turn = {
        "role": "assistant",
        "content": "".join(each.get("content") or "" for each in messages),
        "tool_calls": [call for each in messages for call in each.get("tool_calls") or ()],
    }
    return [turn | {"done_reason": events[-1].get("done_reason")}]


_AI_SDK_INERT = (
    *("start", "text-start", "text-end", "reasoning-", "source-", "message-metadata"),
    *("tool-input-start", "tool-input-delta", "finish-step"),
)


def _ai_sdk(events: list[Event], marked: bool) -> Entries:
    """The AI SDK's UI message stream."""
    if any(each.get("type") == "abort" for each in events) or events[-1].get("type") != "finish":
        raise broke_off()
    parts = [part for event in events[:-1] for part in _ai_sdk_parts(event)]
    return [events[-1] | {"type": None, "role": "assistant", "content": parts}]


def _ai_sdk_parts(event: Event) -> Iterator[Any]:
    kind = str(event.get("type"))
    if kind == "text-delta":
        yield event["delta"]
    elif kind in ("tool-input-available", "tool-input-error"):
        yield event | {"type": "tool-call"}
    elif kind in ("tool-output-available", "tool-output-error", "tool-output-denied"):
        error = {"is_error": kind != "tool-output-available", "result": event.get("errorText")}
        yield from [event | error | {"type": "tool-result"}] * (not event.get("preliminary"))
    elif not kind.startswith(_AI_SDK_INERT):
        raise unknown("an event", event)


_AG_UI_INERT = (
    *("RUN_STARTED", "RUN_FINISHED", "STEP_", "STATE_", "THINKING_", "REASONING_", "ACTIVITY_"),
    *("TEXT_MESSAGE_START", "TEXT_MESSAGE_END", "TOOL_CALL_END", "MESSAGES_SNAPSHOT", "RAW"),
)


def _ag_ui(events: list[Event], marked: bool) -> Entries:
    parts: Entries = []
    calls: dict[str, Event] = {}
    for event in events:
        match event:
            case {"type": "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK"}:
                parts.append(event.get("delta") or "")
            case {"type": "TOOL_CALL_START", "toolCallId": name, "toolCallName": tool}:
                calls[name] = {"type": "tool_call", "id": name, "name": tool, "args": ""}
                parts.append(calls[name])
            case {"type": "TOOL_CALL_ARGS", "toolCallId": name, "delta": text}:
                calls[name]["args"] += text
            case {"type": "TOOL_CALL_RESULT"}:
                parts.append(event | {"type": "tool_result"})
            case {"type": "RUN_ERROR"}:
                check_no_error({"error": first(event, "message", "type")})
            case _ if not str(event.get("type")).startswith(_AG_UI_INERT):
                raise unknown("an event", event)
    if events[-1].get("type") != "RUN_FINISHED":
        raise broke_off()
    return [{"role": "assistant", "content": parts}]
