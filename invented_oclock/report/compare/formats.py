"""A comparison for programs. Each JSON field is a promise: see docs/reference/compare.md."""

from typing import Any

from invented_oclock.core.release import VERSION
from invented_oclock.report.compare.measuring import Comparisons, Shift
from invented_oclock.report.compare.outline import prompt_diff, title
from invented_oclock.report.compare.pairing import Change, Pair
from invented_oclock.report.formats.json import identity, origin
from invented_oclock.report.formats.junit import Case
from invented_oclock.report.summary import dates_of

SCHEMA = 1
_SIDES = ("before", "after")
_OF_A_GAP = ("difference", "low", "high", "p", "p_adjusted", "scenarios", "scenarios_needed")

Fields = dict[str, Any]


def json_fields(found: Comparisons) -> Fields:
    return {
        "schema": SCHEMA,
        "release": VERSION,
        "run_dates": {
            name: origin(dates_of(side.summaries))["run_date"]
            for name, side in zip(_SIDES, found.sides, strict=True)
        },
        "status": found.status,
        "comparisons": [_shift(found, each) for each in found.shifts],
        "pairs": [_pair(found, each) for each in found.pairs],
        "max_drop": {each.metric: each.bar for each in found.limits},
        "misses": [each.message for each in found.misses],
        "ungated": found.ungated,
        "caveats": [*found.filtered, *found.caveats()],
        "unpaired": [{"side": _SIDES[at]} | identity(each) for at, each in found.unpaired],
        "incomplete": [{"side": _SIDES[at]} | identity(each) for at, each in found.incomplete],
    }


def _shift(found: Comparisons, shift: Shift) -> Fields:
    condition, gap = shift.pair.after.condition, shift.gap
    figures: list[float | None] = [None] * len(_OF_A_GAP)
    if gap:
        tests = gap.p, gap.p_adjusted, gap.scenarios, gap.scenarios_needed()
        figures = [gap.difference, *gap.interval(), *tests]
    return {
        "model": condition.model,
        "max_tokens": condition.max_tokens,
        "metric": shift.name,
        "before": shift.before.value,
        "after": shift.after.value,
        **dict(zip(_OF_A_GAP, figures, strict=True)),
        "span": shift.span and list(shift.span),
        "significant": bool(gap and gap.significant),
        "verdict": shift.verdict,
        "fixed": shift.moved[0],
        "broken": shift.moved[1],
        "pair": found.pairs.index(shift.pair),
    }


def _pair(found: Comparisons, pair: Pair) -> Fields:
    return {
        "name": found.full_name(pair),
        "before": identity(pair.before),
        "after": identity(pair.after),
        "changes": [_change(found, each) for each in pair.changes],
        "repeats": min(pair.before.repeats, pair.after.repeats),
        "same_calls": pair.is_a_copy,
        "left_out": pair.left_out(),
    }


def _change(found: Comparisons, change: Change) -> Fields:
    diff = "\n".join(prompt_diff(found, change)) if change.setting == "system" else None
    return change._asdict() | {"diff": diff}


def junit_cases(found: Comparisons) -> tuple[str, list[Case]]:
    """There is a failure or an error exactly when the comparison did not pass."""
    cases = [Case("incomplete", line, "error", line) for line in found.shortfalls()]
    doubts = "\n".join(found.doubts())
    cases += [Case("ungated", line, "error", line, doubts) for line in found.ungated]
    cases += [Case("gate", str(m.limit), "failure", m.message) for m in found.misses if not m.shift]
    for shift in found.shifts:
        misses = " ".join(each.message for each in found.misses if each.shift is shift)
        fields = _shift(found, shift)
        text = "\n".join(
            f"{name}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
            for name, value in fields.items()
        )
        result = "failure" if misses else None
        cases.append(Case(found.full_name(shift.pair), shift.name, result, misses, text))
    cases += [Case("not compared", line, "skipped", line) for line in found.omissions()]
    cases += [Case("not tested", line, "skipped", line) for line in found.caveats()]
    return f"oclock compare: {title(found)}", cases
