"""What providers send, and whose fault it is: through `server/`, and through the real LiteLLM."""

import pytest

from invented_oclock.core.calls import CallFailed
from invented_oclock.core.endings import SIGNS, Cause, cause_of_ending, cause_of_error
from invented_oclock.core.errors import BadInput
from tests.loopback import Loopback, Response, completion, error
from tests.models import wires
from tests.models.booking import TOOL
from tests.models.calling import ask
from tests.models.wires import with_choice, with_usage

pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")
OPENAI, ROUTER = "openai/gpt-4o-mini", "openrouter/openai/gpt-4o-mini"
CLAUDE, GEMINI = "anthropic/claude-haiku-4-5", "gemini/gemini-2.5-flash"
BEDROCK, RESPONSES = "bedrock/converse/amazon.nova-lite-v1:0", "openai/gpt-5-pro"
every_route = pytest.mark.parametrize(
    "name",
    [
        "server/m",
        *(pytest.param(each, marks=pytest.mark.heavy) for each in (OPENAI, ROUTER, "xai/grok-4")),
    ],
)
SGLANG = "Requested token count exceeds the model's maximum context length of {} tokens."
NO_ROOM = "Could not finish the message because max_tokens or model output limit was reached."
UNPARSED = """error parsing tool call: raw='{"title": "safety talk', err=unexpected end of JSON"""


@pytest.fixture(scope="module")
def running():
    with Loopback() as server:
        yield server


@pytest.fixture
def send(running, monkeypatch):
    for provider in ("OPENAI", "OPENROUTER", "XAI", "ANTHROPIC", "GEMINI", "GROQ"):
        monkeypatch.setenv(f"{provider}_API_KEY", "plainwords")
    # With keys of its own and a region, the AWS client looks nowhere else for either.
    for variable in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(variable, "plainwords")
    monkeypatch.setenv("AWS_REGION_NAME", "us-east-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")

    def reply_to(name, response, **settings):
        running.handler = lambda call: Response({}) if "/api/show" in call.path else response
        return ask(name, running.root, **settings)

    return reply_to


def failure_of(send, name, response, **settings):
    with pytest.raises(CallFailed) as failure:
        send(name, response, **settings)
    return cause_of_error(str(failure.value)), failure.value


def test_the_table_gives_a_source_for_each_sign_and_no_reason_two_causes():
    for sign in SIGNS:
        assert sign.source
        assert all(cause_of_ending(each) is sign.cause for each in sign.reasons.split())


PROVIDERS_FAILURES = {
    "filter": (completion("AN", finish_reason="content_filter"), Cause.FILTER, False),
    "Gemini's filter": (completion(None, finish_reason="SAFETY"), Cause.FILTER, False),
    "guardrail": (completion("No.", finish_reason="guardrail_intervened"), Cause.FILTER, False),
    "native filter": (
        with_choice(message={"content": ""}, finish_reason="stop", native_finish_reason="SPII"),
        Cause.FILTER,
        False,
    ),
    "filter as 400": (error(400, "Not allowed", code="content_filter"), Cause.FILTER, False),
    "filter in a 200": (error(200, "Your input was flagged", code=403), Cause.FILTER, False),
    "empty envelope": (with_choice(message={}, finish_reason=None), Cause.EMPTY, True),
    "empty text": (completion("", finish_reason=None), Cause.EMPTY, True),
    "abort": (completion("AN", finish_reason="abort"), Cause.BROKE_OFF, True),
    "SGLang": (error(400, SGLANG.format(8192)), Cause.CONTEXT, False),
    "Mistral": (completion("So", finish_reason="model_length"), Cause.CONTEXT, False),
    "llama.cpp's context": (
        completion("So", finish_reason="length", prompt_tokens=490, completion_tokens=22),
        Cause.CONTEXT,
        False,
    ),
    "llama.cpp's slots": (
        error(500, "Context size has been exceeded.", code=500),
        Cause.SHARED_CONTEXT,
        True,
    ),
    "429 in a 200": (error(200, "Slow down", code=429), Cause.RATE_LIMIT, True),
    "429 in a choice": (
        with_choice(message={"content": ""}, error={"code": 429, "message": "Slow down"}),
        Cause.RATE_LIMIT,
        True,
    ),
}


