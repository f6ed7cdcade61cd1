"""Each form is written here as its library dumps it. test_frameworks.py runs the real ones."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invented_oclock.check.transcripts.bodies import read_body
from invented_oclock.check.transcripts.pieces import UnknownForm
from invented_oclock.check.transcripts.reading import read_reply
from invented_oclock.core.calls import CallFailed, Message, ToolCall
from invented_oclock.tasks.calendar.conversation import awaiting

REQUEST, ARGS = "Book the dentist.", {"at": "14:00"}
TEXT = json.dumps(ARGS)
SENT = [Message("system", "Be brief."), Message("user", REQUEST)]
ASKED = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": REQUEST}]
CALL = {"id": "c", "type": "function", "function": {"name": "book", "arguments": TEXT}}
USE = {"type": "tool_use", "id": "c", "name": "book", "input": ARGS}
ITEM = {"type": "function_call", "id": "fc", "call_id": "c", "name": "book", "arguments": TEXT}
NO = "An error occurred while running the tool."


def said(content=None, **more):
    return {"role": "assistant", "content": content, **more}


def result(content, call="c"):
    return {"role": "tool", "tool_call_id": call, "content": content}


def langchain(failed):
    return [
        {"type": "human", "content": REQUEST, "id": "m1"},
        {
            "type": "ai",
            "content": [USE],
            "tool_calls": [{"name": "book", "args": ARGS, "id": "c", "type": "tool_call"}],
            "additional_kwargs": {"tool_calls": [CALL]},
        },
        {"type": "tool", "id": "m3", "tool_call_id": "c", "content": "r"}
        | {"status": "error" if failed else "success"},
        {"type": "ai", "content": "Done.", "tool_calls": [], "invalid_tool_calls": []},
    ]


def pydantic_ai(answer):
    def message(kind, **part):
        return {"kind": kind, "parts": [part]}

    named = {"tool_name": "book", "tool_call_id": "c"}
    return [
        message("request", part_kind="user-prompt", content=REQUEST),
        message("response", part_kind="tool-call", args=TEXT, **named),
        message("request", content="r", **named, **answer),
        message("response", part_kind="text", content="Done."),
    ]


def gemini(failed, call="functionCall", response="functionResponse"):
    answer = {"name": "book", "response": {"error" if failed else "result": "r"}}
    return [
        {"role": "user", "parts": [{"text": REQUEST}]},
        {"role": "model", "parts": [{"text": "Hm", "thought": True}]},
        {"role": "model", "parts": [{call: {"name": "book", "args": ARGS}, "text": None}]},
        {"role": "user", "parts": [{response: answer}]},
        {"role": "model", "parts": [{"text": "Do"}, {"text": "ne.", "thoughtSignature": "x"}]},
    ]


def bedrock(failed):
    answer = {"toolUseId": "c", "content": [{"text": "r"}]}
    return [
        {"role": "user", "content": [{"text": REQUEST}]},
        said([{"toolUse": {"toolUseId": "c", "name": "book", "input": ARGS}}]),
        {"role": "user", "content": [{"toolResult": answer | {"status": ["", "error"][failed]}}]},
        {"output": {"message": said([{"text": "Done."}])}, "stopReason": "end_turn"},
    ]


def anthropic(failed):
    answer = {"type": "tool_result", "tool_use_id": "c", "content": "r", "is_error": failed}
    thought = {"type": "thinking", "thinking": "Hm"}
    return [*ASKED, said([thought, USE]), {"role": "user", "content": [answer]}, said("Done.")]


def agents(failed):
    answer = {"type": "function_call_output", "call_id": "c", "output": NO if failed else "r"}
    words = said([{"type": "output_text", "text": "Done."}], type="message", status="completed")
    return [ASKED[1], {"type": "reasoning", "summary": []}, ITEM, answer, words]


def ai_sdk(failed):
    named = {"toolCallId": "c", "toolName": "book"}
    output = {"type": "error-text" if failed else "text", "value": "r"}
    return [
        said([{"type": "tool-call", "input": ARGS, **named}]),
        {"role": "tool", "content": [{"type": "tool-result", "output": output, **named}]},
        said([{"type": "text", "text": "Done."}]),
    ]


def hosted_mcp(failed):
    item = ITEM | {"type": "mcp_call", "error" if failed else "output": "r"}
    return {"output": [item, {"type": "message", **said("Done.")}], "error": None}


FORMS = {
    "openai": lambda f: [
        *ASKED,
        said(tool_calls=[CALL]),
        result("r") | {"is_error": f},
        said("Done."),
    ],
    "anthropic": anthropic,
    "agents": agents,
    "hosted mcp": hosted_mcp,
    "langchain": langchain,
    "langgraph state": lambda f: {"messages": langchain(f), "remaining_steps": 3},
    "langgraph output": lambda f: {"value": {"messages": langchain(f)}, "interrupts": []},
    "words beside": lambda f: {"messages": langchain(f)[:-1], "text": "Done."},
    "words repeated": lambda f: {"messages": langchain(f), "text": "Done."},
    "messages_to_dict": lambda f: [{"type": m["type"], "data": m} for m in langchain(f)],
    "dumpd": lambda f: [
        {"lc": 1, "type": "constructor", "id": ["langchain", f"{name}Message"], "kwargs": m}
        for name, m in zip(["Human", "AI", "Tool", "AI"], langchain(f), strict=True)
    ],
    "pydantic ai": lambda f: pydantic_ai(
        {"part_kind": "tool-return", "outcome": "retried" if f else "success"}
    ),
    "pydantic ai 1": lambda f: pydantic_ai({"part_kind": "retry-prompt" if f else "tool-return"}),
    "gemini": gemini,
    "gemini sdk": lambda f: {
        "automatic_function_calling_history": gemini(f, "function_call", "function_response")[:-1],
        "candidates": [{"content": gemini(f)[-1], "finish_reason": "STOP"}],
    },
    "bedrock": bedrock,
    "ai sdk": ai_sdk,
    "json text": lambda f: json.dumps(anthropic(f)).encode(),
    "own report": lambda f: {
        "type": "text",
        "content": "Done.",
        "tool_calls": [{"name": "book", "arguments": ARGS, "error" if f else "result": "r"}],
    },
}


def check_whole(reply, failed):
    calling, answer, words = reply.messages
    [call] = calling.tool_calls
    assert (call.name, json.loads(call.arguments), calling.content) == ("book", ARGS, "")
    assert (answer.role, answer.tool_call_id, answer.is_error) == ("tool", call.id, failed)
    assert failed or answer.content == "r"
    assert words == Message("assistant", "Done.") and not awaiting(reply)


@pytest.mark.parametrize("failed", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_conversation(form, failed):
    check_whole(read_reply(FORMS[form](failed), SENT), failed)


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ([said([{"type": "text", "text": "Hi"}, {"type": "invoke", "tool": "book"}])], "invoke"),
        ([ASKED[1], {"type": "shell_call", "call_id": "c"}], "shell_call.*entry 2"),
        ([{"role": "model", "parts": [{"executableCode": {"code": "x"}}]}], "executableCode"),
        (said([{"guardContent": {}}]), "guardContent"),
        ([{"kind": "response", "parts": [{"part_kind": "compaction", "content": ""}]}], "compact"),
        ([{"role": "planner", "content": "Hi"}], "planner"),
        ([{"type": "remove", "id": "1"}], "remove"),
        ({"answer": "Hi"}, "answer"),
        ({"text": "When?", "steps": [{"toolName": "book", "input": ARGS}]}, "steps"),
        ({"messages": [], "__interrupt__": [{"value": 1}]}, "__interrupt__"),
        ([result("ok", "lost"), said("When?")], "lost"),
        ((each for each in "ab"), "generator"),
    ],
)
def test_what_is_not_known_is_refused_by_name(value, name):
    with pytest.raises(UnknownForm, match=name):
        read_reply(value, SENT)


@pytest.mark.parametrize(
    "value",
    [
        said("", finish_reason="error"),
        {"content": None, "error": "upstream 503"},
        {"output": [], "status": "failed"},
        [{"type": "ai", "content": "", "response_metadata": {"finish_reason": "error"}}],
        [{"kind": "response", "parts": [], "state": "interrupted"}],
        {"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]},
        {"promptFeedback": {"blockReason": "SAFETY"}},
        {"choices": [{"delta": {"content": "When"}}]},
    ],
)
def test_an_error_is_no_reply(value):
    with pytest.raises(CallFailed):
        read_reply(value, SENT)


@pytest.mark.parametrize(
    "value",
    [
        [{"type": "ai", "content": "Wh", "response_metadata": {"stopReason": "max_tokens"}}],
        [{"kind": "response", "parts": [], "finish_reason": "length"}, said("When?")],
        {"candidates": [{"content": gemini(False)[-1], "finishReason": "MAX_TOKENS"}]},
        [ITEM | {"status": "incomplete"}],
    ],
)
def test_a_cut_is_seen_in_every_form(value):
    assert read_reply(value, SENT).finish_reason == "length"


def test_examples_before_the_request_are_not_judged_and_a_call_before_any_user_is():
    example = [{"role": "user", "content": "Book lunch."}, said(tool_calls=[CALL]), result("r")]
    asked = {"role": "user", "content": f"It is Monday.\n{REQUEST}"}
    assert read_reply([*example, asked, said("When?")], SENT).tool_calls == ()
    assert read_reply([*example[1:], asked, said("When?")], SENT).tool_calls


def test_earlier_turns_are_not_counted_twice_and_a_second_write_is():
    first = Message("assistant", "", (ToolCall("c", "book", TEXT),))
    sent = [*SENT, first, Message("tool", '{"id": 1}', tool_call_id="c")]
    turn = [said(tool_calls=[CALL]), result('{"id":1}')]
    assert read_reply([*ASKED, *turn, said("Done.")], sent).as_messages() == (
        Message("assistant", "Done."),
    )
    assert len(read_reply([*ASKED, *turn, *turn, said("Done.")], sent).tool_calls) == 1
    assert len(read_reply([*turn, said("Done.")], sent).tool_calls) == 1


@pytest.mark.parametrize("repeated", [0, 1, 3, 5])
def test_a_transcript_may_repeat_any_part_of_a_conversation_with_the_user(repeated):
    exchange = [Message("assistant", "Shall I?"), Message("user", "Yes.")] * 2
    sent = [*SENT, *exchange]
    echo = [{"role": each.role, "content": each.content} for each in sent][6 - repeated :]
    check_whole(read_reply([*echo, *ai_sdk(False)], sent), False)


def test_only_recorded_turns_can_hold_the_users_later_words():
    turns = [*ASKED, said("When?"), {"role": "user", "content": "2 pm"}, said("Done.")]
    assert [each.role for each in read_reply(turns, SENT).messages] == ["assistant"] * 2
    assert read_reply(turns, SENT, recorded=True).messages[1] == Message("user", "2 pm")


def test_a_providers_figures_are_kept():
    usage = {"prompt_tokens": 9, "completion_tokens": 7}
    reply = read_reply({"choices": [{"message": said("Hi")}], "usage": usage}, SENT)
    assert (reply.text, reply.prompt_tokens, reply.completion_tokens) == ("Hi", 9, 7)


def chunk(reason=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": reason}]}


def piece(index, **delta):
    return {"type": "content_block_delta", "index": index, "delta": delta}


HALVES = TEXT[:5], TEXT[5:]
NAMED = {"toolCallId": "c"}
STREAMS = {
    "chat": [
        chunk(role="assistant", content="On "),
        chunk(content="it."),
        chunk(tool_calls=[{"index": 0, "id": "c", "function": {"name": "book"}}]),
        *(chunk(tool_calls=[{"index": 0, "function": {"arguments": h}}]) for h in HALVES),
        chunk("tool_calls"),
    ],
    "responses": [
        {"type": "response.created"},
        {"type": "response.output_item.done", "item": said("On it.", type="message")},
        {"type": "response.output_item.done", "item": ITEM},
        {"type": "response.completed", "response": {"status": "completed", "output": []}},
    ],
    "anthropic": [
        {"type": "message_start", "message": said([])},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "ping"},
        piece(0, type="text_delta", text="On it."),
        {"type": "content_block_start", "index": 1, "content_block": USE | {"input": {}}},
        *(piece(1, type="input_json_delta", partial_json=h) for h in ("", *HALVES)),
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
        {"type": "message_stop"},
    ],
    "gemini": [
        *({"candidates": [{"content": {"parts": [{"text": t}]}}]} for t in ("On ", "it.")),
        {"candidates": [{"content": gemini(False)[2], "finishReason": "STOP"}]},
    ],
    "bedrock": [
        {"messageStart": {"role": "assistant"}},
        *({"contentBlockDelta": {"delta": {"text": t}}} for t in ("On ", "it.")),
        {"contentBlockStart": {"start": {"toolUse": {"toolUseId": "c", "name": "book"}}}},
        *({"contentBlockDelta": {"delta": {"toolUse": {"input": h}}}} for h in HALVES),
        {"messageStop": {"stopReason": "tool_use"}},
    ],
    "ollama": [
        {"message": said("On "), "done": False},
        {"message": said("it.", tool_calls=[CALL]), "done": False},
        {"message": said(""), "done": True, "done_reason": "stop"},
    ],
    "ai sdk": [
        {"type": "start"},
        {"type": "start-step"},
        *({"type": "text-delta", "id": "t", "delta": t} for t in ("On ", "it.")),
        {"type": "tool-input-available", "toolName": "book", "input": ARGS, **NAMED},
        {"type": "finish"},
    ],
    "ag-ui": [
        {"type": "RUN_STARTED"},
        *({"type": "TEXT_MESSAGE_CONTENT", "delta": t} for t in ("On ", "it.")),
        {"type": "TOOL_CALL_START", "toolCallName": "book", **NAMED},
        *({"type": "TOOL_CALL_ARGS", "delta": h, **NAMED} for h in HALVES),
        {"type": "RUN_FINISHED"},
    ],
    "home-made": [
        *({"type": "token", "content": t} for t in ("On ", "it.")),
        {"type": "tool_call", "name": "book", "arguments": ARGS},
        {"type": "done"},
    ],
}


def sse(events, name=""):
    head = f"event: {name}\r\n" * bool(name)
    return ": hello\r\n\r\n" + "".join(f"{head}data: {json.dumps(e)}\r\n\r\n" for e in events)


def lines(events):
    return "".join(json.dumps(each) + "\n" for each in events)


@pytest.mark.parametrize("framed", [sse, lines])
@pytest.mark.parametrize("form", STREAMS)
def test_a_stream_is_read_when_whole_and_is_an_error_wherever_it_breaks_off(form, framed):
    events = STREAMS[form]
    body = framed(events)
    reply = read_reply(read_body(body), SENT)
    [call] = reply.tool_calls
    assert (reply.text, call.name, json.loads(call.arguments)) == ("On it.", "book", ARGS)
    for cut in [*(framed(events[:n]) for n in range(2, len(events))), body[:-9]]:
        with pytest.raises(CallFailed, match="broke off"):
            read_body(cut)
    with pytest.raises(CallFailed, match="overloaded"):
        read_body(framed([*events[:-1], {"error": {"message": "overloaded"}}, events[-1]]))
    with pytest.raises(UnknownForm, match="surprise"):
        read_reply(read_body(framed([*events[:-1], {"type": "surprise"}, events[-1]])), SENT)


def test_tokens_are_found_by_the_path_and_keep_their_spaces():
    body = sse({"out": {"t": each}} for each in ("What ", "time", " is it?"))
    assert (
        read_reply(read_body(f"{body}data: [DONE]\n\n", "out.t"), SENT).text == "What time is it?"
    )
    assert read_reply(read_body("data: At\n\ndata:  3\n\nevent: end\n\n"), SENT).text == "At 3"
    with pytest.raises(CallFailed, match="broke off"):
        read_body(body, "out.t")


@pytest.mark.parametrize("failed", [False, True])
def test_langgraphs_streams_and_a_message_to_a_line_are_read(failed):
    messages = langchain(failed)
    states = [{"messages": messages[:n]} for n in range(1, 5)]
    updates = [{"node": {"messages": each}} for each in (messages[1:3], messages[3])]
    updates.insert(0, {"idle": {"messages": []}})
    for events, name in ((states, "values"), (updates, "updates"), (messages, "")):
        for framed in (lambda some, name=name: sse(some, name), lines):
            check_whole(read_reply(read_body(framed(events)), SENT), failed)
            with pytest.raises(CallFailed, match="broke off"):
                read_body(framed(events[:-1]))


@pytest.mark.parametrize(
    "body",
    [
        {"error": "upstream 503", "data": {"message": None}},
        {"data": {"message": "", "errors": [{"message": "upstream 503"}]}},
        {"success": False, "detail": "upstream 503", "data": {"message": "When?"}},
    ],
)
def test_an_error_beside_the_reply_is_an_error(body):
    with pytest.raises(CallFailed, match="upstream 503"):
        read_body(json.dumps(body), "data.message")


def test_an_empty_error_field_is_none_and_a_cut_beside_the_reply_is_kept():
    body = {"error": {"code": 0, "message": ""}, "finish_reason": "length", "text": "Wh"}
    reply = read_reply(read_body(json.dumps(body), "text"), SENT)
    assert (reply.text, reply.finish_reason) == ("Wh", "length")


def damaged(value, draw):
    """With one value, at any depth, swapped for another."""
    if value and isinstance(value, dict | list) and draw(st.integers(0, 5)):
        at = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        copy = value.copy()
        copy[at] = damaged(value[at], draw)
        return copy
    return draw(st.sampled_from([None, 7, True, "", "x", [], [7], [[]], {}, {"a": {}}]))


@pytest.mark.heavy
@settings(max_examples=500)
@given(st.data())
def test_a_damaged_transcript_or_stream_is_read_or_refused_and_never_a_crash(data):
    form = FORMS[data.draw(st.sampled_from([each for each in FORMS if each != "json text"]))]
    events = damaged(STREAMS[data.draw(st.sampled_from(list(STREAMS)))], data.draw)
    for body in (
        json.dumps(damaged(form(False), data.draw)),
        sse(events if isinstance(events, list) else [events]),
    ):
        with suppress(UnknownForm, CallFailed):
            read_reply(read_body(body), SENT)
