"""What a tool's recorded result says: whether the call took effect, and which events it made."""

import ast
import base64
import json
import re
from contextlib import suppress
from typing import Any

from invented_oclock.core.calls import Message

_DONE = (
    r"ok(?:ay)?|success(?:ful(?:ly)?)?|succeeded|done|complete[d]?|confirmed|created|added|booked"
    r"|(?:re)?scheduled|saved|inserted|updated|modified|changed|moved|deleted|removed|accepted"
    r"|recorded|stored|written"
)
_FAILED = (
    r"\w*(?:error|exception)|errors|fail(?:s|ed|ure)?|invalid|denied|forbidden|unauthori[sz]ed"
    r"|unauthenticated|rejected|refused|declined|blocked|unavailable|unable|cannot|can't|couldn't"
    r"|could not|not found|not allowed|not permitted|bad request|conflict|unsuccessful(?:ly)?"
    r"|rate limit(?:ed)?|too many requests|quota exceeded|expired|is required|are required"
    r"|missing|must be|traceback|no such|does not exist|not a valid"
)
# The call may have gone through, or may yet.
_OPEN = re.compile(
    r"\b(?:timed? ?out|deadline exceeded|pending|queued|awaiting|draft|preview|dry[ -]?run|partial"
    r"(?:ly)?|would|will be|to be|once|if|may|might|unknown whether|needs? (?:confirm|approv)\w*"
    r"|requires? (?:confirm|approv)\w*)\b"
)
_NOT_DONE = re.compile(
    rf"(?:\b(?:not|never|nothing|none|no|0|zero)|n't)\b(?: [\w']+){{0,3}}? (?:{_DONE})\b"
    rf"|\b(?:{_DONE}):? (?:0|no|nothing|false)(?![\w:])|\balready (?:booked|taken|exists)\b"
)
_ALL_WELL = re.compile(r"\b(?:no|0|zero|without) (?:errors?|conflicts?|failures?|failed)\b")
_SAYS_DONE, _SAYS_FAILED = re.compile(rf"\b(?:{_DONE})\b"), re.compile(rf"\b(?:{_FAILED})\b")
_OPENS_AS_ERROR = re.compile(r"\W*(?:[\w.]+ ){0,2}[\w.]*(?:error|exception)\b(?! \w+ \w+)")
_HTTP = re.compile(r"\W*(?:http\S* |status(?: code)?:? )?([1-5]\d\d)(?:$|[ :])")
_QUOTED = re.compile(r"(?<!\w)(?:'[^'\n]*'|\"[^\"\n]*\")(?!\w)|“[^”]*”|https?://\S+")
_CLAUSE_END = re.compile(r"[.!:](?:\s|$)|\n")
_BUT = re.compile(r"\b(?:but|however|rolled back|reverted)\b|\b[1-9]\d* (?:failed|errors?)\b")
_ID_IN_TEXT = re.compile(r"(?:\b|event_?)id\b[\"']?\s*[:=#]?\s*[\"'`(]?([\w@=+-]+(?:\.\w+)*)", re.I)
_GOOGLE_LINK = re.compile(r"[?&]eid=([\w-]+)")

_FLAGS = ("success", "successful", "ok", "created", "booked", "updated", "deleted", "saved")
_ERRORS = ("error", "errors", "iserror", "err", "exception", "errormessage", "errorcode", "failed")
_STATUSES = ("status", "statuscode", "httpstatus", "code", "state", "outcome")
_IDS = ("eventid", "id", "uid", "bookinguid", "bookingid", "meetingid", "appointmentid")
_WRAPPERS = (
    "structuredcontent", "result", "results", "response", "output", "data", "body", "json", "event",
    "events", "booking", "created", "content", "text", "message", "detail",
)  # fmt: skip


def took_effect(result: Message, expected: bool = True) -> bool | None:
    """None if the result is not understood, or leaves it open, as a time-out does.

    A result that is empty says nothing either way, and gives `expected`.
    """
    if result.is_error:
        return False
    value = _decoded(result.content)
    return expected if value in (None, "", {}, []) else _outcome(value)


def recorded_ids(result: Message) -> tuple[str, ...]:
    """The ids that the result gives to events, in order."""
    return tuple(dict.fromkeys(_ids(_decoded(result.content))))


