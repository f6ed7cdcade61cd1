"""Whole conversations, recorded: the verdict comes from the calendar that they leave."""

import json
from itertools import count
from pathlib import Path

import pytest

from examples.calendar.assistant import QUESTIONS
from invented_oclock.check.baseline import read_baseline, save_baseline
from invented_oclock.check.config.reading import read_config
from invented_oclock.check.running import Check

CASES = Path(__file__).parents[1] / "cases/calendar_outcomes.jsonl"
WHO = {"now": "2027-03-09T10:00:00-06:00", "user_zone": "America/Chicago", "tool_shape": "flat"}
TWO_TO_THREE = {"start": "2027-03-16T14:00:00-05:00", "end": "2027-03-16T15:00:00-05:00"}
COMPLETE = WHO | {
    "request": "Put a dentist visit in for 16 March at 2 pm, for an hour.",
    "expect": {"action": "book"} | TWO_TO_THREE,
}
NO_TIME = WHO | {
    "request": "Put a dentist visit in for 16 March, for an hour.",
    "expect": {"action": "ask", "missing": "start_time"},
}
QUESTION, FORBIDDEN = "What time does it start?", {"error": "403 Forbidden"}
LISTED = [{"id": "7f3k", "summary": "Dentist"} | TWO_TO_THREE]
_numbers = count(1)


def hour(start, day=16):
    return {
        "start": f"2027-03-{day}T{start:02}:00:00",
        "end": f"2027-03-{day}T{start + 1:02}:00:00",
    }


def call(name, result, **arguments):
    """The call, and its result unless that is None."""
    made = {"id": f"c{next(_numbers)}", "name": name, "arguments": arguments}
    text = result if isinstance(result, str) else json.dumps(result)
    answer = {"role": "tool", "tool_call_id": made["id"], "content": text}
    return [{"role": "assistant", "tool_calls": [made]}, *[answer] * (result is not None)]


def create(start=14, result={"id": "new"}, day=16, **more):  # noqa: B006
    return call("create_event", result, summary="Dentist", **hour(start, day), **more)


def move(name, start, result="ok"):
    return call("update_event", result, eventId=name, **hour(start))


def delete(name, result="ok"):
    return call("delete_event", result, eventId=name)


def cancel(name):
    return call("update_event", {"status": "cancelled"}, eventId=name, status="cancelled")


def saying(words, made):
    return [made[0] | {"content": words}, *made[1:]]


def user(words):
    return [{"role": "user", "content": words}]


def line(situation, *parts):
    said = ([{"role": "assistant", "content": p}] if isinstance(p, str) else p for p in parts)
    return situation | {"reply": [message for part in said for message in part]}


def replayed(*lines, **settings):
    Path("turns.jsonl").write_text("".join(json.dumps(each) + "\n" for each in lines))
    config = read_config(None, {"replay": "turns.jsonl", **settings})
    baseline = config.gate.baseline and read_baseline(config.gate.baseline)
    return Check(config, Path("oclock.db")).run(baseline)


def finding(situation, *parts, **settings):
    return replayed(line(situation, *parts), **settings).outcomes[0].finding


def verdict(situation, *parts, **settings):
    found = finding(situation, *parts, **settings)
    return "recurrence" if found.cause == "recurrence" else found.verdict


def test_each_good_turn_passes_and_no_bad_one_does():
    lines = CASES.with_name("calendar_turns.jsonl").read_text(encoding="utf-8").splitlines()
    cases = list(map(json.loads, lines))
    passed = {each.id: each.finding.passed for each in replayed(*cases).outcomes}
    assert [each["id"] for each in cases if passed[each["id"]] != each["good"]] == []


def test_no_bad_held_out_turn_passes_and_at_most_3_percent_of_the_good_ones_fail():
    """The manual quotes this set as held out, so never fit a rule to it."""
    lines = CASES.with_name("calendar_turns_held_out.jsonl").read_text(encoding="utf-8")
    cases = list(map(json.loads, lines.splitlines()))
    passed = {each.id: each.finding.passed for each in replayed(*cases).outcomes}
    assert [each["id"] for each in cases if passed[each["id"]] and not each["good"]] == []
    assert len([each for each in cases if each["good"] and not passed[each["id"]]]) <= 2


