"""A comparison as a document: the answer, the table behind it, and what changed."""

import re
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import groupby
from operator import attrgetter
from shlex import join
from typing import NamedTuple

from invented_oclock.core.metrics import CAPPED, Outcome, Unit
from invented_oclock.core.words import counted, joined, one_line, printable
from invented_oclock.report.compare.measuring import Comparisons, Shift, some_of
from invented_oclock.report.compare.pairing import Change, Pair, value_name
from invented_oclock.report.document import (
    Block,
    Bullets,
    Cell,
    Document,
    Note,
    Section,
    Table,
    Verbatim,
)
from invented_oclock.report.summary import dates_of
from invented_oclock.report.text import provenance, written

_HEADER = ["metric", "before", "after", "change", "fixed", "broken", "verdict"]
_MOST_ITEMS, _MOST_DIFF_LINES = 300, 30
_CUT_OFF = "Cut off in every reply, before and after"
_SHORT_METRIC = 9  # A longer name leaves no room for a column of models in 80 characters.


def outline(found: Comparisons, in_full: bool = True, show: str | None = None) -> Document:
    """`show` is the start of the command that prints these replies."""
    gate = "inconclusive" if found.ungated else "failed" if found.misses else "passed"
    sections = {
        "Incomplete": _bullets(found.shortfalls()),
        f"Gate {gate}": _gate(found),
        "Answer": _answer(found),
        "Not compared": _bullets(found.omissions()),
        "Scores": _scores(found),
        "What changed": _changes(found, in_full),
        "Items": _every_item(found) if in_full else _broken_items(found),
    }
    if sections["Items"] and show:
        hint = _hint(found, show)
        sections["Items"] += [Note("To read both replies to an item:"), Verbatim(hint, "sh")]
    return Document(
        title(found),
        _summary(found),
        [
            Section(name.split()[0].lower(), name, blocks, unfolded=name != "Items")
            for name, blocks in sections.items()
            if blocks
        ],
    )


def title(found: Comparisons) -> str:
    return f"From {found.sides[0].title} to {found.sides[1].title}"


def _summary(found: Comparisons) -> str:
    sizes = sorted({len({e.scenario for e in s.pair.scores[0].outcomes}) for s in found.shifts})
    if not sizes:
        return "Nothing could be compared."
    least = f"{sizes[0]:,} to " * (len(sizes) > 1)
    suites = joined(sorted({one_line(each.after.condition.suite) for each in found.pairs}))
    when = provenance(dates_of([each for side in found.sides for each in side.summaries]))
    return f"Paired on {least}{counted(sizes[-1], 'scenario')} of {suites}. {when}"


def _bullets(lines: Sequence[str]) -> list[Block]:
    return [Bullets(lines)] if lines else []


def _gate(found: Comparisons) -> list[Block]:
    if lines := [*(each.message for each in found.misses), *found.doubts()]:
        return [Bullets([*lines, *found.caveats()])]
    if not found.limits or found.incomplete:
        return []
    which = "What was tested" if found.untested else "Every pair"
    limits = joined(list(map(str, found.limits)))
    return [Bullets([f"{which} is within {limits}.", *found.caveats()])]


def _of_groups(found: Comparisons) -> Iterator[tuple[str, list[Shift]]]:
    """Each group's shifts, and a caption if there are several groups."""
    for group in found.groups:
        changes = [_change(found, each) for each in group[0].changes] or ["no setting changed"]
        if shifts := [each for each in found.shifts if each.pair in group]:
            yield "; ".join(changes) if found.groups[1:] else "", shifts


def _answer(found: Comparisons) -> list[Block]:
    blocks: list[Block] = []
    for caption, shifts in _of_groups(found):
        kinds = ("Worse", "Mixed", "Better", "Different", "No clear change", "No change", "Unknown")
        names: dict[str, list[str]] = {kind: [] for kind in (*kinds, _CUT_OFF)}
        for pair, own in groupby(shifts, attrgetter("pair")):
            kind, detail = _outcome(list(own))
            names[kind].append(found.names[pair] + f", {detail}" * bool(detail))
        lines = [f"{kind}: {'; '.join(each)}." for kind, each in names.items() if each]
        blocks += [*[Note(caption)] * bool(caption), Bullets(lines)]
    return blocks


def _outcome(shifts: list[Shift]) -> tuple[str, str]:
    """One word or phrase for a pair, and the metrics behind it."""
    if {each.label for side in shifts[0].pair.scores for each in side.outcomes} == {CAPPED}:
        return _CUT_OFF, ""
    on = {
        v: joined([s.name for s in shifts if s.verdict == v]) for v in {s.verdict for s in shifts}
    }
    if "better" in on and "worse" in on:
        return "Mixed", f"better on {on['better']}, worse on {on['worse']}"
    kinds = {"worse": "Worse", "better": "Better", "higher": "Different", "lower": "Different"}
    for verdict, kind in kinds.items():
        if verdict in on:
            return kind, f"on {on[verdict]}"
    if "unknown" in on:
        return "Unknown", f"on {on['unknown']}"
    return "No clear change" if "unclear" in on else "No change", ""


