"""Story nouns: the one open slot of the grammar, kept too narrow to hide a value or a clause."""

import re
from functools import lru_cache

from invented_oclock.scenarios.scheduling.readback.kinds import MONTHS, WEEKDAYS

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
