"""How a reply is graded, by its condition's format."""

from invented_oclock.core.results import Attempt, Condition
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.report.verdicts import verdict_on
from invented_oclock.tasks.free.cases import is_free
from invented_oclock.tasks.free.judges import Finding, Panel
from invented_oclock.tasks.orders import OrderScore, is_order, score_reply

Assessment = Verdict | Finding | OrderScore
_ERROR = "The provider returned an error, which is never scored."


def assess(attempt: Attempt, condition: Condition, panel: Panel) -> Assessment | None:
    """None for a provider's error."""
    if (reply := attempt.reply) is None:
        return None
    if is_order(attempt.item):
        return score_reply(attempt.item, reply, condition.max_tokens)
    if is_free(condition):
        return panel.find(attempt, reply, condition)
    return verdict_on(attempt, reply, condition)


def word_for(found: Assessment) -> str:
    return found.label if isinstance(found, Verdict) else found.word


def assessed_fields(attempt: Attempt, condition: Condition, panel: Panel) -> dict[str, object]:
    """What `export` and `grade` add to a reply."""
    match assess(attempt, condition, panel):
        case Verdict(label, why):
            return {"label": label.value, "why": why}
        case Finding() as finding:
            return finding.fields()
        case OrderScore() as scored:
            points = {"points": scored.points, "parts": dict(scored.parts), "outcome": scored.word}
            return {"label": Label.CAPPED if scored.capped else None, **points, "why": scored.why}
    if is_order(attempt.item):
        return dict.fromkeys(("label", "points", "parts", "outcome")) | {"why": _ERROR}
    if is_free(condition):
        return Finding(None, None, None, _ERROR).fields()
    return {"label": None, "why": _ERROR}
