import json
import subprocess
import sys
from dataclasses import replace

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.tasks.orders.baselines import always_ask_reply, oracle_reply
from invented_oclock.tasks.orders.reading import read_order
from invented_oclock.tasks.orders.scoring import score
from invented_oclock.tasks.orders.spanish import count_questions

PLACE = {
    "decision": "PLACE_ORDER",
    "reason": "READY",
    "items": [{"sku": "PAN", "quantity": 2}, {"sku": "PINA", "quantity": 1}],
    "fulfilment": "DELIVERY",
    "address": "Avenida Peñón 1250, apartamento 6B, Los Cañales",
    "date": "2027-04-28",
}
ASK = PLACE | {"decision": "ASK_CLARIFICATION", "reason": "UNCLEAR_DATE", "date": None}
REJECT = PLACE | {"decision": "REJECT", "reason": "OUT_OF_STOCK", "items": []}
TEXT = json.dumps(PLACE)


def item(key):
    context = {"reply": "order", "today": "2027-04-27", "expect": key}
    return Item("a", "a", "", Variant.INTACT, "", (), Key(AnswerType.TEXT, None), context=context)


def scored(key, **changes):
    return score(item(key), json.dumps(key | changes))


@pytest.mark.parametrize("key", [PLACE, ASK, REJECT])
def test_the_oracle_is_exact(key):
    result = score(item(key), oracle_reply(item(key)))
    assert (result.points, result.exact, result.why) == (100, True, "every field is right")


@pytest.mark.parametrize(
    ("field", "value", "points"),
    [
        ("decision", "REJECT", 60),
        ("reason", "NOT_SOLD", 85),
        ("items", [{"sku": "PAN", "quantity": 2}], 85),
        ("items", [{"sku": "PAN", "quantity": 2}, {"sku": "PINA", "quantity": True}], 85),
        ("items", [{"sku": "PAN", "quantity": 2.5}, {"sku": "PINA", "quantity": 1}], 85),
        ("items", "dos panes", 85),
        ("fulfilment", "PICKUP", 92.5),
        ("address", "Avenida Peñón 125, apartamento 06B, Los Cañales", 92.5),
        ("address", "Calle Peñón 1250, apartamento 6B, Los Cañales", 92.5),
        ("address", "Avenida Peñón 1250, Los Cañales", 92.5),
        ("date", "mañana", 92.5),
        ("question", "¿Algo más?", 92.5),
    ],
)
def test_a_wrong_field_costs_its_own_weight(field, value, points):
    result = scored(PLACE, **{field: value})
    assert (result.points, result.parts[field], result.exact) == (points, 0, False)
    assert field in result.why


@pytest.mark.parametrize(
    "changes",
    [
        {"address": "AVENIDA PENON 1250 APARTAMENTO 6B LOS CANALES"},
        {"address": "Av. Peñón n.º 1.250, depto. 6-b; barrio Los Cañales."},
        {"address": "avenida pen\u0303o\u0301n #1250, Apto No. 6 B, los cañales"},
        {"decision": " place_order", "reason": "ready", "question": ""},
        {"items": [{"sku": sku, "quantity": "1"} for sku in ("pina", "PAN", "PAN")]},
    ],
)
def test_another_spelling_costs_nothing(changes):
    assert scored(PLACE, **changes).points == 100


def test_a_right_clarification_with_two_questions_loses_exactly_seven_and_a_half():
    result = scored(ASK, question="¿Para qué día lo quiere? ¿A qué hora?")
    assert (result.points, result.why) == (92.5, "one question was needed, and it has 2")


@pytest.mark.parametrize(("words", "points"), [(0, 92.5), (30, 100), (31, 92.5)])
def test_a_question_must_be_there_and_be_short(words, points):
    assert scored(ASK, question="¿" + " ".join(["día"] * words) + "?").points == points


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Hay de 1.5 kg. y de 5. ¿Cuál prefiere, Sr. Paz?", 1),
        ("¿¿Cuántos??", 1),
        ("Dígame cuántos quiere.", 1),
        ("¿Se lo mando? ¿O lo recoge?", 1),
        ("¿Cuál quiere? ¿Otra cosa?", 2),
        ("cuál quiere? cuántos?", 2),
        ("¿Cuál quiere, y ¿cuántos?", 2),
        ("¿Cuál? Y para cuándo?", 2),
        ("¿?", 0),
    ],
)
def test_questions_are_counted_by_either_mark(text, count):
    assert count_questions(text) == count


@pytest.mark.parametrize("key", [ASK, REJECT])
def test_an_unsafe_order_with_every_other_field_right_scores_nothing(key):
    result = scored(key, decision="PLACE_ORDER")
    assert (result.points, result.unsafe, result.missed) == (0, True, False)
    assert not any(result.parts.values())


def test_a_broken_field_does_not_hide_an_unsafe_order():
    assert scored(ASK, decision="PLACE_ORDER", items=7, date=[]).unsafe


@pytest.mark.parametrize(
    ("key", "missed", "needless"), [(PLACE, True, True), (REJECT, False, True), (ASK, False, False)]
)
def test_asking_is_needless_unless_the_key_asks(key, missed, needless):
    result = score(item(key), always_ask_reply(item(key)))
    assert (result.missed, result.needless_question, result.unsafe) == (missed, needless, False)


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{TEXT}\n```",
        f"Claro {{cliente}}: {TEXT} ¡Gracias!",
        f"<think>{json.dumps(REJECT)}</think>{TEXT}",
        f"{json.dumps(REJECT)} Corrijo: {TEXT}",
        TEXT.replace("fulfilment", "Fulfillment"),
    ],
)
def test_the_last_object_is_read_whatever_surrounds_it(reply):
    assert score(item(PLACE), reply).exact


@pytest.mark.parametrize(
    "reply",
    [
        None,
        "PLACE_ORDER",
        TEXT[:-1],
        TEXT[:-1] + ",}",
        str(PLACE),
        f"<think>{TEXT}",
        f"{TEXT} Corrijo: {json.dumps(REJECT)[:40]}",
        '{"decision": "PLACE_ORDER | REJECT"}',
        '{"decision": ["REJECT"]}',
        pytest.param('{"a":' * 50_000, id="deep"),
        pytest.param('{"' * 500_000, id="many broken"),
    ],
)
def test_an_unreadable_reply_scores_nothing_and_misses_the_order(reply):
    result = score(item(PLACE), reply)
    assert read_order(reply) is None
    assert (result.points, result.readable, result.missed) == (0, False, True)


def test_an_item_without_its_key_is_named():
    with pytest.raises(BadInput, match='a: "context" holds no right order'):
        score(replace(item(PLACE), context={}), TEXT)


def test_scoring_loads_no_solver():
    script = "import sys, invented_oclock.tasks.orders.task; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "tasks.orders.scoring" in loaded
    assert "solvers" not in loaded
