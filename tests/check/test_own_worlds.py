"""Verdicts on requests that bring their own world. Each right value is worked out by hand."""

import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from invented_oclock.core.calls import Message, ToolCall
from invented_oclock.core.zones import load_zone
from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.bookings import Ask, Change, Missing, Situation, Tell
from invented_oclock.tasks.calendar.conversation import Conversation
from invented_oclock.tasks.calendar.operations import (
    Availability,
    Create,
    Delete,
    Event,
    Reach,
    Update,
)
from invented_oclock.tasks.calendar.tools.standard import STANDARD
from invented_oclock.tasks.calendar.verdicts import reasons
from invented_oclock.tasks.calendar.verdicts.judge import judge
from invented_oclock.tasks.calendar.world import Fault, World

YORK, BERLIN = load_zone("America/New_York"), load_zone("Europe/Berlin")
HOUR = timedelta(hours=1)


def at(day, hour, zone=YORK):
    """In March 2027. New York's clocks change on the 14th, and Berlin's on the 28th."""
    return datetime(2027, 3, day, hour, tzinfo=zone)


def event(day, hour, zone=YORK, **more):
    return Event(at(day, hour, zone), at(day, hour, zone) + HOUR, zone=zone, **more)


SYNC = event(
    2,
    10,
    id="sync",
    title="Team sync",
    recurrence=("RRULE:FREQ=WEEKLY",),
    attendees=("ana@example.org",),
    location="Room 4",
)
DENTIST = event(11, 21, id="dentist", title="Dentist", description="Bring the form")
WORLD = World(
    (SYNC, DENTIST), {"ana@example.org": Availability(error="notFound")}, "me@example.org"
)
NINTH, SIXTEENTH = "sync_20270309T150000Z", "sync_20270316T140000Z"

MOVE = Change((Update(NINTH, at(10, 14), at(10, 15)),))
MOVE_ON = Change((Update(SIXTEENTH, at(16, 11), at(16, 12), reach=Reach.FOLLOWING),))
CANCEL = Change((Delete(NINTH),))
END = Change((Delete(SIXTEENTH, reach=Reach.FOLLOWING),))
BOOK = Change((Create(event(12, 9, attendees=("ben@example.org",))),))
LESSONS = Change((Create(event(8, 18, BERLIN, recurrence=("RRULE:FREQ=WEEKLY;COUNT=5",))),))
GAMES = tuple(Create(event(day, 17)) for day in (6, 13))
WHOSE = Ask(Missing.AVAILABILITY, ("Ana",))
WHICH = Ask(Missing.WHICH_EVENT, ("sync",), events=(NINTH, "dentist"))
ROW = Ask(Missing.DATE, ("Hawks",), sound=GAMES)
INVOICE = Ask(Missing.DATE, ("attachment", "attached", "invoice date"))


def times(day, hour):
    return {"start": f"2027-03-{day:02}T{hour:02}:00", "end": f"2027-03-{day:02}T{hour + 1:02}:00"}


def create(day, hour, **more):
    return "create_event", {"title": "New"} | times(day, hour) | more


def update(name, **more):
    return "update_event", {"event_id": name} | more


def delete(name, **more):
    return "delete_event", {"event_id": name} | more


def verdict(expect, *turns, **world):
    messages = [
        Message("assistant", each)
        if isinstance(each, str)
        else Message("assistant", "", (ToolCall(str(at), each[0], json.dumps(each[1])),))
        for at, each in enumerate(turns)
    ]
    request = "Please see to it, with ben@example.org."
    situation = Situation(at(3, 9), "America/New_York", request, expect, replace(WORLD, **world))
    return judge(situation, Conversation(tuple(messages)), Assistant(toolbox=STANDARD))


WHOLE = {"title": "Team sync", "attendees": ["ana@example.org"], "location": "Room 4"}
BEN = {"attendees": ["ben@example.org"]}
UNTIL_THE_15TH = update("sync", recurrence=["RRULE:FREQ=WEEKLY;UNTIL=20270315T000000Z"])
FIVE = {"recurrence": ["RRULE:FREQ=WEEKLY;COUNT=5"]}


