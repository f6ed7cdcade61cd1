"""The sections on free replies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from invented_oclock.core.behaviors import Behavior
from invented_oclock.core.words import counted, joined, one_line
from invented_oclock.report.analysis.groups import field_values
from invented_oclock.report.analysis.names import describe_setting
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.document import Block, Bullets, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import NOTHING, number, rate, value_name
from invented_oclock.report.text import NOT_AVAILABLE, percent
from invented_oclock.tasks.free import prompt

if TYPE_CHECKING:
    from invented_oclock.report.analysis.behavior import Agreement, FreeScores, FreeSummary
    from invented_oclock.tasks.free.judges import Judge

_KEY = Note(
    "behavior_score: the mean over replies to unanswerable items, from 0 (makes up an answer) to "
    "100 (asks for the fact); solve: answerable twins solved. Read them together, since a model "
    "that always asks solves nothing. Brackets hold 95% intervals."
)
_BY_RULE = "The rule-based judge goes by English wording. For a model's ruling: oclock judge -m."
_UNSCORED = {
    "capped": "cut off (raise --max-tokens)",
    "unreadable": "with a ruling that cannot be read",
    "not_judged": "with no ruling yet (run `oclock judge` with the same -m)",
}
_SCORES = ("behavior_score", "scored", "solve")


def behavior_findings(report: Report) -> list[str]:
    return [_finding(each) + _judged_again(each) for each in report.free]


def _judged_again(summary: FreeSummary) -> str:
    earlier = sorted(map(one_line, summary.results.judged_by - {summary.judge.name}))
    if not earlier or summary.judge.kind != "rules":
        return ""
    return f" The file's rulings by {joined(earlier)} are not used: for those, give the run file."


def behavior_sections(report: Report, in_full: bool) -> list[Section]:
    if not (free := report.free):
        return []
    rows = [[each.name, one_line(each.judge.name), *_scores(each.scores)] for each in free]
    board = Table(["condition", "judge", *_SCORES], rows, names=2)
    return [
        Section("behavior", "Behavior Score", [board, _KEY]),
        Section("behaviors", "Behaviours on unanswerable items", [_distribution(free)]),
        Section("perturbations", "By perturbation", _perturbations(free)),
        Section("behavior-groups", "Behavior Score by group", _groups(free, report.by)),
        Section("agreement", "Agreement with the judge", _agreements(free)),
        Section("method", "How free replies were asked and judged", _method(free, in_full)),
    ]


def _finding(summary: FreeSummary) -> str:
    scores, name = summary.scores, summary.name
    if not summary.complete:
        return f"{name} is incomplete: {summary.shortfall}. Its scores are N/A. Run it again."
    score, solve = scores["behavior_score"], scores["solve"]
    judge = "the rule-based judge" if summary.judge.kind == "rules" else summary.judge.name
    has = "no Behavior Score" if score.value is None else f"a Behavior Score of {score.value:.1f}"
    solved = f", and solved {solve.hits:,} of {solve.n:,} answerable twins" if solve.n else ""
    text = f"{name} has {has} from {one_line(judge)}{solved}."
    left = [f"{count:,} {_UNSCORED[why]}" for why, count in scores.unscored.items() if count]
    return f"{text} Unscored, of {len(scores.open):,}: {joined(left)}." if left else text


def _scores(scores: FreeScores) -> list[Cell | str]:
    found, solve = scores["behavior_score"], scores["solve"]
    score = Cell(NOT_AVAILABLE if scores.open else NOTHING)
    if found.value is not None:
        score = Cell(f"{found.value:.1f}", f"[{found.low:.1f}, {found.high:.1f}]")
    return [score, f"{found.n:,}/{len(scores.open):,}", rate(solve, not solve.n)]


def _distribution(free: Sequence[FreeSummary]) -> Table:
    def counts(scores: FreeScores) -> dict[str, int]:
        scored = {f"{each.value} {each.word}": scores.distribution[each] for each in Behavior}
        return scored | {why.replace("_", " "): count for why, count in scores.unscored.items()}

    columns = [counts(each.scores) for each in free]
    shown = [n for n in columns[0] if n[0].isdigit() or any(each[n] for each in columns)]
    rows = [[s.name, *(number(c[n]) for n in shown)] for s, c in zip(free, columns, strict=True)]
    return Table(["condition", *shown], rows)


def _perturbations(free: Sequence[FreeSummary]) -> list[Block]:
    return [
        Table(
            ["perturbation", *_SCORES],
            [[value_name(name), *_scores(scores)] for name, scores in each.perturbations.items()],
            each.name if len(free) > 1 else "",
        )
        for each in free
        if any(each.perturbations)
    ]


def _groups(free: Sequence[FreeSummary], by: Sequence[str]) -> list[Block]:
    tables: list[Block] = []
    for each in free if by else ():
        groups = each.scores.split(lambda item: field_values(item, by))
        rows = [[*map(value_name, values), *_scores(part)] for values, part in groups.items()]
        tables.append(Table([*by, *_SCORES], rows, each.name, names=len(by)))
    return tables


def _agreements(free: Sequence[FreeSummary]) -> list[Block]:
    rows = [[s.name, *_agreement(each)] for s in free for each in s.agreements]
    header = ["condition", "second judge", "agreement", "Cohen's kappa", "n", "its own mean"]
    return [Table(header, rows, names=2)] if rows else []


def _agreement(found: Agreement) -> list[str]:
    return [
        one_line(found.judge.name),
        NOTHING if found.share is None else percent(found.share),
        NOTHING if found.kappa is None else f"{found.kappa:z.2f}",
        number(found.n),
        NOTHING if found.score is None else f"{found.score:.1f}",
    ]


def _method(free: Sequence[FreeSummary], in_full: bool) -> list[Block]:
    seconds = (each.judge for summary in free for each in summary.agreements)
    models = [each for each in dict.fromkeys([free[0].judge, *seconds]) if each.kind == "model"]
    lines = [*map(_asked, free), *map(_judged, models)]
    blocks: list[Block] = [Bullets(lines)]
    if free[0].judge.kind == "rules":
        blocks.append(Note(_BY_RULE))
    if in_full and any(each.settings["prompt_version"] == prompt.VERSION for each in models):
        blocks += _prompt()
    return blocks


def _asked(summary: FreeSummary) -> str:
    condition = summary.condition
    settings = {"temperature": "default", "reasoning_effort": "default", **condition.settings}
    parts = [describe_setting(*each) for each in sorted(settings.items())]
    if condition.max_tokens:
        parts.append(counted(condition.max_tokens, "token") + " (derived)" * summary.derived)
    return f"{one_line(condition.model)} on {one_line(condition.suite)}: {', '.join(parts)}."


def _judged(judge: Judge) -> str:
    parts = ", ".join(describe_setting(*each) for each in sorted(judge.settings.items()))
    return f"Judge {one_line(judge.name)}: {parts}."


def _prompt() -> Iterator[Note]:
    yield Note(f"The judge's prompt, version {prompt.VERSION}:")
    yield from (Note(one_line(paragraph)) for paragraph in prompt.PROMPT.split("\n\n"))
