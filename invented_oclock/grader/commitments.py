"""Which of the values on a line is its answer, and whether another is a rival to it."""

from itertools import pairwise

from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import wording
from invented_oclock.grader.claims import BOUND, SEVERAL, Claim, Committed, Malformed
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with
from invented_oclock.grader.scan import MOMENTS

_LABEL = regex(r"\([^()]*\)")
_BRACKET = regex(r"[()\[\]]")
_ROUGHLY = regex(r"\((?:about|around|roughly|nearly|almost) $")
_A_VALUE = {
    AnswerType.TIME: "a time of day",
    AnswerType.DATE: "a date",
    AnswerType.DATETIME: "a date with a time",
    AnswerType.INTEGER: "a number",
    AnswerType.DURATION: "a length of time",
    AnswerType.MONEY: "an amount",
    AnswerType.NUMBER: "a number",
}


def read_commitment(scanner: Scanner, mentions: list[Mention], answer_type: AnswerType) -> Claim:
    if answer_type in MOMENTS:
        mentions = [each for each in mentions if not scanner.before(each, wording.COUNTED_FROM, 32)]
    asides = _bracketed(scanner.text, mentions)
    mentions = _after_working(scanner, mentions, asides)
    head = _head(mentions, asides)
    if head is None:
        has_both = len({":" in each.value for each in mentions if each.value}) == 2
        if has_both and any(_in_range(scanner, each) for each in mentions):
            return SEVERAL
        return Malformed(f"The final line holds neither an abstention nor {_A_VALUE[answer_type]}")
    if any(each.value for each in mentions):
        if _in_range(scanner, head):
            return SEVERAL
        if _is_bound(scanner, head):
            return BOUND
        claim = _with_others(scanner, head, mentions, asides)
        if head.value is not None or claim is SEVERAL:
            return claim
    return Malformed(f"The final line cannot be read: {head.fault}")


def _bracketed(text: str, mentions: list[Mention]) -> set[int]:
    """The starts of the mentions that stand inside brackets."""
    inside = set()
    depth = at = 0
    for mention in mentions:
        for bracket in _BRACKET.findall(text, at, mention.start):
            depth = depth + 1 if bracket in "([" else max(0, depth - 1)
        at = mention.start
        if depth:
            inside.add(at)
    return inside


def _after_working(scanner: Scanner, mentions: list[Mention], asides: set[int]) -> list[Mention]:
    """`45 + 90 = 135` commits to its result, but `135 = 45 + 90` to its start."""
    text = scanner.text
    main = [
        each for each in mentions if each.start not in asides and each.weight is not Weight.PART
    ]
    if len(main) < 2 or wording.ALTERNATIVE_WORD.search(text):
        return mentions
    results = [
        (equals, after)
        for last, after in pairwise(main)
        if (equals := wording.EQUALS.search(text, last.end, after.start))
    ]
    working = _LABEL.sub("", scanner.left[: results[0][0].start()]) if results else ""
    if wording.OPERATOR.search(working) and not wording.NO_SUM.search(working):
        return [each for each in mentions if each.start >= results[-1][1].start]
    return mentions


def _head(mentions: list[Mention], asides: set[int]) -> Mention | None:
    """The first value, preferring one outside brackets, then one that is surely of its type."""
    whole = [each for each in mentions if each.weight is not Weight.PART]
    if len(whole) < 2:
        return whole[0] if whole else None
    head = min(whole, key=lambda each: (each.start in asides, each.weight is Weight.BACKUP))
    return next((each for each in whole if each.value in head.readings), head)


def _in_range(scanner: Scanner, mention: Mention) -> bool:
    """`4 or 5 PM`, `March 19-20`: the other end is too short to be read as a value."""
    return bool(
        wording.RANGE_AFTER.match(scanner.left, mention.end)
        or (mention.start and ends_with(wording.RANGE_BEFORE, scanner.left, mention.start, 24))
    )


