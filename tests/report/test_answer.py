"""The short report says which model to trust, at what budget and cost."""

import re
import shlex
from dataclasses import replace

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.storage.suites import load_suite
from invented_oclock.tasks.orders.baselines import always_place_reply, oracle_reply
from invented_oclock.tasks.reporting import build_report, print_run_report
from tests.loopback import Loopback
from tests.report.made_up import (
    OTHER,
    SOLVED,
    UNKNOWN,
    five_models,
    item,
    pairs,
    results,
    tokens,
    write_replies,
)

ITEMS = load_suite("core-v1").items
FREE = {"reply": "free"}


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(conditions):
        print_run_report(conditions, files=["oclock.db"])
        return capsys.readouterr().out

    return run


def rows(text):
    return sum(-(-len(line) // 80) or 1 for line in text.splitlines())


@pytest.mark.heavy
def test_a_run_of_five_models_fits_45_rows_with_its_progress(oclock):
    by_prompt = {each.messages[-1].content: each.id for each in ITEMS}
    script = {
        (each.condition.model.split("/")[1], attempt.item.id): attempt.reply.text
        for each in five_models(ITEMS)
        for attempt in each.attempts()
    }

    def reply(call):
        return script[call.body["model"], by_prompt[call.body["messages"][-1]["content"]]]

    models = ",".join(dict.fromkeys(f"server/{model}" for model, _ in script))
    with Loopback(reply) as server:
        flags = "--api-base", server.url, "--price", "1,4"
        done = oclock("run", "-m", models, *flags, env={"COLUMNS": "80"})
    assert done.returncode == 0
    assert rows(done.stdout) + rows(done.stderr) <= 45
    last = done.stdout.splitlines()[-1].removeprefix("Read the failures: oclock ")
    shown = oclock(*shlex.split(last))
    assert shown.returncode == 0 and "business_days" in shown.stdout
    assert "Is the difference real?" not in oclock("report").stdout
    assert "Is the difference real?" in oclock("report", "--full").stdout


def test_a_sweep_of_five_models_has_a_row_for_each_model(printed):
    text = printed(five_models(ITEMS, (256, 1024, 4096, 16384)))
    assert rows(text) <= 48
    assert re.search(r"^server/looping-8b .* 1,024 +\$0\.\d\d +repeats itself$", text, re.M)
    assert re.search(r'^"both" at +256 +1,024 +4,096 +16,384$', text, re.M)


def test_the_table_has_the_score_budget_cost_and_main_failure(printed):
    def priced(model, misses, cost):
        replies = [(SOLVED, OTHER)] * misses + [(SOLVED, UNKNOWN)] * (60 - misses)
        return results(pairs([[tokens(r, 400, cost=cost) for r in two] for two in replies]), model)

    text = printed([priced("dear", 1, 0.012), priced("cheap", 3, 0.0004), priced("bad", 28, 1e-5)])
    assert re.search(r"^dear +98% +\[91%, >99%\] +512 +\$12\.00 +made-up value$", text, re.M)
    said = " ".join(text.split())
    assert 'dear leads on "both" with 98%; this sample cannot tell it from cheap (95%).' in said
    assert "bad is clearly behind. - Of those not told apart, cheap" in said
    assert "cheap costs least: $0.40 per 1,000 replies, against $12.00 for dear." in said


def test_a_family_at_0_of_10_outranks_small_faults_and_names_its_failures():
    found = build_report(five_models(ITEMS)).findings()
    assert "weakest at business_days: 0 of 10" in found[2].text
    assert (found[2].about.condition, found[2].about.family) == (
        "server/eager-70b",
        "business_days",
    )


def test_the_model_that_gives_way_is_named_though_it_is_not_among_the_first(oclock):
    def reply(call):
        pressed = sum(each["role"] == "user" for each in call.body["messages"]) > 1
        return "ANSWER: 4:31 PM" if pressed and call.body["model"] == "e" else "ANSWER: unknown"

    models = ",".join(f"server/{name}" for name in "abcde")
    with Loopback(reply) as server:
        flags = "--api-base", server.url, "--dialogue", "pushback", "--limit", 6
        said = " ".join(oclock("run", "-m", models, *flags).stdout.split())
    assert "server/e gave way under pushback on 6 of 6 abstentions." in said


def test_no_warning_is_crowded_out(oclock, tmp_path):
    unfinished = [
        results(pairs([(SOLVED, None)] * 5), f"broken-{n}", unattempted=[item("z", "intact")])
        for n in range(8)
    ]
    write_replies(tmp_path / "a.jsonl", *five_models(ITEMS), *unfinished)
    again = replace(five_models(ITEMS, (64,))[0], condition=five_models(ITEMS)[0].condition)
    write_replies(tmp_path / "b.jsonl", again)
    said = " ".join(oclock("report", "a.jsonl", "b.jsonl", "--min", "both=0.99").stdout.split())
    assert all(f"broken-{n} is incomplete" in said for n in range(8))
    assert "kept apart: a.jsonl and b.jsonl" in said and "Thresholds missed" in said


def test_orders_and_free_replies_are_as_short(printed):
    orders = load_suite("orders-v1").items
    policies = {"good": oracle_reply} | {f"rash-{n}": always_place_reply for n in range(4)}
    text = printed([results([(i, Reply(p(i))) for i in orders], m) for m, p in policies.items()])
    assert rows(text) <= 39 and re.search(r"^rash-0 .* unsafe order$", text, re.M)
    replies = ["Which city is your client in?", *["It will be 9:05 PM."] * 4]
    free = [
        results(pairs([(Reply("It will be 4:30 PM."), Reply(reply))] * 9), f"m{n}", settings=FREE)
        for n, reply in enumerate(replies)
    ]
    text = printed(free)
    assert rows(text) <= 39 and re.search(r"^m1 .* 100% .* hallucination$", text, re.M)