@every_route
@pytest.mark.parametrize("case", PROVIDERS_FAILURES)
def test_a_providers_failure_is_an_error_with_its_cause(send, name, case):
    response, expected, retryable = PROVIDERS_FAILURES[case]
    cause, failure = failure_of(send, name, response)
    assert (cause, failure.retryable) == (expected, retryable)
    assert failure.rate_limited == (expected is Cause.RATE_LIMIT)


@every_route
def test_what_came_before_a_filter_is_kept(send, name):
    paid = failure_of(send, name, completion("AN", finish_reason="content_filter"))[1].paid
    assert (paid.text, paid.prompt_tokens, paid.completion_tokens) == ("AN", 20, 5)


@every_route
@pytest.mark.parametrize(
    ("response", "way_out"),
    [
        (error(200, "Add credit", code=402), "quota is spent"),
        (error(400, SGLANG.format(50)), "Lower"),
    ],
)
def test_what_every_call_would_meet_stops_the_run(send, name, response, way_out):
    with pytest.raises(BadInput, match=way_out):
        send(name, response)


@every_route
@pytest.mark.parametrize(
    ("response", "text", "ending"),
    [
        (completion(None, refusal="I can't help."), "I can't help.", "stop"),
        (with_choice(text="ANSWER: 1", finish_reason="stop"), "ANSWER: 1", "stop"),
        (with_choice(delta={"content": "ANSWER: 1"}, finish_reason="stop"), "ANSWER: 1", "stop"),
        (completion("So", finish_reason="length"), "So", "length"),
        (completion(None, finish_reason=None, completion_tokens=50), "", "length"),
        (error(400, NO_ROOM), "", "length"),
    ],
    ids=["refusal", "text", "delta", "cut", "all spent on thinking", "no room, as a 400"],
)
def test_what_the_model_did_is_a_reply(send, name, response, text, ending):
    reply = send(name, response)
    assert (reply.text or "", reply.finish_reason) == (text, ending)


@every_route
def test_no_room_as_a_400_has_no_counts_and_no_cost(send, name):
    reply = send(name, error(400, NO_ROOM))
    assert (reply.prompt_tokens, reply.completion_tokens, reply.cost) == (None, None, None)


def test_a_cost_that_no_sum_could_hold_is_unknown(send):
    assert send("server/m", with_usage(cost=1e308)).cost is None


LLAMA = "Failed to parse input at pos 13: <tool_call>"
GROQ = {"message": "Failed to call", "code": "tool_use_failed", "failed_generation": "book{a"}


@pytest.mark.parametrize(
    ("name", "response", "written"),
    [
        ("server/m", error(500, UNPARSED), '{"title": "safety talk'),
        ("server/m", Response({"error": GROQ}, 400), "book{a"),
        ("server/m", error(500, LLAMA), LLAMA),
        (OPENAI, error(500, UNPARSED), '{"title": "safety talk'),
        ("ollama_chat/tiny", Response({"error": UNPARSED}, 500), '{"title": "safety talk'),
        ("groq/llama-3.3-70b-versatile", Response({"error": GROQ}, 400), "book{a"),
        (GEMINI, wires.gemini(None, "MALFORMED_FUNCTION_CALL"), ""),
    ],
)
def test_a_call_that_the_server_could_not_parse_is_the_models(send, name, response, written):
    reply = send(name, response, tools=(TOOL,))
    assert (reply.text, reply.finish_reason) == (None, "malformed_function_call")
    assert [(call.name, call.arguments) for call in reply.tool_calls] == [("book", written)]


