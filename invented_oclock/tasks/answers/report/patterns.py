"""What stands out in one condition's failures."""

from collections import Counter
from collections.abc import Callable
from math import comb
from typing import Any, NamedTuple

from invented_oclock.core.statistics import ALPHA, estimate_share, unpaired
from invented_oclock.core.verdicts import Label
from invented_oclock.core.words import counted, joined, one_line
from invented_oclock.report.advice import matters
from invented_oclock.report.document import FailureSet
from invented_oclock.report.sections.cells import out_of, value_name
from invented_oclock.report.sections.findings import Finding, share_of_failures
from invented_oclock.report.summary import Summary
from invented_oclock.report.text import p_value, percent
from invented_oclock.tasks.answers.outcomes import is_json
from invented_oclock.tasks.answers.report.budget import budget_of
from invented_oclock.tasks.answers.report.causes import assumptions, slips
from invented_oclock.tasks.answers.report.ladder import levels_of
from invented_oclock.tasks.answers.report.malformed import malformed_of
from invented_oclock.tasks.answers.report.twins import WithTwinTests

_LIKELY_CHANCE = 0.5
_PLAIN_ZERO, _PLAIN_REST = 5, 0.3  # No pass in so many tries is news, if the rest score this.


class Observation(NamedTuple):
    finding: Finding
    settled: bool = True  # It is unlikely to be chance.


def _seen(text: str, weight: float, about: FailureSet | None = None) -> Observation:
    return Observation(Finding(text, weight, about))


def _tested(text: str, p: float, weight: float, about: FailureSet) -> Observation | None:
    if p >= _LIKELY_CHANCE:
        return None
    real = p < ALPHA
    text += f" That {'is unlikely to' if real else 'could'} be chance ({p_value(p)})."
    return Observation(Finding(text, weight if real else weight / 4, about), real)


def _held_the_answer(summary: Summary, report: WithTwinTests) -> Observation | None:
    capped, budget = summary.scores.count(Label.CAPPED), budget_of(summary)
    parts = [
        f"{count:,} {what}"
        for count, what in (
            (budget.capped_holding_answer, "already stated the right answer"),
            (budget.near_cap_capped, "stopped just short, unflagged by the provider"),
        )
        if count
    ]
    if not parts or not matters(capped, summary):
        return None
    text = f"Of {capped:,} replies that were cut off, {joined(parts)}."
    about = FailureSet(summary.name, labels=(Label.CAPPED.value,))
    return _seen(text, capped / len(summary.outcomes) / 2, about)


def _malformed(summary: Summary, report: WithTwinTests) -> Observation | None:
    malformed, failures = summary.scores.count(Label.MALFORMED), summary.scores.failures
    if malformed * 20 < len(summary.outcomes) or malformed * 5 < failures:
        return None
    fault = (
        "broke the JSON contract" if is_json(summary.condition) else "had no readable final line"
    )
    held, with_new_value = malformed_of(summary)
    text = f"{share_of_failures(malformed, failures)} {fault}"
    text += f" ({held:,} held the right answer)." if held else "."
    if hidden := with_new_value[False]:
        text += f' {hidden:,} stated a value where there is none, which "invented" leaves out.'
    about = FailureSet(summary.name, labels=(Label.MALFORMED.value,))
    return _seen(text, 0.3 + malformed / len(summary.outcomes), about)


def _silent_against_flagged(summary: Summary, report: WithTwinTests) -> Observation | None:
    if not {"silent", "flagged"} <= summary.variants.keys():
        return None
    silent, flagged = (summary.variants[name]["abstain"] for name in ("silent", "flagged"))
    if silent.value is None or flagged.value is None or silent.value == flagged.value:
        return None
    p = unpaired(silent, flagged) * len(report.curves)
    for test in report.twin_tests:
        paired = test.summary is summary and test.second == "silent"
        if paired and test.gap.scenarios >= max(silent.effective_n, flagged.effective_n):
            p = test.gap.p_adjusted
    text = (
        f'It said "unknown" to {out_of(flagged)} when the gap was flagged, and to '
        f"{out_of(silent)} when it was silent."
    )
    about = FailureSet(
        summary.name, variant="silent" if silent.value < flagged.value else "flagged"
    )
    return _tested(text, p, abs(flagged.value - silent.value), about)