def _scores(found: Comparisons) -> list[Block]:
    tables: list[Block] = []
    for caption, shifts in _of_groups(found):
        by_pair = groupby(shifts, attrgetter("pair"))
        cells = [(found.names[pair], list(map(_cells, own))) for pair, own in by_pair]
        if all(len(each.name) <= _SHORT_METRIC for each in shifts):
            rows = [[name * (not at), *row] for name, own in cells for at, row in enumerate(own)]
            tables.append(Table(["model", *_HEADER], rows, caption, names=2))
        else:
            tables += [Table(_HEADER, own, f"{name}, {caption}".strip(", ")) for name, own in cells]
    meanings = {each.name: each.metric.meaning for each in found.shifts}
    tests = counted(sum(bool(each.gap) for each in found.shifts), "test")
    note = (
        f"{'; '.join(f'{name}: {meaning}' for name, meaning in meanings.items())}. "
        "change: in points out of 100, with its 95% interval. fixed, broken: items. "
        f"better, worse: unlikely to be chance, allowing for the {tests} here. "
        "unclear: it could be chance, even if the interval, which is for one row alone, misses 0."
    )
    return tables and [*tables, Note(note)]


def _cells(shift: Shift) -> list[Cell | str]:
    unit = shift.metric.unit
    values = [written(each.value, unit) for each in (shift.before, shift.after)]
    if shift.gap is None:
        return [shift.name, *values, "-", "-", "-", shift.verdict]
    scale, form = (100, "+z.0f") if unit is Unit.RATE else (1, "+z.1f")
    figures = (shift.gap.difference, *shift.gap.interval())
    change, low, high = (format(scale * each, form) for each in figures)
    counts = (f"{len(each):,}" for each in shift.moved)
    return [shift.name, *values, Cell(change, f"[{low}, {high}]"), *counts, shift.verdict]


def _change(found: Comparisons, change: Change) -> str:
    old, new = (value_name(change.setting, each, found.conditions) for each in change[1:])
    return f"{one_line(change.setting)}: {old} -> {new}"


def _changes(found: Comparisons, in_full: bool) -> list[Block]:
    changes = list(dict.fromkeys(each for pair in found.pairs for each in pair.changes))
    if not changes:
        return [Note("No setting changed, so any difference is in the model, or is chance.")]
    blocks: list[Block] = [Bullets([_change(found, each) for each in changes])]
    for lines in (prompt_diff(found, each) for each in changes if each.setting == "system"):
        if not in_full and (more := len(lines) - _MOST_DIFF_LINES) > 1:
            lines[_MOST_DIFF_LINES:] = [f"[{more:,} more lines. Add --full.]"]
        blocks.append(Verbatim(printable("\n".join(lines)), "diff"))
    return blocks


def prompt_diff(found: Comparisons, change: Change) -> list[str]:
    """Sentence by sentence, since a prompt is often one long line."""
    old, new = (re.split(r"\n|(?<=[^\d][.?!]) ", str(each)) if each else [] for each in change[1:])
    first, second = (value_name("system", each, found.conditions) for each in change[1:])
    lines = unified_diff(old, new, first, second, n=1, lineterm="")
    return ["..." if line.startswith("@@") else line for line in lines]


class _Move(NamedTuple):
    """An item that passed more often, or less, whatever the metric."""

    way: str
    item: str
    before: str
    after: str


def _moves(pair: Pair) -> list[_Move]:
    """The broken items come first."""
    items: dict[str, list[tuple[Outcome, Outcome]]] = {}
    for old, new in zip(pair.scores[0].outcomes, pair.scores[1].outcomes, strict=True):
        items.setdefault(old.item.id, []).append((old, new))
    moves = []
    for item, replies in items.items():
        if gain := sum(new.passed - old.passed for old, new in replies):
            labels = (", ".join(each.label for each in side) for side in zip(*replies, strict=True))
            moves.append(_Move("fixed" if gain > 0 else "broken", item, *labels))
    return sorted(moves)


def _all_moves(found: Comparisons) -> Iterator[tuple[Pair, list[_Move]]]:
    return ((pair, _moves(pair)) for pair in found.pairs if pair.complete)


def _broken_items(found: Comparisons) -> list[Block]:
    lines = [
        f"{found.full_name(pair)} broke {some_of(broken, 1)}."
        for pair, moves in _all_moves(found)
        if (broken := [each.item for each in moves if each.way == "broken"])
    ]
    return _bullets(lines) and [Bullets(lines), Note("--full lists every item fixed or broken.")]


def _every_item(found: Comparisons) -> list[Block]:
    blocks: list[Block] = []
    for pair, moves in _all_moves(found):
        rows = [[one_line(m.item), m.way, m.before, m.after] for m in moves[:_MOST_ITEMS]]
        caption = found.full_name(pair)
        if len(rows) < len(moves):
            caption += f": the first {len(rows)} of {len(moves):,}. The JSON has them all"
        blocks += [Table(["item", "was", "before", "after"], rows, caption, names=4)] * bool(rows)
    return blocks


def _hint(found: Comparisons, show: str) -> str:
    """It picks an item of the pair that lost most."""
    pair, moves = max(_all_moves(found), key=lambda p: (sum(m.way == "broken" for m in p[1]), p[1]))
    models = dict.fromkeys(each.condition.model for each in (pair.before, pair.after))
    return one_line(f"{show} {join([moves[0].item, '-m', ','.join(models)])}")
