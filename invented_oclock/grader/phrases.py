"""Phrases whose words, taken one by one, would mislead. They are matched against a sketch.

`clauses` says what a sketch is, and what its capital letters stand for.
"""

import re
from functools import cache

from invented_oclock.core.patterns import regex
from invented_oclock.core.values import AnswerType
from invented_oclock.grader.dates import MONTH, WEEKDAY
from invented_oclock.grader.scan import COUNTS, DATED, MOMENTS, TIMED

_UNIT = r"(?:(?:business|working|calendar|full|whole) )?(?:min|minute|h|hr|hour|day|week|month)s?"
_DAY = rf"(?:(?:business |working |calendar )?day|morning|night|evening|afternoon|{WEEKDAY})"
_DAYS_OFF = rf"(?:\b(?:week(?:end|day)|holiday|day|date|break|lunch|closure|{WEEKDAY})s?\b|V)"
_APART = r"(?:before|after|earlier|later|ahead|behind|early|late|prior)"
_LEFT_OUT = (
    r"(?:exclud(?:ing|es)|exclusive of|not (?:count|includ)ing|without counting|leaving out)"
)
_NOT_COUNTED = r"(?:not (?:be )?(?:counted|included|count)|excluded|left out)"
_RATHER = r"(?:and )?(?:not|rather than|instead of)"
_MOVED = r"(?:moved|rolled|shifted|pushed|postponed|extended)"
_IN_CLAUSE = r"[^(),;.]"
_END = r"(?= [(),;.!]|$)"
_DAY_NAME = f"(?:{WEEKDAY}|{MONTH})"
_A_WHILE = r"(?:by )?(?:N|an?) (?:min|hour|day|week)"
_AS_USUAL = (
    r"(?:(?:they|it|(?:the )?(?:payment|bank|shop|courier)s?) )?(?:(?:is|are|still) ){0,2}"
    r"(?:(?:collect|take|work|run|count|deliver|charge)(?:s|n|d|ed)?|go(?:es)? (?:out|through))"
    r"(?: it| them| payments?)?(?: (?:even )?(?:at|on|through) (?:public )?(?:weekend|holiday)s)?"
    r"(?: too| anyway| regardless| as usual| all the same)?"
)
PAST_THE_LIMIT = (
    r"(?:(?:(?:leave |go )?any later|miss (?:that|it)) and|after which) (?:you|it|the payment)"
    r" (?:will |would )?(?:miss (?:it|check in|bag drop|(?:the|your) \w+(?: in| off)?)"
    rf"|not make it|(?:be|are|is|arrives?) (?:too )?late){_END}"
    rf"|any(?:thing)? later (?:is|would be|will be) too late{_END}"
)
"""What would follow from a later time than the answer."""

