"""One task's part of a report. As it stands it serves any task, and a subclass may say more."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from invented_oclock.core.metrics import CAPPED, Scores, Unit
from invented_oclock.core.words import counted, joined
from invented_oclock.report.advice import Advice, advise
from invented_oclock.report.comparisons import Comparison
from invented_oclock.report.document import Block, Cell, FailureSet, Note, Section, Table
from invented_oclock.report.palette import label_colours
from invented_oclock.report.sections import answer
from invented_oclock.report.sections.cells import NOTHING, metric_cell, metric_column
from invented_oclock.report.sections.differences import differences_section
from invented_oclock.report.sections.findings import (
    Finding,
    budget_findings,
    incomplete,
    standing,
)
from invented_oclock.report.sections.scores import (
    Cells,
    error_notes,
    group_table,
    leaderboards,
    metric_table,
    usage_section,
)
from invented_oclock.report.standings import Board, Standings, make_curves
from invented_oclock.report.summary import Summary

if TYPE_CHECKING:
    from invented_oclock.report.figures.canvas import Chart, Colours

Fields = dict[str, Any]
MOST_ROWS = 600  # Of a table at the foot of the page.
_CUT_OFF = "cut off"
_EVIDENCE = {
    "verified": "verified by two solvers",
    "authored": "authored, not proved by solvers",
    "imported": "imported, not checked by oclock",
}


class TaskReport(Standings):
    halves = ("answerable", "unanswerable")  # What it calls the two twins.
    label_meanings: Mapping[str, str] = MappingProxyType({})  # For the page's definitions.
    own_terms: Mapping[str, str] = MappingProxyType(
        {}
    )  # Where the page's usual ones would mislead.
    palette: Mapping[str, str] = MappingProxyType({})  # Colours that it chooses, by label.
    failure_words: Mapping[str, str] = MappingProxyType({})  # For a label that needs explaining.

    @property
    def prefix(self) -> str:
        """Keeps its section anchors and chart files apart from those of other tasks."""
        return f"{self.task.noun.split()[0]}-"

    @property
    def gravest_first(self) -> Sequence[str]:
        """Its labels, in the order in which the page lists failures."""
        return self.task.labels

    @property
    def colours(self) -> Mapping[str, str]:
        """The colour of each label that its charts and the page show."""
        seen = (x for x in self.task.labels if any(s.scores.count(x) for s in self.summaries))
        return label_colours(seen, **self.palette)

    def describe(self) -> Iterator[str]:
        """For the line under the title. Suites with the same evidence share a sentence."""
        sizes: dict[str, dict[str, None]] = {}
        for first in (board.members[0] for board in self.boards):
            keys = [
                f"{count:,} {_EVIDENCE[kind]}" if len(first.evidence) > 1 else _EVIDENCE[kind]
                for kind, count in first.evidence.items()
            ]
            items = counted(len(first.results.items), "item")
            size = f"{items} in {counted(first.scenarios, 'scenario')}"
            sizes.setdefault(joined(keys), {})[size] = None
        return (f"{joined(list(alike))}; keys {keys}." for keys, alike in sizes.items())

    @cached_property
    def models(self) -> list[list[Advice]]:
        """For each board, each model once, at the budget that it needs. The best is first."""
        return [
            sorted(
                (advise(curve, board.metric) for curve in make_curves(board)),
                key=lambda each: board.members.index(each.shown),
            )
            for board in self.boards
        ]

    def read_ahead(self) -> None:
        """Read now what it would read from the replies later, when their file may be gone."""

    def warnings(self) -> list[str]:
        """These lead the report, and are never crowded out."""
        return [incomplete(each, self.single) for each in self.in_order if not each.complete]

    def findings(self) -> Iterator[Finding]:
        for board, models in zip(self.boards, self.models, strict=True):
            yield from standing(models, board.metric)
            yield from budget_findings(models, board.metric, self.single)

    def shown_metrics(self, board: Board) -> Sequence[str]:
        """The score in the answer's table, and then any that must be read with it."""
        return [board.metric]

    def failure_of(self, failed: Any) -> str:
        """How a reply failed, in a word or two."""
        return self.failure_words.get(failed.label, failed.label)

    def gravity(self, failed: Any) -> float:
        """How much a failed reply costs the score, against the task's other failures."""
        return 1

    def telling_failures(self, summary: Summary) -> list[Any]:
        """Those among which its main failure is found."""
        return [each for each in summary.outcomes if not each.passed]

    def main_failure(self, summary: Summary) -> Cell:
        failed = self.telling_failures(summary)
        labels: dict[str, dict[str, None]] = defaultdict(dict)
        costs: dict[str, float] = defaultdict(float)
        for each in failed:
            way = _CUT_OFF if each.label == CAPPED else self.failure_of(each)
            costs[way] += self.gravity(each)
            labels[way][str(each.label)] = None
        if not failed:
            return Cell(NOTHING)
        main = max(costs, key=costs.__getitem__)
        loops = main == _CUT_OFF and 2 * summary.looping > summary.scores.count(CAPPED)
        about = FailureSet(summary.name, labels=tuple(labels[main]))
        return Cell("repeats itself" if loops else main, about=about)

    @cached_property
    def rankings(self) -> list[answer.Ranking]:
        return [
            answer.Ranking(
                board.title * (len(self.boards) > 1),
                self.shown_metrics(board),
                models,
                [each for rank, each in board.rows if not rank],
            )
            for board, models in zip(self.boards, self.models, strict=True)
        ]

    def answer(self) -> Section:
        """Each model's score, budget, cost and main failure."""
        blocks: list[Block] = [answer.answer_table(r, self.main_failure) for r in self.rankings]
        blocks.append(answer.answer_note(self.rankings, self.scored))
        blocks += (table for each in self.rankings for table in answer.sweep_table(each))
        return self.own(Section("answer", "Results", blocks, leads=True, unfolded=True))

    def brief(self) -> list[Section]:
        """What follows the answer in the short report."""
        return [self.by_group() if self.by else self.by_family()]

    def by_family(self) -> Section:
        blocks: list[Block] = []
        for board, ranking in zip(self.boards, self.rankings, strict=True):
            if len(ranking.models) == 1 == len(self.boards):
                shown = ranking.models[0].shown
                blocks += answer.families_of_one(shown, self.task.headline, board.metric)
            else:
                blocks += answer.family_table(ranking, board.metric)
        return self.own(Section("family", "By family", blocks))

    def by_group(self) -> Section:
        names = self.task.headline
        groups = self.group_tables(self.by, names, lambda s: [metric_cell(n, s) for n in names])
        return self.own(Section("groups", "By group", groups, leads=True, unfolded=True))

    def sections(self) -> list[Section]:
        """Its main results in the full report."""
        names = self.task.headline
        if self.single:
            scores = self.summaries[0].scores
            meanings = {name: each.meaning for name, each in scores.metrics.items()}
            blocks: list[Block] = [metric_table(scores, meanings)]
        else:
            blocks = leaderboards(self.boards, {name: metric_column(name) for name in names})
        blocks += [Note("Brackets hold 95% intervals."), *error_notes(self.scored)]
        section = Section("scores", "Scores", blocks, leads=self.single, unfolded=True)
        return [self.own(section), self.by_group()]

    def details(self) -> list[Section]:
        """What follows the main results of every task."""
        return [self.own(differences_section(self)), self.own(usage_section(self.scored))]

    def folded(self) -> list[Section]:
        """Tables for the foot of the page."""
        return []

    def own(self, section: Section) -> Section:
        """A section that any task may have, named as this one's."""
        if not self.prefix:
            return section
        title = f"{self.task.noun.capitalize()}: {section.title[0].lower()}{section.title[1:]}"
        return replace(section, key=self.prefix + section.key, title=title)

    def group_tables(self, by: Sequence[str], header: Sequence[str], cells: Cells) -> list[Table]:
        scored = self.scored if by else []
        return [group_table(s, by, header, cells, "" if self.single else s.name) for s in scored]

    def charts(self, board: Board, shown: list[Summary], colours: "Colours") -> list["Chart"]:
        """Those with a row or a mark for each of the conditions that are `shown`."""
        from invented_oclock.report.figures import rows, scatter

        return [
            rows.label_bars(shown, self.colours, self.halves),
            *rows.heat_maps(shown),
            *scatter.score_against_cost(shown, colours, board.metric),
        ]

    def curve_charts(self, board: Board, colours: "Colours") -> list["Chart"]:
        """Those with a line for each model, which have every point of a sweep."""
        from invented_oclock.report.figures.curves import budget_curves

        swept = [curve for curve in make_curves(board) if curve.points[1:]]
        return [budget_curves(swept, colours, board.metric)] if swept else []

    # What follows is JSON and CSV. Each field is a promise to scripts.

    def score_fields(self, scores: Scores) -> Fields:
        labels = {label: count for label in self.task.labels if (count := scores.count(label))}
        return {"labels": labels, "metrics": metric_fields(scores, list(scores.metrics))}

    def fields(self, summary: Summary) -> Fields:
        """What a condition has beside its identity and its scores."""
        scores, errors = self.score_fields, summary.error_messages
        groups = summary.groups(self.by) if self.by else []
        return ({"groups": [names | scores(s) for names, s in groups]} if self.by else {}) | {
            "repeats": summary.repeats,
            "evidence": summary.evidence,
            "error_causes": {cause.value: count for cause, count in summary.error_causes.items()},
            "error_messages": [{"message": message, "count": count} for message, count in errors],
            "families": [{"family": n or None} | scores(s) for n, s in summary.families.items()],
            "variants": [{"variant": name} | scores(s) for name, s in summary.variants.items()],
        }

    def score_cells(self, scores: Scores) -> Fields:
        cells = {f"label_{label}": scores.count(label) for label in self.task.labels}
        return metric_cells(scores) | cells

    def cells(self, summary: Summary) -> Fields:
        """What a condition's row has after its scores."""
        return asdict(summary.usage)

    def rows(self, summary: Summary) -> list[Fields]:
        if self.by:
            return [each.fields | self.score_cells(each.scores) for each in summary.groups(self.by)]
        return [self.score_cells(summary.scores) | self.cells(summary)]

    def baselines(self, board: Board) -> list[Summary]:
        """Fixed policies on the board's items, to show what its scores are worth."""
        return []

    def against_plain(self) -> list[Comparison]:
        """Each condition against the same one without its conversation or tool."""
        return []


def metric_fields(scores: Scores, names: Sequence[str]) -> Fields:
    def parts(name: str) -> tuple[str, ...]:
        ends = ("above", "below") if scores.metrics[name].unit is Unit.LEVEL else ()
        return ("value", "low", "high", "n", *ends)

    return {name: {part: getattr(scores[name], part) for part in parts(name)} for name in names}


def metric_cells(scores: Scores) -> Fields:
    return {
        name if part == "value" else f"{name}_{part}": value
        for name, parts in metric_fields(scores, list(scores.metrics)).items()
        for part, value in parts.items()
    }
