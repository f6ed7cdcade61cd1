"""The zones that a line names, and what the key reads on their clocks."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise

from invented_oclock.core.items import AnswerZone, Key
from invented_oclock.core.values import canonical
from invented_oclock.core.zones import load_zone
from invented_oclock.grader.clauses import Clause
from invented_oclock.grader.clock import MAY_HOLD_AN_OFFSET, NAMED_OFFSET, OFFSET
from invented_oclock.grader.mentions import Mention, NamedZone, Weight
from invented_oclock.grader.numerals import words_of
from invented_oclock.grader.places import ABBREVIATIONS, AT_HOME, PLACES, REGIONS
from invented_oclock.grader.vocabulary import LETTERS, WORD, is_known

_NAMES = frozenset([*PLACES, *ABBREVIATIONS, *REGIONS])
_FIRST_WORDS = frozenset(re.split("[ -]", name)[0] for name in _NAMES)
_AREAS = "africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific|us|etc"
_IANA = re.compile(rf"\b(?:{_AREAS})/[\w/+-]+(?: (?:york|angeles|aires|paulo|kong|city|johns))?")
_WHOSE = (
    "my|your|bank|host|organiser|organizer|office|team|origin|supplier|buyer|customer|client"
    "|adviser|recruiter|tutor|translator|treasurer|sister"
)
_PARTIES = {
    "me",
    "you",
    "here",
    "where",
    *(each + s for each in _WHOSE.split("|") for s in ("", "s")),
}
_PARTY = re.compile(
    rf"\b({_WHOSE})'?s?'?(?= (?:own )?(?:local )?(?:time|clock|end)\b)"
    r"|\b(?:for me\b(?! to)|where (?:you|i) a(?:re|m)\b(?! \w))"
    r"|(?:(?<=[ap]m )|(?<=\d ))(?:here|for you)\b(?! to)"
)
_ANOTHER_PARTY = re.compile(r"\btheir\b|destination|'s local|\b(?:be|time|down) for (?!me\b)")
_OWNER = re.compile(r"\w+'s (?:local |date |time)")
_ZULU = re.compile(r"(?<=\d)z\b")
_HINTS = frozenset(["in", "time"])
_NEXT_WORDS = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_ENDING = re.compile(r"(?:'s)?(?: (standard|winter|daylight|summer)(?: savings?)?(?= time\b))?")
_SIGNED = re.compile(r"([-+]) ?(\d\d?)(?:[:.]?(\d\d)|(\.5))?$")
_SEASONS = (date(2027, 1, 15), date(2027, 3, 20), date(2027, 7, 15))
_RESTATES = re.compile(
    r"(?: - |[ ,;()=/→]|\b(?:in|local|time|which|that's|that|is|equals|equivalent to)\b|i\.e\.)++"
)
_NOT_ITS_ZONE = re.compile(
    r"from|to|behind|of|than|not|the|a|your|my|their|leav\w+|depart\w*|reach\w*"
)
_MOST_CONVERSIONS = 6
_FARTHEST = 14 * 60


def named_zones(text: str) -> list[NamedZone]:
    """In order. An unfamiliar word counts, as a zone that is not known, in `in X` or `X time`."""
    found: list[NamedZone] = []
    if MAY_HOLD_AN_OFFSET.search(text):
        text = _taken(text, NAMED_OFFSET, found)
        text = _taken(text, OFFSET, found)
    if "z" in text:
        text = _taken(text, _ZULU, found)
    if not _PARTIES.isdisjoint(words_of(text)):
        for each in _PARTY.finditer(text):
            found.append(NamedZone(*each.span(), each[1] or "my", is_party=True))
    if "/" in text:
        text = _taken(text, _IANA, found)
    done, words = 0, words_of(text) if text.isascii() else LETTERS.findall(text)
    if _FIRST_WORDS.isdisjoint(words) and (all(map(is_known, words)) or _HINTS.isdisjoint(words)):
        return sorted(found)
    for word in WORD.finditer(text):
        if word.start() >= done and (zone := _name_at(text, word)):
            found.append(zone)
            done = zone.end
    return sorted(found)


def _taken(text: str, pattern: re.Pattern[str], found: list[NamedZone]) -> str:
    def take(match: re.Match[str]) -> str:
        words = match[0].lstrip(" (")
        start, end = match.end() - len(words), match.end()
        if pattern is not _IANA:
            found.append(NamedZone(start, end, words, minutes=_minutes(words)))
        elif words.startswith("etc/"):  # The signs of `Etc/GMT+3` are the other way round.
            found.append(NamedZone(start, end, words, minutes=ABBREVIATIONS.get(words[4:])))
        else:
            place = PLACES.get(words.rpartition("/")[2])
            found.append(NamedZone(start, end, words, place and place.zone))
        return match[0][: -len(words)] + "\0" * len(words)

    return pattern.sub(take, text)


def _minutes(offset: str) -> int | None:
    if not (signed := _SIGNED.search(offset)):
        return ABBREVIATIONS.get(offset)
    minutes = int(signed[2]) * 60 + (30 if signed[4] else int(signed[3] or 0))
    return None if minutes > _FARTHEST else minutes if signed[1] == "+" else -minutes


def _name_at(text: str, word: re.Match[str]) -> NamedZone | None:
    start, first = word.start(), word[0].removesuffix("'s")
    if first in _FIRST_WORDS and (words := _NEXT_WORDS.match(text, start)):
        ends = [each.end() for each in WORD.finditer(words[0])]
        for name in (words[0][:end] for end in reversed(ends)):
            if name in _NAMES:
                return _known(name, start, text)
    named = text.endswith(" in ", 0, start) or text.startswith(" time", word.end())
    if named and first == word[0] and not is_known(first):
        return NamedZone(start, word.end(), first)
    return None


def _known(name: str, start: int, text: str) -> NamedZone:
    """`Eastern Time` follows the seasons. `Eastern Standard Time` and `EST` do not."""
    ending = _ENDING.match(text, start + len(name))
    end, season = (ending.end(), ending[1]) if ending else (start + len(name), None)
    if (place := PLACES.get(name)) is None:
        return NamedZone(start, end, name, minutes=ABBREVIATIONS.get(name))
    if season is None:
        return NamedZone(start, end, name, place.zone)
    summer = season in ("daylight", "summer") or (name, season) == ("irish", "standard")
    return NamedZone(start, end, text[start:end], minutes=place.standard + 60 * summer)


def zones_of_answer(clauses: Sequence[Clause], zones: Sequence[NamedZone]) -> Iterator[NamedZone]:
    """Those in which the answer is said to be. A zone belongs to the value that it stands by."""
    named = iter(zones)
    owners = {False: "A", True: "A"}  # Outside brackets and inside.
    for clause in clauses:
        words = clause.words
        if clause.opener in ("(", "["):
            owners[True] = owners[False]
        owner = next((word for word in words if word in ("A", "V")), None)
        if owner is None and len(words) > 2 and (clause.is_reason or clause.is_statement):
            owner = "V"
        owner = owner or owners[clause.bracketed]
        for at, word in enumerate(words):
            if word == "Z" and (zone := next(named)) and owner == "A" and _qualifies(words, at):
                yield zone
            elif word in ("A", "V"):
                owner = owners[clause.bracketed] = word


def _qualifies(words: list[str], at: int) -> bool:
    """Not in `from Perth`, `the Perth office` or `CET to UTC`."""
    before, after = "".join(words[at - 1 : at]), " ".join(words[at + 1 : at + 4])
    if after.startswith(("to Z", "time to Z")):
        return "A" in words[max(0, at - 2) : at]
    if after.startswith(("time", "clock")) and before in ("the", "your", "my", "their"):
        return True
    return not _NOT_ITS_ZONE.fullmatch(before)


def conversions(
    text: str, mentions: list[Mention], zones: list[NamedZone]
) -> tuple[tuple[Mention, NamedZone], ...]:
    """The values that follow the first and only restate it: `4:30 PM, which is 15:30 UTC`."""
    found = []
    for last, each in pairwise(mentions[:_MOST_CONVERSIONS]):
        zone = next((zone for zone in zones if zone.end > each.start), None)
        between = list(text[last.end : each.start])
        for other in zones:
            if last.end <= other.start < each.start:
                between[other.start - last.end : other.end - last.end] = " " * (
                    other.end - other.start
                )
        if not zone or zone.is_party or not _RESTATES.fullmatch("".join(between)):
            break
        if last.weight is Weight.PART and zone.end < each.end:  # `9 PM (21:00) CET on 6 July`.
            break
        if text[each.end : zone.start].strip(" (") not in ("", "in"):
            break
        found.append((each, zone))
    return tuple(found)


def ahead(zones: Sequence[NamedZone], key: Key) -> int | None:
    """How many minutes their clock is ahead of the key's. None unless they agree on one figure."""
    found = set()
    for each in zones:
        found |= _ahead(each, key)
    return found.pop() if len(found) == 1 else None


