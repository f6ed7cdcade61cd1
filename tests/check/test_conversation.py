from invented_oclock.core.calls import Message, Reply, ToolCall
from invented_oclock.core.results import Turn
from invented_oclock.storage.transcripts import extra_fields, read_extras
from invented_oclock.tasks.calendar.conversation import FINISHED, awaiting, conversation_of

LOOK, BOOK = ToolCall("1", "look", "{}"), ToolCall("1", "book", "{}")


def result(text, **more):
    return Message("tool", text, tool_call_id="1", **more)


def test_each_result_stays_with_its_call_when_ids_repeat():
    turns = [
        Turn((), Reply(None, tool_calls=(LOOK,))),
        Turn((result("free"),), Reply(None, tool_calls=(BOOK, BOOK))),
        Turn((result("first"), result("second")), Reply("Done", "length")),
    ]
    found = conversation_of(turns)
    assert [found.result_of(call).content for call in found.calls] == ["free", "first", "second"]
    assert len({call.id for call in found.calls}) == 3 and found.cut_off


def test_only_the_last_calls_of_a_transcript_await_results():
    own = (Message("assistant", "", (LOOK,)), result("free"), Message("assistant", "", (BOOK,)))
    assert awaiting(Reply(None, tool_calls=(LOOK, BOOK), messages=own)) == [BOOK]
    assert awaiting(Reply(None, tool_calls=(LOOK,), messages=own[:2])) == []


def test_a_transcript_that_release_1_stored_has_its_calls_before_its_words():
    reply = Reply("Done", FINISHED, tool_calls=(BOOK,))
    assert [each.content for each in conversation_of([Turn((), reply)]).messages] == ["", "Done"]
    assert awaiting(reply) == []


def test_a_transcript_is_stored_with_its_error_marks():
    reply = Reply(None, messages=(Message("assistant", "", (BOOK,)), result("", is_error=True)))
    assert Reply(None, **read_extras(extra_fields(reply))) == reply
