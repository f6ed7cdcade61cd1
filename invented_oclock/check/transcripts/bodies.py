"""The text that a service or a program sent: JSON, server-sent events or JSON lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from invented_oclock.check.transcripts.messages import ending_of, read_pieces
from invented_oclock.check.transcripts.pieces import (
    Ending,
    UnknownForm,
    check_no_error,
    fields_of,
    unknown,
)
from invented_oclock.check.transcripts.reading import read_ending
from invented_oclock.check.transcripts.streams import broke_off, joiner_of
from invented_oclock.models.failures import excerpt, summary
from invented_oclock.models.loose_json import mapping

_ABSENT = object()
_IS_SSE = re.compile(r"\s*(?:data|event|id|retry)?:")
_LINE_END = re.compile(r"\r\n|\r|\n")
_ENDS = ("done", "end", "[done]")
_IDLE = ("ping", "heartbeat", "keepalive", "metadata", "start")


class NotJson(UnknownForm):
    pass


class _Event(NamedTuple):
    name: str
    data: Any


def read_body(body: str, path: str | None = None) -> Any:
    """The assistant's reply, for `read_reply`. `path` leads to it, or to each event's share."""
    if _IS_SSE.match(body):
        return _joined(list(_sent_events(body)), path)
    try:
        whole = _json(body)
    except NotJson:
        return _joined(list(_json_lines(body)), path)
    if isinstance(whole, list) and "candidates" in mapping(next(iter(whole), None)):
        return _joined([_Event("", each) for each in whole], path)  # Gemini, without alt=sse.
    found = _at(whole, path)
    # An empty reply is the assistant's failure. A field that is not there is the config's.
    if found is _ABSENT or whole is None:
        raise UnknownForm(f'a response with no "{path or "message"}": {excerpt(body)}.')
    return found


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise NotJson(f"a response that is not JSON: {summary(text)}.") from None


def _at(whole: Any, path: str | None) -> Any:
    """`_ABSENT` if it is not there. An error may stand at any level on the way."""
    found, cut_off = whole, False
    for step in re.findall(r"[^.\[\]]+", path or ""):
        fields = fields_of(mapping(found))
        check_no_error(fields)
        cut_off |= read_ending(*ending_of(fields).reasons) == "length"
        inner = dict(enumerate(found)) if isinstance(found, list) else mapping(found)
        found = {str(name): each for name, each in inner.items()}.get(step, _ABSENT)
    if cut_off and found is not _ABSENT:
        return {"messages": _as_list(found), "finish_reason": "length"}
    return found


def _as_list(found: Any) -> list[Any]:
    if isinstance(found, list):
        return found
    return [found if isinstance(found, dict) else {"content": found}]


def _sent_events(body: str) -> Iterator[_Event]:
    name, lines = "", []
    for line in [*_LINE_END.split(body), ""]:
        field, _, value = line.partition(":")
        if field == "event":
            name = value.strip()
        elif field == "data":
            lines.append(value.removeprefix(" "))
        elif not line:
            yield from [_Event(name, _data("\n".join(lines)))] * bool(name or lines)
            name, lines = "", []
        elif field not in ("", "id", "retry"):
            raise unknown("a line of a stream", line)


def _data(text: str) -> Any:
    """A bare token may look like a number, and half an object is where a stream was cut."""
    try:
        found = _json(text)
    except NotJson:
        if text.lstrip().startswith(("{", "[{")):
            raise broke_off() from None
        return text
    return found if isinstance(found, dict | list | str) else text


def _json_lines(body: str) -> Iterator[_Event]:
    lines = [line for line in _LINE_END.split(body) if line.strip()]
    for number, line in enumerate(lines or [body], 1):
        try:
            yield _Event("", line if number > 1 and line == "[DONE]" else _json(line))
        except NotJson:
            if number == len(lines) and line.startswith(("{", "[{")):
                raise broke_off() from None
            raise NotJson(f"a response that is not JSON: {summary(body)}.") from None


def _joined(events: list[_Event], path: str | None) -> Any:
    for name, data in events:
        check_no_error({"error": data or name} if name == "error" else _unless_a_result(data))
    events = [each for each in events if not _kinds(each) & set(_IDLE)]
    marked = bool(events) and _ends(events[-1])
    events = [each for each in events if not _ends(each) or _says_more(each, path)]
    if not events:
        raise broke_off()
    joiner = joiner_of(events[0].data)
    if joiner is None:
        return _home_made(events, marked, path)
    try:
        return joiner([each.data for each in events], marked)
    except (KeyError, IndexError, TypeError, AttributeError) as fault:
        raise UnknownForm(f"a stream whose events do not fit together ({fault!r}).") from None


def _unless_a_result(data: Any) -> dict[str, Any]:
    """A tool's error is part of the transcript."""
    fields = fields_of(mapping(data))
    kind = str(fields.get("role") or fields.get("type")).lower()
    return {} if re.search("tool|function|mcp", kind) else fields


