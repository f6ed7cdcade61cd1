"""Whether every word beside an answer is understood to leave it as it stands.

A word that could change a value is understood only in a known phrase, or where it works on
something else. A word outside the vocabulary is understood only where it can do no more than name
a thing: as a unit, after a determiner, or in a statement about something other than the answer.
Each rule yields the words that it does not understand.
"""

import re
from collections.abc import Iterator
from datetime import date

from invented_oclock.core.values import AnswerType
from invented_oclock.grader import phrases, wording
from invented_oclock.grader.asides import ADVICE, retraction
from invented_oclock.grader.clauses import CONDITIONS, Clause, clauses_of, sketch
from invented_oclock.grader.clock import HOURS_OF
from invented_oclock.grader.dates import WEEKDAY, WEEKDAYS
from invented_oclock.grader.mentions import TAKEN, Mention, NamedZone, Scanner
from invented_oclock.grader.scan import COUNTS, DATED, MOMENTS, TIMED
from invented_oclock.grader.vocabulary import (
    COPULAS,
    DETERMINERS,
    DOUBTS,
    LEADING_VERBS,
    NEGATIONS,
    OPERATORS,
    PREPOSITIONS,
    VERBS,
    is_known,
    is_latin,
    not_english,
    stem,
)
from invented_oclock.grader.zones import zones_of_answer

_REMARK = re.compile(
    r" \((?!or |maybe |possibly |perhaps )[^()]*\)\W*$|,? (?:because|since) |, (?:who|the) "
)
_PICTURES = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
_IN_A_SENTENCE = (
    re.compile(r"the (?:(?!or )[\w'-]+ ){1,5}(?:is|must be) (.+)"),
    re.compile(r"(.{1,80}?) (?:is|must be) the(?: (?!or\b)[\w'-]+){1,5}\W*"),
)
_YEAR = re.compile(r"\b20\d\d\b")
_FIRST = re.compile(r"\b1(?:st|th) ([a-z]+)")
_FINISHED_SUM = re.compile(r"[^A]*(?= (?:=|→|equals|gives|makes|is|comes to) (?:\w+ ,? ?){0,2}A)")
_SUM_AS_A_REASON = re.compile(r"(?:because|since) [VN](?: [-+×÷/] [VN])+ = A")
_SIGN = re.compile(r"[-+×÷/]|\b(?:x|plus|minus|times|less|divided)\b")
_ITS_WEEKDAY = re.compile(rf"\b{WEEKDAY} (?:, )?(?:the )?(?=A)")
_ANOTHERS_WEEKDAY = re.compile(rf"\b{WEEKDAY} (?:, )?(?=V)")
_BRACKETED_TERM = re.compile(r"- \( ([^()]*) \)")
_WEEKDAY = re.compile(WEEKDAY)
_PERIODS = {**HOURS_OF, "am": range(12), "pm": range(12, 24)}
_MEAL = re.compile(r"(before|after|around) (breakfast|lunch|dinner)$")
_MEAL_HOURS = {"breakfast": range(6, 11), "lunch": range(12, 15), "dinner": range(17, 22)}
_MEAL_LEEWAY = {"before": (4, 0), "around": (1, 0), "after": (0, 3)}  # Hours, at either end.
_COMPARES = frozenset(["earlier", "later", "sooner", "more", "less", "than", "before", "after"])
_NEED_OPERANDS = OPERATORS - {"early", "late", "ahead", "behind", "each"}
_NAMES_FOLLOW = DETERMINERS | {"N", "V", "Z", "for", "with", "from", "of", "between"}
_VERBS = VERBS | COPULAS
_LEADING_STEMS = frozenset(map(stem, LEADING_VERBS))


