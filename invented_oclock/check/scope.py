"""What a check judges, and what it leaves out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from invented_oclock.check.config.settings import Config
from invented_oclock.check.requests import LeftOut, calendar_suite, unfit_pairs
from invented_oclock.core.words import joined, one_line
from invented_oclock.tasks.calendar.assistant import Toolbox
from invented_oclock.tasks.calendar.tools.schemas import likely_ends
from invented_oclock.tasks.calendar.tools.writes import is_write

_WHY = {
    LeftOut.NO_END: 'are in pairs that test an end, and no "end" or "duration" is mapped',
    LeftOut.NO_START: 'are in pairs that need a clock time, and no "start" is mapped',
    LeftOut.SKIP_ALL_DAY: 'are in all-day pairs, and "skip_all_day" is set',
    LeftOut.NOT_CHOSEN: "were not chosen by --limit or --family",
}


@dataclass(frozen=True, slots=True)
class Scope:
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


def scope_of(config: Config, asked: Collection[str], called: Iterable[str] = ()) -> Scope:
    """`asked` holds the ids of requests, and `called` the names of tools."""
    box = config.toolbox
    names = [*(tool["function"]["name"] for tool in box.tools), *called]
    writes = box.write_tools or tuple(dict.fromkeys(filter(is_write, names)))
    return Scope(writes, _left_out(config, asked), tuple(_unmapped_ends(box, writes)))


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
