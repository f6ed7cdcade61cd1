"""What a plan still has to ask, given the replies that a run file already holds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from invented_oclock.core.calls import Request
from invented_oclock.core.items import Item
from invented_oclock.core.results import Condition, Turn
from invented_oclock.runner.plan import Plan, Target
from invented_oclock.storage.runs.reader import RunReader


class Job(NamedTuple):
    """An episode to start, or to go on with."""

    position: int
    item: Item
    opening: Request
    turns: tuple[Turn, ...]


class Backlog:
    """The episodes of one condition that have no final reply yet."""

    _NEW, _BEGUN, _FAILED, _REPLIED = range(4)

    def __init__(self, plan: Plan, condition: Condition, stored: RunReader | None) -> None:
        self.condition = condition
        self._plan = plan
        self._reader = stored if plan.episode.most_turns > 1 else None
        self._states = {position: bytearray(plan.options.repeats) for position in plan.share}
        for position, repeat, _, failed, ends in stored.made(condition) if stored else ():
            states = self._states.get(position)
            if states and repeat <= plan.options.repeats and states[repeat - 1] != self._REPLIED:
                got = self._REPLIED if ends else self._BEGUN
                states[repeat - 1] = self._FAILED if failed else got
        self.stored = sum(states.count(self._REPLIED) for states in self._states.values())
        self.left = len(plan.share) * plan.options.repeats - self.stored

    def __iter__(self) -> Iterator[Job]:
        """Earlier errors come last, so that items which always fail cannot block the rest."""
        for wanted in (self._BEGUN, self._NEW, self._FAILED):
            for repeat in range(1, self._plan.options.repeats + 1):
                for position, states in self._states.items():
                    if states[repeat - 1] == wanted:
                        yield self._job(position, repeat, wanted != self._NEW)

    def _job(self, position: int, repeat: int, begun: bool) -> Job:
        item, budget, reader = self._plan.share[position], self.condition.max_tokens, self._reader
        assert budget is not None
        turns = reader.turns(self.condition, position, repeat) if begun and reader else ()
        return Job(position, item, self._plan.request(item, budget, repeat), turns)


def in_its_round(plan: Plan, stored: RunReader | None) -> Plan:
    """A plan goes on with the latest round in the file, or starts the next if it is `afresh`.

    Each round is a condition of its own, so no earlier reply is reused or lost.
    """
    latest: dict[str, int] = {}
    for each in stored.conditions() if stored else ():
        first = _in_round(each, 1).id
        latest[first] = max(latest.get(first, 0), int(each.settings.get("round", 1)))

    def moved(target: Target) -> Target:
        number = max(latest.get(each.id, 0) for each in target.conditions) + plan.afresh
        return replace(target, conditions=[_in_round(each, number) for each in target.conditions])

    return replace(plan, targets=[moved(target) for target in plan.targets])


def _in_round(condition: Condition, number: int) -> Condition:
    settings = {name: value for name, value in condition.settings.items() if name != "round"}
    return replace(condition, settings=settings | ({"round": number} if number > 1 else {}))
