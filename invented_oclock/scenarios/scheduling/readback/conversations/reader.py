"""Finds what the earlier turns say of the problem, and reads that together with the last turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from invented_oclock.core.calls import Message
from invented_oclock.scenarios.scheduling.readback.conversations.small_talk import check_small_talk
from invented_oclock.scenarios.scheduling.readback.conversations.subjects import SUBJECTS
from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, Role
from invented_oclock.scenarios.scheduling.readback.ledger import Ledger
from invented_oclock.scenarios.scheduling.readback.reader import Reading, reading_of
from invented_oclock.scenarios.scheduling.readback.registry import GRAMMARS
from invented_oclock.scenarios.scheduling.readback.sentences import Frame, Sentence, analyse, split

_LEADS = {
    "Before I forget, a detail": Frame.PLAIN,
    "Oh, and": Frame.PLAIN,
    "Something to keep in mind": Frame.PLAIN,
    "While I think of it, a note": Frame.PLAIN,
    "A correction to what I told you": Frame.CORRECTION,
    "I've just checked, and I made a mistake": Frame.CORRECTION,
    "Sorry, I got something wrong earlier": Frame.CORRECTION,
}
_MENTION = re.compile(rf"({'|'.join(_LEADS)}) (about [^:]+): (.+)\.")


class _Mention(NamedTuple):
    text: str
    frame: Frame
    subject: str
    clause: str


def read_conversation(history: Sequence[Message], prompt: str, question_type: str) -> Reading:
    """Raises `Unreadable` unless each earlier turn is small talk or a fact of this problem."""
    if question_type not in SUBJECTS:
        raise Unreadable(f'There is no grammar for a conversation about "{question_type}".')
    grammar = _with_subject(question_type)
    mentions = list(_mentions(history))
    problem = [analyse(text, grammar) for _, text in split(prompt)]
    # The opening goes first, since it names the nouns with which a subject has to agree.
    ledger = Ledger(grammar)
    for sentence in (*problem[:1], *_sentences(mentions, grammar), *problem[1:]):
        ledger.enter(None, sentence)
    ledger.close(prompt)
    return reading_of(ledger, grammar)


@cache
def _with_subject(question_type: str) -> Grammar:
    grammar = GRAMMARS[question_type]
    return replace(
        grammar, parts={**grammar.parts, "subject": [f"about {SUBJECTS[question_type]}"]}
    )


def _mentions(history: Sequence[Message]) -> Iterator[_Mention]:
    if [turn.role for turn in history] != ["user", "assistant"] * (len(history) // 2):
        raise Unreadable("The user and the assistant do not take turns.")
    for turn in history:
        if turn.role == "user" and (found := _MENTION.fullmatch(turn.content)):
            yield _Mention(turn.content, _LEADS[found[1]], found[2], found[3])
        else:
            check_small_talk(turn.content)


def _sentences(mentions: Sequence[_Mention], grammar: Grammar) -> Iterator[Sentence]:
    """The subject, which every mention has to share, and then each fact."""
    for mention in mentions[:1]:
        named = (parse for parse in grammar.parses(mention.subject) if parse.name == "subject")
        yield Sentence(mention.text, Frame.PLAIN, "", tuple(named))
    for mention in mentions:
        if mention.subject != mentions[0].subject:
            raise Unreadable.at(mention.text, "it is about something else")
        try:
            facts = [p for p in grammar.parses(mention.clause) if p.role is Role.FACT and p.value]
        except ValueError as error:
            raise Unreadable.at(mention.text, str(error)) from None
        yield Sentence(mention.text, mention.frame, "", tuple(facts))
