"""What a command asks for, checked in full before anything is written or paid for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from invented_oclock import models
from invented_oclock.core.calls import Message, Model, Price, Request
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Suite
from invented_oclock.core.results import Condition, Setting, Turn
from invented_oclock.runner.progress import say
from invented_oclock.storage.runs.reader import RunReader, Selection

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True, slots=True)
class Asking:
    """The flags that can change a reply."""

    budgets: Sequence[int]
    derive: bool = False
    temperature: float | None = None
    reasoning_effort: str | None = None
    system: str | None = None
    api_base: str | None = None
    name: str | None = None
    logprobs: bool = False
    episode: Episode = field(default_factory=Episode)

    def request(self, item: Item, max_tokens: int, repeat: int) -> Request:
        messages = item.messages
        if self.system is not None:
            messages = _with_system(self.system, messages)
        effort, logprobs = self.reasoning_effort, self.logprobs
        plain = Request(messages, max_tokens, self.temperature, effort, repeat, (), logprobs)
        return self.episode.opening(item, plain)


@dataclass(frozen=True, slots=True)
class Limits:
    """The flags that cannot. What is None depends on the model, or has no limit."""

    retries: int
    jobs: int | None = None
    timeout: float | None = None
    max_cost: float | None = None
    price: Price | None = None
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class Target:
    """One model, and its conditions from the smallest budget up."""

    model: str
    api_base: str | None
    conditions: Sequence[Condition]
    price: Price | None
    jobs: int
    timeout: float | None
    opened: Model | None = None  # The caller's own, in place of what `model` names.

    @property
    def asked(self) -> list[Condition]:
        return [each for each in self.conditions if each.derived_from is None]


@dataclass(frozen=True, slots=True)
class Plan:
    targets: Sequence[Target]
    selected: Mapping[int, Item]  # By position in the suite, over all shards.
    share: Mapping[int, Item]  # Those that this command asks.
    repeats: int
    asking: Asking
    limits: Limits
    afresh: bool = False  # Reuse no stored reply, and keep them all.

    @property
    def conditions(self) -> list[Condition]:
        return [condition for target in self.targets for condition in target.conditions]

    def selection(self) -> Selection:
        return Selection(self.share, dict.fromkeys(self.share, self.repeats))


class Job(NamedTuple):
    """An episode to start, or to go on with."""

    position: int
    item: Item
    opening: Request
    turns: tuple[Turn, ...]


class Backlog:
    """The episodes of one condition that have no final reply yet."""

    _NEW, _BEGUN, _FAILED, _REPLIED = range(4)

    def __init__(self, plan: Plan, condition: Condition, stored: RunReader | None) -> None:
        self.condition = condition
        self._plan = plan
        self._reader = stored if plan.asking.episode.most_turns > 1 else None
        self._states = {position: bytearray(plan.repeats) for position in plan.share}
        for position, repeat, _, failed, ends in stored.made(condition) if stored else ():
            states = self._states.get(position)
            if states and repeat <= plan.repeats and states[repeat - 1] != self._REPLIED:
                got = self._REPLIED if ends else self._BEGUN
                states[repeat - 1] = self._FAILED if failed else got
        self.stored = sum(states.count(self._REPLIED) for states in self._states.values())
        self.left = len(plan.share) * plan.repeats - self.stored

    def __iter__(self) -> Iterator[Job]:
        """Earlier errors come last, so that items which always fail cannot block the rest."""
        for wanted in (self._BEGUN, self._NEW, self._FAILED):
            for repeat in range(1, self._plan.repeats + 1):
                for position, states in self._states.items():
                    if states[repeat - 1] == wanted:
                        yield self._job(position, repeat, wanted != self._NEW)

    def _job(self, position: int, repeat: int, begun: bool) -> Job:
        item, budget, reader = self._plan.share[position], self.condition.max_tokens, self._reader
        assert budget is not None
        turns = reader.turns(self.condition, position, repeat) if begun and reader else ()
        return Job(position, item, self._plan.asking.request(item, budget, repeat), turns)


def plan_targets(
    names: Sequence[str], suite: Suite, asking: Asking, limits: Limits
) -> list[Target]:
    if asking.api_base and not any(map(models.uses_endpoint, names)):
        raise BadInput(
            f"--api-base does not apply to {', '.join(names)}. "
            "To reach a server, name its model as -m server/NAME."
        )
    targets = [_target(name, suite, asking, limits) for name in names]
    if limits.price and all(target.price is not limits.price for target in targets):
        raise BadInput("--price is for models whose price is not known, and this run has none.")
    return targets


def own_target(name: str, model: Model, suite: Suite, asking: Asking, limits: Limits) -> Target:
    """A model that the caller has open. `name` is only what the run file calls it."""
    conditions = _conditions(name, suite, asking, None)
    price, timeout = _price(name, limits.price, limits), limits.timeout or DEFAULT_TIMEOUT
    jobs = limits.jobs or models.default_jobs(name)
    return Target(name, None, conditions, price, jobs, timeout, model)


def _target(name: str, suite: Suite, asking: Asking, limits: Limits) -> Target:
    api_base = asking.api_base if models.uses_endpoint(name) else None
    _check(name, api_base, limits.dry_run)
    price = _price(name, models.price_of(name) or limits.price, limits)
    timeout = limits.timeout or (None if models.is_local(name) else DEFAULT_TIMEOUT)
    jobs = limits.jobs or models.default_jobs(name)
    return Target(name, api_base, _conditions(name, suite, asking, api_base), price, jobs, timeout)


def _price(name: str, price: Price | None, limits: Limits) -> Price | None:
    if price is None and limits.max_cost is not None:
        raise BadInput(
            f"--max-cost: the price of {name} is not known. Give it as --price IN,OUT, "
            "in US dollars per million tokens."
        )
    return price


def _conditions(name: str, suite: Suite, asking: Asking, api_base: str | None) -> list[Condition]:
    if asking.derive and asking.episode.most_turns > 1:
        raise BadInput(
            "--derive works on single replies only: under a smaller budget, a conversation would "
            "have gone another way. Leave it out to ask at each budget."
        )
    settings, largest = _settings(asking, api_base), max(asking.budgets)
    sources = {each: largest for each in asking.budgets if asking.derive and each < largest}
    return [
        Condition(suite.name, suite.hash, name, budget, settings, sources.get(budget))
        for budget in sorted(asking.budgets)
    ]


def _check(name: str, api_base: str | None, dry_run: bool) -> None:
    """People ask what a hosted model would cost before they have a key for it."""
    try:
        models.check_model(name, api_base)
    except BadInput as fault:
        if not (dry_run and models.uses_endpoint(name) and models.price_of(name)):
            raise
        say(f"A real run would not start: {fault}")


def _settings(asking: Asking, api_base: str | None) -> dict[str, Setting]:
    settings = {
        "name": asking.name,
        "endpoint": models.public_url(api_base) if api_base and asking.name is None else None,
        "temperature": asking.temperature,
        "reasoning_effort": asking.reasoning_effort,
        "system": asking.system,
        "logprobs": asking.logprobs or None,
        **asking.episode.settings,
    }
    return {name: value for name, value in settings.items() if value is not None}


def _with_system(system: str, messages: tuple[Message, ...]) -> tuple[Message, ...]:
    """Many chat templates refuse a second system message, so an item's own is joined to it."""
    if messages[0].role == "system":
        return (Message("system", f"{system}\n\n{messages[0].content}"), *messages[1:])
    return (Message("system", system), *messages)
