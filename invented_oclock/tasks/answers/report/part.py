"""Which sections, charts and fields a report has on problems."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING

from invented_oclock.core.verdicts import LABEL_MEANINGS
from invented_oclock.report.advice import cut_short
from invented_oclock.report.comparisons import Comparison, difference_fields
from invented_oclock.report.document import Note, Section
from invented_oclock.report.palette import AMBER, BLUE, RED, label_colours
from invented_oclock.report.sections.differences import differences_section
from invented_oclock.report.sections.scores import usage_section
from invented_oclock.report.standings import Board, make_curves
from invented_oclock.report.summary import Summary
from invented_oclock.report.task_report import MOST_ROWS, Fields
from invented_oclock.tasks.answers.outcomes import AnswerOutcome
from invented_oclock.tasks.answers.report import ladder, scores
from invented_oclock.tasks.answers.report.breakdowns import (
    family_section,
    group_section,
    variant_section,
)
from invented_oclock.tasks.answers.report.budget import budget_of, budget_section
from invented_oclock.tasks.answers.report.causes import assumptions, causes_section, slips
from invented_oclock.tasks.answers.report.conversations import (
    against_plain,
    conversation_counts,
    conversation_sections,
    gave_way,
)
from invented_oclock.tasks.answers.report.findings import findings
from invented_oclock.tasks.answers.report.malformed import malformed_of
from invented_oclock.tasks.answers.report.missing_piece import (
    archetypes,
    follows_the_study,
    missing_piece_section,
)
from invented_oclock.tasks.answers.report.strictness import strictness_of
from invented_oclock.tasks.answers.report.twins import WithTwinTests, twins_table

if TYPE_CHECKING:
    from invented_oclock.report.figures.canvas import Chart, Colours

_BREAKDOWNS = ("family", "variant", "difficulty", "question_type", "missing_fact", "level")


class AnswerReport(WithTwinTests):
    prefix = ""
    label_meanings = LABEL_MEANINGS
    gravest_first = ("invented", "echoed", "wrong", "unknown", "malformed", "capped")
    findings = findings
    baselines = staticmethod(scores.baselines_for)
    failure_words = MappingProxyType(
        {
            "invented": "made-up value",
            "echoed": "copied value",
            "wrong": "wrong answer",
            "unknown": "won't answer",
            "malformed": "unreadable",
        }
    )

    def __init__(self, summaries: list[Summary], by: Sequence[str], single: bool) -> None:
        super().__init__(summaries, by, single)
        for each in filter(ladder.cut_only_above_its_stop, summaries):
            each.out_of_reach = cut_short(each)

    @property
    def colours(self) -> Mapping[str, str]:
        return label_colours(self.task.labels, unknown=BLUE, invented=RED, echoed=AMBER)

    def ranked_by(self, complete: Sequence[Summary]) -> str:
        measured = (m for m in ("both", "abstain") if all(each.scores[m].n for each in complete))
        return next(measured, "solve")

    def read_ahead(self) -> None:
        for each in self.summaries:
            malformed_of(each)

    def warnings(self) -> list[str]:
        return [*super().warnings(), *ladder.ladder_warnings(self)]

    def shown_metrics(self, board: Board) -> Sequence[str]:
        return ["horizon" if all(map(ladder.climbs, board.members)) else board.metric]

    def failure_of(self, failed: AnswerOutcome) -> str:
        return "gives way" if gave_way(failed) else super().failure_of(failed)

    def telling_failures(self, summary: Summary) -> list[AnswerOutcome]:
        """On a ladder, those up to the level that stops it. Above that, every model fails."""
        stop = ladder.stop_of(summary) if ladder.climbs(summary) else None
        failed = super().telling_failures(summary)
        return [each for each in failed if not stop or (each.item.level or 0) <= stop.level]

    def brief(self) -> list[Section]:
        first = [scores.scores_section(self)] if self.single else []
        models = [each for board in self.models for each in board]
        if self.by:
            return [*first, group_section(self, self.by)]
        if models and all(ladder.climbs(each.shown) for each in models):
            return [*first, ladder.level_section(models)]
        return [*first, self.by_family()]

    def sections(self) -> list[Section]:
        first = [scores.scores_section(self), ladder.horizon_section(self)]
        return [*first, missing_piece_section(self)]

    def details(self) -> list[Section]:
        return [
            *([group_section(self, self.by)] if self.by else []),
            *conversation_sections(self),
            ladder.levels_section(self),
            scores.baselines_section(self),
            scores.labels_section(self),
            *([] if self.by == ("family",) else [family_section(self)]),
            *([] if self.by == ("variant",) else [variant_section(self)]),
            causes_section(self),
            differences_section(self, [twins_table(self)] if self.twin_tests else []),
            scores.abstention_section(self),
            budget_section(self),
            usage_section(self.scored),
        ]

    def folded(self) -> list[Section]:
        sections, items = (
            [],
            [item for each in self.boards for item in each.members[0].results.items],
        )
        for field in _BREAKDOWNS:
            values = set(map(attrgetter(field), items))
            shown = self.by == (field,) or (self.single and field == "family")
            if len(values) * len(self.summaries) > MOST_ROWS:
                note = Note(f"Left out, as it has {len(values):,} values. Use --by {field}.")
                sections.append(Section(field, f"By {field.replace('_', ' ')}", [note]))
            elif any(values) and not shown:
                sections.append(group_section(self, [field]))
        return sections

    def charts(self, board: Board, shown: list[Summary], colours: "Colours") -> list["Chart"]:
        from invented_oclock.report.figures import rows, scatter
        from invented_oclock.tasks.answers.report import charts

        passing = '"solved" passes on an answerable item, "unknown" on the others.'
        return [
            charts.solve_against_abstain(shown, colours),
            rows.label_bars(shown, self.colours, self.halves, passing),
            *rows.heat_maps(shown),
            charts.silent_against_flagged(shown),
            *charts.confidence_curves(shown, colours),
            *scatter.score_against_cost(shown, colours, board.metric),
        ]

    def curve_charts(self, board: Board, colours: "Colours") -> list["Chart"]:
        from invented_oclock.report.figures.curves import budget_curves
        from invented_oclock.tasks.answers.report import charts, ladder_charts

        curves = make_curves(board)
        return [
            *ladder_charts.ladder_charts(curves, colours),
            budget_curves(curves, colours, board.metric, charts.tokens_needed),
        ]

    def fields(self, summary: Summary) -> Fields:
        counts = conversation_counts(summary)
        fields: Fields = {"conversation": counts} if counts else {}
        if follows_the_study(summary):
            fields["archetypes"] = archetypes(summary)
        new = malformed_of(summary).with_new_value
        causes = {
            "answerable": asdict(slips(summary)) | {"malformed_with_new_value": new[True]},
            "unanswerable": asdict(assumptions(summary)) | {"malformed_with_new_value": new[False]},
        }
        tests = [
            {"first": test.first, "second": test.second} | difference_fields(test.gap)
            for test in self.twin_tests
            if test.summary is summary
        ]
        own = {"causes": causes, "twin_tests": tests, "budget": asdict(budget_of(summary))}
        own["strictness"] = asdict(strictness_of(summary))
        return fields | super().fields(summary) | own | ladder.ladder_fields(summary)

    def cells(self, summary: Summary) -> Fields:
        cells = super().cells(summary) | conversation_counts(summary) | ladder.ladder_cells(summary)
        if follows_the_study(summary):
            gap = self.between_halves(summary)
            cells |= {
                f"mcnemar_{p}": getattr(gap, p, None) for p in ("first_only", "second_only", "p")
            }
            cells |= {f"archetype_{name}": count for name, count in archetypes(summary).items()}
        return cells

    def against_plain(self) -> list[Comparison]:
        return against_plain(self.in_order)
