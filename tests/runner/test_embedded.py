from pathlib import Path

import pytest

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import grade
from invented_oclock.storage.runs.merging import read_results
from invented_oclock.storage.suites import write_suite

MODEL = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPTS = ("What is 2 + 2?", "Repeat exactly: ANSWER: 4", "Say yes.", "Write a long story.")


def summary(path):
    return {
        (results.condition.max_tokens, each.item.id): (
            grade(each.item.key, each.reply, results.condition.max_tokens).label,
            each.reply.completion_tokens,
            each.reply.text if each.reply.finish_reason == "stop" else "cut off",
        )
        for results in read_results([Path(path)])
        for each in results.attempts()
    }


@pytest.mark.heavy
def test_on_the_embedded_model_a_derived_sweep_equals_the_asked_one(here):
    key = Key(AnswerType.INTEGER, "4")
    items = [Item(p, p, "sums", Variant.INTACT, p, (Message("user", p),), key) for p in PROMPTS]
    write_suite(Path("short.jsonl"), {}, items)
    run = ("run", "short.jsonl", "-m", MODEL, "--max-tokens")
    assert here(*run, 24, "-o", "derived.db").returncode == 0
    # The budgets that matter are the one that a reply just fits, and the one that it just misses.
    shortest = min(tokens for _, tokens, _ in summary("derived.db").values())
    assert 1 < shortest < 24
    budgets = f"{shortest - 1},{shortest},24"
    assert here(*run, budgets, "--derive", "-o", "derived.db").returncode == 0
    assert here(*run, budgets, "-o", "asked.db").returncode == 0
    assert len(summary("asked.db")) == 12
    assert summary("derived.db") == summary("asked.db")
