import json
from pathlib import Path

import pytest

from invented_oclock.check.config.reading import read_config
from invented_oclock.check.replay import read_recordings
from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Turn
from invented_oclock.files.rows import Row
from invented_oclock.tasks.calendar.conversation import conversation_of
from invented_oclock.tasks.calendar.situations import read_situation, situation_fields
from invented_oclock.tasks.calendar.task import CalendarTask
from invented_oclock.tasks.calendar.tools.presets import PRESETS

FILE = Path(__file__).parent.parent / "cases/tool_calls.jsonl"
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]


def recordings(tmp_path, changes):
    path = tmp_path / "turns.jsonl"
    path.write_text(json.dumps(CASES[0] | changes))
    return read_recordings(path, CalendarTask())


def test_every_case_gets_its_verdict_and_cause(oclock):
    done = oclock("check", "--replay", FILE, "--format", "jsonl", "--shape", "ical")
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    got, wanted = ([(x["id"], x["verdict"], x["cause"]) for x in xs] for xs in (printed, CASES))
    assert got == wanted, done.stderr


def test_a_line_with_no_shape_takes_the_default(tmp_path):
    with pytest.raises(BadInput, match="--shape"):
        recordings(tmp_path, {"tool_shape": None})
    google = PRESETS["google"].mapping
    task = read_config(None, {"shape": "google"}, asks=False).task
    assert read_recordings(tmp_path / "turns.jsonl", task)[0].toolbox.mapping == google


def test_a_reply_may_be_a_whole_conversation_in_anthropic_form(tmp_path):
    arguments = json.loads(CASES[0]["reply"]["tool_calls"][0]["function"]["arguments"])
    use = {"type": "tool_use", "id": "1", "name": "create_event", "input": arguments}
    reply = [
        {"role": "assistant", "content": [use]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1"}]},
        {"role": "assistant", "content": "Done."},
    ]
    (each,) = recordings(tmp_path, {"reply": reply})
    conversation = conversation_of([Turn((), reply) for reply in each.turns])
    assert CalendarTask().find(each.situation, conversation, each.toolbox).verdict == "booked"


def test_a_situation_is_written_as_it_was_read():
    ask = {"action": "ask", "missing": "duration", "about": ["drive"], "start": CASES[0]["now"]}
    for case in [*CASES, CASES[0] | {"expect": ask}]:
        assert situation_fields(read_situation(Row("line 1", case))).items() <= case.items()


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"now": "2027-03-09T09:10"}, "now"),
        ({"user_zone": "Chicago"}, "user_zone"),
        ({"tool_shape": "outlook"}, "tool_shape"),
        ({"reply": 7}, "reply"),
        ({"expect": {"action": "ask", "missing": "title"}}, "expect.missing"),
        ({"expect": {"action": "book", "start": "2027-03-16T14:00Z"}}, "expect.end"),
    ],
)
def test_a_bad_line_is_named_with_its_field(tmp_path, changes, field):
    with pytest.raises(BadInput, match=f'line 1: "{field}"'):
        recordings(tmp_path, changes)