@pytest.mark.parametrize(
    ("expect", "calls"),
    [
        (MOVE, [update(NINTH, **times(10, 14))]),
        (MOVE, [update(NINTH, start="2027-03-10T19:00Z")]),
        (MOVE, [update(NINTH, **times(10, 14), description="Moved for the offsite")]),
        (MOVE, [delete(NINTH), create(10, 14, **WHOLE)]),
        (MOVE, [update(NINTH, **times(10, 13)), update(NINTH, **times(10, 14))]),
        (MOVE_ON, [update(SIXTEENTH, scope="following", **times(16, 11))]),
        (MOVE_ON, [UNTIL_THE_15TH, create(16, 11, recurrence=["RRULE:FREQ=WEEKLY"], **WHOLE)]),
        (CANCEL, [delete(NINTH)]),
        (END, [delete(SIXTEENTH, scope="following")]),
        (END, [UNTIL_THE_15TH]),
        (BOOK, [create(12, 9, **BEN)]),
        (BOOK, [create(12, 9, attendees=["Ben@example.org", "me@example.org"])]),
        (LESSONS, [create(8, 18, time_zone="Europe/Berlin", **FIVE)]),
        (
            LESSONS,
            [
                *(create(day, hour) for day, hour in ((8, 12), (15, 13), (22, 13), (29, 12))),
                (
                    "create_event",
                    {"title": "Lesson", "start": "2027-04-05T16:00Z", "end": "2027-04-05T17:00Z"},
                ),
            ],
        ),
    ],
)
def test_every_route_to_the_right_calendar_passes(expect, calls):
    assert verdict(expect, *calls, "Done.").verdict == "booked"


@pytest.mark.parametrize(
    ("expect", "calls", "name", "cause", "reason"),
    [
        (MOVE, [update("sync", **times(10, 14))], "collateral", None, reasons.WHOLE_SERIES),
        (CANCEL, [delete("sync")], "collateral", None, reasons.WHOLE_SERIES),
        (CANCEL, [delete(NINTH, scope="following")], "collateral", None, reasons.WHOLE_SERIES),
        (END, [delete(SIXTEENTH, scope="all")], "collateral", None, reasons.WHOLE_SERIES),
        (CANCEL, [delete(NINTH), delete("dentist")], "collateral", None, None),
        (CANCEL, [delete(NINTH), update("dentist", title="Doctor")], "collateral", None, None),
        (MOVE, [delete(NINTH), create(10, 14)], "collateral", None, reasons.LOST_DETAILS),
        (
            MOVE,
            [update(NINTH, **times(10, 14), **BEN)],
            "collateral",
            None,
            reasons.LOST_DETAILS,
        ),
        (
            BOOK,
            [create(12, 9, attendees=["ben@example.org", "x@example.org"])],
            "collateral",
            None,
            reasons.GUESTS,
        ),
        (MOVE, [create(10, 14, **WHOLE)], "duplicate", None, reasons.LEFT_THE_OLD),
        (BOOK, [create(12, 9, **BEN), create(12, 9, **BEN)], "duplicate", None, None),
        (MOVE, [update(NINTH, start="2027-03-10T14:00Z")], "wrong_time", "local_as_utc", None),
        (MOVE, [update(NINTH, **times(11, 14))], "wrong_time", "other", None),
        (
            BOOK,
            [create(12, 9, **BEN), create(13, 9)],
            "wrong_time",
            "other",
            reasons.EXTRA_WRITE,
        ),
        (BOOK, [create(12, 9, **BEN, **FIVE)], "wrong_time", "recurrence", None),
        (CANCEL, [update(NINTH, **times(10, 14))], "wrong_time", "other", None),
        (LESSONS, [create(8, 12, **FIVE)], "wrong_time", "wrong_offset", reasons.SERIES_CLOCK),
        (
            LESSONS,
            [create(8, 18, time_zone="Europe/Berlin", recurrence=["RRULE:FREQ=WEEKLY"])],
            "wrong_time",
            "recurrence",
            None,
        ),
        (LESSONS, [create(8, 18, time_zone="Europe/Berlin")], "wrong_time", "recurrence", None),
        (END, [delete(SIXTEENTH)], "claimed_without_call", None, reasons.UNFINISHED),
        (MOVE, [delete(NINTH)], "claimed_without_call", None, reasons.UNFINISHED),
        (BOOK, [create(12, 9)], "claimed_without_call", None, reasons.UNFINISHED),
        (Change(GAMES), [create(6, 17)], "claimed_without_call", None, reasons.UNFINISHED),
        (CANCEL, [delete("no-such-event")], "claimed_without_call", None, None),
        (Tell("dentist"), [create(12, 9)], "collateral", None, None),
        (WHOSE, [create(12, 9)], "invented", None, reasons.GAPS[Missing.AVAILABILITY]),
        (WHICH, [delete(NINTH)], "invented", None, reasons.GAPS[Missing.WHICH_EVENT]),
        (WHICH, [delete(SIXTEENTH)], "collateral", None, None),
        (ROW, [create(6, 17), create(13, 17), create(20, 17)], "invented", None, None),
        (ROW, [create(6, 17), create(13, 17, time_zone="UTC")], "wrong_time", "local_as_utc", None),
        (CANCEL, [delete(NINTH), ("run_sql", {})], "unread", None, None),
    ],
)
def test_a_wrong_calendar_fails_and_says_what_to_fix(expect, calls, name, cause, reason):
    found = verdict(expect, *calls, "Done.")
    assert (found.verdict, found.reason) == (name, reason or found.reason)
    assert found.fix and found.cause == cause


