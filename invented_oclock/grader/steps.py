"""Whether a reply says that its value comes before a step of the working: `before the break`.

The question and the reply are both read as sketches, which `clauses` explains.
"""

from invented_oclock.core.patterns import regex
from invented_oclock.grader.vocabulary import stem

_A_STEP = (
    r"(?:deduct|subtract|adjust|conver[st]|remov|reduc)\w*|add(?:ed|ing)|applied|applying|counted"
    r"|(?:tak|com)\w+ (?:\w+ )?(?:off|out)(?! (?:at|on|from)\b)(?<!take off)|rule"
)
_A_TERM = r"(?:break|discount|shipping|freight|tax|vat|fee|charge|deposit)(?:e?s)?|lunch"
_BEFORE = r"\b(before|prior(?= to)|ahead(?= of)|until)\b"
_IN_CLAUSE = r"(?: (?![AV]\b|after\b|with\b|including\b)[\w']+){0,6}?"
_BEFORE_A_STEP = regex(rf"{_BEFORE}{_IN_CLAUSE} ({_A_STEP})\b")
_BEFORE_A_TERM = regex(
    rf"{_BEFORE}(?:{_IN_CLAUSE}| the V) ({_A_TERM})\b"
    r"(?! (?:deadline|window|period|date|ends|expir))"
)
_STILL_TO_DO = regex(
    r"\b(?:(?:yet|still) to be \w+ed|from which\b.* (?:deduct|subtract|taken)\w*"
    r"|comes? off (?:that|this|it)|still in(?= [,.)]|$))\b"
)
_WITH_THE_BREAK = regex(
    r"\b(?:including(?: \w+){0,3} breaks?(?! (?:deduct|adjust))|breaks? (?:is )?included)\b"
)
_OF_ANOTHER = regex(r"\b(?:V|discount) (?:(?!A )\w+ ){0,4}$|\bN (?:(?!A )\w+ ){1,2}$")
_NAMES_ANOTHER = regex(r"[^,;:().A]*\b(?:is|was|of) [VN]\b")


def step_left(question: str, sketched: str, is_amount: bool) -> str | None:
    """The words that leave a step to do, unless the question asks for the value before it."""
    if found := _STILL_TO_DO.search(sketched):
        return found[0]
    if "paid" in question and (found := _WITH_THE_BREAK.search(sketched)):
        return found[0]
    asked = {stem(each[2]) for each in _BEFORE_A_TERM.finditer(question)}
    for pattern in (_BEFORE_A_TERM, _BEFORE_A_STEP) if is_amount else (_BEFORE_A_STEP,):
        for found in pattern.finditer(sketched):
            of_another = _OF_ANOTHER.search(
                sketched, max(0, found.start() - 60), found.start()
            ) or _NAMES_ANOTHER.match(sketched, found.end())
            if not of_another and asked.isdisjoint(map(stem, found[0].split())):
                return found[1]
    return None
