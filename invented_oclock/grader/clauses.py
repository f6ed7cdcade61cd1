"""A final line as a sketch: its words and marks, with a capital letter for each value.

`A` is the answer, `V` another value, `N` a plain number, `Y` a year and `Z` a zone. One space
stands between each. The 1 of `+1 day` stays.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from invented_oclock.grader.mentions import TAKEN, Mention, NamedZone, Scanner
from invented_oclock.grader.vocabulary import VERBS

CONDITIONS = frozenset(["if", "assuming", "provided"])

_REASONS = CONDITIONS | {
    "because",
    "since",
    "as",
    "given",
    "when",
    "while",
    "once",
    "so that",
    "to",
}
_JOINERS = (
    "so",
    "but",
    "though",
    "although",
    "however",
    "unless",
    "otherwise",
    "then",
    "and",
    "or",
)
_OPENERS = _REASONS | {*"()[],;.!?:=→-", *_JOINERS, "which", "where"}
_AFTER_A_PLURAL = ("go", "run", "count", "apply")  # Only there is each surely a verb.
_PURPOSE = re.compile(
    r"arrive|be|reach|catch|make|get|allow|give|ensure|avoid|meet|have|leave|account|qualify"
    r"|receive|cover|stay|keep|match|join|attend|take|finish|clear|beat|pick|land|hit|secure"
)
_THE_ANSWER = re.compile(
    r"(?:and )?(?:it|this|that|these|i|.*\b(?:answer|result|figure|value)|(?:the|this|that|all)"
    r" (?:\w+ )?(?:times?|date|number|amount|total|count|one))"
    r"(?: \w+ly| also| just| still| never| no longer)?"
)
_SPELLED_OUT = (
    (re.compile(r"\b(?:can't|cannot|won't)"), "can not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"\b(it|that|there|here|he|she|what)'s\b"), r"\1 is"),
    (re.compile(r"'(?:m|re)\b"), " are"),
    (re.compile(r"'(?:ll|d|ve)\b"), " will"),
)
_NUMBER = re.compile(
    r"(?=[\d$€£¥₹#])(?:(?P<one>(?<=[-+])1\b(?![.,:]\d))|(?P<Y>(?<![$€£])\b20\d\d\b(?![.,]\d))"
    r"|(?P<N>[$€£¥₹#]?\d+(?:[.,:/]\d+)*(?:st|nd|rd|th| ?%)?))"
)
_ANY_DIGIT = re.compile(r"\d")
_HYPHEN = re.compile(r"-(?<=[^\W_]-)(?=[^\W\dVZ_])")
_TOKEN = re.compile(
    r"(?:i\.e|e\.g|[ap]\.m|approx|incl|excl|vs|mr|ms|mrs|dr)\.|[^\W\dAVNYZ]+(?:'[a-z]+)?|A+|V+|->|\S"
)
_RESPELLED = {
    **{"->": "→", "⇒": "→", "i.e.": ",", "a.m.": "am", "p.m.": "pm", "incl.": "including"},
    **{"approx.": "approx", "vs.": "vs", "mr.": "the", "ms.": "the", "mrs.": "the", "dr.": "the"},
}


@dataclass(slots=True)
class Clause:
    opener: str  # The mark or conjunction before it.
    bracketed: bool
    words: list[str] = field(default_factory=list)

    @property
    def is_reason(self) -> bool:
        return self.opener in _REASONS and not (self.opener == "as" and self.words[:1] == ["a"])

    @property
    def is_statement(self) -> bool:
        """Whether it has a verb and a subject of its own, so that it is not about the answer."""
        verb = next((at for at in range(len(self.words)) if self._is_verb(at)), 0)
        return verb > 0 and not _THE_ANSWER.fullmatch(" ".join(self.words[:verb]))

    def _is_verb(self, at: int) -> bool:
        word = self.words[at]
        return word in VERBS or (word in _AFTER_A_PLURAL and self.words[at - 1].endswith("s"))


def sketch(
    scanner: Scanner, answers: Iterable[Mention], others: Iterable[Mention], zones: list[NamedZone]
) -> str:
    chars = list(scanner.left.replace(TAKEN, "V"))
    for letter, mentions in (("V", others), ("A", answers)):
        for each in mentions:
            chars[each.start : each.end] = _lettered(chars, each, letter)
    for zone in zones:
        chars[zone.start : zone.end] = "Z".ljust(zone.end - zone.start)
    text = "".join(chars)
    if _ANY_DIGIT.search(text):
        text = _NUMBER.sub(_number, text)
    text = _HYPHEN.sub(" ", text)
    if "'" in text or "cannot" in text:
        for pattern, words in _SPELLED_OUT:
            text = pattern.sub(words, text)
    tokens = _TOKEN.findall(text)
    return " ".join([each[0] if each[0] in "AV" else _RESPELLED.get(each, each) for each in tokens])


def sketch_of(text: str, answer: str = "") -> str:
    """For a text in which no value was looked for. An `answer` is some of its words."""
    at = text.find(answer)
    answers = [Mention(at, at + len(answer), answer)] if answer and at >= 0 else []
    return sketch(Scanner(text, text, frozenset()), answers, (), [])


def _lettered(chars: list[str], mention: Mention, letter: str) -> str:
    part = "".join(chars[mention.start : mention.end])
    if part.startswith("minus ") and mention.start and (mention.value or "")[:1] != "-":
        return "minus ".ljust(len(part), letter)
    # A date with a time spans the words between the two, and those are still to be read.
    return part.replace("V", letter) if "V" in part else letter * len(part)


def _number(match: re.Match[str]) -> str:
    return "1" if match["one"] else str(match.lastgroup)


def clauses_of(sketched: str) -> list[Clause]:
    clauses, depth = [last := Clause("", bracketed=False)], 0
    words = sketched.split()
    for at, word in enumerate(words):
        if word in _OPENERS and _opens(word, "".join(words[at + 1 : at + 2]), last):
            depth = max(0, depth + (word in "([") - (word in ")]"))
            clauses.append(last := Clause(word, bracketed=depth > 0))
        elif word == "that" and last.opener == "so" and not last.words:
            last.opener = "so that"
        else:
            last.words.append(word)
    return clauses


def _opens(word: str, following: str, clause: Clause) -> bool:
    match word:
        case "and" if clause.words[-2:-1] == ["between"] and clause.words[-1].islower():
            return False
        case "and" | "or" | "given":
            return not clause.words or "A" in clause.words[-3:]
        case "to":
            after_answer = not clause.words or "A" in clause.words[-8:]
            return after_answer and bool(_PURPOSE.fullmatch(following))
        case "-":  # In a sum that stands apart from the answer, it is a minus sign.
            return not clause.bracketed or {"V", "N"}.isdisjoint(clause.words[-3:])
        case "provided":
            return following.isalpha()
    return True
