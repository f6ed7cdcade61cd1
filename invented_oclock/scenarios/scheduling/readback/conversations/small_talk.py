"""Small talk: sentences in a vocabulary too poor to give a value, or to change a problem."""

import re

from invented_oclock.scenarios.scheduling.readback.errors import Unreadable

# No number, unit, date, time of day or place may ever join this list.
_WORDS = """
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
VOCABULARY = frozenset(_WORDS.split())


def check_small_talk(turn: str) -> None:
    for sentence in re.split(r"(?<=[.?!]) ", turn):
        if not (sentence[:1].isupper() and sentence.endswith((".", "?", "!"))):
            raise Unreadable.at(sentence, "it is not a whole sentence")
        for word in re.split(",? ", sentence[:-1].lower()):
            if word not in VOCABULARY:
                raise Unreadable.at(sentence, f'"{word}" is not a word of small talk')
