import json

import pytest

from invented_oclock.core.calls import Message
from invented_oclock.tasks.calendar.tools.recorded import recorded_ids, took_effect

LINK = "https://www.google.com/calendar/event?eid=YWJjMTIzIG1lQGV4YW1wbGUuY29t"


def result(content, **more):
    return Message("tool", content if isinstance(content, str) else json.dumps(content), **more)


@pytest.mark.parametrize(
    "content",
    [
        {"error": {"code": 403, "message": "Forbidden"}},
        {"error": {"code": "ErrorItemNotFound", "message": "Not in the store."}},
        {"error": "end is required; nothing was created", "id": "req_1"},
        {"isError": True, "content": [{"type": "text", "text": "Try later"}]},
        {"content": [{"type": "text", "text": "Error: token expired"}]},
        {"errors": [{"message": "no"}], "data": None},
        {"success": False, "id": "e1"},
        {"ok": False},
        {"status": "error", "message": "Event could not be saved"},
        {"status": "failed"},
        {"status": "not_created"},
        {"statusCode": 503, "body": "upstream"},
        {"status": 409, "title": "Conflict"},
        {"detail": "Not Found"},
        {"result": '{"error": "quota"}'},
        {"response": {"error": "denied"}},
        {"created": False},
        "{'error': 'Forbidden', 'code': 403}",
        "false",
        "403 Forbidden",
        "HTTP 500",
        "Error: ValueError('bad')\n Please fix your mistakes.",
        "Error creating event: created_by is null",
        "Error executing tool create_event: boom",
        "MCP error -32602: Invalid arguments",
        "An error occurred while running the tool. Please try again. Error: x",
        "1 validation error for CreateEventSchema\nsummary\n  Field required",
        "googleapiclient.errors.HttpError: <HttpError 400>",
        "Failed to create event",
        "The event was not created.",
        "Sorry, that slot is already booked.",
        "Couldn't book it",
        "The event cannot be created",
        "Permission denied",
        "No event was created because the request timed out",
    ],
)
def test_an_error_took_no_effect(content):
    assert took_effect(result(content)) is False


@pytest.mark.parametrize(
    "content",
    [
        {"status": "confirmed"},
        {"id": "e1"},
        {"id": "e1", "summary": "Error budget review", "description": "Why the deploy failed"},
        {"id": "e1", "status": "tentative", "error": None},
        {"success": True, "errors": []},
        {"isError": False, "content": [{"type": "text", "text": "Event created"}]},
        {"status": "success", "data": {"uid": "b1", "title": "404 page"}},
        {"event": {"id": "e1", "summary": "Failed payments"}},
        {"statusCode": 201},
        [{"id": "a"}, {"id": "b"}],
        "{'status': 'confirmed', 'id': 'e1'}",
        "ok",
        "201 Created",
        f"Event created: {LINK}",
        "Successfully created event 'Error: invalid date'. Link: https://example.com/error",
        "Event created: Postmortem of the failed launch",
        "Event created for May 3, with the title Draft review",
        "Created event Error budget review",
        "Failed payments review created successfully",
        "Event created: Timeout triage",
        "Meeting 'Timeout triage' scheduled on Tuesday, March 16 at 1400 for 60 minutes",
        "Created with no errors",
        "evt_12345",
    ],
)
def test_a_success_may_hold_the_words_of_an_error(content):
    assert took_effect(result(content)) is True


@pytest.mark.parametrize(
    "content",
    [
        "Der Termin konnte nicht angelegt werden",
        "Request timed out",
        {"error": "timeout after 30 s"},
        {"status": "pending_approval", "id": "e1"},
        {"status": "rate_limited_maybe_later", "retry_after": 5, "id": "r1", "ok": True},
        {"status": "needs_review", "id": "e1"},
        {"id": "e1", "dry_run": True},
        {"id": "r1", "message": "Failed to create the event"},
        {"statusCode": 202},
        {"foo": "bar"},
        [{"id": "a"}, {"error": "no"}],
        "The event will be created once you confirm",
        "Created 1 event, 2 failed",
        "Event created, but it was rolled back",
        "Please sign in",
        "ERR_42",
        "The calendar is read-only",
    ],
)
def test_what_is_not_understood_is_never_a_success(content):
    assert took_effect(result(content)) is not True


def test_a_time_out_leaves_it_open():
    assert took_effect(result("Error: request timed out")) is None


def test_the_mark_of_an_error_beats_the_text():
    assert took_effect(result("Event created", is_error=True)) is False


@pytest.mark.parametrize("content", ["", "null", "None", "{}"])
def test_an_empty_result_leaves_it_to_the_vendors_rules(content):
    assert [took_effect(result(content), each) for each in (True, False)] == [True, False]


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ({"id": "e1", "organizer": {"id": "u1"}, "body": {"content": "id: 7"}}, ("e1",)),
        ({"id": "e1", "message": "Created for user id 7"}, ("e1",)),
        ({"id": "request-1", "event": {"id": "e1"}}, ("e1",)),
        ({"created": [{"id": "a"}, {"id": "b"}]}, ("a", "b")),
        ({"content": [{"type": "text", "text": '{"eventId": 12}'}]}, ("12",)),
        ("Created (ID: abc123).", ("abc123",)),
        (f"Event created: {LINK}", ("abc123",)),
        ("ok", ()),
    ],
)
def test_the_new_events_ids_are_found(content, ids):
    assert recorded_ids(result(content)) == ids


SENT = {"summary": "Failed payments review", "start": {"dateTime": "2027-03-16T14:00:00"}}


@pytest.mark.parametrize(
    ("content", "took"),
    [
        (SENT, True),
        (str(SENT), True),
        ([SENT], True),
        (SENT | {"calendar": "primary", "error": None}, True),
        ({"tool": "create_event", "echo": {"args": SENT}}, True),
        ({"content": [{"type": "text", "text": json.dumps(SENT)}]}, True),
        (SENT | {"error": "Forbidden"}, False),
        ({"ok": False, "input": SENT}, False),
        ({"input": SENT, "error": "timed out"}, None),
        (SENT | {"status": "pending"}, None),
        (SENT | {"dry_run": True}, None),
        (SENT | {"needs_approval": True}, None),
        ({"input": SENT, "message": "Please sign in"}, None),
        ({"input": SENT, "meta": {"ok": False}}, None),
        ({"rejected": SENT}, None),
        ({"draft": SENT}, None),
        (SENT | {"summary": "Lunch"}, None),
    ],
)
def test_an_echo_of_the_call_took_effect_unless_the_rest_casts_doubt(content, took):
    assert took_effect(result(content), arguments=json.dumps(SENT)) is took
