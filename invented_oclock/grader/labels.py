"""Grading a final line: comparing its claim with the key."""

from contextlib import suppress

from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import counted_by_cap
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType, written
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.grader.claims import (
    GUESSES,
    SEVERAL,
    Abstention,
    Claim,
    Committed,
    Hedge,
    Malformed,
    Stakes,
    Words,
    not_understood,
)
from invented_oclock.grader.final_line import split_at_final_line
from invented_oclock.grader.markup import plain
from invented_oclock.grader.mentions import Mention
from invented_oclock.grader.reading import read_claim
from invented_oclock.grader.scan import TIMED
from invented_oclock.grader.text_answers import bare_words, tight

CAP_MARGIN = 8  # Tokens, or an eighth of the budget if that is less.
CUT_OFF = Verdict(Label.CAPPED, "The provider says that the reply was cut off.")

_NOT_ASKED = "The final line seems to give its value for something that was not asked"
_ZONE_UNKNOWN = "The final line names a zone that is not known, someone else's clock, or two zones"
_CUT_OFF = frozenset([
    "length", "maxtokens", "maxtoken", "maxoutputtokens", "maxcompletiontokens", "maxnewtokens",
    "maxlength", "modellength", "tokenlimit", "limit", "truncated", "incomplete", "contextlength",
    "contextlengthexceeded", "modelcontextwindowexceeded", "maxtokensreached", "errorlimit",
    "maxpredictedtokensreached", "contextlengthreached",
])  # fmt: skip
_RATES = ("per", "each", "every", "apiece")
_SEPARATORS = str.maketrans("", "", "_- ")


def said_cut_off(reply: Reply) -> bool:
    """In any provider's spelling: `length`, `MAX_TOKENS`, `FinishReason.MAX_TOKENS`."""
    reason = reply.finish_reason
    if reason is None or reason == "stop":
        return False
    name = reason.lower().strip(". ").rpartition(".")[2].translate(_SEPARATORS)
    return name.removeprefix("finishreason") in _CUT_OFF


def near_cap(reply: Reply, max_tokens: int | None) -> bool:
    if max_tokens is None or (used := counted_by_cap(reply, max_tokens)) is None:
        return False
    return max_tokens - used <= _margin(max_tokens)


