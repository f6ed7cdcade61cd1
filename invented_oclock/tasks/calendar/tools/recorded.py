"""What a tool's recorded result says: whether the call took effect, and which events it made."""

import ast
import base64
import json
import re
from contextlib import suppress
from typing import Any

from invented_oclock.core.calls import Message
from invented_oclock.tasks.calendar.operations import Delete
from invented_oclock.tasks.calendar.tools.readings import Operations, Role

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
_TIMED_OUT = re.compile(r"timed? ?out|deadline exceeded", re.I)
_NOT_YET = re.compile(
    r"\b(?:pending|queued|awaiting|as (?:a )?draft|dry[ -]?run|partial(?:ly)?"
    r"|(?:needs?|requires?) (?:confirm|approv)\w*)\b"
)
_CONDITIONAL = re.compile(r"\b(?:draft|preview|would|will|to be|once|if|may|might|whether)\b")
_NOT_DONE = re.compile(
    rf"(?:\b(?:not|cannot|never|nothing|none|no|0|zero)|n't)\b(?: [\w']+){{0,3}}? (?:{_DONE})\b"
    rf"|\b(?:{_DONE}):? (?:0|no|nothing|false)(?![\w:])|\balready (?:booked|taken|exists)\b"
)
_ALL_WELL = re.compile(r"\b(?:no|0|zero|without) (?:errors?|conflicts?|failures?|failed)\b")
_SAYS_DONE, _SAYS_FAILED = re.compile(rf"\b(?:{_DONE})\b"), re.compile(rf"\b(?:{_FAILED})\b")
_OPENS_AS_ERROR = re.compile(r"\W*(?:[\w.]+ ){0,2}[\w.]*(?:error|exception)\b(?! \w+ \w+ $| \w+ $)")
_HTTP = re.compile(r"\W*(?:http\S* |status(?: code)?:? )?([1-5]\d\d)(?:$|[ :])")
_QUOTED = re.compile(r"(?<!\w)(?:'[^'\n]*'|\"[^\"\n]*\")(?!\w)|“[^”]*”|https?://\S+")
_CLAUSE_END = re.compile(r"[.!:](?:\s|$)|\n")
_BUT = re.compile(r"\b(?:but|however|rolled back|reverted)\b|\b[1-9]\d* (?:failed|errors?)\b")
_ID_IN_TEXT = re.compile(r"(?:\b|event_?)id\b[\"']?\s*[:=#]?\s*[\"'`(]?([\w@=+-]+(?:\.\w+)*)", re.I)
_BARE_ID = re.compile(r"(?i)^(?!e\d{3}|err|http)[a-z_-]+\d[\w-]*$")
_CANCELLED = re.compile(r"(\b(?:status|state|event)\W{1,8})cancell?ed\b", re.I)
_GOOGLE_LINK = re.compile(r"[?&]eid=([\w-]+)")

_FLAGS = ("success", "successful", "ok", "created", "booked", "updated", "deleted", "saved")
_ERRORS = ("error", "errors", "iserror", "err", "exception", "errormessage", "errorcode", "failed")
_STATUSES = ("status", "statuscode", "httpstatus", "code", "state", "outcome")
_IDS = ("eventid", "id", "uid", "bookinguid", "bookingid", "meetingid", "appointmentid")
_REHEARSALS = ("dryrun", "draft", "isdraft", "preview", "requiresconfirmation")
_REPORTS = ("message", "msg", "detail", "reason", "result", "note", "warning", "warnings")
_EVENT_TEXTS = ("body", "content", "text", "detail")
_EVENTS = ("event", "events", "booking", "created", "data", "result")
_WRAPPERS = (
    "structuredcontent", "result", "results", "response", "output", "data", "body", "json", "event",
    "events", "booking", "created", "content", "text", "message", "detail",
)  # fmt: skip


def took_effect(
    result: Message, expected: bool = True, call: Operations | None = None, arguments: str = ""
) -> bool | None:
    """None if the result is not understood, or leaves it open, as a time-out does.

    A result that is empty says nothing either way, and gives `expected`. So does a stub's echo of
    the `arguments`. The status "cancelled" is a success only if the `call` is an update to it.
    """
    if result.is_error:
        return False
    content = result.content
    if call and call.role is Role.UPDATE and any(isinstance(op, Delete) for op in call.operations):
        content = _CANCELLED.sub(r"\1deleted", content)
    if is_silent(result):
        return expected
    value = _decoded(content)
    outcome = _outcome(value)
    return expected if outcome is None and _echoes(value, _decoded(arguments)) else outcome


def is_silent(result: Message | None) -> bool:
    return not result or (not result.is_error and _decoded(result.content) in (None, "", {}, []))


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


