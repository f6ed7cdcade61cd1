"""From a suite's name and a user's choices to a plan, for the command and the Python API alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from invented_oclock.core.calls import Model
from invented_oclock.core.choices import chosen
from invented_oclock.core.errors import BadInput
from invented_oclock.core.options import Shard
from invented_oclock.runner.loading import load_any_size
from invented_oclock.runner.plan import Asking, Limits, Plan, own_target, plan_targets
from invented_oclock.runner.selection import select
from invented_oclock.tasks.answers.task import Way, episode_for


@dataclass(frozen=True, slots=True)
class Scope:
    """Which items to ask, and how often."""

    suite: str
    families: Sequence[str]
    limit: int | None
    repeats: int
    shard: Shard | None = None


def make_plan(
    models: Sequence[str] | Mapping[str, Model],
    scope: Scope,
    way: Way,
    asking: Asking,
    limits: Limits,
    *,
    suites_temperature: bool,
) -> Plan:
    """`models` are names to open, or models that the caller has open, by name."""
    suite, shard = load_any_size(scope.suite), scope.shard
    families = chosen("--family", scope.families, dict.fromkeys(i.family for i in suite.items))
    selected, share = select(suite.items, families, scope.limit, shard)
    if shard and not share:
        raise BadInput(
            f"--shard {shard.index}/{shard.count} is empty: there are more shards than scenarios."
        )
    if suites_temperature:
        asking = replace(asking, temperature=suite.temperature)
    asking = replace(asking, episode=episode_for(way, selected.values(), scope.suite))
    if isinstance(models, Mapping):
        targets = [own_target(*each, suite, asking, limits) for each in models.items()]
    else:
        targets = plan_targets(models, suite, asking, limits)
    return Plan(targets, selected, share, scope.repeats, asking, limits)
