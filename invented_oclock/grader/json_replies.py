"""Grading a reply that was asked for as one JSON object."""

import json
from dataclasses import replace

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.patterns import regex
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.grader.claims import (
    GUESSES,
    Abstention,
    Claim,
    Malformed,
)
from invented_oclock.grader.final_line import split_thinking
from invented_oclock.grader.labels import CUT_OFF, claim_of, compare, said_cut_off

_THREE_DECIMALS = regex(r"-?\d+\.\d{3}")


def grade_json(key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    """Only the exact JSON abstention counts as one: a broken reply is never `unknown`."""
    if said_cut_off(reply):
        return CUT_OFF
    claim = _json_claim(split_thinking(reply.text or "")[1].strip(), key)
    verdict = compare(claim, key, reply, max_tokens)
    if verdict.label is Label.UNKNOWN:
        return replace(verdict, why='The status is "INSUFFICIENT", with no answer.')
    # The value reader is shared, and speaks of a final line.
    return replace(verdict, why=verdict.why.replace("final line", "JSON answer", 1))


def _json_claim(text: str, key: Key) -> Claim:
    if not text:
        return Malformed("The reply is empty")
    if text.startswith("```"):
        return Malformed("The reply has a code fence, and only the bare object is allowed")
    match _fields(text):
        case None:
            return Malformed("The reply is not one JSON object with nothing outside it")
        case [("answer", answer), ("status", "ANSWER")]:
            return _answer(answer, key)
        case [("answer", None), ("status", "INSUFFICIENT")]:
            return Abstention()
        case [("answer", answer), ("status", "INSUFFICIENT")]:
            if answer == "null" or isinstance(_answer(answer, key), Malformed):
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


def _answer(answer: object, key: Key) -> Claim:
    claim = claim_of(answer.lower(), key) if isinstance(answer, str) else None
    if claim is None or isinstance(claim, Abstention):
        return Malformed('The status is "ANSWER", and "answer" holds no value')
    return claim
