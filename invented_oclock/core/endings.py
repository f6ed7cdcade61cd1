"""How providers say that a call ended badly, whose fault that is, and what their caps limit.

`SIGNS` is the one table of it. Live calls, run files and files of replies are all read through it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.words import joined


class Cause(StrEnum):
    # The provider's. Such a call is an error, and is never scored.
    FILTER = "filter"
    CONTEXT = "context"
    SHARED_CONTEXT = "shared_context"
    EMPTY = "empty"
    BROKE_OFF = "broke_off"
    RATE_LIMIT = "rate_limit"
    TIMEOUT = "timeout"
    OTHER = "other"
    NOT_DERIVED = "not_derived"  # An error too, though no call was made.
    # The model's. Such a call is a reply, and asking again until it went well would flatter it.
    BUDGET = "length"
    BROKEN_CALL = "malformed_function_call"


class Sign(NamedTuple):
    cause: Cause
    source: str
    reasons: str = ""  # Finish reasons, with spaces between.
    words: str = ""  # A pattern for an error's message or code.


# The first sign that matches decides. One that quotes the model comes before any that it could say.
SIGNS = (
    Sign(Cause.BROKEN_CALL, "Ollama's parser for gpt-oss, HTTP 500", "", "error parsing tool call"),
    Sign(
        Cause.BROKEN_CALL, "llama.cpp, HTTP 500", "", "failed to parse (?:tool call|input at pos)"
    ),
    Sign(Cause.BROKEN_CALL, "Groq, HTTP 400", "", "tool_use_failed"),
    Sign(
        Cause.BROKEN_CALL,
        "Gemini's FinishReason",
        "MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS",
    ),
    Sign(Cause.BROKEN_CALL, "Bedrock's StopReason", "malformed_tool_use malformed_model_output"),
    Sign(
        Cause.BUDGET,
        "OpenAI, which answers HTTP 400 if reasoning took the whole budget",
        "length max_output_tokens",
        "max_tokens or model output limit was reached",
    ),
    Sign(Cause.BUDGET, "Anthropic, Bedrock and Gemini", "max_tokens"),
    Sign(
        Cause.SHARED_CONTEXT,
        "llama.cpp, HTTP 500 to all calls in flight once their slots have filled its one cache",
        "",
        "context size has been exceeded",
    ),
    Sign(Cause.CONTEXT, "Anthropic's and Bedrock's stop reason", "model_context_window_exceeded"),
    Sign(Cause.CONTEXT, "Mistral's finish reason", "model_length"),
    Sign(
        Cause.CONTEXT,
        "The HTTP 400 of OpenAI, vLLM, SGLang, llama.cpp, Anthropic, Gemini and TGI",
        "context_length context_length_exceeded context_length_reached",
        r"context[ _](?:length|window|size|limit)|ContextWindowExceeded"
        r"|(?:prompt|input|request) (?:is )?too (?:long|large)"
        r"|input token count|maximum model length|`inputs` tokens",
    ),
    Sign(
        Cause.FILTER,
        "OpenAI's and Azure's finish reason and HTTP 400, and OpenRouter's HTTP 403",
        "content_filter",
        r"content[ _]?(?:filter|policy|management)|invalid_prompt|usage polic|moderation"
        r"|\bflagged\b|\bsafety\b|inappropriate content|guardrail|prompt was blocked",
    ),
    Sign(
        Cause.FILTER,
        "Gemini's FinishReason",
        "SAFETY RECITATION BLOCKLIST PROHIBITED_CONTENT SPII MODEL_ARMOR",
    ),
    Sign(Cause.FILTER, "Bedrock's StopReason", "guardrail_intervened content_filtered"),
    Sign(
        Cause.FILTER,
        'Anthropic\'s "Streaming refusals" and "Refusals and fallback": a safety classifier '
        "gives this stop reason, and the model's own refusal is an ordinary reply in text",
        "refusal",
    ),
    Sign(Cause.FILTER, "Cohere and Zhipu, in LiteLLM's table of reasons", "ERROR_TOXIC sensitive"),
    Sign(
        Cause.BROKE_OFF,
        "OpenRouter, vLLM, OpenAI's Responses, Zhipu and DeepSeek",
        "error abort aborted cancelled failed network_error insufficient_system_resource",
        "broke off|connection broke",
    ),
    Sign(Cause.EMPTY, "Gateways; our own words", "", "reply had no (?:choices|message)"),
    Sign(Cause.NOT_DERIVED, "Our own words", "", "a smaller budget cannot be derived"),
    Sign(Cause.RATE_LIMIT, "HTTP", "", "HTTP 429"),
    Sign(Cause.TIMEOUT, "HTTP; our own words", "", "HTTP (?:408|504)|no whole reply within"),
)


class Meaning(NamedTuple):
    name: str  # After a number: "3 stopped by a filter".
    advice: str


_AGAIN = "Run it again to retry."
FAILURES = {
    Cause.FILTER: Meaning(
        "stopped by the provider's filter",
        "A filter tends to stop the same items: relax it, or reach the model another way.",
    ),
    Cause.CONTEXT: Meaning(
        "out of context",
        "The prompt and reply do not fit the context window, so a larger --max-tokens cannot "
        "help. Give the server a larger context, or lower --max-tokens.",
    ),
    Cause.SHARED_CONTEXT: Meaning(
        "out of shared context",
        "Calls in flight share the server's context: lower --jobs, or give it a larger context.",
    ),
    Cause.EMPTY: Meaning("came back empty", _AGAIN),
    Cause.BROKE_OFF: Meaning("broken off by the provider", _AGAIN),
    Cause.RATE_LIMIT: Meaning("turned away by a rate limit", "Run it again with fewer --jobs."),
    Cause.TIMEOUT: Meaning("timed out", "Run it again with a longer --timeout or fewer --jobs."),
    Cause.OTHER: Meaning("failed for another reason", _AGAIN),
    Cause.NOT_DERIVED: Meaning("not derived", "Run without --derive to ask at each budget."),
}


def _bare(reason: str) -> str:
    """The same for `MAX_TOKENS`, `maxTokens` and `FinishReason.MAX_TOKENS`."""
    name = reason.lower().strip(". ").rpartition(".")[2]
    return "".join(filter(str.isalpha, name)).removeprefix("finishreason")


_BY_REASON = {_bare(reason): sign.cause for sign in SIGNS for reason in sign.reasons.split()}


@lru_cache(256)
def cause_of_ending(reason: str | None) -> Cause | None:
    return _BY_REASON.get(_bare(reason or ""))


def cause_in(words: str) -> Cause | None:
    """What a provider's error says."""
    return next((s.cause for s in SIGNS if s.words and re.search(s.words, words, re.I)), None)


