import json
import re

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.tasks.calendar.tools.definitions import load_tools
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.presets import PRESETS
from invented_oclock.tasks.calendar.tools.schemas import missing_fields

TEXT = {"type": "string"}
SCHEMA = {"type": "object", "properties": {"type": TEXT}}
CHAT = {"type": "function", "function": {"name": "book", "parameters": SCHEMA}}
SLOT = {"allOf": [{"properties": {"begins": TEXT, "next": {"$ref": "#/$defs/Slot"}}}]}
SLOTS = {"anyOf": [{"type": "null"}, {"type": "array", "items": {"$ref": "#/$defs/Slot"}}]}
NESTED = {"name": "book", "parameters": {"properties": {"slots": SLOTS}, "$defs": {"Slot": SLOT}}}


@pytest.mark.parametrize(
    "source",
    [
        [CHAT],
        {"type": "function", "name": "book", "parameters": SCHEMA},
        [{"name": "book", "input_schema": SCHEMA}],
        {"result": {"tools": [{"name": "book", "inputSchema": SCHEMA}]}},
        {"name": "book", "parameters": {"type": "dict", "properties": {"type": {"type": "str"}}}},
    ],
)
def test_each_vendors_form_loads_into_the_chat_form(source):
    assert load_tools(json.dumps(source), "tools.json") == [CHAT]


@pytest.mark.parametrize(
    ("source", "cause"),
    [("{", "not JSON"), ([], "no tools"), ([CHAT, {}], "tool 2"), ([CHAT, CHAT], "two tools")],
)
def test_a_bad_definition_is_named(source, cause):
    with pytest.raises(BadInput, match=f"tools.json.*{cause}"):
        load_tools(source, "tools.json")


def test_every_when2call_schema_loads_with_standard_types(shared):
    text = (shared / "outside/when2call/time_date_held_out.jsonl").read_text(encoding="utf-8")
    listed = [tool for line in text.splitlines() for tool in json.loads(line)["tools"]]
    loaded = [load_tools(tool, "when2call")[0]["function"]["parameters"] for tool in listed]
    assert {schema["type"] for schema in loaded} == {"object"}
    assert '"dict"' not in json.dumps(loaded)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_fits_its_sample_tool_and_a_stray_field_does_not(name):
    assert not list(missing_fields(PRESETS[name].mapping.paths(), PRESETS[name].tool))
    assert re.search("no such field", next(missing_fields({"start": "begins"}, PRESETS[name].tool)))


@pytest.mark.parametrize("path", ["slots[0].begin", "slots.begins", "slots[0]"])
def test_a_field_that_the_schema_lacks_is_named_with_the_nearest(path):
    (tool,) = load_tools(NESTED, "tools.json")
    assert not list(missing_fields(ToolMapping(start="slots[0].next.begins").paths(), tool))
    assert re.search(
        r'nearest is "slots\.0\.(begins|next)', next(missing_fields({"start": path}, tool))
    )


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "start"),
        ({"start": 3}, "start"),
        ({"start": "a", "epoch": "days"}, "epoch"),
        ({"start": "a", "ics": "b"}, "ics"),
        ({"start": "a", "format": "YYYY-MM-DD"}, "format"),
    ],
)
def test_a_mapping_that_makes_no_sense_names_the_setting(settings, named):
    with pytest.raises(BadInput, match=f'"{named}"'):
        ToolMapping(**settings)
