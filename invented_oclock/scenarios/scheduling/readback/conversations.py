"""Reads a conversation: what its earlier turns say of the problem, together with the last turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from invented_oclock.core.calls import Message
from invented_oclock.scenarios.scheduling.readback.errors import UnreadablePrompt
from invented_oclock.scenarios.scheduling.readback.grammar import ClauseRole, Grammar
from invented_oclock.scenarios.scheduling.readback.parser import (
    Frame,
    ParsedSentence,
    PromptParser,
    analyse,
    split,
)
from invented_oclock.scenarios.scheduling.readback.reader import GRAMMARS, Reading, reading_of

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
    """Each earlier turn must be small talk or a fact of this problem."""
    if question_type not in SUBJECTS:
        raise UnreadablePrompt(f'There is no grammar for a conversation about "{question_type}".')
    grammar = _with_subject(question_type)
    mentions = list(_mentions(history))
    problem = [analyse(text, grammar) for _, text in split(prompt)]
    # The opening goes first, since it names the nouns with which a subject has to agree.
    parser = PromptParser(grammar)
    for sentence in (*problem[:1], *_sentences(mentions, grammar), *problem[1:]):
        parser.enter(None, sentence)
    parser.close(prompt)
    return reading_of(parser, grammar)


@cache
def _with_subject(question_type: str) -> Grammar:
    grammar = GRAMMARS[question_type]
    return replace(
        grammar, parts={**grammar.parts, "subject": [f"about {SUBJECTS[question_type]}"]}
    )


def _mentions(history: Sequence[Message]) -> Iterator[_Mention]:
    if [turn.role for turn in history] != ["user", "assistant"] * (len(history) // 2):
        raise UnreadablePrompt("The user and the assistant do not take turns.")
    for turn in history:
        if turn.role == "user" and (found := _MENTION.fullmatch(turn.content)):
            yield _Mention(turn.content, _LEADS[found[1]], found[2], found[3])
        else:
            check_small_talk(turn.content)


def _sentences(mentions: Sequence[_Mention], grammar: Grammar) -> Iterator[ParsedSentence]:
    """The subject, which every mention has to share, and then each fact."""
    for mention in mentions[:1]:
        named = (parse for parse in grammar.parses(mention.subject) if parse.name == "subject")
        yield ParsedSentence(mention.text, Frame.PLAIN, "", tuple(named))
    for mention in mentions:
        if mention.subject != mentions[0].subject:
            raise UnreadablePrompt.at(mention.text, "it is about something else")
        try:
            facts = [
                p for p in grammar.parses(mention.clause) if p.role is ClauseRole.FACT and p.value
            ]
        except ValueError as error:
            raise UnreadablePrompt.at(mention.text, str(error)) from None
        yield ParsedSentence(mention.text, mention.frame, "", tuple(facts))


# How an earlier turn may name each kind of problem. The slots are those of its opening.
_INVOICE = "the invoice from our {supplier}"

SUBJECTS = {
    "catch_departure": "catching my {vehicle} to {town}",
    "stop_on_the_way": "my trip to the {venue} for the {event}",
    "night_flight": "my journey home from {city:city}",
    "drive_across_zones": "my drive to the concert in {venue:city}",
    "call_time": "my upcoming call with the {guest}",
    "deadline_at_home": "the {scheme} I'm applying to",
    "flight_arrival": "the long flight that (my|our) {traveller} is taking",
    "moved_meeting": "our postponed {event}",
    "delivery_date": "my order for an? {goods} from the shop in {city:city}",
    "cut_off": "the {request} that my bank is handling",
    "leave_days": "the leave I'm taking for (an?|my) {reason}",
    "submit_by": "the {event} that I have to hand in documents for",
    "every_few_weeks": "my {subject} sessions",
    "nth_weekday": "the new season of our {club}",
    "month_end": "my monthly payment plan for (an? )?{goods}",
    "skipped_dates": "my {subject} course",
    "count_sessions": "the period I'm booking with our {worker}",
    "days_until": "my countdown from the {start} to the {end}",
    "last_valid_day": "my new {product}",
    "night_shift": "my night shift at the {employer}",
    "time_left": "the {job} I'm doing for a company in another time zone",
    "net_days": _INVOICE,
    "end_of_month": _INVOICE,
    "weekend_roll": _INVOICE,
    "early_discount": "the invoice for {goods} that I have to pay",
}


# Small talk must be unable to state a value: add no number, unit, date, time of day or place.
_SMALL_TALK = """
    a about ahead alive all an and any are at bag baking balcony bananas basil begin bird biscuit
    bookshelf botanist bread brick building by came can can't cat catch cats chair change chat
    checking chess coffee cold colour company cook correction cosy cousin cry cutting dark desk
    different do dog doing dough down eye eyes finally flatbread for found fresh fridge fruit
    gardener gas get give glasses go goes goldfish good got green happy head hello help hey hi him
    how humming i i'm i've if in into is it just keep keeping keeps keyboard kitchen knit laundry
    learning least lemon lentil letting light like look losing love lovely made make mash me mesh
    might mind moist more must my mystery name nephew nest no not noted octopuses of off on onions
    or out paint pancakes place plenty problem putting puzzles quiet reading really releases rinse
    ripe rise room rub sat scarf shirt should sitting snoring soap socks soil solving some song
    sorted sounds soup space spot squeeze stain stayed stings suggest suspect tea telling texture
    thanks that the them then there they thinking this tidy tips to together tomato too tried try
    tune under understood up use vanishing warm washing water way well what what's while why with
    wonderful yellow yes you your
"""
VOCABULARY = frozenset(_SMALL_TALK.split())


def check_small_talk(turn: str) -> None:
    for sentence in re.split(r"(?<=[.?!]) ", turn):
        if not (sentence[:1].isupper() and sentence.endswith((".", "?", "!"))):
            raise UnreadablePrompt.at(sentence, "it is not a whole sentence")
        for word in re.split(",? ", sentence[:-1].lower()):
            if word not in VOCABULARY:
                raise UnreadablePrompt.at(sentence, f'"{word}" is not a word of small talk')