def described(cause: Cause, detail: str) -> str:
    """An error's message, from which `cause_of_error` gets the cause back."""
    return f"{FAILURES[cause].name.capitalize()} ({detail})"


@lru_cache(256)
def cause_of_error(message: str) -> Cause:
    """For a stored error, which may be of an older release or in another tool's words."""
    for cause in FAILURES:
        if message.startswith(described(cause, "")[:-1]):
            return cause
    found = cause_of_ending(message) or cause_in(message)
    return found if found in FAILURES else Cause.OTHER


def by_cause(causes: Mapping[Cause, int]) -> str:
    """Such as "3 stopped by the provider's filter and 1 timed out"."""
    return joined([f"{count:,} {FAILURES[cause].name}" for cause, count in causes.items()])


def advice_for(causes: Iterable[Cause]) -> str:
    return " ".join(dict.fromkeys(FAILURES[cause].advice for cause in causes))


def count_causes(errors: Iterable[str]) -> dict[Cause, int]:
    """The commonest first."""
    counts = Counter(map(cause_of_error, errors))
    return dict(sorted(counts.items(), key=lambda each: (-each[1], each[0])))


# A user's own code has no envelope: if it returns nothing, that is its reply.
_OWN_CODE = ("python/", "command/", "http://", "https://")
_MISCOUNT = 8  # Tokens by which servers' counts differ, over end marks and the like.
_CONTEXT_STEP = 256  # llama.cpp rounds its context up to a multiple of this.


