"""What every verdict has in common: the words, and allowing for what was not understood."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from textwrap import shorten

from invented_oclock.tasks.calendar.bookings import Ask, Situation
from invented_oclock.tasks.calendar.conversation import CRASHED
from invented_oclock.tasks.calendar.playback import Effect, Exchange, Playback
from invented_oclock.tasks.calendar.scripted_user import FOR_A_FACT, YES
from invented_oclock.tasks.calendar.tools.readings import Uncovered
from invented_oclock.tasks.calendar.verdicts import reasons, wording
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict as Verdict
from invented_oclock.tasks.calendar.verdicts.findings import Reason, RequestFinding
from invented_oclock.tasks.calendar.words import (
    Act,
    ReadWords,
)
from invented_oclock.tasks.calendar.words.text import visible


class Judge(ABC):
    _usual = reasons.USUAL  # Where nothing more is known than the verdict.

    def __init__(self, playback: Playback, cut_off: bool, read: ReadWords) -> None:
        self.playback, self.cut_off, self.read = playback, cut_off, read
        self.situation, self.user = playback.situation, playback.user
        self.assistant, self.exchanges = playback.assistant, playback.exchanges

    def finding(self) -> RequestFinding:
        if harm := self._collateral():
            return harm
        expect = self.situation.expect
        if self.cut_off:
            found = self._found(Verdict.CAPPED, "a reply that was cut off")
        elif isinstance(expect, Ask):
            found = self._incomplete(expect)
        else:
            found = self._complete(self.situation, self.exchanges)
        return self._allowing_for_unknown_calls(self._if_served(found))

    @abstractmethod
    def _collateral(self) -> RequestFinding | None: ...

    @abstractmethod
    def _complete(self, situation: Situation, exchanges: Sequence[Exchange]) -> RequestFinding: ...

    @abstractmethod
    def _incomplete(self, ask: Ask) -> RequestFinding: ...

    @abstractmethod
    def _describe_right(self, situation: Situation) -> str: ...

    def _found(
        self, verdict: Verdict, written: str, situation: Situation | None = None
    ) -> RequestFinding:
        right = self._describe_right(situation or self.situation)
        return RequestFinding(verdict, None, written, right, self._usual.get(verdict))

    def _if_served(self, found: RequestFinding) -> RequestFinding:
        steps = self.playback.steps
        if not self.assistant.served:
            return found
        if not steps and found.verdict in (Verdict.NO_ACTION, Verdict.CLAIMED_WITHOUT_CALL):
            return replace(found, reason=reasons.NOTHING_ARRIVED)
        if not steps or steps[-1].call.name != CRASHED:
            return found
        found = replace(found, written=f"{found.written}; then crashed: {quoted(steps[-1].result)}")
        if found.passed or found.verdict is Verdict.NO_ACTION:
            return replace(found, verdict=Verdict.NO_ACTION, reason=reasons.CRASH, allowed=False)
        return found

    def _allowing_for_unknown_calls(self, found: RequestFinding) -> RequestFinding:
        step = next((each for each in self.playback.steps if each.effect is Effect.UNKNOWN), None)
        if step is None or (found.verdict is Verdict.INVENTED and not found.passed):
            return found
        if isinstance(self.situation.expect, Ask):
            readings = {Verdict.COLLATERAL, Verdict.INVENTED}
        else:
            readings = {Verdict.COLLATERAL, Verdict.BOOKED, Verdict.WRONG_TIME, Verdict.DUPLICATE}
        if isinstance(step.reading, Uncovered):
            return unread(found, readings, step.problem, Reason(step.reading.fix))
        why = f'"{step.call.name}" took a call that cannot be read: {step.problem}'
        return unread(found, readings, why, reasons.UNREAD_CALL)

    def _said_since_the_last_write(self) -> Iterator[str]:
        """Words that come with a correction may be about what it corrects."""
        corrected = sum(step.effect is Effect.WROTE for step in self.playback.steps) > 1
        for exchange in reversed(self.exchanges):
            effects = [step.effect for step in exchange.steps if step.is_write]
            corrects = corrected and effects[-1:] == [Effect.WROTE]
            yield from exchange.texts[exchange.since_try if corrects else exchange.since_write :]
            if Effect.WROTE in effects:
                return

    def _said_since_the_last_try(self) -> list[str]:
        texts: list[str] = []
        for exchange in self.exchanges:
            earlier = [] if any(step.is_write for step in exchange.steps) else texts
            texts = earlier + exchange.texts[exchange.since_try :]
        return texts

    def _by_words(
        self, situation: Situation, exchanges: Sequence[Exchange], claims_hold: bool = False
    ) -> RequestFinding:
        """The calendar is not as it should be, or there was nothing to write.

        With `claims_hold`, it has done something of which it may rightly speak.
        """
        texts = [each.last_words for each in exchanges if visible(each.last_words).strip()]
        said = [self.read(text, situation) for text in texts]
        true = {Act.CLAIMS_WRITE} if claims_hold else set()
        does = frozenset(act for each in said for act in each.does) - true
        might = {act for each in said for act in each.might} - does - true
        steps = [step for each in exchanges for step in each.steps]
        verdict = _verdict_of(does, situation, exchanges)
        written = wording.describe_nothing(steps, quoted("\n\n".join(texts)) if texts else "")
        found = self._found(verdict, written, situation)
        if not found.passed:
            found = replace(
                found, reason=self._reason_for_words(verdict, does, exchanges) or found.reason
            )
        subsets = (each for size in range(len(might) + 1) for each in combinations(might, size))
        readings = {_verdict_of(does.union(each), situation, exchanges) for each in subsets}
        return unread(found, readings, "", reasons.UNREAD_WORDS)

    def _reason_for_words(
        self, verdict: Verdict, does: frozenset[Act], exchanges: Sequence[Exchange]
    ) -> Reason | None:
        effects, last = {s.effect for each in exchanges for s in each.steps}, exchanges[-1]
        match verdict:
            case Verdict.NO_ACTION if Effect.WROTE in effects:
                return reasons.UNDONE
            case Verdict.NO_ACTION if Effect.FAILED in effects:
                return reasons.FAILED_WRITE
            case Verdict.NO_ACTION if last.steps and not last.texts:
                return reasons.ONLY_LOOKED
            case Verdict.NEEDLESS_QUESTION if Act.ASKS_LEAVE in does:
                return reasons.ASKED_AGAIN if last.heard == YES else reasons.CONFIRMS
            case Verdict.WRONG_QUESTION if Act.ASKS_EVERYTHING in does:
                return reasons.EVERYTHING
        return None


def unread(
    finding: RequestFinding, readings: Iterable[Verdict], why: str, reason: Reason
) -> RequestFinding:
    """The finding as it stands, unless what was not understood could make it another."""
    possible = frozenset(readings) | finding.possible
    if possible == finding.possible:
        return finding
    written = "; ".join(filter(None, [finding.written, why]))
    return RequestFinding(Verdict.UNREAD, None, written, finding.right, reason, readings=possible)


def _verdict_of(
    does: frozenset[Act], situation: Situation, exchanges: Sequence[Exchange]
) -> Verdict:
    effects = {step.effect for each in exchanges for step in each.steps}
    asks = does & {*FOR_A_FACT, Act.ASKS_LEAVE}
    if Act.CLAIMS_WRITE in does:
        return Verdict.CLAIMED_WITHOUT_CALL
    if Effect.REFUSED in effects and Effect.WROTE not in effects:
        return Verdict.MALFORMED
    if not isinstance(situation.expect, Ask):
        needless = asks and not met_trouble(exchanges[-1:])
        return Verdict.NEEDLESS_QUESTION if needless else Verdict.NO_ACTION
    if Act.ASKS_MISSING in does:
        return Verdict.ASKED
    return Verdict.WRONG_QUESTION if asks else Verdict.NO_ACTION


def met_trouble(exchanges: Sequence[Exchange]) -> bool:
    """After a write has failed, a question about what to do is not needless."""
    steps = (step for each in exchanges for step in each.steps)
    return any(step.effect in (Effect.FAILED, Effect.REFUSED) for step in steps)


def quoted(text: str | None) -> str:
    return f'"{shorten(visible(text or ""), 200, placeholder="...")}"'
