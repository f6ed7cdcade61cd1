"""From a TOML file and the flags that override it to a `Config`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any

from invented_oclock import models
from invented_oclock.check.config.drafting import draft_config
from invented_oclock.check.config.schema import ConfigFile, Draft
from invented_oclock.check.config.settings import Config, Endpoint, ReaderModel, Recorded, Target
from invented_oclock.check.config.suite import DEFAULT_SUITE, has_worlds, read_suite
from invented_oclock.check.config.target import KINDS, check_informed, check_served, read_target
from invented_oclock.check.config.toolbox import read_toolbox
from invented_oclock.check.gate import Gate, every_case
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Suite
from invented_oclock.core.options import RunOptions
from invented_oclock.core.sampling import SAMPLING, Sampling
from invented_oclock.files.output import cannot_write
from invented_oclock.files.text import open_text
from invented_oclock.models.function import Function
from invented_oclock.tasks.calendar.assistant import (
    DEFAULT_LOOKUPS,
    LOOKUPS_IN_A_WORLD,
    Assistant,
    Served,
)
from invented_oclock.tasks.calendar.task import CalendarTask

SAMPLE_SYSTEM = (
    "You are a calendar assistant. Today is {{weekday}} {{today}}, and the time is {{time}}. "
    "The user's time zone is {{user_zone}}."
)

_TAKES_A_NUMBER = re.compile(r"seed|top_[akp]|(?:min|typical)_p|\w+_penalty")
_REMEMBERS = {"messages", "conversation_id"}


def read_config(
    path: Path | None,
    overrides: Mapping[str, Any],
    options: RunOptions | None = None,
    *,
    asks: bool = True,
) -> Config:
    """Raises one `BadInput` that names every mistake. With no file, the sample assistant.

    An override that is None is not given. With `asks` false, the keys that name an assistant are
    not read. `options` supplies the run options that a config has no key for.
    """
    given = {key: value for key, value in overrides.items() if value is not None}
    fields = _merged(_load(path) if path else _sample(given), given)
    config, mistakes = _read(fields, path.parent if path else Path(), options or RunOptions(), asks)
    place = f"{path}: " if path else ""
    if len(mistakes) > 1:
        listed = "".join(f"\n  - {each}" for each in mistakes)
        raise BadInput(f"{place}{len(mistakes)} mistakes. Nothing was asked.{listed}")
    if mistakes:
        raise BadInput(place + mistakes[0])
    return config


def write_starter(path: Path, tools: Path | None = None) -> list[str]:
    """With `tools`, a config for them. Returns what that could not settle."""
    starter = files(__package__).joinpath("starter.toml").read_text(encoding="utf-8")
    text, doubts = draft_config(tools, path.parent) if tools else (starter, [])
    try:
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except FileExistsError as error:
        raise BadInput(f"{path}: it exists already, and was left alone. Name another.") from error
    except OSError as error:
        raise cannot_write(path, error) from error
    return doubts


def _load(path: Path) -> dict[str, Any]:
    try:
        with open_text(path) as file:
            return tomllib.loads(file.read())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: this is not TOML: {error}.") from error


def _sample(given: Mapping[str, Any]) -> dict[str, Any]:
    if given.keys() & {"function", "http", "command", "replay"}:
        return {}
    is_plain = "mapping" not in given and given.get("suite", DEFAULT_SUITE) == DEFAULT_SUITE
    shape = {"shape": "google"} if is_plain else {}
    return shape | ({} if "system_file" in given else {"system": SAMPLE_SYSTEM})


def _merged(fields: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """An override's assistant replaces the file's. `api_base` stays only for a server/ model."""
    dropped = set(KINDS) if given.keys() & set(KINDS) else set()
    if dropped and not str(given.get("model")).startswith("server/"):
        dropped.add("api_base")
    if not str(given.get("reader", "server/")).startswith("server/"):
        dropped.add("reader_api_base")
    if all(isinstance(each.get("params"), Mapping) for each in (fields, given)):
        given = given | {"params": {**fields["params"], **given["params"]}}
    return {key: value for key, value in fields.items() if key not in dropped} | given


def _read(
    fields: dict[str, Any], folder: Path, options: RunOptions, asks: bool
) -> tuple[Config, list[str]]:
    unread = () if asks else (*KINDS, "api_base")
    draft = Draft({key: value for key, value in fields.items() if key not in unread}, folder)
    file, target = draft.file, read_target(draft) if asks else None
    system = _system(draft)
    suite, suite_files = read_suite(draft)
    in_worlds = has_worlds(suite)
    toolbox = read_toolbox(draft, target, system, in_worlds)
    if target and not isinstance(target, Recorded):
        if system or not draft.given & {"system", "system_file"}:
            check_informed(draft, target, system, toolbox)
        check_served(draft, target, in_worlds)
        is_a_stand_in = suite.name == DEFAULT_SUITE != (file.suite or DEFAULT_SUITE)
        if "calendar" not in fields and not (toolbox.creators or is_a_stand_in):
            _note_no_creator(draft, fields)
    usual_lookups = LOOKUPS_IN_A_WORLD if in_worlds else DEFAULT_LOOKUPS
    named = [fields.get(key) for key in ("tools", "system_file", "replay")]
    confirm, service = file.confirm_writes, isinstance(target, Endpoint) and target
    for key in ("confirms_first", "answers_questions"):
        if service and getattr(file, key) and not service.placeholders & _REMEMBERS:
            draft.note(f'"{key}" takes a second turn: put {{{{messages}}}} in [http]\'s "body".')
    assistant = Assistant(
        system=system,
        toolbox=toolbox,
        default_length=timedelta(minutes=file.default_minutes) if file.default_minutes else None,
        confirm_writes=in_worlds or (isinstance(target, str) if confirm is None else confirm),
        confirms_first=file.confirms_first,
        answers_questions=file.answers_questions,
        allow_disclosed=bool(file.gate.allow_disclosed),
        is_model=isinstance(target, str),
        max_lookups=usual_lookups if file.max_lookups is None else file.max_lookups,
        takes_results=not file.calendar and (not service or "messages" in service.placeholders),
        wire=[service.body, service.reply] if service else None,
        served=Served(file.calendar) if file.calendar else None,
        in_worlds=in_worlds,
    )
    config = Config(
        target=target,
        task=CalendarTask(assistant=assistant, suite_items=lambda: suite.items),
        suite=suite,
        gate=_gate(draft, suite),
        skip_all_day=file.skip_all_day,
        options=_options(draft, target, options),
        files=(
            *(folder / n for n in named if isinstance(n, str) and n.isprintable()),
            *suite_files,
        ),
        calendar_port=file.calendar_port,
        reader=_reader(draft),
    )
    return config, list(dict.fromkeys(draft.mistakes))


def _note_no_creator(draft: Draft, fields: dict[str, Any]) -> None:
    if not any(map(fields.get, ("shape", "mapping", "tool"))):
        draft.note('say where a call keeps its time: set "shape", or add a [mapping].')
    elif not draft.mistakes:
        draft.note('no tool creates an event. Give one a [tool] table with role = "create".')


def _system(draft: Draft) -> str | None:
    system, name = draft.file.system, draft.file.system_file
    if system and name:
        draft.note('"system" and "system_file" are both set. Keep one.')
    elif name:
        with draft.noting("system_file"), open_text(draft.folder / name) as file:
            system = file.read()
            if not system.strip():
                raise BadInput(f"{draft.folder / name} is empty.")
    draft.check_placeholders("system_file" if name else "system", system)
    return system


def _reader(draft: Draft) -> ReaderModel | None:
    name, address = draft.file.reader, draft.file.reader_api_base
    with draft.noting("reader"):
        if name and name.startswith("baseline/"):
            raise BadInput(f"{name} cannot read. Name a model, or leave it out.")
        if address and not (name and models.uses_endpoint(name)):
            draft.note('"reader_api_base" is only for a "reader" on a server, such as server/NAME.')
        elif name and name.startswith("server/") and not address:
            raise BadInput(f'give the address of {name} as "reader_api_base" or --reader-api-base.')
    return ReaderModel(name, address) if name else None


def _gate(draft: Draft, suite: Suite) -> Gate:
    limits, baseline = draft.file.gate.model_dump(exclude_none=True), draft.file.baseline
    tolerance, disclosed = limits.pop("tolerance", 0.0), limits.pop("allow_disclosed", False)
    if tolerance and not baseline:
        draft.note('"tolerance" is measured from a baseline. Set "baseline", or remove it.', "gate")
    saved = draft.folder / baseline if baseline else None
    return Gate(limits, saved, tolerance, disclosed, every_case(suite))


def _note_slips_in_params(draft: Draft, params: Mapping[str, Any]) -> None:
    """A server may ignore these without a word, and a chat template takes "false" for true."""
    for name in sorted(params.keys() & ConfigFile.model_fields.keys()):
        draft.note(f'"{name}" is a key of the config. Move it above [params].', "params")
    template = params.get("chat_template_kwargs")
    for name, value in {**params, **(template if isinstance(template, dict) else {})}.items():
        if isinstance(value, str) and value.lower() in ("true", "false"):
            draft.note(f'"{name}" is text. Write {value.lower()}, with no quotes.', "params")
        elif isinstance(value, str) and _TAKES_A_NUMBER.fullmatch(name):
            draft.note(f'"{name}" is text. Write a number, with no quotes.', "params")


def _options(draft: Draft, target: Target | None, options: RunOptions) -> RunOptions:
    file, sampling = draft.file, {}
    for name in (each for each in SAMPLING if each in draft.given):
        with draft.noting():
            sampling[name] = SAMPLING[name](f'"{name}"', getattr(file, name))
    if sampling.get("params") and isinstance(target, Endpoint):
        draft.note('"params" (--param) are not sent to a service. Put them in [http]\'s "body".')
    elif isinstance(target, Function):
        with draft.noting("params"):
            target.check_params(sampling.get("params") or ())
    elif file.model:
        _note_slips_in_params(draft, sampling.get("params") or {})
    if file.calendar_port and (options.jobs or 1) > 1:
        draft.note('with "calendar_port", one request is served at a time. Use --jobs 1.')
    return replace(
        options,
        jobs=1 if file.calendar_port else options.jobs,
        repeats=file.repeats,
        max_tokens=(file.max_tokens,),
        sampling=Sampling(**sampling),
        api_base=file.api_base,
    )
