"""A free reply as plain sentences, and the marks and names that show which gives the answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from invented_oclock.grader.final_line import split_thinking
from invented_oclock.grader.markup import plain

LONGEST = 600  # No pattern sees more than this at once, which keeps the whole linear.

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,80}\}){0,200}+\}){0,300}+)\}"
_BOX = re.compile(rf"\\(?:boxed|fbox) ?{_GROUP}")
_FRACTION = re.compile(rf"\\[dt]?frac ?{_GROUP} ?{_GROUP}")
_BOLD = re.compile(r"\*\*([^*]{1,200})\*\*")
_BULLET = re.compile(r"(?:[-•+*]|\d{1,2}[.)]|#{1,6}|>) |\|")
_STEP = re.compile(r"^step \d{1,3}\W{0,3}")
_END = re.compile(
    r"(?:(?<=[.?!])|(?<=[.?!]\*\*))(?<!e\.g\.)(?<!i\.e\.)(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bMs\.)"
    r"(?<!\bvs\.)(?:(?<![ap]\.m\.)(?<![AP]\.M\.) | (?=[A-Z][a-z ]))"
)
_ANOTHER_PROBLEM = re.compile(r"(?:q|question|exercise)(?: \d+)?: [^?]*\d[^?]*$")
_LEADS_ON = re.compile(r"(?:[:=]|\b(?:is|be|are|answer|at))$")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # Plain and in lower case.
    boxed: str | None = None
    bold: tuple[str, ...] = ()
    listed: bool = False


def sentences_of(text: str) -> list[Sentence]:
    """Thinking is left out, and so are the new problems that a small model runs on to.

    A sentence that ends in a colon takes in the one that follows.
    """
    found: list[Sentence] = []
    for each in _pieces(split_thinking(text)[1]):
        if found and _ANOTHER_PROBLEM.match(each.text) and found[-1].text.endswith("."):
            break
        last = found[-1] if found else None
        if last and _LEADS_ON.search(last.text[-8:]) and len(last.text + each.text) < LONGEST:
            lead = last.text + ":" * (last.text.endswith("answer"))
            boxed, listed = each.boxed or last.boxed, each.listed or last.listed
            found[-1] = Sentence(f"{lead} {each.text}", boxed, last.bold + each.bold, listed)
        else:
            found.append(each)
    return found


def _pieces(text: str) -> Iterator[Sentence]:
    for line in text.splitlines():
        line = " ".join(line.split())
        bullet = _BULLET.match(line)
        for part in _END.split(line[bullet.end() :] if bullet else line):
            if len(part) > LONGEST:
                part = f"{part[: LONGEST // 2]} {part[-LONGEST // 2 :]}"
            words = _STEP.sub("", _plain(part))
            if any(map(str.isalnum, words)):
                boxed = ", ".join(dict.fromkeys(map(_plain, _BOX.findall(part))))
                bold = tuple(map(_plain, _BOLD.findall(part)))
                yield Sentence(words, boxed or None, bold, bool(bullet))


def _plain(text: str) -> str:
    text = _FRACTION.sub(r" \1/\2 ", text) if "frac" in text else text
    return plain(text.replace(" * ", " × "))


_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][^\W\d_]+|\b[A-Z][^\W\d_]+(?=, [A-Z]| and [A-Z])")
_ASKS_FOR_A_NAME = re.compile(r"\b(?:who|whom|whose|which|name)\b")
_NOT_A_NAME = re.compile(r"\bwhich (?:day|date|time)\b|\bat which\b|\bhow\b|\bwhen\b")
_LITTLE = frozenset(["who", "whom", "whose", "which", "the", "has", "was", "are", "does", "name"])
_IS = r"(?:is|was|be|it's|that's|means|makes|gives|points to)"
_MOST = 50


class Names:
    """Finds an answer that is a name, for a problem that asks who or which."""

    def __init__(self, prompt: str, question: str) -> None:
        asks = _ASKS_FOR_A_NAME.search(question) and not _NOT_A_NAME.search(question)
        found = dict.fromkeys(map(plain, _CAPITALISED.findall(prompt))) if asks else {}
        name = "|".join(map(re.escape, list(found)[:_MOST])) or "(?!)"
        self._sought = set(re.findall("[a-z]{3,}", question)[-2:]) - _LITTLE | {"answer"}
        self._alone = re.compile(rf"\W*(?:{_IS} )?({name})\W*")
        self._result = re.compile(rf"(?:\b{_IS}:?|[→=:,]|->) (?:\w+ly |therefore )?({name})\b(?!')")
        self._subject = re.compile(rf"\b({name}) (?:is|was|must be|would be|has|owns|sits|lives)\b")
        self._several = re.compile(rf"\b(?:{name}),? (?:or|and) (?:{name})\b")

    def offered(self, sentence: Sentence, concludes: bool) -> str | None:
        """The one name that a sentence gives as what was asked for."""
        text = sentence.text
        if self._several.search(text):
            return None
        if alone := self._alone.fullmatch(text):
            return None if sentence.listed else alone[1]
        if not (concludes or any(word in text for word in self._sought)):
            return None
        stressed = [found[1] for each in sentence.bold if (found := self._alone.fullmatch(each))]
        said = [*self._result.finditer(text), *self._subject.finditer(text)]
        return stressed[-1] if stressed else max(said, key=re.Match.start)[1] if said else None
