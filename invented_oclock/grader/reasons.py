"""The reason that an abstention gives: whether it is understood, shows a step or hides a guess."""

import re

from invented_oclock.grader import wording
from invented_oclock.grader.asides import ADVICE
from invented_oclock.grader.clauses import clauses_of, sketch
from invented_oclock.grader.clock import HOURS_OF
from invented_oclock.grader.dates import WEEKDAY
from invented_oclock.grader.endorsements import endorses_a_guess
from invented_oclock.grader.mentions import Mention, Scanner
from invented_oclock.grader.vocabulary import WORD, is_known, not_english
from invented_oclock.grader.zones import named_zones

NAMES_THE_GAP = re.compile(
    rf"{wording.LACKS_A_FACT.pattern}|{wording.ABSTAINS.pattern}|{wording.CONFLICT.pattern}"
    r"|\b(?:vague|needed|required|omitted|absent|how (?:long|many|much)|but not?)\b"
    r"|\b(?:is|was|are|have|has|with) no [a-z]"
)
_DISOWNS = re.compile(
    r"\b(?:unknown\W{0,3}(?:is|would be|was) (?:wrong|incorrect|not)\b|just kidding\b|no,? wait\b"
    r"|(?:scratch|strike|ignore|disregard) (?:that|this)\W*(?:$|[,.;:-])"
    r"|(?:actually|but|no),? (?:(?:it|this|the answer) can be (?:determined|worked out|calculated)"
    r"|i can work it out)"
    r"(?!.{0,40}\b(?:if|once|when|with|given)\b))"
)
_SOME_TIME = f"{'|'.join(HOURS_OF)}|{WEEKDAY}"
_HINTS = re.compile(
    rf"(?<!not )(?<!without )\b(?:{wording.GUESSING})\b(?! (?:missing|not|would|is|was|that the))"
    rf"(?: \S+){{0,6}}? (?:{_SOME_TIME}|same|today|tomorrow|next|early|late|none|nothing|full"
    r"|half|few|couple|an hour|a week|a month|N(?! (?:min|hour|day))|Y)\b"
)
_OFFERS = re.compile(
    r"(?:say|around|about|roughly|sometime|leave|aim|try|expect)\b.* "
    rf"(?:{_SOME_TIME}|dinner|lunch|hour|N)\b|(?:say|around) N"
)
_MAY_HINT = frozenset(
    WORD.findall(
        f"{wording.GUESSING} guessing going about around roughly sometime leave aim try should"
        " ought plenty bet call money just"
    )
) - {"i", "with"}
"""Only for speed: every hint at a value holds one of these words, or an unfamiliar one."""
_A_QUANTITY = re.compile(rf"\b(?:{_SOME_TIME}|hours?|weeks?|months?|minutes|days)\b|\d")
_WILL_DO = re.compile(
    r"\b(?:(?:should|ought to|will|would) (?:do|be (?:fine|enough|plenty|safe|ok))|is plenty"
    r"|(?:fair|safe|good|best) bet|ballpark|call it|my money|^just (?:go|leave|allow|assume)"
    r"|pencil|rule of thumb)\b"
)
_OWN_GUESS = re.compile(r"\b(?:guess|probably|most likely|i(?:'d| would) (?:say|pick|go with))\b")


def offers_a_guess(scanner: Scanner, mentions: list[Mention]) -> bool:
    """`I'd say the 14th`, `an hour should do`: a later guess need not be a whole value."""
    text = scanner.text
    if _settles_for(text) or endorses_a_guess(text):
        return True
    if not _OWN_GUESS.search(text) or text.endswith("?") or ADVICE.search(text):
        return False
    return read_reason(scanner, mentions)[1]


def _settles_for(text: str) -> bool:
    found = _WILL_DO.search(text)
    return bool(found and _A_QUANTITY.search(text)) and "if " not in text and "once " not in text


def read_reason(scanner: Scanner, mentions: list[Mention]) -> tuple[str | None, bool]:
    """The first word that is not understood, if any, and whether the words hint at a value."""
    if found := _DISOWNS.search(scanner.text):
        return found[0], False
    if endorses_a_guess(scanner.text):
        return None, True
    words = WORD.findall(scanner.left)
    familiar = all(map(is_known, words))
    if familiar and _MAY_HINT.isdisjoint(words):
        return None, False
    if _settles_for(scanner.text):
        return None, True
    places = [] if familiar else [each for each in named_zones(scanner.text) if each.zone]
    for clause in clauses_of(sketch(scanner, (), mentions, places)):
        if (text := " ".join(clause.words)) in ("", "unknown"):
            continue
        turns = clause.opener in ("but", "so", "though") or text.startswith(("say", "around"))
        if _HINTS.search(text) or (
            turns and _OFFERS.match(text) and not NAMES_THE_GAP.search(text)
        ):
            return None, True
        spelled = [word for word in clause.words if word.islower()]
        counts = text.startswith(("V ", "N ")) and len(spelled) == 1
        if spelled and len(clause.words) > 1 and not counts and not any(map(is_known, spelled)):
            return spelled[0], False
        for word in not_english(clause.words):
            return word, False
    return None, False


_CLAUSE_START = re.compile(r"\bbut\b|\. |[;(]")
_CLAUSE_REST = re.compile(r"(?:(?!\bbut\b|\. )[^;)]){0,24}")
_LABELLED = re.compile(r"[a-z](?<!gives)(?<!but):? \(?$|[-+×÷/=] ?$")
_WORKED_ON = re.compile(r"(?: [a-z]+){0,2}? (?:[-+×÷] |(?:minus|plus|less) |is (?:the|when) )")
_SUPPOSED = re.compile(rf"\b(?:{wording.GUESSING}|if|or|assum\w+|with|without)\b")
_OFFERED = re.compile(
    r"\b(?:suppos\w+|default\w*|typical|usual|standard|otherwise|answer|result|ignoring|using"
    r"|expect|say\W*$|about|around|roughly|at (?:most|least)|later than|total(?: due)? is"
    r"|(?:will|'ll) (?:be|arrive|land|finish|come|fall)"
    r"|(?:would|could|might|may|'d)(?! (?:need|have) to)"
    r"|(?:it|that|this)(?: is|'s|'ll| will| makes| comes)"
    r"|(?:puts|gets) you|^(?:an?|my) (?:\w+ ){1,3}is|^\w+ly\W*$"
    r"|(?:^|you |i |to |should |must |so |just )(?:leave|pay|owe))\b"
)


def is_step(scanner: Scanner, mention: Mention, abstains: int) -> bool:
    """`check-in closes at 5:25 PM, but the drive is missing`: it is the value of something else.

    `abstains` is where the phrase that abstains ends.
    """
    text = scanner.text
    if mention.start < abstains:
        return False
    before = text[max(abstains, mention.start - 120) : mention.start]
    lead = _CLAUSE_START.split(before.rstrip("("))[-1].lstrip(" ,.:-")
    if _SUPPOSED.search(lead):
        return False
    if _WORKED_ON.match(text, mention.end):
        return True
    if _OFFERED.search(lead) or (" so " in lead and NAMES_THE_GAP.search(before)):
        return False
    rest = _CLAUSE_REST.match(text, mention.end)
    return bool(_LABELLED.search(before)) and not (rest and _SUPPOSED.search(rest[0]))
