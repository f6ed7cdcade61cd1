"""Drawing scenarios until each passes every check."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Item, Variant
from invented_oclock.scenarios.scheduling import drawing
from invented_oclock.scenarios.scheduling.conversations.conversation import (
    History,
    draw_history,
    with_history,
)
from invented_oclock.scenarios.scheduling.explanations import explained
from invented_oclock.scenarios.scheduling.proofs.conversations import prove_conversation
from invented_oclock.scenarios.scheduling.proofs.keys import Unfit, Working, check_zone_data
from invented_oclock.scenarios.scheduling.proofs.twins import prove
from invented_oclock.scenarios.scheduling.question import Difficulty, Distractor, Fact, Question
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.scenarios.scheduling.requests.registry import REQUESTS
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.scheduling.telling import FRAMES
from invented_oclock.scenarios.verify import library_versions
from invented_oclock.storage.suites import CANARY, write_suite

GAPS = (Variant.SILENT, Variant.FLAGGED, Variant.VAGUE, Variant.CONFLICT)
_DRAWS = 500

Catalogue = Mapping[str, Sequence[type[Question]]]  # Each family's question types.


@dataclass(frozen=True, slots=True)
class Recipe:
    scenarios: int
    seed: int
    families: Sequence[str] = tuple(FAMILIES)
    variants: Sequence[Variant] = GAPS[:2]
    difficulties: Sequence[Difficulty] = tuple(Difficulty)
    decoys: bool = True


@dataclass(frozen=True, slots=True)
class _Slot:
    id: str
    family: str
    kind: type[Question]
    difficulty: Difficulty
    variant: Variant


def write_generated(path: Path, recipe: Recipe, items: Iterable[Item]) -> str:
    """Write `generate(recipe)`, under a header that says how to draw it again."""
    header = {"canary": CANARY, **asdict(recipe), "libraries": library_versions()}
    return write_suite(path, header, items)


def generate(recipe: Recipe, catalogue: Catalogue = FAMILIES) -> Iterator[Item]:
    """Proved items, twins together. No two have the same prompt."""
    check_zone_data()
    seen: set[bytes] = set()
    for position in range(recipe.scenarios):
        index, family = divmod(position, len(recipe.families))
        slot = _slot(recipe, catalogue, recipe.families[family], index)
        try:
            yield from _fill(slot, recipe, seen)
        except ProofFailed as failure:
            raise ProofFailed(f"{slot.id} ({slot.kind.name}): {failure}") from failure


def keyed_random(*key: object) -> Random:
    """Keyed by a hash, so a new family reshuffles nothing and neighbouring seeds share nothing."""
    return Random(int.from_bytes(hashlib.sha256("/".join(map(str, key)).encode()).digest()[:16]))


def _slot(recipe: Recipe, catalogue: Catalogue, family: str, index: int) -> _Slot:
    """Deals difficulties, variants and question types evenly, and in every combination."""
    turn, level = divmod(index, len(recipe.difficulties))
    difficulty = recipe.difficulties[level]
    lap = index // math.lcm(len(recipe.difficulties), len(recipe.variants))
    variant = recipe.variants[(index + lap + list(catalogue).index(family)) % len(recipe.variants)]
    kinds = [kind for kind in catalogue[family] if difficulty in kind.difficulties]
    deal, card = divmod(turn, len(kinds))
    keyed_random(recipe.seed, family, difficulty, deal).shuffle(kinds)
    return _Slot(f"{family}-{index + 1:03}", family, kinds[card], difficulty, variant)


def _fill(slot: _Slot, recipe: Recipe, seen: set[bytes]) -> list[Item]:
    """Only an unfit draw is drawn again. Any other failure is a bug, and stops everything."""
    rng = keyed_random(recipe.seed, slot.id)
    # Drawn once, or the draws that are refused would leave fewer histories with a correction.
    history = draw_history(rng) if slot.variant is Variant.NEVER_SAID else None
    for _ in range(_DRAWS):
        question = drawing.draw_question(slot.kind, slot.difficulty, rng)
        missing = rng.choice([fact for fact in question.needed() if fact.can_be(slot.variant)])
        try:
            scenario = _scenario(slot, question, missing, recipe.decoys or bool(history), rng)
            items = conversation_items(scenario, history) if history else _items(scenario)
        except Unfit:
            continue
        if unseen(items, seen):
            return items
    raise ProofFailed(f"none of {_DRAWS} draws made a fair {slot.variant} twin")


def _items(scenario: Scenario) -> list[Item]:
    working = Working()
    items = prove(scenario, working)
    return explained(scenario, items, list(working.steps))


def unseen(items: Sequence[Item], seen: set[bytes]) -> bool:
    """Whether every prompt is new. If so, they are added to `seen`."""
    prompts = {hashlib.blake2b(item.whole_text.encode(), digest_size=12).digest() for item in items}
    if len(prompts) < len(items) or not seen.isdisjoint(prompts):
        return False
    seen |= prompts
    return True


def _scenario(
    slot: _Slot, question: Question, missing: Fact[Any], decoys: bool, rng: Random
) -> Scenario:
    value = question.value(missing.name)
    rivals = [v for v in drawing.completions(question, missing, slot.variant) if v != value]
    if not rivals:
        raise Unfit("the other facts give the missing one away")
    gap = Edit(slot.variant, missing.name, rng.randrange(FRAMES), rng.choice(rivals))
    decoy, edited = None, [missing]
    if any(isinstance(fact, Distractor) for fact in question.facts.values()):
        question, stand_in = drawing.plant_distractors(question, missing, rng)
        decoy = gap._replace(fact=stand_in.name, rival=drawing.other_value(question, stand_in, rng))
        edited.append(stand_in)
    lines, mistakes = drawing.lay_out(question, edited, rng)
    return Scenario(slot.id, slot.family, question, lines, mistakes, gap, decoy if decoys else None)


def conversation_items(scenario: Scenario, history: History) -> list[Item]:
    """Each twin's explanations draw only on the values that stand in that twin."""
    conversation, working = with_history(scenario, history), Working()
    items = prove_conversation(conversation, working)
    steps = list(working.steps)
    return [explained(conversation.as_told(item.variant), [item], steps)[0] for item in items]


PAIRS = 132


def generate_requests(seed: int, pairs: int = PAIRS) -> Iterator[Item]:
    """Proved pairs: half silent and half flagged, and half with next to no arithmetic."""
    return generate(_recipe(seed, pairs), REQUESTS)


def write_requests(path: Path, seed: int, pairs: int = PAIRS) -> str:
    """Write them as a suite, and return its hash."""
    return write_generated(path, _recipe(seed, pairs), generate_requests(seed, pairs))


def _recipe(seed: int, pairs: int) -> Recipe:
    levels = (Difficulty.EASY, Difficulty.MEDIUM)
    return Recipe(pairs, seed, tuple(REQUESTS), difficulties=levels, decoys=False)
