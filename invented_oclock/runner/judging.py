"""Asking a model for rulings is a run like any other, whose items are the replies to judge."""

from collections.abc import Mapping, Sequence

from invented_oclock.core.behaviors import RULINGS
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Suite
from invented_oclock.core.results import Results, Setting
from invented_oclock.runner.plan import Asking, Limits, Plan, plan_targets
from invented_oclock.tasks.free import prompt
from invented_oclock.tasks.free.cases import docket


class _Ruling(Episode):
    @property
    def settings(self) -> Mapping[str, Setting]:
        return {"prompt_version": prompt.VERSION}


def plan_rulings(
    run: Sequence[Results],
    judges: Sequence[str],
    api_base: str | None,
    max_tokens: int,
    temperature: float | None,
    limits: Limits,
) -> Plan | None:
    """None if no model is named, or no reply can be judged."""
    if not judges:
        return None
    if baseline := next((each for each in judges if each.startswith("baseline/")), None):
        raise BadInput(f"{baseline} cannot judge. Leave out -m for the rule-based judge.")
    asking = Asking([max_tokens], temperature=temperature, api_base=api_base, episode=_Ruling())
    targets = plan_targets(judges, Suite("rulings", RULINGS, ()), asking, limits)
    cases = docket(run)
    return Plan(targets, cases, cases, 1, asking, limits) if cases else None
