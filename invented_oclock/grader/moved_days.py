"""Whether a later sentence moves a date to a day that it need not spell out: `Monday the 31st`."""

import re
from datetime import date

from invented_oclock.core.items import Key
from invented_oclock.core.patterns import regex
from invented_oclock.grader.clauses import sketch_of
from invented_oclock.grader.dates import WEEKDAY, WEEKDAYS
from invented_oclock.grader.mentions import Mention
from invented_oclock.grader.subjects import asked_by

_A_DAY = regex(
    rf"\b(?:(?:the )?(?P<another>(?:next|following|previous|preceding) (?:\w+ )?(?:day|{WEEKDAY})"
    r"|day (?:after|before))"
    rf"|(?P<weekday>{WEEKDAY})(?:,? (?:the )?(?P<its_day>\d\d?)(?:st|nd|rd|th)?)?"
    r"|the (?P<day>\d\d?)(?:st|nd|rd|th)|the (?:twenty|thirty)[ -][a-z]+)"
    r"(?=(?: (?:morning|afternoon|evening|instead|then|though|it is|at \d[\d: apm]*))*"
    r"(?:\W*$|,| \())"
)
_CLAUSE_START = regex(r"[,;(] ?| - |\b(?:so|and|but|then|therefore,)\b")
_LEADS_TO_IT = regex(r"(?:^|\b(?:on|to|by|until|for|is|be|it|that|\w+[sn]|\w+ed)|'s|:) *$")
_CORRECTS = regex(r"\b(?:real(?:ly)?|actual(?:ly)?|instead|in (?:fact|practice)|effectively)\b")
_ONLY_CARRIES = regex(
    r"\b(?:(?:go|goes|come|move|roll|slip|shift|fall|happen|become|push|bump)(?:e?[sd])?"
    r"|make|taken|back|forward|bank)\b"
)
_NOT_SO = regex(r"(?:\b(?:not|never|would|may|might|from|than|of|skip\w*|i|which|who)\b|n't|\d)")


def moves_the_day(text: str, dates: list[Mention], answer: Mention, key: Key) -> bool:
    """`dates` are the whole dates in the sentence. Only the day that it names last counts."""
    days = [(each.start(), _differs(each, key.expected or "")) for each in _A_DAY.finditer(text)]
    days += ((each.start, not each.restates(answer)) for each in dates)
    start, differs = max(days, default=(0, False))
    lead = _CLAUSE_START.split(text[:start])[-1]
    if not differs or _NOT_SO.search(lead) or not _LEADS_TO_IT.search(lead):
        return False
    if not lead.strip() and text[:start].rstrip(" ,")[-2:] not in ("", "so"):
        return False  # The end of a list.
    asked = asked_by(key.question, key.answer_type)
    said = _ONLY_CARRIES.sub("", sketch_of(_CORRECTS.sub("", lead)))
    return bool(_CORRECTS.search(text)) or asked.may_be_subject_of(said)


def _differs(named: re.Match[str], expected: str) -> bool:
    own = date.fromisoformat(expected[:10])
    number = named["its_day"] or named["day"]
    if number:
        return int(number) != own.day
    weekday = named["weekday"] or (named["another"] or "").rpartition(" ")[2]
    return weekday[:3] != WEEKDAYS[own.weekday()]
