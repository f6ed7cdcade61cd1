"""Tool definitions in OpenAI, Anthropic or MCP form, brought to OpenAI's chat form."""

import json
from pathlib import Path
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.files.fields import shown
from invented_oclock.files.text import open_text

Tool = dict[str, Any]

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")
# Schemas made from Python signatures name Python's types, which providers refuse.
_TYPES = {
    "dict": "object", "list": "array", "tuple": "array", "str": "string", "int": "integer",
    "float": "number", "double": "number", "bool": "boolean", "none": "null",
}  # fmt: skip
_HOLDS_NAMED = ("properties", "patternProperties", "$defs", "definitions")
_HOLDS_SCHEMAS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not")


def read_tools(path: Path) -> list[Tool]:
    with open_text(path) as file:
        return load_tools(file.read(), str(path))


def load_tools(source: Any, place: str) -> list[Tool]:
    """One tool, a list, or an object with `tools` (an MCP `tools/list` reply); or their JSON."""
    source = _decoded(source, place)
    for wrapper in ("result", "tools"):
        if isinstance(source, dict) and wrapper in source:
            source = source[wrapper]
    listed = source if isinstance(source, list) else [source]
    if not listed:
        raise BadInput(f"{place}: there are no tools in it.")
    tools = [_tool(each, f"{place}, tool {number}") for number, each in enumerate(listed, 1)]
    names = [tool["function"]["name"] for tool in tools]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadInput(f'{place}: two tools are called "{twice}". Rename one.')
    return tools


def _decoded(source: Any, place: str) -> Any:
    try:
        return json.loads(source) if isinstance(source, str) else source
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{place}: this is not JSON ({error}).") from error


def _tool(source: Any, place: str) -> Tool:
    source = _decoded(source, place)
    body = source.get("function", source) if isinstance(source, dict) else None
    if not isinstance(body, dict) or not isinstance(body.get("name"), str) or not body["name"]:
        raise BadInput(f'{place}: {shown(source)} is not a tool. It needs a "name".')
    key = next((key for key in _SCHEMA_KEYS if body.get(key) is not None), None)
    schema = body[key] if key else {"properties": {}}
    if not isinstance(schema, dict):
        raise BadInput(f'{place}: "{key}" is {shown(schema)}. It must be a JSON Schema object.')
    kept = {key: body[key] for key in ("name", "description", "strict") if body.get(key)}
    parameters = {"type": "object"} | _standard(schema)
    return {"type": "function", "function": kept | {"parameters": parameters}}


def _standard(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_standard(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    result = dict(schema)
    for key, value in schema.items():
        if key in _HOLDS_NAMED and isinstance(value, dict):
            result[key] = {name: _standard(each) for name, each in value.items()}
        elif key in _HOLDS_SCHEMAS:
            result[key] = _standard(value)
    if "type" in result:
        result["type"] = _type(result["type"])
        if result["type"] == "any":
            del result["type"]
    return result


def _type(name: Any) -> Any:
    if isinstance(name, list):
        return [_type(each) for each in name]
    return _TYPES.get(name.lower(), name.lower()) if isinstance(name, str) else name
