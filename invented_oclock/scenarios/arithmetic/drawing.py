"""Drawing one pair's people, numbers, wordings and gap."""

from random import Random

from invented_oclock.scenarios.arithmetic import first_solver
from invented_oclock.scenarios.arithmetic.case import CAST, Case, PlantedDefect, StoryPair
from invented_oclock.scenarios.arithmetic.story import (
    Change,
    Defect,
    Role,
    Story,
    StoryFact,
    equation,
)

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
    """None if no numbers were found that come out whole, in the case and in a rival to it."""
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
