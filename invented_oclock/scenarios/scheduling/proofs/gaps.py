"""Proving that an unanswerable twin has no answer, and none that could be guessed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.values import Value, canonical
from invented_oclock.scenarios.scheduling.drawing import completions
from invented_oclock.scenarios.scheduling.proofs.keys import Working, quick_answer
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.scheduling.telling import tell
from invented_oclock.scenarios.source import Unfit

_Told = TypeVar("_Told", bound=Scenario)


def witness(
    scenario: _Told, twin: str, working: Working, teller: Callable[[_Told, Edit], str] | None = None
) -> list[dict[str, str]]:
    """Two values of the missing fact that give the very same twin, and different answers.

    A conflict states both values, so there the same two answers show that its facts cannot all
    hold, and that striking out either statement leaves a different problem.
    """
    question, gap = scenario.question, scenario.gap
    value, other = question.value(gap.fact), question.but(gap.fact, gap.rival)
    if (teller or tell)(replace(scenario, question=other), gap._replace(rival=value)) != twin:
        raise ProofFailed(
            f'the {gap.variant} twin changes with "{gap.fact}", so it leaks that fact'
        )
    answers = question.answer(working), other.answer(working)
    if answers[0] == answers[1]:
        raise Unfit(f'both values of "{gap.fact}" give the same answer')
    dump = question.facts[gap.fact].kind.dump
    return [
        {"value": dump(each), "answer": canonical(answer)}
        for each, answer in zip((value, gap.rival), answers, strict=True)
    ]


def check_unguessable(scenario: Scenario) -> None:
    """No answer may take half of the twin's completions. The count is exact, not sampled."""
    question, gap = scenario.question, scenario.gap
    weights = completions(question, question.facts[gap.fact], gap.variant)
    if gap.rival not in weights:
        raise Unfit(f'the second value of "{gap.fact}" does not fit the other facts')
    total = unseen = sum(weights.values())
    shares: defaultdict[Value, float] = defaultdict(float)
    top = 0.0
    for value, weight in weights.items():
        answer = quick_answer(question.but(gap.fact, value))
        unseen -= weight
        if answer is None:
            total -= weight
        else:
            shares[answer] += weight
            top = max(top, shares[answer])
        # The margin keeps an exact half from slipping through on rounding.
        if top + unseen < total * 0.4999:
            return
        if top >= total * 0.4999:
            break
    raise Unfit(f'one answer takes half or more of the values of "{gap.fact}"')
