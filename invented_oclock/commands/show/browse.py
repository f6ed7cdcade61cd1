"""Choosing what to show of a suite or a run."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from invented_oclock.commands.show.page import Page
from invented_oclock.commands.show.replies import is_conversation, show_reply
from invented_oclock.commands.show.scenario import key_note, show_proof, show_twins
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import Attempt, Results
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.report.grading import Assessment, assess, word_for
from invented_oclock.storage.replies import refuse_bookings
from invented_oclock.storage.suites import open_suite, suite_path
from invented_oclock.tasks.free.judges import Panel

ERROR = "error"


def suite_items(name_or_path: str | Path) -> Iterator[Item]:
    return open_suite(suite_path(str(name_or_path)))[1]


def twins_of(name: str, items: Iterable[Item], source: str) -> list[Item]:
    """The twins of an item or a scenario."""
    every = {item.id: item for item in items}
    scenario = every[name].scenario if name in every else name
    twins = [item for item in every.values() if item.scenario == scenario]
    if not twins:
        near = get_close_matches(name, every, 1) or list(every)[:1]
        raise BadInput(f'{source}: there is no item or scenario "{name}". Try {"".join(near)}.')
    return twins


def show_suite(items: Sequence[Item], name: str | None, source: str) -> None:
    page = Page()
    if name is not None:
        twins = twins_of(name, items, source)
        show_twins(page, twins)
        show_proof(page, twins)
        return
    for item in items:
        page.heading(item.id, key_note(item))
        page.block(item.whole_text)


def show_run(
    run: Sequence[Results],
    items: Sequence[Item],
    name: str | None,
    labels: Collection[str],
    source: str,
) -> int:
    """Returns how many replies were shown."""
    page, shown = Page(), 0
    if name is not None:
        items = twins_of(name, items, source)
    refuse_bookings(source, (item.key for item in items))
    wanted = {item.id for item in items}
    suite, panel = None, Panel(run[0].rulings if run else ())
    for results in run:
        replies = list(_graded(results, wanted, labels, panel))
        if name is not None and suite != results.condition.suite_hash:
            suite = results.condition.suite_hash
            _show_scenario(page, results, wanted)
        for attempt, verdict in replies:
            if name is None:
                page.heading(attempt.item.id, key_note(attempt.item))
                if not is_conversation(attempt):
                    page.block(attempt.item.whole_text)
            show_reply(page, results.condition, attempt, verdict)
        shown += len(replies)
    return shown


def _show_scenario(page: Page, results: Results, wanted: Collection[str]) -> None:
    """A run file keeps no proofs, but a shipped suite's are at hand."""
    twins = [item for item in results.items if item.id in wanted]
    if not twins:
        return
    show_twins(page, twins)
    shipped = (name for name, each in SHIPPED.items() if each.hash == results.condition.suite_hash)
    if name := next(shipped, None):
        twins = [item for item in suite_items(name) if item.scenario == twins[0].scenario]
    show_proof(page, twins)


def _graded(
    results: Results, wanted: Collection[str], labels: Collection[str], panel: Panel
) -> Iterator[tuple[Attempt, Assessment | None]]:
    for attempt in results.attempts():
        if attempt.item.id in wanted:
            found = assess(attempt, results.condition, panel)
            if not labels or (word_for(found) if found else ERROR) in labels:
                yield attempt, found
