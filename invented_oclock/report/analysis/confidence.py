"""Was it less sure of the values that it made up?"""

from invented_oclock.core.statistics import Estimate, auroc, wilson
from invented_oclock.report.analysis.outcomes import Outcome


def answered_pairs(outcomes: list[Outcome]) -> list[tuple[str, float, float]]:
    """The scenario, and the confidence on each twin (answerable first), where both got a value."""
    return [
        (each.scenario, twin, each.confidence)
        for each in outcomes
        if each.confidence is not None
        and each.twins
        and (twin := each.twins[0].confidence) is not None
    ]


def separation(outcomes: list[Outcome]) -> Estimate:
    """An AUROC varies no more than a share of as many trials, so Wilson's interval errs wide."""
    if not (pairs := answered_pairs(outcomes)):
        return Estimate(None, None, None, 0)
    scenarios, answerable, unanswerable = zip(*pairs, strict=True)
    value = auroc(answerable, unanswerable)
    return Estimate(value, *wilson(value, len(set(scenarios))), len(pairs))
