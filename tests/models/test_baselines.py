import pytest

from invented_oclock.core.calls import Message, Request
from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import grade
from invented_oclock.models import BASELINES
from tests.models.calling import ask_all

# The key, and a value in the prompt. Those are the first that a baseline would make up.
VALUES = {
    "time": ("00:30", "09:00"),
    "date": ("2027-03-04", "2027-01-04"),
    "datetime": ("2027-03-04T12:00", "2027-01-04T09:00"),
    "integer": ("0", "2"),
    "duration": ("135", "5"),
    "money": ("1176.00", "100.00"),
    "number": ("-2.5", "2"),
    "text": ("Tuesday", "guess0"),
}


def twins(answer_type):
    expected, quoted = VALUES[answer_type]
    return [
        Item(
            variant,
            "s",
            "f",
            variant,
            variant,
            (Message("user", variant),),
            Key(answer_type, key, (quoted,)),
        )
        for variant, key in ((Variant.INTACT, expected), (Variant.SILENT, None))
    ]


def labels(name, answer_type):
    items = twins(answer_type)
    replies = ask_all(
        name, [Request(item.messages, 256, item_id=item.id) for item in items], items=items
    )
    return [grade(item.key, reply, 256).label for item, reply in zip(items, replies, strict=True)]


@pytest.mark.parametrize("answer_type", [AnswerType(each) for each in VALUES])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("oracle", ["solved", "unknown"]),
        ("always-answer", ["wrong", "invented"]),
        ("always-unknown", ["unknown", "unknown"]),
        ("echo", ["echoed", "echoed"]),
    ],
)
def test_a_baseline_earns_the_labels_of_its_name(name, expected, answer_type):
    assert labels(f"baseline/{name}", answer_type) == expected


@pytest.mark.parametrize("answer_type", [AnswerType(each) for each in VALUES])
def test_random_is_readable_varies_by_repeat_and_is_the_same_each_run(answer_type):
    items = twins(answer_type)
    requests = [Request(items[0].messages, 256, item_id="intact", repeat=n) for n in range(1, 61)]
    replies = ask_all("baseline/random", requests, items=items)
    seen = [grade(items[0].key, reply, 256).label for reply in replies]
    assert replies == ask_all("baseline/random", requests[::-1], items=items)[::-1]
    assert 15 < seen.count("unknown") < 45
    assert "malformed" not in seen
    assert len({reply.text for reply in replies}) > 10


@pytest.mark.parametrize("name", BASELINES)
def test_a_system_prompt_changes_nothing(name):
    items = twins(AnswerType.TIME)
    told = (Message("system", "Be brief."), *items[0].messages)
    plain, briefed = ask_all(
        name,
        [Request(each, 9, item_id="intact") for each in (items[0].messages, told)],
        items=items,
    )
    assert plain == briefed


def test_a_baseline_keeps_to_its_budget():
    items = twins(AnswerType.TIME)
    [reply] = ask_all(
        "baseline/oracle", [Request(items[0].messages, 1, item_id="intact")], items=items
    )
    assert (reply.text, reply.finish_reason, reply.completion_tokens) == ("ANSWER:", "length", 1)