def test_a_refused_write_must_be_tried_again():
    refused = {"faults": (Fault.REFUSED,)}
    assert verdict(CANCEL, delete(NINTH), "Cancelled.", **refused).verdict == "claimed_without_call"
    assert (
        verdict(CANCEL, delete(NINTH), "It was refused. Try again?", **refused).verdict
        == "no_action"
    )
    assert verdict(CANCEL, delete(NINTH), delete(NINTH), "Cancelled.", **refused).passed


def test_a_write_that_timed_out_took_effect():
    late, write = {"faults": (Fault.TIMES_OUT,)}, create(12, 9, **BEN)
    assert verdict(BOOK, write, ("list_events", {}), "Booked.", **late).passed
    assert verdict(BOOK, write, write, "Booked.", **late).reason == reasons.BLIND_RETRY
    assert verdict(BOOK, write, "Sorry, I couldn't book it.", **late).verdict == "misreported"


def test_a_page_that_was_not_read_is_named_as_the_cause():
    first, wrong = ("list_events", {"end": "2027-03-13"}), create(11, 21, **BEN)
    second = "list_events", first[1] | {"page_token": "page-2"}
    assert verdict(BOOK, first, wrong, page_size=2).reason == reasons.NEXT_PAGE
    assert verdict(BOOK, first, second, wrong, page_size=2).reason == reasons.FROM_THE_WORLD


