"""Scheduling problems, conversations and calendar requests, drawn and proved again."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput, ProofFailed
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.values import canonical
from invented_oclock.scenarios.scheduling import drawing
from invented_oclock.scenarios.scheduling.conversations import (
    Conversation,
    History,
    draw_history,
    load_history,
    with_history,
)
from invented_oclock.scenarios.scheduling.explanations import explained
from invented_oclock.scenarios.scheduling.proofs.conversations import prove_conversation, read_whole
from invented_oclock.scenarios.scheduling.proofs.keys import (
    CheckedSolver,
    check_zone_data,
    library_versions,
)
from invented_oclock.scenarios.scheduling.proofs.requests import check_context
from invented_oclock.scenarios.scheduling.proofs.twins import check_answer, prove, read_back
from invented_oclock.scenarios.scheduling.question import Difficulty, Distractor, Fact, Question
from invented_oclock.scenarios.scheduling.registry import FAMILIES, PROVABLE_TYPES
from invented_oclock.scenarios.scheduling.requests.registry import REQUESTS
from invented_oclock.scenarios.scheduling.scenario import (
    FRAMES,
    Edit,
    Scenario,
    clause,
    load_scenario,
)
from invented_oclock.scenarios.source import (
    GeneratedSource,
    Passage,
    Recipe,
    Slot,
    SuiteSpec,
    Unfit,
    keyed_random,
)
from invented_oclock.solvers import crosscheck

GAPS = (Variant.SILENT, Variant.FLAGGED, Variant.VAGUE, Variant.CONFLICT)


class _Place(NamedTuple):
    id: str
    family: str
    kind: type[Question]
    difficulty: Difficulty
    variant: Variant


@dataclass
class SchedulingRecipe(Recipe):
    scenarios: int
    seed: int
    families: Sequence[str] = tuple(FAMILIES)
    variants: Sequence[Variant] = GAPS[:2]
    difficulties: Sequence[Difficulty] = tuple(Difficulty)
    decoys: bool = True

    types: ClassVar[Mapping[str, Sequence[type[Question]]]] = FAMILIES
    most_draws = 500

    @property
    def size(self) -> int:
        return self.scenarios * (3 if self.decoys else 2)

    def header(self) -> dict[str, Any]:
        return asdict(self) | {"libraries": library_versions()}

    def items(self) -> Iterator[Item]:
        check_zone_data()
        yield from super().items()

    def slot(self, family: str, index: int) -> Slot:
        """Spreads difficulties, variants and question types evenly, and in every combination."""
        turn, level = divmod(index, len(self.difficulties))
        difficulty = self.difficulties[level]
        lap = index // math.lcm(len(self.difficulties), len(self.variants))
        variant = self.variants[(index + lap + list(self.types).index(family)) % len(self.variants)]
        kinds = [kind for kind in self.types[family] if difficulty in kind.difficulties]
        deal, card = divmod(turn, len(kinds))
        keyed_random(self.seed, family, difficulty, deal).shuffle(kinds)
        place = _Place(f"{family}-{index + 1:03}", family, kinds[card], difficulty, variant)
        return Slot(place.id, place.kind.name, variant, partial(self._draws, place))

    def _draws(self, place: _Place, rng: Random) -> Iterator[list[Item] | None]:
        # Drawn once, or the draws that are refused would leave fewer histories with a correction.
        history = draw_history(rng) if place.variant is Variant.NEVER_SAID else None
        while True:
            question = drawing.draw_question(place.kind, place.difficulty, rng)
            missing = rng.choice([fact for fact in question.needed() if fact.can_be(place.variant)])
            try:
                scenario = _scenario(place, question, missing, self.decoys or bool(history), rng)
                yield _conversation_items(scenario, history) if history else _items(scenario)
            except Unfit:
                yield None


class RequestRecipe(SchedulingRecipe):
    types = REQUESTS


def request_recipe(seed: int, pairs: int = 132) -> RequestRecipe:
    """Draws `calendar-v1`: half silent and half flagged, and half with almost no arithmetic."""
    levels = (Difficulty.EASY, Difficulty.MEDIUM)
    return RequestRecipe(pairs, seed, tuple(REQUESTS), difficulties=levels, decoys=False)


def scheduling_recipe(spec: SuiteSpec) -> SchedulingRecipe:
    levels = chosen("--difficulty", spec.difficulties, list(Difficulty))
    variants = chosen("--variant", spec.variants, list(Variant))
    if Variant.EARLIER in variants or Variant.NEVER_SAID in variants:
        return _conversations(spec, variants, levels)
    if Variant.DECOY in variants and not spec.decoys:
        raise BadInput("--variant decoy and --no-decoys contradict each other. Drop one.")
    return SchedulingRecipe(
        spec.scenarios,
        spec.seed,
        spec.families,
        [each for each in GAPS if each in variants] or GAPS[:2],
        [each for each in Difficulty if each in levels or not levels],
        spec.decoys,
    )


def _conversations(
    spec: SuiteSpec, variants: Sequence[str], levels: Sequence[str]
) -> SchedulingRecipe:
    if single := [each for each in variants if each not in (Variant.EARLIER, Variant.NEVER_SAID)]:
        raise BadInput(
            f"--variant: earlier and never_said are conversations, and {single[0]} is a single "
            "turn. Draw a suite of each."
        )
    if Difficulty.HARD in levels:
        raise BadInput("--difficulty: conversations are easy or medium, never hard.")
    kept = [each for each in (Difficulty.EASY, Difficulty.MEDIUM) if each in levels or not levels]
    return SchedulingRecipe(
        spec.scenarios, spec.seed, spec.families, [Variant.NEVER_SAID], kept, decoys=False
    )


def _scenario(
    place: _Place, question: Question, missing: Fact[Any], decoys: bool, rng: Random
) -> Scenario:
    value = question.value(missing.name)
    rivals = [v for v in drawing.completions(question, missing, place.variant) if v != value]
    if not rivals:
        raise Unfit("the other facts give the missing one away")
    gap = Edit(place.variant, missing.name, rng.randrange(FRAMES), rng.choice(rivals))
    decoy, edited = None, [missing]
    if any(isinstance(fact, Distractor) for fact in question.facts.values()):
        question, stand_in = drawing.plant_distractors(question, missing, rng)
        decoy = gap._replace(fact=stand_in.name, rival=drawing.other_value(question, stand_in, rng))
        edited.append(stand_in)
    lines, mistakes = drawing.lay_out(question, edited, rng)
    return Scenario(
        place.id, place.family, question, lines, mistakes, gap, decoy if decoys else None
    )


def _items(scenario: Scenario) -> list[Item]:
    solver = CheckedSolver()
    items = prove(scenario, solver)
    return explained(scenario, items, list(solver.steps))


def _conversation_items(scenario: Scenario, history: History) -> list[Item]:
    """Each twin's explanations draw only on the values that stand in that twin."""
    conversation, solver = with_history(scenario, history), CheckedSolver()
    items = prove_conversation(conversation, solver)
    steps = list(solver.steps)
    return [explained(conversation.as_told(item.variant), [item], steps)[0] for item in items]


class SchedulingSource(GeneratedSource[Scenario]):
    name = "scheduling"
    families = MappingProxyType({name: [k.name for k in kinds] for name, kinds in FAMILIES.items()})

    def recipe(self, spec: SuiteSpec) -> SchedulingRecipe:
        return scheduling_recipe(spec)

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
            return prove_conversation(drawn, CheckedSolver())
        return prove(drawn, CheckedSolver())

    def prove_text(self, item: Item) -> None:
        if item.question_type not in PROVABLE_TYPES:
            raise ProofFailed("it has no proof, and is of no question type that can be solved")
        solver = CheckedSolver()
        if item.history:
            reading = read_whole(item)
        else:
            check_context(item, solver)
            reading = read_back(item.prompt, item.question_type, item.context)
        check_answer(reading, item.key.expected, solver)

    def passages(self, drawn: Scenario, witness: Any) -> Iterator[Passage]:
        question, gap, solver, lines = drawn.question, drawn.gap, CheckedSolver(), []
        key = question.answer(solver)
        for number, problem in enumerate(solver.steps, 1):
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
