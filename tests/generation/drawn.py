"""One sample of every family, difficulty and variant, shared by the tests here."""

from functools import cache
from itertools import groupby

from invented_oclock.scenarios.scheduling.source import GAPS, SchedulingRecipe


def by_scenario(items):
    return [list(twins) for _, twins in groupby(items, key=lambda item: item.scenario)]


@cache
def sample():
    return by_scenario(SchedulingRecipe(720, seed=7, variants=GAPS).items())
