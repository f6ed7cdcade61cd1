"""Filling a page's template, which may include those of this folder."""

import base64
import hashlib
from importlib.resources import files
from typing import TextIO

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup


def filled(template: str, script: str = "", **values: object) -> str:
    """`script` is the only one that the page's head allows to run."""
    environment = Environment(
        loader=FunctionLoader(asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.from_string(template).render(
        style=Markup(asset("style.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )


def write_template(name: str, file: TextIO, script: str = "", **values: object) -> None:
    page = filled(asset(name), script, **values)
    # The page says that it is UTF-8, whatever a pipe's encoding is.
    file.flush()
    file.buffer.write(page.encode(errors="backslashreplace") + b"\n")


def asset(name: str) -> str:
    return files("invented_oclock.report.page").joinpath(name).read_text(encoding="utf-8")
