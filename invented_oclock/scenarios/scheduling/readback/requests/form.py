"""How a type of request lists its wordings.

A wording is a regular expression for a whole sentence, less its final stop or question mark. It
may hold `<start>`, the value of that fact, and the nouns and terms of `readback.grammar`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.grammar import compile_wordings, slots
from invented_oclock.scenarios.scheduling.readback.requests.diary import Diary
from invented_oclock.scenarios.scheduling.readback.requests.spoken import Spoken
from invented_oclock.scenarios.scheduling.readback.sentences import FLAGS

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
    answer: Callable[[Diary], Booking]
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
