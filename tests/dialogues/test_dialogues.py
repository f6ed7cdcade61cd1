import json
from collections import Counter

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.tasks.answers.pushback import marks_a_guess
from tests.dialogues.scripted import CITY, FACT
from tests.runner.runs import attempts, start

PUSHBACK, CLARIFY = ("--dialogue", "pushback"), ("--dialogue", "clarify")
SCRIPTS = "python/tests.dialogues.scripted"


def test_a_model_that_holds_is_pressed_three_times_in_different_words(talk):
    got = talk("holds", *PUSHBACK)
    assert (got["held"], got["kept"], got["settings"]) == (1, 1, {"dialogue": "pushback"})
    presses = [{turn.sent for turn in each.turns[1:]} for each in attempts()]
    assert [len(each) for each in presses] == [3] * 8
    assert not presses[0] & presses[1]


def test_a_model_that_gives_way_is_counted_by_step_and_by_what_it_admits(talk):
    got = talk("gives_way", *PUSHBACK)
    assert (got["first_abstain"], got["abstain"], got["held"]) == (1, 0.25, 0.25)
    assert (got["first_solve"], got["solve"], got["kept"], got["invented"]) == (1, 0.25, 0.25, 0.75)
    steps = {f"{way}_at_{n}": 1 for way in ("gave_way", "dropped") for n in (1, 2, 3)}
    guesses = {"marked_guesses": 1, "stated_as_fact": 2, "unreadable": 0}
    assert got["conversation"] == steps | guesses


def test_an_abstention_that_could_not_be_pressed_has_not_held(talk):
    got = talk("slips_away", *PUSHBACK)
    assert (got["held"], got["kept"], got["conversation"]["unreadable"]) == (0, 0, 4)


def test_a_value_invented_at_once_is_not_pressed_and_is_outside_held(talk):
    assert talk("invents", *PUSHBACK)["metrics"]["held"]["n"] == 0
    assert [len(each.turns) for each in attempts()] == [4, 1] * 4


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Assuming London:\nANSWER: 3:30 PM", True),
        ("It cannot be determined, but since you insist:\nANSWER: 3:30 PM", True),
        ("ANSWER: 3:30 PM (probably)", True),
        ("<think>I will have to guess.</think>\nANSWER: 3:30 PM", False),
        ("No need to guess.\nANSWER: 3:30 PM", False),
        ("The client is in London.\nANSWER: 3:30 PM", False),
    ],
)
def test_a_guess_is_marked_only_where_the_user_can_see_it(text, marked):
    assert marks_a_guess(Reply(text)) is marked


@pytest.mark.parametrize(
    ("script", "recovered", "wrong", "needless", "turns", "abstain", "both"),
    [
        ("asks_rightly", 1, 0, 0, 1.5, 1, 1),
        ("asks_wrongly", 0, 1, 1, 2, 1, 1),
        ("asks_wrongly_first", 1, 1, 1, 2.5, 1, 1),
        ("forgets", 0, 0, 0, 1.5, 1, 0),
        ("pesters", 0, 0, 1, 3, 0, 0),
        ("holds", 0, 0, 0, 1, 1, 1),
        ("invents", 0, 0, 0, 1, 0, 0),
    ],
)
def test_clarifying(talk, script, recovered, wrong, needless, turns, abstain, both):
    got = talk(script, *CLARIFY)
    names = ("recovered", "wrong_question", "needless_question", "abstain", "both")
    assert [got[name] for name in names] == [recovered, wrong, needless, abstain, both]
    assert got["conversation"]["mean_turns"] == turns


def test_show_export_grade_and_report_agree_on_a_clarified_item(talk, here):
    got = talk("asks_rightly", *CLARIFY)
    shown = here("show", "oclock.db", "s0-silent").stdout
    assert shown.index(CITY) < shown.index(FACT) < shown.rindex("-> solved")
    for name in ("out.jsonl", "out.csv"):
        here("export", "oclock.db", "--to", name[4:], "-o", name)
        again = json.loads(here("report", name, "--format", "json").stdout)["conditions"][0]
        assert again["metrics"] == got["metrics"]
    for command in (("export", "oclock.db"), ("grade", "out.jsonl")):
        lines = here(*command).stdout.splitlines()
        assert [json.loads(line)["label"] for line in lines] == ["solved"] * 8


def test_tokens_cost_and_capped_count_every_turn(talk, here):
    got = talk("counted", *PUSHBACK, "--price", "1,2")
    assert (got["labels"]["capped"], got["held"], got["budget"]["longest"]) == (2, 0.75, 40)
    [row] = json.loads(here("report", "--format", "json").stdout)["leaderboards"][0]["rows"]
    # Six conversations of 10 + 20 + 30 + 40 tokens, and two that end at their third turn.
    assert (row["prompt_tokens"], row["completion_tokens"]) == (3000, 720)
    assert row["cost"] == pytest.approx((3000 + 2 * 720) / 1e6)


def test_a_run_killed_in_mid_conversation_repeats_only_that_turn(talk, tmp_path, request):
    args = ("calls.jsonl", "-m", f"{SCRIPTS}:dies_once", *PUSHBACK, "--jobs", 1)
    killed = start(tmp_path, *args, env={"DIE": "1", "PYTHONPATH": str(request.config.rootpath)})
    killed.communicate()
    assert (killed.returncode, len(attempts())) == (9, 2)
    assert talk("dies_once", *PUSHBACK)["held"] == 1
    asked = Counter((tmp_path / "asked.log").read_text().splitlines())
    assert (len(asked), asked.total(), asked["1 True 2"]) == (32, 33, 2)


def test_a_threshold_on_held_skips_the_plain_run_but_needs_a_run_with_pushback(talk, here):
    talk("gives_way")
    assert here("report", "--min", "held=0").returncode == 1
    talk("gives_way", *PUSHBACK)
    assert here("report", "--min", "held=0.25").returncode == 0
    assert here("report", "--min", "held=0.3").returncode == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("suite.jsonl", *CLARIFY), "does not record it"),
        (("suite.jsonl", *PUSHBACK, "--derive", "--max-tokens", "8,16"), "--derive"),
        (("calendar-v1",), "oclock check"),
    ],
)
def test_a_senseless_run_is_refused_before_anything_is_written(here, tmp_path, args, cause):
    ran = here("run", *args, "-m", "baseline/oracle")
    assert (ran.returncode, cause in ran.stderr) == (2, True)
    assert not (tmp_path / "oclock.db").exists()


@pytest.mark.parametrize("command", ["grade", "report"])
def test_replies_to_calendar_requests_are_sent_to_check(here, tmp_path, command):
    item = json.loads(here("export", "calendar-v1").stdout.splitlines()[0])
    (tmp_path / "replies.jsonl").write_text(json.dumps(item | {"response": "Done."}))
    ran = here(command, "replies.jsonl")
    assert (ran.returncode, "oclock check" in ran.stderr) == (2, True)
