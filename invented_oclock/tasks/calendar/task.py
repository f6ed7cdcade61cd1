"""Asking a calendar assistant, and judging its turns. Only `oclock check` can describe one."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any

from invented_oclock.core.calls import Reply, ToolCall
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Key
from invented_oclock.core.options import RunOptions
from invented_oclock.core.results import Attempt, Condition
from invented_oclock.core.tasks import Score, Task
from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.bookings import (
    Answered,
    Ask,
    Book,
    BookAllDay,
    Change,
    Situation,
)
from invented_oclock.tasks.calendar.conversation import Conversation, conversation_of
from invented_oclock.tasks.calendar.episode import CalendarEpisode
from invented_oclock.tasks.calendar.scripted_user import missing_words
from invented_oclock.tasks.calendar.situations import situation_of
from invented_oclock.tasks.calendar.tools.spelled_writes import calls_for
from invented_oclock.tasks.calendar.tools.toolbox import Toolbox
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict, RequestFinding
from invented_oclock.tasks.calendar.verdicts.judge import judge
from invented_oclock.tasks.calendar.words import ReadWords, read_words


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

    def __init__(
        self,
        *given: Any,
        assistant: Assistant | None = None,
        suite_items: Callable[[], Iterable[Item]] = tuple,
    ) -> None:
        """`suite_items` gives the whole suite, in which each request's twin is found."""
        super().__init__(*given)
        self.assistant = assistant or Assistant()
        self._is_described, self.suite_items = assistant is not None, suite_items
        self._read: ReadWords = read_words
        self._situations: dict[tuple[str, str], Situation] = {}
        self.oracles_calls = cache(self._oracles_calls)

    def read_context(
        self, given: Any, key: Key, fault: Callable[[str], BadInput]
    ) -> dict[str, Any]:
        if not isinstance(given, dict | None):
            raise fault(f'"context" is {shown(given)}. It must be an object, or null.')
        return given or {}

    def episode(self, options: RunOptions, items: Collection[Item], suite: str) -> CalendarEpisode:
        return CalendarEpisode(self.assistant, self.situation, self.oracles_calls)

    def score(self, attempt: Attempt, reply: Reply, condition: Condition) -> Score:
        """With no assistant described, nothing says how to read a call, so there is no verdict."""
        if not self._is_described:
            why = "`oclock check` judges calendar requests."
            return Score("", False, why, fields={"label": None})
        found = self.find(self.situation(attempt.item), conversation_of(attempt.turns))
        why = f"Written: {found.written}. Right: {found.right}."
        fields = {"cause": found.cause, "disclosed": found.disclosed, "fix": found.fix}
        return Score(found.verdict.value, found.passed, why, fields=fields)

    def reading_with(self, read: ReadWords) -> "CalendarTask":
        """The same task, in which `read` stands in for the rules where words decide a verdict."""
        task = copy(self)
        task._read = read
        return task

    def find(
        self,
        situation: Situation,
        conversation: Conversation,
        toolbox: Toolbox | None = None,
    ) -> RequestFinding:
        """`toolbox` is for a recording whose calls have another shape than the config's."""
        assistant = replace(self.assistant, toolbox=toolbox) if toolbox else self.assistant
        return judge(situation, conversation, assistant, self._read)

    def _oracles_calls(self, situation: Situation) -> list[ToolCall] | None:
        """None if the assistant's tools cannot make the change that the request calls for."""
        assert isinstance(situation.expect, Change)
        box = replace(self.assistant.toolbox, scripted=True)
        return calls_for(situation.expect.writes, situation, box)

    def situation(self, item: Item) -> Situation:
        """With what the complete twin knows, if the request lacks a fact."""
        if (key := (item.id, item.prompt)) not in self._situations:
            self._situations[key] = self._with_its_twin(item, situation_of(item))
        return self._situations[key]

    def _with_its_twin(self, item: Item, situation: Situation) -> Situation:
        ask, twin = situation.expect, self._complete_twins.get(item.scenario)
        if not isinstance(ask, Ask) or twin is None or situation.world:
            return situation
        booking = self.situation(twin).expect
        assert isinstance(booking, Book | BookAllDay)
        then = Answered(booking, missing_words(item.prompt, twin.prompt))
        return replace(situation, expect=replace(ask, fact=item.missing_fact, then=then))

    @cached_property
    def _complete_twins(self) -> dict[str, Item]:
        return {each.scenario: each for each in self.suite_items() if each.key.answerable}


def is_check(condition: Condition) -> bool:
    return "check" in condition.settings
