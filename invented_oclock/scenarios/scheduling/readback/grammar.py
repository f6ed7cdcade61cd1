"""How a question type lists its wordings, and how one clause is matched against them.

A wording is a regular expression for a whole clause, as it would stand in mid-sentence and with
no final stop. It may hold:

- `@`, the fact's value, exact or vague;
- `{shop}`, a story noun, which is the same all through a prompt and differs from other nouns;
- `{office:city}` or `{roll:next|previous}`, a term: one of `kinds.TERMS`, or a choice of words.
  It too is the same all through a prompt, and the answer may use it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import count

from invented_oclock.core.values import Value
from invented_oclock.scenarios.scheduling.readback.facts import StatedFacts
from invented_oclock.scenarios.scheduling.readback.kinds import MONTHS, TERMS, WEEKDAYS, ReadKind

_SLOT = re.compile(r"@|\{(\w+)(?::([^}]+))?\}")


class ClauseRole(Enum):
    FACT = auto()
    TOPIC = auto()
    PART = auto()


class ReadFact:
    """The wordings that state a fact, and the `topic` that follows "I don't know"."""

    def __init__(self, kind: ReadKind, *wordings: str, topic: str | None = None) -> None:
        self.kind = kind
        self.wordings = wordings
        self.topic = topic


@dataclass(frozen=True, slots=True)
class Parse:
    """One way to read a clause. `value` is None if there is none, or it is vague."""

    role: ClauseRole
    name: str
    value: str | None
    nouns: Mapping[str, str]
    terms: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Grammar:
    """One question type.

    Each of `parts` has to be said exactly once: `opening`, `question` and the conventions. A key
    such as `opening+route` lists wordings that say both. `asides` may be left unsaid.
    """

    parts: Mapping[str, list[str]]
    facts: Mapping[str, ReadFact]
    answer: Callable[[StatedFacts], Value]
    asides: list[str] = field(default_factory=list)

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(part for key in self.parts for part in key.split("+"))

    @cached_property
    def _patterns(self) -> list[tuple[ClauseRole, str, re.Pattern[str]]]:
        return list(self._compile())

    def _compile(self) -> Iterator[tuple[ClauseRole, str, re.Pattern[str]]]:
        for name, wordings in {**self.parts, "aside": self.asides}.items():
            if wordings:
                yield ClauseRole.PART, name, compile_wordings(wordings)
        for name, fact in self.facts.items():
            yield ClauseRole.FACT, name, compile_wordings(list(fact.wordings), fact.kind)
            if fact.topic:
                yield ClauseRole.TOPIC, name, compile_wordings([fact.topic])

    def parses(self, clause: str) -> Iterator[Parse]:
        """Every way to read the clause. The nouns of the rest of the prompt choose among them."""
        for role, name, pattern in self._patterns:
            if (match := pattern.fullmatch(clause)) and (found := slots(match)):
                nouns, terms = found
                written = terms.pop("value", None)
                value = written and self.facts[name].kind.spell(written)
                yield Parse(role, name, value, nouns, terms)


def compile_wordings(wordings: list[str], kind: ReadKind | None = None) -> re.Pattern[str]:
    def expand(slot: re.Match[str]) -> str:
        name, term = slot.groups()
        if name is None and kind:
            return f"(?:(?P<value>{kind.exact})|{kind.vague})"
        return f"(?P<{name}>{TERMS.get(term, term)})" if term else f"(?P<noun_{name}>{NOUN})"

    source = _SLOT.sub(expand, "|".join(wordings))
    # A group's name may stand only once in a pattern.
    serial = count()
    return re.compile(re.sub(r"\(\?P<(\w+)>", lambda m: f"(?P<{m[1]}_{next(serial)}>", source))


def slots(match: re.Match[str]) -> tuple[dict[str, str], dict[str, str]] | None:
    """The nouns and the terms, or None if a noun's slot holds something else."""
    nouns: dict[str, str] = {}
    terms: dict[str, str] = {}
    for group, text in match.groupdict().items():
        if text is None:
            continue
        slot = group.rpartition("_")[0]
        if not slot.startswith("noun_"):
            terms[slot] = text
        elif is_noun(text):
            nouns[slot] = text.lower()
        else:
            return None
    return nouns, terms


# A story noun is the grammar's one open slot, so it is kept too narrow to hide a value or a clause.
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)?'?"
NOUN = f"{_WORD}(?: {_WORD}){{0,2}}?"

_CALENDAR_WORDS = """
    minute hour day night week fortnight month year weekend weekday holiday morning afternoon
    evening noon midday midnight today tonight tomorrow yesterday time am pm utc gmt
    daily weekly fortnightly monthly yearly overnight early late earlier later next last previous
    one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty
    fifty sixty ninety hundred half quarter twice second third fourth other
"""
_CLAUSE_WORDS = """
    a an the my our their and or but not no never if unless except only maybe probably about
    at on in to from by for with before after until since is are was were has will which who
"""
_RESERVED = frozenset(
    word.lower().removesuffix("s")
    for word in (*_CALENDAR_WORDS.split(), *_CLAUSE_WORDS.split(), *WEEKDAYS, *MONTHS)
)


@lru_cache(maxsize=1024)
def is_noun(text: str) -> bool:
    words = re.split("[ '-]", text.lower())
    return _RESERVED.isdisjoint(word.removesuffix("s") for word in words)
