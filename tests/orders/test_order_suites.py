import json
from dataclasses import replace

import pytest

from invented_oclock.commands.show.browse import show_suite
from invented_oclock.core.errors import BadInput
from invented_oclock.scenarios.orders import first_policy, second_policy
from invented_oclock.scenarios.verify import verify
from invented_oclock.storage.suites import load_suite, suite_path
from tests.orders.shops import bakery_file


def shipped_rows():
    lines = suite_path("orders-v1").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def saved(folder, rows):
    path = folder / "orders.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


def test_verify_derives_the_shipped_keys_again_even_from_an_export(tmp_path):
    for found in (verify("orders-v1"), verify(saved(tmp_path, shipped_rows()[1:]))):
        assert (found.items, found.failures) == (144, [])
        [source] = found.sources
        assert "both policies derived it again" in source.conclusion()


def test_verify_names_an_edited_key(tmp_path):
    rows = shipped_rows()
    rows[1]["context"]["expect"]["date"] = "2027-04-30"
    failure = verify(saved(tmp_path, rows)).failures[0]
    assert failure.where == "product-01-intact"
    assert failure.why == "the key's date is 2027-04-30, but both policies give 2027-04-29"


def test_verify_fails_when_both_policies_move_a_shipped_key(monkeypatch):
    decide = first_policy.decide
    for policy in (first_policy, second_policy):
        monkeypatch.setattr(policy, "decide", lambda *given: replace(decide(*given), address=None))
    assert verify("orders-v1").failures[0].where == "product-02-intact"


def test_verify_refuses_a_reason_that_does_not_fit_the_decision(tmp_path):
    row = shipped_rows()[1]
    row["context"]["expect"]["reason"] = "NOT_SOLD"
    [failure] = verify(saved(tmp_path, [row])).failures
    assert "never gives NOT_SOLD" in failure.why


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("decision", "REJECT", "does not fit the decision REJECT"),
        ("decision", ["PLACE_ORDER"], "context.expect.decision"),
        ("reason", None, "context.expect.reason"),
        ("items", [{"sku": "PAN", "quantity": True}], "context.expect.items"),
        ("fulfilment", "POST", "context.expect.fulfilment"),
        ("address", 12, "context.expect.address"),
        ("address", " ", "context.expect.address"),
        ("items", [3], "context.expect.items.0.* must be an object"),
        ("date", "2027-02-30", "context.expect.date"),
    ],
)
def test_a_damaged_key_is_refused_on_reading(tmp_path, name, value, complaint):
    row = shipped_rows()[1]
    row["context"]["expect"][name] = value
    with pytest.raises(BadInput, match=f"line 1.*{complaint}"):
        load_suite(saved(tmp_path, [row]))


def test_half_an_emoji_in_a_key_is_read(tmp_path):
    row = shipped_rows()[1]
    row["context"]["expect"]["address"] = "Calle 5 \ud83d"
    [item] = load_suite(saved(tmp_path, [row])).items
    assert item.context["expect"]["address"] == "Calle 5 \ud83d"


@pytest.mark.parametrize("name", ["today", "expect"])
def test_an_order_needs_its_whole_context(tmp_path, name):
    row = shipped_rows()[1]
    del row["context"][name]
    with pytest.raises(BadInput, match=f"context.{name}"):
        load_suite(saved(tmp_path, [row]))


def test_show_prints_both_messages_and_each_right_reply(capsys):
    show_suite(load_suite("orders-v1").items, "stock_claim-01", "orders-v1")
    shown = capsys.readouterr().out
    for text in ("sepáreme tres", "{+cinco+}", "PLACE_ORDER (READY)", "REJECT (OUT_OF_STOCK)"):
        assert text in shown
    assert "3 x QUESO-F" in shown


def test_a_users_shop_is_imported_and_verify_says_what_it_did_not_check(oclock, tmp_path):
    assert oclock("import", bakery_file(tmp_path), "-o", "shop.jsonl").returncode == 0
    valid, _ = load_suite(str(tmp_path / "shop.jsonl")).items
    assert valid.context["expect"]["items"] == [{"sku": "POLLO", "quantity": 6}]
    checked = oclock("verify", "shop.jsonl")
    assert checked.returncode == 0
    assert "Not checked: their keys" in checked.stdout


def test_a_shop_file_given_as_a_suite_points_to_import(tmp_path):
    with pytest.raises(BadInput, match=r"oclock import .*shop\.toml -o .*shop\.jsonl"):
        load_suite(str(bakery_file(tmp_path)))
