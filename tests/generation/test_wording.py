from dataclasses import replace

import pytest

from invented_oclock.scenarios.scheduling.proofs import crude_rules
from invented_oclock.scenarios.scheduling.question import Distractor
from invented_oclock.scenarios.scheduling.registry import QUESTION_TYPES
from invented_oclock.scenarios.scheduling.source import SchedulingRecipe
from invented_oclock.scenarios.verify import verify
from invented_oclock.storage.suites import write_suite
from tests.generation.drawn import by_scenario, sample


def scores(pairs):
    return crude_rules.crude_rule_scores([tuple(map(crude_rules.surface, pair)) for pair in pairs])


@pytest.mark.heavy
def test_no_crude_rule_tells_a_twin_from_its_decoy_on_2000_scenarios():
    drawn = by_scenario(SchedulingRecipe(2000, seed=58).items())
    assert max(scores((twin.prompt, decoy.prompt) for _, twin, decoy in drawn).values()) <= 0.58


def test_without_decoys_hedging_words_give_flagged_twins_away():
    flagged = [
        (twin.prompt, plain.prompt) for plain, twin, _ in sample() if twin.variant == "flagged"
    ]
    assert scores(flagged)["hedging words"] > crude_rules.LIMIT + 0.1


@pytest.mark.parametrize("swap", [1, -1])
@pytest.mark.parametrize(
    ("rule", "tell"),
    [
        ("length", "x" * 50),
        ("sentence count", " So. So."),
        ("digit count", "12"),
        ("hedging words", " maybe"),
    ],
)
def test_each_rule_finds_its_own_tell_on_either_side(rule, tell, swap):
    pairs = [("a" * (n % 40) + tell, "a" * (n % 40))[::swap] for n in range(200)]
    assert scores(pairs)[rule] == 1


def test_verify_fails_a_large_suite_whose_wording_gives_it_away(tmp_path, monkeypatch):
    items = [item for twins in sample()[:60] for item in twins]
    padded = [
        replace(i, prompt=i.prompt + " " * 3000) if i.variant == "decoy" else i for i in items
    ]
    write_suite(tmp_path / "padded.jsonl", {}, padded)

    def length_failures():
        return [
            f for f in verify(str(tmp_path / "padded.jsonl")).failures if "length alone" in f.why
        ]

    assert not length_failures()
    monkeypatch.setattr(crude_rules, "ENOUGH_PAIRS", 60)
    assert length_failures()


@pytest.mark.heavy
def test_each_fact_that_cannot_be_guessed_is_sometimes_the_missing_one():
    drawn = SchedulingRecipe(12_000, seed=2, decoys=False).items()
    missing = {(item.question_type, item.proof["gap"]["fact"]) for item in drawn if item.proof}
    assert missing == {
        (name, fact.name)
        for name, kind in QUESTION_TYPES.items()
        for fact in kind.facts.values()
        if fact.asks and not isinstance(fact, Distractor)
    }
