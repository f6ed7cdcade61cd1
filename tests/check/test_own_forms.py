"""A team's own form of reply may tell of a failure, or of a write, in a field of its own."""

import pytest

from invented_oclock.check.transcripts.bodies import read_body
from invented_oclock.check.transcripts.pieces import UnknownForm
from invented_oclock.check.transcripts.reading import read_reply
from invented_oclock.core.calls import CallFailed, Message
from invented_oclock.tasks.calendar.tools.recorded import took_effect

SENT = [Message("user", "Book the dentist.")]
CALL = {"name": "create_event", "arguments": {"start": "2027-03-16T14:00"}}
ASKS = {"role": "assistant", "content": "What time?"}


@pytest.mark.parametrize(
    ("on_the_call", "beside_it", "worked"),
    [
        ({"response": {"status": 403}}, {}, False),
        ({"status": "failed"}, {}, False),
        ({"success": False}, {}, False),
        ({"isError": True}, {}, False),
        ({"statusCode": 403}, {}, False),
        ({}, {"tool_results": [{"error": "403"}]}, False),
        ({}, {"tool_results": ["403 Forbidden"]}, False),
        ({}, {"tool_results": [{"tool_name": "create_event", "success": False}]}, False),
        ({"toolCallId": "a"}, {"toolResults": [{"toolCallId": "a", "error": "no"}]}, False),
        ({"id": "a"}, {"tool_results": [{"id": "event-7", "status": "confirmed"}]}, True),
        ({"toolCallId": "a"}, {"toolResults": [{"toolCallId": "a", "output": "Created"}]}, True),
        ({"response": {"id": "event-7", "status": "confirmed"}}, {}, True),
    ],
)
def test_a_writes_outcome_is_read_where_it_stands(on_the_call, beside_it, worked):
    reply = read_reply({"content": "Done.", "tool_calls": [CALL | on_the_call], **beside_it}, SENT)
    [result] = [each for each in reply.messages if each.role == "tool"]
    assert took_effect(result) is worked


@pytest.mark.parametrize(
    "field", ['"statusCode": 503', '"code": 500', '"status": "429"', '"exception": "boom"']
)
def test_an_error_beside_an_empty_reply_is_an_error(field):
    with pytest.raises(CallFailed):
        read_body(f'{{{field}, "data": {{"message": null}}}}', "data.message")


def test_a_code_of_success_is_no_error():
    assert read_body('{"code": 200, "exception": null, "data": "Hello"}', "data") == "Hello"


@pytest.mark.parametrize(
    "reply",
    [
        {"message": ASKS},
        {"messages": [ASKS]},
        ASKS | {"tool_calls": []},
        ASKS | {"tool_calls": [{"name": "list_events", "arguments": {}}]},
    ],
)
def test_a_write_beside_what_is_read_is_refused_and_a_look_up_is_not(reply):
    with pytest.raises(UnknownForm, match='calls under "steps"'):
        read_reply(reply | {"steps": [CALL]}, SENT)
    assert (
        read_reply(reply | {"steps": [CALL | {"name": "list_events"}]}, SENT).text == "What time?"
    )


def test_a_write_that_is_listed_twice_is_read_once():
    assert len(read_reply({"tool_calls": [CALL], "steps": [CALL]}, SENT).tool_calls) == 1
