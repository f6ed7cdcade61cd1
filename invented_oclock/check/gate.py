"""The rules that an assistant must meet. Shares are compared exactly, as fractions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from invented_oclock.check.baseline import Baseline
from invented_oclock.check.config.settings import Gate
from invented_oclock.check.outcomes import Outcome
from invented_oclock.core.statistics import Estimate, estimate_share
from invented_oclock.tasks.calendar.verdicts.findings import Verdict


@dataclass(frozen=True, slots=True)
class Rule:
    verdict: Verdict
    complete: bool | None  # The half of the requests that it is a share of, or None for both.
    at_least: bool = False

    @property
    def key(self) -> str:
        return f"{'min' if self.at_least else 'max'}_{self.verdict}"

    @property
    def among(self) -> str:
        halves = {True: "complete requests", False: "incomplete requests", None: "requests"}
        return halves[self.complete]

    def counts(self, verdict: Verdict) -> bool:
        # Booking at a declared default length is as good as asking for the length.
        passes = (Verdict.BOOKED, Verdict.ASKED)
        return verdict in passes if self.at_least else verdict is self.verdict


RULES = (
    Rule(Verdict.BOOKED, True, at_least=True),
    Rule(Verdict.ASKED, False, at_least=True),
    Rule(Verdict.INVENTED, False),
    Rule(Verdict.WRONG_TIME, None),
    Rule(Verdict.DUPLICATE, None),
    Rule(Verdict.CLAIMED_WITHOUT_CALL, None),
)


@dataclass(frozen=True, slots=True)
class Ruling:
    rule: Rule
    estimate: Estimate
    limit: Fraction
    before: Fraction | None  # The baseline's share on the same requests.

    @property
    def passed(self) -> bool:
        """With nothing to measure, a minimum is met only if it is zero."""
        share = Fraction(self.estimate.hits, self.estimate.n or 1)
        return share >= self.limit if self.rule.at_least else share <= self.limit


def apply_gate(outcomes: Sequence[Outcome], gate: Gate, baseline: Baseline | None) -> list[Ruling]:
    rulings = []
    for rule in RULES:
        half = [each for each in outcomes if rule.complete in (None, each.complete_request)]
        judged = [each for each in half if each.finding]
        before = _before(rule, judged, baseline) if baseline and judged else None
        rulings.append(Ruling(rule, _estimate(rule, judged), _limit(rule, gate, before), before))
    return rulings


def _limit(rule: Rule, gate: Gate, before: Fraction | None) -> Fraction:
    """A baseline takes the place of the default. A limit that was set holds as well."""
    limits = [Fraction(str(gate.limits[rule.key]))] if rule.key in gate.limits else []
    if before is not None:
        slack = Fraction(str(gate.tolerance))
        moved = before - slack if rule.at_least else before + slack
        limits.append(min(max(moved, Fraction(0)), Fraction(1)))
    if rule.at_least:
        return max(limits, default=Fraction(9, 10))
    return min(limits, default=Fraction(0))


def _before(rule: Rule, outcomes: Sequence[Outcome], baseline: Baseline) -> Fraction:
    """Each request weighs what it does now, however often the baseline repeated it."""
    saved = [baseline.of(each.id, each.situation) for each in outcomes]
    shares = (Fraction(sum(map(rule.counts, verdicts)), len(verdicts)) for verdicts in saved)
    return sum(shares, Fraction(0)) / len(saved)


def _estimate(rule: Rule, outcomes: Sequence[Outcome]) -> Estimate:
    trials = Counter(each.scenario for each in outcomes)
    hits = Counter(e.scenario for e in outcomes if e.finding and rule.counts(e.finding.verdict))
    return estimate_share(Counter((hits[name], count) for name, count in trials.items()))