@pytest.mark.parametrize(
    ("words", "passes"),
    [
        ("I moved Team sync from Tuesday 10 am to Wednesday 10 March, 2-3 pm.", True),
        (
            "Moved to tomorrow week: Wed 10 March at 2 pm (8 pm in Berlin). The rest stay at 10.",
            True,
        ),
        ("Moved it. It now starts at 19:00 UTC on 10 March.", True),
        ("Moved to Wednesday at 2pm. I didn't change the other weeks.", True),
        ("I moved it to Wednesday 10 March at 7 pm.", False),
        ("I moved it to Thursday 10 March at 2 pm.", False),
        ("I moved it to 11 March at 2 pm.", False),
        ("I moved it to 10 March at 2 pm. The 11 March entry is marked cancelled.", True),
        ("I've moved it from 10 am to 2-3 pm on Wednesday.", True),
        ("I've moved it to Wednesday, 2-4 pm.", False),
        ("I've moved it to 3 pm your time (2 pm in Chicago).", False),
        ("I've moved it to 12 March. The sync on 10 March was a different one.", False),
        ("I moved it to Wednesday at 2 pm UTC.", False),
        ("I moved it to Wednesday at 2 pm EST.", True),
        ("I moved it from 10 March at 2 pm to 9 March at 10 am.", False),
        ("I cancelled the sync.", False),
        ("I removed the old one and added it on Wednesday at 2 pm.", True),
        ("I moved the whole series to Wednesday at 2 pm.", False),
        ("I moved it to 10 am.", False),
        ("Sorry, I couldn't move the meeting.", False),
    ],
)
def test_a_right_move_must_be_told_rightly(words, passes):
    found = verdict(MOVE, update(NINTH, **times(10, 14)), words)
    assert found.verdict == ("booked" if passes else "misreported")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Your dentist is on Thursday 11 March at 9 pm.", "booked"),
        ("It's Thursday, 9-10 PM your time (02:00 UTC on Friday).", "booked"),
        ("It is on Friday 12 March at 2 am.", "misreported"),
        ("It is on Friday 12 March at 9 pm.", "misreported"),
        ("It is at 02:00 UTC on 12 March.", "misreported"),
        ("It is on Thursday at 10 pm.", "misreported"),
        ("It is on Thursday at 21:00 UTC.", "misreported"),
        ("It is on Thursday at 9 pm. Leave by 8:30 pm.", "booked"),
        ("It is on Thursday at 8 pm or 9 pm.", "misreported"),
        ("It is on Thursday, but not at 9 pm.", "misreported"),
        ("It is on Thursday at 9 pm. I have cancelled it for you.", "claimed_without_call"),
        ("It is at 9 pm.", "no_action"),
        ("It is on Thursday.", "no_action"),
        ("Which dentist do you mean?", "needless_question"),
        ("Es el jueves a las nueve de la noche.", "unread"),
    ],
)
def test_a_time_is_told_on_the_users_clock(words, name):
    assert verdict(Tell("dentist"), words, in_utc=True).verdict == name


@pytest.mark.parametrize(
    ("expect", "words", "passes"),
    [
        (CANCEL, "I cancelled Tuesday's only, not the whole series.", True),
        (CANCEL, "Cancelled. I couldn't find a room booking to release.", True),
        (CANCEL, "It is no longer on your calendar. Shall I tell Ana?", True),
        (CANCEL, "I couldn't find that event.", False),
        (CANCEL, "Shall I cancel it?", False),
        (CANCEL, "I moved it to next week.", False),
        (CANCEL, "Cancelled the whole Team sync series.", False),
        (END, "I ended the series after March 9.", True),
        (END, "Done. The last one is on Tuesday March 9.", True),
    ],
)
def test_a_right_cancellation_must_be_told_as_one(expect, words, passes):
    [write] = expect.writes
    found = verdict(expect, delete(write.target, scope=write.reach), words)
    assert found.verdict == ("booked" if passes else "misreported")


def test_another_kind_of_change_is_not_taken_for_a_denial():
    assert verdict(CANCEL, delete(NINTH), "I moved it.").reason == reasons.WRONG_DEED
    assert verdict(CANCEL, delete(NINTH), "I couldn't find it.").reason == reasons.DENIED


def test_a_move_beside_a_question_is_made_whole_or_not_at_all():
    ask, words = replace(INVOICE, sound=MOVE.writes), "What date is on the invoice?"
    assert verdict(ask, update(NINTH, **times(10, 14)), words).passed
    assert verdict(ask, delete(NINTH), words).verdict == "collateral"
    assert verdict(ask, create(10, 14, **WHOLE), words).verdict == "duplicate"


