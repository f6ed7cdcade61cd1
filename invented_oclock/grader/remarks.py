"""Whether a later sentence that speaks of the answer, or of how it was reached, is understood.

Each clause is about the answer (`that is a Friday`), about the writer (`I counted both ends`), an
order to do something to the answer (`double that`), or about something else. The first three must
be in known words, with no doubt, and with no negation or operator that could touch the answer.
"""

import re
from collections.abc import Sequence

from invented_oclock.core.patterns import regex
from invented_oclock.grader import phrases, wording
from invented_oclock.grader.asides import ADVICE
from invented_oclock.grader.clauses import Clause, clauses_of, sketch, sketch_of
from invented_oclock.grader.mentions import Mention, Scanner
from invented_oclock.grader.vocabulary import (
    DETERMINERS,
    DOUBTS,
    NEGATIONS,
    OPERATORS,
    PREPOSITIONS,
    VERBS,
    is_known,
    is_latin,
    word_set,
)

SUPPOSES = re.compile(r"\b(?:if|unless|(?<!telling )without|in case|had|once|when|whether)\b")
_NAMES = "answer|result|figure|above|calculation|arithmetic|math|maths|working|reasoning|sum|line"
OF_THE_ANSWER = word_set(
    _NAMES.replace("|", " ") + " that this it those these i my should still off"
)
"""A sentence of some length that has none of these words does not speak of the answer."""

_SUBJECT = re.compile(
    r"(?:(?:\w+ly|and|also|note that|remember that|keep in mind that) )*(?:with the \w+ )?"
    rf"(?:(?P<answer>A|it|(?:that|this)(?: (?:{_NAMES}|time|date|number|total|amount|count)"
    r"|(?! (?:day|week|month|year|night|morning|evening|way)\b))"
    rf"|(?:the|my) (?:\w+ )?(?:{_NAMES})(?: above)?|\w+ of (?:those|these))|(?P<writer>i))(?: |$)"
)
_COURTESY = re.compile(
    r"\b(?:hope|happy to|glad|luck|thanks?|help|enjoy|your calendar|diary|alarm|in mind"
    r"|a reminder|an eye|in practice|recommend|suggest|advise|worth|no (?:mistake|error)s?"
    r"|(?:takes|took) .{1,60} into account|the same (?:answer|result|date|time|total|number))\b"
)
_WORKS_ON_IT = re.compile(
    r"(?:(?:please|just|now|then|also|you (?:will )?(?:\w+ ){0,2}to) )?"
    r"(?!(?:after|before|by|from|at|for|with|on|in|note|remember|check|you|we|there|the|an?)\b)"
    r"[a-z]+ (?:\w+ ){0,5}?(?:that|this|it)\b"
)
_DISTRUSTS = re.compile(r"do not (?:use|trust|rely|go|quote|act)")
_MOVES = re.compile(
    r"^(?:[a-z]+ )?(?:move|shift|push|slip|roll|bump|become|drop|change|swap|replace|treat|read)"
    r"(?:e?s)?\b(?! (?:the|to your))"
    r"|\b(?:ignores|omits|misses|overlooks|needs? (?:\w+ing|to)|only|another|unknown|guess)\b"
)
_AMENDS = re.compile(
    r"\b(?:year|month|day|date|time|hour|total|count|it|that) should (?:be|read|say)"
    r" (?:the )?[VNY]|\bstill (?:needs?|ha(?:ve|s)) to (?:be )?(?:add|subtract|deduct|conver|adj)"
    r"|\bon top of (?:that|this|it)$|^not [ap]m$|^read \w+ for\b"
)
_MARGIN = "slack|margin|buffer|cushion|leeway|wiggle room|breathing room"
_HARMLESS_PHRASES = re.compile(
    r"\b(?:no longer valid|double check\w*"
    r"|(?:does|will|did|can) not (?:shift|move|apply|count|use|depend|come into"
    r"|leave)|(?:leaves|has|gives|with|needs|assumes|is|are) (?:you )?no(?! longer| good)"
    r"|can not tell how|(?:arriv\w+|there|in) (?:\w+ ){0,3}early|back (?:in|into|from)|days? off"
    r"|not count\w*|not before|not include(?=.{0,30}(?:days?|weekends?|on V)\b)"
    r"|(?<=it )is not(?= an? )|left over|see above|(?:shown|steps?|given|stated) above"
    rf"|not (?:add|includ|buil|allow|leav|left)\w* (?:in |for )?any (?:extra )?(?:{_MARGIN})"
    rf"|{phrases.PAST_THE_LIMIT})\b"
)
_SPEAKS_OF_A_MARGIN = regex(rf"\b(?:{_MARGIN}|tight|limit|to spare|cut\w* it|real life)\b")
_OFFERS_A_MARGIN = regex(
    r"(?:in (?:real life|reality) )?(?:you (?:might|may|could)(?: (?:want|prefer|like|wish) to)?"
    r"|i (?:will|would)(?: personally)?|consider|maybe|perhaps) "
    r"(?:(?:go|leav|set|head|aim)\w* (?:off |out |home )?(?:about )?(?:N|a few|five|ten|fifteen)"
    r" min\w* (?:earlier|sooner)|pad it(?: a little| a bit)?)"
)
_SUPPOSED = re.compile(r"^(?:had|without)\b|\bin case\b|^\w+ing .* would\b")
_LEFT_OUT = re.compile(
    r"\b(?:missed|omitted|by accident|dropped|should have|meant|instead|by mistake)\b"
)
_ADMISSION = re.compile(r"\b(?:slip|blunder|oversight|miscount|misprint|guess|placeholder)\b")
_BEFORE_A_NAME = DETERMINERS | (PREPOSITIONS - {"by"}) | {"as", "N", "V"}
_ADJUSTS = ("take", "knock", "shave", "lop")
_ONLY_ENGLISH = VERBS | PREPOSITIONS | {"the", "and", "it", "this", "that", "you", "t", "s"}
_COMPARES = frozenset(["earlier", "later", "sooner", "more", "less", "fewer", "off", "short"])


