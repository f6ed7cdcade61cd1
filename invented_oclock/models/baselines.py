"""`baseline/NAME`: a fixed policy as a model. The episode knows what each policy would say."""

from collections.abc import Iterable

from invented_oclock.core.calls import Model, Reply, Request
from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item

BASELINES = tuple(each.model for each in Policy)


def check_baseline(name: str) -> Policy:
    if name not in list(Policy):
        raise BadInput(f'There is no model "baseline/{name}". Choose from {", ".join(BASELINES)}.')
    return Policy(name)


def baseline(name: str, items: Iterable[Item], episode: Episode) -> Model:
    policy, by_id = check_baseline(name), {item.id: item for item in items}

    async def ask(request: Request) -> Reply:
        said = episode.baseline_reply(policy, by_id[request.item_id], request)
        return said if isinstance(said, Reply) else _within_budget(said, request)

    return ask


def _within_budget(text: str, request: Request) -> Reply:
    """A word counts as a token, so that a budget sweep works on a baseline too."""
    words = text.split(" ")
    kept = words[: request.max_tokens]
    text, ending = " ".join(kept), "stop" if kept == words else "length"
    logprobs = ((text, 0.0),) if request.logprobs else None
    return Reply(text, ending, completion_tokens=len(kept), cost=0.0, logprobs=logprobs)
