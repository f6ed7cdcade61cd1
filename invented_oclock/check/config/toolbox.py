"""The part of a config that is about tools."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from invented_oclock.check.config.table import Table, nearest
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.placeholders import MOMENT
from invented_oclock.tasks.calendar.tools.definitions import Tool, load_tools, read_tools
from invented_oclock.tasks.calendar.tools.mapping import PATHS, Mapping
from invented_oclock.tasks.calendar.tools.presets import PRESETS, Preset
from invented_oclock.tasks.calendar.tools.schemas import missing_fields, mistyped_fields
from invented_oclock.tasks.calendar.tools.writes import is_write

MAPPING_KEYS = tuple(each.name for each in fields(Mapping))


def read_toolbox(table: Table, folder: Path) -> Toolbox:
    shape, tools = _shape(table), _tools(table, folder)
    writes = _write_tools(table, tools)
    settings = _mapping_settings(table.table("mapping"), shape)
    paths = {name: path for name, path in settings.items() if name in PATHS}
    has_own = {"tools", "write_tools"} & set(table.fields)
    offered = [shape.tool] if shape and not has_own else tools
    place = table.table("mapping") if "mapping" in table.fields else table
    mapping = None
    if settings:
        with place.noting():
            mapping = Mapping(**settings)
    for tool in offered:
        if not tools or _name(tool) in writes:
            faults = [*missing_fields(paths, tool)]
            faults += mistyped_fields(mapping, tool) if mapping else ()
            _note_faults(place, faults, shape if "mapping" not in table.fields else None)
    return Toolbox(tuple(offered), mapping, writes, _results(table.table("results"), tools))


def _note_faults(table: Table, faults: list[str], shape: Preset | None) -> None:
    if faults and shape:
        table.note(f'"shape" does not fit the tool: {faults[0]} Name its fields under [mapping].')
    for fault in () if shape else faults:
        table.note(fault)


def _shape(table: Table) -> Preset | None:
    name = table.text("shape")
    if name and name.lower() not in PRESETS:
        table.note(f'there is no shape "{name}". Choose from {", ".join(PRESETS)}.')
    return PRESETS.get(name.lower()) if name else None


def _tools(table: Table, folder: Path) -> list[Tool]:
    source = table.get("tools", str, list, dict)
    with table.noting("tools"):
        if isinstance(source, str) and not source.lstrip().startswith(("[", "{")):
            return read_tools(folder / source)
        if source is not None:
            return load_tools(source, "the list")
    return []


def _write_tools(table: Table, tools: list[Tool]) -> tuple[str, ...]:
    named, known = table.names("write_tools"), [_name(tool) for tool in tools]
    for name in named if known else ():
        if name not in known:
            table.note(f'"write_tools" has "{name}", which is no tool. {nearest(name, known)}')
    if named or not known:
        return named
    found = known if len(known) == 1 else [name for name in known if is_write(name)]
    if not found:
        table.note(f'say which of {", ".join(known)} writes an event: write_tools = ["NAME"].')
    return tuple(found)


def _mapping_settings(table: Table, shape: Preset | None) -> dict[str, Any]:
    """A mapping beside a shape changes that shape. An empty path takes one of its fields away."""
    settings = asdict(shape.mapping) if shape else {}
    for key in MAPPING_KEYS:
        value = table.get(key, bool if key in ("inclusive_end", "needs_end") else str)
        if value is not None:
            settings[key] = value
    return {key: value for key, value in settings.items() if value not in (None, "")}


def _results(table: Table, tools: list[Tool]) -> dict[str, Any]:
    known = [_name(tool) for tool in tools]
    for name, result in table.fields.items():
        if known and name not in known:
            table.note(f'"{name}" is no tool. {nearest(name, known)}')
        table.check_placeholders(name, result, MOMENT)
    return dict(table.fields)


def _name(tool: Tool) -> str:
    return str(tool["function"]["name"])