# For each kind of answer, the harmless phrases that hold an operator, a negation or a doubt, and
# the plain words that each comes to.
_IDIOMS: dict[tuple[AnswerType, ...], dict[str, str]] = {
    MOMENTS: {
        r"(?:no|not) later than|on or before|at or before|not after": "by",
        r"(?:and )?(?:no|not a \w+) later(?! than)": "",
        r"completion(?= date| time| :)": "end",
        r"(?:early|late) (?=morning|afternoon|evening)": "",
        r"(?<=A )((?:\w+ ){0,2})or (?:earlier|before|sooner)": r"\1",
        PAST_THE_LIMIT: "",
        rf"(?:but )?(?:earlier|sooner) is (?:also )?(?:fine|ok|okay)(?: too)?{_END}": "",
        r"(?<=be )over(?= (?:by|at|on) A)": "finished",
        r"block (?:out|off)(?= A)": "mark",
        r"(?<=your )(?:cue|last chance)|(?<=the )last chance": "time",
        r"wheels down|eta(?= (?:: |is )A)": "arrival",
    },
    TIMED: {
        r"(?<=\( )[-+] 1(?: day)?(?= \))": "",
        r"(?<=Z )/(?= V)": ",",
        r"(?:in the (?:early|small|wee) hours|bright and early|early(?= on A)"
        r"|(?:just |well )?before (?:dawn|sunrise)|(?<=[,(] )just before lunch)": "in the morning",
        rf"but (?:N thing |early |late )?(?=in the (?:morning|afternoon|evening){_END})": "",
        rf"(?<=[(,] )earlier than take ?off{_END}": "",
        r"(\( [^()]{0,40}N min\w* (?:\w+ )?,) then(?= (?:a )?N min\w* (?:walk|drive) \))": r"\1",
    },
    DATED: {
        r"(?<=so it )(rolls|moves) (?:back|forward|over)(?= \))": r"\1",
        rf"(?<=[,(] )(?:just|right) before the (?:long |holiday )?weekend{_END}": "",
        r"(?:brought|pulled|bumped) (?:back |forward )?from"
        rf"(?= (?:the )?(?:{WEEKDAY}|V|weekend|holiday))": "since",
        r"(?<=so )nothing (?:moves|shifts|rolls)": "",
        rf"((?:{WEEKDAY}|weekend|holiday)(?: ,)?) but {_AS_USUAL}{_END}": r"\1",
    },
    (AnswerType.TIME,): {
        rf"(?<=A )\+ 1(?: day)?{_END}": "",
        rf"(?:N|a) days? (?:later|earlier)|the {_DAY} (?:before|after)": "",
    },
    (AnswerType.DURATION,): {rf"(?<=A ){_APART}(?! (?:add|subtract|deduct|exclud)ing)": ""},
    (AnswerType.MONEY,): {
        r"(?<=A )/ -$": "",
        r"(discount (?:\w+ )?)not applied": r"\1",
        r"too late (?=for the (?:\w+ ){0,2}discount)": "",
    },
    COUNTS: {
        r"(?<=A )times(?! (?!in|between|from|on|during|before|until|al|total)\w)": "",
        r"(?<=A )(?:more|extra|additional|further) (?=[a-z]+s\b(?! than))": "",
        r"(?:miles|km|kilomet\w+|met\w+|m) (?:per|/) (?:hour|h|second|s)": "mph",
        rf"(?<=A )({_UNIT} ){_APART}": r"\1",
        rf"{_LEFT_OUT}|{_NOT_COUNTED}": "with",
        rf"((?:count|includ)ing {_IN_CLAUSE}{{1,60}}?) (?:, )?(?:but|and) not(?= the)": r"\1 with",
        rf"(?<=[VN] , )then(?= {_DAY_NAME}(?: (?:{_DAY_NAME}|[NV]|to|and|-))* \))": "",
    },
    tuple(AnswerType): {
        # Marks and turns of speech.
        rf"^(?:[-+<>] )+|(?<=A )[>x]{_END}": "",
        r"A (?:[-/] A ?)+": "A ",
        rf"(?:at the (?:very )?latest|on the dot|as well|as (?:such|follows)){_END}": "",
        r"(?:no|without (?:a |any )?) ?doubt|double checked|do not be late|even (?=though|if)": "",
        r"(?<=[,(] )not a typo(?= [,)])": "",
        r"over (?:there|in)|left over|years? old|back to back|(?<=see )(?:the \w+ )?above": "",
        r"(?:early|late) (?=pay|fee|settlement)|(?<=N )(?:\w+ )?wait": "",
        r"(?<=[,(] )(?:as )?per (?=the|your)|rounded to (?:the nearest|[NV] decimal)": "",
        r"(kicks?|cut|takes?|(?:drop|send)(?: it| them| the \w+)?|sign|sets?|heads?|days?|N)"
        rf" off(?! {_A_WHILE})": r"\1",
        rf"^in short(?= [,:])|(?:on the nose|bang on|spot on|barring delays){_END}": "",
        r"(?<=clocks )(?:jump|spring|skip)(?:ed)?(?= forward| back| ahead)": "go",
        r"(be|go(?:es)?|comes?|gets?|heads?|arrives?) back(?! (?:N|an?|by N)\b)": r"\1",
        r"(?:paid|pays?|arriv\w+) (?:N \w+ )?(?:early|late)": "paid",
        r"(?:in order|so as|due|according|thanks|prior) to(?! (?:A|that|this))": "since",
        r"before (?=V|(?:the|your) (?:\w+ ){1,2}(?:start|close|leave|depart|begin|end)s)": "by ",
        rf"half an hour(?= {_APART})": "N minutes",
        # After "but", nothing changes.
        rf"(tight|it fine|it close|{WEEKDAY}|weekend) (?:, )?but "
        r"(?:doable|correct|(?:it|that) (?:still )?works"
        rf"|(?:it|that) (?:makes no difference|changes nothing)){_END}": r"\1",
        # What is denied or left out is something else.
        rf"{_RATHER} (?:(?:on|at|by|in|the|usual|{WEEKDAY}) ){{0,2}}[VNZ]": "V",
        rf"(from (?:\w+ ){{1,3}})(?:, )?{_RATHER} from (?:the )?[a-z]+(?: date)?{_END}": r"\1",
        rf"{_RATHER} (?:(?:on |a )?{WEEKDAY}|calendar days|am|pm|morning|evening|wall clock)": "",
        rf"{_LEFT_OUT}(?={_IN_CLAUSE}{{0,60}}{_DAYS_OFF})": "with",
        rf"({_DAYS_OFF}{_IN_CLAUSE}{{0,30}}?) {_NOT_COUNTED}": r"\1",
        r"ignoring(?=.{0,80} (?:irrelevant|unrelated|distractor))": "",
        r"no (?!way|means|good|longer|more|less|later|earlier|sooner|idea)(?= ?[a-zNZ])": "the ",
        # The work has been done.
        rf"{_MOVED} (?:\w+ ){{0,2}}(?:from|past|because|since)": "since",
        rf"(?<=\( ){_MOVED} (?:back |forward |over )?to": "on",
        rf"(?:add|subtract)(?:ing)? (?={_IN_CLAUSE}{{1,60}} (?:to|from) (?:the )?V)": "",
        r"\( check : [AVN](?: [-+×÷/x] [AVN]){1,9} = [VN](?: [✓✔✅])? \)": "",
        r"(?<=after )(?:adding|subtracting|deducting|excluding)": "counting",
    },
}


