"""Which of the shipped requests a check puts to an assistant."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from invented_oclock.check.config.settings import Config
from invented_oclock.check.config.table import nearest
from invented_oclock.core.bookings import Ask, Book, BookAllDay, Situation
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Suite
from invented_oclock.runner.selection import select
from invented_oclock.storage.suites import load_suite
from invented_oclock.tasks.calendar.situations import situation_of


class LeftOut(StrEnum):
    NO_END = "no_end"
    NO_START = "no_start"
    SKIP_ALL_DAY = "skip_all_day"
    NOT_CHOSEN = "not_chosen"


@cache
def calendar_suite() -> Suite:
    return load_suite("calendar-v1")


def families() -> list[str]:
    return list(dict.fromkeys(item.family for item in calendar_suite().items))


def chosen_requests(config: Config) -> Mapping[int, Item]:
    """By position in the suite. A pair that the tool could not express is left out whole."""
    for name in set(config.options.families).difference(families()):
        raise BadInput(f'there is no family "{name}". {nearest(name, families())}')
    items = calendar_suite().items
    unfit = unfit_pairs(config)
    places = [at for at, item in enumerate(items) if item.scenario not in unfit]
    selected, _ = select(
        [items[at] for at in places], config.options.families, config.options.limit, None
    )
    if not selected:
        raise BadInput("none of the chosen requests fits this tool. Choose more families.")
    return {places[at]: item for at, item in selected.items()}


def unfit_pairs(config: Config) -> dict[str, LeftOut]:
    """By scenario."""
    items = calendar_suite().items
    return {item.scenario: why for item in items if (why := _misfit(situation_of(item), config))}


def _misfit(situation: Situation, config: Config) -> LeftOut | None:
    mapping = config.toolbox.mapping
    match situation.expect:
        case BookAllDay() if config.skip_all_day:
            return LeftOut.SKIP_ALL_DAY
        case Book() if mapping and not (mapping.start or mapping.ics):
            return LeftOut.NO_START
        case Ask(start=start) if start and mapping and not mapping.has_end:
            return LeftOut.NO_END  # The missing fact is one that it does not need.
    return None
