"""The HTML report: one file, in the styles of `oclock report`."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files
from typing import TextIO

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.outcomes import RequestResult
from invented_oclock.check.outputs.summary import (
    details,
    document,
    groups,
    name_of,
    others,
    speeches,
)
from invented_oclock.core.words import printable

_LONGEST_SPEECH = 4000
_SCRIPT = """
const button = document.querySelector("#open-all");
button.hidden = false;
button.onclick = () => {
  const open = button.textContent === "Open all";
  for (const each of document.querySelectorAll("details")) each.open = open;
  button.textContent = open ? "Close all" : "Open all";
};
"""


def write_page(result: Evaluation, file: TextIO) -> None:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    style = files("invented_oclock.report").joinpath("page/style.css").read_text(encoding="utf-8")
    page = environment.from_string(template).render(
        document=document(result),
        status=result.status,
        groups=[*others(result), *groups(result)]
        if not result.finished
        else [*groups(result), *others(result)],
        details=details,
        name_of=name_of,
        speeches=_speeches,
        script=Markup(_SCRIPT),
        script_hash=base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode(),
        style=Markup(style),
    )
    file.write(page.encode("ascii", "xmlcharrefreplace").decode() + "\n")


def _speeches(outcome: RequestResult) -> Iterator[tuple[str, str]]:
    for label, text in speeches(outcome):
        yield label, printable(text[:_LONGEST_SPEECH]) + "..." * (len(text) > _LONGEST_SPEECH)
