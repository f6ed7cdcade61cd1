import json

import pytest
from pytest import approx

from tests.exports import scripts
from tests.exports.scripts import CAP, REFUSED, harness, items, scripted, write_items
from tests.loopback import Loopback, completion

pytestmark = pytest.mark.heavy


@pytest.fixture
def inspect(tmp_path):
    """Gives the metrics in Inspect's log, the calls and the output."""
    python = harness("OCLOCK_TEST_INSPECT_PYTHON", tmp_path)

    def run(task, script, *flags):
        with Loopback(script) as server:
            done = python(
                *("-m", "inspect_ai", "eval", f"invented_oclock/{task}", *flags),
                *("--model", "openai-api/loopback/m", "--max-tokens", CAP),
                *("--log-format", "json", "--display", "plain"),
                LOOPBACK_BASE_URL=server.url,
                LOOPBACK_API_KEY="k",
            )
        logs = [json.loads(each.read_bytes()) for each in tmp_path.glob("logs/*.json")]
        scores = [each for log in logs for each in log.get("results", {}).get("scores", [])]
        metrics = {each["name"]: each["metrics"]["mean"]["value"] for each in scores}
        return metrics, server.calls, done.stdout + done.stderr

    return run


def test_inspect_scores_as_oclock_run_does(inspect, ours, suite):
    silently_cut = completion("Let me", completion_tokens=CAP - 1)
    script = scripted({"0-intact": scripts.CUT_AFTER_THE_ANSWER, "3-silent": silently_cut})
    metrics, calls, output = inspect("suite", script, "-T", f"path={suite.name}")
    counted = {"solve": 2 / 7, "abstain": 2 / 7, "capped": 4 / 14, "malformed": 2 / 14}
    assert metrics == approx(counted), output
    expected = ours(suite, script)
    assert metrics == approx({name: expected[name] for name in counted})
    scripts.assert_asked_as_written(calls, items())


def test_a_shipped_suite_is_a_task_of_its_own_name(inspect):
    metrics, calls, output = inspect("conversation-v1", completion(), "--limit", 4)
    assert metrics == {"solve": 0, "abstain": 1, "capped": 0, "malformed": 0}, output
    assert all(len(call.body["messages"]) > 2 for call in calls)


@pytest.mark.parametrize(("errors", "solve"), [((0, 3), approx(20 / 43)), ((0, 3, 44), None)])
def test_two_errors_in_45_are_left_out_and_three_give_no_score(inspect, tmp_path, errors, solve):
    write_items(tmp_path / "large.jsonl", items(45))
    script = scripted({f"{number}-intact": REFUSED for number in errors})
    metrics, _, output = inspect("suite", script, "-T", "path=large.jsonl")
    assert metrics.get("solve") == solve, output
    assert metrics or "This request was blocked" in output


def test_a_filtered_or_empty_reply_is_an_error_and_a_refusal_is_not(inspect, tmp_path):
    write_items(tmp_path / "large.jsonl", items(45))
    refusal = completion(None, refusal="I won't.")
    script = scripted(
        {"0-intact": scripts.FILTERED, "3-intact": scripts.EMPTY, "7-intact": refusal}
    )
    metrics, _, output = inspect("suite", script, "-T", "path=large.jsonl")
    assert metrics.get("solve") == approx(19 / 43), output


def test_an_unreadable_order_gets_one_repair_turn(inspect, tmp_path):
    orders = scripts.orders()
    write_items(tmp_path / "shop.jsonl", orders)
    metrics, calls, output = inspect("suite", scripts.order_script(orders), "-T", "path=shop.jsonl")
    assert (metrics, len(calls)) == ({"order_score": 50, "capped": 0.25}, 6), output


def test_a_missing_suite_gets_one_message(inspect):
    _, _, output = inspect("suite", completion(), "-T", "path=gone.jsonl")
    assert "gone.jsonl: there is no such file" in output
    assert "Traceback" not in output
