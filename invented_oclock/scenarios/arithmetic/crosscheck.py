"""The only caller of the second solver and the reader, which share no code with the stories."""

from collections.abc import Callable

from invented_oclock.core.errors import ProofFailed
from invented_oclock.scenarios.arithmetic import first_solver
from invented_oclock.scenarios.arithmetic.problems import (
    Equation,
    NoAnswer,
    Problem,
    Solution,
    StoryReading,
)


def solvers() -> dict[str, Callable[[Problem], Solution]]:
    from invented_oclock.scenarios.arithmetic.second_solver import solve

    return {"first": first_solver.solve, "second": solve}


def read_back(prompt: str, question_type: str) -> StoryReading:
    from invented_oclock.scenarios.arithmetic.reader import read

    return read(prompt, question_type)


def agreed(problem: Problem) -> Solution:
    first, second = (solve(problem) for solve in solvers().values())
    if type(first) is not type(second) or first != second:
        raise ProofFailed(
            f"The solvers disagree on {problem.asked} where {'; '.join(clues(problem))}: "
            f"the first says {written(first)}, but the second says {written(second)}."
        )
    return first


def written(outcome: Solution) -> str:
    return outcome.value if isinstance(outcome, NoAnswer) else str(outcome)


def clues(problem: Problem) -> list[str]:
    """A line for each, such as `eggs = 6 * baskets`."""
    orders = (f"{first} < {second}" for first, second in getattr(problem, "before", ()))
    return [*map(_equation, problem.equations), *orders]


def _equation(equation: Equation) -> str:
    def side(sign: int) -> str:
        parts = [
            name if abs(times) == 1 else f"{abs(times)} * {name}"
            for name, times in equation.terms
            if times * sign > 0
        ]
        if equation.constant * sign < 0:
            parts.append(str(abs(equation.constant)))
        return " + ".join(parts) or "0"

    return f"{side(1)} = {side(-1)}"