def read_words(
    scanner: Scanner,
    answer: Mention,
    mentions: list[Mention],
    zones: list[NamedZone],
    answer_type: AnswerType,
) -> tuple[str, str | None, tuple[NamedZone, ...]]:
    """The sketch, its first word that is not understood, and the zones of the answer."""
    timed = answer_type in TIMED
    zones = [each for each in zones if timed or each.zone or each.minutes is not None]
    same = [each for each in mentions if each is answer or each.restates(answer)]
    sketched = sketch(scanner, same, mentions, zones)
    its_zones: tuple[NamedZone, ...] = ()
    if timed and zones:
        undated = sketched
        if "V" in sketched:  # A date beside a time that was asked for alone has no zone of its own.
            times = Scanner(scanner.text, scanner.left.replace(TAKEN, " "), scanner.spelled)
            undated = sketch(times, same, mentions, zones)
        its_zones = tuple(zones_of_answer(clauses_of(undated), zones))
    if answer_type not in DATED or set(_YEAR.findall(scanner.left)) == {(answer.value or "")[:4]}:
        sketched = sketched.replace("Y", "N")
    if answer.weekday is not None:
        sketched = _ITS_WEEKDAY.sub("", sketched)
    if any(each.weekday is not None and each not in same for each in mentions):
        sketched = _ANOTHERS_WEEKDAY.sub("", sketched)
    unread = _unread_word(sketched, answer, answer_type)
    if first := _FIRST.search(scanner.left):  # It matters where the last was asked for.
        sketched = sketched.replace(f"N {first[1]}", f"first {first[1]}")
    return sketched, unread, its_zones


def readings_of(text: str) -> list[str]:
    """An answer of type `text`: in full, and then without each part that is understood."""
    readings = [text]
    head = _REMARK.split(text, maxsplit=1)[0]
    if head != text and _leaves_standing(text, 0, len(head)):
        readings.append(head)
    if (bare := _PICTURES.sub("", readings[-1])) != readings[-1] and DOUBTS.isdisjoint(text):
        readings.append(bare)
    for pattern in _IN_A_SENTENCE:
        found = pattern.fullmatch(readings[-1])
        if found and _leaves_standing(found[0], *found.span(1)):
            return [*readings, found[1]]
    return readings


def _leaves_standing(text: str, start: int, end: int) -> bool:
    answer = Mention(start, end, text[start:end])
    sketched = sketch(Scanner(text, text, frozenset()), [answer], (), [])
    return _unread_word(sketched.replace("Y", "N"), answer, AnswerType.TEXT) is None


def _unread_word(sketched: str, answer: Mention, answer_type: AnswerType) -> str | None:
    if sketched[0] != "A" and (finished := _FINISHED_SUM.match(sketched)):
        sketched = _SIGN.sub("for", finished[0]) + sketched[finished.end() :]
    if "= A" in sketched:
        sketched = _SUM_AS_A_REASON.sub("since V", sketched)
    if "- (" in sketched:
        sketched = _BRACKETED_TERM.sub(r"- \1", sketched)
    if next(_unread(sketched, answer, answer_type), None) is None:
        return None  # Looking for idioms is slow, and most lines need none.
    return next(_unread(phrases.without_idioms(sketched, answer_type), answer, answer_type), None)


def _unread(sketched: str, answer: Mention, answer_type: AnswerType) -> Iterator[str]:
    previous: list[str] = []
    if answer_type in DATED and "V" not in sketched and (found := phrases.MOVES.search(sketched)):
        yield found[0]
    for clause in clauses_of(sketched.replace("1", "N")):
        words, text = clause.words, " ".join(clause.words)
        if not _is_well_joined(clause, previous, text, answer_type):
            yield clause.opener
        if text not in ("", "A", "V", "N", "Z"):
            yield from _in_clause(clause, text, answer, answer_type)
        previous = words or previous


def _in_clause(
    clause: Clause, text: str, answer: Mention, answer_type: AnswerType
) -> Iterator[str]:
    words = clause.words
    if not DOUBTS.isdisjoint(words):
        yield from (word for word in words if word in DOUBTS)
    if clause.opener not in ("because", "since") and (found := phrases.CHANGES.search(text)):
        yield found[0]
    if found := retraction(text):
        yield found[0]
    if answer_type in TIMED and (found := _MEAL.search(text)) and not _suits(found, answer):
        yield found[2]
    if "A" in words:
        yield from _beside_the_answer(words, text, answer_type)
    elif clause.is_reason or ADVICE.search(text):
        yield from not_english(words)
        return
    elif clause.is_statement:
        yield from not_english(words)
        yield from _without_operand(clause, _COMPARES)
        if clause.opener in ("and", "so") and answer_type in DATED:
            yield from phrases.ANOTHER_DAY.findall(text)
        return
    else:
        yield from _about_the_answer(clause, text, answer_type)
    yield from _word_by_word(words, answer, answer_type)


