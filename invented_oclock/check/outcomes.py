"""Each request of a check, with what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from invented_oclock.check.config.settings import Config
from invented_oclock.check.requests import situation_of
from invented_oclock.core.bookings import Ask, Situation
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Results
from invented_oclock.tasks.calendar.tools.mapping import Mapping
from invented_oclock.tasks.calendar.verdicts.findings import Finding, Verdict
from invented_oclock.tasks.calendar.verdicts.judge import judge

NOT_ATTEMPTED = "not attempted"

ONLY_LOOKED = 'If one of these calls writes, list it in "write_tools". If not, see "max_lookups".'
UNDECLARED = 'If that length is your default, declare it as "default_minutes". If not, ask for it.'


@dataclass(frozen=True, slots=True)
class Outcome:
    """It has a finding, or else an error."""

    id: str
    scenario: str
    repeat: int
    situation: Situation
    turns: tuple[Reply, ...] = ()
    finding: Finding | None = None
    error: str | None = None

    @property
    def complete_request(self) -> bool:
        return not isinstance(self.situation.expect, Ask)


def find(situation: Situation, turns: Sequence[Reply], mapping: Mapping, config: Config) -> Finding:
    """The verdict, with a fix that points at the config where the fault may lie there."""
    length, expect = config.default_length, situation.expect
    writes = config.toolbox.write_tools
    finding = judge(situation, turns, mapping, write_tools=writes, default_length=length)
    if finding.verdict is Verdict.NO_ACTION and turns and turns[-1].tool_calls:
        names = dict.fromkeys(call.name for turn in turns for call in turn.tool_calls)
        return replace(finding, written=f"nothing; called {', '.join(names)}", fix=ONLY_LOOKED)
    lacks_only_its_end = isinstance(expect, Ask) and expect.start
    if finding.verdict is Verdict.INVENTED and lacks_only_its_end and not length:
        return replace(finding, fix=UNDECLARED)
    return finding


def outcomes_of(results: Results, repeats: int, config: Config) -> Iterator[Outcome]:
    mapping = config.toolbox.mapping
    if mapping is None:
        raise BadInput("give the config that the check ran with, or its --shape.")
    attempts = {(each.item.id, each.repeat): each for each in results.attempts()}
    for item in results.items:
        situation = situation_of(item)
        for repeat in range(1, repeats + 1):
            attempt = attempts.get((item.id, repeat))
            turns = tuple(turn.reply for turn in attempt.turns) if attempt else ()
            error = attempt.error if attempt else NOT_ATTEMPTED
            finding = None if error else find(situation, turns, mapping, config)
            yield Outcome(item.id, item.scenario, repeat, situation, turns, finding, error)
