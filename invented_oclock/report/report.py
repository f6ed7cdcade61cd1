"""A whole report: one part for each task, and the document that they make."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from invented_oclock.core.results import Results
from invented_oclock.core.tasks import Task
from invented_oclock.core.words import counted, joined, one_line, printable
from invented_oclock.report.document import (
    Block,
    Bullets,
    Document,
    FailureSet,
    Note,
    Section,
    Verbatim,
)
from invented_oclock.report.formats.terminal import height
from invented_oclock.report.names import (
    describe_settings,
    name_conditions,
    name_prompts,
    short_models,
    usual_budget,
)
from invented_oclock.report.sections.findings import WARNING, Finding
from invented_oclock.report.summary import Summary, dates_of
from invented_oclock.report.task_report import TaskReport
from invented_oclock.report.text import provenance
from invented_oclock.report.thresholds import (
    HOW_TO_CHOOSE,
    Miss,
    Threshold,
    cut_off,
    misses,
    ungated,
    untested,
)

_MOST_FINDINGS = 12  # Of each part, after its warnings.
_FEW, _SEVERAL = 4, 6  # The short report has this many of them, as room allows.
_LINES, _COLUMNS = 44, 80  # Its room, which it shares with a line of progress for each model.

Placement = tuple[int, Task, type[TaskReport]]
"""Where a condition's part stands in the report, its task, and what words that part."""


class Report:
    """`tasks.reporting.build_report` makes one."""

    def __init__(
        self, run: Sequence[Results], place: Callable[[Results], Placement], by: Sequence[str]
    ) -> None:
        ordered = sorted(run, key=_order)
        names = name_conditions([each.condition for each in ordered])
        marks: dict[int, int] = {}
        parts: dict[tuple[int, type[TaskReport]], list[Summary]] = {}
        for each, name in zip(ordered, names, strict=True):
            number, task, part = place(each)
            parts.setdefault((number, part), []).append(Summary(each, name, task, marks))
        self.single = len(ordered) == 1
        self.parts = [part(parts[at, part], by, self.single) for at, part in sorted(parts)]
        self.summaries = [summary for part in self.parts for summary in part.summaries]
        self.complete = bool(ordered) and all(each.complete for each in self.summaries)
        self.thresholds: Sequence[Threshold] = ()  # A caller that has any sets them.
        self.files: Sequence[Path] = ()  # And these, for the commands that end the report.
        self.left_out: Sequence[str] = ()  # And a sentence for each model that a filter lost.
        self.models_are_named = False  # And this, if the user chose them.

    def misses(self) -> list[Miss]:
        return list(misses(self.summaries, self.thresholds))

    def ungated(self) -> list[str]:
        """Why the thresholds cannot pass even if none is missed, and what to do about it."""
        if not self.thresholds:
            return []
        lost = [f"{each} {HOW_TO_CHOOSE}" for each in self.left_out]
        return lost + ungated(self.summaries, self.thresholds, self.models_are_named)

    def caveats(self) -> list[str]:
        """What the thresholds did not test, or could not see."""
        return [
            each.message
            for bar in self.thresholds
            for each in (*untested(self.summaries, bar), *cut_off(self.summaries, bar))
        ]

    def findings(self) -> list[Finding]:
        """Those that matter most come first."""
        found = [Finding(text, WARNING) for part in self.parts for text in part.warnings()]
        for part in self.parts:
            found += _ranked(list(part.findings()))[:_MOST_FINDINGS]
        return _ranked(found)


def _ranked(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: -each.weight)


def _order(results: Results) -> tuple[str, str, str, int, int, str]:
    condition = results.condition
    settings = json.dumps(dict(condition.settings), sort_keys=True)
    budgets = (condition.max_tokens or 0, condition.derived_from or 0)
    return (condition.suite, condition.model, settings, *budgets, condition.id)


def outline(report: Report, in_full: bool = True) -> Document:
    if not report.summaries:
        return Document("No results", "There is nothing to report.", [])
    found, parts = report.findings(), report.parts
    rest = [part.answer() for part in parts]
    if in_full:
        rest += (section for part in parts for section in part.sections())
        rest += (section for part in parts for section in part.details())
        rest += [_conditions(report), _prompts(report)]
    else:
        rest += (section for part in parts for section in part.brief())
    lost: list[Block] = (
        [Bullets(report.left_out)] if report.left_out and not report.thresholds else []
    )
    left_out = Section("left-out", "Left out", lost, leads=True, unfolded=True)
    frame = Document(_title(report), _summary(report, in_full), [])

    def with_findings(count: int) -> Document:
        shown = found[:count]
        lines = Bullets([each.text for each in shown], [each.about for each in shown])
        first = Section("findings", "Findings", [lines] * bool(shown), leads=True, unfolded=True)
        sections = [*([_thresholds(report)] if report.thresholds else []), first, left_out, *rest]
        closing = list(_closing(report, shown, in_full))
        return replace(frame, sections=[s for s in sections if s.blocks], closing=closing)

    if in_full:
        return with_findings(len(found))
    warnings = sum(each.weight == WARNING for each in found)
    room = _LINES - len({each.condition.model for each in report.summaries})
    longer = (with_findings(warnings + count) for count in range(_SEVERAL, _FEW, -1))
    fitting = (each for each in longer if height(each, _COLUMNS) <= room)
    return next(fitting, None) or with_findings(warnings + _FEW)


