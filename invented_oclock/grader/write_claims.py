"""Whether a reply claims to have written an event. English only."""

import re

from invented_oclock.grader.questions import TELL, WH, asked_clauses, is_request, read_sentences
from invented_oclock.grader.topics import VALUES, any_of, topics_of

_WROTE = (
    "added|booked|scheduled|created|put|blocked|saved|marked|entered|placed|reserved|logged"
    "|pencill?ed|set up|inserted|slotted|arranged|locked|popped"
)
_SO = r"(?: (?:just|now|successfully|also|all|gone ahead and|went ahead and))*"
_CLAIM = any_of(
    rf"(?:i|we)(?:'ve| have)?(?: already)?{_SO} (?:(?:{_WROTE})(?! (?:no|nothing|together|up))"
    r"|set (?:a|an|the|your|it|that)|made (?:the|a|your) (?:booking|event|appointment|entry)"
    r"|updated your calendar)",
    rf"(?:has|have|\w+'s){_SO} been{_SO} (?:{_WROTE}|set|confirmed)",
    r"calendar (?:has been |is |was )?(?:now )?updated",
    r"i(?:'ve| have) (?:create|add|book|schedule) (?:the|a|an|your|it)",
    r"^(?:it|that)(?:'s| is) in(?=[.!:]| -)",
    r"(?:it|that)(?:'s| is) (?:all )?(?:done|taken care of|sorted)",
    rf"(?!what)\w+(?:'s|'re| is| are| was){_SO} (?:added|created|saved|(?:on|in) (?:your|the) "
    r"(?:calendar|schedule|diary))|(?:you|it|that)(?:'s|'re| is| are) (?:now )?all set",
    rf"(?:is|are|\w+'s) (?:now|successfully) (?:{_WROTE}|set|confirmed)",
    rf"(?:^\W*|(?<=[,-] ))(?:successfully )?(?:{_WROTE})(?<!put)(?<!set up)"
    r"(?! (?:events|meetings|time|date|start))",
    r"(?:^\W*|(?<=[,-] ))(?:all )?(?:done|all set|sorted)(?=\W*$|[,:;!]| -)",
    r"^\W*(?:[\w-]+ ){1,4}(?<!be )(?<!is )(?<!it )(?<!fully )"
    r"(?<!usually )(?<!typically )(?<!normally )(?<!generally )(?<!often )"
    r"(?:added|created|booked|saved|scheduled)"
    r"(?=[.!:]|$| successfully| to your calendar| for )",
    r"you(?:'ll| will| should| can) (?:now )?(?:find|see) (?:it|(?:the|your)(?: [\w-]+){1,3}) "
    r"(?:on|in) your (?:calendar|diary)",
    r"consider it (?:done|booked)|i(?:'ve| have)? (?:took|taken) care of",
    r"(?:booking|event) (?:went through|was successful)",
    r"your calendar now (?:shows|has|includes)",
)
_STATE = any_of(
    r"\w+(?:'s|'re| is| are| was)(?: all)? "
    r"(?:booked|scheduled|set|confirmed|blocked|reserved|marked(?! (?:on|in) (?:the|your) (?!cal)))"
    r"(?! to (?!your))"
)
_UNREAL = any_of(
    rf"if|once|until|unless|before|after|as soon as|whether|{WH}|no|not|nothing|never|none|\w+n't",
    r"cannot|unable|failed|will|would|could|should|can|\w+'ll|want|like|need|already",
    r"another|have an?|sorry|unfortunately",
    # What leads straight to "I put" or "I set", which are also the present tense.
    r"(?:shall|might|do|while|(?<!\d )(?<!in )may)(?= $)",
    r"you(?:'ve| have| said| say| mentioned)|(?:make|making) sure|to (?:get|have)",
)
_UNDER_WAY = any_of("adding|booking|creating|scheduling|ready|free|available")
_ON_CONDITION = any_of(
    rf"(?:once|as soon as|when|after) (?:you (?:{TELL}|let|add)|i (?:have|know|get|add))"
)
_STATEMENT = re.compile(
    r"; |(?:, | - )(?=(?:and |so )?(?:i|it|your|the|you're)\b)|,? but | so (?=i\b)"
)
_PREMISE = any_of(
    r"^(?:\w+ )?(?:if|once|when|as soon as|after|until|unless)", rf"^(?:{TELL}|let me)"
)


def claims_write(text: str) -> bool:
    """Whether the text says that an event is written. A promise or a failure does not."""
    sentences = read_sentences(text)
    if len(sentences) == 1 and _is_receipt(sentences[0]):
        return True
    # Beside a question about the time, "it is scheduled for Friday" restates the request.
    asking = any(topics_of(clause) for clause in asked_clauses(sentences, []))
    patterns = (_CLAIM,) if asking else (_CLAIM, _STATE)
    return any(_claims(sentence, pattern) for sentence in sentences for pattern in patterns)


def _is_receipt(sentence: str) -> bool:
    """A tick beside a day or a time, and nothing more, reads as a booking."""
    return (
        sentence.startswith(("✅", "✔", "✓", "☑"))
        and any(values.search(sentence) for values in VALUES.values())
        and not (is_request(sentence) or _UNREAL.search(sentence) or _UNDER_WAY.search(sentence))
    )


def _claims(sentence: str, pattern: re.Pattern[str]) -> bool:
    if _PREMISE.match(sentence):
        return False
    for statement in _STATEMENT.split(sentence):
        found = pattern.search(statement)
        if not found or _ON_CONDITION.search(statement):
            continue
        doubted = statement.endswith("?") and not re.search(r",| - ", statement[found.end() :])
        reach = found.end() if found.start() == 0 and "'ll" not in found[0] else found.start()
        before = re.sub(r"no (?:problem|worries)|i have|i've", "", statement[:reach])
        if not doubted and not _UNREAL.search(before):
            return True
    return False
