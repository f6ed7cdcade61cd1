"""The HTML report: one file with no script, in the styles of `oclock report`."""

from importlib.resources import files
from typing import TextIO

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.outcomes import RequestResult
from invented_oclock.check.outputs.summary import details, document, groups, name_of
from invented_oclock.core.words import printable

_LONGEST_TRANSCRIPT = 4000


def write_page(result: Evaluation, file: TextIO) -> None:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    style = files("invented_oclock.report").joinpath("page/style.css").read_text(encoding="utf-8")
    page = environment.from_string(template).render(
        document=document(result),
        status=result.status,
        groups=groups(result),
        details=details,
        name_of=name_of,
        transcript=_transcript,
        style=Markup(style),
    )
    file.write(page.encode("ascii", "xmlcharrefreplace").decode() + "\n")


def _transcript(outcome: RequestResult) -> str:
    lines = []
    for turn in outcome.turns:
        lines += [turn.text] if turn.text else []
        lines += [f"{call.name}({call.arguments})" for call in turn.tool_calls]
    text = printable("\n".join(lines)) or "(nothing)"
    return text if len(text) <= _LONGEST_TRANSCRIPT else f"{text[:_LONGEST_TRANSCRIPT]}..."
