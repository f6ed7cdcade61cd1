"""A reply as a JSON object, in both directions, and a whole file of them as results."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from invented_oclock.core.calls import Reply
from invented_oclock.core.dates import DateSpan, read_span, span_of
from invented_oclock.core.endings import failure_in
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import (
    Attempt,
    Condition,
    Place,
    Plan,
    Results,
    Turn,
    count_planned,
)
from invented_oclock.core.sampling import Setting
from invented_oclock.files.fields import as_truth, is_blank, read_count, read_name, shown, wrong
from invented_oclock.files.moments import read_date
from invented_oclock.files.records import read_rows
from invented_oclock.files.rows import Row
from invented_oclock.storage.items import item_fields, read_item
from invented_oclock.storage.transcripts import (
    read_response,
    read_transcript,
    response_fields,
    transcript_fields,
)

_LABELS = ("system_name", "from_file")  # Of a condition. Each is written only where it is set.
_OF_A_CONDITION = (
    *("suite", "suite_hash", "model", "max_tokens", "settings", "reply", "derived_from"),
    *_LABELS,
)
_NOT_OF_AN_ITEM = dict.fromkeys(
    {*_OF_A_CONDITION, *response_fields(Reply(None)), "repeat", "error", "planned", "transcript"}
    | {"selection_hash", "run_date", "label", "behavior", "judge", "why"}
)


def reply_fields(
    condition: Condition, attempt: Attempt, planned: int | None = None
) -> dict[str, Any]:
    """`planned` counts the condition's attempts, so that an unfinished run reads back as one."""
    reply = attempt.reply or Reply(None)
    return item_fields(attempt.item) | {
        "response": reply.text,  # Also below. Here it keeps its place in the line.
        "model": condition.model,
        "max_tokens": condition.max_tokens,
        "repeat": attempt.repeat,
        **response_fields(reply),
        "error": None if attempt.reply else attempt.error or "no reply",
        "suite": condition.suite,
        "suite_hash": condition.suite_hash,
        "settings": dict(condition.settings),
        "derived_from": condition.derived_from,
        **{name: value for name in _LABELS if (value := getattr(condition, name))},
        "planned": planned,
        "transcript": transcript_fields(attempt),
    }


def read_reply(row: Row) -> Reply | None:
    """None for a row that holds a provider's error, whatever else it holds."""
    if _error(row):
        return None
    if "response" not in row.fields:
        raise wrong(row, "response", "the model's reply, or null if it was empty")
    return read_response(row)


def read_budget(row: Row) -> int | None:
    return read_count(row, "max_tokens", least=1)


def read_results(path: Path) -> list[Results]:
    """A condition for each suite, model, budget and settings, in the order first seen."""
    items = _Items()
    groups: dict[tuple[object, ...], _ConditionRows] = {}
    as_spelt: dict[str, _ConditionRows] = {}
    for row in read_rows(path):
        spelt = repr([*map(row.fields.get, _OF_A_CONDITION)])
        if not (group := as_spelt.get(spelt)):
            condition = _condition(row, path)
            group = groups.setdefault(_identity(condition), _ConditionRows(condition))
            as_spelt[spelt] = group
        group.add(row, items.of(row, group.condition.suite_hash))
    if not groups:
        raise no_replies(path)
    return [group.results() for group in groups.values()]


def no_replies(path: Path) -> BadInput:
    return BadInput(f"{path}: there are no replies in it. Give JSON Lines, JSON or CSV.")


@dataclass(slots=True)
class _ConditionRows:
    """One condition's attempts, as they are gathered."""

    condition: Condition
    planned: dict[str | None, int] = field(default_factory=dict)  # By the selection's hash.
    selected: dict[str | None, list[Place]] = field(default_factory=dict)
    attempts: dict[tuple[str, int], Attempt] = field(default_factory=dict)
    unnumbered: set[tuple[str, tuple[str | None, str | None]]] = field(default_factory=set)
    next_repeat: dict[str, int] = field(default_factory=dict)
    judges: set[str] = field(default_factory=set)
    dates: set[str] = field(default_factory=set)

    def add(self, row: Row, item: Item) -> None:
        planned = read_count(row, "planned") or 0
        selection = read_name(row, "selection_hash") if planned else None
        if planned > self.planned.get(selection, -1):
            self.planned[selection] = planned
        if isinstance(judge := row.fields.get("judge"), str) and not is_blank(judge):
            self.judges.add(judge)
        self.dates.add(str(row.fields.get("run_date")))
        reply, repeat = read_reply(row), read_count(row, "repeat")
        if repeat is None:
            repeat = self._number(item, reply)
        if repeat is None:
            return
        self.selected.setdefault(selection, []).append(place := (item.id, repeat))
        earlier = self.attempts.get(place)
        if earlier is None or earlier.reply is None:
            self.attempts[place] = _attempt(row, item, repeat, reply)
        elif reply and _content(reply) != _content(earlier.reply):
            raise row.problem(
                f"an earlier line has a different reply to {shown(item.id)} from the same model, "
                f'budget and settings, also as repeat {repeat}. Give each its own "repeat", '
                "or delete one."
            )

    def _number(self, item: Item, reply: Reply | None) -> int | None:
        """The first free repeat, for a row that names none. None if the row is a duplicate."""
        if reply is None:
            return 1
        if (item.id, _content(reply)) in self.unnumbered:
            return None
        self.unnumbered.add((item.id, _content(reply)))
        repeat = self.next_repeat.get(item.id, 1)
        while (taken := self.attempts.get((item.id, repeat))) and taken.reply:
            if _content(taken.reply) == _content(reply):
                return None
            repeat = self.next_repeat[item.id] = repeat + 1
        return repeat

    def results(self) -> Results:
        attempts = list(self.attempts.values())
        items = tuple({attempt.item.id: attempt.item for attempt in attempts}.values())
        judges, dates = frozenset(self.judges), span_of(map(_dates, self.dates))
        held = {name: set(places) for name, places in self.selected.items()}
        plans = [Plan(max(self.planned[name], len(own)), own, name) for name, own in held.items()]
        return Results(
            self.condition,
            items,
            count_planned(plans),
            attempts.__iter__,
            (),
            judges,
            dates,
            plans=lambda: plans,
        )


