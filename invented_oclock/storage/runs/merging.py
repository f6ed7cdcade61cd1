"""Several run files and reply files, read as one.

Shards and copies of one run combine. Two runs of one condition are kept apart, and named.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from pathlib import Path

from invented_oclock.core.behaviors import LABELS, READINGS, RULINGS
from invented_oclock.core.dates import span_of
from invented_oclock.core.errors import BadInput
from invented_oclock.core.results import (
    Attempt,
    Place,
    Plan,
    Results,
    count_planned,
    unfinished_selections,
)
from invented_oclock.files.output import is_run_file
from invented_oclock.storage.runs.kinship import Calls, Kinship, calls_of, kinship
from invented_oclock.storage.runs.reader import RunReader, warn_once
from invented_oclock.storage.runs.rows import asked_condition
from invented_oclock.tasks.registry import TASKS


@dataclass(frozen=True, slots=True, eq=False)
class _Part:
    """One file's share of a condition."""

    path: Path
    results: Results
    is_run_file: bool = False


def read_results(paths: Sequence[Path]) -> list[Results]:
    """The order of `paths` decides the order of the results, and nothing else."""
    parts = [part for path in dict.fromkeys(paths) for part in _parts(path)]
    judged = sorted((part for part in parts if _holds_rulings(part.results)), key=_place)
    rulings = tuple(map(_combined, _by_condition(judged)))
    asked = _by_condition(part for part in parts if not _holds_rulings(part.results))
    stored = {(part.path, part.results.condition.id): part.results for part in parts}
    return [replace(run, rulings=rulings) for alike in asked for run in _runs(alike, stored)]


def with_the_same_judges(run: Sequence[Results]) -> list[Results]:
    """For runs that were read apart: each gets the rulings of all, so that their scores compare."""
    stored = {id(ruled): ruled for each in run for ruled in each.rulings}.values()
    rulings = tuple(map(_combined, _by_condition(_Part(Path(), each) for each in stored)))
    return [replace(each, rulings=rulings) for each in run]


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
    parts = [_Part(path, reader.results(*pair), is_run_file=True) for pair in reader.selections()]
    if not parts:
        raise BadInput(f"{path}: the run was stopped before it began, so there is nothing in it.")
    if not (parts := [each for each in parts if each.results.condition.suite_hash != READINGS]):
        raise BadInput(f"{path}: it holds only the rulings of `oclock check --reader`.")
    if runs := [part for part in parts if not _refusal(part)]:
        return runs
    raise BadInput(f"{path}: {str(_refusal(parts[0])).format(path=path)}")


def _refusal(part: _Part) -> str | None:
    return next((TASKS.of(item).not_in_a_run_file for item in part.results.items), None)


def _place(part: _Part) -> tuple[bool, Path]:
    """An order of our own. A run file comes first, since it keeps more of a reply."""
    return not part.is_run_file, part.path.absolute()


def _by_condition(parts: Iterable[_Part]) -> Iterable[list[_Part]]:
    alike: dict[str, list[_Part]] = {}
    for part in parts:
        alike.setdefault(part.results.condition.stored_id, []).append(part)
    return alike.values()


def _runs(parts: list[_Part], stored: dict[tuple[Path, str], Results]) -> list[Results]:
    """One condition's parts as one run, or else as several that are named by their files."""
    if len(parts) == 1:
        return [_combined(parts)]
    ordered = sorted(parts, key=_place)
    if not parts[0].results.condition.suite_hash:
        _refuse_different_items(ordered)
    calls = {
        part: calls_of(
            part.results, stored.get((part.path, asked_condition(part.results.condition).id))
        )
        for part in ordered
    }
    failed = [part for part in ordered if _is_masked(part, calls)]
    groups = _keep_apart({part: own for part, own in calls.items() if part not in failed})
    for group in groups:
        _tell_of_doubt(group, calls)
        if group[1:]:
            _tell_of_plans(group)
    groups += [[part] for part in failed]
    if len(groups) == 1:
        return [_combined(ordered)]
    folder = os.path.commonpath([part.path.absolute().parent for part in parts])
    runs = {_name(group, folder): group for group in groups}
    if len(runs) < len(groups):  # Exports of other weeks' files, which had the same names.
        runs = {f"{_name(each, folder)} in {_file(each[0], folder)}": each for each in groups}
    given = sorted(runs, key=lambda name: parts.index(runs[name][0]))
    return [_combined(runs[name], name) for name in given]


