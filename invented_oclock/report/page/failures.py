"""What the failure browser holds: as many failed replies as fit, each beside its twin."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item
from invented_oclock.core.metrics import Outcome
from invented_oclock.core.results import Attempt, speeches
from invented_oclock.core.words import counted, one_line, printable
from invented_oclock.report.marks import mark_differences
from invented_oclock.report.report import Report
from invented_oclock.report.summary import Summary
from invented_oclock.report.task_report import Fields, TaskReport

MOST_FAILURES = 2000
MOST_BYTES = 12_000_000
_TEXT_IN_ALL, _LEAST_TEXT, _MOST_TEXT, _MOST_PROMPT = 8_000_000, 2000, 40_000, 4000

_Place = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Failures:
    data: str  # JSON that is safe inside a script element.
    count: int
    left_out: str


def collect_failures(report: Report) -> Failures:
    chosen = list(islice(_fairly(report), MOST_FAILURES))
    limit = min(_MOST_TEXT, max(_LEAST_TEXT, _TEXT_IN_ALL // (2 * len(chosen) or 1)))
    cards: dict[Outcome, Fields] = {}
    for part in report.parts:
        for summary in part.in_order:
            if failed := [outcome for owner, outcome in chosen if owner is summary]:
                cards |= _cards(summary, failed, limit, part.halves)
    lines, size = {}, 0
    for _, outcome in chosen:
        line = json.dumps(cards[outcome], ensure_ascii=False).replace("<", "\\u003c")
        if (size := size + len(line.encode())) > MOST_BYTES:
            break
        lines[outcome] = line
    kept = [
        each
        for part in report.parts
        for summary in part.in_order
        for each in _gravest_first(part, filter(lines.__contains__, summary.outcomes))
    ]
    shortened = any(side.get("shortened") for each in kept for side in cards[each]["sides"])
    total = sum(each.scores.failures for each in report.summaries)
    data = "[" + ",\n".join(lines[each] for each in kept) + "]"
    return Failures(data, len(kept), _left_out(len(kept), total, shortened and limit))


def _gravest_first(part: TaskReport, outcomes: Iterable[Outcome]) -> list[Outcome]:
    labels = [*part.gravest_first, *part.task.labels]
    return sorted(outcomes, key=lambda each: labels.index(each.label))


def _left_out(kept: int, total: int, limit: int) -> str:
    notes = []
    if kept < total:
        notes.append(
            f"This page holds {kept:,} of {counted(total, 'failure')} and leaves out "
            f"{total - kept:,}. They are taken in turn from each condition, family, variant and "
            "label, so rare kinds are over-represented. Every table and chart counts all replies."
        )
    if limit:
        notes.append(f"Text longer than {limit:,} characters has its middle left out.")
    return " ".join([*notes, '"oclock show" and "oclock export" have it all.']) if notes else ""


def _fairly(report: Report) -> Iterator[tuple[Summary, Outcome]]:
    """One of each kind from each condition, then a second of each, and so on."""

    def in_turn(summary: Summary) -> Iterator[tuple[Summary, Outcome]]:
        kinds: dict[tuple[str, ...], list[Outcome]] = defaultdict(list)
        for each in summary.outcomes:
            if not each.passed:
                kinds[each.item.family, each.item.variant, each.label].append(each)
        return ((summary, each) for row in zip_longest(*kinds.values()) for each in row if each)

    in_order = (summary for part in report.parts for summary in part.in_order)
    return (each for row in zip_longest(*map(in_turn, in_order)) for each in row if each)


def _cards(
    summary: Summary, failed: list[Outcome], limit: int, halves: tuple[str, str]
) -> dict[Outcome, Fields]:
    scenarios: dict[str, list[Item]] = {each.item.scenario: [] for each in failed}
    for item in summary.results.items:
        if item.scenario in scenarios:
            scenarios[item.scenario].append(item)
    shown = {each: _side_by_side(each.item, scenarios[each.item.scenario]) for each in failed}
    wanted = {(item.id, each.repeat) for each in failed for item in shown[each]}
    # The replies are read a second time, since grading them kept no text.
    attempts = (a for a in summary.results.attempts() if (a.item.id, a.repeat) in wanted)
    replies = {
        (attempt.item.id, attempt.repeat): _reply(attempt, attempt.reply, summary, limit)
        if attempt.reply
        else {"why": f"The call failed: {one_line(attempt.error or '', 300)}"}
        for attempt in islice(attempts, len(wanted))
    }
    return {each: _card(summary, each, shown[each], replies, halves) for each in failed}


def _side_by_side(item: Item, scenario: list[Item]) -> list[Item]:
    """The plain twin on the left, and the one that was changed on the right."""
    others = sorted((each for each in scenario if each.id != item.id), key=lambda each: each.id)
    if plain := [each for each in others if each.variant is item.variant.plain_twin]:
        return [plain[0], item]
    others.sort(key=lambda each: each.key.answerable)
    return [item, *others[:1]] if item.key.answerable else [*others[-1:], item]


def _card(
    summary: Summary,
    outcome: Outcome,
    items: list[Item],
    replies: dict[_Place, Fields],
    halves: tuple[str, str],
) -> Fields:
    prompts = _marked(tuple(_clipped(item.whole_text, _MOST_PROMPT) for item in items))
    sides = [
        {
            "variant": item.variant,
            "prompt": prompt,
            "half": halves[not item.key.answerable].capitalize(),
            "key": one_line(summary.task.key_text(item), 300),
            "missing": None if item.key.answerable else one_line(item.missing_fact or "", 300),
            "failed": item.id == outcome.item.id,
        }
        | replies.get((item.id, outcome.repeat), {"why": "This twin was not asked."})
        for item, prompt in zip(items, prompts, strict=True)
    ]
    return {
        "condition": summary.name,
        "item": one_line(outcome.item.id, 200),
        "repeat": outcome.repeat if summary.repeats > 1 else None,
        "family": one_line(outcome.item.family, 200),
        "variant": outcome.item.variant,
        "label": outcome.label,
        "cause": outcome.explanation and one_line(outcome.explanation.cause, 200),
        "evidence": outcome.item.evidence,
        "derived": summary.derived,
        "sides": sides,
    }


@lru_cache(maxsize=256)
def _marked(prompts: tuple[str, ...]) -> tuple[list[tuple[str, bool]], ...]:
    if len(prompts) == 2 and all(prompts):
        return mark_differences(*prompts)
    return tuple([(prompt, False)] if prompt else [] for prompt in prompts)


def _reply(attempt: Attempt, reply: Reply, summary: Summary, limit: int) -> Fields:
    score = summary.task.score(attempt, reply, summary.condition)
    explanation = score.explanation
    text, reasoning = reply.text or "", reply.reasoning or ""
    if attempt.transcript:
        spoken = speeches((), attempt.turns)
        text, reasoning = "\n\n".join(f"[{who}]\n{words}" for who, words in spoken), ""
    return {
        "label": score.label,
        "why": one_line(score.why, 600),
        "explanation": explanation and one_line(f"{explanation.cause}: {explanation.detail}", 600),
        "text": _clipped(text, limit),
        "reasoning": _clipped(reasoning, limit),
        "shortened": max(len(text), len(reasoning)) > limit,
        "tokens": reply.completion_tokens,
    }


def _clipped(text: str, limit: int) -> str:
    """The end is kept longest, since the final line is there."""
    if len(text) > limit:
        head = limit // 4
        gap = f"\n[… {len(text) - limit:,} characters left out …]\n"
        text = text[:head] + gap + text[head - limit :]
    return printable(text)
