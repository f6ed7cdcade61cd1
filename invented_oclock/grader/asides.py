"""The English with which a reply takes its answer back, or only adds advice to it."""

import re

from invented_oclock.core.patterns import regex

ADVICE = re.compile(
    r"\b(?:to be (?:extra )?safe|on the safe side|just in case|for (?:safety|a buffer)"
    r"|(?:a (?:bit|little|touch)|slightly|a few (?:extra )?minutes|some) (?:earlier|sooner|extra)"
    r"|(?:is|be) (?:even )?(?:safer|wise|wiser|prudent)|check (?:with|your|the)"
    r"|(?:confirm|verify) (?:with|this|it)|let me know|feel free)\b"
)

_IT = r"\b(?:that|this|it|answer|above|result|calculation|maths?|figure|which)"
_RETRACTS = re.compile(
    rf"{_IT}(?: is|'s| was| seems| looks| (?:must|would|may|might) be)(?: \w+ly| just| all)?"
    r" (?:wrong|incorrect|mistaken|false|off\b|an? (?:mistake|error|typo))"
    rf"|(?:{_IT} (?:is|was|does|can) ?(?:not|n't)|'s not|\bcan't|^\W*not)"
    r"(?: quite| \w+ly| seem| look| be)*+ (?:right|correct|true|it\b)"
    r"|(?:\bnot|n't) (?:the|my) (?:\w+ )?answer|\b(?:is|was) (?:wrong|incorrect)\W*$"
    r"|\b(?:correction\W*(?:[:!,-]|$)|oops|nope|never ?mind|just kidding)"
    r"|\bmy (?:mistake|bad|error)\b"
    r"|\b(?:scratch|strike|ignore|disregard|forget|cancel)"
    r" (?:that|this|it|my|what i|the (?:above|answer|line|previous))\b(?! (?:\w+ )?(?:if|when)\b)"
    r"|\bi(?: have| had|'ve| \w+ly)? (?:made an? (?:\w+ )?(?:mistake|error|slip)|was wrong|forgot"
    r"|mis[a-z]+|overlooked|got \w+ wrong|retract|withdraw|take \w+ back|neglected|stand corrected)"
)
_NO_CORRECTION = regex(
    r"((?:\bneither(?: \w+){0,3} (?:as|is)|(?:\bnot|n't)(?: \w+ as)?) a) correction"
)
_MAY_RETRACT = re.compile(
    r"wrong|correct|mis|false|off|error|typo|not|n't|oops|nope|mind|kidding|bad|scratch|strike"
    r"|ignore|disregard|forg|cancel|slip|overlook|retract|withdraw|back|neglect"
)


def retraction(text: str) -> re.Match[str] | None:
    """The full pattern is slow, so it is tried only where one of its words stands."""
    if not _MAY_RETRACT.search(text):
        return None
    return _RETRACTS.search(_NO_CORRECTION.sub(r"\1", text) if "a correction" in text else text)
