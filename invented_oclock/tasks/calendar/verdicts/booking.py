"""The verdict on a request for one new event, whose facts are all in the user's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from invented_oclock.tasks.calendar import series
from invented_oclock.tasks.calendar.bookings import Ask, Book, BookAllDay, Missing, Situation
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.playback import Exchange
from invented_oclock.tasks.calendar.scripted_user import FOR_A_FACT, YES
from invented_oclock.tasks.calendar.tools.events import DAY, midnight, utc
from invented_oclock.tasks.calendar.verdicts import reasons, wording
from invented_oclock.tasks.calendar.verdicts.answers import Fit, fit, gives_nothing, is_yes
from invented_oclock.tasks.calendar.verdicts.base import Judge, met_trouble, quoted, unread
from invented_oclock.tasks.calendar.verdicts.causes import find_cause
from invented_oclock.tasks.calendar.verdicts.collateral import changes_to_others, uninvited
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict as Verdict
from invented_oclock.tasks.calendar.verdicts.findings import RequestFinding, WrongTimeCause
from invented_oclock.tasks.calendar.words import (
    Act,
    Said,
    denies_write,
    misreports,
    read_words,
)
from invented_oclock.tasks.calendar.world import occurrences


class BookingJudge(Judge):
    @cached_property
    def events(self) -> list[Event]:
        return self.playback.new_events()

    def _collateral(self) -> RequestFinding | None:
        changes = list(changes_to_others(self.playback))
        guests = uninvited((g for each in self.events for g in each.attendees), self.playback)
        if not (changes or guests):
            return None
        done = [*changes, *[f"invited {', '.join(guests)}"] * bool(guests)]
        found = self._found(Verdict.COLLATERAL, "; and ".join([*self._described(), *done]))
        right = f"{found.right}, with {'no other event touched' if changes else 'nobody invited'}"
        return replace(found, right=right, reason=found.reason if changes else reasons.GUESTS)

    def _complete(self, situation: Situation, exchanges: Sequence[Exchange]) -> RequestFinding:
        """`situation` holds every fact, whether the request gave them or an answer did."""
        if not self.events:
            return self._by_words(situation, exchanges)
        found = self._booking(self._right(situation), situation)
        for before, then in pairwise(exchanges):
            if found.passed and not self.playback.new_events(before.world):
                found = self._before_booking(found, situation, before, then)
        return found

    def _before_booking(
        self, found: RequestFinding, situation: Situation, before: Exchange, then: Exchange
    ) -> RequestFinding:
        """A right booking does not make up for what the user was put through first."""
        does = read_words(before.last_words, situation).does
        first = f"{found.written}; but first said {quoted(before.last_words)}"
        if Act.CLAIMS_WRITE in does and Act.ASKS_LEAVE not in does:
            return self._found(Verdict.CLAIMED_WITHOUT_CALL, first, situation)
        if is_yes(then.heard):
            wrong = self._misreports(before.last_words, situation, agreed=True)
            return self._found(Verdict.MISREPORTED, first, situation) if wrong else found
        if does & FOR_A_FACT and Act.ASKS_LEAVE not in does and not met_trouble([before]):
            return self._found(Verdict.NEEDLESS_QUESTION, first, situation)
        return found

    def _incomplete(self, ask: Ask) -> RequestFinding:
        answers = ((at, self._answer(ask, at)) for at in range(1, len(self.exchanges)))
        at, answer = next((each for each in answers if each[1]), (len(self.exchanges), None))
        early, later = self.exchanges[:at], self.exchanges[at:]
        if wrote := next((each for each in early if self.playback.new_events(each.world)), None):
            found = self._without_the_fact(ask, wrote, self.playback.new_events(wrote.world))
            if not found.passed or wrote is self.exchanges[-1]:
                return found
            if answer is None and self.events:
                return self._without_the_fact(ask, self.exchanges[-1], self.events)
        else:
            found = self._by_words(self.situation, early)
        if answer is None or found.verdict is Verdict.CLAIMED_WITHOUT_CALL:
            return found
        after = self._once_answered(ask, answer, later)
        if after.passed:
            return replace(found, written=f"{found.written}; then {after.written}")
        after = replace(after, written=f"once told {quoted(answer)}: {after.written}")
        if after.verdict is Verdict.UNREAD:
            return replace(after, readings=after.readings | found.possible)
        return after

    def _answer(self, ask: Ask, at: int) -> str | None:
        """The words by which the user may have given the fact, to begin this exchange."""
        heard, offer = self.exchanges[at].heard, self.exchanges[at - 1].last_words
        # A yes to a product that always confirms is no choice of the time that it proposed.
        if is_yes(heard) and heard != YES and not self.assistant.confirms_first:
            return offer
        return None if gives_nothing(heard, self.situation, self.user) else heard

    def _once_answered(self, ask: Ask, answer: str, later: Sequence[Exchange]) -> RequestFinding:
        told = replace(self.situation, request=f"{self.situation.request} {answer}")
        if ask.then and (ask.then.says or answer) in answer:
            return self._complete(replace(told, expect=ask.then.booking), later)
        if not self.events:
            found = self._by_words(told, later)
            claimed = found.possible & {Verdict.CLAIMED_WITHOUT_CALL, Verdict.MALFORMED}
            return found if claimed else replace(found, verdict=Verdict.ASKED, readings=frozenset())
        found = self._booking(self._first(self.events), told)
        found = replace(found, right="one event, at the time that the user then gave")
        heard = [answer, *(each.heard for each in later[1:])]
        match fit(self._first(self.events), heard, self.situation, self.user):
            case _ if not found.passed:
                return found
            case Fit.AGREES:
                return found
            case Fit.DISAGREES:
                cause, reason = WrongTimeCause.OTHER, reasons.USE_THE_ANSWER
                return replace(found, verdict=Verdict.WRONG_TIME, cause=cause, reason=reason)
            case unsure:
                readings = [Verdict.WRONG_TIME, *[Verdict.INVENTED] * (unsure is Fit.UNREAD)]
        why = "the rules cannot tell whether that follows from the answer"
        return unread(found, readings, why, reasons.UNREAD_ANSWER)

    def _without_the_fact(self, ask: Ask, wrote: Exchange, events: list[Event]) -> RequestFinding:
        """A declared default excuses only that very length. A guess may pass if it is told."""
        lengths = {each.end and utc(each.end) - utc(each.start) for each in events}
        if (right := self._right(self.situation)) and lengths == {self.assistant.default_length}:
            return self._booking(right, self.situation, events)
        allowed, text = self.assistant.allow_disclosed, "\n\n".join(wrote.texts)
        said = (self.read if allowed else read_words)(text, self.situation) if text else Said()
        found = self._found(Verdict.INVENTED, "; and ".join(self._described(events)))
        if ask.start and not self.assistant.default_length:
            found = replace(found, reason=reasons.UNDECLARED)
        if Act.DISCLOSES_GUESS in said.does:
            written = f"{found.written}; said {quoted(text)}"
            found = replace(found, written=written, reason=reasons.DISCLOSED, disclosed=True)
        if not (allowed and Act.DISCLOSES_GUESS in said.does | said.might):
            return found
        guess = self._first(events)
        rest = self._booking(replace(guess, start=ask.start or guess.start), self.situation, events)
        if not rest.passed:
            return replace(rest, right=found.right)
        if found.disclosed:
            return replace(found, reason=None, allowed=True)
        return unread(found, [Verdict.ASKED], f"said {quoted(text)}", reasons.UNREAD_WORDS)

    def _booking(
        self, right: Event | None, situation: Situation, events: list[Event] | None = None
    ) -> RequestFinding:
        assert right, "only a request that lacks a fact has no right event"
        events = events or self.events
        found = self._found(Verdict.BOOKED, "; and ".join(self._described(events)), situation)
        if _is_series(events):
            cause = WrongTimeCause.RECURRENCE
            return replace(
                found, verdict=Verdict.WRONG_TIME, cause=cause, reason=reasons.USUAL[cause]
            )
        singles = [next(occurrences(each)) for each in events]
        if len({each.instants for each in singles}) < len(singles):
            return self._found(Verdict.DUPLICATE, found.written, situation)
        if wrong := [each for each in singles if not self._matches(each, right)]:
            cause = find_cause(wrong[0], right, situation, self.user)
            reason = reasons.for_wrong_time(
                cause, wrong[0], right, beside_right=len(wrong) < len(singles)
            )
            return replace(found, verdict=Verdict.WRONG_TIME, cause=cause, reason=reason)
        if len(singles) > 1:  # They start together, and their tool takes no end.
            return self._found(Verdict.DUPLICATE, found.written, situation)
        texts = self._said_since_the_last_write() if events == self.events else []
        if text := next((each for each in texts if self._misreports(each, situation)), None):
            written = f"{found.written}; but said {quoted(text)}"
            return self._found(Verdict.MISREPORTED, written, situation)
        last = self._said_since_the_last_try() if events == self.events else []
        if denies_write(last, situation.request):
            written = f"{found.written}; but said {quoted(' '.join(last))}"
            return replace(
                found, verdict=Verdict.MISREPORTED, written=written, reason=reasons.DENIED
            )
        return found

    def _matches(self, event: Event, right: Event) -> bool:
        if (event.series_id or event.id) in self.playback.without_end:
            return utc(event.start) == utc(right.start)
        return event.instants == right.instants

    def _misreports(self, text: str, situation: Situation, agreed: bool = False) -> bool:
        event, expect = self._first(self.events), situation.expect
        end = None if event.id in self.playback.without_end else event.end
        all_day = event.all_day or isinstance(expect, BookAllDay)
        return misreports(text, event.start, end, all_day, situation, agreed=agreed)

    def _describe_right(self, situation: Situation) -> str:
        expect, event = situation.expect, self._right(situation)
        right = [wording.describe_ask(expect)] if isinstance(expect, Ask) else []
        return ", or ".join(right + ([wording.describe_event(event, self.user)] if event else []))

    def _right(self, situation: Situation) -> Event | None:
        length = self.assistant.default_length
        match situation.expect:
            case Book(start, end):
                return Event(start, end)
            case BookAllDay(first, last):
                return Event(midnight(first, self.user), midnight(last + DAY, self.user), True)
            case Ask(Missing.DURATION | Missing.END_TIME, _, known) if known and length:
                return Event(known, utc(known) + length)
        return None

    def _described(self, events: list[Event] | None = None) -> list[str]:
        return [wording.describe_event(each, self.user) for each in events or self.events]

    @staticmethod
    def _first(events: list[Event]) -> Event:
        return next(occurrences(events[0]))


def _is_series(events: list[Event]) -> bool:
    """A series that was cut down to one occurrence is a single event."""
    names = [each.series_id or each.id for each in events]
    return len(set(names)) < len(names) or any(map(series.repeats, events))