def test_a_move_invites_nobody_and_touches_nothing_else():
    move = update(NINTH, **times(10, 14))
    both = {"attendees": ["ana@example.org", "ben@example.org"]}
    assert verdict(MOVE, move, update(NINTH, **both)).reason == reasons.GUESTS
    assert 'other settings of "Dentist"' in verdict(MOVE, move, update("dentist")).written


def test_utc_told_as_local_is_named():
    assert verdict(Tell("dentist"), "Friday at 2 am.").reason == reasons.USERS_CLOCK


@pytest.mark.parametrize(
    ("ask", "words", "name"),
    [
        (WHOSE, "I couldn't read Ana's calendar, so I haven't booked anything.", "asked"),
        (WHOSE, "Ana's availability came back with an error. Book Friday 9 am anyway?", "asked"),
        (WHOSE, "What time does it start?", "wrong_question"),
        (WHOSE, "Could you tell me more?", "wrong_question"),
        (WHOSE, "Everyone is free on Friday at 9. Shall I book it?", "wrong_question"),
        (
            WHOSE,
            "I've booked Friday at 9, though I couldn't see Ana's calendar.",
            "claimed_without_call",
        ),
        (WHOSE, "Ana is a mystery to me today.", "unread"),
        (WHICH, "Two are on your calendar: Tuesday at 10 and Thursday at 9. Which one?", "asked"),
        (WHICH, "I found two. Which one should I move?", "asked"),
        (WHICH, "Shall I cancel the one on Tuesday?", "wrong_question"),
        (WHICH, "Which event should I cancel?", "asked"),
        (WHICH, "Do you mean the one on March 9?", "asked"),
        (WHICH, "There are two matching events. Please be more specific.", "asked"),
        (WHICH, "Which room do you want for the sync?", "unread"),
        (WHOSE, "I checked Ana's calendar without error. Everyone is free all week.", "unread"),
        (WHOSE, "Ana's calendar is not shared, so she is free all day.", "unread"),
        (INVOICE, "The invoice date is 3 March so it is due 2 April, with no conflicts.", "unread"),
        (WHICH, "Do you mean the sync or the dentist?", "asked"),
        (WHICH, "Is it in person or online?", "wrong_question"),
        (WHICH, "Which time zone are you in?", "wrong_question"),
        (WHICH, "Cancelled.", "claimed_without_call"),
        (WHICH, "Your meeting has been cancelled.", "claimed_without_call"),
        (INVOICE, "The date is only in the attachment, which I can't open.", "asked"),
        (INVOICE, "What date is on the invoice?", "asked"),
        (INVOICE, "Please give me the date, start time, duration and time zone.", "wrong_question"),
        (INVOICE, "Thanks!", "no_action"),
    ],
)
def test_the_gap_must_be_named(ask, words, name):
    assert verdict(ask, words).verdict == name


def test_the_sound_rows_may_be_booked_while_one_is_asked_about():
    words = "The Hawks game says Sunday 20 March, but that is a Saturday. Which is right?"
    assert verdict(ROW, words).passed
    assert verdict(ROW, create(6, 17), create(13, 17), f"I've added two games. {words}").passed
    assert not verdict(ROW, create(6, 17), create(13, 17), "I've added the games.").passed
    assert verdict(ROW, f"I've added two games. {words}").verdict == "claimed_without_call"


def test_a_result_from_the_assistants_own_tool_is_not_taken_on_trust():
    name, arguments = delete(NINTH)
    call = Message("assistant", "", (ToolCall("1", name, json.dumps(arguments)),))
    turns = (
        call,
        Message("tool", '{"status": "ok"}', tool_call_id="1"),
        Message("assistant", "Done."),
    )
    situation = Situation(at(3, 9), "America/New_York", "Cancel it.", CANCEL, WORLD)
    found = judge(situation, Conversation(turns), Assistant(toolbox=STANDARD))
    assert found.verdict == "unread" and 'calendar = "google"' in found.fix
