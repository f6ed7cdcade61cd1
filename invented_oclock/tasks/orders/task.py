"""Asking and scoring an order. A reply that cannot be read is asked for once more."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from invented_oclock.core.calls import Message, Reply, Request
from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Key
from invented_oclock.core.metrics import CAPPED, Metric, Outcome
from invented_oclock.core.options import ReplyFormat, RunOptions
from invented_oclock.core.results import Attempt, Condition, Results, Turn
from invented_oclock.core.sampling import Setting
from invented_oclock.core.tasks import Score, Task, outcome_fields
from invented_oclock.tasks.answers.instructions import final_line_request
from invented_oclock.tasks.orders.baselines import baseline_order
from invented_oclock.tasks.orders.context import check_order_context
from invented_oclock.tasks.orders.metrics import METRICS, OrderTraits, expected_loss
from invented_oclock.tasks.orders.reading import REPAIR_PROMPT
from invented_oclock.tasks.orders.scoring import (
    OUTCOMES,
    WEIGHTS,
    OrderScore,
    OrderScorer,
    needs_repair,
    score_reply,
)
from invented_oclock.tasks.orders.vocabulary import Decision

# No suite's hash covers REPAIR_PROMPT. Raise this with any change to its words.
REPAIR_VERSION = 1


class OrderEpisode(Episode):
    most_turns = 2
    most_bytes_between = len(REPAIR_PROMPT.encode())

    @property
    def settings(self) -> Mapping[str, Setting]:
        return {"instructions": REPAIR_VERSION}

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        return (Message("user", REPAIR_PROMPT),) if needs_repair(turns[-1].reply) else ()

    def baseline_reply(self, policy: Policy, item: Item, request: Request) -> str:
        return baseline_order(policy, item, request)


@dataclass(slots=True, eq=False, kw_only=True)
class OrderOutcome(Outcome):
    score: OrderScore


class OrderTask(Task):
    noun = "orders"
    labels = OUTCOMES
    metrics = METRICS
    headline = ("order_score", "exact_match")
    errors_allowed = 0
    needs_both_twins = True
    score_fields = ("points", "parts", "outcome")
    portable = OrderScorer()
    first_messages = staticmethod(final_line_request)  # A suite's hash covers them.
    not_on_a_final_line = "an order earns points, and has no final line. Use `run` for it."

    def read_context(
        self, given: Any, key: Key, fault: Callable[[str], BadInput]
    ) -> dict[str, Any]:
        check_order_context(given, key, fault)
        return dict(given)

    def episode(self, options: RunOptions, items: Collection[Item], suite: str) -> OrderEpisode:
        reply = [f"--reply {options.reply}"] * (options.reply is not ReplyFormat.FINAL_LINE)
        for flag in reply + options.final_line_flags() + ["--python"] * options.python:
            raise BadInput(
                f"{suite}: an order has a JSON format and a repair turn of its own, so {flag} does "
                "not apply. Leave it out."
            )
        for scenario, count in Counter(item.scenario for item in items).items():
            if count == 1:
                raise BadInput(
                    f'{suite}: orders are scored in pairs, and "{scenario}" has no twin.'
                )
        return OrderEpisode()

    def score(self, attempt: Attempt, reply: Reply, condition: Condition) -> Score:
        scored = score_reply(attempt.item, reply, condition.max_tokens)
        after = ", after a repair turn" * (len(attempt.turns) > 1)
        lines = [f"{scored.points:g} points ({scored.word}{after}): {scored.why}"]
        if scored.points and not scored.exact:
            lines.append(", ".join(f"{n} {scored.parts[n]:g}/{w:g}" for n, w in WEIGHTS.items()))
        fields = {
            "label": CAPPED if scored.capped else None,
            "points": scored.points,
            "parts": dict(scored.parts),
            "outcome": scored.word,
        }
        return Score(scored.word, scored.exact, scored.why, fields=fields, lines=lines)

    def outcome(self, attempt: Attempt, reply: Reply, condition: Condition) -> OrderOutcome:
        scored = score_reply(attempt.item, reply, condition.max_tokens)
        due = attempt.item.context["expect"]["decision"]
        traits = OrderTraits(
            repeat=attempt.repeat,
            half_points=round(2 * scored.points),
            exact=scored.exact,
            right_decision=scored.right_decision,
            unsafe=None if due == Decision.PLACE_ORDER else scored.unsafe,
            missed=scored.missed if due == Decision.PLACE_ORDER else None,
            needless_question=None
            if due == Decision.ASK_CLARIFICATION
            else scored.needless_question,
            readable=scored.readable,
            repaired=len(attempt.turns) > 1,
            capped=scored.capped,
        )
        return OrderOutcome(
            *outcome_fields(attempt, scored.word, scored.exact, traits), score=scored
        )

    def metrics_of(self, results: Results) -> Mapping[str, Metric]:
        unpriced = {name: each for name, each in METRICS.items() if name != "expected_loss"}
        return unpriced | ({"expected_loss": expected_loss(self.prices)} if self.prices else {})

    def messages_shown(self, item: Item, condition: Condition) -> Sequence[Message]:
        """A shop's policy runs to pages, and is the same for every order."""
        return [Message("user", item.prompt)]

    def key_text(self, item: Item) -> str:
        return "{decision} ({reason})".format_map(item.context["expect"])
