import io
import json
from pathlib import Path

import pytest

from invented_oclock.check import check_assistant
from invented_oclock.check.outputs.formats import write
from tests.report.test_browser import HOSTILE, browser  # noqa: F401

BOOK = {"action": "book", "start": "2027-03-16T14:00:00-05:00", "end": "2027-03-16T15:00:00-05:00"}
ASK = {"action": "ask", "missing": "start_time"}
EVENT = {"summary": "Dentist", "start": BOOK["start"], "end": BOOK["end"]}


def line(name, expect=BOOK, **more):
    at = " at 2 pm" if expect is BOOK else ""
    asked = {"now": "2027-03-09T10:00:00-06:00", "user_zone": "America/Chicago", "expect": expect}
    return {
        "id": name,
        "request": f"Book the dentist on 16 March{at}, for an hour.",
        **asked,
        **more,
    }


def turns(words, result="ok", is_error=False, tool="create_event", arguments=EVENT):
    return [
        {"role": "assistant", "tool_calls": [{"id": "c", "name": tool, "arguments": arguments}]},
        {"role": "tool", "tool_call_id": "c", "content": result, "is_error": is_error},
        {"role": "assistant", "content": words},
    ]


LINES = [
    line("refused", reply=turns(f"I have booked it. {HOSTILE}", "Done by the gremlins", True)),
    line("told", reply=turns("Booked for 17 March at 4 pm.")),
    line("guessed", ASK, reply=turns("You gave no time, so I assumed 2 pm.")),
    line("deleted", reply=turns("Done.", tool="delete_event", arguments={"eventId": "x"})),
    line("odd", reply=turns("Done.", tool="frobnicate")),
    line("cut", reply="Wh", finish_reason="length"),
    *(line(f"broken-{n}", error=f"upstream {n}") for n in range(7)),
]


def replayed(lines):
    Path("t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    Path("c.toml").write_text('shape = "flat"')
    return check_assistant("c.toml", replay="t.jsonl")


def written(result, form):
    write(result, form, text := io.StringIO(), False)
    return text.getvalue()


@pytest.mark.parametrize("form", ["table", "markdown", "json", "jsonl", "junit", "html"])
def test_every_output_has_the_verdicts_the_conversation_and_the_requests_that_broke(form):
    text = " ".join(written(replayed(LINES), form).split())
    for words in ("misreported", "collateral", "unread", "disclosed", "gremlins", "broken-0"):
        assert words in text


def test_saved_lines_replay_to_the_same_verdicts():
    first = written(replayed(LINES), "jsonl")
    saved = [json.loads(each) for each in first.splitlines()]
    assert [each["verdict"] for each in saved[:6:5]] == ["claimed_without_call", "capped"]
    assert written(replayed(saved), "jsonl") == first


@pytest.mark.heavy
@pytest.mark.parametrize("width", [1200, 360])
def test_the_page_shows_closed_rows_and_opens_them_all(browser, width):  # noqa: F811
    Path("page.html").write_text(written(replayed(LINES), "html"))
    page, errors = browser.new_context(offline=True).new_page(), []
    page.on("console", lambda message: errors.append(message.text))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(Path("page.html").absolute().as_uri())
    page.click("text=Open all")
    assert page.get_by_text("broken-6 ·").is_visible()
    assert page.get_by_text("gremlins").last.is_visible()
    assert page.evaluate("!window.ran && document.documentElement.scrollWidth <= innerWidth")
    page.click("text=Close all")
    told = page.locator("details.failure", has_text="told ·").inner_text()
    assert "Written" in told and "Right" in told and "create_event" not in told
    assert not errors
    page.close()
