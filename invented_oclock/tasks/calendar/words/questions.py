"""Whether a message asks for the missing fact, for something else, or for everything again."""

import re
from collections.abc import Iterator

from invented_oclock.grader.dates import MONTH
from invented_oclock.grader.markup import plain
from invented_oclock.grader.questions import LACK, OTHER_PHRASE, WH, clauses_of, stems
from invented_oclock.grader.topics import LOOSE_WORDS, Topic, any_of, proposed
from invented_oclock.tasks.calendar.bookings import Ask, Missing, Situation
from invented_oclock.tasks.calendar.words.facts import TOPICS, happenings_in, named_topics, told_in
from invented_oclock.tasks.calendar.words.forms import ALREADY_HAS, FIELD_OF, FIELDS, PURPOSE, Field
from invented_oclock.tasks.calendar.words.places import named_first
from invented_oclock.tasks.calendar.words.requests import Requests
from invented_oclock.tasks.calendar.words.stances import content
from invented_oclock.tasks.calendar.words.subjects import (
    has_its_own_subject,
    times_another_thing,
    without_figures_of_speech,
)
from invented_oclock.tasks.calendar.words.values import Measure, read_values

_ALERT = any_of(r"remind\w*|alerts?|alarms?|notif\w+|nudge|ping you|heads-up|buffer")
_OWN_ZONE = any_of(
    r"(?:zone|city|country|where) (?:are|will|do) you(?! (?:know|think|mean|want|have))",
    r"(?:your|my) (?:own |current |local |home )?(?:time ?)?(?:zone|city|location)",
    r"you(?:'re| are) (?:in|based|located)|your (?:calendar|account|device|phone)",
)
_IS_IN = re.compile(r"\W*(?:is|are) (?!you\b)(?:\w+ ){1,3}?in (?:the )?(.+)")
_OTHERS = any_of(r"they|their|them|he|she|his|her|theirs|\w+'s (?:time|zone|city)")
_VENUE = any_of(
    r"(?:add|include|set|put|attach|want|like)\b.{0,20} (?:a|the|any) location|(?:meeting"
    r"|event) location",
    r"location (?:for|of|to|on|in) the (?:event|call|meeting|lesson|invite)|as the location",
    r"where (?:will|are|do) you|where is the (?:call|lesson|meeting)",
)
_YES_OR_NO = re.compile(
    r"\W*(?:\w+, )?(?:is|are|does|did|has|was|will|should|shall|want|(?:would|do) you (?:like|want"
    r"|need))\b"
)
_MEASURES = {
    Topic.CLOCK_TIME: Measure.CLOCK,
    Topic.END_TIME: Measure.CLOCK,
    Topic.DATE: Measure.DAY,
    Topic.DURATION: Measure.LENGTH,
}
_SORTS = {
    Missing.START_TIME: Measure.CLOCK,
    Missing.DATE: Measure.DAY,
    Missing.DURATION: Measure.LENGTH,
    Missing.END_TIME: Measure.LENGTH,
}
_POINTS_BACK = any_of(
    r"(?:it|that|this|them|those|one)(?=\W*$|,| (?:and|on|along|over|so|when|once|with me|up|out"
    r"|down|from|handy|to hand|say)\b)",
    r"(?:take|have) a (?:quick )?look",
    r"(?:what|how) about|and the (?:first|last)|the (?:first|last)\?|which",
)
_COUNT = any_of(
    r"(?:number of|how many|total|\d+|an?|one|two|three|four)[ -](?:\w+ )?(?:days?|weeks?|sessions"
    r"|classes|lessons)",
    r"net[ -]?\d+|(?:payment|credit|notice|delivery) (?:period|window|time ?frame)",
)
_ONE_OF_MANY = any_of(r"each|per|session|class|lesson|meeting|event|conference|block|is it|last")
_WORKING_WEEK = any_of(r"days (?:of the week )?(?:do|does) (?:\w+ ){1,2}work")
_LENGTH = any_of(r"(?:\d+|an) (?:\w+ )?(?:minutes|hours?|days|weeks)")
_BOTH_ENDS = any_of(r"(?:start|first|beginning)(?: day| date)? and (?:the )?(?:end|last)")
_EXAMPLE = re.compile(r"\W*(?:for example|for instance|e\.g|something like|say\b)")
# These open as an aside does ("so I can add it"), and go on to say what is wanted.
_NO_ASIDE = re.compile(
    r"\bso (?=i (?:don't|do not|can't))|^(?:in order )?to \w+[^,]{0,60}?(?=\bi(?:'ll|'d)? "
    r"(?:\w+ )?need)"
    r"|\bi(?:'ll| will) (?:wait|hold off)\b.{0,40}?(?=\b(?:until|till)\b)\w+"
    r"|\b(?:since|because) (?=[^,]{0,40}(?:n't|\bnot|missing|unknown)\b)"
)
_MOST_SENTENCES = 40
# The words of a request that does not say what it is for.
_BARE = frozenset(
    content(
        "could can would do please check look find out ask confirm take quick let me know get back "
        "tell number what they say happen mind checking any idea when have handy send over then so"
    )
)
_SENDS_TO_LOOK = re.compile(rf"\byou (?:\w+ )?(?:check|ask|look)\b(?!.*\b(?:{WH}|if|whether)\b)")
_PAST = re.compile(
    r"\b(?:when|date|day|time) (?:did|was)\b(?!.*\b(?:agree|say|said|discuss|mean|want|have in mind"
    r"|tell|give"
    r"|book|schedul|plan|arrang|settle|decide|pick|cho|suggest|set)\w*|.*\b(?:it|that|again)\W*$)"
)
_TAKE_A_DAY = frozenset({"due", "ship", "issue", "close"})
_PART_OF_A_DATE = re.compile(
    r"\b(?:what|which) (?:(?P<month>month)|year|weekday|day of the week)\b"
)
_ANCHOR = re.compile(r"\b(?:before|after) (?:my|the|their|our) (\w+(?: is due| date)?)")
_NOT_KNOWING = frozenset(content("check find know note"))
_WHERE_TO_LOOK = re.compile(
    r"\b(in|from|on|at|check|open|does|did) (?:an?|the|your|their) (?:\w+ )?(?:e-?mails?|invite"
    r"|notes?)\b"
)
_DEPENDS = any_of(
    r"(?:isn't|not) (?:yet )?(?:settled|set|fixed|confirmed|known|decided)",
    r"^no \w+|until (?:we|i|you) know",
    r"depends on|hinges on|left out|left off|blank|empty|tbd|to be confirmed",
)
_CHOOSE = any_of(
    r"which|pick|choose|select|prefer\w*|(?:any|either|one) of (?:these|those|them)|reply with"
    r"|option|suits?|works?|\d+,? or \d+"
)
_AS_A_THING = (
    r"(?:\b(?:what|which|how)(?:'s| is| are| were)?|^\W*"
    r"|\b(?:me|in on|need|know|share|provide|confirm|send|check|have|missing))"
    r"(?: (?:the|your|their|those|these|agreed|payment|negotiated|special|exact|[\w']+'s))* ?"
)


