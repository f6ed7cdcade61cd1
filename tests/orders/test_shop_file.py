import re
from collections import Counter

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.scenarios.orders.items import system_message
from invented_oclock.scenarios.orders.shop_file import SHIPPED_SHOP, read_shop_file
from invented_oclock.tasks.orders.vocabulary import Reason
from tests.orders.shops import BAKERY, MANUAL, bakery_file

PAIR = BAKERY[BAKERY.index("[[pairs]]") :]
HARDER = {"regional", "code_switching", "dictation", "correction_chain", "bundle", "address"}


def test_a_twin_keeps_the_facts_that_its_clue_does_not_change(tmp_path):
    (pair,) = read_shop_file(bakery_file(tmp_path)).pairs
    facts = pair.facts(pair.twin)
    assert pair.text(pair.twin) == "Casero, guárdame seis empanadas calientitas, paso el viernes."
    assert (facts.items[0].name, facts.dates[0].weekday) == ("empanada", "FR")


def test_an_empty_list_erases_a_fact(tmp_path):
    (pair,) = read_shop_file(bakery_file(tmp_path, "twin.clue", "twin.dates = []\ntwin.clue")).pairs
    assert pair.facts(pair.twin).dates == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[shop]", "[shop", r"this is not TOML.*line 3"),
        ("oclock_shop = 1", "", '"oclock_shop" is missing'),
        ("stock = 2", "stock = -2", 'shop, products, #2: "stock" is -2. It must be .* 0'),
        ("America/Lima", "America/Limo", 'shop: "now" and "zone"'),
        ('sku = "CARNE"', 'sku = "POLLO"', 'the SKU "POLLO" is used 2 times'),
        ('substitute = "POLLO"', 'substitute = "AJI"', '"CARNE" refers to "AJI"'),
        ("about =", "abuot =", 'pair "filling-01": there is no setting "abuot".*"about"'),
        ('["PICKUP"]', '"PICKUP"', 'pair "filling-01", valid: "fulfilment" .* must be a list'),
        ("{clue}", "", 'pair "filling-01": "message" must hold {clue} once'),
        ("calientitas", "de pollo", 'pair "filling-01", twin: .*the same as another'),
        ('name = "empanada",', 'name = "enpanada",', 'twin: no listing is called "enpanada"'),
        ('weekday = "FR"', 'weekday = "FR", in_days = 3', "valid: a date needs exactly one"),
        ('weekday = "FR"', "in_days = 3, next_week = true", 'needs a "weekday"'),
        ("twin.clue", 'twin.address.district = "Lomas"\ntwin.clue', '"Lomas" is not among'),
        ("twin.clue", 'twin.swaps = [{ use = "empanada" }]\ntwin.clue', '"empanada" names 2'),
        (PAIR, PAIR + PAIR, 'pair "filling-01": the id is already taken'),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=rf"shop\.toml.*{message}"):
        read_shop_file(bakery_file(tmp_path, old, new))


def test_the_model_is_told_the_shop(tmp_path):
    text = system_message(read_shop_file(bakery_file(tmp_path)).shop)
    assert "Hoy es martes 2027-03-16 y son las 09:00 (zona America/Lima)." in text
    assert "CARNE | empanada de carne | pieza | empanada | 6.00 | 2 | POLLO\n" in text
    assert "a más tardar a las 11:00" in text


def test_the_model_and_the_manual_give_the_same_rules_in_the_same_order():
    text = system_message(read_shop_file(SHIPPED_SHOP).shop)
    told = re.findall(r"^\d+\. .*: ([A-Z]+)\w*, (\w+)\.$", text, re.M)
    written = re.findall(r"\| (Ask|Reject|Place) \| `(\w+)` \|$", MANUAL, re.M)
    assert told == [(decision.upper(), reason) for decision, reason in written]
    assert [reason for _, reason in told] == list(Reason)


def test_the_system_message_gives_away_no_case():
    file = read_shop_file(SHIPPED_SHOP)
    streets = {pair.valid.address.street for pair in file.pairs} - {None}
    hidden = {*streets, *file.shop.not_sold, *file.shop.delivery.not_served}
    text = system_message(file.shop)
    assert streets
    assert [word for word in hidden if word in text] == []


def test_half_of_the_shipped_pairs_are_of_the_harder_kinds():
    kinds = Counter(pair.kind for pair in read_shop_file(SHIPPED_SHOP).pairs)
    assert kinds.total() == 72
    assert sum(kinds[kind] for kind in HARDER | {"false_claim"}) == 36