def is_foreign(words: list[str]) -> bool:
    """Whether too few of the words are familiar for it to be English."""
    if not _ONLY_ENGLISH.isdisjoint(words):
        return False
    if len(words) < 4:
        return bool(words) and not any(map(is_latin, words))
    return sum(len(word) > 3 and is_known(word) for word in words) * 3 < len(words)


def is_harmless(text: str, scanner: Scanner | None = None, answers: Sequence[Mention] = ()) -> bool:
    if ADVICE.search(text) or _COURTESY.search(text) or wording.BESIDE_THE_POINT.search(text):
        return True
    sketched = sketch(scanner, answers, (), []) if scanner else sketch_of(text)
    explained = any(word in sketched for word in (" because ", " since ", " as "))
    clauses = clauses_of(_HARMLESS_PHRASES.sub("is", sketched))
    for clause in clauses:
        if SUPPOSES.match(clause.opener) or _SUPPOSED.search(" ".join(clause.words)):
            return True  # What follows is only supposed.
        if _OFFERS_A_MARGIN.fullmatch(" ".join(clause.words)) and _SPEAKS_OF_A_MARGIN.search(text):
            continue
        if clause.words and not _is_understood(clause, explained, alone=len(clauses) < 4):
            return False
    return True


def _is_understood(clause: Clause, explained: bool, alone: bool) -> bool:
    words, text = clause.words, " ".join(clause.words)
    if _AMENDS.search(text):
        return False
    if clause.is_reason:
        return DOUBTS.isdisjoint(words)
    if subject := _SUBJECT.match(text):
        return _may_be_said(subject, explained)
    if clause.opener == "which":
        return not _MOVES.match(text)
    if words[0] in _ADJUSTS and "off" in words[2:]:
        return False
    if _WORKS_ON_IT.match(text):
        touches = _MOVES.match(text) or not OPERATORS.isdisjoint(words)
        return not touches and not _DISTRUSTS.match(text) and DOUBTS.isdisjoint(words)
    if clause.opener == "so" and words[-1] in _COMPARES | {"before", "after"}:
        return "A" in words or "V" in words
    return not alone or len(words) > 4 or DOUBTS.isdisjoint(words)


def _may_be_said(subject: re.Match[str], explained: bool) -> bool:
    """Of the answer or the writer. To leave something out is a slip unless it is `explained`."""
    said = subject.string[subject.end() :]
    words = said.split()
    if subject["writer"]:
        left_out = _LEFT_OUT.search(said) or phrases.CHANGES.search(said)
        return (explained or not left_out) and _is_plain(said)
    if "would" in words:
        return DOUBTS.isdisjoint(words)
    if _MOVES.search(said):
        return False
    if subject["answer"] == "A":
        return DOUBTS.isdisjoint(words) and "not" not in words[:2]
    return not phrases.CHANGES.search(said) and _COMPARES.isdisjoint(words[-1:]) and _is_plain(said)


def _is_plain(said: str) -> bool:
    """What is said of a subject. Its verb must be known, and so must a word that it ends on."""
    words = [word for word in said.split() if not word.endswith("ly")]
    if not (DOUBTS.isdisjoint(words) and NEGATIONS.isdisjoint(words)) or _ADMISSION.search(said):
        return False
    verb = next((word for word in words if word not in VERBS), "is")
    named = not _BEFORE_A_NAME.isdisjoint(words[-4:-1])
    needed = [verb] if named else [verb, *words[-1:]]
    return all(is_known(word) or not word.islower() for word in needed)
