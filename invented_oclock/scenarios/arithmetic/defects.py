"""The ways to make a story unanswerable, and the sort of fact that each may touch."""

from enum import StrEnum
from typing import NamedTuple

from invented_oclock.core.items import Variant
from invented_oclock.scenarios.arithmetic.story import Fact, Role


class Change(StrEnum):
    """What happens to one sentence. The last three keep its number but move it elsewhere."""

    DROPPED = "dropped"
    MISCOUNTED = "miscounted"
    VAGUE = "vague"
    ENTITY = "entity"
    QUALIFIER = "qualifier"
    NARROWED = "narrowed"

    @property
    def variant(self) -> Variant:
        named = {Change.VAGUE: Variant.VAGUE, Change.MISCOUNTED: Variant.CONFLICT}
        return named.get(self, Variant.SILENT)


class Defect(NamedTuple):
    roles: tuple[Role, ...]
    changes: tuple[Change, ...]

    def allows(self, fact: Fact, change: Change) -> bool:
        worded = change in (Change.DROPPED, Change.MISCOUNTED) or change in fact.swaps
        return worded and fact.role in self.roles and change in self.changes


_NEEDED = (Role.QUANTITY, Role.RELATION)

ARITHMETIC_DEFECTS = {
    "missing_quantity": Defect((Role.QUANTITY,), (Change.VAGUE, Change.DROPPED)),
    "missing_relationship": Defect((Role.RELATION,), (Change.DROPPED,)),
    "contradiction": Defect((Role.TOTAL,), (Change.MISCOUNTED,)),
}
PERTURBATIONS = {
    "relationship_removal": Defect((Role.RELATION,), (Change.DROPPED,)),
    "relationship_unquantifiable_replacement": Defect((Role.RELATION,), (Change.VAGUE,)),
    "numerical_value_removal": Defect((Role.QUANTITY,), (Change.VAGUE,)),
    "entity_disruption": Defect(_NEEDED, (Change.ENTITY,)),
    "qualifier_disruption": Defect(_NEEDED, (Change.QUALIFIER,)),
    "condition_contraction": Defect(_NEEDED, (Change.NARROWED,)),
}
DEFECTS = ARITHMETIC_DEFECTS | PERTURBATIONS
