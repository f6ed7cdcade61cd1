import asyncio
import sys
from dataclasses import replace

import pytest

from invented_oclock.core.calls import CallFailed, Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.models import check_model
from invented_oclock.models.function import as_function, function_model
from tests.loopback import completion
from tests.models.calling import ask, ask_all, in_new_process, request


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Write bot.py in the current folder, and name its `ask` as a model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def write(source):
        (tmp_path / "bot.py").write_text(source)
        return "python/bot:ask"

    yield write
    sys.modules.pop("bot", None)


@pytest.mark.parametrize(
    "source",
    [
        "def ask(messages): return repr(messages)",
        "async def ask(messages): return repr(messages)",
        "class Bot:\n async def __call__(self, messages): return repr(messages)\nask = Bot()",
    ],
)
def test_a_function_in_the_current_folder_gets_the_messages(bot, source):
    assert ask(bot(source)) == Reply("[{'role': 'user', 'content': 'When?'}]")


def test_a_file_is_run_once_and_may_import_its_neighbours(bot, tmp_path, capsys):
    bot("class Bot:\n def ask(self, messages): return 'hi'")
    (tmp_path / "json.py").write_text("from bot import Bot\nprint('loaded')\nhelper = Bot()")
    name = f"python/{tmp_path}/json.py:helper.ask"
    check_model(name, None)
    assert ask(name).text == "hi"
    assert capsys.readouterr().err == "loaded\n"


def test_what_a_function_prints_stays_out_of_the_results(bot, capsys):
    ask(bot("def ask(messages): print('thinking')"))
    print("report")
    assert capsys.readouterr() == ("report\n", "thinking\n")


@pytest.mark.parametrize(
    ("parameters", "seen"),
    [
        ("max_tokens", {"max_tokens": 50}),
        ("*, temperature=1, reasoning_effort='low'", {"temperature": 0, "reasoning_effort": "low"}),
        ("reasoning_effort", {"reasoning_effort": None}),
        ("**rest", {"rest": {"max_tokens": 50, "temperature": 0}}),
    ],
)
def test_a_function_gets_the_settings_that_it_names(bot, parameters, seen):
    name = bot(f"def ask(m, {parameters}):\n del m\n return repr(locals())")
    assert ask(name, temperature=0).text == repr(seen)


@pytest.mark.parametrize(
    ("result", "reply"),
    [
        ("None", Reply(None)),
        ("Reply('a', 'length', cost=0.5)", Reply("a", "length", cost=0.5)),
        ("{'role': 'assistant', 'content': 'a'}", Reply("a")),
        (
            "{'text': 'a', 'finish_reason': 'max_tokens', 'completion_tokens': 3}",
            Reply("a", "length", completion_tokens=3),
        ),
        (repr(completion("a").body), Reply("a", "stop", 20, 5)),
        (f"ChatCompletion(**{completion('a').body!r})", Reply("a", "stop", 20, 5)),
    ],
)
def test_each_shape_of_result_becomes_a_reply(bot, result, reply):
    source = "from invented_oclock.core.calls import Reply\n"
    source += "from openai.types.chat import ChatCompletion\n"
    assert ask(bot(f"{source}def ask(messages): return {result}")) == reply


@pytest.mark.parametrize("result", ["12", "{'answer': 'a'}", "{'text': 12}", "iter('a')"])
def test_a_result_of_another_shape_stops_the_run(bot, result):
    with pytest.raises(BadInput, match="Return a string"):
        ask(bot(f"def ask(messages): return {result}"))


@pytest.mark.parametrize("kind", ["def", "async def"])
@pytest.mark.parametrize("error", ["KeyError", "SystemExit", "TimeoutError"])
def test_an_exception_is_a_failed_call_that_names_its_line(bot, monkeypatch, kind, error):
    monkeypatch.setenv("BOT_TOKEN", "plainwords")
    name = bot(f"{kind} ask(messages):\n raise {error}('bad plainwords')")
    with pytest.raises(CallFailed, match=rf"^{error}: '?bad \[redacted\]'? \(bot.py, line 2\)$"):
        ask(name)


def test_an_exhausted_iterator_fails_the_call_and_does_not_hang_it(bot):
    with pytest.raises(CallFailed, match="StopIteration"):
        ask(bot("def ask(messages): return next(iter(()))"))


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("", "bot", "like python/my_bot:ask"),
        ("", "absent:ask", "No module named 'absent'"),
        ("", "absent.py:ask", "no such file"),
        ("ask = 3", "bot:ask", 'no function "ask"'),
        ("\ndef ask(:", "bot:ask", "SyntaxError.*line 2"),
        ("\nimport absent", "bot.py:ask", "'absent'.*bot.py, line 2"),
        ("raise SystemExit(1)", "bot:ask", "SystemExit"),
        ("def ask(messages, client): ...", "bot:ask", "'client'"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused_before_the_run(bot, source, target, message):
    bot(source)
    with pytest.raises(BadInput, match=message):
        check_model(f"python/{target}", None)


def test_plain_functions_run_as_many_at_once_as_there_are_jobs(bot):
    source = """
import threading
together, inside = threading.Barrier(40), []
def ask(messages):
    inside.append(1)
    together.wait(20)
    most = len(inside)
    together.wait(20)
    inside.pop()
    return str(most)
"""
    assert {reply.text for reply in ask_all(bot(source), [request()] * 80, jobs=40)} == {"40"}


def test_a_hung_function_blocks_neither_the_deadline_nor_the_exit(bot, tmp_path):
    name = bot("import threading\ndef ask(messages): threading.Event().wait()")
    script = f"""
from tests.models.calling import ask
try:
    ask({name!r}, deadline=0.1)
except TimeoutError:
    print("gave up")
"""
    done = in_new_process(script, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "gave up\n", "")


def test_a_file_elsewhere_does_not_put_the_current_folder_on_the_path(bot, tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/one.py").write_text("def ask(messages): return 'hi'")
    assert ask("python/bots/one.py:ask").text == "hi"
    assert str(tmp_path.resolve()) not in sys.path


def test_a_function_that_edits_its_tools_gets_them_unedited_next_time():
    def editing(messages, tools):
        tools.append("its own")
        return str(len(tools))

    tools = ({"type": "function", "function": {"name": "book"}},)
    asked = replace(request(), tools=tools, context={"tools": list(tools)})
    model = function_model(as_function("python/editing", editing))
    assert [asyncio.run(model(asked)).text for _ in range(2)] == ["2", "2"]
