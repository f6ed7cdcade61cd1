"""Scheduling problems, conversations and calendar requests as a source of items."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Any

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.values import canonical
from invented_oclock.scenarios.generated import GeneratedSource
from invented_oclock.scenarios.scheduling.conversations.conversation import (
    Conversation,
    load_history,
    with_history,
)
from invented_oclock.scenarios.scheduling.proofs.conversations import prove_conversation, read_whole
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.proofs.requests import check_context
from invented_oclock.scenarios.scheduling.proofs.text import check_answer, read_back
from invented_oclock.scenarios.scheduling.proofs.twins import prove
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.recipe import SchedulingRecipe, scheduling_recipe
from invented_oclock.scenarios.scheduling.registry import FAMILIES, PROVABLE_TYPES
from invented_oclock.scenarios.scheduling.scenario import Scenario, load_scenario
from invented_oclock.scenarios.scheduling.telling import clause
from invented_oclock.scenarios.source import Passage, Wanted
from invented_oclock.solvers import crosscheck


class SchedulingSource(GeneratedSource[Scenario]):
    name = "scheduling"
    families = MappingProxyType({name: [k.name for k in kinds] for name, kinds in FAMILIES.items()})

    def recipe(self, wanted: Wanted) -> SchedulingRecipe:
        return scheduling_recipe(wanted)

    def claims(self, twins: Sequence[Item]) -> bool:
        return True

    def load(self, carrier: Item, proof: Any) -> Scenario:
        kind, level = (
            PROVABLE_TYPES[str(carrier.question_type)],
            Difficulty(str(carrier.difficulty)),
        )
        scenario = load_scenario(carrier.scenario, carrier.family, kind, level, proof)
        history = proof.get("history")
        return with_history(scenario, load_history(history)) if history else scenario

    def prove(self, drawn: Scenario) -> list[Item]:
        if isinstance(drawn, Conversation):
            return prove_conversation(drawn, Working())
        return prove(drawn, Working())

    def prove_text(self, item: Item) -> None:
        if item.question_type not in PROVABLE_TYPES:
            raise ProofFailed("it has no proof, and is of no question type that can be solved")
        working = Working()
        if item.history:
            reading = read_whole(item)
        else:
            check_context(item, working)
            reading = read_back(item.prompt, item.question_type, item.context)
        check_answer(reading, item.key.expected, working)

    def passages(self, drawn: Scenario, witness: Any) -> Iterator[Passage]:
        question, gap, working, lines = drawn.question, drawn.gap, Working(), []
        key = question.answer(working)
        for number, problem in enumerate(working.steps, 1):
            lines.append(f"{number}. {crosscheck.describe(problem)}")
            for name, solve in crosscheck.SOLVERS.items():
                lines.append(f"   {name}: {crosscheck.written(solve(problem))}")
        yield Passage("Working", "", [*lines, f"The key is {canonical(key)}."])
        lines = ["Both of these give that very twin, and each has its own answer:"]
        if gap.variant is Variant.CONFLICT:
            lines = ["The twin states both of these, and each has its own answer:"]
        for value, each in zip((question.value(gap.fact), gap.rival), witness, strict=True):
            lines.append(
                f"- {clause(question, question.facts[gap.fact], value)} -> {each['answer']}"
            )
        yield Passage("Witness", f"for the {gap.variant} twin", lines)
