import os
from collections import Counter
from pathlib import Path

import pytest

from invented_oclock import models
from tests.loopback import completion
from tests.runner.runs import attempts, conditions, replied, start, untimed
from tests.runner.suites import answer, asked, make_suite


def report(here, *paths):
    done = here("report", *paths, "--format", "json")
    return done.returncode, untimed(done.stdout)["conditions"]


def test_a_run_asks_each_item_once_and_leaves_one_file(here, ask, server):
    done = ask()
    assert done.returncode == 0
    assert "server/m" in done.stdout
    assert "12 of 12 calls" in done.stderr
    assert len(server.calls) == len(replied()) == 12
    assert all(each.reply.seconds > 0 and each.reply.cost is None for each in attempts())
    assert sorted(path.name for path in Path().iterdir()) == ["oclock.db", "suite.jsonl"]
    labels = report(here, "oclock.db")[1][0]["labels"]
    assert +Counter(labels) == {"solved": 4, "unknown": 4, "wrong": 2, "invented": 2}


def test_running_again_asks_nothing_and_prints_the_same_report(ask, server):
    assert ask().stdout == ask().stdout
    assert len(server.calls) == 12


def test_only_the_settings_that_were_given_are_sent_and_stored(ask, server):
    Path("system.txt").write_text("Be brief.\n")
    ask("--limit", 1, "--temperature", "default")
    ask("--limit", 1, "--temperature", 0, "--reasoning-effort", "low", "--system", "system.txt")
    plain, other = server.calls[0].body, server.calls[-1].body
    assert (plain["max_tokens"], "temperature" in plain) == (4096, False)
    assert (other["temperature"], other["reasoning_effort"]) == (0, "low")
    assert other["messages"][0] == {"role": "system", "content": "Be brief."}
    assert [each.settings for each in conditions()] == [
        {"endpoint": server.url},
        {
            "endpoint": server.url,
            "temperature": 0,
            "reasoning_effort": "low",
            "system": "Be brief.",
        },
    ]
    assert len(server.calls) == 4


def test_more_scenarios_or_repeats_extend_a_condition_and_reuse_its_replies(here, ask, server):
    ask("--limit", 2)
    ask("--limit", 4)
    assert len(server.calls) == 8
    ask("--limit", 1, "--repeats", 3)
    assert len(server.calls) == len(attempts()) == 12
    code, (condition,) = report(here, "oclock.db")
    assert (code, condition["complete"]) == (0, True)


def test_a_run_reports_what_it_selected_and_not_all_that_the_file_holds(ask):
    small = ask("--limit", 2).stdout
    assert ask().stdout != small
    assert ask("--limit", 2).stdout == small


def test_models_and_budgets_form_a_sweep(ask, server):
    assert ask("-m", "baseline/oracle", "--max-tokens", "64,16", "--name", "lab").returncode == 0
    assert [(each.model, each.max_tokens) for each in conditions()] == [
        ("server/m", 16),
        ("server/m", 64),
        ("baseline/oracle", 16),
        ("baseline/oracle", 64),
    ]
    assert Counter(call.body["max_tokens"] for call in server.calls) == {16: 12, 64: 12}


def test_a_derived_sweep_asks_once_and_has_the_labels_of_an_asked_one(here, ask, server):
    def counting(call):
        needed, budget = 50 * (1 + int(asked(call)[0])), call.body["max_tokens"]
        if needed > budget:
            return completion("So far", finish_reason="length", completion_tokens=budget)
        return completion(answer(call), completion_tokens=needed)

    server.handler = counting
    ask("--max-tokens", "100,199,250", "--derive", "-o", "derived.db")
    assert [call.body["max_tokens"] for call in server.calls] == [250] * 12
    ask("--max-tokens", "100,199,250", "-o", "asked.db")
    derived, direct = report(here, "derived.db")[1], report(here, "asked.db")[1]
    assert [each["derived"] for each in derived] == [True, True, False]
    assert [each["labels"]["capped"] for each in derived] == [8, 6, 2]
    assert [each["metrics"] for each in derived] == [each["metrics"] for each in direct]


def test_a_budget_is_not_derived_without_token_counts(ask, server):
    server.handler = completion(completion_tokens=None)
    done = ask("--max-tokens", "10,100", "--derive")
    assert done.returncode == 3
    assert "no token count" in done.stderr


