"""Asking a calendar assistant, and judging its turns. Only `oclock check` can describe one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from invented_oclock.core.bookings import Ask, Situation
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Key
from invented_oclock.core.options import RunOptions
from invented_oclock.core.results import Attempt, Condition
from invented_oclock.core.tasks import Score, Task
from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.episode import CalendarEpisode
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict, RequestFinding
from invented_oclock.tasks.calendar.verdicts.judge import judge

ONLY_LOOKED = 'If one of these calls writes, list it in "write_tools". If not, see "max_lookups".'
UNDECLARED = 'If that length is your default, declare it as "default_minutes". If not, ask for it.'


class CalendarTask(Task):
    noun = "calendar requests"
    labels = tuple(each.value for each in CheckVerdict)
    metrics = MappingProxyType({})  # The check's gate counts its verdicts.
    headline = ()
    not_in_a_run = not_on_a_final_line = (
        "calendar requests are answered with a tool call, not with a final line. "
        "Use `oclock check` for them."
    )
    not_in_a_run_file = (
        "it holds only calendar checks. Read the last with `oclock check CONFIG --replay {path}` "
        "(or --shape in place of CONFIG), which makes no calls and takes any --format."
    )

    def __init__(self, *given: Any, assistant: Assistant | None = None) -> None:
        super().__init__(*given)
        self.assistant = assistant or Assistant()

    def read_context(
        self, given: Any, key: Key, fault: Callable[[str], BadInput]
    ) -> dict[str, Any]:
        if not isinstance(given, dict | None):
            raise fault(f'"context" is {shown(given)}. It must be an object, or null.')
        return given or {}

    def episode(self, options: RunOptions, items: Collection[Item], suite: str) -> CalendarEpisode:
        return CalendarEpisode(self.assistant)

    def score(self, attempt: Attempt, reply: Reply, condition: Condition) -> Score:
        """A reply alone has no verdict: that takes the tool's mapping, which `find` is given."""
        return Score("", False, "`oclock check` judges calendar requests.", fields={"label": None})

    def find(
        self, situation: Situation, turns: Sequence[Reply], mapping: ToolMapping
    ) -> RequestFinding:
        """The verdict, with a fix that points at the config where the fault may lie there."""
        length, expect = self.assistant.default_length, situation.expect
        writes = self.assistant.toolbox.write_tools
        finding = judge(situation, turns, mapping, write_tools=writes, default_length=length)
        if finding.verdict is CheckVerdict.NO_ACTION and turns and turns[-1].tool_calls:
            names = dict.fromkeys(call.name for turn in turns for call in turn.tool_calls)
            return replace(finding, written=f"nothing; called {', '.join(names)}", fix=ONLY_LOOKED)
        lacks_only_its_end = isinstance(expect, Ask) and expect.start
        if finding.verdict is CheckVerdict.INVENTED and lacks_only_its_end and not length:
            return replace(finding, fix=UNDECLARED)
        return finding


def is_check(condition: Condition) -> bool:
    return "check" in condition.settings