def _is_bound(scanner: Scanner, head: Mention) -> bool:
    after = wording.BOUND_AFTER.match(scanner.text, head.end)
    return bool(after) or scanner.before(head, wording.BOUND_BEFORE, 20)


def _with_others(
    scanner: Scanner, head: Mention, mentions: list[Mention], asides: set[int]
) -> Claim:
    """Weigh the other values: one in a reason is ignored, and any other must be in the prompt."""
    quoted, fullest, in_reason = [], head, False
    for index, other in enumerate(mentions):
        if other is head:
            continue
        follows = other.start > head.start
        neighbour = mentions[index - 1 if follows else index + 1]
        gap = _between(scanner, neighbour, other)
        aside = other.start in asides and head.start not in asides
        in_reason = in_reason or (follows and not aside and bool(wording.REASON.search(gap)))
        if other.restates(fullest):
            fullest = other if other.adds_year_to(fullest) else fullest
        elif _is_far_off(scanner, other, head) or _is_rival(
            scanner, other, gap, beside_answer=neighbour is head and not aside
        ):
            return SEVERAL
        elif _is_bare_aside(scanner, other) if aside else not in_reason and _counts(other, head):
            quoted.append(other)
    return Committed(fullest, () if _add_up_to(quoted, head) else tuple(quoted))


def _add_up_to(parts: list[Mention], whole: Mention) -> bool:
    """`18 visits: 9 Sundays and 9 Tuesdays`. The whole must come first."""
    values = [each.value or "" for each in parts]
    if len(parts) < 2 or parts[0].start < whole.start or not all(map(str.isdecimal, values)):
        return False
    return str(sum(map(int, values))) == whole.value


def _between(scanner: Scanner, one: Mention, other: Mention) -> str:
    return scanner.text[min(one.end, other.end) : max(one.start, other.start)]


def _is_rival(scanner: Scanner, other: Mention, gap: str, beside_answer: bool) -> bool:
    """Whether the wording makes a second value a candidate, even if it stands in the prompt."""
    text = scanner.text
    if ends_with(wording.ALTERNATIVE, gap, len(gap), 80):
        return True
    if scanner.before(other, wording.SUPPOSING_BEFORE, 100):
        return True
    if wording.ON_A_CONDITION.match(text, other.end):
        return scanner.before(other, wording.OPENS_CASE, 12)
    if beside_answer and wording.UNFINISHED_SUM.fullmatch(gap):
        return True
    if not beside_answer or len(gap) > 40 or not wording.LISTED.fullmatch(gap):
        return False
    separate = wording.SEPARATED.search(gap) and wording.CLOSES_CLAUSE.match(text, other.end)
    return bool(separate or wording.JOINED.search(gap))


def _is_bare_aside(scanner: Scanner, other: Mention) -> bool:
    """`(5:30 PM)` or `(13 with the first day)`, as opposed to `(15:30 UTC)`."""
    if other.weight is Weight.BACKUP or not scanner.text.endswith(("(", "[", "( "), 0, other.start):
        return False
    closes = wording.CLOSES_CLAUSE.match(scanner.text, other.end)
    return bool(closes or wording.IN_ANOTHER_CASE.match(scanner.text, other.end))


def _is_far_off(scanner: Scanner, other: Mention, head: Mention) -> bool:
    """`135 minutes (about 9 hours)`. A value that cannot be read is no rounding either."""
    if not (scanner.before(other, _ROUGHLY, 16) and scanner.text.startswith(")", other.end)):
        return False
    exact, rough = head.value or "", other.value or "0"
    return (exact + rough).isdecimal() and abs(int(rough) - int(exact)) * 2 > int(exact)


def _counts(other: Mention, head: Mention) -> bool:
    equals = other.weight is head.weight is Weight.BACKUP
    return not other.readings and (other.weight is Weight.FULL or equals)
