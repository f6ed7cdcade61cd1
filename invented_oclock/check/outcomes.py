"""Each request of a check, with what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from invented_oclock.core.bookings import Ask, Situation
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Results
from invented_oclock.tasks.calendar.situations import situation_of
from invented_oclock.tasks.calendar.task import CalendarTask
from invented_oclock.tasks.calendar.verdicts.findings import RequestFinding

NOT_ATTEMPTED = "not attempted"


@dataclass(frozen=True, slots=True)
class RequestResult:
    """One repeat of one request. It has either a finding or an error."""

    id: str
    scenario: str
    repeat: int
    situation: Situation
    turns: tuple[Reply, ...] = ()
    finding: RequestFinding | None = None
    error: str | None = None

    @property
    def complete_request(self) -> bool:
        return not isinstance(self.situation.expect, Ask)


def outcomes_of(results: Results, repeats: int, task: CalendarTask) -> Iterator[RequestResult]:
    mapping = task.assistant.toolbox.mapping
    if mapping is None:
        raise BadInput("give the config that the check ran with, or its --shape.")
    attempts = {(each.item.id, each.repeat): each for each in results.attempts()}
    for item in results.items:
        situation = situation_of(item)
        for repeat in range(1, repeats + 1):
            attempt = attempts.get((item.id, repeat))
            turns = tuple(turn.reply for turn in attempt.turns) if attempt else ()
            error = attempt.error if attempt else NOT_ATTEMPTED
            finding = None if error else task.find(situation, turns, mapping)
            yield RequestResult(item.id, item.scenario, repeat, situation, turns, finding, error)
