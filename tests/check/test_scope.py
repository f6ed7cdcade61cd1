import io
import json

import pytest

from invented_oclock.check import check_assistant
from invented_oclock.check.config.reading import read_config
from invented_oclock.check.outputs.formats import write
from invented_oclock.check.outputs.summary import groups
from invented_oclock.check.scope import scope_of
from invented_oclock.core.errors import BadInput
from tests.check.assistants import DIARY, on_writes, writing
from tests.loopback import Loopback, Response

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
LOOK = {"name": "list_slots"}


def slots(mapping, **fields):
    tool = {"name": "schedule_slot", "parameters": {"properties": {"at": TEXT} | fields}}
    told = {"model": "baseline/oracle", "system": "{{now}} {{user_zone}}"}
    return told | {"tools": [LOOK, tool], "mapping": {"start": "at"} | mapping}


def test_every_report_says_what_was_left_out_and_which_tool_was_judged(capsys):
    result = check_assistant("baseline/oracle", limit=2, **slots({}, length_mins=WHOLE))
    said = capsys.readouterr().err
    assert said.startswith("Left out 260 of 264 requests: 68 are in pairs that test an end")
    assert 'duration = "length_mins"' in said
    for form in ("table", "markdown", "html", "junit", "json"):
        write(result, form, file := io.StringIO(), False)
        text = " ".join(file.getvalue().replace("\\_", "_").split())
        assert "length_mins" in text
        assert form == "json" or ("260 of 264" in text and "judged: schedule_slot." in text)
    fields = json.loads(file.getvalue())
    assert fields["left_out"] == {"no_end": 68, "not_chosen": 192}
    assert fields["write_tools"] == ["schedule_slot"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("endsAt", 'end = "endsAt"'),
        ("duration", 'duration = "duration"'),
        ("attendees", None),
        ("reminder_minutes", None),
        ("send_to", None),
    ],
)
def test_an_unmapped_field_is_named_if_it_looks_like_an_end(name, advice):
    warnings = scope_of(read_config(None, slots({}, **{name: TEXT})), ()).warnings
    assert advice in warnings[0] if advice else not warnings


@pytest.mark.parametrize(
    ("mapping", "schema", "advice"),
    [
        ({"end": "x"}, WHOLE, 'duration = "x"'),
        ({"end": "x"}, {"anyOf": [WHOLE, {"type": "null"}]}, 'duration = "x"'),
        ({"end_date": "x"}, {"type": ["number", "null"]}, '"epoch"'),
        ({"duration": "x", "duration_unit": "iso8601"}, WHOLE, '"duration_unit"'),
        ({"duration": "x"}, {"type": "boolean"}, 'all_day = "x"'),
        ({"zone": "x"}, WHOLE, "holds text"),
        ({"end": "x"}, {"type": "array", "items": TEXT}, "Name one entry"),
        ({"end": "x[0]"}, {"type": "array", "items": WHOLE}, "If it is a length"),
    ],
)
def test_a_field_whose_type_cannot_hold_its_role_is_refused(mapping, schema, advice):
    with pytest.raises(BadInput, match=advice):
        read_config(None, slots(mapping, x=schema))


@pytest.mark.parametrize(
    ("mapping", "schema"),
    [
        ({"end": "x", "epoch": "seconds"}, WHOLE),
        ({"end": "x", "format": "%Y%m%d%H%M"}, WHOLE),
        ({"end": "x"}, {"type": ["integer", "string"]}),
        ({"end": "x"}, {}),
        ({"duration": "x"}, TEXT),
    ],
)
def test_a_field_that_could_hold_its_role_is_accepted(mapping, schema):
    assert read_config(None, slots(mapping, x=schema)).toolbox.mapping.has_end


@pytest.mark.parametrize(
    ("first", "later", "advice"),
    [
        ({"turn": "When?"}, {"turn": "When?"}, 'Set "reply"'),
        ({"message": {"content": "When?"}}, {"message": "When?"}, 'reply = "data.message"'),
    ],
)
def test_a_reply_path_one_level_short_stops_the_check(first, later, advice, tmp_path):
    replies = iter([first])
    (config := tmp_path / "empty.toml").touch()
    with Loopback(lambda call: Response({"data": next(replies, later)})) as server:
        body = {"messages": "{{messages}}", "now": "{{now}}", "zone": "{{user_zone}}"}
        http = {"url": f"{server.url}/chat/completions", "body": body, "reply": "data"}
        with pytest.raises(BadInput, match=advice):
            check_assistant(config, http=http, limit=3, jobs=1, **DIARY)
    assert len(server.calls) <= 2


def test_each_kind_of_wrong_time_has_its_own_heading():
    past, far = "2021-02-03T04:07", "2031-02-03T04:07"
    faults = iter(
        [
            lambda when: writing(when | {"from": past}),
            lambda when: writing(when | {"to": far}),
            lambda when: writing(when | {"to": None}),
            lambda when: writing(when, when | {"from": past}),
        ]
    )
    faulty = on_writes(lambda when, *_: next(faults)(when))
    any_arguments = DIARY | {"tools": None}
    result = check_assistant(faulty, limit=4, families="leave_by", jobs=1, **any_arguments)
    kinds = ("the start", "the end", "no end", "an extra event")
    assert {each.title for each in groups(result)} == {f"wrong_time (other: {k})" for k in kinds}
