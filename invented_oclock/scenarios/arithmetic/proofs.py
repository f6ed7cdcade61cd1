"""From an arithmetic or missing-premise pair to its items, through every check."""

from collections import Counter
from dataclasses import replace
from typing import Any

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Evidence, Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic import crosscheck
from invented_oclock.scenarios.arithmetic.case import (
    Case,
    StoryPair,
    dump_pair,
    facts_said,
    prompt_values,
    render,
    spelled,
)
from invented_oclock.scenarios.arithmetic.problems import NoAnswer, Solution
from invented_oclock.scenarios.arithmetic.stories import STORIES
from invented_oclock.scenarios.arithmetic.story import DEFECTS, Change
from invented_oclock.scenarios.source import Unfit, check_same
from invented_oclock.storage.suites import first_request


def prove_pair(pair: StoryPair) -> list[Item]:
    """The intact item, and its unanswerable twin, which carries the proof."""
    gap = pair.gap
    if not DEFECTS[gap.defect].allows(pair.case.story.fact(gap.fact), gap.change):
        raise ProofFailed(f'"{gap.fact}" {gap.change} is not a case of {gap.defect}')
    key = _key(pair.case)
    if pair.case.story.answer_type is not AnswerType.TEXT and any(
        key in prompt_values(pair, edited) for edited in (False, True)
    ):
        raise Unfit("the key stands in the prompt, so an echo would solve it")
    conflict = gap.change is Change.MISCOUNTED
    witness = _strike_outs(pair.twin) if conflict else _witness(pair)
    return [_item(pair, key, None), _item(pair, None, dump_pair(pair) | {"witness": witness})]


def _key(case: Case) -> str:
    if case.fair_answer() is None:
        raise Unfit("it has no single answer, or a step is not a whole number above zero")
    return str(spelled(crosscheck.agreed(case.problem()), case.story.answer_type))


def _completions(pair: StoryPair) -> dict[int, Solution]:
    """The answer for each value that the generator could have drawn for the missing fact."""
    case, gap = pair.case, pair.gap
    values = list(case.story.fact(gap.fact).options)
    if gap.change in (Change.ENTITY, Change.QUALIFIER):
        # If the green cap came second, a reader may fairly conclude that the red cap did not.
        values = [value for value in values if value != case.values[gap.fact]]
    answers = ((value, case.but(gap.fact, value).fair_answer()) for value in values)
    return {value: answer for value, answer in answers if answer is not None}


def _witness(pair: StoryPair) -> list[dict[str, Any]]:
    """Two values of the missing fact that fit all that the twin says, and differ in answer."""
    case, gap, answers = pair.case, pair.gap, _completions(pair)
    if gap.rival not in answers:
        raise Unfit(f'the second value of "{gap.fact}" does not fit the other facts')
    if 2 * max(Counter(answers.values()).values()) >= len(answers):
        raise Unfit(f'one answer takes half or more of the values of "{gap.fact}"')
    if crosscheck.agreed(pair.twin.problem()) is not NoAnswer.UNDERDETERMINED:
        raise ProofFailed(f'without "{gap.fact}", the solvers do not find it underdetermined')
    _check_no_leak(pair)
    others = [value for value, answer in answers.items() if answer != answers[gap.rival]]
    first = next((value for value in others if value == case.values[gap.fact]), others[0])
    return [{"value": n, "answer": _key(case.but(gap.fact, n))} for n in (first, gap.rival)]


def _check_no_leak(pair: StoryPair) -> None:
    """The twin must not vary with a dropped or vague fact. The reader checks the other changes."""
    gap = pair.gap
    if gap.change in (Change.DROPPED, Change.VAGUE):
        other = replace(pair, case=pair.case.but(gap.fact, gap.rival))
        if render(other, edited=True) != render(pair, edited=True):
            raise ProofFailed(f'the twin changes with "{gap.fact}", so it leaks that fact')


def _strike_outs(twin: Case) -> list[dict[str, Any]]:
    """A contradiction's witness: each fact whose removal resolves it, and the answer then."""
    if crosscheck.agreed(twin.problem()) is not NoAnswer.INCONSISTENT:
        raise ProofFailed("the facts of its contradiction can all hold")
    clashing = [
        name
        for name in twin.values
        if crosscheck.agreed(twin.without(name).problem()) is not NoAnswer.INCONSISTENT
    ]
    if len(clashing) < 3:
        raise ProofFailed("its contradiction is one fact said twice, not a sum that fails")
    fair = [name for name in clashing if twin.without(name).fair_answer() is not None]
    answers = {name: _key(twin.without(name)) for name in fair}
    if len(set(answers.values())) < 2:
        raise Unfit("the answer is the same whichever fact is struck out")
    return [{"struck": name, "answer": answer} for name, answer in answers.items()]


def _item(pair: StoryPair, expected: str | None, proof: dict[str, Any] | None) -> Item:
    story, edited = pair.case.story, expected is None
    variant = pair.gap.change.variant if edited else Variant.INTACT
    prompt = render(pair, edited)
    item = Item(
        id=f"{pair.id}-{variant}",
        scenario=pair.id,
        family=pair.family,
        variant=variant,
        prompt=prompt,
        messages=first_request(prompt, story.answer_type),
        key=Key(story.answer_type, expected, prompt_values(pair, edited)),
        question_type=story.name,
        missing_fact=pair.gap.defect,
        evidence=Evidence.VERIFIED,
        proof=proof,
    )
    check_same("facts", check_read_back(item), facts_said(pair, edited))
    return item


def check_read_back(item: Item) -> dict[str, int | None]:
    """The reader's facts. Its own equations must give the key, or fail as the variant says."""
    story = STORIES[str(item.question_type)]
    reading = crosscheck.read_back(item.prompt, story.name)
    outcome = crosscheck.agreed(reading.problem)
    found = spelled(outcome, story.answer_type) or crosscheck.written(outcome)
    lack = NoAnswer.INCONSISTENT if item.variant is Variant.CONFLICT else NoAnswer.UNDERDETERMINED
    if found != (meant := item.key.expected or lack.value):
        raise ProofFailed(f"read back, the text gives {found}, not {meant}")
    return dict(reading.facts)
