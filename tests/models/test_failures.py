import json

import pytest

from invented_oclock.core.calls import CallFailed
from invented_oclock.core.errors import BadInput
from invented_oclock.models.failures import CallContext, classify, retry_after

QUOTA = "You exceeded your current quota, please check your plan and billing details."
CONTEXT = "This model's maximum context length is {} tokens. However, you requested 9000 tokens."


def classified(status, message, headers=None, **fields):
    body = json.dumps({"error": {"message": message, **fields}})
    return classify(CallContext("m", "Set THE_KEY.", 4096), status, body, headers or {})


def gemini_quota(window):
    return {"details": [{"quotaId": f"GenerateRequests{window}PerProject"}, {"retryDelay": "21s"}]}


@pytest.mark.parametrize(
    ("status", "message", "fields", "way_out"),
    [
        (401, "Unauthorized", {}, "THE_KEY"),
        (403, "Forbidden", {}, "THE_KEY"),
        (400, "API key not valid. Please pass a valid API key.", {}, "THE_KEY"),
        (404, "The model `m` does not exist.", {}, "no such model"),
        (404, "model: claude-x", {"type": "not_found_error"}, "no such model"),
        (400, "Invalid model name passed in model=m.", {}, "no such model"),
        (400, "m is not a valid model ID", {}, "no such model"),
        (400, "'temperature' does not support 0 with this model.", {}, "--temperature default"),
        (400, "Unrecognized request argument: reasoning_effort", {}, "--reasoning-effort"),
        (400, "max_tokens is too large: 99999.", {}, "--max-tokens"),
        (400, "`max_tokens` must be greater than `thinking.budget_tokens`", {}, "Raise --max-"),
        (400, CONTEXT.format(4096), {}, "Lower --max-tokens"),
        (400, "System role not supported", {}, "--system"),
        (429, QUOTA, {"code": "insufficient_quota"}, "quota is spent"),
        (429, QUOTA, {}, "quota is spent"),
        (429, QUOTA, gemini_quota("PerDay"), "quota is spent"),
        (429, "Rate limit reached on tokens per day (TPD)", {}, "quota is spent"),
        (400, "Your credit balance is too low to access the API.", {}, "quota is spent"),
        (400, "Budget has been exceeded! Current cost: 11", {}, "quota is spent"),
        (402, "Payment required", {}, "quota is spent"),
    ],
)
def test_what_every_call_would_meet_stops_the_run_with_a_way_out(status, message, fields, way_out):
    failure = classified(status, message, **fields)
    assert isinstance(failure, BadInput)
    assert way_out in str(failure)
    assert message.rstrip(".") in str(failure)


@pytest.mark.parametrize(
    ("message", "fields", "wait"),
    [
        (QUOTA, gemini_quota("PerMinute"), 21),
        (f"{QUOTA} Please retry in 3.5s.", {}, 3.5),
        ("Limit on tokens per minute (TPM). Try again in 1m2s. See /settings/billing", {}, 62),
        ("Resource has been exhausted (e.g. check quota).", {}, None),
        ("Rate limit reached. Please try again in 250ms.", {}, 0.25),
        ("No deployments available for selected model, Try again in 5 seconds.", {}, 5),
    ],
)
def test_a_short_rate_limit_that_speaks_of_quota_is_not_a_spent_one(message, fields, wait):
    failure = classified(429, message, **fields)
    assert isinstance(failure, CallFailed)
    assert (failure.rate_limited, failure.retryable, failure.retry_after) == (True, True, wait)


@pytest.mark.parametrize(
    ("status", "message", "retryable"),
    [
        (400, CONTEXT.format(8192), False),
        (400, "input length and `max_tokens` exceed context limit", False),
        (400, "The prompt triggered the content management policy.", False),
        (403, "Your input was flagged by moderation", False),
        (413, "Too large", False),
        (400, "Something odd", False),
        (408, "Timeout", True),
        (500, "model not found on this replica", True),
        (529, "Overloaded", True),
    ],
)
def test_other_failures_cost_one_call_and_not_the_run(status, message, retryable):
    failure = classified(status, message)
    assert isinstance(failure, CallFailed)
    assert (failure.retryable, failure.rate_limited) == (retryable, False)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "0"}, 0),
        ({"retry-after": "2", "Retry-After-Ms": "1500"}, 1.5),
        (
            {
                "Retry-After": "Fri, 01 Jan 2027 00:01:30 GMT",
                "Date": "Fri, 01 Jan 2027 00:00:00 GMT",
            },
            90,
        ),
        ({"Retry-After": "Sat, 01 Jan 2000 00:00:00 GMT"}, 0),
        ({"Retry-After": "soon"}, None),
        ({"Retry-After": "-1"}, None),
        ({"Retry-After": "inf"}, None),
    ],
)
def test_retry_after_is_read_in_each_of_its_forms(headers, seconds):
    assert retry_after(headers) == seconds


def test_a_message_is_one_short_printable_line_with_no_part_of_a_key(monkeypatch):
    monkeypatch.setenv("ACME_API_KEY", "zzzzzzzzzzzzzzzzzzzz")
    said = str(classified(500, "\x1b[2J\n" + "a" * 228 + " " + "z" * 20 + " more" * 900))
    assert said.isprintable()
    assert len(said) < 260
    assert "z" not in said
