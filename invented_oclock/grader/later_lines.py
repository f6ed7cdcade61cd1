"""Whether the lines after a final line take its answer back, or put another in its place.

A sentence matters if it speaks of the answer or holds another value of its type. It then leaves
the answer standing only if it is understood: as a supposition, advice or a courtesy, as working,
or as a remark in known words. The last word counts, so sentences are read from the end.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from invented_oclock.core.items import Key
from invented_oclock.core.units import given_unit
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import wording
from invented_oclock.grader.asides import ADVICE, retraction
from invented_oclock.grader.clauses import sketch
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention, NamedZone, Scanner, Weight
from invented_oclock.grader.moved_days import moves_the_day
from invented_oclock.grader.numerals import NUMBER_WORDS
from invented_oclock.grader.reasons import NAMES_THE_GAP, is_step, offers_a_guess
from invented_oclock.grader.remarks import OF_THE_ANSWER, SUPPOSES, is_foreign, is_harmless
from invented_oclock.grader.scan import COUNTS, DATED, MAY_HOLD_A_VALUE, MOMENTS, TIMED, scan
from invented_oclock.grader.subjects import asked_by
from invented_oclock.grader.vocabulary import LETTERS, is_known
from invented_oclock.grader.zones import ahead, named_zones


class Afterthought(Enum):
    TAKES_BACK = auto()
    REPLACES = auto()


_LIST_NUMBER = re.compile(r"^\W{0,4}(?:step \d{1,3}\W|\d{1,3}[.)] )")
_SENTENCE_END = re.compile(
    r"[.!](?<![ap]\.m\.)(?<!e\.g\.)(?<!i\.e\.)[.!]*+ (?!\d+,? \d{4})|\?(?= )|; |, (?=but )"
)
_LONGEST_SENTENCE = 1000

_RECONSIDERS = re.compile(
    r"\W*(?:(?:but|oh|ah|um|ok|okay|no),? )?(?:wait\b(?! (?:for|time|at|until))|actually|hmm"
    r"|hold on|hang on|not so fast|(?:no|nein|non)[,!.: -]*(?:$|[,!:-])|edit\b|update\b|revis"
    r"|in fact|or rather|rather,|whoops|(?:sorry|(?:my )?apologies)[,:!-]|come to think"
    r"|\w+ing (?:\w+ ){0,3}again"
    r"|(?:on|upon|after) (?:second|further|closer|reflection|review|re-?(?:check|read|calc))"
    r"|(?:let me |i need to )?re-?(?:check|read|calc|do|count|think|consider|comput)|or is it"
    r"|(?:let me|i need to|i must|to) (?:fix|correct|amend))"
)
_CONTRASTS = re.compile(
    r"\W*(?:but|however|though|although|that said|alternatively|or|otherwise)\b"
)
_CONTINUES = re.compile(
    r"\W*?(?:[+×÷]|(?:then |now |and |but |\(?don't forget to |remember to )?(?:plus|minus|less"
    r"|add(?! (?:it|this|that) to)|subtract|deduct|or|give or take|before tax|excluding tax"
    r"|of the (?:following|next|previous))\b)"
)
_GIVES_UP = re.compile(
    r"(?:^|\bas |\bso |\b(?:it|answer) is )\W*unknown\W*$|\bno (?:telling|knowing)\b"
    r"|\b(?:can ?not|can't|unable to|no way to)(?: \w+ly)? (?:be )?(?:\w+ly )?"
    r"(?:determin|calculat|comput|answer|work|(?:know|tell|say)(?! (?:how|whether|if|what)))"
    r"|\b(?:not|n't have|n't) (?:\w+ )?enough info|\binsufficient info"
)
_MAY_GIVE_UP = frozenset(["unknown", "no", "not", "t", "cannot", "unable", "insufficient"])
_AFFIRMS = re.compile(
    r"^\W*(?:yes|yep|confirmed|correct|right|ok|good)\W*(?:$|,)|\b(?:checks out|stands|unchanged"
    r"|still holds|(?<!not )(?:is|'s|was|looks) (?:still |indeed )?(?:right|correct|fine))\b"
    r"(?! (?:time|date|answer))"
)
_UNSURE = re.compile(r"\b(?:not|i (?:\w+ )?(?:said|wrote|gave)|was|would|if|instead)\b|n't\b|\?")
_LAST_WORDS = re.compile(r"(?: (?!(?:for|in|on|at|of|per|an?|each)\b)[a-z]+){0,2}\W*")

_WHAT = r"(?:answer|time|date|total|amount|number|count|result|value|figure|duration|deadline)"
_IS = r"(?: is| was| would be| should be| will be| becomes|'s| =|:)(?: \w+ly| in fact| now| then)?"
_FILLER = (
    r"(?:[ ,:~≈-]|\b(?:it's|it|is|be|at|on|by|about|around|roughly|leave|that|of|therefore)\b)*+$"
)
_CALLED_THE_ANSWER = re.compile(
    rf"(?:\banswer(?: \w+ly)?{_IS}|\b(?:correct|corrected|right|real|actual|true|final|revised"
    rf"|updated|new) (?:\w+ )?{_WHAT}{_IS}|\b(?:make (?:that|it)|i meant?|should (?:read|have been)"
    rf"|(?:it|that) should be|should have (?:said|written)|change \w+ to|correction|boxed"
    rf"|final:|or is it)){_FILLER}"
)
_IS_THE_ANSWER = re.compile(
    r" (?:\w+ )?(?:is (?:\w+ ){0,2}(?:answer|right|correct)|instead(?! of))"
)
_NAMES_WORDS = re.compile(rf"\banswer{_IS} (?!based|because|that|correct|right)(.+)")
_CONCLUDED = re.compile(
    rf"(?:^\W*|\b(?:so|therefore|thus|hence),? )(?:it{_IS} )?(?:about |around )?$"
    r"|(?:^\W*(?:(?:so|just),? )?|\byou(?: should| must| need to| have to|'ll| will)? )"
    rf"(?:leave|pay|owe|go|set off|head out|be out){_FILLER}"
)
_REACHED = re.compile(
    r"\b(?:(?:it|that|this)(?:'s|'ll)?(?: \w+){0,4}? (?:to|for|with|be|is)|it|it's|that's|gives"
    rf"|giving|(?:i|we|you) get|there are|{_WHAT}(?: due| to \w+| \w+able)?{_IS}){_FILLER}"
)
_NAMES_A_THING = re.compile(
    rf"\b(?:the|an?|your|their|his|her|each|\w+'s) (?!{_WHAT})|\b(?:you|at|on|from|until|after"
    r"|before|aim|suggest|recommend)\b|[:=→\d]"
    rf"|\b(?!it |that |this |{_WHAT} |\w+ly |therefore )\w+ (?:\w+s|are|will) "
)
"""Before a value, this says that it is the value of something, which need not be the answer."""
_ROUGHLY = re.compile(r"(?:about|around|roughly|approximately|[~≈]) ?$")
_NAMED = re.compile(r"^\W*(?:so,? )?the (?:[\w']+ ){1,2}(?:is|was|must be) (?:\w+ly )?$")
_GUESSES = re.compile(
    rf"\b(?:{wording.GUESSING}|assuming|if (?:i had to|pressed|forced|you (?:need|want"
    rf"|insist on) an?))\b"
)
_AN_EXAMPLE = re.compile(
    r"\b(?:for (?:example|instance)|e\.g|such as|illustrat|common mistake)|^(?!or is it).*\?$"
)
_ONLY_A_ZONE = re.compile(r"\W*(?:(?:that|this|it)(?:'s| is) )?(?:in )?(?: time)?(?:, .*|\W*)")
_NAMES_IT = re.compile(r"^(?:that|this|it)\b|\b(?:that|this)\W*$")
_SOLVABLE = re.compile(r"\b(?:after all|everything (?:\w+ ){0,2}is (?:there|given))\b")


@dataclass(slots=True)
class _Sentence:
    scanner: Scanner
    repeats: list[Mention]  # The answer, said again.
    others: list[Mention]
    new: list[Mention]  # The others that are not in the prompt.


def afterthought(later: str, given: Mention | str | None, key: Key) -> Afterthought | None:
    """`given` is the final line's value or words, or None if it abstains."""
    answer = Mention(0, 0, plain(given)) if isinstance(given, str) else given
    settled = offered = False  # By the sentences that follow the one in hand.
    for text, is_first in _from_the_end(later):
        words = LETTERS.findall(text)
        said = _read(text, words, answer, key)
        if any(_replaces(said, each, key, abstained=answer is None) for each in said.others):
            return Afterthought.REPLACES
        if answer is None and offers_a_guess(said.scanner, said.others):
            return Afterthought.REPLACES
        if answer and not settled and _moves(said, answer, key):
            return Afterthought.REPLACES
        if said.new and not (ADVICE.search(text) or _AN_EXAMPLE.search(text) or said.repeats):
            offered = offered or not settled
        if answer and said.repeats and not offered and _confirms(said):
            return None
        settled = settled or _settles(said, abstained=answer is None)
        if (offered or not settled) and (
            _withdraws(said, words, is_first, key) if answer else _reopens(text, offered)
        ):
            return Afterthought.REPLACES if offered else Afterthought.TAKES_BACK
    return None


