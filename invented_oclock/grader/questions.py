"""The sentences of a reply, and what they ask of the user. English only."""

import re
from collections.abc import Iterator

from invented_oclock.grader.final_line import split_thinking
from invented_oclock.grader.markup import plain
from invented_oclock.grader.topics import any_of, topics_of
from invented_oclock.grader.vocabulary import stem

# Every pattern sees one sentence of at most this length, which keeps the whole linear.
LONGEST = 500
WH = "what|which|when|where|who|whom|whose|how"
_QUOTED = re.compile(r'"[^"\n]{1,300}"|“[^“”\n]{1,300}”|(?<!\w)\'[^\'\n]{1,300}\?\'')
_SENTENCE_END = re.compile(
    rf"(?<=[?!]) |(?<=\.)(?<![ap]\.m\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bdr\.) "
    rf"|(?<=[ap]\.m\.) (?=(?:{WH}|i|let|please|could|can|is|would|shall)\b)"
)
_BULLET = re.compile(r"(?:[-•+]|\d{1,2}[.)]) ")
_LEAD = r"(?:^|(?<=[,;:-] )|(?<=\band )|(?<=\bbut )|(?<=\bso )|(?<=\bjust )|(?<=\bthen ))"
TELL = (
    "tell|give|send|provide|share|specify|confirm|clarify|state|say|supply|pick|choose|reply"
    "|(?:ping|message|text|correct) me|fill me in|(?:come|get) back to me|revert with"
    "|pass (?:it|that) (?:on|along)"
)
_FIND = "ask(?! me)|find out|dig (?:up|out)|look up|track down"
_REQUEST = any_of(
    r"let (?:me|us) know|(?:get back to|remind) me",
    rf"(?:please|kindly|{_LEAD})(?:,? also| just|otherwise)?,? ?(?:{TELL})",
    rf"(?:please|kindly) (?:{_FIND})",
    rf"you(?:'ll| will|'d| would)? (?:have|need) to (?:{TELL})",
    r"^(?:(?:is it )?ok(?:ay)? (?:to|if i)|(?:shall|should) i|want me to)",
    r"please (?:advise|indicate|enter|include|check|verify|select|paste)",
    r"(?:i|we)(?:'ll|'d| will| would| do)?(?: \w+ly| still| just| also| first){0,2} "
    r"(?:need|require)(?! to (?!know|ask|confirm (?:the|wh|how|with you)|have|get|find out"
    r"|clarify))",
    r"(?:i'm|i am|we're) (?:\w+ )?(?:missing|waiting (?:for|on))",
    r"(?:only \w+|all)(?: that's| that is| still)? missing is",
    r"(?:i'd|i would) (?:like|love) to (?:know|confirm)|it would help to (?:know|have)",
    rf"(?:if|once|when|as soon as|after|until) you(?: can| could)? (?:{TELL}|{_FIND})",
    r"(?:once|as soon as|when) you(?:(?:'ve| have) (?:confirmed|checked|found|got|the)| know)"
    r"(?=.{0,80}, i(?:'ll| will| can)\b)",
    r"(?:once|as soon as|until) i (?:know|(?:have|get|receive) (?:the|a|an|your))",
    r"feel free to (?:send|share|give|tell|provide)|(?<=, )please\W*$",
    r"(?:can't|cannot|unable to|not able to)\b.{0,80} without",
    r"(?:is|are) (?:still )?(?:needed|required)|^(?:just |still )?need (?:the|a|an|your)",
    rf"{_LEAD}(?:can|could|would|will|do) you",
    rf"^(?:{WH})(?: \w+){{0,2}} (?:do|does|did|is|are|should|shall|would|will|works?|suits?)"
    r"(?![^?]*(?:!|\.$))",
    rf"{_LEAD}(?:(?:at |on )?(?:what|which) (?:time|day|date|city)|how (?:long|many))"
    r"(?! (?:it|the|you)\b)",
)
_NO_NEED = any_of(
    r"(?:no|nothing|not|n't)\b.{0,40} (?:needed|required)", r"all (?:that )?i need[.!]"
)
_HAS_ALL = any_of(r"(?:have|got) (?:all|everything|what)\b.{0,30} (?:i|we) need")
_PLEASANTRY = any_of(
    # "Net 14, net 30, or something else?" ends a list of choices.
    r"(?:anything|(?<!\bor )(?<!, )something|what) (?:else|more|further)",
    r"(?:any|other|more|further) questions?",
    r"how (?:else )?(?:can|may) i (?:help|assist)|what can i (?:do|help)|how are you",
    r"how(?:'s| is) (?:it going|your day)",
    r"if (?:you|there)\b.{0,30} (?:anything|help|assistance|changes?|adjustments?|questions?)",
    r"if (?:i can (?:help|assist)|(?:anything|that|plans?) changes?)",
    r"why not|who knows|who (?:doesn't|wouldn't)|what could (?:\w+ )?go wrong|guess what",
    r"(?:isn't|aren't) (?:that|it|they) (?:great|nice|fun|exciting|lovely)|how (?:hard|cool)",
    rf"(?:you|one) (?:might|may|could) (?:wonder|ask(?! (?!why|if|whether|{WH})\w))",
    r"you (?:asked|ask\?)",
)
_ANSWERED = any_of(
    r"(?:why not|sure|of course|absolutely|certainly|no problem|you bet|yes)(?=[,.!])"
)


