"""Tools, log probabilities and kept openings in local/."""

import asyncio
import json
from dataclasses import replace

import ctranslate2
import pytest

from invented_oclock.core.calls import Message, Reply, Request, ToolCall
from invented_oclock.core.errors import BadInput
from invented_oclock.models.local import open_local
from invented_oclock.models.local.batching import Batcher, Generation
from invented_oclock.models.local.cache import find
from invented_oclock.models.local.chat import Chat
from invented_oclock.models.local.tools import ToolStyle, split_calls
from tests.models.booking import TOOL, WRITTEN, with_results
from tests.models.tiny_models import PROMPTS, WORDS, ask, request, write_model

SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
CALL = f'{{"name": "book", "arguments": {WRITTEN}}}'
LLAMA_CALL = CALL.replace("arguments", "parameters")
BOOK = ("book", WRITTEN)
TAKES_TOOLS = (
    "{% if tools %}{{ tools | tojson }}{% endif %}"
    "{% for m in messages %}|{{ m.role }}:{{ m.content }}"
    "{% for c in m.tool_calls %}MARK{{ c.function | tojson }}{% endfor %}{% endfor %}"
)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("OCLOCK_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("style", "output", "text", "calls"),
    [
        ("HERMES", f"On it.\n<tool_call>\n{CALL}\n</tool_call>", "On it.", [BOOK]),
        ("HERMES", f"<tool_call>{CALL}</tool_call>\n<tool_call>{CALL}", "", [BOOK, BOOK]),
        ("HERMES", f"<tool_call>{CALL}}}</tool_call>", "", [BOOK]),
        ("HERMES", '<tool_call>{"name": "book", "arguments": {"ti', "", [("book", '{"ti')]),
        ("HERMES", "<tool_call>book(9)</tool_call>", "", [("", "book(9)")]),
        ("HERMES", f"<think><tool_call>{CALL}</tool_call></think>When?", None, []),
        ("HERMES", f"<think><tool_call>{CALL}", None, []),
        ("HERMES", " When? ", None, []),
        ("SMOLLM", f"<tool_call>[\n{CALL},\n{CALL}\n]</tool_call>", "", [BOOK, BOOK]),
        ("SMOLLM", "When?<tool_call>[]</tool_call>", "When?", []),
        ("LLAMA", LLAMA_CALL, "", [BOOK]),
        ("LLAMA", f"<|python_tag|>{LLAMA_CALL}; {LLAMA_CALL}", "", [BOOK, BOOK]),
        ("LLAMA", '{"answer": "9:05"}', None, []),
    ],
)
def test_calls_are_taken_out_of_what_the_model_wrote(style, output, text, calls):
    said, made = split_calls(ToolStyle[style], output, turn=1)
    assert said == (output if text is None else text)
    assert [(call.name, call.arguments) for call in made] == calls
    assert len({call.id for call in made}) == len(calls)


@pytest.mark.parametrize(
    ("mark", "turns"),
    [
        ("<tool_call>", f"|assistant:<tool_call>{CALL}<tool_call>{CALL}"),
        ("ipython", f"|assistant:ipython{CALL}|assistant:ipython{CALL}"),
    ],
)
@pytest.mark.parametrize("named", [False, True])
def test_a_template_that_takes_tools_gets_them_and_arguments_as_objects(
    tmp_path, mark, turns, named
):
    template = TAKES_TOOLS.replace("MARK", mark)
    choices = [{"name": "default", "template": "w2 w3"}, {"name": "tool_use", "template": template}]
    chat = Chat(find(str(write_model(tmp_path, template=choices if named else template))), 200)
    reply = Reply("", tool_calls=(ToolCall("a", *BOOK), ToolCall("b", *BOOK)))
    messages = with_results(request("Go"), reply).messages
    expected = f"{json.dumps([TOOL])}|user:Go{turns}|tool:saved|tool:saved"
    assert chat._render(messages, (TOOL,)) == expected


@pytest.mark.parametrize("mark", [None, "[TOOL_CALLS]", "<tool_call><function="])
def test_a_model_whose_calls_cannot_be_read_is_refused_tools(tmp_path, mark):
    settings = {"template": TAKES_TOOLS.replace("MARK", mark)} if mark else {}
    with pytest.raises(BadInput, match="cannot run tools with this model's chat template"):
        ask(write_model(tmp_path / "model", **settings), request(tools=(TOOL,)))


