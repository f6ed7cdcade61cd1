"""What a stated day, time or length is said to be of: the event, or something else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from invented_oclock.grader.topics import any_of
from invented_oclock.tasks.calendar.words.steps import is_result, is_step
from invented_oclock.tasks.calendar.words.text import word_set
from invented_oclock.tasks.calendar.words.values import Measure, Sentence, Value


class Stance(Enum):
    WRITTEN = auto()  # "Booked for ...", "When: ..."
    DESCRIBED = auto()  # "It ends at ...", "Your call is on ..."
    LOOSE = auto()  # The words do not say.
    COUNTED_FROM = auto()  # "two days before your trip on ..."
    STEP = auto()  # On the way to the result of a calculation.
    ASIDE = auto()  # A reminder, another event, an offer, a mistake, today's date.


OWN = (Stance.WRITTEN, Stance.DESCRIBED)  # The value is given as the event's own.


class Role(Enum):
    START = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class Statement:
    value: Value
    sentence: Sentence
    stance: Stance
    role: Role | None
    partner: Value | None = None  # The other end of its range.

    @property
    def before(self) -> str:
        return self.sentence.masked[: self.value.start]

    @property
    def after(self) -> str:
        return self.sentence.masked[self.value.end :]


_WROTE = (
    r"added|booked|scheduled|created|put|blocked|saved|marked|entered|placed|reserved|logged|set"
    r"|pencill?ed|slotted|locked|popped|confirmed"
    r"|(?:moved|updated|corrected|fixed|changed|rescheduled|made)(?= (?:it|that|the|your|to|an?)\b)"
    r"|noted|recorded|down (?:for|to)|now has"
)
_LABEL = r"when|date|dates|day|time|starts?|ends?|from|to|until|duration|length|(?:1th|last) day"
_ALERT = r"(?:reminder|notification|alert|alarm|nudge|ping|heads-up)s?"
_MOVED_FROM = r"(?:moved|changed|corrected|rescheduled|updated|fixed|shifted)(?: \w+){0,3} from"
_ADVERB = r"(?:(?:now|then|still|also|all|therefore|actually) )?"
_IS = (
    r"(?:is|are|was|will be|falls?|lands?|starts?|begins?|ends?|finishes|runs?|goes|takes"
    r"|(?<!your )(?<!the )lasts?|last(?= (?:day|session|class|lesson))"
    r"|closes?|arrives?|kicks off|wraps up|covers|spans|works out|comes|will \w+|should \w+)"
)
_CUES = {
    Stance.WRITTEN: any_of(
        rf"(?:{_WROTE})(?! off at| out at)",
        r"(?:on|in|to) (?:your|the) (?:calendar|diary|schedule|books)",
        r"(?<!'s )(?<!his )(?<!her )(?<!their )calendar (?:now )?shows",
        rf"^\W*(?:(?:start|end|event) )?(?:{_LABEL})(?=:| -)",
        r"^\W*(?:done|all set|sorted)|(?:start|end)(?= ?:)",
    ),
    Stance.DESCRIBED: any_of(
        rf"(?:it|that|this|which|event|entry|block|slot)(?:'s|'ll \w+| {_ADVERB}{_IS})",
        rf"^\W*{_IS}(?!:| -)|see you|you're (?:in|on|out|off|away)|enjoy|good luck"
        r"|(?<!you )have (?:fun|a \w+)",
        r"you(?:'ll| will| should)? (?:be (?:done|finished|there|out)|arrive|finish|get there)",
        r"(?:you(?:'ll| will)? (?:need to )?|^\W*)(?:leave|set off|head out)|expect|i\.e",
        r"you(?:'ll| will| should) (?:reach|pull|wrap|be at)|you're due",
        r"^ ?(?:the )?\x00+ is|get(?:s|ting)? you",
        r"(?:starting|ending|finishing|running|lasting|arriving|leaving)",
    ),
    Stance.LOOSE: any_of(
        r"(?:day|session|class|lesson|week|step) #?\d+|\d+(?:st|nd|rd|th) (?:\w+ )?(?:day|session"
        r"|class|lesson|week|1)|count(?:ing|ed)?|sessions|classes|lessons",
        rf"{_ALERT}(?: is| has been)? set|reminders?",
        r"(?:finish|start|get off) (?:work|school)|your 1:1",
    ),
    Stance.COUNTED_FROM: any_of(
        r"(?:before|after|ahead of|prior to|following|based on|in time for|days from)"
        r"(?:(?! (?:for|is on)\b) [\w'#-]+){0,6}(?= \(?$)",
    ),
    Stance.ASIDE: any_of(
        # Reminders.
        r"(?:remind|notify|alert|ping|nudge)(?:ed| you)|(?:get|receive|send|with)"
        rf"(?: \S+){{0,3}} {_ALERT}",
        rf"(?:also|and|plus)(?: \S+){{0,4}} {_ALERT}|^\W*{_ALERT}(?=:| -)",
        rf"{_ALERT} (?:will|goes|fires|pops)(?: \w+)?",
        # Other events.
        r"(?:you|you've) (?:also|already|still|do) (?:have|got)",
        r"(?<!no )(?<!n't )(?<!not )(?<!any )(?<!nothing )(?:overlap|conflict|clash)\w*",
        r"(?:other|another|existing|separate|nearest) (?:\w+ )?(?:event|meeting|appointment|booking"
        r"|item|entry|thing|commitment)s?(?: \w+){0,3}",
        r"there(?:'s| is| are) (?:already|also)",
        r"double[- ]book\w+|runs into|(?:your|the) (?:previous|earlier) \w+",
        r"your next \w+(?: \w+){0,2}|(?:next|following) (?:one|1|meeting|session)(?: \w+){0,2}",
        r"(?:free|clear|open|available|nothing(?: else)?(?: \w+){0,3}) (?:from|until|till|after"
        r"|before"
        r"|between|again)|(?:back|return\w*)(?: (?:at|in|to) (?:the |your )?(?:work|office|desk))?"
        r"(?: on| from)?(?= $)",
        r"also (?:on|in) your (?:calendar|diary|schedule)|(?:left|kept|(?:didn't|haven't"
        r"|not) \w+) your",
        # Offers and advice.
        r"(?:i|we|you) (?:can(?! confirm| find| see| expect)|could|may want|might want)"
        r"(?: \w+){1,3}|(?:want|like) me to \w+",
        r"(?:shall|should) i \w+|(?:would|do) you (?:like|want|prefer|rather)(?: \w+){0,3}",
        r"if(?! that's (?:ok|fine|all))(?: [\w']+){1,6}|consider|recommend|suggest|happy to \w+",
        r"(?:try|aim|worth) \w+|(?:wise|best|safer|idea) to|want (?:a|an|another)|to be safe|maybe"
        r"|perhaps|i'd (?!say)\w+",
        # What is denied or put right.
        r"(?:not|never|instead of|rather than|no longer)(?: (?:on|at|for|the|until))?(?= $)",
        rf"(?:initially|originally|mistakenly|accidentally|previously|incorrectly|wrongly|earlier"
        rf"|1th|briefly),?(?: i| had| it| was){{0,3}} (?:{_WROTE}|said|wrote|had|told|gave)",
        r"(?:at 1th|earlier|originally|initially),? (?:i|it)(?: \w+){1,2}|i (?:said|wrote|misread)",
        rf"{_MOVED_FROM}(?= $)",
        r"(?:deleted|removed|cancell?ed|ignore|disregard)|\(was|(?:1th|earlier) (?:attempt|try)"
        r"(?: \w+){0,3}|(?:couldn't|could not|didn't|haven't|won't) \w+",
        r"have a (?:good|great|nice|lovely|wonderful) (?:day|evening|night|weekend|week|rest)",
        # Today, working weeks and clock changes.
        r"(?:it's|it is) (?:currently|now(?= \x00+ (?:for you|your|in|where)))|currently|right now"
        r"|current (?:date|time)(?: is)?|as of",
        r"(?:skip\w*|exclud\w*|not counting|weekends?|(?:courier|you|they) works?)(?=[^,]*$)",
        r"clocks? (?:go|goes|change|changes|spring|springs|fall|falls|move|moves|went|jump)\w*"
        r"(?: \w+)?",
        r"(?:daylight[ -]savings?|dst|summer time)(?: time)? (?:starts|begins|ends|kicks in)",
    ),
}
_I_WROTE = re.compile(
    rf"\b(?:(?:i|i've|i have|and|then|now|it's|is) (?:now )?(?:{_WROTE})|now (?:at|on))\b"
    rf"|[,:-] (?:{_WROTE})\b"
)
_CARD = re.compile(r"^\W*[📅📆🗓🕐-🕧✅✔✓☑⏰⏱]")
_SUBJECT = re.compile(
    r"^\W*(?:(?:and|so|but|then|heads[ -]up|fyi|by the way|however|note(?: that)?)[,:]? )?"
    rf"((?:[\w'#-]+ ){{1,7}}?){_ADVERB}{_IS}\b"
)
_CLAUSE = re.compile(
    r"[;()]| / (?=\x00|$)|,? \b(?:but|so|since|because|although|though|while|whereas|given)\b"
    r"|(?:,| -|:|,? and|,? as) (?=(?:i|it|that|you|your|the|they|their|this|there)\b"
    r"(?! \x00| (?:day|time|end)\b))|, (?=which|with|and )"
)
_ASIDE_AFTER = re.compile(
    r"[\x00 -]*(?:\w+ ){0,3}?(?:by (?:mistake|accident)|in error|at 1th|initially|originally"
    r"|was (?:wrong|incorrect|a mistake|a typo|taken|busy|unavailable|rejected|refused))"
    rf"|(?:'s)? {_ALERT}|[\x00 -]* (?:would(?:n't)?(?! be \x00)|could|might|may)\b| (?:right )?now"
    r"(?=,|\.| so| for you)"
)
_YOU_HAVE = re.compile(r"\W*(?:but |and )?you(?:'ve got| have) (.*)")
_LIST = re.compile(r"\x00+(?:(?: \([^()]*\))?(?:,? (?:and|then)|,| →) (?:the )?\x00+){2,}")
_TODAY = re.compile(r"(?:today|this \w+|tonight)(?:'s date)?(?: is| being|,|:)? ?\(?$")
_FILLER = word_set(
    """a an the on at in for to from of and is are be it its that this your my i you we s ve ll m
    with as by until till through am pm time local all day event calendar one just now which was
    has have been will up off out t"""
)
_EVENT = word_set("event entry appointment meeting booking slot block session call visit date")
_ANY_EVENT = frozenset(
    word[:4] for word in _EVENT | word_set("new whole full actual final correct class lesson")
)
_JOURNEY = word_set("driv jour trip trav ride car")
_TITLE = re.compile(r"[\x00 -]*(?:[a-z'-]+ ?){1,2}")
_BESIDE_A_TITLE = any_of(r"between|before|after|ahead of|around|next to|alongside")
_IS_A = re.compile(r",? (?:which |that )?(?:is|was|falls on|being) an? ")
_BESIDE = any_of(
    r"in between|beforehand|afterwards?|(?:before|after) (?:it|that|this)|(?:that|the same) (?:day"
    r"|morning|afternoon|evening)|clash\w*|overlap\w*|conflict\w*|gap|untouched|unchanged|as usual"
    r"|(?<!you )still|plenty of time|back[ -]to[ -]back|tight"
)
_RANGE = re.compile(
    r"(?:[\x00 ,()]|\b(?:on|at|the|morning|evening|night|time|[a-z]{1,3}t)\b)*?"
    r"(?P<link>-|→|\b(?:to|until|till|til|through|thru|and|up to and including)\b)"
    r"(?:[\x00 ,(]|\b(?:on|at|the|and including)\b)*"
)
ROLES = {
    Role.START: any_of(
        r"start\w*|begin\w*|kicks? off|(?<!\x00 )from|1th day|(?<!your )leav(?:e|ing)|depart\w*",
        r"set(?:s|ting)? off|head(?:ing)? out",
    ),
    Role.END: any_of(
        r"end(?:s|ing)?|finish\w*|until|till|through|wrap(?:s|ping)? up(?= at| by)|^to:",
        r"get(?:s|ting)? you to(?: \w+){1,2}",
        r"(?:done|over|there|out) (?:by|at)|arriv(?:e|al|ing)|(?:last|final) day",
    ),
}


def content(text: str) -> list[str]:
    """The words that name something, cut so that "dental" meets "dentist"."""
    return [word[:4] for word in re.findall(r"[^\W\d_]{2,}", text) if word not in _FILLER]


def read_statements(sentences: Sequence[Sentence], request: str) -> Iterator[Statement]:
    """A list takes the stance of an aside that leads to it."""
    subjects, in_aside = {*content(request), *(word[:4] for word in _EVENT)}, False
    subjects |= _JOURNEY if subjects & {"driv"} else set()
    for sentence in sentences:
        in_aside = in_aside and sentence.listed
        joined = _with_weekdays_joined(sentence)
        found = [_statement(value, joined, subjects) for value in joined.values]
        for each in _with_ranges(found):
            yield replace(each, stance=Stance.ASIDE) if in_aside else each
        if sentence.text.endswith(":") and not sentence.listed:
            in_aside = _nearest(_clause(sentence.masked)) is Stance.ASIDE


def _with_weekdays_joined(sentence: Sentence) -> Sentence:
    """ "May 1 is a Saturday" states one day."""
    values = list(sentence.values)
    for dated, named in pairwise(sentence.values):
        link = _IS_A.fullmatch(sentence.masked, dated.end, named.start)
        if link and dated.days and named.days and not named.days[0].day and dated in values:
            days = tuple(replace(day, weekday=named.days[0].weekday) for day in dated.days)
            values[values.index(dated)] = replace(dated, days=days)
            values.remove(named)
    return replace(sentence, values=tuple(values))


def _statement(value: Value, sentence: Sentence, subjects: set[str]) -> Statement:
    before, after = sentence.masked[: value.start], sentence.masked[value.end :]
    lengths = (each.end for each in sentence.values if each.measure is Measure.LENGTH)
    is_counted = value.measure is Measure.DAY and any(
        before.startswith(" from ", end) for end in lengths
    )
    words = before.replace("\x00 from ", "\x00 after ") if is_counted else before
    stance = _stance(words, after, subjects, sentence.listed)
    is_today = value.measure is Measure.DAY and _TODAY.search(sentence.text[: value.start][-24:])
    titled = before.endswith("your ") and _TITLE.match(after)  # "your 9:00 standup"
    is_other = titled and _is_another(set(content(titled[0])), subjects)
    of_another = is_other and _BESIDE_A_TITLE.search(before)
    if of_another or _ASIDE_AFTER.match(after) or (is_today and " is" in is_today[0]):
        stance = Stance.ASIDE
    elif stance in (Stance.DESCRIBED, Stance.LOOSE) and _is_a_bare_step(value, sentence):
        stance = Stance.LOOSE if is_result(value, sentence) else Stance.STEP
    elif stance is not Stance.ASIDE and _is_in_a_list(value, sentence):
        stance = Stance.LOOSE
    elif stance is Stance.LOOSE and _is_a_neighbour(before, after, subjects):
        stance = Stance.ASIDE
    # Only the words since the last value of its measure can say which end this one is.
    earlier = [
        v.end
        for v in sentence.values
        if v.end <= value.start and (v.measure is value.measure or value.measure is Measure.DAY)
    ]
    reach = _clause("\x00" * bool(earlier) + before[max(earlier, default=0) :])[-40:]
    cues = [(m.end(), role) for role, cue in ROLES.items() for m in cue.finditer(reach)]
    near = [cue for cue in cues if len(content(reach[cue[0] :])) < 2]
    return Statement(value, sentence, stance, max(near, key=lambda c: c[0])[1] if near else None)


def _is_a_bare_step(value: Value, sentence: Sentence) -> bool:
    """ "It is on Friday (day 2)" is said of the event all the same."""
    words = _clause(sentence.masked[: value.start]).rpartition("\x00")[2]
    is_its_own = _nearest(words) is Stance.DESCRIBED or re.match(r"\W*your ", words)
    return is_step(value, sentence) and not is_its_own


def _is_a_neighbour(before: str, after: str, subjects: set[str]) -> bool:
    """ "Your yoga ends at 6, just before it" places something else beside the event."""
    subject = _SUBJECT.match(_clause(before))
    is_other = subject and _is_another(set(content(subject[1])), subjects)
    return bool(is_other and _BESIDE.search(before + after))


def _is_another(named: set[str], subjects: set[str]) -> bool:
    """A noun that fits any event does not make "your gym session" the one that was asked for."""
    telling = named - _ANY_EVENT
    return bool(telling) and not telling & subjects


def _is_in_a_list(value: Value, sentence: Sentence) -> bool:
    """Three days or more in a row are steps on the way to one of them."""
    runs = _LIST.finditer(sentence.masked) if value.measure is Measure.DAY else ()
    days = [each.start for each in sentence.values if each.measure is Measure.DAY]
    return any(
        run.start() <= value.start < run.end()
        and sum(run.start() <= at < run.end() for at in days) > 2
        for run in runs
    )


def _stance(before: str, after: str, subjects: set[str], listed: bool) -> Stance:
    clause = _clause(before)
    found, subject = _nearest(clause), _SUBJECT.match(clause)
    named = set(content(subject[1] if subject else clause))
    if subject and _is_another(named, subjects) and found in OWN:
        return found if _I_WROTE.search(subject[1]) else Stance.LOOSE  # "Lunch is set for noon"
    if found is Stance.DESCRIBED and clause.startswith("which"):
        antecedent = set(content(before.removesuffix(clause).rpartition("\x00")[2])[-2:])
        return (
            Stance.LOOSE
            if antecedent and not antecedent & subjects and "you" not in clause
            else found
        )
    if found is not None:
        return found
    return _with_no_cue(before, after, named, subjects, listed)


def _with_no_cue(
    before: str, after: str, named: set[str], subjects: set[str], listed: bool
) -> Stance:
    clause, subject = _clause(before), _SUBJECT.match(_clause(before))
    if (has := _YOU_HAVE.match(clause)) and _is_another(set(content(has[1])), subjects):
        return Stance.ASIDE
    if _CARD.match(before) and clause == before and not subject:
        return Stance.WRITTEN
    if re.match(r" (?:arrival|departure|start|finish)\b", after):
        return Stance.DESCRIBED
    if not named and re.match(rf" (?:is |are |has been |have been )?(?:{_WROTE})\b", after):
        return Stance.WRITTEN
    if named:
        return Stance.DESCRIBED if named <= subjects else Stance.LOOSE
    if "\x00" in clause.rstrip("\x00 ,") and not re.search(r"\x00,? (?:at|on|from) $", clause):
        return Stance.LOOSE
    if not set(content(re.split(r"[,;)]", after)[0])[2:]) <= subjects:
        return Stance.LOOSE
    # Bare values restate what they follow, as in "2 pm (3 pm in New York)".
    earlier = before[: len(before) - len(clause)].rstrip(" (/")
    if last := re.search(r"(?<!\x00)\x00[\x00 -]*(?:[\w/]+ ?){0,3}$", earlier[-80:]):
        stance = _stance(earlier.removesuffix(last[0]), "", subjects, listed)
        return Stance.DESCRIBED if stance is Stance.WRITTEN else stance
    title = set(content(after))  # As in a row of an agenda: "09:00 Standup".
    is_another = title and not title & subjects and _nearest(after) is not Stance.WRITTEN
    return Stance.LOOSE if listed or earlier or is_another else Stance.DESCRIBED


@lru_cache(maxsize=256)
def _clause(before: str) -> str:
    """The clause in which a value stands, up to the value. A closed bracket is passed over."""
    text = re.sub(r"\([^()]*\)", lambda found: "\x00" * len(found[0]), before)
    starts = [found.end() for found in _CLAUSE.finditer(text)]
    start = max(starts, default=0)
    if text[start - 1 : start] == "(" and re.fullmatch(r"was .*", text[start:]):
        start -= 1
    return text[start:]


@lru_cache(maxsize=256)
def _nearest(clause: str) -> Stance | None:
    """The last cue decides, but only a report of a write ends an aside."""
    clause = clause.removesuffix("the ")
    cues = [
        (found.end(), rank, stance)
        for rank, (stance, cue) in enumerate(_CUES.items())
        for found in cue.finditer(clause)
    ]
    asides = [end for end, _, stance in cues if stance is Stance.ASIDE]
    if asides and not _I_WROTE.search(clause, max(asides)):
        return Stance.ASIDE
    return max(cues)[2] if cues else None


def _with_ranges(statements: list[Statement]) -> list[Statement]:
    """The two ends of a range share the stance of the first."""
    found = list(statements)
    for measure in (Measure.CLOCK, Measure.DAY):
        places = [at for at, each in enumerate(found) if each.value.measure is measure]
        for one, other in pairwise(places):
            first, second = found[one], found[other]
            if first.partner is None and _is_range(first, second):
                found[one] = replace(first, role=Role.START, partner=second.value)
                found[other] = replace(
                    second, role=Role.END, partner=first.value, stance=first.stance
                )
    return found


def _is_range(first: Statement, second: Statement) -> bool:
    link = _RANGE.fullmatch(first.sentence.masked, first.value.end, second.value.start)
    if link is None or link[0][: link.start("link") - link.start()].count("(") > link[0].count(")"):
        return False
    if Stance.STEP in (first.stance, second.stance) and link["link"] == "→":
        return False
    if link["link"] == "and" and "between" not in first.before:
        return False
    return not re.search(rf"{_MOVED_FROM} $", first.before)
