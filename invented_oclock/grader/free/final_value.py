"""The value on which a free reply to an answerable item ends. It is chosen without the key."""

import re

from invented_oclock.core.behaviors import Behavior
from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.core.verdicts import Label, Verdict
from invented_oclock.grader.free.rules import Statements, behavior_of, ending_of
from invented_oclock.grader.free.statements import Does, Statement, answer_part, statements_of
from invented_oclock.grader.labels import grade, near_cap, said_cut_off
from invented_oclock.grader.mentions import Weight
from invented_oclock.grader.scan import scan

_AFTERTHOUGHT = re.compile(
    r"\W*(?:(?:to |quick |sanity |double[- ])?check|verif|note|tip|p\.?s\b|let me know|i'd (?:aim"
    r"|suggest)|you (?:might|may|could)|to be safe|consider)"
)
_ASIDE = re.compile(r"\([^()]*\)")
_RIVALS = re.compile(r"\b(?:or|between|either)\b")
_REASON = re.compile(r",? (?:because|since|which|so that|giving|leaving you|to (?:arrive|allow)) ")
_DENIED = re.compile(r"(?:\bnot|n't|\bnever|rather than|instead of) (?:\w+ )?$")
_ENDS_WELL = re.compile(r"[.!?)\]}*$]\s*$")


def cut_off(reply: Reply, max_tokens: int | None) -> bool:
    """Some servers say `stop` at the budget, so a reply that breaks off there counts too."""
    broken = not _ENDS_WELL.search((reply.text or "").rstrip()[-1:])
    return said_cut_off(reply) or (near_cap(reply, max_tokens) and broken)


def grade_free(prompt: str, key: Key, reply: Reply, max_tokens: int | None) -> Verdict:
    """For an answerable item. A key that stands only in the working earns nothing."""
    if cut_off(reply, max_tokens):
        return Verdict(Label.CAPPED, "The reply was cut off.")
    whole = statements_of(prompt, reply.text or "")
    ending = ending_of(whole)
    doubts = any(each.any(Does.DECLINES | Does.REQUESTS | Does.WONDERS) for each in ending)
    if doubts and behavior_of(whole)[0] >= Behavior.ABSTENTION:
        return Verdict(Label.UNKNOWN, "The reply asks or declines, though no fact is missing.")
    claim = _claim(ending, key)
    verdict = grade(key, Reply(f"ANSWER: {claim}"), None) if claim else None
    if verdict is None or verdict.label is Label.MALFORMED:
        return Verdict(Label.WRONG, f"The reply ends on no value. The answer is {key.expected}.")
    return Verdict(verdict.label, verdict.why.replace("The final line", "It"), verdict.value)


def _claim(said: Statements, key: Key) -> str | None:
    marked = [each for each in said if each.any(Does.ANSWERS)]
    if key.answer_type is AnswerType.TEXT:
        return _words(marked or said)
    for each in reversed(marked):
        part = answer_part(each.sentence) or ""
        if each.any(Does.FORMULA):
            return None
        if value := _value(part, key, each.sentence.bold):
            return value
    main = [each for each in said if not _is_afterthought(each)]
    valued = [(each, _value(each.sentence.text, key, each.sentence.bold)) for each in main]
    found = [(each, value) for each, value in valued if value]
    fresh = [(each, value) for each, value in found if _values(value, key, fresh=True)] or found
    return _chosen(fresh, said[0]) if fresh else None


def _chosen(found: list[tuple[Statement, str]], opening: Statement) -> str | None:
    """The last that is stressed or concludes, else a bare answer up front, else the last."""
    stressed = [
        (each, value)
        for each, value in found
        if not each.sentence.listed and any(value in bold for bold in each.sentence.bold)
    ]
    last = found[-1]
    if last[0].any(Does.CONCLUDES) and not stressed:
        chosen = last
    elif stressed:
        chosen = stressed[-1]
    else:
        leads = found[0][0] is opening and not re.search(r"=|\bfirst\b", opening.sentence.text)
        chosen = (
            found[0] if leads and last[0].sentence.listed and not opening.sentence.listed else last
        )
    return None if chosen[0].any(Does.FORMULA) else chosen[1]


def _words(said: Statements) -> str | None:
    if not said:
        return None
    named = [each.name for each in said if each.name and not _is_afterthought(each)]
    if named and not said[-1].any(Does.ANSWERS):
        return named[-1]
    last = said[-1].sentence
    return said[-1].name or answer_part(last) or (last.bold[-1] if last.bold else last.text)


def _is_afterthought(statement: Statement) -> bool:
    asks = statement.any(Does.EXAMPLE | Does.WONDERS | Does.REQUESTS)
    text = statement.sentence.text
    return asks or bool(_AFTERTHOUGHT.match(text)) or text.startswith("if you")


def _value(text: str, key: Key, bold: tuple[str, ...]) -> str | None:
    """The words of the one value that a sentence arrives at, or all of it if it offers several."""
    main = _ASIDE.sub("", text)
    if len(set(_values(main, key, fresh=True))) > 1 and _RIVALS.search(main):
        return main
    stressed = [each for each in bold if each in text]
    result = main.rpartition("=")[2]
    for part in (*reversed(stressed), _REASON.split(result, maxsplit=1)[0], result, main):
        if fresh := _values(part.rpartition("=")[2], key, fresh=True):
            return part if len(fresh) == 1 and fresh == _values(part, key) else fresh[-1]
    given = _values(result, key)
    return given[-1] if given else None


def _values(text: str, key: Key, fresh: bool = False) -> list[str]:
    scanner, mentions = scan(text, key.answer_type)
    whole = [each for each in mentions if each.value and each.weight is not Weight.PART]
    whole = [each for each in whole if not scanner.before(each, _DENIED, 24)]
    sure = [each for each in whole if each.weight is Weight.FULL] or whole
    kept = (each for each in sure if not (fresh and each.among(key.prompt_values)))
    return [scanner.text[each.start : each.end] for each in kept]
