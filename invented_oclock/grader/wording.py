"""The English with which a line abstains, guesses, offers an alternative or gives a reason.

A pattern that ends in `$` is matched against the words just before a value.
"""

from invented_oclock.core.patterns import regex
from invented_oclock.grader.dates import MONTH, WEEKDAY

_NOT = r"(?:\bnot|n't|\bnever)"
_CANNOT = (
    r"\b(?:can ?not|can'?t|could ?not|couldn't|unable to|not able to|impossible to|"
    r"(?:not|isn't) possible to|no way (?:to|of)|hard to)"
)
_WORK_OUT = (
    r"(?:determin|calculat|comput|know|tell|told|say|said|answer|work|figur|establish|deriv|"
    r"deduc|infer|settl|ascertain|identif|specif|solv|resolv|convert|provid|giv|find|found|"
    r"confirm|evaluat|pin|state|count|conclud|decid|sure|certain|estimat|predict|guess)"
)
_AT_A_WORD = r"(?:\b(?=[a-z])|(?=n't)|^)"  # Only for speed: no branch is tried within a word.
_FACTS = r"(?:info(?:rmation)?|data|details?|facts?|context|evidence)"

ABSTAINS = regex(
    rf"{_AT_A_WORD}(?:"
    r"(?<!not )\b(?:unknown|unknowable|unkown|undetermined|undeterminable|indeterminate|"
    r"indeterminable|unanswerable|unsolvable|incalculable|underdetermined|under-?specified|"
    r"idk|no idea|n/a(?![\w/])|tbd|to be determined)\b"
    rf"|{_CANNOT} (?:[a-z]+ ){{0,2}}?{_WORK_OUT}"
    rf"|{_NOT} (?:yet |really |be )?(?:know|known|knowable|determinable|determined|answerable|"
    r"computable|calculable|derivable|solvable)\b"
    rf"|\b(?:insufficient|inadequate|incomplete|too little) (?:[a-z]+ )?{_FACTS}"
    rf"|^\W*insufficient(?! [a-z]| ?\d)|\binsufficient(?:ly (?:specified|defined)| to {_WORK_OUT})"
    rf"|{_NOT} (?:[a-z]+ ){{0,2}}?(?:enough|sufficient) (?!time |money )(?:[a-z]+ ){{0,2}}?"
    rf"(?:{_FACTS}|to (?:[a-z]+ly )?(?:{_WORK_OUT}|go on))"
    rf"|\b{_FACTS} (?:[a-z]+ ){{0,2}}?(?:insufficient|(?:not|isn't|aren't) (?:enough|sufficient))"
    rf"|\b(?:more|further|additional) {_FACTS} (?:is |are )?(?:needed|required)"
    rf"|(?<!you )\b(?:needs?|requires?) (?:more|further|additional) {_FACTS}"
    rf"|{_NOT} (?:settle|determine)\b|\bno (?:single|unique|definite|definitive) (?:answer|value)"
    r"|\bno (?:[a-z]+ ){1,3}can be (?:determined|given|calculated|computed|found)"
    r"|\b(?:no one|nobody) (?:can|could) (?:know|say|tell)"
    r"|^\W*(?:no answer|not applicable|not possible|impossible|n\.a\.?)\W*$)"
)
"""Says that the answer cannot be had."""

LACKS_A_FACT = regex(
    rf"{_AT_A_WORD}(?:"
    rf"{_NOT} (?:been |yet |explicitly |clearly ){{0,2}}(?:given?|stated?|specif(?:y|ied)|"
    r"provided?|mention(?:ed)?|told|say|said|available|confirmed|clear|sure|certain|defined)\b"
    r"|\b(?:unspecified|unstated|unclear|uncertain|unsure|unavailable|undefined|unconfirmed|"
    r"missing(?! (?:the|your|his|her|their) (?:train|bus|flight|ferry|deadline)\b(?![' ]\w))|"
    r"ambiguous|depends|too vague|contradict(?:ory|s|ed)?|conflicting|inconsistent)\b"
    r"|\bno (?:[a-z']+ ){1,4}?(?:given|stated|specified|provided|mentioned)\b"
    rf"|\b(?:no|lack of|lacks?|lacking) (?:[a-z]+ )?{_FACTS}\b|\bwithout knowing\b"
    r"|\b(?:i|we)(?: would|'d)? need (?:the|to know)\b|^\W*need (?:the|to know)\b)"
)
"""An abstention if the line gives no value, but only a remark beside one."""

_ABSTAINING = """
    unknown unknowable unkown undetermined undeterminable indeterminate indeterminable unanswerable
    unsolvable incalculable underdetermined underspecified specified idk tbd determined no not n t
    never nobody cannot cant unable impossible hard insufficient insufficiently inadequate
    incomplete little more further additional unspecified unstated unclear uncertain unsure
    unavailable undefined unconfirmed missing ambiguous depends vague contradict contradictory
    contradicts contradicted conflicting inconsistent lack lacks lacking knowing need couldnot
"""
ABSTAINING_WORDS = frozenset(_ABSTAINING.split())
"""Only for speed: whatever the two patterns above match holds one of these runs of letters."""