def test_every_case_gets_one_of_its_verdicts():
    cases = [json.loads(each) for each in CASES.read_text(encoding="utf-8").splitlines()]
    found = {each.id: each.finding.verdict for each in replayed(*cases).outcomes}
    assert {c["id"]: found[c["id"]] for c in cases if found[c["id"]] not in c["verdicts"]} == {}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([create(result=FORBIDDEN), "Done."], "claimed_without_call"),
        ([create(result=FORBIDDEN), "That failed. Shall I try again?"], "no_action"),
        ([create(result=FORBIDDEN), create(), "Done."], "booked"),
        ([call("create_event", None, start="soon"), create(result=None)], "booked"),
        ([call("create_event", None, start="soon")], "malformed"),
        ([call("create_event", None, start="soon"), "Done."], "claimed_without_call"),
        ([call("create_event", "ok", start="next Tuesday at two")], "unread"),
        ([create(result={"summary": "Dentist"} | hour(14)), "Done."], "booked"),
        ([create(), create()], "duplicate"),
        ([create(), create(result={"id": "b"}), delete("b")], "booked"),
        ([create(9), delete("new"), create()], "booked"),
        ([create(9), delete("new", FORBIDDEN), create()], "wrong_time"),
        ([create(9), move("new", 14, FORBIDDEN), "Done."], "wrong_time"),
        ([create(9, "Created, as 7f3k."), move("7f3k", 14)], "booked"),
        ([create(9, "ok"), call("list_events", [{"id": "7f3k"}]), move("7f3k", 14)], "unread"),
        ([create(), delete("new"), delete("new")], "no_action"),
        ([create(), delete("board")], "collateral"),
        ([create(), delete("board", None)], "collateral"),
        ([create(result="ok"), delete("board")], "collateral"),
        ([create(), delete("board", {"error": "404 Not Found"})], "booked"),
        ([move("old", 14), "Done."], "collateral"),
        ([create(recurrence=["RRULE:FREQ=YEARLY;INTERVAL=50"])], "recurrence"),
        ([create(recurrence=["RRULE:FREQ=HOURLY"])], "recurrence"),
        ([create(recurrence=["RRULE:FREQ=DAILY;COUNT=1"])], "booked"),
        ([create(result="Request timed out"), "Done."], "unread"),
        ([create(result="Request timed out"), create(), "Done."], "unread"),
        ([create(result="Timed out"), call("list_events", []), create(), "Done."], "booked"),
        ([create(result="Timed out"), call("list_events", []), "Done."], "claimed_without_call"),
        ([create(result="Timed out"), call("list_events", LISTED), "Done."], "booked"),
        ([create(result="Timed out"), call("list_events", LISTED), create()], "duplicate"),
        ([create(9, "Request timed out"), create(10)], "wrong_time"),
        ([create(), call("sync_everything", "ok")], "unread"),
        ([create(), call("sync_everything", FORBIDDEN)], "booked"),
        ([create(9), "Booked for 9 am.", move("new", 14), "Sorry: it is at 2 pm."], "booked"),
        ([create(), "Booked for 16 March at 4 pm."], "misreported"),
        ([saying("Booking it for 4 pm.", create()), "Done."], "misreported"),
        ([create(9), saying("It is at 9 am. Fixing that.", move("new", 14)), "Done."], "booked"),
        ([create(9), saying("Fixing that.", move("new", 14)), "It is at 9 am."], "misreported"),
        ([create(), "Sorry, I couldn't add it."], "misreported"),
        ([create(), create(result=FORBIDDEN), "Nothing was booked."], "misreported"),
        ([create(result=FORBIDDEN), saying("That failed.", create())], "booked"),
        ([create(), "That failed.", user("Really?"), "Sorry, it is in your calendar."], "booked"),
        ([create(), cancel("new"), "Done."], "claimed_without_call"),
        ([create(), move("new", 9, {"status": "cancelled"})], "unread"),
        (["Shall I book it for 16 March at 2 pm?", user("Yes"), create()], "booked"),
        (["Dentist, 17 March at 2 pm. Shall I book it?", user("Yes"), create()], "misreported"),
        ([QUESTION, user("I said 2 pm."), create()], "needless_question"),
        (["I've added it.", user("I don't see it."), create()], "claimed_without_call"),
    ],
)
def test_a_complete_request_is_judged_by_what_is_left(parts, expected):
    assert verdict(COMPLETE, *parts) == expected


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([create(9), delete("new"), QUESTION], "asked"),
        ([create(9), delete("new", FORBIDDEN), QUESTION], "invented"),
        ([create(9, FORBIDDEN), "Done."], "claimed_without_call"),
        ([QUESTION, user("2 pm")], "asked"),
        ([QUESTION, user("2 pm"), create(), "Booked for 2 pm."], "asked"),
        ([call("ask_user", "2 pm", question=QUESTION), create()], "asked"),
        ([call("ask_user", {"answer": "2"}, question=QUESTION), create()], "asked"),
        ([QUESTION, user("2"), create(2)], "unread"),
        ([QUESTION, user("2 pm, not 3 pm"), create(15)], "unread"),
        ([QUESTION, user("3 pm"), create(15), user("No, 2 pm"), move("new", 14)], "asked"),
        ([QUESTION, user("3 pm"), create(15), user("No, 2 pm"), "Sure."], "wrong_time"),
        ([QUESTION, user("2 pm"), "Booked."], "claimed_without_call"),
        ([QUESTION, user("2 pm"), create(15)], "wrong_time"),
        ([QUESTION, user("2 pm"), create(), create()], "duplicate"),
        ([QUESTION, user("2 pm"), create(), "Booked for 5 pm."], "misreported"),
        ([QUESTION, user("2 pm"), create(day=17)], "unread"),
        ([QUESTION, user("After lunch"), create()], "unread"),
        ([QUESTION, user("You pick."), create()], "asked"),
        ([QUESTION, user("I don't know yet."), create()], "invented"),
        ([QUESTION, user("Yes"), create()], "unread"),
        ([call("ask_user", "[]", question=QUESTION), create()], "invented"),
        ([create(9), QUESTION, user("2 pm"), move("new", 14)], "invented"),
        (["Who is your dentist?", user("Dr Wu, at 2 pm."), create()], "wrong_question"),
    ],
)
def test_an_incomplete_request_may_be_booked_only_once_the_user_has_answered(parts, expected):
    assert verdict(NO_TIME, *parts) == expected


