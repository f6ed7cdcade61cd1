"""Cuts a prompt into sentences, finds who says each, and takes off the frame around its clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, Parse, Role
from invented_oclock.scenarios.scheduling.readback.nouns import is_noun


class Frame(Enum):
    PLAIN = auto()
    QUESTION = auto()
    FLAG = auto()
    CORRECTION = auto()
    FIRST_SOURCE = auto()
    SECOND_SOURCE = auto()


RIVALS = {
    "One email says that": "Another email, sent at the same time, says that",
    "One copy of the details says that": "The other copy says that",
    "One of my notes says that": "Another says that",
}
FLAGS = (
    "I don't know",
    "I can't find a note of",
    "I haven't been able to confirm",
    "I still have to check",
)
_LEADS = {
    **dict.fromkeys(FLAGS, Frame.FLAG),
    "Sorry, I got that wrong earlier:": Frame.CORRECTION,
    "A correction to what I wrote above:": Frame.CORRECTION,
    "I've just checked and I made a mistake:": Frame.CORRECTION,
    **dict.fromkeys(RIVALS, Frame.FIRST_SOURCE),
    **dict.fromkeys(RIVALS.values(), Frame.SECOND_SOURCE),
}
_LEAD = re.compile(f"({'|'.join(_LEADS)}) ")
_SPEAKER = re.compile(r"([^\W\d_]+): ")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    frame: Frame
    lead: str
    parses: tuple[Parse, ...]


def split(prompt: str) -> Iterator[tuple[str | None, str]]:
    """Each sentence, after its speaker if it stands in a thread."""
    for line in filter(None, prompt.split("\n")):
        label = _SPEAKER.match(line)
        speaker = label[1] if label and is_noun(label[1]) else None
        said = line.removeprefix(f"{speaker}: ") if speaker else line
        for text in said.replace(". ", ".\n").replace("? ", "?\n").split("\n"):
            yield speaker, text


@lru_cache(maxsize=4096)
def analyse(text: str, grammar: Grammar) -> Sentence:
    if not (text[:1].isupper() and text.endswith((".", "?"))):
        raise Unreadable.at(text, "it is not a whole sentence")
    lead = match[1] if (match := _LEAD.match(text)) else ""
    if lead:
        frame, clause = _LEADS[lead], text[len(lead) + 1 : -1]
    else:
        frame = Frame.QUESTION if text.endswith("?") else Frame.PLAIN
        clause = text[:-1] if text.startswith(("I ", "I'")) else text[0].lower() + text[1:-1]
    if lead and text.endswith("?"):
        raise Unreadable.at(text, "a statement ends in a question mark")
    try:
        parses = tuple(parse for parse in grammar.parses(clause) if _fits(frame, parse))
    except ValueError as error:
        raise Unreadable.at(text, str(error)) from None
    return Sentence(text, frame, lead, parses)


def _fits(frame: Frame, parse: Parse) -> bool:
    asks = parse.role is Role.PART and parse.name.startswith("question")
    match frame:
        case Frame.QUESTION:
            return asks
        case Frame.PLAIN:
            return not asks and parse.role is not Role.TOPIC
        case Frame.FLAG:
            return parse.role is Role.TOPIC
        case _:
            return parse.role is Role.FACT and parse.value is not None