@every_route
@pytest.mark.parametrize(
    ("usage", "counts"),
    [
        ({"total_tokens": 3220}, (3020, 3000, False)),
        (
            {"total_tokens": 3220, "completion_tokens_details": {"reasoning_tokens": 3000}},
            (3020, 3000, True),
        ),
        (
            {"total_tokens": 220, "completion_tokens_details": {"reasoning_tokens": 9}},
            (20, 9, False),
        ),
    ],
    ids=["only in the total", "beside the completion", "within it"],
)
def test_thinking_is_counted_wherever_it_shows(send, name, usage, counts):
    reply = send(name, with_usage(prompt_tokens=200, completion_tokens=20, **usage))
    assert (reply.completion_tokens, reply.reasoning_tokens, reply.reasoning_apart) == counts
    assert reply.cost is None or reply.cost >= counts[0] * 0.6e-6


@every_route
@pytest.mark.parametrize(
    ("reported", "cost"),
    [
        ({"cost": 0, "cost_details": {"upstream_inference_cost": 2}}, 2),
        ({"cost": 0.1, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}}, 2.1),
        ({"cost": 2, "is_byok": False, "cost_details": {"upstream_inference_cost": 2}}, 2),
        ({"cost_in_usd_ticks": 5 * 10**9}, 0.5),
    ],
)
def test_a_reported_cost_counts_once_and_in_full(send, name, reported, cost):
    counts = {"prompt_tokens": 200, "completion_tokens": 20, "total_tokens": 220}
    assert send(name, with_usage(**counts, **reported)).cost == pytest.approx(cost)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "response", "cause"),
    [
        (GEMINI, wires.gemini(None, "SAFETY"), Cause.FILTER),
        (GEMINI, wires.gemini("AN", "RECITATION"), Cause.FILTER),
        (GEMINI, wires.gemini(None, "OTHER"), Cause.FILTER),
        (GEMINI, Response({"promptFeedback": {"blockReason": "OTHER"}}), Cause.FILTER),
        (CLAUDE, wires.anthropic(None, "refusal"), Cause.FILTER),
        (CLAUDE, wires.anthropic(reason="model_context_window_exceeded"), Cause.CONTEXT),
        (BEDROCK, wires.bedrock("Blocked.", "guardrail_intervened"), Cause.FILTER),
        (RESPONSES, wires.responses("AN", "content_filter"), Cause.FILTER),
        (RESPONSES, wires.responses(None, "content_filter"), Cause.FILTER),
    ],
)
def test_a_failure_in_a_providers_own_format(send, name, response, cause):
    assert failure_of(send, name, response)[0] is cause


@pytest.mark.parametrize(
    ("response", "text", "ending"),
    [
        (wires.responses(), "ANSWER: 9:05", "stop"),
        (wires.responses("I can't help.", kind="refusal"), "I can't help.", "stop"),
        (wires.responses(None, "max_output_tokens"), "", "length"),
    ],
)
def test_counts_and_cost_survive_the_responses_api(send, running, response, text, ending):
    reply = send(RESPONSES, response)
    assert running.calls[-1].path.endswith("/responses")
    assert (reply.text or "", reply.finish_reason) == (text, ending)
    assert (reply.prompt_tokens, reply.completion_tokens, reply.reasoning_tokens) == (20, 37, 30)
    assert reply.cost == pytest.approx(20 * 15e-6 + 37 * 120e-6)


@pytest.mark.parametrize(
    ("name", "tools"), [("openai/gpt-5.1-codex", ()), ("openai/gpt-5.4", (TOOL,))]
)
def test_they_survive_for_other_models_that_are_sent_there(send, running, name, tools):
    reply = send(name, wires.responses(), tools=tools, reasoning_effort="low")
    assert running.calls[-1].path.endswith("/responses")
    assert (reply.prompt_tokens, reply.completion_tokens, reply.reasoning_tokens) == (20, 37, 30)
    assert reply.cost


@pytest.mark.heavy
def test_counts_and_cost_survive_bedrock(send):
    reply = send(BEDROCK, wires.bedrock())
    assert (reply.text, reply.prompt_tokens, reply.completion_tokens) == ("ANSWER: 9:05", 20, 7)
    assert reply.cost
