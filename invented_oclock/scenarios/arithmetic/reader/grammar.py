"""How a story lists its wordings, and how one sentence is matched against them.

A wording is a regular expression for a whole sentence, with no final stop. It may hold:

- `#`, `#time` or `#date`, the value;
- `{who}`, a person whom the opening names. With anyone else there, the fact is another entity's;
- `<gel pens/qualifier:fountain pens>`, what the story needs and then what else might stand there;
- `{x:...}` and `{y:...}`, words that name the unknowns `x` and `y` of the fact's equation.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count

from invented_oclock.scenarios.scheduling.readback.kinds import DATE, TIME

NAME = "[A-Z][a-z]+"
_VALUES = {"#time": TIME.exact, "#date": DATE.exact, "#": "[1-9][0-9]*"}


class ReadClue:
    """What the `wordings` say, as algebra in which `n` is the value."""

    def __init__(self, means: str | None, *wordings: str) -> None:
        self.means = means
        self.wordings = wordings


@dataclass(frozen=True, slots=True)
class ParsedClue:
    """One sentence. `change` says how it falls short of the fact that the story needs."""

    name: str
    means: str | None
    value: int | None
    change: str | None
    unknowns: Mapping[str, str]
    cast: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Links:
    """Names a line-up's two distances. `anchor` is the first's unknown whose place is given."""

    first: str
    second: str
    anchor: str


@dataclass(frozen=True, eq=False)
class StoryGrammar:
    """One story. An opening may run to several sentences, and `laws` is the algebra it implies."""

    openings: Sequence[str]
    questions: Sequence[str]
    asked: str
    facts: Mapping[str, ReadClue]
    laws: Sequence[str] = ()
    lineup: Links | None = None

    @cached_property
    def opening(self) -> re.Pattern[str]:
        return _compile([rf"{wording}\. " for wording in self.openings])

    @cached_property
    def question(self) -> re.Pattern[str]:
        return _compile([rf"\. {wording}\?\Z" for wording in self.questions])

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {name: _compile(fact.wordings) for name, fact in self.facts.items()}

    def statements(self, clause: str) -> Iterator[ParsedClue]:
        """Every way to read the clause. Raises ValueError for a time or date that is none."""
        for name, pattern in self._patterns.items():
            match = pattern.fullmatch(clause) or pattern.fullmatch(clause[0].lower() + clause[1:])
            if match and len(changes := _changes(match)) <= 1:
                yield ParsedClue(
                    name,
                    self.facts[name].means,
                    _value(match),
                    changes[0] if changes else None,
                    {slot: text for slot in "xy" for text in found(match, slot)},
                    found(match, "who"),
                )


def found(match: re.Match[str], slot: str) -> tuple[str, ...]:
    groups = match.groupdict().items()
    return tuple(text for key, text in groups if text and key.rpartition("_")[0] == slot)


def _changes(match: re.Match[str]) -> list[str]:
    keys = (key for key, text in match.groupdict().items() if text is not None)
    return [key.split("_")[1] for key in keys if key.startswith("change_")]


def _value(match: re.Match[str]) -> int | None:
    for text in found(match, "time"):
        hour, minute = TIME.spell(text).split(":")
        return 60 * int(hour) + int(minute)
    for text in found(match, "date"):
        return date.fromisoformat(DATE.spell(text)).toordinal()
    return next(map(int, found(match, "number")), None)


def _choice(slot: re.Match[str]) -> str:
    needed, *others = slot[1].split("/")
    changed = ("(?P<change_{}>{})".format(*other.split(":", 1)) for other in others)
    return f"(?:{'|'.join([needed, *changed])})"


def _compile(wordings: Sequence[str]) -> re.Pattern[str]:
    source = re.sub(r"<([^<>]+)>", _choice, "|".join(wordings))
    source = re.sub(r"\{(who)\}", rf"(?P<\1>{NAME})", source)
    source = re.sub(r"\{([xy]):([^{}]+)\}", r"(?P<\1>\2)", source)
    source = re.sub(r"#(time|date)?", lambda m: f"(?P<{m[1] or 'number'}>{_VALUES[m[0]]})", source)
    # A group's name may stand only once in a pattern.
    serial = count()
    return re.compile(re.sub(r"\(\?P<(\w+)>", lambda m: f"(?P<{m[1]}_{next(serial)}>", source))
