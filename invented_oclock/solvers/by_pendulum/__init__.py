"""The solver built on pendulum, workalendar and its own walk through the calendar."""

from collections.abc import Callable
from typing import Any

from invented_oclock.solvers import problems
from invented_oclock.solvers.by_pendulum import business_days, clocks, dates, invoices, occurrences
from invented_oclock.solvers.problems import Answer, Problem, Unsupported

__all__ = ["solve"]

_SOLVERS: dict[type, Callable[[Any], Answer]] = {
    problems.LeaveBy: clocks.leave_by,
    problems.Convert: clocks.convert,
    problems.Arrive: clocks.arrive,
    problems.ShiftDays: clocks.shift_days,
    problems.MinutesBetween: clocks.minutes_between,
    problems.AddBusinessDays: business_days.add,
    problems.CountBusinessDays: business_days.count,
    problems.RollDate: business_days.roll,
    problems.NthOccurrence: occurrences.nth,
    problems.CountOccurrences: occurrences.count,
    problems.DaysBetween: dates.days_between,
    problems.DueDate: dates.due_date,
    problems.AmountDue: invoices.amount_due,
}


def solve(problem: Problem) -> Answer:
    """Answer the problem, or raise Nonexistent, Ambiguous or Unsupported."""
    solver = _SOLVERS.get(type(problem))
    if solver is None:
        raise Unsupported(f"{type(problem).__name__} is not a kind of problem")
    try:
        return solver(problem)
    except OverflowError:
        raise Unsupported("the problem reaches outside the years 1 to 9999") from None
