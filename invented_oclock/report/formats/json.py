"""The report as JSON. Every field here is a promise to scripts: see docs/reference/reports.md."""

import json
from dataclasses import asdict
from typing import TextIO

from invented_oclock.core.dates import DateSpan
from invented_oclock.core.release import VERSION
from invented_oclock.report.advice import Advice, cut_short
from invented_oclock.report.comparisons import Comparison, difference_fields
from invented_oclock.report.report import Report
from invented_oclock.report.standings import Board
from invented_oclock.report.summary import Summary, dates_of
from invented_oclock.report.task_report import Fields, TaskReport, metric_fields
from invented_oclock.report.thresholds import Caveat, Threshold, cut_off, misses, untested

SCHEMA = 1


def write_json(report: Report, file: TextIO) -> None:
    parts = report.parts
    models = [each for part in parts for board in part.models for each in board]
    fields = {
        "schema": SCHEMA,
        **origin(dates_of(report.summaries)),
        "findings": [each.text for each in report.findings()],
        "thresholds": [_threshold(report, each) for each in report.thresholds],
        "ungated": report.ungated(),
        "left_out": list(report.left_out),
        "conditions": [
            identity(each) | part.score_fields(each.scores) | part.fields(each)
            for part in parts
            for each in part.summaries
        ],
        "leaderboards": [_board(part, board) for part in parts for board in part.boards],
        "comparisons": [_comparison(each) for part in parts for each in part.comparisons],
        "against_plain": [_comparison(each) for part in parts for each in part.against_plain()],
        "curves": [_curve(each) for each in models if each.curve.points[1:]],
        "advice": list(map(_advice, models)),
    }
    file.write(json.dumps(fields, indent=2, allow_nan=False) + "\n")


def origin(dates: DateSpan) -> Fields:
    return {"release": VERSION, "run_date": str(dates) if dates.last else None}


def identity(summary: Summary) -> Fields:
    condition = summary.condition
    return {
        "id": condition.id,
        "suite": condition.suite,
        "model": condition.model,
        "max_tokens": condition.max_tokens,
        "settings": dict(sorted(condition.settings.items())),
        "derived": summary.derived,
        "complete": summary.complete,
        "errors": summary.errors,
        "unattempted": summary.unattempted,
        "system_name": condition.system_name,
        "from_file": condition.from_file,
    }


def _threshold(report: Report, threshold: Threshold) -> Fields:
    missed = [
        {"id": each.summary and each.summary.condition.id, "message": each.message}
        for each in misses(report.summaries, [threshold])
    ]
    return asdict(threshold) | {
        "met": report.complete and not missed and not report.ungated(),
        "misses": missed,
        "untested": list(map(_caveat, untested(report.summaries, threshold))),
        "cut_off": list(map(_caveat, cut_off(report.summaries, threshold))),
    }


def _caveat(caveat: Caveat) -> Fields:
    return {"id": caveat.summary.id, "message": caveat.message}


def _row(rank: int | None, summary: Summary) -> Fields:
    when = {"run_date": origin(summary.results.dates)["run_date"]}
    return {"rank": rank, "id": summary.id, "name": summary.name} | asdict(summary.usage) | when


def _comparison(each: Comparison) -> Fields:
    ids = {"first": each.first.id, "second": each.second.id}
    return ids | {"metric": each.metric} | difference_fields(each.gap)


def _board(part: TaskReport, board: Board) -> Fields:
    """Latency and dates stay out of `conditions`, so that equal replies give equal ones."""
    return {
        "ranked_by": board.metric,
        "rows": [_row(*each) for each in board.rows],
        "baselines": [
            {"name": each.name, "metrics": metric_fields(each.scores, part.task.headline)}
            for each in part.baselines(board)
        ],
    }


def _curve(advice: Advice) -> Fields:
    return {
        "model": advice.curve.top.condition.model,
        "conditions": [each.condition.id for each in advice.curve.points],
        "smallest_swept": advice.enough and advice.enough.condition.max_tokens,
    }


def _advice(advice: Advice) -> Fields:
    top = advice.curve.top
    return {
        "name": advice.curve.name,
        "id": advice.shown.condition.id,
        "max_tokens": advice.tokens,
        "try": advice.to_try,
        "cut_short": cut_short(top),
        "repeating": top.looping,
        "cut_early": top.cut_early,
        "cost_per_1000": advice.shown.cost_per_thousand,
    }
