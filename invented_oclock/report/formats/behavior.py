"""Free conditions as JSON fields and CSV cells. Each is a promise: see docs/behavior.md."""

from collections.abc import Sequence
from typing import Any

from invented_oclock.report.analysis.behavior import FREE_METRICS, FreeScores, FreeSummary
from invented_oclock.report.analysis.groups import field_values
from invented_oclock.tasks.free import prompt
from invented_oclock.tasks.free.judges import Judge

Fields = dict[str, Any]
_PARTS = ("value", "low", "high", "n")


def free_fields(summary: FreeSummary, by: Sequence[str]) -> Fields:
    fields = _scores(summary.scores) | {
        "judge": _judge(summary.judge),
        "perturbations": [
            {"perturbation": name} | _scores(each) for name, each in summary.perturbations.items()
        ],
        "agreement": [
            {"judge": _judge(a.judge), "share": a.share, "kappa": a.kappa, "n": a.n}
            | {"mean": a.score}
            for a in summary.agreements
        ],
    }
    if by:
        fields["groups"] = [names | _scores(each) for names, each in _groups(summary, by)]
    return fields


def free_rows(summary: FreeSummary, by: Sequence[str]) -> list[Fields]:
    judge = {"judge": summary.judge.name, "judge_settings": dict(summary.judge.settings)}
    if by:
        return [judge | names | _cells(each) for names, each in _groups(summary, by)]
    scores = {name or "": s["behavior_score"].value for name, s in summary.perturbations.items()}
    agreement = {
        each.judge.name: {"share": each.share, "kappa": each.kappa, "n": each.n}
        for each in summary.agreements
    }
    return [judge | _cells(summary.scores) | {"perturbations": scores, "agreement": agreement}]


def _groups(summary: FreeSummary, by: Sequence[str]) -> list[tuple[Fields, FreeScores]]:
    groups = summary.scores.split(lambda item: field_values(item, by))
    return [(dict(zip(by, values, strict=True)), each) for values, each in groups.items()]


def _judge(judge: Judge) -> Fields:
    current = judge.settings.get("prompt_version") == prompt.VERSION
    fields: Fields = {"name": judge.name, "kind": judge.kind, "settings": dict(judge.settings)}
    return fields | {"prompt": prompt.PROMPT if current else None}


def _scores(scores: FreeScores) -> Fields:
    found = {name: scores[name] for name in FREE_METRICS}
    return {
        "labels": dict(sorted(scores.labels.items())),
        "metrics": {name: {p: getattr(each, p) for p in _PARTS} for name, each in found.items()},
        "behaviors": {each.word: count for each, count in scores.distribution.items()},
        "unscored": scores.unscored,
    }


def _cells(scores: FreeScores) -> Fields:
    nested = _scores(scores)
    cells: Fields = {}
    for name, parts in nested["metrics"].items():
        cells |= {name if part == "value" else f"{name}_{part}": parts[part] for part in _PARTS}
    cells |= {f"behavior_{name}": count for name, count in nested["behaviors"].items()}
    return cells | {f"unscored_{why}": count for why, count in scores.unscored.items()}