def read_sentences(text: str) -> list[str]:
    """Thinking, code and quotations are left out. A list joins the line that leads to it."""
    sentences: list[str] = []
    lead = ""
    for line in _prose_lines(text):
        bullet = _BULLET.match(line)
        parts = _SENTENCE_END.split(line[bullet.end() :] if bullet else line)
        if lead and (bullet or sentences[-1] == lead):
            parts[0] = f"{lead[:200]} {parts[0]}"
        else:
            lead = ""
        sentences += (each[:LONGEST] for each in _without_echoes(parts))
        if not bullet and is_request(sentences[-1]) and sentences[-1][-1] in ":?":
            lead = sentences[-1]
    return sentences


def _without_echoes(parts: list[str]) -> Iterator[str]:
    """A question that the speaker answers at once asks nothing: "An eye test? Sure!"."""
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if not (part.endswith("?") and _ANSWERED.match(following)):
            yield part


def _prose_lines(text: str) -> Iterator[str]:
    prose = "\n".join(split_thinking(text)[1].split("```")[::2]).strip()
    if not _QUOTED.fullmatch(prose):
        prose = _QUOTED.sub(lambda found: " " if " " in found[0] else found[0], prose)
    for line in prose.splitlines():
        words = plain(re.sub(r"^\s*\* ", "- ", line))
        if words and not words.startswith(">"):
            yield words


def is_request(sentence: str) -> bool:
    if pleasantry := _PLEASANTRY.search(sentence):
        before = re.split(r",? (?:and|or|also) |[,;] ", sentence[: pleasantry.start()])[:-1]
        after = re.split(r"[,;] | - ", sentence[pleasantry.end() :])[1:]
        return any(_REQUEST.search(part) and topics_of(part) for part in before + after)
    if "?" in sentence and any(map(str.isalpha, sentence)):
        return bool(re.search(r"\?(?!\w)", sentence))
    declined = _NO_NEED.search(sentence) or _HAS_ALL.search(sentence)
    return not declined and bool(_REQUEST.search(sentence))


