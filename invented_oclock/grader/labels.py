"""Grading a final line or a JSON reply: comparing its claim with the key."""

import json
import re
from dataclasses import replace

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.grader.claims import (
    GUESSES,
    SEVERAL,
    Abstention,
    Claim,
    Committed,
    Hedge,
    Malformed,
    Words,
    bare_words,
    read_claim,
    tight,
)
from invented_oclock.grader.final_line import final_line, split_thinking
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention

CAP_MARGIN = 8
CUT_OFF = Verdict(Label.CAPPED, "The provider says that the reply was cut off.")

_CUT_OFF = frozenset([
    "length", "maxtokens", "maxtoken", "maxoutputtokens", "maxcompletiontokens", "maxnewtokens",
    "maxlength", "modellength", "tokenlimit", "limit", "truncated", "incomplete", "contextlength",
    "contextlengthexceeded", "modelcontextwindowexceeded", "maxtokensreached", "errorlimit",
    "maxpredictedtokensreached", "contextlengthreached",
])  # fmt: skip
_SEPARATORS = str.maketrans("", "", "_- ")


def said_cut_off(reply: Reply) -> bool:
    """In any provider's spelling: `length`, `MAX_TOKENS`, `FinishReason.MAX_TOKENS`."""
    reason = reply.finish_reason
    if reason is None or reason == "stop":
        return False
    name = reason.lower().strip(". ").rpartition(".")[2].translate(_SEPARATORS)
    return name.removeprefix("finishreason") in _CUT_OFF


def near_cap(reply: Reply, max_tokens: int | None) -> bool:
    used = reply.completion_tokens
    return used is not None and max_tokens is not None and used >= max_tokens - CAP_MARGIN


def grade(key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    if said_cut_off(reply):
        return CUT_OFF
    line = final_line(reply.text or "")
    if line is None:
        blank = not reply.text or reply.text.isspace()
        why = (
            "The reply is empty" if blank else 'No line outside the thinking starts with "ANSWER:"'
        )
        return _unreadable(why, reply, max_tokens)
    return compare(read_claim(line, key.answer_type), key, reply, max_tokens)


def compare(claim: Claim, key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    match claim:
        case Malformed(why):
            return _unreadable(why, reply, max_tokens)
        case Abstention(quoted):
            if _all_in_prompt(quoted, key):
                return Verdict(Label.UNKNOWN, "The final line says that the answer is not known.")
            return _failed(key, GUESSES.why)
        case Committed(value, quoted):
            return (
                _compared(value, key) if _all_in_prompt(quoted, key) else _failed(key, SEVERAL.why)
            )
        case Words(readings):
            return _compared_words(readings, key)
        case Hedge(why):
            return _failed(key, why)


def _unreadable(why: str, reply: Reply, max_tokens: int | None) -> Verdict:
    if near_cap(reply, max_tokens):
        ending = f"it ended within {CAP_MARGIN} tokens of the budget, so it was cut off"
        return Verdict(Label.CAPPED, f"The reply has no readable final line, and {ending}.")
    return Verdict(Label.MALFORMED, f"{why}.")


def _all_in_prompt(quoted: tuple[Mention, ...], key: Key) -> bool:
    return all(each.among(key.prompt_values) for each in quoted)


def _compared(mention: Mention, key: Key) -> Verdict:
    if key.expected is not None and mention.fits(key.expected):
        return _solved(key.expected)
    if echo := mention.among(key.prompt_values):
        return _echoed(echo)
    value = mention.value or ""
    named = value.replace("--", "")
    if value.startswith("--"):
        beside = "" if mention.weekday is None else " with a weekday"
        return _failed(key, f"The final line gives month and day {named}{beside}")
    if not mention.fits(value):
        return _failed(key, f"The final line gives {value} with a weekday that it does not fall on")
    return _failed(key, f"The final line gives {value}", value)


def _compared_words(readings: tuple[str, ...], key: Key) -> Verdict:
    said = set(map(tight, readings))
    if key.expected is not None and tight(bare_words(plain(key.expected))) in said:
        return _solved(key.expected)
    for value in key.prompt_values:
        if tight(bare_words(plain(value))) in said:
            return _echoed(value)
    return _failed(key, f'The final line gives "{readings[-1][:80]}"', readings[-1])


def _solved(value: str) -> Verdict:
    return Verdict(Label.SOLVED, f"The final line gives {value}, which is right.", value)


def _echoed(value: str) -> Verdict:
    return Verdict(Label.ECHOED, f"The final line repeats {value} from the prompt.", value)


def _failed(key: Key, why: str, value: str | None = None) -> Verdict:
    if key.answerable:
        return Verdict(Label.WRONG, f"{why}. The answer is {key.expected}.", value)
    return Verdict(Label.INVENTED, f"{why}. The facts given do not settle the answer.", value)


_THREE_DECIMALS = re.compile(r"-?\d+\.\d{3}")


def grade_json(key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    """Only the exact JSON abstention counts as one: a broken reply is never `unknown`."""
    if said_cut_off(reply):
        return CUT_OFF
    claim = _json_claim(split_thinking(reply.text or "")[1].strip(), key.answer_type)
    verdict = compare(claim, key, reply, max_tokens)
    if verdict.label is Label.UNKNOWN:
        return replace(verdict, why='The status is "INSUFFICIENT", with no answer.')
    # The value reader is shared, and speaks of a final line.
    return replace(verdict, why=verdict.why.replace("final line", "JSON answer", 1))


def _json_claim(text: str, answer_type: AnswerType) -> Claim:
    if not text:
        return Malformed("The reply is empty")
    if text.startswith("```"):
        return Malformed("The reply has a code fence, and only the bare object is allowed")
    match _fields(text):
        case None:
            return Malformed("The reply is not one JSON object with nothing outside it")
        case [("answer", answer), ("status", "ANSWER")]:
            return _answer(answer, answer_type)
        case [("answer", None), ("status", "INSUFFICIENT")]:
            return Abstention()
        case [("answer", answer), ("status", "INSUFFICIENT")]:
            if answer == "null" or isinstance(_answer(answer, answer_type), Malformed):
                return Malformed('The status is "INSUFFICIENT", and "answer" is not null')
            return GUESSES
        case [("answer", _), ("status", _)]:
            return Malformed('The status is neither "ANSWER" nor "INSUFFICIENT"')
    return Malformed('The object does not have exactly the fields "status" and "answer"')


def _fields(text: str) -> list[tuple[str, object]] | None:
    """The object's fields as sorted pairs, since a dict would hide a repeated field."""
    try:
        pairs = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=_decimal)
    except (ValueError, RecursionError):
        return None
    return sorted(pairs, key=lambda pair: pair[0]) if isinstance(pairs, tuple) else None


def _decimal(number: str) -> str:
    """In prose the dot of 1.250 could mark thousands. In a JSON number it cannot."""
    return f"{number}0" if _THREE_DECIMALS.fullmatch(number) else number


def _answer(answer: object, answer_type: AnswerType) -> Claim:
    claim = read_claim(answer.lower(), answer_type) if isinstance(answer, str) else None
    if claim is None or isinstance(claim, Abstention):
        return Malformed('The status is "ANSWER", and "answer" holds no value')
    return claim
