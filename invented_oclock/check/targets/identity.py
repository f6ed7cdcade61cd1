"""What a target is called, and a fingerprint by which a later check sees that it has changed.

A condition's id cannot hold the fingerprint, or the run files of release 1 would not resume.
"""

import hashlib
import inspect
import json
import os
import sys
import sysconfig
from contextlib import suppress
from functools import partial
from pathlib import Path

from invented_oclock import models
from invented_oclock.check.config.settings import Command, Config, Endpoint
from invented_oclock.check.targets.command import open_command
from invented_oclock.check.targets.secrets import public_address, read_variables, slow_digest
from invented_oclock.check.transcripts.reading import read_reply
from invented_oclock.core.errors import BadInput
from invented_oclock.models.function import Function, open_function
from invented_oclock.runner.plan import OwnModel
from invented_oclock.storage.runs.writer import existing_run


def model_of(config: Config, resumed: Path | None) -> str | OwnModel:
    match target := config.target:
        case Function():
            return OwnModel(target.name, partial(open_function, target, read_reply))
        case Command():
            return OwnModel(target.name, partial(open_command, target))
        case Endpoint():
            # aiohttp is slow to load.
            from invented_oclock.check.targets.endpoint import open_endpoint

            return OwnModel(_address(target, resumed), partial(open_endpoint, target))
        case str():
            return target
    raise BadInput("there is no assistant to ask.")


def fingerprint_of(config: Config) -> str:
    match target := config.target:
        case Function():
            return hashlib.sha256(json.dumps(_sources(target)).encode()).hexdigest()[:32]
        case Command():
            return slow_digest(target.arguments, [_digest(each) for each in target.files])
        case Endpoint():
            names = read_variables(target.headers, target.url, target.body, required=False)
            return slow_digest(target.url.strip(), dict(target.headers), names)
    # Not the key of a named model: a new one goes on with a run, as in `oclock run`.
    query = (config.options.api_base or "").partition("?")[2]
    return slow_digest(query) if query else ""


def _address(endpoint: Endpoint, resumed: Path | None) -> str:
    """Release 1 stored a token in the path. Its replies are found only under that name."""
    former = models.public_url(endpoint.url)
    address = public_address(former)
    stored = existing_run(resumed) if resumed and address != former else None
    names = {each.model for each in stored.conditions()} if stored else set()
    return former if former in names and address not in names else address


def _sources(function: Function) -> list[str]:
    """Of its own module, and of every other that is loaded and is no installed library."""
    roots = [sysconfig.get_path("stdlib"), sysconfig.get_path("scripts"), Path(__file__).parents[2]]
    libraries = tuple(f"{each}{os.sep}" for each in roots)
    # A module may compute its attributes, and import more to do so.
    files = {getattr(each, "__dict__", {}).get("__file__") for each in list(sys.modules.values())}
    own = {
        each
        for each in files
        if isinstance(each, str) and not each.startswith(libraries) and "-packages" not in each
    }
    with suppress(TypeError):
        own.add(inspect.getfile(inspect.unwrap(function.call)))
    return sorted(_digest(Path(each)) for each in own)


def _digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