def _is_masked(part: _Part, calls: dict[_Part, Calls]) -> bool:
    """Whether another file's replies could stand in for those of a run that got none."""
    if calls[part].replies:
        return False
    places = {place for plan in part.results.plans() for place in plan.places}
    others = [each.replies.keys() for each in calls.values() if each.replies]
    return any(len(places) < part.results.planned or places & replied for replied in others)


def _keep_apart(calls: dict[_Part, Calls]) -> list[list[_Part]]:
    """Nothing in a shard says which run it belongs to, so only those of one folder combine.

    A copy joins the run that holds all of its replies.
    """

    def are_one(parts: Iterable[_Part]) -> bool:
        pairs = combinations(parts, 2)
        return all(kinship(calls[a], calls[b]) is not Kinship.TWO_RUNS for a, b in pairs)

    def replied(parts: list[_Part]) -> set[Place]:
        return {place for part in parts for place in calls[part].replies}

    if are_one(calls):
        return [list(calls)]
    units: list[list[_Part]] = []
    folder_of = {part: part.path.absolute().parent for part in calls}
    for folder in dict.fromkeys(folder_of.values()):
        inside = [part for part in calls if folder_of[part] == folder]
        units += [inside] if are_one(inside) else [[part] for part in inside]
    runs: list[list[_Part]] = []
    for unit in sorted(units, key=lambda each: -len(replied(each))):
        holders = (run for run in runs if are_one(run + unit) and replied(unit) <= replied(run))
        if run := next(holders, None):
            run += unit
        else:
            runs.append(unit)
    return runs


def _tell_of_doubt(run: list[_Part], calls: dict[_Part, Calls]) -> None:
    for first, second in combinations(run, 2):
        if kinship(calls[first], calls[second]) is Kinship.UNKNOWN:
            warn_once(
                first.path,
                f"{first.path} and {second.path} are read as one run, though they hold no timings "
                "that show it. If they are two runs, report on each alone.",
            )


def _name(run: list[_Part], folder: str) -> str:
    """A run that was kept apart before it was exported keeps that name."""
    names = {part.results.condition.from_file or _file(part, folder): None for part in run}
    return next(iter(names)) + f" +{len(names) - 1}" * (len(names) > 1)


def _file(part: _Part, folder: str) -> str:
    return part.path.absolute().relative_to(folder).as_posix()


def _refuse_different_items(parts: list[_Part]) -> None:
    """With no suite hash, equal ids may be two different items."""
    seen: dict[str, tuple[Path, object]] = {}
    for part in parts:
        for item in part.results.items:
            identity = item.scenario, item.variant, item.key
            path, first = seen.setdefault(item.id, (part.path, identity))
            if first != identity:
                raise BadInput(
                    f'{part.path}: "{item.id}" is another item in {path}. Give each its own "id".'
                )


def _combined(parts: list[_Part], from_file: str | None = None) -> Results:
    every = [part.results for part in parts]
    named = next((each for each in every if each.condition.system_name), every[0])
    condition = replace(named.condition, from_file=from_file)
    if len(every) == 1:
        return replace(named, condition=condition)
    items = {item.id: item for results in every for item in results.items}
    judges = frozenset(name for results in every for name in results.judged_by)
    attempts, dates = partial(_attempts, every), span_of(each.dates for each in every)
    plans = partial(_plans, parts)
    planned = count_planned(plans())
    return Results(condition, [*items.values()], planned, attempts, (), judges, dates, None, plans)


def _tell_of_plans(parts: list[_Part]) -> None:
    """Names each unfinished export that the other files cannot be shown to finish."""
    own = {part: part.results.plans() for part in parts if not part.is_run_file}
    short = [
        (part.path, plan) for part, plans in own.items() for plan in plans if not plan.is_whole
    ]
    every = _plans(parts) if short else []
    lacking = unfinished_selections(every)
    for path, plan in short:
        if not plan.selection_hash and not any(
            plan.places <= e.places for e in every if e.is_whole
        ):
            warn_once(
                path,
                f"{path} is an unfinished export that does not say which items were selected, so "
                "it is taken for a shard. To rule out another selection, export its run again.",
            )
        elif plan.selection_hash in lacking and len({each.selection_hash for each in every}) > 1:
            warn_once(
                path,
                f"{path} is an unfinished export, and files of another selection cannot finish "
                "it. Add its other shards, or leave it out if its run has gone on since.",
            )


def _plans(parts: list[_Part]) -> list[Plan]:
    return [plan for part in parts for plan in part.results.plans()]


def _attempts(parts: list[Results]) -> Iterator[Attempt]:
    """Of two attempts at an item, the first with a reply is kept."""
    replied: set[tuple[str, int]] = set()
    errors: dict[tuple[str, int], Attempt] = {}
    for part in parts:
        for attempt in part.attempts():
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
