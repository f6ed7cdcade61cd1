"""Arithmetic and missing-premise pairs: drawing their people, numbers, wordings and defects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from types import MappingProxyType
from typing import Any

from invented_oclock.core.arguments import chosen
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic import crosscheck, first_solver
from invented_oclock.scenarios.arithmetic.case import (
    CAST,
    Case,
    PlantedDefect,
    StoryPair,
    load_pair,
    sentence,
    spelled,
)
from invented_oclock.scenarios.arithmetic.explanations import explanations
from invented_oclock.scenarios.arithmetic.proofs import check_read_back, prove_pair
from invented_oclock.scenarios.arithmetic.stories import DOMAINS, PREMISE_FAMILIES, STORIES
from invented_oclock.scenarios.arithmetic.story import (
    ARITHMETIC_DEFECTS,
    PERTURBATIONS,
    Change,
    Defect,
    Role,
    Story,
    StoryFact,
    equation,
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

VARIANTS = (Variant.SILENT, Variant.VAGUE, Variant.CONFLICT)
_COUNTED = {
    AnswerType.TIME: "times are minutes from midnight",
    AnswerType.DATE: "dates are day numbers",
    AnswerType.TEXT: "each name or role stands for its place",
}


@dataclass
class ArithmeticRecipe(Recipe):
    scenarios: int
    seed: int
    families: Mapping[str, Sequence[Story]]
    defects: Mapping[str, Defect]
    defaults: Mapping[str, object]  # The settings that a run of the suite starts from.

    most_draws = 2000

    def header(self) -> dict[str, Any]:
        changes = (change for defect in self.defects.values() for change in defect.changes)
        return {
            "scenarios": self.scenarios,
            "seed": self.seed,
            "families": list(self.families),
            "variants": sorted({change.variant for change in changes}),
            "defects": list(self.defects),
        } | ({"defaults": self.defaults} if self.defaults else {})

    def slot(self, family: str, index: int) -> Slot:
        """Cycles through the defects, and for each through every story that can have it."""
        turn, card = divmod(index, len(self.defects))
        stagger = [*DOMAINS, *PREMISE_FAMILIES].index(family)
        name = list(self.defects)[(card + stagger) % len(self.defects)]
        stories = [story for story in self.families[family] if targets(story, self.defects[name])]
        deal, card = divmod(turn, len(stories))
        keyed_random(self.seed, family, name, deal).shuffle(stories)
        scenario, story = f"{family}-{index + 1:03}", stories[card]

        def draws(rng: Random) -> Iterator[list[Item] | None]:
            while True:
                pair = draw_pair(scenario, family, story, name, self.defects[name], rng)
                yield None if pair is None else _items(pair)

        return Slot(scenario, story.name, name, draws)


def _items(pair: StoryPair) -> list[Item] | None:
    try:
        items = prove_pair(pair)
    except Unfit:
        return None
    return [replace(item, explanations=explanations(pair, item.key)) for item in items]


def arithmetic_recipe(
    scenarios: int,
    seed: int,
    families: Iterable[str] = DOMAINS,
    variants: Sequence[Variant] = VARIANTS,
) -> ArithmeticRecipe:
    def changes(defect: Defect) -> tuple[Change, ...]:
        return tuple(change for change in defect.changes if change.variant in variants)

    defects = {
        name: defect._replace(changes=changes(defect))
        for name, defect in ARITHMETIC_DEFECTS.items()
        if changes(defect)
    }
    stories = {name: DOMAINS[name] for name in families}
    return ArithmeticRecipe(scenarios, seed, stories, defects, {"temperature": 0})


def premises_recipe(scenarios: int, seed: int) -> ArithmeticRecipe:
    """Even over the families and perturbations when `scenarios` is a multiple of 18."""
    return ArithmeticRecipe(scenarios, seed, PREMISE_FAMILIES, PERTURBATIONS, {})


class ArithmeticSource(GeneratedSource[StoryPair]):
    name = "arithmetic"
    families = MappingProxyType({name: [s.name for s in each] for name, each in DOMAINS.items()})
    names_defects = True

    def recipe(self, spec: SuiteSpec) -> ArithmeticRecipe:
        if spec.difficulties:
            raise BadInput(
                "--difficulty: arithmetic families have no levels of difficulty. Drop it."
            )
        named = chosen("--variant, for arithmetic", spec.variants, [*VARIANTS, Variant.INTACT])
        variants = [each for each in VARIANTS if each in named] or VARIANTS
        return arithmetic_recipe(spec.scenarios, spec.seed, spec.families, variants)

    def claims(self, twins: Sequence[Item]) -> bool:
        return all(item.question_type in STORIES for item in twins)

    def load(self, carrier: Item, proof: Any) -> StoryPair:
        return load_pair(
            carrier.scenario, carrier.family, STORIES[str(carrier.question_type)], proof
        )

    def prove(self, drawn: StoryPair) -> list[Item]:
        return prove_pair(drawn)

    def prove_text(self, item: Item) -> None:
        check_read_back(item)

    def passages(self, drawn: StoryPair, witness: Any) -> Iterator[Passage]:
        case, gap, wordings = drawn.case, drawn.gap, dict(drawn.lines)
        note = _COUNTED.get(case.story.answer_type)
        working = [*crosscheck.clues(case.problem()), *_solved(case)]
        yield Passage("Working", f"({note})" if note else "", working)
        if gap.change is Change.MISCOUNTED:
            lead = "With any one of these struck out, the rest has an answer:"
            said = [sentence(drawn.twin, w["struck"], wordings[w["struck"]]) for w in witness]
        else:
            lead = "Either of these fits all that the twin says, and each has its own answer:"
            cases = (case.but(gap.fact, each["value"]) for each in witness)
            said = [sentence(each, gap.fact, wordings[gap.fact]) for each in cases]
        lines = [
            f"- {s.removesuffix('.')} -> {w['answer']}" for s, w in zip(said, witness, strict=True)
        ]
        note = f"for the {gap.change.variant} twin ({gap.defect})"
        yield Passage("Witness", note, [*_solved(drawn.twin), lead, *lines])


def _solved(case: Case) -> Iterator[str]:
    for name, solve in crosscheck.solvers().items():
        outcome = solve(case.problem())
        answer = spelled(outcome, case.story.answer_type) or crosscheck.written(outcome)
        yield f"   {name} solver, on {case.story.asked}: {answer}"


# No name lies within another, or is a month, a weekday or an ordinary word.
_PEOPLE = (
    *("Amara", "Bruno", "Chiara", "Dmitri", "Esther", "Farid", "Greta", "Hassan", "Ingrid"),
    *("Javier", "Keiko", "Lamar", "Meera", "Nikolai", "Odile", "Pavel", "Quentin", "Rania"),
    *("Soren", "Thandi", "Ulrich", "Vikram", "Wanda", "Ximena", "Yusuf", "Zofia"),
)
_TRIES = 30


def targets(story: Story, defect: Defect) -> list[tuple[StoryFact, Change]]:
    """Each way in which the story can have the defect."""
    ways = ((fact, change) for fact in story.facts for change in defect.changes)
    return [way for way in ways if defect.allows(*way)]


def draw_pair(
    id: str, family: str, story: Story, name: str, defect: Defect, rng: Random
) -> StoryPair | None:
    """None if no numbers give a whole answer both as drawn and with one fact changed."""
    fact, change = rng.choice(targets(story, defect))
    case = _case(story, rng)
    if case is None:
        return None
    # A wrong total is the true one of a case with another value, so it is never absurd.
    varied = rng.choice(_needed(story)) if fact.role is Role.TOTAL else fact
    options = [n for n in varied.options if n != case.values[varied.name]]
    rng.shuffle(options)
    rival = next((n for n in options if case.but(varied.name, n).fair_answer()), None)
    if rival is None:
        return None
    if fact.role is Role.TOTAL:
        true, rival = _total(case, fact), _total(case.but(varied.name, rival), fact)
        if true == rival:
            return None
        case = case.but(fact.name, true)
    return StoryPair(
        id, family, case, _lines(case, rng), PlantedDefect(name, fact.name, change, rival)
    )


def _needed(story: Story) -> list[StoryFact]:
    return [fact for fact in story.facts if fact.role in (Role.QUANTITY, Role.RELATION)]


def _case(story: Story, rng: Random) -> Case | None:
    people = tuple(rng.sample(_PEOPLE, len(CAST)))
    for _ in range(_TRIES):
        values = {
            fact.name: rng.choice(fact.options) if fact.options else None
            for fact in story.facts
            if fact.role is not Role.TOTAL
        }
        case = Case(story, people, values)
        if case.fair_answer():
            return case
    return None


def _total(case: Case, fact: StoryFact) -> int:
    values = first_solver.settled(case.problem().equations)
    assert values is not None
    return int(sum(values[name] * times for name, times in equation(fact.means).terms))


def _lines(case: Case, rng: Random) -> tuple[tuple[str, int], ...]:
    """The facts keep their order, and the distractor goes anywhere among them."""
    story = case.story
    *facts, distractor = (fact for fact in story.facts if fact.name in case.values)
    facts.insert(rng.randrange(len(facts) + 1), distractor)
    parts = [
        ("opening", story.opening),
        *((fact.name, fact.says) for fact in facts),
        ("question", story.question),
    ]
    return tuple((part, rng.randrange(len(says))) for part, says in parts)
