"""Reads a whole prompt with the grammar of its question type."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from invented_oclock.core.values import Value
from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar
from invented_oclock.scenarios.scheduling.readback.ledger import Ledger
from invented_oclock.scenarios.scheduling.readback.registry import FORMS, GRAMMARS
from invented_oclock.scenarios.scheduling.readback.requests.diary import Diary
from invented_oclock.scenarios.scheduling.readback.requests.form import Form
from invented_oclock.scenarios.scheduling.readback.requests.message import Message
from invented_oclock.scenarios.scheduling.readback.requests.spoken import user_clock
from invented_oclock.scenarios.scheduling.readback.sentences import analyse, split
from invented_oclock.scenarios.scheduling.readback.worksheet import Solve, Worksheet


@dataclass(frozen=True, slots=True)
class Reading:
    """What a prompt says.

    `values` holds each fact's standing value, or both sides of a conflict in the prompt's order.
    `corrected` holds superseded values, and `withheld` says "flagged" or "vague".
    """

    values: dict[str, tuple[str, ...]]
    corrected: dict[str, str]
    withheld: dict[str, str]
    _answer: Callable[[Solve], Value] = field(repr=False, compare=False)

    def answer(self, solve: Solve) -> Value:
        """Raises `Undetermined` if a fact that it needs is absent, withheld or in conflict."""
        return self._answer(solve)


def read(prompt: str, question_type: str, context: Mapping[str, Any] | None = None) -> Reading:
    """Raises `Unreadable` unless every sentence is accounted for and every convention stated.

    A calendar request also needs its `context`, with `now` and `user_zone`.
    """
    if question_type in FORMS:
        return _read_request(prompt, FORMS[question_type], *user_clock(context))
    if question_type in GRAMMARS:
        return _read_problem(prompt, GRAMMARS[question_type])
    raise Unreadable(f'There is no grammar for the question type "{question_type}".')


def _read_problem(prompt: str, grammar: Grammar) -> Reading:
    ledger = Ledger(grammar)
    for speaker, text in split(prompt):
        ledger.enter(speaker, analyse(text, grammar))
    ledger.close(prompt)
    return reading_of(ledger, grammar)


def reading_of(ledger: Ledger, grammar: Grammar) -> Reading:
    sheet = partial(Worksheet, ledger.values, ledger.withheld, ledger.terms)
    return Reading(
        ledger.values, ledger.corrected, ledger.withheld, lambda solve: grammar.answer(sheet(solve))
    )


def _read_request(prompt: str, form: Form, now: datetime, zone: str) -> Reading:
    message = Message(form, now)
    for sentence in re.split(r"(?<=[.?]) ", prompt):
        message.enter(sentence)
    message.close(prompt)
    diary = partial(Diary, message.values, message.withheld, {}, now=now, user_zone=zone)
    return Reading(message.values, {}, message.withheld, lambda solve: form.answer(diary(solve)))