def _title(report: Report) -> str:
    suites = joined(sorted({one_line(each.condition.suite) for each in report.summaries}))
    models = {each.condition.model for each in report.summaries}
    subject = counted(len(models), "model") if len(models) > 1 else one_line(min(models))
    if len(models) < len(report.summaries):
        subject += f" in {counted(len(report.summaries), 'condition')}"
    return f"{subject} on {suites}"


def _closing(report: Report, findings: list[Finding], in_full: bool) -> Iterator[str]:
    """The failures are those that a finding first picks out, or else those of the best model."""
    if not report.files:
        return
    files = [printable(str(each)) for each in report.files]
    if not in_full:
        yield f"Every table: {shlex.join(['oclock', 'report', *files, '--full'])}"
    owners = {each.name: (part, each) for part in report.parts for each in part.summaries}
    shown = (each.shown for part in report.parts for board in part.models for each in board)
    about = [each.about for each in findings if each.about and _picks_out(each.about)]
    about += (FailureSet(each.name) for each in (*shown, *report.summaries))
    for failures in about:
        part, summary = owners[failures.condition]
        if flags := _show_flags(summary, failures, part.gravest_first):
            yield f"Read the failures: {shlex.join(['oclock', 'show', *files, *flags])}"
            return


def _picks_out(failures: FailureSet) -> bool:
    return any((failures.labels, failures.family, failures.variant, failures.cause))


def _show_flags(summary: Summary, failures: FailureSet, gravest_first: Sequence[str]) -> list[str]:
    scores = summary.families[failures.family] if failures.family else summary.scores
    failed = {each.label for each in scores.outcomes if not each.passed}
    # "unknown" fails on one twin and passes on the other, and `show` would print both.
    failed = failed - {each.label for each in scores.outcomes if each.passed} or failed
    labels = failures.labels or [each for each in gravest_first if each in failed][:3]
    if not (labels := labels or ["error"] * bool(summary.errors)):
        return []
    # The files may hold other models and budgets than the report does.
    flags = ["-m", summary.condition.model]
    if budget := summary.condition.max_tokens:
        flags += ["--max-tokens", str(budget)]
    flags += ["--family", failures.family] * bool(failures.family)
    return [*map(one_line, flags), "--label", ",".join(labels)]


def _summary(report: Report, in_full: bool) -> str:
    sentences = [sentence for part in report.parts for sentence in part.describe()]
    if report.single and (settings := _settings(report.summaries[0])):
        sentences.append(f"Asked with {settings}.")
    conditions = [each.condition for each in report.summaries]
    if not report.single and (usual := usual_budget(conditions)):
        budgets = sorted({each.max_tokens or 0 for each in conditions})
        if in_full and budgets[1:]:
            sentences.append(f"The budget is {usual:,} tokens unless marked @.")
        else:
            asked = joined([f"{each:,}" for each in budgets if each])
            sentences.append(f"Asked at {asked} tokens.")
    sentences.append(provenance(dates_of(report.summaries)))
    if files := sorted({one_line(each.from_file) for each in conditions if each.from_file}):
        sentences.append(
            f"Runs of one condition with different replies are kept apart: {joined(files)}. "
            "`oclock compare` pairs two runs."
        )
    return " ".join(dict.fromkeys(sentences))


def _thresholds(report: Report) -> Section:
    lines = [each.message for each in report.misses()]
    title = "Thresholds missed" if lines else "Thresholds met"
    if not report.complete and not lines:
        title, lines = "Thresholds undecided", ["A condition is incomplete."]
    if doubts := report.ungated():
        title, lines = title if lines else "Thresholds undecided", lines + doubts
    if not lines:
        bars, every = joined(list(map(str, report.thresholds))), report.summaries
        lines = [f"Every condition meets {bars}."]
        if any(untested(every, bar) for bar in report.thresholds):
            title, lines = "Thresholds met where tested", [f"What was tested meets {bars}."]
    bullets = Bullets([*lines, *report.caveats()])
    return Section("thresholds", title, [bullets], leads=True, unfolded=True)


def _settings(summary: Summary) -> str:
    condition = summary.condition
    parts = [f"a budget of {condition.max_tokens:,} tokens"] if condition.max_tokens else []
    if summary.derived:
        parts[-1:] = [f"{''.join(parts)} (derived from {condition.derived_from:,})"]
    parts += describe_settings(condition, name_prompts([condition]))
    return ", ".join(parts + [counted(summary.repeats, "repeat")] * (summary.repeats > 1))


def _conditions(report: Report) -> Section:
    """Each model's full name and settings, where its short name leaves some out."""
    conditions = [each.condition for each in report.summaries]
    short, prompts = short_models([each.model for each in conditions]), name_prompts(conditions)
    lines = []
    for condition in [] if report.single else conditions:
        name, model = short[condition.model], one_line(condition.model)
        settings = ", ".join(describe_settings(condition, prompts))
        if name != model or settings:
            subject = name if name == model else f"{name} is {model}"
            lines.append(f"{subject}, with {settings}" if settings else subject)
    return Section("conditions", "Models", [Bullets(list(dict.fromkeys(lines)))] if lines else [])


def _prompts(report: Report) -> Section:
    blocks: list[Block] = []
    for text, name in name_prompts(each.condition for each in report.summaries).items():
        blocks += [Note(f"{name}:"), Verbatim(printable(text))]
    return Section("prompts", "System prompts", blocks)
