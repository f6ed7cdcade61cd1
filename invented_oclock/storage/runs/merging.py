"""Several run files and reply files, read as one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from invented_oclock.core.behaviors import LABELS, READINGS, RULINGS
from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import Attempt, Results
from invented_oclock.files.output import is_run_file
from invented_oclock.storage.runs.reader import RunReader, Selection
from invented_oclock.tasks.registry import TASKS


@dataclass(frozen=True, slots=True)
class _Part:
    """One file's share of a condition. Only a run file knows what was selected."""

    path: Path
    results: Results
    selection: Selection | None = None

    def planned(self) -> Iterator[tuple[str, int]]:
        if self.selection is None:
            yield from ((each.item.id, each.repeat) for each in self.results.attempts())
            return
        for position, item in self.selection.items.items():
            for repeat in range(1, self.selection.repeats[position] + 1):
                yield item.id, repeat


def read_results(paths: Sequence[Path]) -> list[Results]:
    """Equal conditions merge. Of two attempts at an item, the first with a reply is kept."""
    conditions: dict[str, _Merged] = {}
    for path in dict.fromkeys(paths):
        for part in _parts(path):
            conditions.setdefault(part.results.condition.id, _Merged()).parts.append(part)
    every = [merged.results() for merged in conditions.values()]
    rulings = tuple(filter(_holds_rulings, every))
    return [replace(each, rulings=rulings) for each in every if not _holds_rulings(each)]


def read_replies(paths: Sequence[Path]) -> list[Results]:
    """`read_results`, for a report, which needs at least one condition."""
    if not (results := read_results(paths)):
        raise BadInput(f"{', '.join(map(str, paths))}: there are no replies to report on.")
    return results


def _holds_rulings(results: Results) -> bool:
    return results.condition.suite_hash in (RULINGS, LABELS)


def _parts(path: Path) -> list[_Part]:
    if not is_run_file(path):
        from invented_oclock.storage import replies

        return [_Part(path, results) for results in replies.read_results(path)]
    reader = RunReader(path)
    parts = [_Part(path, reader.results(*pair), pair[1]) for pair in reader.selections()]
    if not parts:
        raise BadInput(f"{path}: the run was stopped before it began, so there is nothing in it.")
    if not (parts := [each for each in parts if each.results.condition.suite_hash != READINGS]):
        raise BadInput(f"{path}: it holds only the rulings of `oclock check --reader`.")
    if runs := [part for part in parts if not _refusal(part)]:
        return runs
    raise BadInput(f"{path}: {str(_refusal(parts[0])).format(path=path)}")


def _refusal(part: _Part) -> str | None:
    return next((TASKS.of(item).not_in_a_run_file for item in part.results.items), None)


class _Merged:
    def __init__(self) -> None:
        self.parts: list[_Part] = []

    def results(self) -> Results:
        every = [part.results for part in self.parts]
        if len(every) == 1:
            return every[0]
        if not every[0].condition.suite_hash:
            self._refuse_clashes()
        items = {item.id: item for results in every for item in results.items}
        known = len({key for part in self.parts for key in part.planned()})
        # An exported shard says how many attempts were planned, though not which.
        planned = max(known, *(results.planned for results in every))
        judges = frozenset(name for results in every for name in results.judged_by)
        return Results(every[0].condition, [*items.values()], planned, self._attempts, (), judges)

    def _refuse_clashes(self) -> None:
        """With no suite hash, equal ids may be two different items, or two unnamed models."""
        keys: dict[str, tuple[Path, object]] = {}
        texts: dict[tuple[str, int], tuple[Path, object]] = {}
        for part in self.parts:
            for each in part.results.attempts():
                item, place = each.item, f'{part.path}: "{each.item.id}"'
                identity = item.scenario, item.variant, item.key
                path, first = keys.setdefault(item.id, (part.path, identity))
                if first != identity:
                    raise BadInput(f'{place} is another item in {path}. Give each its own "id".')
                if each.reply is None:
                    continue
                path, first = texts.setdefault((item.id, each.repeat), (part.path, each.reply.text))
                if first != each.reply.text:
                    raise BadInput(
                        f"{place} has a different reply in {path}, from the same model and budget. "
                        'Give each file\'s replies their own "model" or "repeat".'
                    )

    def _attempts(self) -> Iterator[Attempt]:
        replied: set[tuple[str, int]] = set()
        errors: dict[tuple[str, int], Attempt] = {}
        for part in self.parts:
            for attempt in part.results.attempts():
                key = attempt.item.id, attempt.repeat
                if key in replied:
                    continue
                if attempt.reply is None:
                    errors.setdefault(key, attempt)
                else:
                    replied.add(key)
                    errors.pop(key, None)
                    yield attempt
        yield from errors.values()