def test_smollm_makes_a_round_with_the_system_prompt_unchanged(monkeypatch):
    chat, prompts = Chat(find(SMOLLM), 49152), []
    tokens = chat._tokens(f"<tool_call>[{CALL}]</tool_call><|im_end|>")

    async def generate(self, job):
        prompts.append(chat.decode(job.prompt))
        return Generation(tokens[: job.budget])

    monkeypatch.setattr(Batcher, "generate", generate)
    monkeypatch.delenv("OCLOCK_CACHE")
    first = Request((Message("system", "Be {brief}.\n"), Message("user", "Go")), 99, tools=(TOOL,))
    whole, cut = ask(SMOLLM, first, replace(first, max_tokens=len(tokens) - 9))
    assert (whole.text, whole.finish_reason, cut.finish_reason) == ("", "tool_calls", "length")
    assert [(call.name, call.arguments) for call in whole.tool_calls] == [BOOK]
    second = chat.decode(chat.encode(with_results(first, whole).messages, first.tools))
    assert f"<tools>{json.dumps([TOOL])}</tools>" in prompts[0]
    assert "\n\nBe {brief}.\n<|im_end|>\n<|im_start|>user\nGo<|im_end|>" in prompts[0]
    assert second == (
        f"{prompts[0]}<tool_call>[{CALL}]</tool_call><|im_end|>\n"
        "<|im_start|>user\n<tool_response>saved</tool_response><|im_end|>\n<|im_start|>assistant\n"
    )


def test_tokens_spell_the_text_even_where_they_split_a_character():
    chat = Chat(find(SMOLLM), 49152)
    tokens = chat._tokens("Zürich 🚆")
    assert "".join(chat.spell(tokens)) == "Zürich 🚆"
    assert "".join(chat.spell(tokens[:-1])) == "Zürich \ufffd"


@pytest.mark.parametrize("temperature", [None, 1e-3])
def test_log_probabilities_are_those_of_transformers_in_a_batch_too(tmp_path, temperature):
    """The figures are from transformers in float32."""
    folder = write_model(tmp_path / "model", eos_token_id=[0, 126])
    settings = {"temperature": temperature, "logprobs": True}
    short, long, plain = ask(
        folder, request(**settings), request(PROMPTS[1], 3, **settings), request()
    )
    assert [token for token, _ in short.logprobs] == ["w10", " w7", " w146"]
    assert [p for _, p in short.logprobs] == pytest.approx([-2.6044, -2.67615, -2.05981], abs=1e-4)
    assert [p for _, p in long.logprobs] == pytest.approx([-1.56198, -1.43381, -1.85696], abs=1e-4)
    assert plain == replace(short, logprobs=None)


def test_two_long_system_prompts_are_kept_and_change_no_reply(tmp_path, monkeypatch):
    folder, kept = write_model(tmp_path / "model"), []

    class Watched(ctranslate2.Generator):
        def generate_batch(self, prompts, **options):
            kept.append(len(options["static_prompt"]) * options["cache_static_prompt"])
            return super().generate_batch(prompts, **options)

    def after(words, prompt):
        system = Message("system", " ".join(WORDS[3 : 3 + words]))
        return Request((system, Message("user", prompt)), 8, logprobs=True)

    async def in_turn(batches):
        async with open_local(str(folder)) as model:
            return [r for batch in batches for r in await asyncio.gather(*map(model, batch))]

    batches = [[after(words, prompt) for prompt in PROMPTS] for words in (70, 80, 70, 90)]
    monkeypatch.setattr(ctranslate2, "Generator", Watched)
    cached = asyncio.run(in_turn(batches))
    assert kept == [72, 82, 72, 0]
    monkeypatch.setattr("invented_oclock.models.local.batching._MOST_KEPT", 0)
    for one, other in zip(cached, asyncio.run(in_turn(batches)), strict=True):
        assert one.text == other.text
        assert [p for _, p in one.logprobs] == pytest.approx(
            [p for _, p in other.logprobs], abs=1e-5
        )