def test_some_shards_are_incomplete_and_all_of_them_equal_the_whole(here, ask, server):
    for index in (1, 2, 3):
        assert ask("--shard", f"{index}/3", "-o", f"{index}.db").returncode == 0
    assert len(server.calls) == 12
    code, (condition,) = report(here, "1.db", "2.db")
    assert (code, condition["complete"]) == (3, False)
    ask("-o", "whole.db")
    assert report(here, "3.db", "1.db", "2.db", "1.db") == report(here, "whole.db")


def test_a_name_lets_replies_from_two_addresses_combine(here, ask, server):
    ask("--name", "lab", "--shard", "1/2")
    ask("--name", "lab", "--shard", "2/2", "--api-base", f"{server.root}/other/v1")
    assert [each.settings for each in conditions()] == [{"name": "lab"}]
    assert report(here, "oclock.db")[0] == 0


def test_a_users_function_is_a_model(here, monkeypatch):
    Path("runner_model.py").write_text("def reply(messages):\n    return 'ANSWER: unknown'\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert here("run", "suite.jsonl", "-m", "python/runner_model:reply").returncode == 0
    assert {each.reply.text for each in attempts()} == {"ANSWER: unknown"}


def test_with_no_model_the_run_is_a_short_demonstration(here, monkeypatch):
    monkeypatch.setattr(models, "DEFAULT_MODEL", "baseline/oracle")
    done = here("run", make_suite(Path("large.jsonl"), 20))
    assert "demonstration" in done.stdout
    assert "oclock run -m " in done.stdout
    assert (len(attempts()), conditions()[0].max_tokens) == (24, 256)
    here("run", "large.jsonl", "--limit", 1, "--max-tokens", 9, "-o", "other.db")
    assert (len(attempts("other.db")), conditions("other.db")[0].max_tokens) == (2, 9)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-m baseline/psychic", "baseline/psychic"),
        ("--max-tokens 0", "--max-tokens"),
        ("--max-tokens 4,096", "thousands separator"),
        ("--max-tokens ,", "--max-tokens"),
        ("--shard 0/2", "--shard"),
        ("--shard 3/2", "--shard"),
        ("--shard 7/7", "more shards than scenarios"),
        ("--family tides", "leave_by"),
        ("--limit 0", "--limit"),
        ("--jobs 0", "--jobs"),
        ("--temperature nan", "--temperature"),
        ("--timeout 0", "--timeout"),
        ("--max-cost inf", "--max-cost"),
        ("--max-cost 1", "price of server/m is not known"),
        ("--price 1", "IN,OUT"),
        ("--price 1,-2", "--price"),
        ("--system missing.txt", "missing.txt"),
        ("--name=", "--name"),
        ("--api-base localhost:8000", "http://"),
        ("-o .", "folder"),
        ("-o suite.jsonl", "not a run file"),
        ("-o suite.jsonl/run.db", "cannot write"),
    ],
)
def test_bad_usage_is_refused_before_any_call_and_leaves_no_file(ask, server, flags, message):
    done = ask(*flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not server.calls
    assert [path.name for path in Path().iterdir()] == ["suite.jsonl"]


@pytest.mark.parametrize("flags", ["--api-base http://127.0.0.1:9/v1", "--price 1,2"])
def test_a_flag_that_applies_to_no_model_is_refused(here, flags):
    done = here("run", "suite.jsonl", "-m", "baseline/oracle", *flags.split())
    assert done.returncode == 2
    assert flags.split()[0] in done.stderr


def test_a_run_on_a_server_imports_no_heavy_library(oclock, server, tmp_path):
    flags = make_suite(tmp_path / "suite.jsonl", 6), "-m", "server/m", "--api-base", server.url
    done = oclock("run", *flags, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "aiohttp" in imported) == (0, True)
    assert not imported & {"pandas", "scipy", "litellm", "matplotlib", "ctranslate2"}
    tasks = ("tasks.free", "tasks.orders", "tasks.calendar", "tasks.python_tool.running")
    unused = (*tasks, "grader.free", "check", "scenarios", "solvers")
    assert not imported & {f"invented_oclock.{name}" for name in unused}


def test_progress_is_a_bar_on_a_terminal(server, tmp_path):
    server.handler = completion().after(0.2)
    screen, terminal = os.openpty()
    flags = make_suite(tmp_path / "suite.jsonl", 6), "-m", "server/m", "--api-base", server.url
    env = {"TERM": "xterm", "COLUMNS": "100"}
    stdout, _ = start(tmp_path, *flags, env=env, stderr=terminal).communicate()
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert "━" in shown
    assert "/12" in shown
    assert "\x1b" not in stdout
