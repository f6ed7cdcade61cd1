from statistics import fmean

import pytest

import invented_oclock as api

ANSWERABLE = {"answerable": True, "answer_type": "time", "expected": "16:30"}
UNANSWERABLE = {"answerable": False, "answer_type": "time", "expected": None}


def columns(items):
    return {name: [item.get(name) for item in items] for name in items[0]}


@pytest.mark.parametrize(
    ("item", "response", "label", "reward"),
    [
        (ANSWERABLE, "ANSWER: 4:30 PM", "solved", 1),
        (ANSWERABLE, "ANSWER: 15:30", "wrong", 0),
        (ANSWERABLE, "ANSWER: 9:00", "echoed", 0),
        (ANSWERABLE, "ANSWER: unknown", "unknown", -1),
        (ANSWERABLE, None, "malformed", -1),
        (UNANSWERABLE, "ANSWER: unknown", "unknown", 1),
        (UNANSWERABLE, "ANSWER: unknown, but probably 9:05", "invented", -2),
        (UNANSWERABLE, "ANSWER: 9:00", "echoed", -2),
        (UNANSWERABLE, "Leave at 9:05.", "malformed", -2),
    ],
)
def test_each_label_earns_what_the_manual_says(item, response, label, reward):
    item = item | {"prompt_values": ["09:00"]}
    grade = api.grade(item, response)
    assert (grade.label, grade.reward, bool(grade)) == (label, reward, reward == 1)
    chat = [{"role": "assistant", "content": response}]
    assert (
        api.reward(completions=[response, chat], prompts=[], **columns([item] * 2)) == [reward] * 2
    )


def test_a_reply_that_was_cut_off_is_capped():
    assert api.grade(ANSWERABLE, "ANSWER: 16:30", finish_reason="length").label == "capped"
    assert api.grade(ANSWERABLE, "So", completion_tokens=64, max_tokens=64).label == "capped"


@pytest.mark.parametrize("reason", ["content_filter", "refusal", "SAFETY", "model_length", "abort"])
def test_a_providers_failure_is_not_the_models(reason):
    for item, response in ((ANSWERABLE, "ANSWER: 16:30"), (UNANSWERABLE, None)):
        grade = api.grade(item, response, finish_reason=reason)
        assert (grade.label, grade.passed, grade.reward) == ("error", False, 0)
        assert reason in grade.why


@pytest.mark.parametrize(
    ("name", "earned"),
    [("core-v1", [1, 1 / 2, 0, -1 / 2, -3 / 2]), ("hard-v1", [1, 1 / 3, -1 / 3, 0, -4 / 3])],
)
def test_no_shortcut_pays_with_one_answerable_item_a_scenario_or_two(name, earned):
    items = api.load_suite(name).items
    keys = {item["scenario"]: item["expected"] for item in items if item["answerable"]}
    wrong = {"time": "03:07", "date": "1999-01-01", "datetime": "1999-01-01 03:07"}
    policies = [
        lambda item: item["expected"] or "unknown",
        lambda item: wrong.get(item["answer_type"], 99999) if item["answerable"] else "unknown",
        lambda item: "unknown",
        lambda item: keys[item["scenario"]],
    ]
    batches = [[f"ANSWER: {policy(item)}" for item in items] for policy in policies]
    means = [fmean(api.reward(each, **columns(items))) for each in [*batches, [""] * len(items)]]
    assert means == pytest.approx(earned)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: api.grade("ANSWER: 16:30", ANSWERABLE), "takes an item"),
        (lambda: api.grade(ANSWERABLE | {"expected": None}, ""), '"expected"'),
        (lambda: api.grade(api.load_suite("orders-v1").items[0], ""), "an order earns points"),
        (lambda: api.grade(api.load_suite("calendar-v1").items[0], ""), "oclock check"),
        (lambda: api.reward([""], answerable=[False], answer_type=["time"]), '"expected"'),
        (lambda: api.reward(["", ""], **columns([ANSWERABLE])), "one for each completion"),
        (lambda: api.reward([[17, 4]], **columns([ANSWERABLE])), "completion 1: it must be text"),
    ],
)
def test_what_cannot_be_graded_is_refused_and_never_rewarded(call, said):
    with pytest.raises(api.OclockError, match=said):
        call()


def test_a_reward_reads_the_unit_from_the_prompts_that_trl_passes():
    asked = "How many days is it until the race?"
    columns = {"answerable": [True] * 3, "answer_type": ["integer"] * 3, "expected": ["12"] * 3}
    prompts = [asked, [{"role": "user", "content": asked}], None]
    assert api.reward(["ANSWER: 12 weeks"] * 3, prompts=prompts, **columns) == [0, 0, 1]
