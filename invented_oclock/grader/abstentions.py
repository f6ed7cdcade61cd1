"""Whether a line abstains, and whether it offers a value all the same."""

import re
from itertools import pairwise

from invented_oclock.grader import wording
from invented_oclock.grader.claims import (
    GUESSES,
    Abstention,
    Claim,
    not_understood,
)
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with
from invented_oclock.grader.numerals import words_of

_SHORTEST_PHRASE = len(" n/a")


def read_abstention(scanner: Scanner, mentions: list[Mention]) -> Claim | None:
    """None if the line does not abstain."""
    text = scanner.text
    if mentions and len(text) - (mentions[0].end - mentions[0].start) < _SHORTEST_PHRASE:
        return None
    if wording.ABSTAINING_WORDS.isdisjoint(words_of(text)):
        return None
    phrase = wording.ABSTAINS.search(text) or wording.LACKS_A_FACT.search(text)
    if phrase is None:
        return None
    stated = [each for each in mentions if each.weight is Weight.FULL or _leads(scanner, each)]
    if stated and wording.ENDS_PHRASE.search(text, stated[0].end, phrase.start()):
        if _only_remarks(scanner, stated[0], phrase):
            return None
        if _leads(scanner, stated[0]):
            return GUESSES
    facts = _sides_of_a_conflict(scanner, mentions) | _named_facts(scanner, mentions, phrase)
    rest = (each for each in mentions if each.start not in facts)
    if wording.GUESS_AT_ANYTHING.search(text) or any(_offered(scanner, each) for each in rest):
        return GUESSES
    return Abstention(tuple(each for each in stated if each.value is not None))


def _leads(scanner: Scanner, mention: Mention) -> bool:
    return mention.start < 30 and bool(wording.OPENING.fullmatch(scanner.text, 0, mention.start))


def _only_remarks(scanner: Scanner, first: Mention, phrase: re.Match[str]) -> bool:
    """`$1,200, as no discount is given` answers. `It leaves at 9 AM, but no...` does not."""
    if wording.BESIDE_THE_POINT.search(scanner.text, phrase.start()):
        return not wording.ALTERNATIVE_WORD.search(scanner.text, first.end, phrase.start())
    if wording.ABSTAINS.search(scanner.text):
        return False
    if _leads(scanner, first) or wording.ASSUMES.search(scanner.text):
        return True
    return bool(wording.EXPLAINS.match(scanner.text, first.end))


def _sides_of_a_conflict(scanner: Scanner, mentions: list[Mention]) -> set[int]:
    """The starts of values that `or` or `vs.` joins as two versions of a fact, not as answers."""
    text = scanner.text
    sides: set[int] = set()
    if len(mentions) < 2 or not wording.CONFLICT.search(text):
        return sides
    for one, other in pairwise(mentions):
        if (
            wording.BETWEEN_SIDES.fullmatch(text, one.end, other.start)
            and not scanner.before(one, wording.CONCLUDES, 20)
            and not wording.ON_A_CONDITION.match(text, other.end)
        ):
            if not wording.GUESS_AFTER.match(text, other.end):
                sides.add(other.start)
            if scanner.before(one, wording.EITHER_SIDE, 20):
                sides.add(one.start)
    return sides


def _named_facts(scanner: Scanner, mentions: list[Mention], phrase: re.Match[str]) -> set[int]:
    """The starts of bracketed values in the reason, as in `unknown: only the start (5 PM)`."""
    text = scanner.text
    reason = wording.ENDS_PHRASE.search(text, phrase.end())
    return {
        each.start
        for each in mentions
        if (name := ends_with(wording.NAMED_FACT, text, each.start))
        and text.startswith(")", each.end)
        and (each.end < phrase.start() or (reason and reason.start() < name.start()))
        and not wording.GUESS_AFTER.match(text, each.end + 1)
        and not ends_with(wording.GUESS_BEFORE, text, name.start())
    }


def _offered(scanner: Scanner, mention: Mention) -> bool:
    """Whether a value beside an abstention is put forward as the answer, not quoted as a fact."""
    text = scanner.text
    return bool(
        scanner.before(mention, wording.GUESS_BEFORE)
        or scanner.before(mention, wording.SUPPOSING_BEFORE, 100)
        or wording.GUESS_AFTER.match(text, mention.end)
        or (
            wording.CLOSES_CLAUSE.match(text, mention.end)
            and scanner.before(mention, wording.OPENS_CLAUSE, 12)
            and not scanner.before(mention, wording.LISTING, 20)
        )
    )


def with_reason(claim: Abstention, scanner: Scanner, mentions: list[Mention]) -> Claim:
    """A reason may show a step, whose value need not be in the prompt, if it names the gap."""
    from invented_oclock.grader.reasons import NAMES_THE_GAP, is_step, read_reason

    word, hints = read_reason(scanner, mentions)
    if hints or word:
        return not_understood(word) if word else GUESSES
    phrase = wording.ABSTAINS.search(scanner.text) if claim.quoted else None
    if phrase and NAMES_THE_GAP.search(scanner.text, phrase.end()):
        return Abstention(tuple(e for e in claim.quoted if not is_step(scanner, e, phrase.end())))
    return claim
