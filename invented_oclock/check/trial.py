"""Before any call is paid for: could an assistant that knows every answer pass this config?"""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace

from invented_oclock.check.baseline import Baseline
from invented_oclock.check.config.settings import Config
from invented_oclock.check.gate import apply_gate
from invented_oclock.check.outcomes import RequestResult, judged
from invented_oclock.core.calls import Request
from invented_oclock.core.episodes import Policy
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.results import Turn
from invented_oclock.core.words import one_line
from invented_oclock.tasks.calendar.baselines import baseline_turn
from invented_oclock.tasks.calendar.bookings import BookAllDay
from invented_oclock.tasks.calendar.tools.toolbox import Toolbox


def try_the_oracle(config: Config, items: Collection[Item], baseline: Baseline | None) -> None:
    """Raises `BadInput` if what the oracle cannot write is enough to fail the gate."""
    if config.task.assistant.served or config.task.assistant.in_worlds:
        return  # There is no mapping, or what the oracle cannot write is left out.
    # A canned result, such as a refusal of every write, tests the assistant and not the mapping.
    box = replace(config.toolbox, scripted=True, results={})
    box = config.toolbox if box == config.toolbox else box  # Which remembers what it has read.
    outcomes = [_oracles_outcome(config, box, item) for item in items if item.key.answerable]
    _warn_of_idle_tables(config, box, [item for item in items if item.key.answerable])
    failed = [each for each in outcomes if each.finding and not each.finding.passed]
    if not failed:
        return
    outcomes += [_oracles_outcome(config, box, item) for item in items if not item.key.answerable]
    if all(rule.passed for rule in apply_gate(outcomes, config.gate, baseline)):
        return
    first, finding = failed[0], failed[0].finding
    assert finding
    calls = ", ".join(f"{call.name} {call.arguments}" for call in first.conversation.calls)
    advice = "Check the mapping against the tool's schema."
    if all(isinstance(each.situation.expect, BookAllDay) for each in failed):
        advice = 'If the tool cannot write all-day events, set "skip_all_day".'
    raise BadInput(
        f"no assistant could pass with this config, so nothing was asked. The oracle, which knows "
        f"every answer, fails {len(failed):,} of {len(outcomes):,} requests. For {first.id} "
        f"({finding.right}) it calls {one_line(calls, 500)}, which is {finding.verdict}: "
        f"{one_line(finding.written, 500).rstrip('.')}. {advice}"
    )


def _warn_of_idle_tables(config: Config, box: Toolbox, items: Sequence[Item]) -> None:
    """The oracle gets by with one tool that works, while an assistant may pick another."""
    for name, mapping in box.creators if len(box.creators) > 1 else ():
        alone = replace(box, own={name: (mapping,)}, mapping=None, write_tools=())
        findings = (_oracles_outcome(config, alone, item).finding for item in items)
        if name in box.own and not any(each and each.passed for each in findings):
            said = f'The oracle can book no request with "{name}". Check its mapping.'
            print(one_line(said, 1000), file=sys.stderr)


def _oracles_outcome(config: Config, box: Toolbox, item: Item) -> RequestResult:
    situation = config.task.situation(item)
    context = {"now": situation.now.astimezone(situation.user)}
    request = Request(item.messages, 1, context=context)
    reply = baseline_turn(Policy.ORACLE, situation, request, box, config.task.oracles_calls)
    asked = RequestResult(item.id, item.scenario, 1, situation)
    return judged(asked, [Turn((), reply)], config.task, box)