def _kinds(event: _Event) -> set[str]:
    said = event.data if event.data == "[DONE]" else mapping(event.data).get("type")
    return {event.name.lower(), str(said).lower()}


def _ends(event: _Event) -> bool:
    return bool(_kinds(event) & set(_ENDS)) or mapping(event.data).get("done") is True


def _says_more(end: _Event, path: str | None) -> bool:
    """The last event may carry the last words, the calls or the reason for the end."""
    fields = fields_of(mapping(end.data))
    held = (fields.get(name) for name in ("message", "messages", "tool_calls", "content", "text"))
    found = _at(end.data, path) if path else None
    return bool(any(held) or ending_of(fields).reasons or (found and found is not _ABSENT))


def _home_made(events: list[_Event], marked: bool, path: str | None) -> list[Any]:
    """Tokens and whole messages, or LangGraph's states. Only an end mark shows that tokens are
    all there, while a whole message with no call in it shows that itself."""
    entries: list[Any] = []
    tokens: list[str] = []
    for event in events:
        share = _share(event, path)
        if isinstance(share, str):
            tokens.append(share)
            continue
        entries += [{"type": "text", "text": "".join(tokens)}] * bool(tokens)
        tokens.clear()
        entries = [share] if "messages" in mapping(share) else [*entries, *_as_list(share)]
    entries += [{"type": "text", "text": "".join(tokens)}] * bool(tokens)
    said = [piece for piece in read_pieces(entries) if not isinstance(piece, Ending)]
    if not marked and (tokens or not said or not isinstance(said[-1], str)):
        raise broke_off()
    return entries


def _share(event: _Event, path: str | None) -> Any:
    if event.name.startswith("messages/"):
        raise UnknownForm(f'a stream of "{event.name}". Have it stream "values" or "updates".')
    found = _at(_unless_a_result(event.data) and event.data, path) if path else _ABSENT
    data = event.data if found is _ABSENT else "" if found is None else found
    fields = mapping(data)
    updates = [mapping(each).get("messages") for each in fields.values() if each is not None]
    if event.name == "updates" or (updates and all(isinstance(u, list | dict) for u in updates)):
        if "__interrupt__" in fields:
            return [data]
        return [message for each in updates for message in _as_list(each or [])]
    if not isinstance(data, dict) or fields.keys() & {"role", "messages", "lc", "kind"}:
        return data
    kind, words = str(fields.get("type") or event.name), fields.get("content", fields.get("text"))
    if kind in ("ai", "tool", "human", "system") or fields.get("tool_calls"):
        return data
    if _ends(event) and words is None and "message" not in fields:
        return {"content": None} | data | {"type": None}
    if isinstance(words, str) and kind in ("", "message", "text", "token", "delta", "chunk"):
        return words
    return data | {"type": kind} if kind else data
