"""Every source of items."""

from collections.abc import Sequence

from invented_oclock.core.items import Item
from invented_oclock.scenarios.arithmetic.source import ArithmeticSource
from invented_oclock.scenarios.orders.source import OrderSource
from invented_oclock.scenarios.scheduling.source import SchedulingSource
from invented_oclock.scenarios.source import Source

# `generate` draws from the first by default. Twins belong to the last that claims them.
SOURCES: tuple[type[Source], ...] = (SchedulingSource, ArithmeticSource, OrderSource)


def source_of(twins: Sequence[Item], among: Sequence[Source] = ()) -> Source:
    sources = among or [each() for each in SOURCES]
    return next(each for each in reversed(sources) if each.claims(twins))
