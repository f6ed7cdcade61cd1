"""Which conditions a report is about, and at what prices."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from invented_oclock.core.arguments import models_named
from invented_oclock.core.calls import Price, Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.core.prices import ANY_MODEL, Prices, by_model
from invented_oclock.core.results import Attempt, Results
from invented_oclock.core.words import joined, one_line


def narrowed(
    run: Sequence[Results], models: Sequence[str] = (), budgets: Sequence[int] = ()
) -> list[Results]:
    """Each model and budget that is named must be there, or a gate could pass without it."""
    wanted = models_named("-m", models, [each.condition.model for each in run])
    kept = [each for each in run if not wanted or each.condition.model in wanted]
    if not budgets:
        return kept
    for model in [None, *wanted]:
        found = {e.condition.max_tokens for e in kept if model in (None, e.condition.model)}
        missing = [each for each in budgets if each not in found]
        if missing and (model is None or len(missing) == len(budgets)):
            asked = ", ".join(map(str, sorted(filter(None, found)))) or "not recorded"
            raise BadInput(
                f"--max-tokens: no reply{f' of {model}' if model else ''} has a budget of "
                f"{missing[0]}. The budgets are {asked}."
            )
    return [each for each in kept if each.condition.max_tokens in budgets]


def left_out(run: Sequence[Results], models: Sequence[str], budgets: Sequence[int]) -> list[str]:
    """A sentence for each model that has none of the budgets or, if it is named, lacks any."""
    if not budgets:
        return []
    asked: dict[str, set[int | None]] = {}
    for each in narrowed(run, models):
        asked.setdefault(each.condition.model, set()).add(each.condition.max_tokens)
    lines = []
    for model, own in sorted(asked.items()):
        why = f"it was asked at {_tokens(own)}" if any(own) else "its budget is not recorded"
        if own.isdisjoint(budgets):
            lines.append(f"--max-tokens leaves out {one_line(model)}: {why}.")
        elif models and (lacking := set(budgets) - own):
            lines.append(f"--max-tokens finds no {one_line(model)} at {_tokens(lacking)}: {why}.")
    return lines


def _tokens(budgets: Iterable[int | None]) -> str:
    return f"{joined([f'{each:,}' for each in sorted(filter(None, budgets))])} tokens"


def priced(run: Sequence[Results], prices: Prices) -> list[Results]:
    """A model's own price replaces its stored costs. One that names no model fills in the gaps."""
    named = by_model(prices, [each.condition.model for each in run])
    found = []
    for each in run:
        own = named.get(each.condition.model)
        # No call was made at a derived budget, so it has no cost at any price.
        if (price := own or prices.get(ANY_MODEL)) and not each.condition.derived_from:
            attempts = partial(_attempts, each, price, bool(own))
            found.append(replace(each, attempts=attempts, look_up=None))
        else:
            found.append(each)
    return found


def check_prices_apply(run: Sequence[Results], prices: Prices) -> None:
    """A price that would change no figure is a mistake, and the report would not show it."""
    named = by_model(prices, [each.condition.model for each in run])
    for model in named:
        if not any(map(_has_counts, _replies([e for e in run if e.condition.model == model]))):
            raise BadInput(f"--price: the replies of {model} have no token counts to price.")
    rest = _replies([each for each in run if each.condition.model not in named])
    if ANY_MODEL in prices and not any(each.cost is None and _has_counts(each) for each in rest):
        raise BadInput(
            "--price IN,OUT is for replies that have token counts and no cost, and there are "
            "none. To replace a model's costs, name it: --price MODEL=IN,OUT."
        )


def _replies(run: Sequence[Results]) -> Iterator[Reply]:
    asked = (each for each in run if not each.condition.derived_from)
    return (turn.reply for each in asked for attempt in each.attempts() for turn in attempt.turns)


def _has_counts(reply: Reply) -> bool:
    return reply.prompt_tokens is not None and reply.completion_tokens is not None


def _attempts(results: Results, price: Price, replaces: bool) -> Iterator[Attempt]:
    def with_cost(reply: Reply) -> Reply:
        if reply.cost is not None and not replaces:
            return reply
        cost = price.cost(reply.prompt_tokens or 0, reply.completion_tokens or 0)
        return replace(reply, cost=cost if _has_counts(reply) else None)

    for each in results.attempts():
        turns = tuple(replace(turn, reply=with_cost(turn.reply)) for turn in each.transcript)
        yield replace(each, reply=each.reply and with_cost(each.reply), transcript=turns)