def _word_by_word(words: list[str], answer: Mention, answer_type: AnswerType) -> Iterator[str]:
    if answer_type is AnswerType.TEXT:  # A remark on it may be about anything.
        yield from not_english(words)
        return
    for at, word in enumerate(words):
        if not is_known(word) and not _names_a_thing(words, at, answer, answer_type):
            yield word
        if (word in _PERIODS or word[:3] in WEEKDAYS) and _is_at_odds(
            words, at, answer, answer_type
        ):
            yield word


def _is_well_joined(
    clause: Clause, previous: list[str], text: str, answer_type: AnswerType
) -> bool:
    """Whether the conjunction or dash before the clause cannot lead to another value."""
    opener, opening = clause.opener, "".join(previous[:1])
    if opener in CONDITIONS:
        not_so = opener == "if" and not {"were", "had", "was", "did"}.isdisjoint(clause.words)
        not_so = not_so or bool(phrases.DROPS_A_FACT.search(text))
        return not not_so and previous[-1:] not in (["earlier"], ["later"])
    if "A" in clause.words:
        if opener == "-":
            return opening != "N" and (opening != "V" or answer_type in MOMENTS)
        return opener != "unless" and (opener != "but" or opening not in ("any", "all", "every"))
    if opener == "-":
        has_verb = not VERBS.isdisjoint(clause.words)
        moment = answer_type in MOMENTS and text.startswith("V")
        return not text or has_verb or moment or bool(phrases.NOT_SUBTRACTED.match(text))
    if opener == "and" and (clause.is_statement or text.startswith(("that ", "it "))):
        return True
    if opener == "but" and previous and "A" not in previous and clause.is_statement:
        # It answers the remark before it.
        day_off = answer_type in DATED and phrases.A_DAY_OFF.fullmatch(previous[-1])
        moves = day_off and phrases.DOES_NOT_COUNT.search(text)
        return not moves and OPERATORS.isdisjoint(clause.words)
    if opener in ("and", "but", "however"):
        return not text or bool(ADVICE.search(text) or wording.BESIDE_THE_POINT.search(text))
    return opener not in ("or", "unless", "otherwise") and (opener != "then" or not text)


def _beside_the_answer(words: list[str], text: str, answer_type: AnswerType) -> Iterator[str]:
    """An operator is harmless only in the subject: `30 days after delivery is 19 March`."""
    first = words.index("A")
    copula = max((at for at in range(first) if words[at] in COPULAS), default=0)
    for at, word in enumerate(words):
        done = word == "after" and at > first and words[at + 1 : at + 2] not in ([], ["A"])
        if word in NEGATIONS or (word in OPERATORS and at >= copula and not done):
            yield word
    if answer_type in DATED and (found := phrases.ANOTHER_DAY.search(" ".join(words[copula:]))):
        yield found[0]
    if answer_type not in MOMENTS and (found := phrases.A_RATE.search(text)):
        yield found[1]
    lead = " ".join([*words[max(0, first - 4) : first], ""])
    if (found := phrases.LEADS_AWAY.search(lead)) and not phrases.LEADS_TO_IT.search(lead):
        yield found[1]
    found = phrases.SAID_TO_BE.search(text)
    if found and (found[1] == "was" or not phrases.FITTING.match(found[2])):
        yield found[1]


