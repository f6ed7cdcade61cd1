"""How a type of request lists its wordings, and how a request is read into an event.

A wording is a regular expression for a whole sentence, less its final stop or question mark. It
may hold `<start>`, the value of that fact, and the nouns and terms of `readback.grammar`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.errors import UnreadablePrompt
from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.grammar import compile_wordings, slots
from invented_oclock.scenarios.scheduling.readback.parser import FLAGS
from invented_oclock.scenarios.scheduling.readback.requests.spoken import Spoken
from invented_oclock.solvers.problems import Arrive


@dataclass(frozen=True, slots=True)
class RequestFacts(StatedFacts):
    now: datetime
    user_zone: str

    def day_ahead(self) -> date:
        return self.now.date() + timedelta(self.number("ahead"))

    def days_after(self, day: str, days: str) -> date:
        return self.day(day) + timedelta(self.number(days))

    def lasting(self, start: datetime, length: str = "length") -> Booking:
        problem = Arrive(start, self.user_zone, self.number(length), self.user_zone)
        return self.timed(start, self.solve(datetime, problem))

    def until_end(self, day: date) -> Booking:
        return self.timed(self.at(day, "start"), self.at(day, "end"))

    def timed(self, start: datetime, end: datetime) -> Booking:
        return _sensible(self.now < start < end, Booking(start, end))

    def all_day(self, first: date, last: date | None = None) -> Booking:
        last = last or first
        return _sensible(self.now.date() <= first <= last, Booking(first, last))


def _sensible(in_order: bool, booking: Booking) -> Booking:
    """Anyone would query such an event, so a request for it is not a complete one."""
    if not in_order:
        raise UnreadablePrompt(
            f"The event from {booking.start} to {booking.end} is past or backwards."
        )
    return booking


DETAIL = "detail"
_FACT = re.compile(r"<(\w+)>")


@dataclass(frozen=True, slots=True)
class Match:
    """One way to read a sentence. `flagged` names a fact that the user says they lack."""

    parts: tuple[str, ...]
    flagged: str | None
    facts: Mapping[str, str]
    names: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Form:
    """One type of request.

    Each part is said exactly once: the `subject`, the `order` to book it, and any convention. A key
    such as `subject+order` lists wordings that say both. Those under `detail` may be left unsaid.
    `topics` are what follows "I don't know".
    """

    facts: Mapping[str, Spoken]
    wordings: Mapping[str, list[str]]
    answer: Callable[[RequestFacts], Booking]
    topics: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(part for key in self.wordings for part in key.split("+")) - {DETAIL}

    @cached_property
    def _patterns(self) -> list[tuple[tuple[str, ...], str | None, re.Pattern[str]]]:
        said = [
            (tuple(part for part in key.split("+") if part != DETAIL), None, self._compile(wording))
            for key, wordings in self.wordings.items()
            for wording in wordings
        ]
        lead = "|".join(FLAGS)
        flags = [((), name, self._compile(f"(?:{lead}) {it}")) for name, it in self.topics.items()]
        return [*said, *flags]

    def _compile(self, wording: str) -> re.Pattern[str]:
        source = _FACT.sub(lambda m: f"(?P<fact_{m[1]}>{self.facts[m[1]].pattern})", wording)
        stop = r"\?" if wording.startswith("Can you") else r"\."
        return compile_wordings([source + stop])

    def matches(self, sentence: str) -> Iterator[Match]:
        for parts, flagged, pattern in self._patterns:
            if (match := pattern.fullmatch(sentence)) and (found := slots(match)):
                nouns, terms = found
                facts = {
                    name: terms.pop(f"fact_{name}")
                    for name in self.facts
                    if f"fact_{name}" in terms
                }
                yield Match(parts, flagged, facts, {**nouns, **terms})


class RequestParser:
    """Takes a request's sentences in order, and collects the facts that they state."""

    def __init__(self, form: Form, now: datetime) -> None:
        self.values: dict[str, tuple[str, ...]] = {}
        self.withheld: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self._form = form
        self._now = now
        self._parts: set[str] = set()

    def enter(self, sentence: str) -> None:
        try:
            match = self._choose(sentence)
            self._enter_parts(match)
            self._enter_facts(match)
        except ValueError as error:
            raise UnreadablePrompt.at(sentence, str(error)) from None
        self.names.update(match.names)

    def close(self, prompt: str) -> None:
        if missing := self._form.required - self._parts:
            raise UnreadablePrompt.at(prompt, f"it does not state its {', '.join(sorted(missing))}")

    def _choose(self, sentence: str) -> Match:
        matches = list(self._form.matches(sentence))
        if not matches:
            raise ValueError("no wording of this question type matches all of it")
        fitting = [
            match
            for match in matches
            if all(self.names.get(slot, name) == name for slot, name in match.names.items())
        ]
        if not fitting:
            raise ValueError("it disagrees with the earlier sentences about who or what is meant")
        if len(fitting) > 1:
            raise ValueError("it can be read in two ways")
        return fitting[0]

    def _enter_parts(self, match: Match) -> None:
        if repeated := self._parts.intersection(match.parts):
            raise ValueError(f"the request already has its {min(repeated)}")
        self._parts.update(match.parts)
        if "subject" not in self._parts:
            raise ValueError("the request has not yet said what it is about")

    def _enter_facts(self, match: Match) -> None:
        for name in (*match.facts, match.flagged):
            if name in self.values or name in self.withheld:
                raise ValueError(f"{name} is stated twice")
        for name, text in match.facts.items():
            self.values[name] = (self._form.facts[name].spell(text, self._now),)
        if match.flagged:
            self.withheld[match.flagged] = "flagged"
