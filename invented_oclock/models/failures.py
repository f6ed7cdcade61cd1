"""Why an HTTP call to a model failed, and whether to retry it, skip the item or stop the run."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass

from invented_oclock.core.calls import CallFailed, Model, Reply, Request
from invented_oclock.core.endings import Cause, cause_in, cause_of_error, described, failure_in
from invented_oclock.core.errors import BadInput
from invented_oclock.core.patterns import regex
from invented_oclock.models.loose_json import amount
from invented_oclock.models.redaction import redact

_LONGEST_QUOTE = 240
_LONGEST_READ = 20_000
_OF_ONE_ITEM = (Cause.FILTER, Cause.CONTEXT)  # Asking again at once would only cost more.


def _any_of(*phrases: str) -> re.Pattern[str]:
    return regex("|".join(phrases), re.IGNORECASE)


# Gemini's per-minute limit also says "exceeded your current quota ... billing details", and
# Groq's links to its billing page. So a named window outranks any talk of money.
_SHORT_WINDOW = _any_of(r"per[ _-]?(?:min|sec)", r"\b[RT]PM\b")
_LONG_WINDOW = _any_of(
    r"per[ _-]?(?:day|month)",
    r"\b[RT]PD\b",
    r"(?:daily|monthly) (?:\w+ )?(?:limit|quota)",
    r"\blimit: 0\b(?!\.\d)",
)
_NO_MONEY = _any_of(
    r"insufficient[ _](?:quota|credit|balance|funds)",
    r"credit balance",
    r"billing[ _](?:hard[ _]limit|not[ _]active)",
    r"budget[ _](?:has been )?exceeded|exceeded[ _]?budget",
    r"spend(?:ing)? (?:limit|cap)|API usage limits",
    r"credits are depleted|out of credits",
)
_NO_QUOTA = _any_of(r"exceeded your current quota")
_BAD_KEY = _any_of(
    r"(?:invalid|incorrect|missing|expired)[ _](?:x-)?api[ _-]?key",
    r"api[ _-]?key[ _](?:is )?(?:not valid|invalid|expired)",
    r"authentication[ _]?error",
)
_NO_MODEL = _any_of(
    r"model_not_found|model_decommissioned|DeploymentNotFound",
    r"(?:invalid|unknown|no such|not a valid|unsupported) model",
    r"\bmodels?\b[^,;]{0,120}(?:not found|not exist|decommissioned)",
    r'"message": ?"model: ',
)
_CONTEXT_SIZE = regex(r"(?:context length (?:is |of |\()|max_model_len=(?:\w+=)?) ?(\d+)")
_PARAMETERS = (
    (_any_of("budget_tokens"), "Raise --max-tokens, or lower --reasoning-effort."),
    (_any_of("temperature"), "Use --temperature default, or a value that it takes."),
    (_any_of(r"reasoning[ _.]effort|thinking"), "Leave out or change --reasoning-effort."),
    (_any_of(r"max_?(?:completion_?|output_?|new_?)?tokens"), "Change --max-tokens."),
    (
        _any_of(
            r"\bsystem\b.{0,40}(?:role|message|prompt|support)",
            r"role.{0,60}\bsystem\b|developer instruction",
        ),
        "Leave out --system.",
    ),
)
NO_TOOLS = "Choose a model that takes tools, and turn tool calling on in its server."
NO_LOGPROBS = "Leave out --logprobs, or choose a model that gives them."
_NOT_OFFERED = r"(?:not? support|n't support|unsupported|unrecognized|unknown (?:field|param)\w*)"
_IS_OFF = r"(?:not (?:\w+ )?(?:supported|enabled|allowed|permitted|available)|unsupported)"
_TOOLS = r"(?:\btools\b|tool[ _](?:use|calling|choice)\b|function[ _]calling)"
_FEATURES = (
    (
        _any_of(
            rf"(?:{_NOT_OFFERED}|not allowed to request)[^.]{{0,40}}logprobs",
            rf"logprobs[^.]{{0,40}}{_IS_OFF}",
        ),
        NO_LOGPROBS,
    ),
    (
        _any_of(
            rf"(?:{_NOT_OFFERED}|no endpoints found)[^.]{{0,40}}{_TOOLS}",
            rf"{_TOOLS}[^.]{{0,40}}(?:{_IS_OFF}|requires --)",
        ),
        NO_TOOLS,
    ),
    (
        _any_of(r"invalid schema for function", r"\btools(?:\.\d+\.|\[\d+\])"),
        "Correct the tool's definition.",
    ),
)
_UNSUPPORTED = _any_of(
    r"unsupported[ _]?(?:param|value)",
    r"(?:unrecognized|unknown) (?:request|param)",
    r"chat template|not a chat model",
)
_WAIT_IN_TEXT = regex(
    r"(?:(?:retry|try again) (?:in|after) |retryDelay\W+)"
    r"(?:(\d+)h)?(?:(\d+)m(?!s))?(?:(\d+(?:\.\d+)?) ?(ms|s))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class CallContext:
    """What an error message needs to know about the call."""

    model: str
    key_advice: str
    max_tokens: int | None = None


def refusing_failures(name: str, model: Model) -> Model:
    """Raise `CallFailed` where the provider's failure has the form of a reply."""

    async def ask(request: Request) -> Reply:
        return unless_failed(await model(request), name, request.max_tokens)

    return ask


def unless_failed(reply: Reply, model: str, max_tokens: int | None) -> Reply:
    if error := failure_in(reply, model, max_tokens):
        raise CallFailed(error, retryable=cause_of_error(error) not in _OF_ONE_ITEM, paid=reply)
    return reply