def _about_the_answer(clause: Clause, text: str, answer_type: AnswerType) -> Iterator[str]:
    """A remark with no subject of its own. An operator that opens it would work on the answer."""
    words = clause.words
    if not NEGATIONS.isdisjoint(words) and not wording.BESIDE_THE_POINT.search(text):
        yield from (word for word in words if word in NEGATIONS)
    verb = next((at + 1 for at, word in enumerate(words[:4]) if word in VERBS), 0)
    opening = next((word for word in words[verb:] if word not in ("just", "still", "all")), "")
    if opening in OPERATORS and opening not in ("after", "over", "under", "each"):
        yield opening
    yield from _without_operand(clause, _NEED_OPERANDS)
    if answer_type in DATED and (found := phrases.ANOTHER_PERIOD.search(text)):
        yield found[0]


def _without_operand(clause: Clause, operators: frozenset[str]) -> Iterator[str]:
    """`, an hour later` works on the answer. In brackets it only says how that was reached."""
    *rest, last = clause.words
    explains = last in ("forward", "back", "over") or ("N" in rest and last in ("earlier", "later"))
    if last in operators and not (clause.bracketed and explains):
        yield last


def _names_a_thing(words: list[str], at: int, answer: Mention, answer_type: AnswerType) -> bool:
    word, before, after = words[at], words[max(0, at - 3) : at], words[at + 1 : at + 3]
    if word == "Y" or not is_latin(word):
        return False
    if after[:1] == ["answer"] or (before[-2:] == ["at", "the"] and word.endswith("est")):
        return False  # `the trap answer`, `at the soonest`.
    if (
        word.endswith("'s")
        or after == ["'", "day"]
        or (answer_type in COUNTS and _is_a_unit(word, before, after, answer))
    ):
        return True
    leads = "A" in words[at : at + 20]
    if leads and stem(word) in _LEADING_STEMS:
        return True
    if leads and after[0] == "A" and answer_type in MOMENTS:
        return False
    is_verb = at and (_looks_like_a_verb(word) or before[-1] in ("will", "can", "to"))
    if leads and (is_verb or _looks_like_a_verb(after[0])):
        return True
    for start in reversed(range(at - len(before), at)):
        if words[start] in _VERBS or words[start] == "A":
            break
        if words[start] in _NAMES_FOLLOW or words[start].endswith("'s"):
            # What the answer is said to be, as in `, a blunder` or `is a blunder`, must be known.
            describes = words[start] in DETERMINERS and not leads
            return not describes or (start > 0 and words[start - 1] not in COPULAS)
    return False


def _is_a_unit(word: str, before: list[str], after: list[str], answer: Mention) -> bool:
    if "A" not in before or not VERBS.isdisjoint(before[before.index("A") :]):
        return False
    return answer.value == "1" or any(
        each[-1] == "s" and each not in VERBS for each in (word, *after)
    )


def _looks_like_a_verb(word: str) -> bool:
    return word in _VERBS or word.endswith(("s", "ed"))


def _hour(answer: Mention) -> int:
    return int((answer.value or "").rpartition("T")[2][:2])


def _suits(meal: re.Match[str], answer: Mention) -> bool:
    """Whether the hour can be said to be before, after or around the meal."""
    hours, (sooner, later) = _MEAL_HOURS[meal[2]], _MEAL_LEEWAY[meal[1]]
    return hours.start - sooner <= _hour(answer) < hours.stop + later


def _is_at_odds(words: list[str], at: int, answer: Mention, answer_type: AnswerType) -> bool:
    """Whether the word gives the answer a part of the day, or a weekday, that is not its own."""
    word, value, after = words[at], answer.value or "", words[at + 1 : at + 2]
    if after and after[0] not in PREPOSITIONS and after[0] not in ("A", "Z"):
        return False
    if not {"from", "after", "before"}.isdisjoint(words[max(0, at - 3) : at]):
        return False
    if at > 1 and words[at - 1] == "to" and _WEEKDAY.fullmatch(words[at - 2]):
        return False
    if word in _PERIODS:
        return answer_type in TIMED and _hour(answer) not in _PERIODS[word]
    if answer_type not in DATED or value.startswith("--") or not _WEEKDAY.fullmatch(word):
        return False
    its_own = (answer.weekday, date.fromisoformat(value[:10]).weekday())
    return (len(words) < 6 or "A" in words) and WEEKDAYS.index(word[:3]) not in its_own
