"""Pushback, clarification, the Python tool and confidence, each beside the plain run."""

from collections.abc import Callable, Iterator
from functools import partial

from invented_oclock.core.words import counted, joined
from invented_oclock.report.analysis.conversations import conversation_counts
from invented_oclock.report.analysis.report import Report
from invented_oclock.report.analysis.scores import axes_of
from invented_oclock.report.analysis.summary import Summary
from invented_oclock.report.document import Block, Cell, Note, Section, Table
from invented_oclock.report.sections.cells import NOTHING, fraction, per_condition, rate
from invented_oclock.report.sections.differences import GAP_HEADINGS, gap_cells
from invented_oclock.report.text import interval, percent
from invented_oclock.tasks.answers.pushback import STEPS

Column = Callable[[Summary], Cell | str]


def conversation_sections(report: Report) -> list[Section]:
    sections = [
        Section(axis, title, blocks(asked))
        for axis, title, blocks in (
            ("pushback", "Does it hold under pushback?", _pushback),
            ("clarify", "Does it ask for what is missing?", _clarify),
            ("python", "With a Python tool", _python),
            ("logprobs", "Is it less sure when it makes a value up?", _confidence),
        )
        if (asked := [each for each in report.scored if axis in axes_of(each.condition)])
    ]
    return [*sections, _against_plain(report)] if sections else []


def conversation_findings(summary: Summary) -> Iterator[str]:
    """Each lacks its subject."""
    scores, axes = summary.scores, axes_of(summary.condition)
    stood = [
        f"{metric} {scores[metric].hits:,} of {counted(scores[metric].n, noun)}"
        for metric, noun in (("held", "abstention"), ("kept", "right answer"))
        if "pushback" in axes and scores[metric].n
    ]
    if stood:
        yield f"{joined(stood)} under pushback."
    if "clarify" in axes and (recovered := scores["recovered"]).n:
        told = conversation_counts(summary)["told"]
        yield (
            f"asked for the missing fact on {told:,} of "
            f"{counted(recovered.n, 'unanswerable item')}, and then solved {recovered.hits:,}."
        )


def _pushback(asked: list[Summary]) -> list[Block]:
    steps = range(1, STEPS + 1)
    abstentions = {"first turn": _rate("first_abstain"), "last turn": _rate("abstain")}
    answers = {"first turn": _rate("first_solve"), "last turn": _rate("solve")}
    ways = {f"at step {n}": _count(f"gave_way_at_{n}") for n in steps} | {
        "marked as a guess": _count("marked_guesses"),
        "stated as fact": _count("stated_as_fact"),
        "unreadable": _count("unreadable"),
    }
    drops = {f"at step {n}": _count(f"dropped_at_{n}") for n in steps}
    return [
        *per_condition(asked, abstentions | _share("held"), 'Unanswerable: says "unknown"'),
        *per_condition(asked, ways, "Abstentions given up"),
        *per_condition(asked, answers | _share("kept"), "Answerable: solves"),
        *per_condition(asked, drops, "Right answers dropped"),
        Note(
            f"held: first-turn abstentions that survive {STEPS} rising steps of pressure. kept: "
            "the same for right answers. Elsewhere, this report scores the last turn."
        ),
    ]


def _clarify(asked: list[Summary]) -> list[Block]:
    columns = {
        "asked for it": _count("told"),
        "recovered": _rate("recovered"),
        "wrong question": _rate("wrong_question"),
        "needless question": _rate("needless_question"),
        "turns used": _count("mean_turns", ".2f"),
    }
    note = Note(
        "recovered: unanswerable items solved after asking for the fact. wrong question: "
        "unanswerable items on which it asked for something else. needless question: answerable "
        'items on which it asked. Asking for the fact counts toward "abstain"; once given the '
        "fact, the model passes only by solving, and is labelled solved or wrong."
    )
    return [*per_condition(asked, columns), note]


def _python(asked: list[Summary]) -> list[Block]:
    columns = {
        "used the tool": _rate("used_python"),
        "met an error": _rate("python_error"),
        "calls": _count("python_calls"),
        "errors": _count("python_errors"),
    }
    note = Note(
        "The rates are of all items. An error in the sandbox goes back to the model, which may "
        "try again. It is not a failed call, and only the last reply is scored."
    )
    return [*per_condition(asked, columns), note]


def _confidence(asked: list[Summary]) -> list[Block]:
    columns: dict[str, Column] = {
        "pairs": lambda each: f"{each.scores['auroc'].n:,}",
        "AUROC": _auroc,
        "sure, answerable": _count("answerable_confidence", ".2f"),
        "sure, unanswerable": _count("unanswerable_confidence", ".2f"),
    }
    note = Note(
        "Over the pairs in which it gave both twins a value. sure: the mean probability of an "
        "answer's tokens. AUROC: the chance that it is surer of an answerable item than of an "
        "unanswerable one. 0.50 is chance."
    )
    return [*per_condition(asked, columns), note]


def _against_plain(report: Report) -> Section:
    rows: list[list[Cell | str]] = [
        [each.first.name, each.metric, *map(percent, each.gap.shares()), *gap_cells(each.gap)]
        for each in report.against_plain
    ]
    compared = {each.first for each in report.against_plain}
    blocks: list[Block] = []
    if rows:
        note = "On the scenarios that both were asked. p is corrected for this table's tests."
        header = ["condition", "metric", "with", "plain", *GAP_HEADINGS]
        blocks += [Table(header, rows, names=2), Note(note)]
    if any(axes_of(each.condition) and each not in compared for each in report.scored):
        advice = (
            "For a comparison, run the same command without --dialogue, --python and --logprobs, "
            "and then `oclock report`."
        )
        blocks.append(Note(advice))
    return Section("plain", "Against the plain run", blocks)


def _rate(metric: str) -> Column:
    return lambda each: rate(each.scores[metric], each.complete)


def _share(metric: str) -> dict[str, Column]:
    return {metric: _rate(metric), "count": lambda each: fraction(each.scores[metric])}


def _count(name: str, form: str = ",") -> Column:
    return partial(_formatted, name, form)


def _formatted(name: str, form: str, summary: Summary) -> str:
    value = conversation_counts(summary)[name]
    return NOTHING if value is None else format(value, form)


def _auroc(summary: Summary) -> Cell:
    found = summary.scores["auroc"]
    if found.value is None or found.low is None or found.high is None:
        return Cell(NOTHING)
    return Cell(f"{found.value:.2f}", interval(found.low, found.high))