def _dates(text: str) -> DateSpan:
    """A spreadsheet spells a single day in its own way. One that could be either day has none."""
    try:
        return DateSpan(day := read_date(text), day)
    except ValueError:
        return read_span(text)


def _attempt(row: Row, item: Item, repeat: int, reply: Reply | None) -> Attempt:
    turns = read_transcript(row)
    if reply is None and not turns and not _stated_error(row):
        turns = (Turn((), read_response(row)),)  # It is not scored, but it was paid for.
    if reply is None or not turns:
        return Attempt(item, repeat, reply, None if reply else _error(row), turns)
    if (turns[-1].reply.text or "").strip() != (reply.text or "").strip():
        raise row.problem('"response" is not the last reply in "transcript". Make them agree.')
    return Attempt(item, repeat, turns[-1].reply, None, turns if turns[1:] else ())


def _content(reply: Reply) -> tuple[str | None, str | None]:
    return reply.text, reply.finish_reason


def _error(row: Row) -> str | None:
    if (error := _stated_error(row)) or row.fields.get("finish_reason", "stop") == "stop":
        return error
    model, reply = read_name(row, "model") or "", read_response(row)
    if not (reply.finish_reason or "response" in row.fields):
        return None
    if not reply.finish_reason and (turns := read_transcript(row)):
        reply = turns[-1].reply  # Only this has the tool calls.
    return failure_in(reply, model, read_budget(row))


def _stated_error(row: Row) -> str | None:
    error = row.fields.get("error")
    if not error or is_blank(error) or as_truth(error) is False:
        return None
    return error if isinstance(error, str) else shown(error)


def _condition(row: Row, path: Path) -> Condition:
    suite = read_name(row, "suite")
    return Condition(
        suite=suite or path.stem,
        suite_hash=read_name(row, "suite_hash") or suite or "",
        model=read_name(row, "model") or "unknown",
        max_tokens=read_budget(row),
        settings=read_settings(row),
        derived_from=read_count(row, "derived_from", least=1),
        **{name: read_name(row, name) for name in _LABELS if name in row.fields},
    )


def _identity(condition: Condition) -> tuple[object, ...]:
    """What `Condition.id` covers, without the cost of a hash for every line."""
    budget = condition.max_tokens, condition.derived_from
    settings = frozenset(condition.settings.items())
    return condition.suite_hash, condition.model, budget, settings, condition.from_file


def read_settings(row: Row) -> dict[str, Setting]:
    settings = row.fields.get("settings")
    reply = row.fields.get("reply")
    asked: dict[str, Setting] = {"reply": str(reply)} if reply in ("json", "free") else {}
    if is_blank(settings):
        return asked
    if not isinstance(settings, dict) or any(isinstance(v, list | dict) for v in settings.values()):
        raise wrong(row, "settings", 'a flat object such as {"temperature": 0.7}')
    return asked | {name: value for name, value in settings.items() if value is not None}


class _Items:
    """Each condition's rows spell the same items out again, and checking one is slow."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], Item] = {}
        self._repeated: dict[tuple[str, str], tuple[dict[str, Any], Item]] = {}

    def of(self, row: Row, suite_hash: str) -> Item:
        fields = row.fields
        spelt = fields | _NOT_OF_AN_ITEM
        place = suite_hash, str(fields.get("id") or (fields.get("scenario"), fields.get("variant")))
        if (known := self._repeated.get(place)) and known[0] == spelt:
            return known[1]
        item = read_item(row)
        if (first := self._first.setdefault((suite_hash, item.id), item)) is not item:
            item = _same_item(row, first, item)
            self._repeated[place] = spelt, item
        return item


def _same_item(row: Row, first: Item, item: Item) -> Item:
    if (first.key.zone is None) != (item.key.zone is None):  # An older export beside a newer one.
        first = replace(first, key=replace(first.key, zone=item.key.zone))
    if (first.scenario, first.variant, first.key) != (item.scenario, item.variant, item.key):
        name = '"id"' if read_name(row, "id") else 'item with no "id"'
        raise row.problem(
            f"an earlier line has the same {name} ({shown(item.id)}) with another scenario, "
            'variant, expected, prompt_values or answer_zone. Give each item its own "id".'
        )
    return first
