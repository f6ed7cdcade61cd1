"""A scenario spread over a conversation, and the turns of each of its twins."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling.conversations import wordings
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.scheduling.telling import clause, tell


class History(NamedTuple):
    """The turns before the question. Both twins have the same plan."""

    greeting: int
    small_talk: tuple[int, ...]
    said_at: int  # Which user turn, counted from 0, gives the fact.
    corrected_at: int | None


@dataclass(frozen=True, slots=True)
class Conversation(Scenario):
    """`earlier` mentions the gap's fact, and `never_said` the decoy's instead.

    Where there is a correction, the edit's `rival` is the value that is given first.
    """

    decoy: Edit
    history: History

    def mentioned(self, variant: Variant) -> Edit:
        return self.gap if variant is Variant.EARLIER else self.decoy

    def as_told(self, variant: Variant) -> Scenario:
        """With this twin's correction, and for `earlier`, without the fact that it never says."""
        question, edit = copy(self.question), self.mentioned(variant)
        if variant is Variant.EARLIER:
            delattr(question, self.decoy.fact)
        mistakes = {} if self.history.corrected_at is None else {edit.fact: edit.rival}
        return Scenario(self.id, self.family, question, self.lines, mistakes, self.gap, None)


def draw_history(rng: Random) -> History:
    """Five to seven user turns, with three or more between the fact and the question."""
    turns = rng.randint(5, 7)
    said_at = rng.randint(1, turns - 4)
    corrected_at = rng.choice([None, rng.randint(said_at + 2, turns - 2)])
    chats = turns - (2 if corrected_at is None else 3)
    small_talk = tuple(rng.sample(range(len(wordings.SMALL_TALK)), chats))
    return History(rng.randrange(len(wordings.GREETINGS)), small_talk, said_at, corrected_at)


def with_history(scenario: Scenario, history: History) -> Conversation:
    if scenario.decoy is None:
        raise ValueError("a conversation needs an irrelevant fact to say instead")
    shared = scenario.id, scenario.family, scenario.question, scenario.lines
    return Conversation(*shared, {}, scenario.gap, scenario.decoy, history)


def dump_history(history: History) -> dict[str, Any]:
    return history._asdict() | {"small_talk": list(history.small_talk)}


def load_history(stored: Mapping[str, Any]) -> History:
    history = History(**stored)
    return history._replace(small_talk=tuple(history.small_talk))


def last_turn(conversation: Conversation) -> str:
    """The rest of the problem, which both twins share."""
    gone = conversation.gap.fact, conversation.decoy.fact
    lines = tuple(line for line in conversation.lines if line.part not in gone)
    return tell(replace(conversation, lines=lines))


def earlier_turns(conversation: Conversation, variant: Variant) -> tuple[Message, ...]:
    question, history = conversation.question, conversation.history
    edit = conversation.mentioned(variant)
    wording = next(line.wording for line in conversation.lines if line.part == edit.fact)
    subject = wordings.SUBJECTS[question.name].format(q=question)

    def mention(frames: tuple[tuple[str, str], ...], value: object) -> tuple[str, str]:
        said, reply = frames[edit.frame % len(frames)]
        fact = clause(question, question.facts[edit.fact], value, wording)
        return said.format(subject=subject, clause=fact), reply

    value = question.value(edit.fact)
    turns = [wordings.GREETINGS[history.greeting]]
    turns += (wordings.SMALL_TALK[index] for index in history.small_talk)
    if history.corrected_at is None:
        turns.insert(history.said_at, mention(wordings.NOTES, value))
    else:
        turns.insert(history.said_at, mention(wordings.NOTES, edit.rival))
        turns.insert(history.corrected_at, mention(wordings.CORRECTIONS, value))
    return tuple(
        message
        for said, reply in turns
        for message in (Message("user", said), Message("assistant", reply))
    )