def without_idioms(sketched: str, answer_type: AnswerType) -> str:
    for pattern, plainly in _idioms(answer_type):
        sketched = pattern.sub(plainly, sketched)
    return sketched


@cache
def _idioms(answer_type: AnswerType) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(rf"(?<![^ ])(?:{pattern})(?:(?<= )|(?![^ ]))"), plainly)
        for types, idioms in _IDIOMS.items()
        if answer_type in types
        for pattern, plainly in idioms.items()
    ]


_ADJUST = r"(?:add|subtract|deduct|conver|adjust|appl|account|factor|tak(?:e|en) off)"
CHANGES = re.compile(
    r"(?<![^ ])(?:(?:(?:needs?|have|has|must|should|remember|still|yet|please|now)"
    rf" (?:to |be |also )*+|to be ){_ADJUST}\w*"
    rf"|not (?:yet |been )*+(?:(?:{_ADJUST}|includ|count)\w*(?:ed|ing)|include|account|factor)\b"
    r"|(?:before|after|earlier|later|more|less|from|of|to|off) (?:than )?(?:that|this|it)$"
    r"|(?:you|we|they) (?:just |then |also )?(?:add|subtract|deduct) (?:N|an?|half)\b"
    r"|on top\b|(?:is|are|be) (?:extra|additional|only|just the|different|something else)\b"
    r"|too [a-z]+|give (?:or take|it)\b|at (?:the (?:\w+ )?earliest|most|best|worst|first)$|up to A"
    r"|to (?:start|begin) with\b|starting point|(?:earlier|later) (?:in|during|on|with)\b"
    r"|for now\b|(?<!to goods )(?<!the goods )(?<!days )only$|in part\b"
    r"|take away\b|depend(?:s|ing)\b|to (?:come|follow|apply)$"
    r"|rounded (?:up|down|to)|discounted by|as well\b|with interest\b"
    r"|(?:N|next) (?:to|from) last|penultimate"
    r"|(?:might|may|could|(?<!i )would) (?:think|say|expect)"
    r"|(?:leaves?|left|leaving) out|to come off|skips the (?:last|final|N) (?:leg|step|part)"
    r"|alone$|than (?:that|this) (?:one|N)$|(?:you|they) (?:will )?miss"
    r"|(?:week|month) (?:beginning|starting|ending|commencing)|N of N (?:pay|instal|part)"
    r"|(?:moves|shifts|pushes|puts|brings|makes|delays) (?:it|this|that) (?:\w+ ){0,2}?(?:an?|N) "
    r"(?:min|hour|day|week|month)"
    rf"|(?:take|knock|shave|drop) (?:it )?off {_A_WHILE}|later is (?:fine|ok)|than you should"
    rf"|(?:^|to )be (?:{_MOVED}|brought|pulled|bumped)\b(?! (?:\w+ )?from)"
    r"|within (?:half )?an hour$|my (?:N|earlier|initial|original) (?:attempt|try|guess|thought))"
)
"""Plain words that change a value all the same, or that leave work undone."""

