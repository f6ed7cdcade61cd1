"""The part of a config that is about tools."""

from dataclasses import asdict
from typing import Any

from invented_oclock.check.config.schema import Draft
from invented_oclock.files.validation import nearest
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.tools.definitions import Tool, load_tools, read_tools
from invented_oclock.tasks.calendar.tools.mapping import PATHS, ToolMapping
from invented_oclock.tasks.calendar.tools.presets import PRESETS, Preset
from invented_oclock.tasks.calendar.tools.schemas import missing_fields, mistyped_fields
from invented_oclock.tasks.calendar.tools.writes import is_write


def read_toolbox(draft: Draft) -> Toolbox:
    shape, tools = _shape(draft), _tools(draft)
    names = [tool["function"]["name"] for tool in tools]
    writes, settings = _write_tools(draft, names), _mapping_settings(draft, shape)
    paths = {name: path for name, path in settings.items() if name in PATHS}
    offered = [shape.tool] if shape and not draft.given & {"tools", "write_tools"} else tools
    table, mapping = "mapping" if "mapping" in draft.given else "", None
    with draft.noting(table=table):
        mapping = ToolMapping(**settings) if settings else None
    for tool in (each for each in offered if not tools or each["function"]["name"] in writes):
        faults = [
            *missing_fields(paths, tool),
            *(mistyped_fields(mapping, tool) if mapping else ()),
        ]
        if faults and shape and not table:
            faults = [
                f'"shape" does not fit the tool: {faults[0]} Name its fields under [mapping].'
            ]
        for fault in faults:
            draft.note(fault, table)
    for name, result in draft.file.results.items():
        if names and name not in names:
            draft.note(f'"{name}" is no tool. {nearest(name, names)}', "results")
        draft.check_placeholders(name, result, "results")
    return Toolbox(tuple(offered), mapping, writes, draft.file.results)


def _shape(draft: Draft) -> Preset | None:
    name = draft.file.shape or ""
    if name and name.lower() not in PRESETS:
        draft.note(f'there is no shape "{name}". Choose from {", ".join(PRESETS)}.')
    return PRESETS.get(name.lower())


def _tools(draft: Draft) -> list[Tool]:
    source = draft.file.tools
    with draft.noting("tools"):
        if isinstance(source, str) and not source.lstrip().startswith(("[", "{")):
            return read_tools(draft.folder / source)
        if source is not None:
            return load_tools(source, "the list")
    return []


def _write_tools(draft: Draft, known: list[str]) -> tuple[str, ...]:
    given = draft.file.write_tools
    named = (given,) if isinstance(given, str) else tuple(given or ())
    for name in named if known else ():
        if name not in known:
            draft.note(f'"write_tools" has "{name}", which is no tool. {nearest(name, known)}')
    if named or not known:
        return named
    found = known if len(known) == 1 else [name for name in known if is_write(name)]
    if not found:
        draft.note(f'say which of {", ".join(known)} writes an event: write_tools = ["NAME"].')
    return tuple(found)


def _mapping_settings(draft: Draft, shape: Preset | None) -> dict[str, Any]:
    """A mapping beside a shape changes that shape. An empty path takes one of its fields away."""
    settings = asdict(shape.mapping) if shape else {}
    settings |= draft.file.mapping.model_dump(exclude_none=True)
    return {key: value for key, value in settings.items() if value not in (None, "")}