def failure_named(reason: str | None) -> str | None:
    """The error, if this finish reason is the provider's failure."""
    if (cause := cause_of_ending(reason)) in FAILURES:
        return described(Cause(cause), f'finish reason "{reason}"')
    return None


def failure_in_harness(reply: Reply, max_tokens: int | None) -> str | None:
    """Another harness may hide the finish reason. A reply that took tokens is then the model's."""
    if reply.completion_tokens and not reply.finish_reason:
        return None
    return failure_in(reply, "", max_tokens)


def failure_in(reply: Reply, model: str, max_tokens: int | None) -> str | None:
    """The error, if what looks like a reply is the provider's failure."""
    if reply.finish_reason == "stop":
        return None
    if error := failure_named(reply.finish_reason):
        return error
    if cut_early(reply, max_tokens) and reply.prompt_tokens:
        total = reply.prompt_tokens + (reply.completion_tokens or 0)
        if (total + 1) % _CONTEXT_STEP <= 2:
            return described(Cause.CONTEXT, "cut off short of its budget, where the context ends")
    is_blank = not (reply.finish_reason or reply.text or reply.reasoning or reply.tool_calls)
    spent = max_tokens and (reply.completion_tokens or 0) >= max(1, max_tokens - _MISCOUNT)
    if is_blank and not spent and not model.startswith(_OWN_CODE):
        return described(Cause.EMPTY, "no message and no finish reason")
    return None


def cut_early(reply: Reply, max_tokens: int | None) -> bool:
    """Cut off, though the count says that the budget was not what cut it."""
    used = reply.completion_tokens
    if not used or not max_tokens or cause_of_ending(reply.finish_reason) is not Cause.BUDGET:
        return False
    return used < max_tokens - _MISCOUNT


class Cap(Enum):
    """What a provider's `max_tokens` limits."""

    ALL = auto()
    VISIBLE = auto()  # Not the thinking.
    UNCLEAR = auto()  # One of those two.
    NOTHING = auto()


_PAST_THE_CAP = 16  # Tokens by which a count may pass the cap, over end marks and the like.
# Where no reply shows it. xAI's reference: the cap "only applies to visible output tokens".
_BY_NAME = {"grok": Cap.VISIBLE, "xai/": Cap.VISIBLE, "gemini": Cap.ALL}


def cap_shown(replies: Iterable[Reply], model: str, max_tokens: int) -> Cap:
    """From the usage of the replies that were asked at `max_tokens`."""
    shown, apart = set(), False
    for reply in replies:
        whole, thinking = reply.completion_tokens or 0, reply.reasoning_tokens or 0
        is_cut = cause_of_ending(reply.finish_reason) is Cause.BUDGET
        apart = apart or reply.reasoning_apart
        if whole - thinking > max_tokens + _PAST_THE_CAP:
            return Cap.NOTHING
        if whole > max_tokens + _PAST_THE_CAP:
            shown.add(Cap.VISIBLE)
        elif is_cut and thinking > _PAST_THE_CAP and whole >= max_tokens - _PAST_THE_CAP:
            shown.add(Cap.ALL)
    if shown:
        return Cap.UNCLEAR if len(shown) > 1 else shown.pop()
    named = (cap for name, cap in _BY_NAME.items() if name in model.lower())
    return next(named, Cap.UNCLEAR if apart else Cap.ALL)


def counted_by_cap(reply: Reply, max_tokens: int) -> int | None:
    """Its tokens, less the thinking if that went past the cap and so cannot be under it."""
    whole = reply.completion_tokens
    if whole and whole > max_tokens + _PAST_THE_CAP:
        return whole - (reply.reasoning_tokens or 0)
    return whole
