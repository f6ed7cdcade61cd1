"""Asking afresh: each round is a condition of its own, so no earlier reply is reused or lost."""

from dataclasses import replace

from invented_oclock.core.results import Condition
from invented_oclock.runner.plan import Plan, Target
from invented_oclock.storage.runs.reader import RunReader


def in_its_round(plan: Plan, stored: RunReader | None) -> Plan:
    """A plan goes on with the latest round in the file, or starts the next if it is `afresh`."""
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