def _ahead(named: NamedZone, key: Key) -> set[int]:
    """Empty for a zone that is not known. With no day on the key, it may hold several figures."""
    if key.zone is None or key.expected is None or _is_home(named.words, key.zone):
        return {0}
    if named.is_party:
        return {0} if _is_asked_about(named.words, key.question) else set()
    home = offsets(key.zone, key.expected, key.zone.name)
    if named.minutes is not None:
        return {0} if named.minutes in home else {named.minutes - each for each in home}
    if named.zone is None:
        return set()
    there = offsets(key.zone, key.expected, named.zone)
    return {theirs - ours for theirs, ours in zip(there, home, strict=True)}


def _is_asked_about(party: str, question: str) -> bool:
    if party in ("my", "your"):
        return not _ANOTHER_PARTY.search(question)
    owner = _OWNER.search(question)
    return party in (owner[0] if owner else question) or not question


def _is_home(words: str, zone: AnswerZone) -> bool:
    name = zone.name.lower()
    if zone.name in AT_HOME.get(words, ()):
        return True
    return name.rpartition("/")[2].split("_")[0] == words.rpartition("/")[2] or words == name


def offsets(asked: AnswerZone, expected: str, name: str) -> Sequence[int]:
    """A zone's minutes east of Greenwich at the key's instant, or in each season if it has none."""
    return asked.offsets[name] if asked.offsets else _looked_up(asked, expected, name)


@lru_cache(maxsize=1 << 12)
def _looked_up(asked: AnswerZone, expected: str, name: str) -> tuple[int, ...]:
    days = [asked.day] if asked.day else _SEASONS
    moments = {_moment(expected, day).replace(tzinfo=load_zone(asked.name)): 0 for day in days}
    there = (each.astimezone(load_zone(name)).utcoffset() or timedelta() for each in moments)
    return tuple(each // timedelta(minutes=1) for each in there)


def all_offsets(key: Key) -> dict[str, Sequence[int]]:
    """All that grading can ask of the zone database, for a harness that has no copy of it."""
    if key.zone is None or key.expected is None:
        return {}
    names = dict.fromkeys([key.zone.name, *(place.zone for place in PLACES.values())])
    return {name: offsets(key.zone, key.expected, name) for name in names}


def shifted(expected: str, minutes: int) -> str:
    """A canonical time, or date and time, on a clock that is so many minutes ahead."""
    moment = _moment(expected, _SEASONS[0]) + timedelta(minutes=minutes)
    return canonical(moment if "T" in expected else moment.time())


def _moment(expected: str, day: date) -> datetime:
    if "T" in expected:
        return datetime.fromisoformat(expected)
    return datetime.combine(day, time.fromisoformat(expected))
