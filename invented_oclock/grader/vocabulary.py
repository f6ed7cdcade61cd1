"""The words that may stand beside an answer. A word that is not listed here is not understood."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set(
    "a an the my your our their his her its this that these those all both any some no every"
)
PREPOSITIONS = word_set(
    """
    at on in by for from to of with within into onto via during between through until till upon
    about around across toward towards including using based counting than like
    """
)
COPULAS = word_set(
    """
    is are was were be been equals gives makes yields leaves means comes falls lands totals
    becomes remains pays pay owes owe get gets has have
    """
)
VERBS = (COPULAS - word_set("be been pay get")) | word_set(
    """
    am had does do did will must should can would takes took starts begins ends closes opens
    departs arrives applies counts observes uses keeps stays costs lasts runs moves rolls changes
    switches goes went allows needs requires includes covers fell landed expires ships occurs
    happens matches adds
    """
)

NEGATIONS = word_set("not no never neither nor none hardly barely nothing nowhere")
# These work on the value beside them. Each is understood only where it has other operands.
OPERATORS = word_set(
    """
    + - × ÷ / ^ % ± < > ≤ ≥ ≠ plus minus less times x add adding subtract subtracting deduct
    deducting multiply multiplied divide divided half quarter double doubled halved triple tripled
    squared cubed negative before after earlier later sooner prior past beyond over under above
    below more fewer higher lower extra additional further another off ago per each apiece
    excluding excludes exclude excluded exclusive except without ignoring omitting save besides
    aside versus vs increased decreased reduced raised shifted moved rolled pushed delayed
    postponed extended back forward ahead behind early late short shy onward onwards afterwards
    beforehand pre post halves pairs root anniversary closest nearest thirds quarters tenths least
    minimum maximum almost nearly instead rather partial subtotal intermediate menos más mas mais
    moins pas fois veces millones docenas
    """
)
# These doubt the value, bound it or deny it, wherever they stand.
DOUBTS = word_set(
    """
    wrong wrongly incorrect incorrectly mistake mistaken mistakenly error erroneous false untrue
    invalid bogus fake fictional imaginary bad naive naively nonsense typo ignore disregard
    scratch strike forget forgot forgetting retract retracted withdraw withdrawn rejected ruled
    kidding joking joke oops nope nah wait hmm doubt doubtful unlikely impossible placeholder
    example hypothetical hypothetically unadjusted unconverted uncorrected opposite ish pending ❌
    ❎ ✗ ✘ ✖ 🚫 ⛔ 👎
    """
)

# Verbs that lead to a value, and neither deny nor move it: `pencil in`, `hand it in by`. They are
# understood only before the answer, where `subjects` weighs them against the question.
LEADING_VERBS = word_set(
    """
    hit hand pencil jot diarise diarize reserve lodge remit wire claim grab lock touch pop dial
    ring upload allot allocate circle hop pull conclude resume restore reopen commence debit
    authorise authorize invite
    """
)

# Each also stands for its plural and its forms in -ed, -ing and -ly.
_PLAIN = word_set(
    """
    i me we you he she they them him it there here who what which when where how why one ones and
    or but also just now then so as still already yet again only too very well either other such
    same itself yourself own please thank thanks hope help let know if up out down away along luck
    enjoy glad happy sorry cheers else whether while may might could would shall being having
    going gone got given gave taken made said paid met sent left kept held began begun spent
    bought sold done shown seen known written told found run due ok okay yes yep sure probably
    likely presumably maybe perhaps possibly approximately approx roughly exactly precisely sharp
    dot prompt certain definite indeed clear simple therefore thus hence altogether overall
    together combined confident confidence high think believe say guess estimate best final answer
    result solution conclusion correct right true exact actual real value figure number count
    total sum amount net gross full whole entire complete remain rest balance long much many
    several first last next previous following preceding latest earliest original new current
    usual normal regular standard typical direct straight consecutive inclusive include respective
    relevant irrelevant unrelated necessary unnecessary available applicable eligible valid
    possible enough safe ready good great fine free busy open close closed public private national
    federal official local domestic international home foreign daily weekly biweekly monthly
    yearly annual overnight apart elapsed equivalent equal different difference second sec minute
    min hour hr h day d night week wk fortnight month year weekday weekend workday today tomorrow
    tonight date time timezone zone clock o'clock calendar daylight saving summer winter spring
    autumn dst offset utc period duration length span gap interval window term moment instant
    format notation iso military wall noon midday midnight morning afternoon evening am pm t eod
    eom cob leap season holiday bank easter christmas thanksgiving labor labour memorial
    independence veteran juneteenth ascension whit boxing observed observance business work shift
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun january february march april june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec line start begin end finish stop break lunch
    dinner breakfast meal leave depart departure arrive arrival land reach catch board go come
    head set drive walk ride travel fly flight trip journey commute transfer transit layover leg
    route road traffic park parking buffer margin spare slack delay security passport check bag
    baggage drop pick pickup takeoff take kick kickoff gate platform station airport terminal
    terminus train bus tram ferry coach taxi cab car bike plane door house office school hotel
    site venue place city town country destination origin location side way distance speed mile km
    kilometre kilometer metre meter m cm mm foot feet ft inch yard mph kph kg g gram kilogram lb
    ounce oz ton litre liter l ml gallon cup degree square cubic percent point unit item piece
    people person men women children sheep fish staff guest member student client customer
    supplier vendor buyer seller recruiter tutor translator host organiser organizer adviser
    advisor treasurer team user party attendee participant colleague recipient sender caller
    friend mother father sister brother son daughter cousin flatmate speaker passenger traveller
    traveler driver dentist doctor company shop store call meet session class lesson appointment
    visit event occurrence series repeat recur recurrence schedule reschedule plan book cancel
    skip miss slot webinar workshop conference interview exam match game concert show wedding
    audit review launch release upgrade job task step project report file form application submit
    submission deadline cut cutoff notice reminder expire expiry expiration renew renewal policy
    trial subscription contract lease warranty permit cover coverage approve approval sign process
    lead order deliver delivery ship shipment dispatch receive receipt send issue invoice bill pay
    payment payable owe cost price charge fee rate tax vat discount deposit credit refund interest
    penalty instalment installment goods freight money cash dollar euro pound cent pence yen rupee
    usd eur gbp aud cad nzd chf jpy inr profit change earn spend buy sell make need require want
    use apply qualify allow give get put keep hold stay fall occur happen join attend tell ask see
    look note state mention specify list write read message email thread question problem fact
    information info detail data rule convention calculate calculation compute convert conversion
    adjust adjustment account factor consider assume assumption expect confirm verify round
    express mean explain explanation reason breakdown working math maths arithmetic added
    subtracted deducted update revise agree request provide describe base derive follow correspond
    affect matter effect effective force switch move roll observe cross live wake alarm aim target
    goal try suggest recommend access unknown unspecified unclear missing lack absent vague
    ambiguous conflict contradict contradictory contradiction inconsistent insufficient determine
    indeterminate undetermined depend unable unsure uncertain unstated frequency whose something
    somewhere sometime version source yours mine ours theirs thing everything even flat backward
    intervene turn mark dd yyyy hh grand mate course quick little bit lot plenty comfortable tight
    punctual promptly immediately reply response option choice entry record log gain lose loss
    carry bring wrap wear eat sleep play watch teach learn study practice test clean cook bake
    build print paint repair fix install collect share fill empty load pack enter exit pass elapse
    remove limit cap tally subsequent upcoming initial main single sole separate specific
    particular proper accurate precise plain ordinary common general basic unpaid outstanding
    overdue timely scheduled agreed stated provided requested required allowed east west north
    south border region area room building gym clinic hospital library market museum theatre
    cinema restaurant cafe airline carrier courier parcel package mail letter phone video screen
    device wrist computer system server software film movie music song dose medicine pill
    treatment therapy vacation pto absence rota roster timesheet payroll salary wage rent budget
    quote purchase sale stock product box ticket seat page copy group batch cycle semester
    absolute ideal realistic practical essential honest fortunate unfortunately sadly
    luckily happily thankfully personally anyway anyhow alright voila bingo congratulations
    diary shut usable billable doable despite
    mid st easy hard useful handy nice ignored treat aboard
    fortnightly nightly service part stage phase case fit satisfy settle return remainder n ∴ ≈ ~
    @ & # $ € £ ¥ ₹ ' …
    """
)
_LISTED = _PLAIN | set("AVNZ") | DETERMINERS | PREPOSITIONS | COPULAS | VERBS
_MARKED = NEGATIONS | OPERATORS | DOUBTS
LETTERS = re.compile(r"[^\W\d_]+")
WORD = re.compile(r"[^\W\d_]+(?:'s)?")
_INFLECTION = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")
_ENDING = re.compile(r"(?:'s|s'|ies|ied|es|s|ed|ing|ly)$")


@lru_cache(maxsize=1 << 12)
def is_known(word: str) -> bool:
    if word in _LISTED or word in _MARKED:
        return True
    if len(word) == 1:  # A currency or an emoji.
        return unicodedata.category(word) in ("Sc", "Sk", "So")
    stem = _ENDING.sub("", word)
    if stem == word or len(stem) < 2:
        return False
    undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
    return not _PLAIN.isdisjoint((stem, stem + "e", stem + "y", undoubled))


def stem(word: str) -> str:
    """What `leave`, `leaves` and `leaving` have in common."""
    return _INFLECTION.sub("", word.removesuffix("'s"))


def is_latin(word: str) -> bool:
    return word[0].isalpha() and max(word) < "\u0250"


def not_english(words: list[str]) -> Iterator[str]:
    """Where the words need only be English, no more than two, or half, may be unfamiliar."""
    unknown = [word for word in words if not is_known(word) and word.isalpha()]
    yield from (word for word in unknown if not is_latin(word))
    if len(unknown) > max(2, len(words) // 2):
        yield unknown[0]