DROPS_A_FACT = re.compile(
    r"\b(?:skip|ignor|omit|drop|miss|cancel|forg[eo]|bypass|leave out|without|instead)"
    r"(?!\w* (?:the )?(?:weekend|holiday|off))|\b(?:do|does) not (?!want|wish)|\bstraight\b"
)
"""In a condition, this makes the answer one to another problem: `if you skip the stop`."""

_ANOTHER_PERIOD = r"\b(?:next|following|previous|preceding|last|other) (?:year|month|week)\b"
ANOTHER_PERIOD = re.compile(f"{_ANOTHER_PERIOD}$")
ANOTHER_DAY = re.compile(
    rf"{_ANOTHER_PERIOD}|\b(?:next|following|previous|preceding|other) {_DAY}(?! (?:\w+ )?A)"
    r"|\b(?:following|preceding) A|(?<=A )tomorrow"
)
A_DAY_OFF = regex(rf"{WEEKDAY}|weekend|holiday")
DOES_NOT_COUNT = regex(
    r"\b(?:not (?:be )?(?:collect|take|work|open|deliver|process|count|run)|closed|shut"
    rf"|the (?:next|following|previous|N|V|{WEEKDAY}) (?:\w+ )?(?:counts|applies))"
)
"""After `a Sunday, but`, this says that another day takes the answer's place."""

MOVES = re.compile(r"(?<=[ (])(?:moves|rolls|shifts|slips|becomes)\b(?!.*A)")
"""Where no other date is given, it is the answer that moves."""

A_RATE = re.compile(
    r"(?<=A )(?:\w+ )?((?:an?|every) (?:hour|week|month|year|head|piece|person)\b"
    r"|(?:hour|dai|week|month|year|annual)ly$)"
)

NOT_SUBTRACTED = re.compile(
    rf"(?:N \w+(?: N \w+)?|V) (?:\w+ )?(?:{_APART}|from|to spare)\b"
    r"|(?![NV])(?:(?:in|on|at|by|for|with|after|\w+ing|just|right|no) |.*\b(?:Z|local|answer|final"
    r"|due|deadline|latest|same|next|thanks|luck|enjoy|safe|hope|total|inclusive|\w+(?:ed|ly)"
    r"|(?:their|your|my|arrival|departure|start) (?:time|date)|(?:business |working |week)day"
    rf"|{WEEKDAY})\b)"
)
"""After a dash, a quantity or a bare noun may be something to take away. These cannot be."""

LEADS_AWAY = re.compile(r"\b(of|from|to|than|out|follows|precedes) (?:the )?$")
"""After this, the answer may be only what another value is worked out from."""

LEADS_TO_IT = re.compile(
    r"\b(?:(?:total|sum|amount|balance|payment|profit|cost|price|fee|count|length|duration|time"
    r"|date|deadline|departure|arrival|start|end|answer|result|morning|afternoon|evening|night) of"
    r"|(?:comes?|amounts?|out|equal|equivalent|equates?|converts?|corresponds?|translates?|moves?"
    r"|rolls?|set|adds? up) to|(?:comes?|works?|head|set) out) (?:the )?$"
)
SAID_TO_BE = re.compile(r"A (?:(?!that|who)\w+ ){0,2}?(is|are|was|were|be) (?!.*A)(.*)")
FITTING = re.compile(
    r"(?:\w+ly )?(?:the|my|your|their|his|her|when|what|how|right|correct|it$|due|payable|owed"
    r"|left|needed|required|remaining|available|scheduled|held|in|on|V|Z|N"
    rf"|an? (?:{WEEKDAY}|business|working|weekday))\b(?!.* would\b)"
)
"""What the answer may be said to be."""