def classify(
    route: CallContext, status: int, body: str, headers: Mapping[str, str]
) -> CallFailed | BadInput:
    """Returns `BadInput`, which stops the run, only for a fault that every call would meet."""
    body = body[:_LONGEST_READ]
    said = f"HTTP {status}: {summary(body)}"
    if _quota_is_spent(status, body, headers):
        advice = "Add credit or wait for the quota to renew, then run again."
        return BadInput(f"{route.model}: the quota is spent ({said}). {advice}")
    if status == 429:
        return CallFailed(said, rate_limited=True, retry_after=retry_after(headers, body))
    # llama.cpp says 500 of tools that it was not started for, and OpenRouter 404.
    if status in (400, 403, 404, 422, 500, 501) and (way_out := lacking_feature(body)):
        return BadInput(f"{route.model}: the request was refused ({said}). {way_out}")
    cause = cause_in(body)
    if cause is Cause.SHARED_CONTEXT:
        return CallFailed(described(cause, said))
    if status >= 500 or status in (408, 409, 423, 424, 425, 498, 499):
        return CallFailed(said, retry_after=retry_after(headers, body))
    if status == 413:
        return CallFailed(said, retryable=False)
    if status in (400, 403, 422) and cause in _OF_ONE_ITEM and not _leaves_no_room(route, body):
        return CallFailed(described(Cause(cause), said), retryable=False)
    if refusal := _refusal(route, status, body):
        return BadInput(f"{route.model}: {refusal[0]} ({said}). {refusal[1]}")
    return CallFailed(said, retryable=False)


def _quota_is_spent(status: int, body: str, headers: Mapping[str, str]) -> bool:
    if status == 402 or (status < 500 and _NO_MONEY.search(body)):
        return True
    if status != 429:
        return False
    if _LONG_WINDOW.search(body):
        return True
    renews_soon = _SHORT_WINDOW.search(body) or retry_after(headers, body) is not None
    return bool(_NO_QUOTA.search(body)) and not renews_soon


def _leaves_no_room(route: CallContext, body: str) -> bool:
    size = _CONTEXT_SIZE.search(body)
    return bool(size and route.max_tokens and route.max_tokens >= int(size[1]))


def _refusal(route: CallContext, status: int, body: str) -> tuple[str, str] | None:
    """The cause and the way out, if the fault lies in the run's settings."""
    if status == 407:
        return "the proxy wants a password", "Put it in HTTPS_PROXY or HTTP_PROXY."
    if status in (401, 403) or _BAD_KEY.search(body):
        return "access was refused", route.key_advice
    if _CONTEXT_SIZE.search(body):
        return "the budget leaves no room for a prompt", "Lower --max-tokens."
    if _NO_MODEL.search(body):
        return "the server has no such model", "Check the name after -m."
    if status in (404, 405, 410) or status < 400:
        return "nothing answers at this address", "Check the name after -m, and --api-base."
    if advice := advice_on(body):
        return "a setting was refused", advice
    if _UNSUPPORTED.search(body):
        return "the request was refused", "Check that this is a chat model."
    return None


def advice_on(refusal: str) -> str | None:
    """Which flag to change, if the refusal names a setting."""
    named = (advice for setting, advice in _PARAMETERS if setting.search(refusal))
    return lacking_feature(refusal) or next(named, None)


def lacking_feature(body: str) -> str | None:
    """The way out, if tools or log probabilities were refused. The body may quote the request."""
    said = _message(body)[:_LONGEST_READ]
    return next((advice for feature, advice in _FEATURES if feature.search(said)), None)


def retry_after(headers: Mapping[str, str], body: str = "") -> float | None:
    """Seconds to wait, from a header or else from the provider's own words."""
    named = {name.lower(): value for name, value in headers.items()}
    if (milliseconds := amount(named.get("retry-after-ms"))) is not None:
        return milliseconds / 1000
    if (seconds := amount(named.get("retry-after"))) is not None:
        return seconds
    if (moment := _http_date(named.get("retry-after"))) is not None:
        return max(0.0, moment - (_http_date(named.get("date")) or time.time()))
    if (wait := _WAIT_IN_TEXT.search(body)) and any(wait.groups()):
        hours, minutes, rest = (float(part or 0) for part in wait.groups()[:3])
        return hours * 3600 + minutes * 60 + (rest / 1000 if wait[4] == "ms" else rest)
    return None


def _http_date(text: str | None) -> float | None:
    from email.utils import mktime_tz, parsedate_tz

    try:
        parsed = parsedate_tz(text)
        return mktime_tz(parsed) if parsed else None
    except (ValueError, OverflowError):
        return None


def summary(body: str) -> str:
    """The message in a response, be it JSON, a web page or plain text."""
    text = _message(body)[:_LONGEST_READ]
    if text.lstrip().startswith("<") and re.search(r"<(?:!doctype|html|head|body|h1)", text, re.I):
        title = re.search(r"<(?:title|h1)[^>]*>([^<]+)", text, re.IGNORECASE)
        text = f"a web page, {title[1]}" if title else "a web page"
    return excerpt(text)


def excerpt(text: str) -> str:
    """Short and printable. Redacted before it is cut, so that no half of a key stays."""
    text = redact(text[:_LONGEST_READ])
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if len(line) > _LONGEST_QUOTE:
        return line[:_LONGEST_QUOTE] + "…"
    return line.rstrip(".") or "no message"


def _message(body: str) -> str:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return body
    while isinstance(found, dict | list) and found:
        if isinstance(found, list):
            found = found[0]
        else:
            found = found.get("error") or found.get("message") or found.get("detail")
    return found if isinstance(found, str) else body