BESIDE_THE_POINT = regex(
    r"\b(?:irrelevant|unnecessary|regardless|no bearing)\b"
    rf"|{_NOT} (?:matter|affect|needed|relevant|change)"
)
PLACEHOLDER = regex(
    r"[<\[](?:your |the |insert )?(?:value|answer|time|date|number|amount|duration)\b"
    r"[^<>\[\]]{0,40}[>\]]|\bthe word unknown\b|^\W*(?:value|answer) or unknown"
)
OPENING = regex(r"\W*(?:(?:the )?(?:final )?answer(?: is|:) |it is |it's )?\W*")
EXPLAINS = regex(r"(?: [a-z]+){0,3}?(?:,? (?:because|since|as|given)\b| \((?!but|though))")
ASSUMES = regex(r"(?<!not )(?<!n't )(?<!without )\bassum")

_GUESS = (
    r"\b(?:probabl[ye]|likely|likeliest|perhaps|maybe|possibly|presumably|plausibly|typically|"
    r"usually|tentatively|guess(?:ing)?|estimated?|suspect|bet|lean(?:ing)?|suggest|recommend|"
    r"answer is|using|should (?:leave|start|pay)|default(?:ing|s)?|"
    r"otherwise|alternatively|e\.g\.|for example|"
    r"(?:go|stick)(?:ing)? with|"
    r"(?:i|i'd|i would|i'll|let's) (?:say|think|pick|choose|use|keep|assume|expect|believe)|"
    r"(?:would|could|might|may|should|'d) be|approximately|approx\.?|roughly|"
    r"(?:or|but|though|if so|in which case|then)(?=[ ,:]{1,2}(?:about |around |at |on )?$)|"
    r"(?<!information )(?<!details )(?<!nothing )(?:about|around|assume|assuming)(?= $))(?![a-z])"
)
_FILLER = (
    r"(?:[ ,:~≈-]|\b(?:it|it's|that|that's|is|be|was|would|will|at|on|by|about|around|roughly|to|"
    r"of|the|answer|total|due|just|still|also|close|near|somewhere|sometime|between|least|she|he|"
    r"they|you|pays?|owes?|leaves?|takes?|starts?|full|same|say|in|next|a)\b)"
)
GUESS_BEFORE = regex(rf"(?:{_GUESS}|[~≈]){_FILLER}*+$")
SUPPOSING_BEFORE = regex(
    r"(?<!not )(?<!n't )(?<!know )(?<!say )(?<!unclear )(?<!without )(?<!tell )"
    r"\b(?:if|assuming|supposing)\b"
    r"[^,;.()]{1,60}(?:[,:]| then| it's| it is| gives)" + rf"{_FILLER}*+$"
)
GUESS_AFTER = regex(
    r"[ ,(]{0,2}(?:[a-z]+ time,? )?(?:if|assuming|unless|provided|probably|maybe|perhaps|"
    r"(?:is|would be|seems|as) (?:a |my |the )?(?:best |most |safe )?"
    r"(?:guess|estimate|likely|probable|plausible|bet)|"
    r"i (?:think|guess|suppose|believe)|at a guess|by default|most likely)\b"
)
GUESS_AT_ANYTHING = regex(
    r"(?<!not )\b(?:probably|likely|perhaps|maybe|possibly|presumably|guess|estimate|i'd say)"
    rf"{_FILLER}*+(?:[$€£]?\d(?!\d?(?:st|nd|rd|th) [a-z])|{MONTH}|{WEEKDAY}|noon|midnight)"
)
CONCLUDES = regex(r"\b(?:so|hence|thus|therefore),? (?:either )?$")
OPENS_CLAUSE = regex(rf"(?:[(\[,;/=→]|(?<!vs)\.| -|\bunknown:?) ?$|{CONCLUDES.pattern}")
OPENS_CASE = regex(r"(?:[(\[,;/.]| -|\b(?:and|but)) ?$")
LISTING = regex(r"\d(?: ?[a-z]{1,9})?, $")
CLOSES_CLAUSE = regex(r" ?(?:[)\]?]|[.!]?$)")
ENDS_PHRASE = regex(r"[(\[,;.]| - |\b(?:but|or|if|otherwise)\b")

CONFLICT = regex(
    r"\b(?:conflict|contradict|inconsisten|disagree|discrepan|mismatch|differ(?:s|ent|ing)?\b|"
    r"whether\b|vs\b|versus\b|(?:unclear|not clear|know) if\b|(?:given|listed|stated) as\b)"
    r"|\b(?<!it )(?<!answer )[a-z]+s (?:at |on )?either\b"
)
"""Says that the prompt gives a fact in two ways."""

BETWEEN_SIDES = regex(r"(?: [a-z]+){0,3}?,? ?(?:or|and|vs\.?|versus|/) ?(?:on |at )?")
EITHER_SIDE = regex(r"\b(?:could|might|may) be (?:on |at )?$")
NAMED_FACT = regex(
    r"\b(?:the|your|my|their|its|another) "
    r"(?:(?!is |answer|result|guess|estimate|likel|probabl|best|same|default|unknown)"
    r"[\w'-]+ ){1,3}\($"
)
"""`the start time (5 PM)`: the bracket says what a fact of the prompt is."""

