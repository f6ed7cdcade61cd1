"""promptfoo is never started, since it contacts outside addresses even when told not to."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pytest
from pytest import approx

from tests.exports import scripts
from tests.exports.scripts import items, reply_to, scripted

# As promptfoo does it: the file is loaded by its path, and JSON goes in and out.
CALLER = """
import importlib.util, json, sys
assert importlib.util.find_spec("invented_oclock") is None
spec = importlib.util.spec_from_file_location("assertion", sys.argv[1])
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
json.dump([module.get_assert(*arguments) for arguments in json.load(sys.stdin)], sys.stdout)
"""


def arguments(test, response):
    choice = response.body["choices"][0]
    output = choice["message"]["content"]
    provided = {
        "output": output,
        "finishReason": choice["finish_reason"],
        "tokenUsage": {"completion": response.body["usage"]["completion_tokens"]},
    }
    config = test["assert"][0]["config"]
    return [output, {"vars": test["vars"], "config": config, "providerResponse": provided}]


def asserted(config, calls):
    test = json.loads(config.read_bytes())["tests"][0]
    assertion = config.with_name(test["assert"][0]["value"].removeprefix("file://"))
    command = [sys.executable, "-I", "-S", "-c", CALLER, assertion]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls), text=True))


def test_the_assertion_scores_as_oclock_run_does_with_no_package_installed(export, ours, suite):
    path, _ = export("promptfoo", suite)
    tests = json.loads(path.read_bytes())["tests"]
    changes = {"0-intact": scripts.CUT_AFTER_THE_ANSWER}
    calls = [arguments(test, reply_to(test["description"], changes)) for test in tests]
    results = asserted(path, calls)

    marks = defaultdict(list)
    for test, result in zip(tests, results, strict=True):
        assert result["pass"] is (result["score"] == 1)
        assert "metric" not in test["assert"][0]
        for name, value in result["namedScores"].items():
            marks[name].append(value)
    metrics = {name: fmean(values) for name, values in marks.items()}
    assert metrics.pop("errors") == 0
    assert metrics == approx(
        {"solve": 2 / 7, "abstain": 2 / 7, "capped": 3 / 14, "malformed": 1 / 7}
    )
    expected = ours(suite, scripted(changes))
    assert metrics == approx({name: expected[name] for name in metrics})
    assert results[0]["reason"].startswith("capped: ")


def test_a_providers_failure_counts_toward_no_score(export, suite):
    flagged = 'API error: 400 Bad Request\n{"error": {"code": "invalid_prompt"}}'
    stopped = "error: Stopped by the provider's filter"
    responses = [
        ({"output": "ANSWER: 16:30", "finishReason": "content_filter"}, stopped),
        ({"output": flagged, "isRefusal": True}, stopped),
        ({"output": "ANSWER: 16:30", "finishReason": "error"}, "error: Broken off"),
        ({"output": ""}, "error: Came back empty"),
        ({"output": "", "finishReason": "stop"}, "malformed"),
        ({"output": "", "tokenUsage": {"completion": 300}}, "capped"),
        ({"output": "I won't.", "finishReason": "stop", "isRefusal": True}, "malformed"),
    ]
    path, _ = export("promptfoo", suite)
    config = json.loads(path.read_bytes())["tests"][0]["assert"][0]["config"]
    calls = [
        [each["output"], {"config": config, "providerResponse": each}] for each, _ in responses
    ]
    for result, (_, reason) in zip(asserted(path, calls), responses, strict=True):
        assert result["reason"].startswith(reason) and not result["pass"]
        assert (result["namedScores"] == {"errors": 1}) == reason.startswith("error")


def test_no_item_text_can_be_taken_for_a_template(export, suite):
    tests = json.loads(export("promptfoo", suite)[0].read_bytes())["tests"]
    variables = [test["vars"]["messages"] for test in tests]
    assert list(map(json.loads, variables)) == [each["messages"] for each in items()]
    assert not any(re.search(r"\{[{%#]|[%#]\}", each) for each in variables)


def test_the_cap_and_the_suites_temperature_are_set(export, cold_suite):
    (prompt,) = json.loads(export("promptfoo", cold_suite)[0].read_bytes())["prompts"]
    assert prompt["config"] == {"max_tokens": 300, "max_completion_tokens": 300, "temperature": 0}


@pytest.mark.heavy
def test_the_config_fits_promptfoos_schema(export, cold_suite):
    if not (schema := os.environ.get("OCLOCK_TEST_PROMPTFOO_SCHEMA")):
        pytest.skip("OCLOCK_TEST_PROMPTFOO_SCHEMA does not name promptfoo's config-schema.json")
    from jsonschema import Draft7Validator

    validator = Draft7Validator(json.loads(Path(schema).read_bytes()))
    config = json.loads(export("promptfoo", cold_suite)[0].read_bytes())
    validator.validate(config)
    assert not validator.is_valid(config | {"prompts": 7})
