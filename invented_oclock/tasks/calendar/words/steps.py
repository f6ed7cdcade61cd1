"""The values that a sentence passes on its way to a result."""

import re

from invented_oclock.tasks.calendar.words.values import Measure, Sentence, Value

_UNIT = r"(?:(?:business|working|work|calendar) )?(?:day|session|class|lesson|week|step|#)"
_PLACE = rf"(?:{_UNIT} ?#?\d+|(?:the )?\d+(?:st|nd|rd|th)\b|\d+(?=[,.;)]|$| and))"
_SIGN = r"(?:[+=−]|\b(?:plus|minus|less)\b)"
_STEP_AFTER = re.compile(
    rf"(?: (?:is|was|being|counts as|as|would be|makes) | ?[(=:] ?| - ){_PLACE}"
    rf"| ?{_SIGN}| (?:is|was|falls on) an? \x00| (?:doesn't|does not|don't) count"
    r"| (?:is|are) (?:skipped|(?:a|the) weekend|not (?:a |counted|working|business))"
)
_STEP_BEFORE = re.compile(
    rf"(?:{_SIGN}|{_UNIT} ?#?\d+(?: is| was| being|:| -| ?\()?(?: on)?"
    r"|\b(?:which|that) (?:makes|puts) the (?:\d\w+|last)(?: \S+)?"
    r"|\bcount\w*(?: \w+){0,2} from|\b(?:gets|takes|brings) (?:us|you) to) ?(?:the )?$"
)


def is_step(value: Value, sentence: Sentence) -> bool:
    """It is a term of a sum, a numbered day, or a link in a chain of arrows."""
    before, after = sentence.masked[: value.start], sentence.masked[value.end :]
    if value.measure is Measure.LENGTH:
        return False
    alike = sum(each.measure is value.measure for each in sentence.values)
    in_a_chain = sentence.masked.count("→") > 1 and (alike > 2 or "→ \x00" in sentence.masked)
    return in_a_chain or bool(_STEP_AFTER.match(after) or _STEP_BEFORE.search(before))


def is_result(value: Value, sentence: Sentence) -> bool:
    """Nothing of its measure comes after it, and nothing is added to it."""
    later = (each for each in sentence.values if each.start > value.start)
    is_term = re.match(r" ?(?:[+−]|plus|minus)", sentence.masked[value.end :])
    return not is_term and all(each.measure is not value.measure for each in later)
