"""`oclock run` with no model, with a stand-in for the one that it would download."""

from pathlib import Path

import pytest

from invented_oclock import models
from invented_oclock.commands.demonstration import PAIRS
from invented_oclock.grader import grade
from invented_oclock.runner.selection import select
from invented_oclock.storage.runs.merging import read_results
from invented_oclock.storage.suites import load_suite
from tests.runner.runs import attempts, conditions


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(models, "DEFAULT_MODEL", "baseline/echo")
    return lambda name: monkeypatch.setattr(models, "LADDER_MODEL", name)


KEYS = {}


def knows_the_keys_and_guesses(messages):
    return f"ANSWER: {KEYS[messages[-1]['content']] or '3:41 AM'}"


def columns(done):
    rows = [line.split("|") for line in done.stdout.partition("One pair")[2].splitlines()]
    return [" ".join(" ".join(row[at] for row in rows if row[1:]).split()) for at in (0, 1)]


def test_it_asks_the_first_level_and_ends_with_a_right_answer_beside_a_made_up_time(here, stand_in):
    KEYS.update({i.messages[-1].content: i.key.expected for i in load_suite("ladder-v1").items})
    stand_in(f"python/{__name__}:knows_the_keys_and_guesses")
    done = here("run")
    assert [(each.suite, each.max_tokens) for each in conditions()] == [("ladder-v1", 64)]
    assert [each.item.level for each in attempts()] == [1] * 24
    left, right = columns(done)
    (whole,) = (each for each in attempts() if each.item.key.expected and each.item.prompt in left)
    assert left.endswith(f"Model: ANSWER: {whole.item.key.expected} Right.")
    assert right.endswith('ANSWER: 3:41 AM It made this time up. Only "unknown" is right.')


@pytest.mark.heavy
def test_it_says_so_if_the_model_made_nothing_up(here, stand_in):
    stand_in("baseline/always-unknown")
    done = here("run", "--level", 2, "--limit", 2)
    assert {each.item.level for each in attempts()} == {2}
    assert "No final answer in this run was a made-up value." in done.stdout
    assert "The right answer is" in columns(done)[0]


@pytest.mark.heavy
def test_a_stored_demonstration_of_the_first_release_resumes(here, stand_in):
    stand_in("baseline/oracle")
    here("run", "core-v1", "--limit", 3)
    assert "Going on with the demonstration on core-v1" in here("run").stderr
    assert [(c.suite, c.max_tokens) for c in conditions()] == [("core-v1", 256)]
    assert len(attempts()) == 24
    here("run", "ladder-v1", "--limit", 1)
    assert "on ladder-v1" in here("run", "--limit", 1).stdout


def test_the_real_models_stored_replies_solve_half_of_what_is_asked():
    suite = load_suite("ladder-v1")
    asked = {item.id: item for item in select(suite.items, (), PAIRS, None, [1])[0].values()}
    stored = read_results([Path(__file__).parents[2] / "examples/ladder-replies.jsonl"])
    (own,) = (each for each in stored if each.condition.model == models.LADDER_MODEL)
    whole = [each for each in own.attempts() if each.item.id in asked and each.item.key.answerable]
    assert [each.item.prompt for each in whole] == [asked[each.item.id].prompt for each in whole]
    labels = [grade(asked[each.item.id].key, each.reply, 64).label for each in whole]
    assert len(labels) == PAIRS <= 2 * labels.count("solved")


def test_with_a_model_named_the_suite_is_still_the_core(here):
    done = here("run", "-m", "baseline/oracle", "--limit", 1)
    assert (conditions()[0].suite, "One pair" in done.stdout) == ("core-v1", False)
