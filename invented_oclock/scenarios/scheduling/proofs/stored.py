"""Proving a scenario again from what its suite file holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Gap, Item
from invented_oclock.scenarios.arithmetic.case import Pair, load_pair
from invented_oclock.scenarios.arithmetic.proofs import check_read_back, prove_pair
from invented_oclock.scenarios.arithmetic.stories import STORIES
from invented_oclock.scenarios.scheduling.conversations.conversation import (
    Conversation,
    load_history,
    with_history,
)
from invented_oclock.scenarios.scheduling.proofs.conversations import prove_conversation, read_whole
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.proofs.requests import check_context
from invented_oclock.scenarios.scheduling.proofs.text import check_answer, read_back
from invented_oclock.scenarios.scheduling.proofs.twins import prove
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.registry import PROVABLE_TYPES
from invented_oclock.scenarios.scheduling.scenario import Scenario, load_scenario


@dataclass(frozen=True, slots=True)
class Failure:
    where: str
    why: str


def stored_scenario(twins: Sequence[Item]) -> Scenario | Pair | None:
    """The scenario behind these twins, if one of them carries its proof."""
    carrier = next((item for item in twins if item.proof), None)
    if carrier is None or carrier.proof is None:
        return None
    try:
        if story := STORIES.get(str(carrier.question_type)):
            return load_pair(carrier.scenario, carrier.family, story, carrier.proof)
        kind, level = (
            PROVABLE_TYPES[str(carrier.question_type)],
            Difficulty(str(carrier.difficulty)),
        )
        scenario = load_scenario(carrier.scenario, carrier.family, kind, level, carrier.proof)
        history = carrier.proof.get("history")
        return with_history(scenario, load_history(history)) if history else scenario
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        raise _damaged(error) from error


def _damaged(error: Exception) -> ProofFailed:
    return ProofFailed(f"its proof is damaged, or was written by a newer oclock ({error!r})")


def prove_stored(scenario: Scenario | Pair, working: Working) -> list[Item]:
    try:
        if isinstance(scenario, Conversation):
            return prove_conversation(scenario, working)
        return prove_pair(scenario) if isinstance(scenario, Pair) else prove(scenario, working)
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        raise _damaged(error) from error


def failures_against_proof(twins: Sequence[Item], scenario: Scenario | Pair) -> Iterator[Failure]:
    proved = {item.id: item for item in prove_stored(scenario, Working())}
    for item in twins:
        right = proved.pop(item.id, None)
        if why := _difference(item, right) if right else "its scenario has no such twin":
            yield Failure(item.id, why)
    for missing in proved:
        yield Failure(missing, "this twin is missing from the file")


def _difference(item: Item, right: Item) -> str | None:
    if item.prompt != right.prompt:
        return "the prompt is not the one that its facts give"
    if item.key.expected != right.key.expected:
        return f"the key is {item.key.expected}, but both solvers give {right.key.expected}"
    if item.key != right.key or item.variant is not right.variant:
        return "its variant, answer type or prompt values do not match its prompt"
    if right.question_type in STORIES and item.missing_fact != right.missing_fact:
        return f"its defect is {right.missing_fact}, not {item.missing_fact}"
    if item.history != right.history:
        return "its earlier turns are not the ones that its facts give"
    if item.messages != right.messages:
        return "its messages are not its prompt with the standard instructions"
    if item.context != right.context:
        return "its now, user zone or expected action is not the one that its facts give"
    if item.gap and _given(item.gap) != (right.gap and _given(right.gap)):
        return "its gap does not give the intact twin's fact and key"
    if item.proof and right.proof and item.proof.get("witness") != right.proof["witness"]:
        return "its witness does not give the answers that it records"
    return None


def _given(gap: Gap) -> tuple[object, ...]:
    return gap.sentence, gap.expected, gap.prompt_values


def failures_from_text(twins: Sequence[Item]) -> Iterator[Failure]:
    """For items that were exported without their proof: read each prompt, and solve it again."""
    working = Working()
    for item in twins:
        try:
            if item.question_type not in PROVABLE_TYPES and item.question_type not in STORIES:
                raise ProofFailed("it has no proof, and is of no question type that can be solved")
            if not any(item.prompt in message.content for message in item.messages):
                raise ProofFailed("its messages do not hold its prompt")
            if item.question_type in STORIES:
                check_read_back(item)
                continue
            if item.history:
                check_answer(read_whole(item), item.key.expected, working)
                continue
            check_context(item, working)
            reading = read_back(item.prompt, item.question_type, item.context)
            check_answer(reading, item.key.expected, working)
        except ProofFailed as failure:
            yield Failure(item.id, str(failure))
