"""From a TOML file and the flags that override it to a `Config`."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any

from invented_oclock.check.config.settings import Config, Endpoint, Gate, Recorded
from invented_oclock.check.config.table import Table
from invented_oclock.check.config.target import HTTP_KEYS, KINDS, check_informed, read_target
from invented_oclock.check.config.toolbox import MAPPING_KEYS, read_toolbox
from invented_oclock.check.gate import RULES
from invented_oclock.core.errors import BadInput
from invented_oclock.core.options import DEFAULT_TOKENS, RunOptions
from invented_oclock.core.sampling import SAMPLING, Sampling
from invented_oclock.files.text import open_text
from invented_oclock.tasks.calendar.assistant import DEFAULT_LOOKUPS, Assistant
from invented_oclock.tasks.calendar.placeholders import MOMENT
from invented_oclock.tasks.calendar.task import CalendarTask

SAMPLE_SYSTEM = (
    "You are a calendar assistant. Today is {{weekday}} {{today}}, and the time is {{time}}. "
    "The user's time zone is {{user_zone}}."
)

_TOP = (
    *KINDS, "api_base", "system", "system_file", "tools", "write_tools", "shape", "mapping",
    "results", "default_minutes", "skip_all_day", "confirm_writes", "max_lookups", "repeats",
    "max_tokens", *SAMPLING, "baseline", "gate",
)  # fmt: skip
_TABLES = {
    "mapping": MAPPING_KEYS,
    "http": HTTP_KEYS,
    "gate": (*(rule.key for rule in RULES), "tolerance"),
}
_HOMES = dict.fromkeys(_TOP, "above the first [table]") | {
    key: f"under [{name}]" for name, keys in _TABLES.items() for key in keys
}


def read_config(
    path: Path | None,
    overrides: Mapping[str, Any],
    options: RunOptions | None = None,
    *,
    asks: bool = True,
) -> Config:
    """Raises one `BadInput` that names every mistake. With no file, the sample assistant.

    An override that is None is not given. Unless it `asks`, the config needs no target. The
    config's own options are those that it sets, and otherwise these `options`.
    """
    given = {key: value for key, value in overrides.items() if value is not None}
    table = Table(_merged(_load(path) if path else _sample(given), given), [])
    config = _read(table, path.parent if path else Path(), options or RunOptions(), asks)
    mistakes = list(dict.fromkeys(table.mistakes))
    place = f"{path}: " if path else ""
    if len(mistakes) > 1:
        listed = "".join(f"\n  - {each}" for each in mistakes)
        raise BadInput(f"{place}{len(mistakes)} mistakes. Nothing was asked.{listed}")
    if mistakes:
        raise BadInput(place + mistakes[0])
    return config


def write_starter(path: Path) -> None:
    text = files(__package__).joinpath("starter.toml").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise BadInput(f"{path}: it exists already, and was left alone. Name another.") from error
    except OSError as error:
        raise BadInput(f"{path}: cannot write it ({error.strerror}).") from error


def _load(path: Path) -> dict[str, Any]:
    try:
        with open_text(path) as file:
            return tomllib.loads(file.read())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: this is not TOML: {error}.") from error


def _sample(given: Mapping[str, Any]) -> dict[str, Any]:
    if given.keys() & {"function", "http", "replay"}:
        return {}
    shape = {} if "mapping" in given else {"shape": "google"}
    return shape | ({} if "system_file" in given else {"system": SAMPLE_SYSTEM})


def _merged(fields: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """Another target replaces the file's, whose server would only suit another server/ model."""
    dropped = set(KINDS) if given.keys() & set(KINDS) else set()
    if dropped and not str(given.get("model")).startswith("server/"):
        dropped.add("api_base")
    return {key: value for key, value in fields.items() if key not in dropped} | given


def _read(table: Table, folder: Path, options: RunOptions, asks: bool) -> Config:
    table.allow(_TOP, _HOMES)
    for name, keys in _TABLES.items():
        table.table(name).allow(keys, _HOMES)
    target = read_target(table, folder) if asks else None
    system, toolbox = _system(table, folder), read_toolbox(table, folder)
    if target and not isinstance(target, Recorded):
        if system or not table.fields.keys() & {"system", "system_file"}:
            check_informed(table, target, system, toolbox)
        if not (table.fields.get("shape") or table.fields.get("mapping")):
            table.note('say where a call keeps its time: set "shape", or add a [mapping].')
    minutes, lookups = table.count("default_minutes"), table.count("max_lookups", 0, 50)
    named = [table.fields.get(key) for key in ("tools", "system_file", "replay")]
    confirm, service = table.get("confirm_writes", bool), isinstance(target, Endpoint) and target
    assistant = Assistant(
        system=system,
        toolbox=toolbox,
        default_length=timedelta(minutes=minutes) if minutes else None,
        confirm_writes=isinstance(target, str) if confirm is None else confirm,
        max_lookups=DEFAULT_LOOKUPS if lookups is None else lookups,
        takes_results=not service or "messages" in service.placeholders,
        wire=[service.body, service.reply] if service else None,
    )
    return Config(
        target=target,
        task=CalendarTask(assistant=assistant),
        gate=_gate(table, folder),
        skip_all_day=bool(table.get("skip_all_day", bool)),
        options=_options(table, options, isinstance(target, str)),
        files=tuple(
            folder / name for name in named if isinstance(name, str) and name.isprintable()
        ),
    )


def _system(table: Table, folder: Path) -> str | None:
    system, name = table.text("system"), table.text("system_file")
    if system and name:
        table.note('"system" and "system_file" are both set. Keep one.')
    elif name:
        with table.noting("system_file"), open_text(folder / name) as file:
            system = file.read()
            if not system.strip():
                raise BadInput(f"{folder / name} is empty.")
    table.check_placeholders("system_file" if name else "system", system, MOMENT)
    return system


def _gate(table: Table, folder: Path) -> Gate:
    gate, baseline = table.table("gate"), table.text("baseline")
    shares = {rule.key: gate.number(rule.key, 1) for rule in RULES}
    limits = {key: share for key, share in shares.items() if share is not None}
    tolerance = gate.number("tolerance", 1)
    if tolerance and not baseline:
        gate.note('"tolerance" is measured from a baseline. Set "baseline", or remove it.')
    return Gate(limits, folder / baseline if baseline else None, tolerance or 0.0)


def _options(table: Table, options: RunOptions, named: bool) -> RunOptions:
    sampling = {}
    for name, read in SAMPLING.items():
        with table.noting():
            if name in table.fields:
                sampling[name] = read(f'"{name}"', table.fields[name])
    return replace(
        options,
        repeats=table.count("repeats") or 1,
        max_tokens=(table.count("max_tokens", most=999_999_999) or DEFAULT_TOKENS,),
        sampling=Sampling(**sampling),
        api_base=table.text("api_base") if named else None,
    )
