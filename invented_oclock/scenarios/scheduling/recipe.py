"""Dealing out scheduling scenarios, and drawing each until it passes every check."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Variant
from invented_oclock.scenarios.scheduling import drawing
from invented_oclock.scenarios.scheduling.conversations.conversation import (
    History,
    draw_history,
    with_history,
)
from invented_oclock.scenarios.scheduling.explanations import explained
from invented_oclock.scenarios.scheduling.proofs.conversations import prove_conversation
from invented_oclock.scenarios.scheduling.proofs.keys import (
    Working,
    check_zone_data,
    library_versions,
)
from invented_oclock.scenarios.scheduling.proofs.twins import prove
from invented_oclock.scenarios.scheduling.question import Difficulty, Distractor, Fact, Question
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.scenarios.scheduling.requests.registry import REQUESTS
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.scheduling.telling import FRAMES
from invented_oclock.scenarios.source import Recipe, Slot, Unfit, Wanted, keyed_random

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
        """Deals difficulties, variants and question types evenly, and in every combination."""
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
    """That of `calendar-v1`: half silent and half flagged, and half with next to no arithmetic."""
    levels = (Difficulty.EASY, Difficulty.MEDIUM)
    return RequestRecipe(pairs, seed, tuple(REQUESTS), difficulties=levels, decoys=False)


def scheduling_recipe(wanted: Wanted) -> SchedulingRecipe:
    levels = chosen("--difficulty", wanted.difficulties, list(Difficulty))
    variants = chosen("--variant", wanted.variants, list(Variant))
    if Variant.EARLIER in variants or Variant.NEVER_SAID in variants:
        return _conversations(wanted, variants, levels)
    if Variant.DECOY in variants and not wanted.decoys:
        raise BadInput("--variant decoy and --no-decoys contradict each other. Drop one.")
    return SchedulingRecipe(
        wanted.scenarios,
        wanted.seed,
        wanted.families,
        [each for each in GAPS if each in variants] or GAPS[:2],
        [each for each in Difficulty if each in levels or not levels],
        wanted.decoys,
    )


def _conversations(
    wanted: Wanted, variants: Sequence[str], levels: Sequence[str]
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
        wanted.scenarios, wanted.seed, wanted.families, [Variant.NEVER_SAID], kept, decoys=False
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
    working = Working()
    items = prove(scenario, working)
    return explained(scenario, items, list(working.steps))


def _conversation_items(scenario: Scenario, history: History) -> list[Item]:
    """Each twin's explanations draw only on the values that stand in that twin."""
    conversation, working = with_history(scenario, history), Working()
    items = prove_conversation(conversation, working)
    steps = list(working.steps)
    return [explained(conversation.as_told(item.variant), [item], steps)[0] for item in items]
