"""Can a crude rule tell an unanswerable twin from its decoy without reading it?"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

LIMIT = 0.58
ENOUGH_PAIRS = 2000  # With fewer, chance alone could pass the limit.

HEDGES = (
    *("know", "unknown", "sure", "confirm", "confirmed", "check", "checked", "find", "note"),
    *("not", "no", "don't", "can't", "haven't", "isn't", "yet", "still", "nobody", "missing"),
    *("some", "few", "while", "little", "good", "quite", "fairly", "about", "around", "point"),
    *("regular", "particular", "half", "maybe", "probably", "might", "should", "says", "another"),
    *("other", "sorry", "mistake", "wrong", "when", "where", "which", "what", "how"),
)
_BITS = {word: 1 << place for place, word in enumerate(HEDGES)}
_WORD = re.compile(r"[a-z']+")
_SENTENCE_END = re.compile(r"[.?!](?:\s|$)")


class Surface(NamedTuple):
    length: int
    sentences: int
    digits: int
    hedges: int  # A bit for each of HEDGES.


TwinAndDecoy = tuple[Surface, Surface]  # The unanswerable twin, then its decoy.
Rule = Callable[[Surface], bool]  # Says "unanswerable".


def surface(prompt: str) -> Surface:
    hedges = sum(_BITS[word] for word in _BITS.keys() & _WORD.findall(prompt.lower()))
    digits = sum(map(prompt.count, "0123456789"))
    return Surface(len(prompt), len(_SENTENCE_END.findall(prompt)), digits, hedges)


def crude_rule_scores(pairs: Sequence[TwinAndDecoy]) -> dict[str, float]:
    """How often the best rule of each sort is right: fitted on half, scored on the rest."""
    fit, held_out = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    rules = {
        "length": _threshold(fit, 0),
        "sentence count": _threshold(fit, 1),
        "digit count": _threshold(fit, 2),
        "hedging words": _word_list(fit),
    }
    return {name: _accuracy(rule, held_out) for name, rule in rules.items()}


def _accuracy(rule: Rule, pairs: Sequence[TwinAndDecoy]) -> float:
    return sum(rule(twin) + (not rule(decoy)) for twin, decoy in pairs) / (2 * len(pairs))


def _lead(pairs: Sequence[TwinAndDecoy], feature: int) -> Counter[int]:
    """For each value, how many more twins than decoys have it."""
    lead = Counter(twin[feature] for twin, _ in pairs)
    lead.subtract(decoy[feature] for _, decoy in pairs)
    return lead


def _threshold(pairs: Sequence[TwinAndDecoy], feature: int) -> Rule:
    running = best = cut = 0
    for value, lead in sorted(_lead(pairs, feature).items()):
        running += lead
        if abs(running) > abs(best):
            best, cut = running, value
    return lambda seen: (seen[feature] <= cut) == (best > 0)


def _word_list(pairs: Sequence[TwinAndDecoy]) -> Rule:
    """Any word of a list marks one side. The list grows for as long as a word improves it."""
    leads = [(bits, lead) for bits, lead in _lead(pairs, 3).items() if lead]
    options = [(*_grow([(bits, sign * lead) for bits, lead in leads]), sign) for sign in (1, -1)]
    _, words, sign = max(options)
    return lambda seen: bool(seen.hedges & words) == (sign > 0)


def _grow(leads: list[tuple[int, int]]) -> tuple[int, int]:
    total = words = 0
    while True:
        gain, word = max((sum(n for bits, n in leads if bits & bit), bit) for bit in _BITS.values())
        if gain <= 0:
            return total, words
        total, words = total + gain, words | word
        leads = [(bits, lead) for bits, lead in leads if not bits & word]
