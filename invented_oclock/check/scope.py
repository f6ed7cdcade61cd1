"""Which of the shipped requests a check asks, and what it says of those that it leaves out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from invented_oclock.check.config.settings import Config
from invented_oclock.core.bookings import Ask, Book, BookAllDay, Situation
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Suite
from invented_oclock.core.words import joined, one_line
from invented_oclock.files.validation import nearest
from invented_oclock.runner.selection import select
from invented_oclock.storage.suites import load_suite
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.situations import situation_of
from invented_oclock.tasks.calendar.tools.schemas import likely_ends
from invented_oclock.tasks.calendar.tools.writes import is_write


class LeftOut(StrEnum):
    NO_END = "no_end"
    NO_START = "no_start"
    SKIP_ALL_DAY = "skip_all_day"
    NOT_CHOSEN = "not_chosen"


_WHY = {
    LeftOut.NO_END: 'are in pairs that test an end, and no "end" or "duration" is mapped',
    LeftOut.NO_START: 'are in pairs that need a clock time, and no "start" is mapped',
    LeftOut.SKIP_ALL_DAY: 'are in all-day pairs, and "skip_all_day" is set',
    LeftOut.NOT_CHOSEN: "were not chosen by --limit or --family",
}


@dataclass(frozen=True, slots=True)
class CheckScope:
    write_tools: tuple[str, ...] = ()
    left_out: Mapping[LeftOut, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        names = one_line(", ".join(self.write_tools)) or "none, as no call was named like a write"
        tools = f"Write tool{'s' * (len(self.write_tools) > 1)} judged: {names}."
        return [tools, *self.gaps()]

    def gaps(self) -> list[str]:
        total, shipped = sum(self.left_out.values()), len(calendar_suite().items)
        several = len(self.left_out) > 1
        reasons = "; ".join(
            f"{f'{count:,}' if several else 'they'} {_WHY[why]}"
            for why, count in self.left_out.items()
        )
        left_out = [f"Left out {total:,} of {shipped:,} requests: {reasons}."] if total else []
        return [*left_out, *self.warnings]


def scope_of(config: Config, asked: Collection[str], called: Iterable[str] = ()) -> CheckScope:
    """`asked` holds the ids of requests, and `called` the names of tools."""
    box = config.toolbox
    names = [*(tool["function"]["name"] for tool in box.tools), *called]
    writes = box.write_tools or tuple(dict.fromkeys(filter(is_write, names)))
    return CheckScope(writes, _left_out(config, asked), tuple(_unmapped_ends(box, writes)))


def _left_out(config: Config, asked: Collection[str]) -> dict[LeftOut, int]:
    items = calendar_suite().items
    absent = [item for item in items if item.id not in asked]
    if len(absent) == len(items):  # The requests are the user's own.
        return {}
    unfit = unfit_pairs(config)
    counts = Counter(unfit.get(item.scenario, LeftOut.NOT_CHOSEN) for item in absent)
    return {why: counts[why] for why in LeftOut if counts[why]}


def _unmapped_ends(box: Toolbox, writes: Collection[str]) -> Iterator[str]:
    if box.mapping is None or box.mapping.has_end:
        return
    for tool in box.tools:
        name = tool["function"]["name"]
        if name in writes and (found := list(likely_ends(box.mapping, tool))):
            fields = joined([f'"{path}"' for _, path in found])
            setting, path = found[0]
            yield one_line(
                f'No end is judged, yet "{name}" has {fields}. If that is an event\'s end or '
                f'length, map it: {setting} = "{path}" under [mapping].',
                1000,
            )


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
    """The pairs that this tool cannot be tested on, by scenario, each with the reason."""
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
