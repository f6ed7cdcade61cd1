"""The HTML report: one file, in the styles of `oclock report`."""

from collections.abc import Iterator
from importlib.resources import files
from typing import TextIO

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
from invented_oclock.report.page.templates import filled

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
    failures, rest = groups(result), others(result)
    page = filled(
        files(__package__).joinpath("page.html").read_text(encoding="utf-8"),
        _SCRIPT,
        document=document(result),
        status=result.status,
        groups=failures + rest if result.finished else rest + failures,
        details=details,
        name_of=name_of,
        speeches=_speeches,
    )
    file.write(page.encode("ascii", "xmlcharrefreplace").decode() + "\n")


def _speeches(outcome: RequestResult) -> Iterator[tuple[str, str]]:
    for label, text in speeches(outcome):
        yield label, printable(text[:_LONGEST_SPEECH]) + "..." * (len(text) > _LONGEST_SPEECH)
