import json

import pytest
from pytest import approx

from tests.exports import scripts
from tests.exports.scripts import REFUSED, harness, items, scripted
from tests.loopback import Loopback

pytestmark = pytest.mark.heavy


@pytest.fixture
def lm_eval(tmp_path, export, suite):
    python = harness("OCLOCK_TEST_LM_EVAL_PYTHON", tmp_path)
    export("lm-eval", suite)

    def run(script, *flags):
        with Loopback(script) as server:
            done = python(
                *("-m", "lm_eval", "--model", "local-chat-completions", "--model_args"),
                f"model=m,base_url={server.url}/chat/completions,max_retries=1",
                *("--include_path", "out", "--tasks", "oclock_mine", "--output_path", "results"),
                *flags,
            )
        stored = [json.loads(each.read_bytes()) for each in tmp_path.glob("results/*/results_*")]
        return (stored[0]["results"]["oclock_mine"] if stored else None), server.calls, done.stderr

    return run


def test_lm_eval_scores_as_oclock_run_does(lm_eval, ours, suite):
    results, calls, output = lm_eval(scripted(), "--apply_chat_template", "--log_samples")
    assert results, output
    expected = ours(suite, scripted())
    found = (results["solve,none"], results["abstain,none"])
    assert found == approx((expected["solve"], expected["abstain"]))
    assert found == approx((scripts.SOLVE, scripts.ABSTAIN))
    # One of the script's two malformed replies is empty, which may be the provider's doing.
    assert (results["malformed,none"], results["empty,none"]) == approx((3 / 14, 1 / 14))
    scripts.assert_asked_as_written(calls, items())


def test_a_conversation_is_refused_without_a_chat_template(lm_eval):
    results, calls, output = lm_eval(scripted())
    assert (results, calls) == (None, [])
    assert "0-intact: this is several messages. Add --apply_chat_template." in output


def test_an_error_ends_the_run_with_no_score(lm_eval):
    results, _, output = lm_eval(scripted({"3-intact": REFUSED}), "--apply_chat_template")
    assert results is None
    assert "This request was blocked" in output