def _from_the_end(later: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it comes straight after the final line."""
    lines = later.replace("\\boxed", " boxed ").strip().splitlines()
    for row in reversed(range(len(lines))):
        line = _LIST_NUMBER.sub("", plain(lines[row])).replace("? ", "?? ")
        sentences = _SENTENCE_END.split(line)
        for at in reversed(range(len(sentences))):
            for start in reversed(range(0, len(sentences[at]), _LONGEST_SENTENCE)):
                text = sentences[at][start : start + _LONGEST_SENTENCE].strip()
                yield text, not (row or at or start)


def _read(text: str, words: list[str], answer: Mention | None, key: Key) -> _Sentence:
    scanner = Scanner(text, text, frozenset())
    mentions: list[Mention] = []
    if is_text := key.answer_type is AnswerType.TEXT:
        mentions = _names(text, answer, key)
    elif MAY_HOLD_A_VALUE.search(text) or not NUMBER_WORDS.isdisjoint(words):
        scanner, mentions = scan(text, key.answer_type)
    said = _Sentence(scanner, [], [], [])
    for each in mentions:
        if each.value and not scanner.before(each, wording.DENIED, 24):
            (said.repeats if answer and each.restates(answer) else said.others).append(each)
    known = [value.lower() for value in key.prompt_values] if is_text else key.prompt_values
    said.new = [each for each in said.others if not each.among(known)]
    return said


def _names(text: str, answer: Mention | None, key: Key) -> list[Mention]:
    """The answer and the prompt's other candidates, or else whatever is called the answer."""
    names = {*map(plain, key.prompt_values), answer.value if answer else None}
    found = (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in names if name)
    mentions = sorted((Mention(*m.span(), m[0]) for m in found if m), key=lambda each: each.start)
    named = None if mentions or wording.ABSTAINS.search(text) else _NAMES_WORDS.search(text)
    return [Mention(*named.span(1), named[1])] if named else mentions


def _moves(said: _Sentence, answer: Mention, key: Key) -> bool:
    text = said.scanner.text
    if key.answer_type not in DATED or SUPPOSES.search(text) or ADVICE.search(text):
        return False
    dates = [each for each in said.repeats + said.new if "-" in (each.value or "")]
    return not named_zones(text) and moves_the_day(text, dates, answer, key)


def _confirms(said: _Sentence) -> bool:
    """It arrives at the answer again, which settles whatever was said before it."""
    text, last = said.scanner.text, said.repeats[-1]
    if any(each.start > last.start for each in said.new) or _UNSURE.search(text):
        return False
    ends_on_it = len(LETTERS.findall(text, last.end)) < 4 and last.weight is not Weight.PART
    return (ends_on_it or bool(_AFFIRMS.search(text))) and is_harmless(text[last.end :])


def _settles(said: _Sentence, abstained: bool) -> bool:
    """It ends a doubt, though it does not undo another value."""
    text = said.scanner.text
    if said.new or _retracts(text):
        return False
    if abstained:
        return bool(wording.ABSTAINS.search(text) or wording.LACKS_A_FACT.search(text))
    return bool(_AFFIRMS.search(text))


def _retracts(text: str) -> bool:
    found = retraction(text)
    return found is not None and not SUPPOSES.search(text, 0, found.start())


def _reopens(text: str, offered: bool) -> bool:
    """After an abstention, second thoughts matter if they lead to a value."""
    if _retracts(text) or (offered and _RECONSIDERS.match(text)):
        return True
    return bool(_SOLVABLE.search(text)) and not NAMES_THE_GAP.search(text)


def _withdraws(said: _Sentence, words: list[str], is_first: bool, key: Key) -> bool:
    text = said.scanner.text
    if _retracts(text) or (is_foreign(words) and not MAY_HOLD_A_VALUE.search(text)):
        return True
    goes_on = is_first and not said.repeats and said.others == said.new and _CONTINUES.match(text)
    gives_up = None if _MAY_GIVE_UP.isdisjoint(words) else _GIVES_UP.search(text)
    if gives_up and (SUPPOSES.search(text, 0, gives_up.start()) or " if " in text):
        gives_up = None
    if (goes_on and not SUPPOSES.search(text)) or gives_up or _RECONSIDERS.match(text):
        return not ADVICE.search(text) and not wording.BESIDE_THE_POINT.search(text)
    if len(words) > 4 and OF_THE_ANSWER.isdisjoint(words) and not said.repeats:
        return False
    if not said.others and (_is_in_another_zone(text, key) or _is_renamed(said, key)):
        return True
    return not _AN_EXAMPLE.search(text) and not is_harmless(text, said.scanner, said.repeats)


def _is_renamed(said: _Sentence, key: Key) -> bool:
    if not key.question or not (said.repeats or _NAMES_IT.search(said.scanner.text)):
        return False
    sketched = sketch(said.scanner, said.repeats, (), [])
    return asked_by(key.question, key.answer_type).is_renamed(sketched)


def _is_in_another_zone(text: str, key: Key) -> bool:
    """`That's Paris time.`"""
    if key.zone is None or key.answer_type not in TIMED:
        return False
    zones = named_zones(text)[:1]
    rest = text[: zones[0].start] + text[zones[0].end :] if zones else text
    return bool(zones and _ONLY_A_ZONE.fullmatch(rest) and ahead(zones, key))


def _replaces(said: _Sentence, other: Mention, key: Key, abstained: bool) -> bool:
    scanner, text = said.scanner, said.scanner.text
    before, after = text[: other.start], text[other.end :]
    if wording.OPERATOR.match(after.lstrip()) or _AN_EXAMPLE.search(text):
        return False
    supposed = SUPPOSES.search(before) or wording.ON_A_CONDITION.match(after)
    if not supposed and (
        scanner.before(other, _CALLED_THE_ANSWER, 80) or _IS_THE_ANSWER.match(after)
    ):
        return not ADVICE.search(text)
    if abstained and scanner.before(other, wording.GUESS_BEFORE) and _GUESSES.search(before):
        return True
    if other not in said.new and key.answer_type is not AnswerType.TEXT:
        return False
    if not (supposed or said.repeats) and _concludes(said, other, key, abstained):
        return not ADVICE.search(text)
    if other.weight in (Weight.BACKUP, Weight.SIDE) or other not in said.new:
        return False
    if abstained and (_GUESSES.search(before) or not (supposed or is_step(scanner, other, 0))):
        return True
    if _CONTRASTS.match(text) and not ADVICE.search(text):
        return not (abstained and (supposed or NAMES_THE_GAP.search(text)))
    words = [word for word in LETTERS.findall(scanner.left) if len(word) > 2]
    return bool(words) and "=" not in text and not any(map(is_known, words))


def _concludes(said: _Sentence, other: Mention, key: Key, abstained: bool) -> bool:
    zones = named_zones(said.scanner.text) if key.answer_type in TIMED else []
    if zones and (key.zone is None or ahead(zones, key) != 0):
        return False
    end = max(other.end, zones[-1].end) if zones else other.end
    if _ends_on_it(said, other, end, key, abstained):
        return True
    return not abstained and _answers_the_question(said, other, zones, key)


def _ends_on_it(said: _Sentence, other: Mention, end: int, key: Key, abstained: bool) -> bool:
    """The sentence arrives at the value, and does not say that it is of something else."""
    scanner = said.scanner
    if not _LAST_WORDS.fullmatch(scanner.text, end):
        return False
    if not other.start:
        return not LETTERS.search(scanner.text, end)
    if key.answer_type is AnswerType.TEXT and scanner.before(other, _NAMED):
        return True
    if scanner.before(other, _CONCLUDED):
        return True
    if abstained or len(said.others) > 1 or " would " in scanner.text:
        return False
    named = _NAMES_A_THING.search(scanner.text, 0, other.start)
    bare = other in said.new and other.weight is Weight.FULL and not named
    return (bare or scanner.before(other, _REACHED)) and not _is_another_measure(
        scanner, other, key
    )


def _answers_the_question(
    said: _Sentence, other: Mention, zones: list[NamedZone], key: Key
) -> bool:
    """`There are 17 visits in the period`: it gives the value in the question's own words."""
    scanner = said.scanner
    alone = said.others == [other] and other.weight is Weight.FULL
    if not key.question or not alone or " would " in scanner.text:
        return False
    sketched = sketch(scanner, [other], (), zones)
    return "V" not in sketched and asked_by(key.question, key.answer_type).is_subject_of(sketched)


def _is_another_measure(scanner: Scanner, other: Mention, key: Key) -> bool:
    """`That's 14 weeks`, `That's about 7 hours`, `That's $24 saved`."""
    if key.answer_type in COUNTS:
        return given_unit(scanner.text, other.start, other.end) in key.wrong_units
    named = LETTERS.search(scanner.text, other.end)
    return key.answer_type not in MOMENTS and bool(named or scanner.before(other, _ROUGHLY))