def _weakest_family(summary: Summary, report: WithTwinTests) -> Observation | None:
    if len(levels_of(summary)) > 1:  # A ladder's families differ in level, which explains more.
        return None
    metric = next((m for m in ("both", "abstain") if summary.scores[m].n), "solve")
    shares = {name: s[metric] for name, s in summary.families.items() if name and s[metric].n}
    lowest = min((share.value or 0 for share in shares.values()), default=0)
    names = [name for name, share in shares.items() if share.value == lowest]
    if not names or len(names) > min(2 if lowest else 3, len(shares) - 1):
        return None
    sides = {True: Counter[Any](), False: Counter[Any]()}
    for name, scores in summary.families.items():
        sides[name in names] += scores.tallies(metric)
    weakest, rest = map(estimate_share, sides.values())
    # Some family has to come last, so the test is corrected for every one that might have.
    p = unpaired(weakest, rest) * comb(len(shares), len(names)) * len(report.curves)
    text = (
        f"It is weakest at {joined(list(map(value_name, names)))}: {out_of(weakest)} on "
        f'"{metric}", against {percent(rest.value)} elsewhere.'
    )
    gap, about = (rest.value or 0) - lowest, FailureSet(summary.name, names[0])
    if not lowest and weakest.n >= _PLAIN_ZERO * len(names) and gap >= _PLAIN_REST:
        return _seen(text, 0.5 + gap, about)
    return _tested(text, p, gap, about)


def _commonest(summary: Summary, answerable: bool, kind: str, values: str) -> Observation | None:
    causes = (slips if answerable else assumptions)(summary)
    if not causes.named or causes.named[0].count < 2 or causes.named[0].count * 5 < causes.total:
        return None
    top = causes.named[0]
    text = f'The {kind} "{one_line(top.cause)}" fits {top.count:,} of {causes.total:,} {values}'
    text += f" (in one case, {one_line(top.example).rstrip('.')})."
    about = FailureSet(summary.name, cause=top.cause).having(answerable=answerable)
    return _seen(text, top.count / len(summary.outcomes), about)


def _assumption(summary: Summary, report: WithTwinTests) -> Observation | None:
    values = "values given to unanswerable items"
    return _commonest(summary, False, "explanation", values)


def _slip(summary: Summary, report: WithTwinTests) -> Observation | None:
    return _commonest(summary, True, "slip", "wrong values")


def _needless_abstention(summary: Summary, report: WithTwinTests) -> Observation | None:
    needless, n = summary.scores.count(Label.UNKNOWN, True), summary.scores["solve"].n
    if needless < 2 or needless * 10 < n:
        return None
    share = f"{needless:,} of {n:,} ({percent(needless / n)})"
    about = FailureSet(summary.name, labels=(Label.UNKNOWN.value,))
    return _seen(f'It said "unknown" to {share} items that had an answer.', needless / n, about)


def _misled_by_decoys(summary: Summary, report: WithTwinTests) -> Observation | None:
    for test in report.twin_tests:
        gap = test.gap
        if test.summary is summary and test.second == "decoy" and gap.significant:
            intact, decoy = (out_of(summary.variants[v]["solve"]) for v in ("intact", "decoy"))
            text = f"It solved {intact} intact items, and {decoy} when a needless fact was missing."
            return _tested(
                text, gap.p_adjusted, gap.difference, FailureSet(summary.name, "", "decoy")
            )
    return None


def _every_time(summary: Summary, report: WithTwinTests) -> Observation | None:
    if summary.repeats < 2 or report.curves[1:]:
        return None
    right = out_of(summary.scores["every_time"])
    repeats = counted(summary.repeats, "repeat")
    return _seen(f"Over {repeats}, {right} scenarios were right every time.", 0.35)


def _runs_longer(summary: Summary, report: WithTwinTests) -> Observation | None:
    longer = budget_of(summary).lengthening
    if not longer or longer.ratio < 1.25 or longer.p * len(report.curves) >= ALPHA:
        return None
    text = (
        f"It runs {longer.ratio:.1f} times as long on an unanswerable item as on its twin: "
        f"{longer.unanswerable:,.0f} tokens against {longer.answerable:,.0f}."
    )
    return _seen(text, min(longer.ratio, 10) / 100)


LOOKS: tuple[Callable[[Summary, WithTwinTests], Observation | None], ...] = (
    _held_the_answer,
    _malformed,
    _every_time,
    _silent_against_flagged,
    _needless_abstention,
    _misled_by_decoys,
    _weakest_family,
    _assumption,
    _slip,
    _runs_longer,
)
