"""Which sections each kind of report has, and in what order."""

from invented_oclock.core.words import counted, joined, one_line
from invented_oclock.report.analysis.names import describe_setting, short_models, usual_budget
from invented_oclock.report.analysis.orders import OrderSummary
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.document import Block, Bullets, Document, Note, Section
from invented_oclock.report.sections.behavior import behavior_sections
from invented_oclock.report.sections.breakdowns import (
    family_section,
    group_section,
    variant_section,
)
from invented_oclock.report.sections.budget import budget_section
from invented_oclock.report.sections.causes import causes_section
from invented_oclock.report.sections.conversations import conversation_sections
from invented_oclock.report.sections.differences import differences_section
from invented_oclock.report.sections.findings import findings
from invented_oclock.report.sections.missing_piece import missing_piece_section
from invented_oclock.report.sections.orders import order_sections, order_summary
from invented_oclock.report.sections.scores import (
    abstention_section,
    baselines_section,
    labels_section,
    scores_section,
    usage_section,
)

_EVIDENCE = {
    "verified": "verified by two solvers",
    "authored": "authored, not proved by solvers",
    "imported": "imported, not checked by oclock",
}


def brief_document(report: Report) -> Document:
    """What ends a run. A plain one needs nothing outside the standard library."""
    sections = behavior_sections(report, in_full=False) + order_sections(report, in_full=False)
    if report.summaries:
        sections += [missing_piece_section(report), *conversation_sections(report)]
        sections += [labels_section(report), family_section(report), budget_section(report)]
    return _document(report, sections)


def full_document(report: Report) -> Document:
    unlabelled = behavior_sections(report, in_full=True) + order_sections(report, in_full=True)
    if not report.summaries:
        return _document(report, unlabelled)
    sections = [
        missing_piece_section(report),
        *unlabelled,
        *([group_section(report, report.by)] if report.by else []),
        *conversation_sections(report),
        baselines_section(report),
        labels_section(report),
        *([] if report.by == ("family",) else [family_section(report)]),
        *([] if report.by == ("variant",) else [variant_section(report)]),
        causes_section(report),
        differences_section(report),
        abstention_section(report),
        budget_section(report),
        usage_section(report),
    ]
    return _document(report, sections)


def _document(report: Report, sections: list[Section]) -> Document:
    if not report.every:
        return Document("No results", "There is nothing to report.", [])
    suites = joined(sorted({one_line(each.condition.suite) for each in report.every}))
    first = report.every[0]
    subject = counted(len(report.every), "condition")
    if report.single:
        subject = one_line(first.condition.model)
    lead = [Section("findings", "Findings", [Bullets(findings(report))])]
    lead += [_with_errors(report)] if report.summaries else []
    kept = [each for each in (*lead, *sections, _conditions(report)) if each.blocks]
    return Document(f"{subject} on {suites}", _summary(report), kept)


def _summary(report: Report) -> str:
    sentences = [
        f"{counted(len(each.results.items), 'item')}, sent bare for a free reply."
        for each in report.free
    ]
    sentences += map(order_summary, report.orders)
    sentences += _sizes_and_keys([board.members[0] for board in report.boards])
    scored = _with_settings(report)
    if report.single and scored and (settings := _settings(scored[0])):
        sentences.append(f"Asked with {settings}.")
    conditions = [each.condition for each in scored]
    if not report.single and (usual := usual_budget(conditions)):
        unless = " unless marked @" if any(each.max_tokens != usual for each in conditions) else ""
        sentences.append(f"The budget is {usual:,} tokens{unless}.")
    return " ".join(dict.fromkeys(sentences))


def _sizes_and_keys(firsts: list[Summary]) -> list[str]:
    """Suites whose keys rest on the same evidence share a sentence."""
    sizes: dict[str, dict[str, None]] = {}
    for first in firsts:
        keys = [
            f"{count:,} {_EVIDENCE[kind]}" if len(first.evidence) > 1 else _EVIDENCE[kind]
            for kind, count in first.evidence.items()
        ]
        items = counted(len(first.results.items), "item")
        size = f"{items} in {counted(first.scenarios, 'scenario')}"
        sizes.setdefault(joined(keys), {})[size] = None
    return [f"{joined(list(alike))}; keys {keys}." for keys, alike in sizes.items()]


def _with_settings(report: Report) -> list[Summary | OrderSummary]:
    """Free conditions give theirs in a section of their own."""
    return [*report.summaries, *report.orders]


def _settings(summary: Summary | OrderSummary) -> str:
    condition = summary.condition
    parts = [f"a budget of {condition.max_tokens:,} tokens"] if condition.max_tokens else []
    if summary.derived:
        parts[-1:] = [f"{''.join(parts)} (derived from {condition.derived_from:,})"]
    parts += [describe_setting(*setting) for setting in sorted(condition.settings.items())]
    return ", ".join(parts + [counted(summary.repeats, "repeat")] * (summary.repeats > 1))


def _with_errors(report: Report) -> Section:
    scores = scores_section(report)
    notes: list[Block] = [
        Note(f"{each.name}: {counted(each.errors, 'call')} ended in an error and went unscored.")
        for each in report.scored
        if each.errors
    ]
    return Section(scores.key, scores.title, [*scores.blocks, *notes])


def _conditions(report: Report) -> Section:
    """What the short names leave out."""
    conditions = [each.condition for each in _with_settings(report)]
    short = short_models([each.model for each in conditions])
    lines = []
    for condition in [] if report.single else conditions:
        name, model = short[condition.model], one_line(condition.model)
        settings = ", ".join(describe_setting(*each) for each in sorted(condition.settings.items()))
        if name != model or settings:
            subject = name if name == model else f"{name} is {model}"
            lines.append(f"{subject}, with {settings}" if settings else subject)
    return Section("conditions", "Models", [Bullets(list(dict.fromkeys(lines)))] if lines else [])
