"""The real SmolLM2 models, downloaded on first use."""

import subprocess
import sys

import pytest

from invented_oclock.core.calls import Message, Reply, Request
from invented_oclock.core.values import AnswerType
from invented_oclock.tasks.answers.instructions import final_line_request
from tests.models.tiny_models import ask, request

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEFAULT = "HuggingFaceTB/SmolLM2-360M-Instruct"
FRANCE = "What is the capital of France?"
TRAIN = (
    "My train leaves Zürich at 8:25 AM and the walk takes 20 minutes. When should I leave home? 🚆"
)
DIALOGUE = (
    Message("system", "You are terse."),
    Message("user", "Name a month."),
    Message("assistant", "March."),
    Message("user", "Name the next one."),
)


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.mark.heavy
def test_the_135m_model_writes_what_transformers_writes_at_each_budget():
    """The texts and counts are from transformers 5.27 and torch 2.13, greedy in float32."""
    letter = (
        "Dear Hugging Face,\n\nI am here to assist you with your train journey. "
        "As a helpful AI assistant,"
    )
    paris = "The capital of France is Paris."
    at_the_boundary = [request(FRANCE, budget) for budget in (4096, 8, 7)]
    assert ask(SMALLEST, request(TRAIN, 24), Request(DIALOGUE, 24), *at_the_boundary) == [
        Reply(letter, "length", prompt_tokens=61, completion_tokens=24, cost=0.0),
        Reply("April", "stop", prompt_tokens=41, completion_tokens=2, cost=0.0),
        Reply(paris, "stop", prompt_tokens=37, completion_tokens=8, cost=0.0),
        Reply(paris, "stop", prompt_tokens=37, completion_tokens=8, cost=0.0),
        Reply(paris, "length", prompt_tokens=37, completion_tokens=7, cost=0.0),
    ]


@pytest.mark.heavy
def test_the_135m_model_gives_the_log_probabilities_that_transformers_gives():
    [reply] = ask(SMALLEST, request(FRANCE, logprobs=True))
    tokens, logprobs = zip(*reply.logprobs, strict=True)
    assert tokens == ("The", " capital", " of", " France", " is", " Paris", ".")
    expected = [-0.18495, -0.00283, -0.01406, -0.0011, -0.03514, -0.01277, -0.25391]
    assert logprobs == pytest.approx(expected, abs=1e-4)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, invented_oclock.models.local; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert not {"ctranslate2", "huggingface_hub", "numpy"} & set(loaded.split())


@pytest.mark.heavy
def test_the_default_model_keeps_to_the_reply_instructions_alone_and_in_a_batch():
    problems = {
        AnswerType.TIME: "My train leaves at 8:25 AM. The walk takes 20 minutes. When do I leave?",
        AnswerType.DATE: "My invoice is dated May 4, 2027, with terms of net 30. When is it due?",
        AnswerType.INTEGER: "My sister's wedding is on June 3, 2028. How many days are left?",
        AnswerType.MONEY: "I get 2% off an invoice for $1,200.00 if I pay today. What do I owe?",
    }
    requests = [Request(final_line_request(text, kind), 64) for kind, text in problems.items()]
    *together, alone = [*ask(DEFAULT, *requests), *ask(DEFAULT, requests[2])]
    assert sum("ANSWER:" in reply.text for reply in together) >= 3
    assert alone == together[2]
