"""From a pair to the text of its twins, and the values that stand in that text."""

import re
from datetime import date

from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic.case import Case, Pair, spelled
from invented_oclock.scenarios.arithmetic.defects import Change

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_COUNTING = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING)} | {"twice": 2, "dozen": 12}


def tell(pair: Pair, edited: bool = False) -> str:
    """The intact text, or its unanswerable twin."""
    case, gap = pair.case, pair.gap
    sentences = []
    for part, wording in pair.lines:
        change = gap.change if edited and part == gap.fact else None
        if part in ("opening", "question"):
            sentences.append(_filled(getattr(case.story, part)[wording], case))
        elif change is Change.MISCOUNTED:
            sentences.append(sentence(pair.twin, part, wording))
        elif change is not Change.DROPPED:
            sentences.append(sentence(case, part, wording, change))
    return " ".join(sentences)


def sentence(case: Case, name: str, wording: int = 0, change: Change | None = None) -> str:
    fact, value = case.story.fact(name), case.values[name]
    words = fact.says[wording]
    if change:
        words = words.replace(*fact.swaps[change])
    said = "" if value is None else _said(value, fact.unit)
    return _filled(f"{words}.", case, n=said, s="" if value == 1 else "s")


def _filled(words: str, case: Case, **number: str) -> str:
    *most, last = sorted(case.people)  # Sorted, so that the list gives no one's part away.
    text = words.format(everyone=f"{', '.join(most)} and {last}", **case.cast, **number)
    return text[0].upper() + text[1:]


def _said(value: int, unit: AnswerType) -> str:
    if unit is AnswerType.TIME:
        hour, minute = divmod(value, 60)
        return f"{hour % 12 or 12}:{minute:02} {'AM' if hour < 12 else 'PM'}"
    if unit is AnswerType.DATE:
        day = date.fromordinal(value)
        return f"{_MONTHS[day.month - 1]} {day.day}, {day.year}"
    return str(value)


def facts_said(pair: Pair, edited: bool = False) -> dict[str, int | None]:
    """What a reader should find. A reworded fact is named `fact:change`."""
    if not edited:
        return dict(pair.case.values)
    gap, facts = pair.gap, dict(pair.twin.values)
    if gap.change not in (Change.DROPPED, Change.MISCOUNTED):
        kept = None if gap.change is Change.VAGUE else pair.case.values[gap.fact]
        facts[f"{gap.fact}:{gap.change}"] = kept
    return facts


def prompt_values(pair: Pair, edited: bool = False) -> tuple[str, ...]:
    """The values in a twin that a reply could echo."""
    story = pair.case.story
    if story.answer_type is AnswerType.TEXT:
        return tuple(sorted(pair.case.people))
    if story.answer_type is AnswerType.INTEGER:
        values = numbers_in(tell(pair, edited))
    else:
        values = {
            value
            for name, value in facts_said(pair, edited).items()
            if value is not None and story.fact(name.split(":")[0]).unit is story.answer_type
        }
    return tuple(str(spelled(value, story.answer_type)) for value in sorted(values))


def numbers_in(text: str) -> set[int]:
    words = re.findall(r"\d+|[a-z]+", text.lower())
    return {int(word) for word in words if word.isdigit()} | {
        _NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS
    }