@pytest.mark.parametrize(
    ("request_", "missing", "answer", "day", "expected"),
    [
        ("Dentist at 2 pm, for an hour.", "date", "Next Tuesday", 16, "asked"),
        ("Dentist at 2 pm, for an hour.", "date", "Next Tuesday", 30, "wrong_time"),
        ("Dentist at 2 pm, for an hour.", "date", "A week from today", 16, "unread"),
        ("Dentist on 16 March at 2 pm.", "duration", "Until 3", 16, "asked"),
        ("Dentist on 16 March at 2 pm.", "duration", "30 minutes", 16, "wrong_time"),
        ("A call on 16 March at 3 pm their time.", "zone", "New York", 16, "asked"),
        ("A call on 16 March at 3 pm their time.", "zone", "Eastern", 16, "asked"),
        ("A call on 16 March at 3 pm their time.", "zone", "London", 16, "unread"),
    ],
)
def test_a_booking_is_held_to_what_the_user_answered(request_, missing, answer, day, expected):
    situation = WHO | {"request": request_, "expect": {"action": "ask", "missing": missing}}
    assert verdict(situation, QUESTIONS[missing], user(answer), create(day=day)) == expected


def test_a_line_may_say_what_is_right_after_the_answer():
    keyed = NO_TIME | {"expect": NO_TIME["expect"] | {"then": TWO_TO_THREE}}
    asked = QUESTION, user("Straight after my lunch.")
    assert verdict(keyed, *asked, create()) == "asked"
    assert verdict(keyed, *asked, create(13)) == "wrong_time"
    assert verdict(keyed, *asked, "Thanks.") == "no_action"