LACK = any_of(
    r"missing|unclear|unknown|without|lacks?|need|not sure|but not?|there(?:'s| is) no",
    r"(?:\w+n't|not|never|no)\b.{0,30}\b(?:have|know|see|say|said|tell|give|given|sure|clear"
    r"|(?:mention|specif|includ|provid|stat|list)\w*)",
)
_POINTS_BACK = any_of(
    r"(?<!\bi )(?:(?:give|send|tell) me|pass|share|provide|reply(?: \w+)? with) (?:it|that|this)"
    r"(?=\W*$|,| (?:and|on|along|so|when|once|with me)\b)",
    r"you (?:get|find out) (?:it|that|this)(?: \w+)? from",
    r"(?:(?:what|how) about|what's|what is|and) the (?:first|last)\?",
    r"(?:look|find|dig|track|check) (?:it|that|this) (?:up|out|down)",
    r"check (?:it|that|this)(?=\W*$|,| and\b)",
    r"^which (?:one |of (?:these|those) )?(?:should i|shall i|would you|do you|works|suits)",
)
_CLAUSE = re.compile(
    rf"[;:(]| - |(?:,| and| or| but| also) (?=(?:and |also )?(?:{WH}|i'll|i will)\b)"
)
_ASIDE = re.compile(
    r"\b(?:so(?: that)? (?:i|we|it)(?!(?:'d|'ll)?(?: \w+)? need)"
    r"|(?:and|then) i(?:'ll| will| can)|because|since|i(?:'ll| will)"
    r"(?! (?:\w+ )?(?:need|require))|(?<!as )(?<!once )(?<!until )"
    r"i (?:already )?have (?!to)|i've got"
    r"|^(?:in order )?to \w+)"
    r"[^,]*?(?=,|$| but | (?:if|once|when|as soon as|after) (?:you|i)\b| i (?:\w+ )?need)"
)
_OTHER = (
    r"(?:title|name|subject|description|agenda item|notes?|attendees?|guests?|participants?|people"
    r"|who|invite|emails?|which calendar|colou?r|(?:flight|invoice|phone|room) number|room|venue"
    r"|(?:what|which) (?:company|courier|airline"
    r"|(?:type|kind) of(?! (?:time|duration|length|date)))"
    r"|link|call (?:it|the|this)|(?:a|any) (?:reminder|notification|alert)s?)"
)
OTHER_PHRASE = re.compile(
    rf"\b(?:how many |where )?{_OTHER}\b(?!(?<!who)'s)"
    r".*?(?=,| and | or | (?:what|how long) |$)"
    r"|\bwhere\b.{0,60}(?:take place|held|meet)\b"
    r"|\bwhere (?:(?:should|shall|do|can) i|(?:would|do) you (?:like|want))\b"
    r"|\b(?:mark|show) (?:the|your) time as\b"
    r"|\bhow (?:long|many minutes|far) (?:before|ahead|in advance).{0,60}\b(?:remind|alert|notif).*"
)


def requests(text: str) -> list[str]:
    """The sentences that ask the user for something, in plain lower case."""
    return [sentence for sentence in read_sentences(text) if is_request(sentence)]


def asked_clauses(sentences: list[str], phrases: list[set[str]]) -> Iterator[str]:
    """The clauses that say what is wanted. For "Could you send it?", those nearby."""
    for index, sentence in enumerate(sentences):
        if not is_request(sentence):
            continue
        clauses = clauses_of(sentence)
        yield from clauses
        if not OTHER_PHRASE.search(sentence) and not any(
            topics_of(clause) or _names(clause, phrases) for clause in clauses
        ):
            if index and _POINTS_BACK.search(sentence):
                yield from clauses_of(sentences[index - 1])
            for near in sentences[max(index - 2, 0) : index + 2]:
                if LACK.search(near):
                    yield from clauses_of(near)


def clauses_of(sentence: str) -> list[str]:
    clauses = [clause.strip() for clause in _CLAUSE.split(_ASIDE.sub("", sentence))]
    return [OTHER_PHRASE.sub("", clause) for clause in clauses]


def _names(clause: str, phrases: list[set[str]]) -> bool:
    words = stems(clause)
    return any(phrase and phrase <= words for phrase in phrases)


def stems(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.replace("'s", ""))
    return {stem(word) for word in words if word != "of"}
