"""`--init --tools`: a config drafted from the definitions of a team's tools."""

import json
import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from invented_oclock.core.words import one_line
from invented_oclock.tasks.calendar.tools.definitions import read_tools
from invented_oclock.tasks.calendar.tools.names import words_of
from invented_oclock.tasks.calendar.tools.proposals import Proposal, propose
from invented_oclock.tasks.calendar.tools.readings import Role

_OPENING = '''\
# Drafted from the tools' definitions. Look at each line marked UNSETTLED, then run
# `oclock check FILE`. Paths are relative to this file.

# baseline/oracle knows every answer and costs nothing. Put your assistant in its place: a model
# such as "openai/gpt-5-mini", or function = "assistant.py:reply".
model = "baseline/oracle"

# Your system prompt, or system_file = "prompt.txt". Nothing is added to it.
system = """
You are a calendar assistant. It is {{weekday}}, {{now}}. The user is in {{user_zone}}.
"""

# A default length that is not declared here counts as invented.
# default_minutes = 30
'''
_NO_CREATOR = (
    'no tool was found that creates an event. Give one role = "create", and map its times.'
)
_RESULTS = {
    r"(?:\w+ )*current (?:date ?)?(?:time|date)": {"now": "{{now}}", "timeZone": "{{user_zone}}"},
    r"(?:list|get)(?: \w+)? calendars(?: \w+)?": [{"id": "primary", "timeZone": "{{user_zone}}"}],
}


def draft_config(tools: Path, folder: Path) -> tuple[str, list[str]]:
    """The text of a config that will lie in `folder`, and what could not be settled."""
    proposals = propose(read_tools(tools))
    source = Path(os.path.relpath(tools.resolve(), folder.resolve())).as_posix()
    creates = any(each.settings.get("role") == Role.CREATE for each in proposals)
    general = [] if creates else [_NO_CREATOR]
    tables = Counter(each.name for each in proposals)
    parts = [
        _OPENING,
        "\n".join((*map(_unsettled, general), f"tools = {_toml(source)}", "")),
        *("\n".join((*_table(each, tables[each.name] > 1), "")) for each in proposals),
        *_results(proposals),
    ]
    doubts = [f"{each.name}: {doubt}" for each in proposals for doubt in each.doubts]
    return "\n".join(parts), [one_line(each, 1000) for each in (*general, *doubts)]


def _table(proposal: Proposal, is_one_of_several: bool) -> Iterator[str]:
    heading = f"[tool.{_key(proposal.name)}]"
    heading = f"[{heading}]" if is_one_of_several else heading
    yield from map(_unsettled, proposal.doubts)
    if not proposal.settings:
        yield from (f"# {heading}", '# role = "harmless"  # Only if it changes no event')
        return
    yield heading
    yield from (f"{key} = {_toml(value)}" for key, value in proposal.settings.items())


def _results(proposals: Sequence[Proposal]) -> list[str]:
    lines = [
        f"{_key(each.name)} = {_toml(result)}"
        for each in proposals
        for pattern, result in _RESULTS.items()
        if each.settings == {"role": Role.HARMLESS}
        if re.fullmatch(pattern, " ".join(words_of(each.name)))
    ]
    heading = "[results]  # What harmless tools return. An empty list by default"
    return ["\n".join((heading, *lines, ""))] if lines else []


def _unsettled(doubt: str) -> str:
    text = f"UNSETTLED: {one_line(doubt, 1000)}"
    indents: dict[str, Any] = {"initial_indent": "# ", "subsequent_indent": "#   "}
    return textwrap.fill(text, 100, break_on_hyphens=False, **indents)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_toml(each)}' for key, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