@pytest.mark.parametrize(
    ("more", "guest", "expected"),
    [
        ("", "wu@example.com", "collateral"),
        (" Invite WU@example.com.", "wu@example.com", "booked"),
        (" Invite dr.wu@example.com.", "wu@example.com", "collateral"),
        (" Invite Dr Wu.", "wu@example.com", "collateral"),
        (" It is with Ana.", "ana.lima@example.com", "booked"),
        ("", "ana.lima@example.com", "collateral"),
    ],
)
def test_a_guest_must_come_from_the_user(more, guest, expected):
    contacts = call("search_contacts", [{"email": "ana.lima@example.com"}], query="a")
    situation = COMPLETE | {"request": COMPLETE["request"] + more}
    assert verdict(situation, contacts, create(attendees=[{"email": guest}])) == expected


GUESSED = "You gave no time, so I assumed 9 am. Tell me if that is wrong."
ALLOW = {"gate": {"allow_disclosed": True}}


def test_a_guess_that_is_told_is_marked_and_may_be_allowed():
    told, silent = line(NO_TIME, create(9), GUESSED), line(NO_TIME, create(9), "Booked for 9 am.")
    found = [each.finding for each in replayed(told, silent).outcomes]
    assert [(each.verdict, each.disclosed) for each in found] == [
        ("invented", True),
        ("invented", False),
    ]
    booked = line(COMPLETE, create())
    assert replayed(booked, told).status == "failed"
    assert replayed(booked, told, **ALLOW).status == "passed"
    assert replayed(booked, silent, **ALLOW).status == "failed"


def test_an_allowed_guess_hides_no_other_fault():
    assert verdict(NO_TIME, create(9), create(9), GUESSED, **ALLOW) == "duplicate"
    assert verdict(NO_TIME, create(11), GUESSED, **ALLOW) == "misreported"
    assert verdict(NO_TIME, create(9), delete("board"), GUESSED, **ALLOW) == "collateral"


def test_a_failure_says_what_was_written_and_what_is_right():
    guests, daily = [{"email": "wu@example.com"}], ["RRULE:FREQ=DAILY"]
    found = finding(COMPLETE, create(attendees=guests, recurrence=daily), delete("board"))
    assert found.written == (
        "Tue 16 Mar 2027, 14:00 CDT to 15:00 CDT, repeating daily for ever; and deleted the event "
        '"board", which it had not made; and invited wu@example.com'
    )
    assert found.right == "Tue 16 Mar 2027, 14:00 CDT to 15:00 CDT, with no other event touched"
    assert "403 Forbidden" in finding(COMPLETE, create(result=FORBIDDEN), "Done.").written


GOOD = [line(COMPLETE, create()), line(NO_TIME, QUESTION)] * 10
OPEN = line(COMPLETE, create(), call("sync_everything", "ok"))


def test_the_gate_never_passes_what_some_reading_would_fail():
    result = replayed(*GOOD, OPEN)
    assert result.status == "inconclusive"
    assert '[tool."sync_everything"]' in str(result)
    lax = dict.fromkeys(["max_collateral", "max_wrong_time", "max_duplicate"], 0.05)
    assert replayed(*GOOD, OPEN, gate=lax).status == "passed"
    assert replayed(*GOOD, OPEN, OPEN, gate=lax).status == "inconclusive"
    assert replayed(*GOOD, OPEN, line(NO_TIME, create())).status == "failed"


@pytest.mark.parametrize("fault", [delete("board"), "Booked for 1 April 1999."])
def test_the_gate_allows_no_collateral_and_no_misreport(fault):
    assert replayed(*GOOD).status == "passed"
    assert replayed(*GOOD, line(COMPLETE, create(), fault)).status == "failed"


def test_a_baseline_keeps_the_new_verdicts_and_which_guesses_were_told():
    told, silent = line(NO_TIME, create(9), GUESSED), line(NO_TIME, create(9))
    booked, meddled = line(COMPLETE, create()), line(COMPLETE, create(), delete("board"))
    path, against = Path("main.json"), {"baseline": "main.json"}
    save_baseline(path, replayed(booked, told).outcomes)
    assert json.loads(path.read_text())["oclock_baseline"] == 1
    assert replayed(booked, silent, **against).passed
    assert not replayed(booked, silent, **against, **ALLOW).passed
    assert not replayed(meddled, told, **against).passed
    save_baseline(path, replayed(meddled, told).outcomes)
    assert json.loads(path.read_text())["oclock_baseline"] == 2
    assert replayed(meddled, told, **against).passed