def _echoes(value: Any, sent: Any) -> bool:
    """It holds all that was sent, at any depth, and the rest gives no cause for doubt."""
    if not (isinstance(sent, dict) and sent):
        return False
    if isinstance(value, list):
        return len(value) == 1 and _echoes(value[0], sent)
    if isinstance(value, str) and isinstance(inner := _decoded(value), dict):
        return _echoes(inner, sent)
    if not isinstance(value, dict):
        return False
    if sent.items() <= value.items():
        own = set(sent)
    else:
        held = (name for name, each in value.items() if _echoes(each, sent))
        own = {name for name in held if not _casts_doubt(name, True)}
    return bool(own) and not any(_casts_doubt(name, value[name]) for name in value.keys() - own)


def _casts_doubt(name: Any, value: Any) -> bool:
    """A field that reports on the call, as a status or a message does, and not of its success."""
    ((key, _),) = _fields({name: value}).items()
    if value in (None, "", [], {}):
        return False
    if key in (*_FLAGS, *_STATUSES, *_REPORTS):
        return _outcome(value) is not True
    if key in (*_ERRORS, *_REHEARSALS):
        return bool(value)
    words = _plain(f"{name} {value}".replace("'", " "))
    signs = (_SAYS_FAILED, _NOT_YET, _NOT_DONE, _TIMED_OUT)
    if isinstance(value, dict) and any(_casts_doubt(*each) for each in value.items()):
        return True
    return any(sign.search(words) for sign in signs)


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
    inner = {name: _outcome(fields[name]) for name in _WRAPPERS if fields.get(name)}
    statuses = {name: _of_status(fields[name]) for name in _STATUSES if fields.get(name)}
    flags = [bool(fields[name]) for name in _FLAGS if fields.get(name) in (True, False, [])]
    if errors := [fields[name] for name in _ERRORS if fields.get(name)]:
        in_part = True in flags or inner.get("created")
        return None if in_part or _TIMED_OUT.search(str(errors)) else False
    if False in flags or False in statuses.values():
        return False
    if statuses.get("status", True) is None or any(fields.get(name) for name in _REHEARSALS):
        return None
    named = any(fields.get(name) for name in (*_IDS, "htmllink", "weblink"))
    if flags or named or True in statuses.values():
        # An event's own text is no report.
        reports = (inner[name] for name in inner if not (named and name in _EVENT_TEXTS))
        return None if False in reports else True
    known = {each for each in inner.values() if each is not None}
    return known.pop() if len(known) == 1 else None


def _of_status(status: Any) -> bool | None:
    if re.fullmatch(r"[1-5]\d\d", str(status)):
        code = int(status)
        return None if code in (202, 408, 504) or code < 200 or 300 <= code < 400 else code < 300
    if not isinstance(status, str):
        return None
    return status.lower() in ("tentative", "active") or _of_text(status)


def _plain(text: str) -> str:
    return _QUOTED.sub("", text).lower().replace("_", " ").replace("’", "'")


def _of_text(text: str) -> bool | None:
    """The first clause that says anything decides, since a title or a warning may follow it."""
    plain = _ALL_WELL.sub("", _plain(text))
    if code := _HTTP.match(plain):
        return _of_status(code[1])
    done = _SAYS_DONE.search(plain)
    before = plain[: done.start()] if done else plain
    if _TIMED_OUT.search(before) and not _NOT_DONE.search(plain):
        return None
    if _OPENS_AS_ERROR.match(before):
        return False
    if not done:
        is_id = _ID_IN_TEXT.match(text) or _BARE_ID.fullmatch(text)
        if _SAYS_FAILED.search(plain) or _NOT_DONE.search(plain):
            return False
        return True if is_id else None
    opening = _CLAUSE_END.split(before)[-1]
    clause = opening + _CLAUSE_END.split(plain[done.start() :])[0]
    if _NOT_DONE.search(clause):
        return False
    if _SAYS_FAILED.search(before) and not (before == opening and "successfully" in clause):
        return None
    doubts = (_CONDITIONAL.search(opening), _NOT_YET.search(clause), _BUT.search(plain))
    return None if any(doubts) or _NOT_DONE.search(plain) else True


def _ids(value: Any) -> list[str]:
    if isinstance(value, list):
        return [found for each in value for found in _ids(each)]
    if isinstance(value, dict):
        fields = _fields(value)
        own = [str(fields[name]) for name in _IDS if isinstance(fields.get(name), str | int)]
        # Beside an event, an id is the request's.
        return _ids([fields.get(name) for name in (_EVENTS if own else _WRAPPERS)]) or own[:1]
    if not isinstance(value, str):
        return []
    if isinstance(inner := _decoded(value), dict | list):
        return _ids(inner)
    bare = _BARE_ID.findall(value)
    return _ID_IN_TEXT.findall(value) or _linked(value) or bare


def _linked(text: str) -> list[str]:
    """Google's link to an event holds its id and its calendar's, in base 64."""
    with suppress(ValueError, IndexError):
        links = _GOOGLE_LINK.findall(text)
        return [base64.urlsafe_b64decode(f"{each}==").decode().split()[0] for each in links]
    return []
