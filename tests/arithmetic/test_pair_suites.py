import json
import re
from collections import Counter

import pytest

from invented_oclock.scenarios.arithmetic.source import (
    arithmetic_recipe,
    premises_recipe,
)
from invented_oclock.scenarios.verify import verify
from invented_oclock.storage.suites import open_suite


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    path, recipe = tmp_path_factory.mktemp("sums") / "sums.jsonl", arithmetic_recipe(60, 5)
    recipe.write(path)
    return path


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def written(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


def test_sixty_pairs_are_even_over_domains_and_defects(sums):
    header, *items = rows(sums)
    twins = [item for item in items if not item["answerable"]]
    assert header["defaults"] == {"temperature": 0}
    assert list(Counter(item["family"] for item in twins).values()) == [10] * 6
    assert list(Counter(item["missing_fact"] for item in twins).values()) == [20] * 3
    assert len({item["question_type"] for item in twins}) == 18


def test_prompt_values_hold_every_number_and_never_the_key(sums):
    for item in rows(sums)[1:]:
        assert set(re.findall(r"\d+", item["prompt"])) <= set(item["prompt_values"])
        assert item["expected"] not in item["prompt_values"]


def test_premises_are_even_over_families_and_perturbations_and_verify(tmp_path):
    path, recipe = tmp_path / "premises.jsonl", premises_recipe(54, 5)
    recipe.write(path)
    cells = Counter((item["family"], item["missing_fact"]) for item in rows(path)[1::2])
    assert list(cells.values()) == [3] * 18
    assert verify(str(path)).failures == []


def test_a_family_draws_the_same_alone_as_with_the_others(sums):
    alone = list(arithmetic_recipe(10, 5, ["rate_and_time"]).items())
    assert alone == [item for item in open_suite(sums)[1] if item.family == "rate_and_time"]


@pytest.mark.parametrize("proofs", [True, False], ids=["with proofs", "exported"])
def test_verify_names_an_item_whose_key_was_changed(sums, tmp_path, proofs):
    records = [item if proofs else item | {"proof": None} for item in rows(sums)[1:7]]
    assert verify(written(tmp_path / "good.jsonl", records)).failures == []
    records[2]["expected"] = "99999"
    failures = verify(written(tmp_path / "bad.jsonl", records)).failures
    assert [failure.where for failure in failures] == [records[2]["id"]]


@pytest.mark.parametrize("field", ["people", "facts", "lines", "gap", "witness"])
@pytest.mark.parametrize("junk", [None, [], {"x": 1}, "x"])
def test_a_damaged_proof_is_a_failure_and_not_a_crash(sums, tmp_path, field, junk):
    records = rows(sums)[1:3]
    records[1]["proof"][field] = junk
    assert verify(written(tmp_path / "bad.jsonl", records)).failures


def test_generate_verify_and_show_work_on_arithmetic(oclock, tmp_path):
    path = tmp_path / "sums.jsonl"
    flags = ("--family", "arithmetic", "--variant", "conflict", "--scenarios", 6)
    assert "6 scenarios, 12 items" in oclock("generate", "-o", path, *flags).stdout
    assert {item["missing_fact"] for item in rows(path)[1:]} == {"contradiction"}
    assert "Every proof holds" in oclock("verify", path).stdout
    shown = oclock("show", path, "rate_and_time-001").stdout
    assert shown.count(": inconsistent") == 2
    assert "struck out" in shown