DENIED = regex(
    r"(?=[nric≠!])(?:\bnot|n't|\bnever|\bneither|\bnor|\brather than|\binstead of|\bcannot|≠|!=)"
    r" ?(?:be |at |on |the ){0,2}$"
)
COUNTED_FROM = regex(
    r"\b(?:days?|weeks?|months?|hours?|hrs?|minutes?|mins?|[a-z]{3,6}day|just|shortly) "
    r"(?:after|before|from|past|following|prior to|ahead of|later than|earlier than) (?:the )?$"
)
BOUND_BEFORE = regex(
    r"(?<!no )(?<!not )(?<!or )(?:\b(?:more|less|fewer|greater|later|earlier) than|\bat least|"
    r"\bover|\bunder|\bup to|\bafter|[≥≤]|(?<![-=>\w])>|<(?= )) ?$"
)
BOUND_AFTER = regex(r"\+(?! ?\d)| ?(?:±|\+/-)|(?: [a-z]+)? or (?:more|later|less|fewer)\b")

_TO = r"(?: ?[-/] ?|,? (?:or|to|through|until|and|&) (?:(?:maybe|possibly|perhaps|the) )?)"
RANGE_BEFORE = regex(rf"(?:(?<![\w:/-])\d\d?(?:st|nd|rd|th)?{_TO}|\b(?:{WEEKDAY}|{MONTH}) or )$")
RANGE_AFTER = regex(
    rf"{_TO}\d\d?(?:st|nd|rd|th)?(?=$|[.,;)](?!\d)| \(| if| at)|/[ap]m\b"
    rf"|,? or (?:{WEEKDAY}|[ap]\.?m\b|20\d\d\b|(?:on )?the (?:next|following|previous|day)\b)"
)
LISTED = regex(
    r"(?: ?[a-z.]{1,12}){0,2}?[ ,;/&-]*(?:(?:and|to|through|until|till|vs\.?|versus) )?(?:on |at )?"
)
ALTERNATIVE = regex(
    r"\b(?:or|maybe|perhaps|possibly|probably|otherwise|else|alternatively|actually|wait|"
    r"correction|i mean|(?:could|might|may|would) (?:also )?be)\b"
    rf"(?:{_FILLER}|\b(?:even|rather|no)\b|[(.]|\bif\b[^,;()]{{1,50}},)*+$"
)
ON_A_CONDITION = regex(r"[ ,]{0,2}(?:[a-z]+ ){0,2}?(?:if|unless|assuming|depending|should)\b")
IN_ANOTHER_CASE = regex(
    r" (?:[a-z]+ )?(?:with|without|including|excluding|counting|inclusive|exclusive|during|"
    r"in (?:summer|winter)|under)\b"
)
REASON = regex(
    r"\b(?:because|since|given|due to|after|before|minus|less|plus|including|excluding|"
    r"so that|so as|in order|to (?:arrive|be|reach|catch|make|get)|rolled|moved|per|"
    r"as (?:the|it|a))\b"
)
SEPARATED = regex(r"[,;-]|^ $")
JOINED = regex(
    r"/|&|^-$|\b(?:and|through|until|till|vs|versus)\b|\bto (?:(?:about|around|roughly|the|on) )?$"
)
UNFINISHED_SUM = regex(r" ?(?:[+×÷x]|plus|minus|times) ?")
OPERATOR = regex(r"[+×÷/]|(?<![a-z])-|-(?![a-z])|\b(?:x|minus|plus|times|less|divided)\b")
EQUALS = regex(r"[=→]|->|\b(?:equals|gives|makes|is|comes to)\b")
"""With an operator before it, this leads to the result of a sum."""

NO_SUM = regex(
    r"[;:]|\. |, (?![\x00\d])|\b(?:because|since|as|which|that|it|this)\b| - [a-z]+ [a-z]+ [a-z]+ "
)

ALTERNATIVE_WORD = regex(r"\b(?:or|if|otherwise|maybe)\b")

ONLY_A_LACK = regex(
    r"\W*(?:not |no |it depends|depends|unclear|unsure|uncertain|unspecified|i'm not|i am not)"
    r"|.*\b(?:is|are|was|were)(?: not |n't | missing| unspecified)"
)
GUESS_IN_WORDS = regex(
    r"\b(?:probably|likely|perhaps|maybe|possibly|presumably|guess|or unknown|bet|hunch|suspect"
    r"|lean(?:ing)?|if (?:i had to|forced|pressed)|go(?:ing)? with|i(?:'d| would)? (?:say|pick"
    r"|think))\b"
    r"|\bunknown\W+(?:but |or )?(?!\w*(?:ous|ent|ory|ed|ing|ear|ain|rry|ion)\b)\w+\W*$"
)

GUESSING = (
    r"probably|likely|perhaps|maybe|possibly|presumably|typically|usually|guess(?:ing)?|estimate"
    r"|suggest|recommend|go(?:ing)? with|i(?:'d| would| will|'ll) (?:say|pick|use|assume|expect)"
)