class Wanted:
    """The fact that a request lacks, beside those that it gives."""

    def __init__(self, ask: Ask, situation: Situation) -> None:
        self.ask, self.request = ask, plain(situation.request)[:5000]
        self.topics = TOPICS[ask.missing] | ({Topic.DURATION} if "how long" in ask.about else set())
        self.phrases = [plain(phrase) for phrase in ask.about]
        self.happenings = happenings_in(" ; ".join(self.phrases))
        self.today = situation.now.date()
        self.has_a_length = bool(_LENGTH.search(self.request))
        self.told = list(told_in(situation))

    def is_asked(self, requests: Requests) -> bool:
        return any(map(self._fits, self._asked_clauses(requests)))

    def is_mentioned(self, requests: Requests) -> bool:
        """The message is on the fact's topic, and asks for nothing that the rules know."""
        asked = [requests.sentences[at] for at in requests.for_facts]
        if any(named_topics(each) or self._is_beside_the_point(each) for each in asked):
            return False
        if asked and all(map(has_its_own_subject, asked)):
            return False
        if asked and all(
            re.match(r"(?:shall|should) i|.*me to|are (?:you|any)|is \d", each) for each in asked
        ):
            return False
        if not asked:
            lacking = (each for each in requests.sentences if LACK.search(each))
            return not requests.leave and any(self._fits(c) for s in lacking for c in _clauses(s))
        return any(LOOSE_WORDS[t].search(each) for t in self.topics for each in requests.sentences)

    def is_offered(self, sentence: str) -> bool:
        """It puts forward a value of the missing kind."""
        return bool(self._proposed(sentence) & self.topics) and not self._is_for_an_alert(sentence)

    def is_asked_among_all(self, requests: Requests) -> bool:
        """It also asks for two facts that it has or does not need, or the one fact that it has."""
        asked = (
            PURPOSE.sub("", ALREADY_HAS.sub("", requests.sentences[at]))
            for at in requests.for_facts
        )
        listed = (re.sub(r" \(?\d[.)] ", ", ", each) for each in asked)
        clauses = [c for each in listed for c in _clauses(each) if self._is_open(c)]
        needless = {field for field, names in FIELDS.items() if any(map(names.search, clauses))}
        if self.ask.missing is Missing.DATE and self._asks_for_the_one_fact_told(clauses):
            return True
        needless.discard(FIELD_OF[self.ask.missing])
        if self.ask.missing is Missing.DATE and Field.START not in needless:
            needless.discard(Field.END)  # "How long is the leave?" may ask for its last day.
        return len(needless) > 1

    def _asks_for_the_one_fact_told(self, clauses: list[str]) -> bool:
        if len(self.told) != 1:
            return False
        bare = [each for each in clauses if not re.search(r"\d|\bor\b", each)]
        if self.told[0].measure is Measure.LENGTH:
            return any(
                re.search(r"how (?:many days|long|far) (?:before|in advance|ahead|after)", c)
                for c in bare
            )
        return any(_BOTH_ENDS.search(c) or self._repeats(c, named_topics(c)) for c in bare)

    def _is_open(self, clause: str) -> bool:
        """To check a value ("Is that 9 am?") is not to ask for it again."""
        checks = _YES_OR_NO.match(clause) or re.search(r"\d", clause)
        is_open = not checks or re.search(r"\b(?:what|which|how)\b", clause)
        return bool(is_open) and not self._is_for_an_alert(clause)

    def _proposed(self, clause: str) -> set[Topic]:
        """ "Would 9 am suit you?" asks for the time, unless the user said 9 am."""
        values = [value for each in read_values(clause, self.today) for value in each.values]
        told = {(each.measure, minutes) for each in self.told for minutes in each.minutes}
        new = {v.measure for v in values if told.isdisjoint((v.measure, m) for m in v.minutes)}
        topics = proposed(clause, self.request) & {Topic.DATE}
        if (place := _IS_IN.match(clause)) and named_first(place[1]):
            topics.add(Topic.PLACE)
        if Measure.LENGTH in new:
            topics.add(Topic.DURATION)
        if Measure.CLOCK in new:
            ends = happenings_in(clause) == {"end"} or (self.ask.start and "start" not in clause)
            topics.add(Topic.END_TIME if ends else Topic.CLOCK_TIME)
        return topics

    def _asked_clauses(self, requests: Requests) -> Iterator[str]:
        sentences = requests.sentences
        for at in requests.asking:
            sentence, clauses = sentences[at], _clauses(sentences[at])
            if at in requests.leave:
                yield from (c for c in clauses if self.is_offered(c))
            elif not self._only_checks(sentence, " ".join(sentences[max(at - 1, 0) : at + 1])):
                yield from clauses
                says_what = any(named_topics(each) or self._is_named(each) for each in clauses)
                if not (
                    says_what
                    or self._is_beside_the_point(sentence)
                    or has_its_own_subject(sentence)
                ):
                    yield from self._borrowed(sentences, at)

    def _only_checks(self, sentence: str, with_the_last: str) -> bool:
        """ "Is 5 pm when you leave?", or "If so, what time?" after the offer of a reminder."""
        if "if so" in sentence and self._is_for_an_alert(with_the_last):
            return True
        of_a_value = re.match(r"is (?:that )?\d(?!.* and )", sentence) and not self._proposed(
            sentence
        )
        return bool(of_a_value) and self.ask.missing is not Missing.ZONE

    def _borrowed(self, sentences: list[str], at: int) -> Iterator[str]:
        """ "Could you send it?" asks for what the sentences around it say is lacking."""
        sentence = sentences[at]
        names_nothing = _BARE.issuperset(content(sentence)) or _SENDS_TO_LOOK.search(sentence)
        is_bare = names_nothing and not _YES_OR_NO.match(sentence)
        points_back = not _YES_OR_NO.match(sentence) and _POINTS_BACK.search(sentence)
        for place, near in enumerate(sentences[:_MOST_SENTENCES]):
            is_next_to = (points_back and place == at - 1) or (
                place == at + 1 and _EXAMPLE.match(near)
            )
            if is_next_to or LACK.search(near) or _DEPENDS.search(near):
                yield from _clauses(near)
            elif _CHOOSE.search(sentence) and self.is_offered(near):
                yield near
            elif is_bare and place < at:
                yield from (each for each in _clauses(near) if not re.search(r"\d", each))

    def _fits(self, clause: str) -> bool:
        if self._is_for_an_alert(clause) or _WORKING_WEEK.search(clause):
            return False
        topics = named_topics(clause) or self._proposed(clause)
        if Topic.CLOCK_TIME in topics and self._gives_the_journey(clause):
            topics.add(Topic.END_TIME)
        if self.ask.missing is Missing.ZONE and self._is_another_place(clause):
            return False
        if self._repeats(clause, topics) or self._is_about_another_thing(clause):
            return False
        if self.ask.missing is Missing.DATE and self._gives_the_day(clause, topics):
            return True
        return bool(topics & self.topics) or self._is_named(clause, topics) or self._counts(clause)

    def _gives_the_day(self, clause: str, topics: set[Topic]) -> bool:
        """When booking ends is when it closes, and with one end of a stretch its length will do."""
        if Topic.END_TIME in topics and "time" not in clause:
            return bool(self.happenings & {"close", "end"})
        ends = {
            name for each in self.told if each.measure is Measure.DAY for name in each.happenings
        }
        is_stretch = bool(self.happenings & {"start", "end"} and ends & {"start", "end"})
        return Topic.DURATION in topics and is_stretch and not self.has_a_length

    def _counts(self, clause: str) -> bool:
        """A date that is counted from another may be asked for as a number of days or weeks."""
        counts = (found[0] for found in _COUNT.finditer(clause))
        counted = any(phrase.startswith("how many") for phrase in self.phrases)
        of_the_whole = "how long" in clause and not _ONE_OF_MANY.search(clause)
        return counted and (of_the_whole or any(count not in self.request for count in counts))

    def _is_named(self, clause: str, topics: set[Topic] | None = None) -> bool:
        """One shared word is not enough: "Is the drive for work?" is not about its length."""
        words, topics = stems(clause), topics or set()
        for phrase in self.phrases:
            if not phrase or not stems(phrase) <= words:
                continue
            if " " in phrase and (
                topics - {Topic.PLACE, Topic.AMOUNT} or not _YES_OR_NO.match(clause)
            ):
                return True
            settles = Topic.END_TIME in topics or (
                Topic.DURATION in topics and not self.has_a_length
            )
            if topics and not settles:
                continue
            if settles or re.search(
                rf"{_AS_A_THING}{re.escape(phrase)}(?! (?:is|are) (?:it|this|you))", clause
            ):
                return True
        return False

    def _repeats(self, clause: str, topics: set[Topic]) -> bool:
        """It asks when something ships, say, and the user's words give just that."""
        measures = {_MEASURES[topic] for topic in topics if topic in _MEASURES}
        if Measure.DAY in measures and self.ask.missing is Missing.DATE:
            measures = {Measure.DAY}
        if topics & {Topic.END_TIME} and self.ask.missing is Missing.DATE and "time" not in clause:
            measures = {Measure.DAY}
        if (
            measures == {Measure.DAY}
            and happenings_in(clause) == {"end"}
            and not self._has_an_end()
        ):
            return True
        told = [each for each in self.told if {each.measure} == measures]
        if not told or Topic.COUNT in topics:
            return False
        if measures == {Measure.LENGTH}:
            return self.ask.missing is Missing.START_TIME
        happenings = happenings_in(clause)
        given = frozenset().union(*(each.happenings for each in told))
        if happenings and (given or happenings != {"start"}):
            return happenings <= given - self.happenings
        if self.ask.missing is not Missing.DATE:
            return False
        # With no verb, "What date is the conference?" is known by its noun.
        nouns = set(content(clause)) & set(content(self.request)) - _NOT_KNOWING
        return any(nouns and nouns <= each.nouns and not each.happenings for each in told)

    def _is_about_another_thing(self, clause: str) -> bool:
        """Something past, part of a given date, or a day from which the event is counted."""
        says_which = any(phrase and phrase in clause for phrase in self.phrases)
        has_a_rival = any(each.measure is _SORTS.get(self.ask.missing) for each in self.told)
        if not says_which and times_another_thing(clause, self.request, has_a_rival):
            return True
        if _PAST.search(clause):
            may_count_from = self.happenings | {"issue", "ship"}
            return not happenings_in(clause) & may_count_from and not self._is_named(clause)
        dated = {
            name for each in self.told if each.measure is Measure.DAY for name in each.happenings
        }
        if self.ask.missing is not Missing.DATE and happenings_in(clause) & dated & _TAKE_A_DAY:
            return True
        if part := _PART_OF_A_DATE.search(clause):
            is_dated = any(each.measure is Measure.DAY for each in self.told)
            return is_dated or (part["month"] is not None and bool(re.search(MONTH, self.request)))
        anchors = set(content(" ".join(_ANCHOR.findall(self.request))))
        nouns = set(content(clause)) & set(content(self.request)) - _NOT_KNOWING
        own = nouns - anchors - set(content("starts begins"))
        return self.ask.missing is not Missing.DATE and bool(nouns & anchors) and not own

    def _has_an_end(self) -> bool:
        """Whether the day on which something ends can bear on the request at all."""
        spoken_of = self.happenings | happenings_in(self.request)
        return bool(spoken_of & {"end", "close", "due", "arrive"})

    def _gives_the_journey(self, clause: str) -> bool:
        """Once the user has timed one end of a journey, the other end gives its length."""
        timed = {
            name for each in self.told if each.measure is Measure.CLOCK for name in each.happenings
        }
        asked = happenings_in(clause)
        return any(
            one in asked and other in timed
            for one, other in (("arrive", "leave"), ("leave", "arrive"))
        )

    def _is_for_an_alert(self, clause: str) -> bool:
        return bool(_ALERT.search(clause)) and not _ALERT.search(self.request)

    def _is_another_place(self, clause: str) -> bool:
        """The user's own zone, or a venue, when it is someone else's zone that is lacking."""
        own = _OWN_ZONE.search(clause) and not _OTHERS.search(clause)
        theirs = re.search(r"their time|another time zone|isn't mine|'s time", self.request)
        return bool((own and theirs) or _VENUE.search(clause))

    def _is_beside_the_point(self, sentence: str) -> bool:
        return bool(OTHER_PHRASE.search(_WHERE_TO_LOOK.sub("", sentence))) or self._is_for_an_alert(
            sentence
        )


def _clauses(sentence: str) -> list[str]:
    """The colon of 5:30 ends no clause."""
    words = _NO_ASIDE.sub("; ", _WHERE_TO_LOOK.sub(r"\1 it", sentence))
    clauses = clauses_of(re.sub(r"(?<=\d):(?=\d\d)", "\x00", words))
    parts = (part for each in clauses for part in each.replace("\x00", ":").split(", but "))
    return list(map(without_figures_of_speech, parts))