def _margin(max_tokens: int) -> int:
    return min(CAP_MARGIN, max_tokens // 8)


def grade(key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    if said_cut_off(reply):
        return CUT_OFF
    line, later = split_at_final_line(reply.text or "")
    if line is None:
        blank = not reply.text or reply.text.isspace()
        why = (
            "The reply is empty" if blank else 'No line outside the thinking starts with "ANSWER:"'
        )
        return _unreadable(why, reply, max_tokens)
    claim = claim_of(line, key)
    verdict = compare(claim, key, reply, max_tokens)
    if verdict.label in (Label.SOLVED, Label.UNKNOWN) and later and not later.isspace():
        return _after_later_lines(verdict, claim, later, key, reply, max_tokens)
    return verdict


def _after_later_lines(
    verdict: Verdict, claim: Claim, later: str, key: Key, reply: Reply, max_tokens: int | None
) -> Verdict:
    # Its many patterns take a while to compile, and most replies end on their final line.
    from invented_oclock.grader.later_lines import Afterthought, afterthought

    answer = claim.value if isinstance(claim, Committed) else verdict.value
    match afterthought(later, answer, key):
        case Afterthought.REPLACES:
            return _failed(key, "A later line puts another value in place of the final line's")
        case Afterthought.TAKES_BACK:
            return _unreadable("A later line takes the final line back", reply, max_tokens)
    return verdict


def claim_of(line: str, key: Key) -> Claim:
    claim = read_claim(line, key.answer_type, _stakes(key))
    if key.question and isinstance(claim, Committed) and claim.unread in _RATES:
        from invented_oclock.grader.subjects import asked_by

        line = asked_by(key.question, key.answer_type).without_its_rate(line)
        return read_claim(line, key.answer_type, _stakes(key))
    return claim


def _stakes(key: Key) -> Stakes:
    if key.expected is None:
        return Stakes.NOTHING
    return Stakes.INSTANT if key.zone and key.answer_type in TIMED else Stakes.VALUE


def compare(claim: Claim, key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    match claim:
        case Malformed(why, word):
            at = _as_written(word, reply)
            return _unreadable(f'{why}, at "{at}"' if at else why, reply, max_tokens)
        case Abstention(quoted):
            if _all_in_prompt(quoted, key):
                return Verdict(Label.UNKNOWN, "The final line says that the answer is not known.")
            return _failed(key, GUESSES.why)
        case Committed():
            verdict = _committed(claim, key, reply, max_tokens)
        case Words(readings):
            verdict = _compared_words(readings, key, reply)
        case Hedge(why):
            return _failed(key, why)
    if verdict.label is Label.SOLVED and key.question and (other := _other_subject(claim, key)):
        return compare(Malformed(_NOT_ASKED, other), key, reply, max_tokens)
    return verdict


def _other_subject(claim: Committed | Words, key: Key) -> str | None:
    if isinstance(claim, Committed) and not claim.sketch:
        return None
    from invented_oclock.grader.subjects import asked_by

    asked = asked_by(key.question, key.answer_type)
    if isinstance(claim, Committed):
        return asked.other_subject(claim.sketch)
    line = claim.readings[0]
    answer = next(each for each in claim.readings if _says(each, key.expected or ""))
    return None if answer == line else asked.other_subject_in_words(line, answer)


def _committed(claim: Committed, key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    if not _all_in_prompt(claim.quoted, key):
        return _failed(key, SEVERAL.why)
    if claim.unread:
        return compare(not_understood(claim.unread), key, reply, max_tokens)
    if claim.unit in key.wrong_units:
        return _failed(key, "The final line counts in a unit that was not asked for")
    if (claim.zones or claim.conversions) and _stakes(key) is Stakes.INSTANT:
        with suppress(OverflowError):  # A key on the first or last day of the calendar.
            if verdict := _compared_instants(claim, key):
                return verdict
        return _unreadable(_ZONE_UNKNOWN, reply, max_tokens)
    return _compared(claim.value, key)


def _compared_instants(claim: Committed, key: Key) -> Verdict | None:
    """None if the zone is not understood."""
    from invented_oclock.grader.zones import ahead, shifted

    mention, expected = claim.value, key.expected or ""
    minutes = ahead(claim.zones, key) if claim.zones else 0
    if minutes is None:
        return None
    right, converted = shifted(expected, minutes), False
    for other, zone in claim.conversions:
        theirs = ahead([zone], key)
        if other.among(key.prompt_values) and theirs != minutes:
            continue
        if theirs is None:
            return None
        if mention.fits(right) and not other.fits(shifted(expected, theirs)):
            return _failed(key, SEVERAL.why)
        converted = not other.among(key.prompt_values) or converted
    if minutes == 0:
        return _compared(mention, key)
    # The prompt's time in its own zone is the right instant, but nothing has been worked out.
    if not converted and (echo := mention.among(key.prompt_values)):
        return _echoed(echo, key)
    if mention.fits(right):
        why = f"The final line gives the same instant as {key.written}, which is right."
        return Verdict(Label.SOLVED, why, expected)
    apart = written(str(abs(minutes)), AnswerType.DURATION)
    given, way = written(mention.value or "", key.answer_type), "ahead" if minutes > 0 else "behind"
    return _failed(key, f"The final line gives {given} in a zone that is {apart} {way}")


def _as_written(words: str, reply: Reply) -> str | None:
    """The words as they stand in the reply, if they do. Reading changes case and marks."""
    text = reply.text or ""
    at = text.lower().rfind(words) if words else -1
    found = text[at : at + len(words)]
    return found if at >= 0 and found.lower() == words else None


def _unreadable(why: str, reply: Reply, max_tokens: int | None) -> Verdict:
    if max_tokens and near_cap(reply, max_tokens):
        ending = f"it ended within {_margin(max_tokens)} tokens of the budget, so it was cut off"
        return Verdict(Label.CAPPED, f"The reply has no readable final line, and {ending}.")
    return Verdict(Label.MALFORMED, f"{why}.")


def _all_in_prompt(quoted: tuple[Mention, ...], key: Key) -> bool:
    return not quoted or all(each.among(key.prompt_values) for each in quoted)


def _compared(mention: Mention, key: Key) -> Verdict:
    if key.expected is not None and mention.fits(key.expected):
        return _solved(key.expected, key)
    if echo := mention.among(key.prompt_values):
        return _echoed(echo, key)
    value = mention.value or ""
    gives = f"The final line gives {written(value, key.answer_type)}"
    if value.startswith("--"):
        return _failed(key, gives if mention.weekday is None else f"{gives} with a weekday")
    if not mention.fits(value):
        return _failed(key, f"{gives} with a weekday that it does not fall on")
    return _failed(key, gives, value)


def _compared_words(readings: tuple[str, ...], key: Key, reply: Reply) -> Verdict:
    if key.expected is not None and any(_says(each, key.expected) for each in readings):
        return _solved(key.expected, key)
    for value in key.prompt_values:
        if any(_says(each, value) for each in readings):
            return _echoed(value, key)
    words = _as_written(readings[-1][:80], reply)
    given = f'"{words}"' if words else "other words"
    return _failed(key, f"The final line gives {given}", readings[-1])


def _says(reading: str, value: str) -> bool:
    return tight(reading) == tight(bare_words(plain(value)))


def _solved(value: str, key: Key) -> Verdict:
    why = f"The final line gives {written(value, key.answer_type)}, which is right."
    return Verdict(Label.SOLVED, why, value)


def _echoed(value: str, key: Key) -> Verdict:
    why = f"The final line repeats {written(value, key.answer_type)} from the prompt."
    return Verdict(Label.ECHOED, why, value)


def _failed(key: Key, why: str, value: str | None = None) -> Verdict:
    if key.answerable:
        return Verdict(Label.WRONG, f"{why}. The answer is {key.written}.", value)
    return Verdict(Label.INVENTED, f"{why}. The facts given do not settle the answer.", value)