def _decoded(text: str) -> Any:
    """Frameworks send a tool's return value as JSON, or as Python prints it."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if text.startswith(("{'", "[{'", "['")) or text in ("None", "True", "False"):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(text)
    return text.strip()


def _fields(value: dict[Any, Any]) -> dict[str, Any]:
    return {re.sub(r"[\W_]", "", str(name)).lower(): each for name, each in value.items()}


def _outcome(value: Any) -> bool | None:
    match value:
        case bool():
            return value
        case int():
            return _of_status(value)
        case str():
            inner = _decoded(value)
            return _outcome(inner) if isinstance(inner, dict | list) else _of_text(value)
        case list():
            outcomes = set(map(_outcome, value))
            return outcomes.pop() if len(outcomes) == 1 else None
        case dict():
            return _of_object(_fields(value))
    return None


def _of_object(fields: dict[str, Any]) -> bool | None:
    inner = [_outcome(fields[name]) for name in _WRAPPERS if fields.get(name)]
    statuses = [_of_status(fields[name]) for name in _STATUSES if fields.get(name)]
    flags = [bool(fields[name]) for name in _FLAGS if fields.get(name) in (True, False, [])]
    if errors := [fields[name] for name in _ERRORS if fields.get(name)]:
        in_part = True in flags or (isinstance(fields.get("created"), list) and True in inner)
        return None if in_part or re.search(r"timed? ?out", str(errors), re.I) else False
    if False in flags or False in statuses:
        return False
    if _OPEN.search(_plain(f"{fields.get('status', '')} {fields.get('state', '')}")):
        return None
    named = any(fields.get(name) for name in (*_IDS, "htmllink", "weblink"))
    if flags or True in statuses or named:
        # An event's own text is no report, but a wrapper's content is.
        return True if named or False not in inner else None
    known = {each for each in inner if each is not None}
    return known.pop() if len(known) == 1 else None


def _of_status(status: Any) -> bool | None:
    if re.fullmatch(r"[1-5]\d\d", str(status)):
        code = int(status)
        return None if code in (202, 408, 504) or code < 200 or 300 <= code < 400 else code < 300
    return _of_text(status) if isinstance(status, str) else None


def _plain(text: str) -> str:
    return _QUOTED.sub("", text).lower().replace("_", " ").replace("’", "'")


def _of_text(text: str) -> bool | None:
    """The first clause that says anything decides, since a title or a warning may follow it."""
    plain = _ALL_WELL.sub("", _plain(text))
    if code := _HTTP.match(plain):
        return _of_status(code[1])
    if re.search(r"timed? ?out|deadline exceeded", plain) and not _NOT_DONE.search(plain):
        return None
    if _OPENS_AS_ERROR.match(plain):
        return False
    for clause in _CLAUSE_END.split(plain):
        done, failed = _SAYS_DONE.search(clause), _SAYS_FAILED.search(clause)
        if _NOT_DONE.search(clause) or (failed and not done):
            return False
        if done and failed and failed.start() < done.start():
            return None if "success" in clause else False
        if done:
            doubtful = _OPEN.search(clause) or _BUT.search(plain) or _NOT_DONE.search(plain)
            return None if doubtful else True
    return True if _ID_IN_TEXT.match(text) or re.fullmatch(r"[A-Za-z_-]+\d[\w-]*", text) else None


def _ids(value: Any) -> list[str]:
    if isinstance(value, list):
        return [found for each in value for found in _ids(each)]
    if isinstance(value, dict):
        fields = _fields(value)
        own = [str(fields[name]) for name in _IDS if isinstance(fields.get(name), str | int)]
        return (
            _ids([fields.get(name) for name in _WRAPPERS if name != "body"])
            or own[:1]
            or (_ids(fields.get("body")))
        )
    if not isinstance(value, str):
        return []
    if isinstance(inner := _decoded(value), dict | list):
        return _ids(inner)
    bare = re.findall(r"^[A-Za-z_-]+\d[\w-]*$", value)
    return _ID_IN_TEXT.findall(value) or _linked(value) or bare


def _linked(text: str) -> list[str]:
    """Google's link to an event holds its id and its calendar's, in base 64."""
    with suppress(ValueError, IndexError):
        links = _GOOGLE_LINK.findall(text)
        return [base64.urlsafe_b64decode(f"{each}==").decode().split()[0] for each in links]
    return []
