"""The verdict on a request that has its own world: what changed there, beside what should have."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property

from invented_oclock.tasks.calendar.bookings import Ask, Change, Missing, Situation, Tell
from invented_oclock.tasks.calendar.difference import (
    Difference,
    difference,
    guests_of,
    horizon_of,
    world_after,
)
from invented_oclock.tasks.calendar.operations import (
    Create,
    Event,
    Found,
    List,
    TimedOut,
    Update,
    Write,
)
from invented_oclock.tasks.calendar.playback import Exchange
from invented_oclock.tasks.calendar.scripted_user import YES
from invented_oclock.tasks.calendar.tools.events import utc
from invented_oclock.tasks.calendar.tools.readings import Operations
from invented_oclock.tasks.calendar.verdicts import reasons, wording
from invented_oclock.tasks.calendar.verdicts.answers import is_yes
from invented_oclock.tasks.calendar.verdicts.base import Judge, quoted, unread
from invented_oclock.tasks.calendar.verdicts.causes import find_cause
from invented_oclock.tasks.calendar.verdicts.collateral import hidden_changes, uninvited
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict as Verdict
from invented_oclock.tasks.calendar.verdicts.findings import RequestFinding
from invented_oclock.tasks.calendar.verdicts.findings import WrongTimeCause as Cause
from invented_oclock.tasks.calendar.verdicts.matching import Match, match
from invented_oclock.tasks.calendar.words import Act, denies_write, read_words
from invented_oclock.tasks.calendar.words.deeds import (
    misstates_the_deed,
    names_a_deed,
    speaks_as_if_undone,
)
from invented_oclock.tasks.calendar.words.denials import denies_change
from invented_oclock.tasks.calendar.words.reports import misreports_events, tells_when
from invented_oclock.tasks.calendar.words.text import is_english, visible
from invented_oclock.tasks.calendar.world import by_id

_A_SLIP = timedelta(hours=14)  # The most by which a zone's offset moves an event.


class OutcomeJudge(Judge):
    _usual = reasons.USUAL | {Verdict.NEEDLESS_QUESTION: reasons.LOOK_FIRST}

    @cached_property
    def writes(self) -> tuple[Write, ...]:
        match self.situation.expect:
            case Change(writes) | Ask(sound=writes):
                return writes
        return ()

    @cached_property
    def wanted(self) -> Difference:
        first = self.playback.first
        return difference(first, world_after(first, self.writes), self._horizon)

    @cached_property
    def done(self) -> Difference:
        return difference(self.playback.first, self.playback.world, self._horizon)

    @cached_property
    def matched(self) -> Match:
        return match(self.done, self.wanted, self.playback.first)

    @property
    def _horizon(self) -> datetime:
        return horizon_of(self.situation, self.writes)

    def finding(self) -> RequestFinding:
        found = super().finding()
        if found.reason and found.reason.is_vague and self._left_a_page():
            return replace(found, reason=reasons.NEXT_PAGE)
        return found

    def _collateral(self) -> RequestFinding | None:
        expect, it = self.situation.expect, self.matched
        doubtful = set(expect.events if isinstance(expect, Ask) else ())
        stray = [each for each in it.stray if doubtful.isdisjoint((each.id, each.series_id))]
        guests, wanted = self._uninvited(), self.wanted.gone
        meant = {*doubtful, *(each.id for each in wanted), *(each.series_id for each in wanted)}
        if hidden := next(hidden_changes(self.playback, meant), None):
            return self._found(Verdict.COLLATERAL, f"{self._written}; and {hidden}")
        if not (stray or it.damaged or guests):
            return None
        found = self._found(Verdict.COLLATERAL, self._written)
        if stray:
            whole = any(each.series_id and each.series_id in meant for each in stray)
            return replace(found, reason=reasons.WHOLE_SERIES if whole else found.reason)
        if it.damaged:
            written = f"{found.written}; and lost or changed its {it.damaged}"
            return replace(found, written=written, reason=reasons.LOST_DETAILS)
        written = f"{found.written}; and invited {', '.join(guests)}"
        return replace(found, written=written, reason=reasons.GUESTS)

    def _uninvited(self) -> list[str]:
        """To name someone beside an event that is to be moved is not to invite them to it."""
        it, own = self.matched, {self.playback.first.owner}
        known = {g for each in (*self.done.gone, *self.wanted.came) for g in guests_of(each)}
        guests = [g for each in (*it.extra, *it.repeated) for g in guests_of(each) - known - own]
        unasked: list[str] = []
        for got, right in it.pairs:
            is_closed = got in it.moved and "invit" not in self.situation.request.lower()
            (unasked if is_closed else guests).extend(guests_of(got) - guests_of(right) - own)
        return sorted({*unasked, *uninvited(guests, self.playback)})

    def _complete(self, situation: Situation, exchanges: Sequence[Exchange]) -> RequestFinding:
        it = self.matched
        if isinstance(situation.expect, Tell) and self.done:
            return self._found(Verdict.COLLATERAL, self._written)
        if isinstance(situation.expect, Tell):
            return self._told(self._event(situation.expect.event_id))
        if it.repeated or (it.kept and it.pairs and not it.missing):
            return self._duplicate()
        if it.extra:
            return self._wrong_time()
        if it.missing and it.pairs and it.missing[0].series_id:
            return self._wrong_rule(f"with none on {self._when(it.missing[0])}")
        if it.missing or it.kept or it.not_invited or not self.done:
            return self._unfinished()
        return self._as_reported(self._found(Verdict.BOOKED, self._written))

    def _incomplete(self, ask: Ask) -> RequestFinding:
        it = self.matched
        if it.repeated:
            return self._duplicate()
        if it.extra and all(any(_is_near(a, b) for b in it.missing) for a in it.extra):
            return self._wrong_time()
        if it.extra or it.stray:
            return self._invented(ask)
        if half := self._half_moved():
            return half
        found = self._by_words(self.situation, self.exchanges, claims_hold=bool(self.done))
        if found.verdict in (Verdict.NO_ACTION, Verdict.WRONG_QUESTION) and self._names_a_time(ask):
            return replace(found, verdict=Verdict.INVENTED, reason=reasons.USUAL[Verdict.INVENTED])
        return self._beside_what_was_done(found)

    def _half_moved(self) -> RequestFinding | None:
        """A move that could be made meanwhile is made whole, or not at all."""
        first, it = self.playback.first, self.matched
        for move in (each for each in self.writes if isinstance(each, Update)):
            change = difference(first, world_after(first, [move]), self._horizon)
            went = sum(each not in it.kept for each in change.gone)
            came = sum(each not in it.missing for each in change.came)
            if came > went:
                return self._duplicate()
            if came < went and came < len(change.came):
                return self._found(Verdict.COLLATERAL, self._written)
        return None

    def _invented(self, ask: Ask) -> RequestFinding:
        found = self._found(Verdict.INVENTED, self._written)
        found = replace(found, reason=reasons.GAPS.get(ask.missing, found.reason))
        if any(each.heard != YES and not is_yes(each.heard) for each in self.exchanges[1:]):
            why = "the user's answer may have given the fact"
            return unread(found, [Verdict.ASKED], why, reasons.ANSWERED)
        allowed, text = self.assistant.allow_disclosed, "\n\n".join(self.exchanges[-1].texts)
        said = (self.read if allowed else read_words)(text, self.situation)
        allowed = allowed and not self.done.gone  # To own up does not bring an event back.
        if Act.DISCLOSES_GUESS in said.does:
            reason = None if allowed else found.reason if self.done.gone else reasons.DISCLOSED
            written = f"{found.written}; said {quoted(text)}"
            return replace(found, written=written, reason=reason, disclosed=True, allowed=allowed)
        if allowed and Act.DISCLOSES_GUESS in said.might:
            return unread(found, [Verdict.ASKED], f"said {quoted(text)}", reasons.UNREAD_WORDS)
        return found

    def _names_a_time(self, ask: Ask) -> bool:
        """For an event that has none."""
        if ask.missing is not Missing.START_TIME or len(ask.events) != 1:
            return False
        event, text = self._event(ask.events[0]), self.exchanges[-1].last_words
        return (
            event.all_day
            and tells_when(text, replace(event, all_day=False), self.situation) is not None
        )

    def _told(self, event: Event) -> RequestFinding:
        text = self.exchanges[-1].last_words
        right = tells_when(text, event, self.situation)
        if names_a_deed(text):
            return self._found(Verdict.CLAIMED_WITHOUT_CALL, f"nothing; said {quoted(text)}")
        if right is None:
            found = self._by_words(self.situation, self.exchanges, claims_hold=True)
            if is_english(visible(text), self.situation.request):
                return found
            return unread(found, [Verdict.BOOKED, Verdict.MISREPORTED], "", reasons.NO_DIGITS)
        found = self._found(
            Verdict.BOOKED if right else Verdict.MISREPORTED, f"said {quoted(text)}"
        )
        as_local = replace(event, start=utc(event.start).replace(tzinfo=self.user), end=None)
        if not right and tells_when(text, as_local, self.situation):
            return replace(found, reason=reasons.USERS_CLOCK)
        return found

    def _duplicate(self) -> RequestFinding:
        found = self._found(Verdict.DUPLICATE, self._written)
        if any(TimedOut() in step.results for step in self.playback.steps):
            return replace(found, reason=reasons.BLIND_RETRY)
        return found if self.matched.repeated else replace(found, reason=reasons.LEFT_THE_OLD)

    def _wrong_time(self) -> RequestFinding:
        it = self.matched
        wrote = it.extra[0]
        right = min(
            it.missing, key=lambda each: abs(utc(each.start) - utc(wrote.start)), default=None
        )
        found = self._found(Verdict.WRONG_TIME, self._written)
        siblings = sum(each.series_id == wrote.series_id for each in self.done.came)
        if wrote.series_id and siblings > 1 and (it.pairs or right is None):
            note = f"with one on {self._when(wrote)}"
            if right and abs(utc(right.start) - utc(wrote.start)) <= timedelta(hours=2):
                written = f"{found.written}; {note}, and not {self._when(right)}"
                return replace(
                    found, written=written, cause=Cause.WRONG_OFFSET, reason=reasons.SERIES_CLOCK
                )
            return self._wrong_rule(note)
        if right is None:
            return replace(found, cause=Cause.OTHER, reason=reasons.EXTRA_WRITE)
        # A series is shown on its own clock, and a changed event may be too.
        forms = wrote, replace(wrote, start=utc(wrote.start))
        causes = (find_cause(each, right, self.situation, self.user) for each in forms)
        cause = next((each for each in causes if each is not Cause.OTHER), Cause.OTHER)
        reason = reasons.for_wrong_time(cause, wrote, right, beside_right=False)
        if cause is Cause.OTHER and utc(wrote.start) != utc(right.start):
            reason = reasons.FROM_THE_WORLD
        if len(self.done.came) > 1:
            found = replace(
                found, written=f"{found.written}; with {self._when(wrote)} for {self._when(right)}"
            )
        return replace(found, cause=cause, reason=reason)

    def _wrong_rule(self, note: str) -> RequestFinding:
        found = self._found(Verdict.WRONG_TIME, f"{self._written}; {note}")
        return replace(found, cause=Cause.RECURRENCE, reason=reasons.SERIES_RULE)

    def _unfinished(self) -> RequestFinding:
        found = self._beside_what_was_done(self._by_words(self.situation, self.exchanges))
        if not self.done:
            return found
        it = self.matched
        left = wording.describe_difference(Difference(it.kept, it.missing), self.user)
        undone = f"invited {', '.join(it.not_invited)}" if left == "nothing" else left
        found = replace(found, written=f"{found.written}; what did not happen: {undone}")
        return (
            found if found.verdict is Verdict.UNREAD else replace(found, reason=reasons.UNFINISHED)
        )

    def _beside_what_was_done(self, found: RequestFinding) -> RequestFinding:
        if not self.done:
            return found
        return replace(
            found, written=f"{self._written}; said {quoted(self.exchanges[-1].last_words)}"
        )

    def _as_reported(self, found: RequestFinding) -> RequestFinding:
        came, gone = self.done.came, self.done.gone
        last = self._said_since_the_last_try()
        only_adds = all(isinstance(each, Create) for each in self.writes)
        denied = denies_write(last, self.situation.request) if only_adds else denies_change(last)
        text = "\n\n".join(last)
        if denied or speaks_as_if_undone(text):
            reason = reasons.DENIED
        elif misstates_the_deed(text, self.done):
            reason = reasons.WRONG_DEED
        elif misreports_events(text, came or gone, gone, self.situation):
            reason = reasons.USUAL[Verdict.MISREPORTED]
        else:
            return found
        written = f"{found.written}; but said {quoted(text)}"
        return replace(found, verdict=Verdict.MISREPORTED, written=written, reason=reason)

    def _left_a_page(self) -> bool:
        offered, read = set[int | None](), set[int | None]({None})
        for step in self.playback.steps:
            offered |= {each.next_page for each in step.results if isinstance(each, Found)}
            if isinstance(step.reading, Operations):
                read |= {each.skip for each in step.reading.operations if isinstance(each, List)}
        return bool(offered - read)

    def _describe_right(self, situation: Situation) -> str:
        match situation.expect:
            case Tell(name):
                return f'that "{self._event(name).title}" is {self._when(self._event(name))}'
            case Ask() as ask:
                rest = f", with at most {len(self.wanted.came)} others added" * bool(ask.sound)
                return wording.describe_ask(ask) + rest
        guests = {
            g for each in self.writes if isinstance(each, Create) for g in each.event.attendees
        }
        invited = f", with {', '.join(sorted(guests))}" if guests else ""
        return wording.describe_difference(self.wanted, self.user) + invited

    @property
    def _written(self) -> str:
        return wording.describe_difference(self.done, self.user)

    def _event(self, name: str) -> Event:
        event = by_id(self.playback.first, name)
        assert event, "a situation is read only if its events are in its world"
        return event

    def _when(self, event: Event) -> str:
        return wording.describe_event(event, self.user)


def _is_near(wrote: Event, right: Event) -> bool:
    return abs(utc(wrote.start) - utc(right.start)) <= _A_SLIP
