"""What a check concludes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from invented_oclock.check.baseline import Baseline
from invented_oclock.check.gate import RuleResult
from invented_oclock.check.outcomes import RequestResult
from invented_oclock.check.scope import CheckScope


@dataclass(frozen=True, slots=True, repr=False)
class Evaluation:
    """All that the outputs are written from."""

    target: str
    outcomes: Sequence[RequestResult]
    rulings: Sequence[RuleResult]
    baseline: Baseline | None = None
    stopped: str | None = None  # Why the run ended early.
    scope: CheckScope = field(default_factory=CheckScope)

    @property
    def status(self) -> Literal["passed", "failed", "inconclusive"]:
        if not self.finished:
            return "inconclusive"
        if any(each.failed for each in self.rulings):
            return "failed"
        return "passed" if all(each.passed for each in self.rulings) else "inconclusive"

    @property
    def finished(self) -> bool:
        """Every request has a verdict, though some may be `unread`."""
        return not (self.stopped or any(each.error for each in self.outcomes))

    @property
    def passed(self) -> bool:
        return self.status == "passed"
