"""Typed access to what a prompt says, and to the solver that does its calendar arithmetic."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import TypedDict, TypeVar

from invented_oclock.scenarios.scheduling.readback.errors import Undetermined
from invented_oclock.scenarios.scheduling.readback.kinds import (
    CALENDARS,
    WEEKDAYS,
    ZONES,
    weekday_code,
)
from invented_oclock.solvers.problems import (
    AddBusinessDays,
    Answer,
    NthOccurrence,
    Problem,
    RollDate,
)

Solve = Callable[[Problem], Answer]
_Result = TypeVar("_Result", bound=Answer)


class DaysOff(TypedDict):
    weekend: tuple[str, ...]
    calendar: str | None


@dataclass(frozen=True, slots=True)
class StatedFacts:
    values: Mapping[str, tuple[str, ...]]
    withheld: Mapping[str, str]
    terms: Mapping[str, str]
    solver: Solve

    def mentions(self, name: str) -> bool:
        return name in self.values or name in self.withheld or name in self.terms

    def text(self, name: str) -> str:
        """The one value of a fact or a term."""
        if name in self.terms:
            return self.terms[name]
        match self.values.get(name):
            case (value,):
                return value
            case None:
                raise Undetermined(name, self.withheld.get(name, "absent"))
            case _:
                raise Undetermined(name, "in conflict")

    def number(self, name: str) -> int:
        return int(self.text(name))

    def total(self, *names: str) -> int:
        return sum(map(self.number, names))

    def decimal(self, name: str) -> Decimal:
        return Decimal(self.text(name))

    def day(self, name: str) -> date:
        return date.fromisoformat(self.text(name))

    def month(self, name: str) -> date:
        return date.fromisoformat(f"{self.text(name)}-01")

    def clock(self, name: str) -> time:
        return time.fromisoformat(self.text(name))

    def at(self, day: str | date, clock: str) -> datetime:
        return datetime.combine(self.day(day) if isinstance(day, str) else day, self.clock(clock))

    def zone(self, name: str) -> str:
        return ZONES[self.text(name)]

    def days_off(self, week: str = "week") -> DaysOff:
        span, holidays = self.text(week).split(", ")
        first, last = map(WEEKDAYS.index, span.split(" to "))
        off = (name for i, name in enumerate(WEEKDAYS) if (i - first) % 7 > (last - first) % 7)
        return DaysOff(weekend=tuple(map(weekday_code, off)), calendar=CALENDARS[holidays])

    def solve(self, result: type[_Result], problem: Problem) -> _Result:
        answer = self.solver(problem)
        if not isinstance(answer, result):
            raise TypeError(f"{problem} gave {answer!r}, which is not a {result.__name__}")
        return answer

    def occurrence(self, start: date, rule: str, n: int, skip: tuple[date, ...] = ()) -> date:
        problem = NthOccurrence(datetime.combine(start, time()), rule, n, skip=skip)
        return self.solve(datetime, problem).date()

    def add_business_days(self, start: date, days: int, week: str = "week") -> date:
        return self.solve(date, AddBusinessDays(start, days, **self.days_off(week)))

    def roll(self, start: date, toward: str, week: str = "week") -> date:
        """`start` if it is a business day, or else the "next" or the "previous" one."""
        days_off = self.days_off(week)
        problem = RollDate(start, "following" if toward == "next" else "preceding", **days_off)
        return self.solve(date, problem)

    def received(self, sent: date, clock: Callable[[], time]) -> date:
        """The day that a request counts from. On a day off, neither clock time is needed."""
        if self.roll(sent, "next") == sent and clock() <= self.clock("cut_off"):
            return sent
        return self.add_business_days(sent, 1)
