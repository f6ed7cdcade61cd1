"""The `earlier` variant and its twin, with bugs planted to show that the proofs catch them."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling import conversations as wordings
from invented_oclock.scenarios.scheduling.proofs import conversations
from invented_oclock.scenarios.scheduling.proofs.keys import CheckedSolver
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.readback import UnreadablePrompt, read_conversation
from invented_oclock.scenarios.scheduling.readback.conversations import VOCABULARY
from invented_oclock.scenarios.scheduling.readback.kinds import MONTHS, WEEKDAYS, ZONES
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.scenarios.scheduling.source import SchedulingRecipe, SchedulingSource
from invented_oclock.scenarios.source import Unfit
from tests.generation.drawn import by_scenario

LEVELS = (Difficulty.EASY, Difficulty.MEDIUM)


@cache
def pairs():
    recipe = SchedulingRecipe(
        120, 11, variants=[Variant.NEVER_SAID], difficulties=LEVELS, decoys=False
    )
    return by_scenario(recipe.items())


def differing(earlier, twin):
    both = zip(earlier.messages, twin.messages, strict=True)
    return [at for at, (ours, theirs) in enumerate(both) if ours != theirs]


def corrected_pair():
    return next(pair for pair in pairs() if len(differing(*pair)) == 2)


def test_every_easy_or_medium_type_is_told_and_some_facts_are_corrected():
    kinds = [kind for each in FAMILIES.values() for kind in each]
    wanted = {kind.name for kind in kinds if Difficulty.HARD not in kind.difficulties}
    assert {earlier.question_type for earlier, _ in pairs()} == wanted
    assert 40 < sum(len(differing(*pair)) == 2 for pair in pairs()) < 80


def test_twins_differ_only_in_user_turns_well_before_the_question():
    for earlier, twin in pairs():
        at = differing(earlier, twin)
        assert (earlier.variant, twin.variant) == ("earlier", "never_said")
        assert earlier.prompt == twin.prompt
        assert {earlier.messages[each].role for each in at} == {"user"}
        assert len(earlier.messages) - at[0] > 8
        assert twin.gap.expected == earlier.key.expected
        assert not any(re.search(r"\d", turn.content) for turn in earlier.history[1::2])


def test_a_missed_correction_is_named_and_is_never_the_key():
    for earlier, twin in pairs():
        if len(differing(earlier, twin)) == 2:
            assert twin.proof["witness"][1]["answer"] in {e.value for e in earlier.explanations}


def test_small_talk_has_no_word_that_could_give_a_value():
    units = "minute hour day week month year today tomorrow noon one two three half percent"
    banned = {word.lower() for word in (*units.split(), *MONTHS, *WEEKDAYS, *ZONES)}
    assert not {word.removesuffix("s") for word in VOCABULARY} & banned
    assert not VOCABULARY & banned


PROBLEM = (
    "I'm driving to the port to catch the ferry to Picton, and have to check in ahead of "
    "departure. The ferry leaves at 9:00 AM. Check-in closes 30 minutes before departure. "
    "What is the latest I can leave home and still make check-in?"
)
NOTE = "Oh, and about catching my ferry to Picton: the drive takes 20 minutes."
FIX = "A correction to what I told you about catching my ferry to Picton: the drive takes 1 hour."


def read(*said, reply="Got it."):
    turns = [each for text in said for each in (Message("user", text), Message("assistant", reply))]
    return read_conversation(turns, PROBLEM, "catch_departure")


def test_the_reader_takes_the_fact_from_the_history_and_the_correction_over_it():
    assert str(read(NOTE, "Is a tomato really a fruit?").answer(CheckedSolver())) == "08:10:00"
    assert str(read(NOTE, FIX).answer(CheckedSolver())) == "07:30:00"


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ([NOTE.replace("Picton", "Zanzibar")], "Got it."),
        ([NOTE, FIX.replace("ferry", "train")], "Got it."),
        ([FIX, NOTE], "Got it."),
        ([NOTE, NOTE.replace("20", "25")], "Got it."),
        ([NOTE, "The road is closed."], "Got it."),
        ([f"{NOTE} Or maybe longer."], "Got it."),
        ([NOTE], "Got it, 20 minutes."),
    ],
)
def test_the_reader_refuses_a_turn_that_it_cannot_account_for(said, reply):
    with pytest.raises(UnreadablePrompt):
        read(*said, reply=reply)


def refusal(twins):
    with pytest.raises(ProofFailed) as caught:
        conversations.prove_conversation(SchedulingSource().stored(twins), CheckedSolver())
    assert not isinstance(caught.value, Unfit)
    return str(caught.value)


def test_an_assistant_that_repeats_a_value_is_caught(monkeypatch):
    twins = corrected_pair()
    monkeypatch.setattr(wordings, "NOTES", ((wordings.NOTES[0][0], "Noted, 15 minutes."),))
    assert "not a word of small talk" in refusal(twins)


def test_a_correction_that_is_left_out_is_caught(monkeypatch):
    twins, tell = corrected_pair(), conversations.earlier_turns
    at = differing(*twins)[1]
    monkeypatch.setattr(conversations, "earlier_turns", lambda *told: tell(*told)[:at])
    assert "the text gives the facts" in refusal(twins)


def test_small_talk_that_changes_with_the_missing_fact_is_caught(monkeypatch):
    twins, tell = corrected_pair(), conversations.earlier_turns
    scenario = SchedulingSource().stored(twins)

    def leaky(told, variant):
        same = told.question.value(told.gap.fact) == scenario.question.value(told.gap.fact)
        return (Message("user", "Hi!" if same else "Hello!"), *tell(told, variant)[1:])

    monkeypatch.setattr(conversations, "earlier_turns", leaky)
    assert "leaks that fact" in refusal(twins)


def test_swapped_histories_fail_with_the_proof_and_without_it():
    earlier, twin = corrected_pair()
    swapped = [replace(earlier, messages=twin.messages), replace(twin, messages=earlier.messages)]
    assert not list(SchedulingSource().failures_from_text([earlier, twin]))
    assert len(list(SchedulingSource().failures_from_text(swapped))) == 2
    assert (
        len(list(SchedulingSource().failures_against(swapped, SchedulingSource().stored(swapped))))
        == 2
    )


@pytest.mark.heavy
def test_generate_verify_show_and_run_handle_a_conversation(oclock):
    made = oclock("generate", "-o", "t.jsonl", "--variant", "earlier", "--scenarios", "2")
    assert "2 scenarios, 4 items" in made.stdout
    assert "Every proof holds" in oclock("verify", "t.jsonl").stdout
    shown = oclock("show", "t.jsonl", "leave_by-001").stdout
    assert re.search(r"^User: .* about .*\{\+.*\nAssistant: ", shown, re.MULTILINE)
    assert oclock("run", "t.jsonl", "-m", "baseline/oracle").returncode == 0
    report = json.loads(oclock("report", "oclock.db", "--format", "json").stdout)
    both = report["conditions"][0]["metrics"]["both"]
    assert (both["value"], both["n"]) == (1, 2)


@pytest.mark.parametrize("flags", [("--variant", "silent"), ("--difficulty", "hard")])
def test_a_conversation_is_neither_mixed_nor_hard(oclock, flags):
    done = oclock("generate", "-o", "t.jsonl", "--variant", "earlier", *flags)
    assert done.returncode == 2
    assert "conversations" in done.stderr
