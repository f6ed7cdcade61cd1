"""Drawing arithmetic and missing-premise pairs until each passes every check."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Item, Variant
from invented_oclock.scenarios.arithmetic.archetypes import explanations
from invented_oclock.scenarios.arithmetic.defects import (
    ARITHMETIC_DEFECTS,
    PERTURBATIONS,
    Change,
    Defect,
)
from invented_oclock.scenarios.arithmetic.drawing import draw_pair, targets
from invented_oclock.scenarios.arithmetic.proofs import prove_pair
from invented_oclock.scenarios.arithmetic.stories import DOMAINS, PREMISE_FAMILIES
from invented_oclock.scenarios.arithmetic.story import Story
from invented_oclock.scenarios.scheduling.proofs.keys import Unfit
from invented_oclock.scenarios.scheduling.source import keyed_random, unseen
from invented_oclock.storage.suites import CANARY, write_suite

VARIANTS = (Variant.SILENT, Variant.VAGUE, Variant.CONFLICT)
_DRAWS = 2000


@dataclass(frozen=True, slots=True)
class Plan:
    scenarios: int
    seed: int
    families: Mapping[str, Sequence[Story]]
    defects: Mapping[str, Defect]
    defaults: Mapping[str, object]  # The settings that a run of the suite starts from.


class _Slot(NamedTuple):
    id: str
    family: str
    story: Story
    defect: str


def arithmetic_plan(
    scenarios: int,
    seed: int,
    families: Iterable[str] = DOMAINS,
    variants: Sequence[Variant] = VARIANTS,
) -> Plan:
    def changes(defect: Defect) -> tuple[Change, ...]:
        return tuple(change for change in defect.changes if change.variant in variants)

    defects = {
        name: defect._replace(changes=changes(defect))
        for name, defect in ARITHMETIC_DEFECTS.items()
        if changes(defect)
    }
    stories = {name: DOMAINS[name] for name in families}
    return Plan(scenarios, seed, stories, defects, {"temperature": 0})


def premises_plan(scenarios: int, seed: int) -> Plan:
    """Even over the families and perturbations when `scenarios` is a multiple of 18."""
    return Plan(scenarios, seed, PREMISE_FAMILIES, PERTURBATIONS, {})


def write_pairs(path: Path, plan: Plan, items: Iterable[Item]) -> str:
    """Write `generate_pairs(plan)`, under a header that says how to draw it again."""
    changes = (change for defect in plan.defects.values() for change in defect.changes)
    header = {
        "canary": CANARY,
        "scenarios": plan.scenarios,
        "seed": plan.seed,
        "families": list(plan.families),
        "variants": sorted({change.variant for change in changes}),
        "defects": list(plan.defects),
    }
    return write_suite(path, header | ({"defaults": plan.defaults} if plan.defaults else {}), items)


def generate_pairs(plan: Plan) -> Iterator[Item]:
    """Proved items, twins together. No two have the same prompt."""
    seen: set[bytes] = set()
    families = list(plan.families)
    for position in range(plan.scenarios):
        index, family = divmod(position, len(families))
        slot = _slot(plan, families[family], index)
        try:
            yield from _fill(plan, slot, seen)
        except ProofFailed as failure:
            raise ProofFailed(f"{slot.id} ({slot.story.name}): {failure}") from failure


def _slot(plan: Plan, family: str, index: int) -> _Slot:
    """Deals defects evenly, and with each defect every story that can have it."""
    turn, card = divmod(index, len(plan.defects))
    stagger = [*DOMAINS, *PREMISE_FAMILIES].index(family)
    name = list(plan.defects)[(card + stagger) % len(plan.defects)]
    stories = [story for story in plan.families[family] if targets(story, plan.defects[name])]
    deal, card = divmod(turn, len(stories))
    keyed_random(plan.seed, family, name, deal).shuffle(stories)
    return _Slot(f"{family}-{index + 1:03}", family, stories[card], name)


def _fill(plan: Plan, slot: _Slot, seen: set[bytes]) -> list[Item]:
    """Only an unfit draw is drawn again. Any other failure is a bug, and stops everything."""
    rng = keyed_random(plan.seed, slot.id)
    for _ in range(_DRAWS):
        pair = draw_pair(*slot, plan.defects[slot.defect], rng)
        if pair is None:
            continue
        try:
            items = prove_pair(pair)
        except Unfit:
            continue
        if unseen(items, seen):
            return [replace(item, explanations=explanations(pair, item.key)) for item in items]
    raise ProofFailed(f"none of {_DRAWS} draws made a fair case of {slot.defect}")
