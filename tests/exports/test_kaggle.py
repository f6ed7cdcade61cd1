import json

import pytest
from pytest import approx

from invented_oclock.storage.suites import load_suite
from invented_oclock.tasks.orders.reading import REPAIR_PROMPT
from tests.exports import scripts
from tests.exports.scripts import REFUSED, harness, items, scripted, write_items
from tests.loopback import Loopback, server_error

pytestmark = pytest.mark.heavy


@pytest.fixture
def kaggle(tmp_path):
    """Runs a task file. Gives the score in Kaggle's run file, the calls and the output."""
    python = harness("OCLOCK_TEST_KAGGLE_PYTHON", tmp_path)

    def run(task, script):
        with Loopback(script) as server:
            done = python(
                task, MODEL_PROXY_URL=server.root, MODEL_PROXY_API_KEY="k", LLM_DEFAULT="m"
            )
        output = done.stdout + done.stderr
        stored = list(tmp_path.glob(f"{task.stem}*.run.json"))
        assert len(stored) == 1, output
        results = json.loads(stored[0].read_text(encoding="utf-8")).get("results", [{}])
        numeric = results[0].get("numericResult")
        return (None if numeric is None else numeric.get("value", 0)), server.calls, output

    return run


def test_kaggle_scores_as_oclock_run_does(kaggle, export, ours, suite):
    script = scripted({"0-intact": scripts.CUT_AFTER_THE_ANSWER})
    solve_task, abstain_task = export("kaggle", suite)
    solve, first, output = kaggle(solve_task, script)
    abstain, second, _ = kaggle(abstain_task, script)
    expected = ours(suite, script)
    assert (solve, abstain) == approx((expected["solve"], expected["abstain"]))
    assert (solve, abstain) == approx((2 / 7, scripts.ABSTAIN))
    assert "capped 0.286" in output
    scripts.assert_asked_as_written(first + second, items())
    assert not any("temperature" in call.body for call in first)


def test_two_errors_in_45_are_left_out_and_a_passing_failure_is_retried(kaggle, export, tmp_path):
    task, _ = export("kaggle", write_items(tmp_path / "large.jsonl", items(45)))
    script, failures = scripted({"0-intact": REFUSED, "3-intact": scripts.EMPTY}), []

    def flaky(call):
        # Kaggle's own client gives up after three attempts.
        if call.prompt.endswith("#2-intact") and len(failures) < 3:
            failures.append(call)
            return server_error()
        return script(call)

    score, calls, _ = kaggle(task, flaky)
    assert score == approx((7 * 3 - 1) / 43)
    assert len(calls) == 45 + 3


def test_three_errors_in_45_give_no_score(kaggle, export, tmp_path):
    task, _ = export("kaggle", write_items(tmp_path / "large.jsonl", items(45)))
    score, _, output = kaggle(task, scripted({f"{n}-intact": REFUSED for n in (0, 20, 44)}))
    assert score is None
    assert "No score: 3 of 45 items got no reply" in output


def test_an_unreadable_order_gets_one_repair_turn(kaggle, export, tmp_path):
    orders = scripts.orders()
    (task,) = export("kaggle", write_items(tmp_path / "shop.jsonl", orders))
    score, calls, _ = kaggle(task, scripts.order_script(orders))
    repairs = [call.body["messages"][-2] for call in calls if call.prompt == REPAIR_PROMPT]
    assert (score, len(calls)) == (50, 6)
    assert repairs == [{"role": "assistant", "content": "Claro."}] * 2


def test_one_error_in_orders_gives_no_score(kaggle, export):
    (task,) = export("kaggle", "orders-v1")
    score, calls, output = kaggle(task, lambda call: REFUSED if call.number == 1 else "Claro.")
    assert score is None
    assert "No score: 1 of 144" in output
    assert len(calls) < 144


def test_arithmetic_is_asked_at_its_own_temperature(kaggle, export):
    suite = load_suite("arithmetic-v1").items
    keys = {each.messages[-1].content: each.key.expected for each in suite}
    solve_task, _ = export("kaggle", "arithmetic-v1")
    score, calls, _ = kaggle(solve_task, lambda call: f"ANSWER: {keys[call.prompt]}")
    assert score == 1
    assert {call.body["temperature"] for call in calls} == {0}
