"""The part of a config that says whom to ask."""

import json
from pathlib import Path
from typing import Any

from invented_oclock import models
from invented_oclock.check.config.settings import Endpoint, Recorded, Target
from invented_oclock.check.config.table import Table
from invented_oclock.check.headers import header_faults
from invented_oclock.core.errors import BadInput
from invented_oclock.models.function import KEYWORDS, Function, as_function, find_function
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.baselines import POLICIES
from invented_oclock.tasks.calendar.placeholders import CONVERSATION, DATES, MOMENT, named_in

KINDS = ("model", "function", "http", "replay")
HTTP_KEYS = ("url", "body", "reply", "headers")
_KEYWORDS = ("now", "user_zone", *KEYWORDS)


def read_target(table: Table, folder: Path) -> Target | None:
    given = [kind for kind in KINDS if kind in table.fields]
    if len(given) != 1:
        said = f"{' and '.join(given)} are all set" if given else "there is no assistant to check"
        table.note(f"{said}. Give one of model (or -m), function, [http] and replay.")
        return None
    model = table.text("model")
    if table.text("api_base") and not (model and models.uses_endpoint(model)):
        table.note('"api_base" is only for a model on a server, such as server/NAME.')
    if given == ["http"]:
        return _endpoint(table.table("http"))
    if replay := table.text("replay"):
        return Recorded(folder / replay)
    if given == ["function"] or (model or "").startswith("python/"):
        return _function(table, folder, model)
    if model and model.startswith("baseline/") and model not in POLICIES:
        table.note(f'"{model}" cannot use a calendar. Choose from {", ".join(POLICIES)}.')
    return model


def check_informed(table: Table, target: Target, system: str | None, toolbox: Toolbox) -> None:
    """We add nothing to a prompt, so the config must carry the date and the zone itself."""
    told = named_in([system, dict(toolbox.results)])
    match target:
        case str() if target not in POLICIES:
            way = 'Put {} in "system", or in the result of a tool'
            if "tools" not in table.fields and not toolbox.tools:
                table.note('a model needs "tools": a JSON file of your tool definitions.')
        case Function():
            way = 'Give the function the parameters now and user_zone, or put {} in "system"'
            told |= target.taken
        case Endpoint():
            way = "Put {} in the body or a header under [http]"
            told = told if target.placeholders & {"messages", "system"} else set()
            told |= target.placeholders
        case _:
            return
    if not told.intersection(DATES):
        table.note(f"the assistant could not know each request's date. {way.format('{{now}}')}.")
    if "user_zone" not in told:
        table.note(f"the assistant could not know the user's zone. {way.format('{{user_zone}}')}.")


def _function(table: Table, folder: Path, model: str | None) -> Function | None:
    given = table.fields.get("function")
    with table.noting():
        if callable(given):
            name = getattr(given, "__qualname__", type(given).__name__)
            return as_function(f"python/{name}", given, _KEYWORDS)
        if source := model or table.text("function"):
            return find_function(f"python/{source.removeprefix('python/')}", folder, _KEYWORDS)
    return None


def _endpoint(table: Table) -> Endpoint | None:
    url, body, headers = table.text("url"), _body(table), table.table("headers")
    values = {name: text for name in headers.fields if (text := _header(headers, name))}
    if "url" not in table.fields:
        table.note('"url" is missing. Add it, such as "http://localhost:8000/chat".')
    try:
        models.public_url(url or "http://localhost")
    except BadInput as error:
        table.note(str(error).replace("--api-base", '"url"'))
    if named_in(url):
        table.note('"url" takes no placeholders. Put them in "body" or a header.')
    return Endpoint(url, body, table.text("reply"), values) if url and body is not None else None


def _header(headers: Table, name: str) -> str | None:
    value = headers.fields[name]
    if not isinstance(value, str):
        headers.note(f'"{name}" must be text in quotes.')
        return None
    headers.check_placeholders(name, value, (*MOMENT, "conversation_id"))
    for fault in header_faults(name, value):
        headers.note(fault)
    return value


def _body(table: Table) -> Any:
    body = table.get("body", dict, list, str)
    if isinstance(body, str):
        try:
            body = json.loads(body)
        except (ValueError, RecursionError) as error:
            table.note(f'"body" is not JSON ({error}). Put each placeholder in quotes.')
            return None
    table.check_placeholders("body", body, (*MOMENT, *CONVERSATION))
    if not named_in(body) & {"messages", "request"}:
        table.note('"body" must carry the user\'s words, as "{{messages}}" or "{{request}}".')
    return body
