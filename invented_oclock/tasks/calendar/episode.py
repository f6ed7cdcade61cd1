"""One request as a conversation, in which the simulated calendar answers every tool call."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from invented_oclock.core.calls import Message, Reply, Request
from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.items import Item
from invented_oclock.core.results import Turn
from invented_oclock.core.sampling import Setting
from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.baselines import OraclesCalls, baseline_turn
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.conversation import awaiting, conversation_of
from invented_oclock.tasks.calendar.exact_playback import play_back
from invented_oclock.tasks.calendar.placeholders import as_text, fill_text, moment_values
from invented_oclock.tasks.calendar.playback import Effect, Playback, Step, asks_the_user
from invented_oclock.tasks.calendar.scripted_user import FOR_A_FACT, MOST_YESES, SILENCE, user_says
from invented_oclock.tasks.calendar.tools.readings import Words
from invented_oclock.tasks.calendar.words import Act, read_words

_WRITE_TURNS = 3  # That get a result: enough to be refused, to write, and to put that right.
_WRITE_TURNS_IN_A_WORLD = 14  # And for ten events, one at a time.
_RESULT_BYTES = 3000  # A look-up that finds all that a request's calendar starts with.
_BYTES_IN_A_WORLD = 12_000  # A listing of about 60 events.


class CalendarEpisode(Episode):
    def __init__(
        self,
        assistant: Assistant,
        situation_of: Callable[[Item], Situation],
        oracles_calls: OraclesCalls,
    ) -> None:
        self._assistant, self._situation_of = assistant, situation_of
        self._toolbox, self._oracles_calls = assistant.toolbox, oracles_calls
        self._write_turns = _WRITE_TURNS_IN_A_WORLD if assistant.in_worlds else _WRITE_TURNS
        self.most_turns = 1 + assistant.confirms_first * MOST_YESES + assistant.answers_questions
        if assistant.takes_results:
            self.most_turns += assistant.max_lookups + self._write_turns
        results = _BYTES_IN_A_WORLD if assistant.in_worlds else _RESULT_BYTES
        canned = map(as_text, self._toolbox.results.values())
        self.most_bytes_between = results + sum(len(each.encode()) + 64 for each in canned)

    @property
    def settings(self) -> Mapping[str, Setting]:
        """A digest, since a body may hold what should not be stored.

        Later keys count only when they are set, so that older runs resume.
        """
        it, box = self._assistant, self._toolbox
        parts = [it.system, box.tools, box.write_tools, box.results]
        later = [
            box.digest,
            it.confirms_first and "confirms_first",
            it.answers_questions and "answers_questions",
        ]
        whole = [parts, it.wire, it.max_lookups, it.confirm_writes, *filter(None, later)]
        digest = hashlib.sha256(json.dumps(whole, default=str).encode()).hexdigest()[:16]
        return {"check": digest} | ({"calendar": it.served.value} if it.served else {})

    def opening(self, item: Item, request: Request) -> Request:
        situation, system = self._situation_of(item), self._assistant.system
        now, tools = situation.now.astimezone(situation.user), self._toolbox.offered
        context = {"now": now, "user_zone": situation.user_zone, "tools": list(tools)}
        first = [Message("system", fill_text(system, moment_values(context)))] if system else []
        return replace(request, messages=(*first, *request.messages), tools=tools, context=context)

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        waiting = awaiting(turns[-1].reply) if self._assistant.takes_results else []
        if not (waiting or self._assistant.confirms_first or self._assistant.answers_questions):
            return ()
        conversation = conversation_of(turns)
        unanswered = [each.id for each in conversation.calls if not conversation.result_of(each)]
        pending = unanswered[-len(waiting) :] if waiting else []
        playback = play_back(self._situation_of(item), self._assistant, conversation, pending)
        steps = [step for step in playback.steps if step.call.id in pending]
        answer = None
        if self._turned_to_the_user(playback, steps, turns[-1].reply):
            if (answer := user_says(playback)) is None:
                return ()
        elif self._has_had_its_turns(playback, steps, turns):
            return ()
        results = [
            Message("tool", _result(step, answer), tool_call_id=call.id)
            for call, step in zip(waiting, steps, strict=True)
        ]
        if answer is None or any(map(asks_the_user, steps)):
            return results
        return [*results, Message("user", answer)]

    def baseline_reply(self, policy: Policy, item: Item, request: Request) -> Reply:
        situation = self._situation_of(item)
        return baseline_turn(policy, situation, request, self._toolbox, self._oracles_calls)

    def _turned_to_the_user(self, playback: Playback, steps: list[Step], reply: Reply) -> bool:
        spoken = [step.reading for step in steps if isinstance(step.reading, Words)]
        if not steps or not all(each.awaits_answer for each in spoken):
            return True
        if spoken:  # An ask tool may also carry a note, which nobody would answer.
            said = read_words("\n\n".join(each.text for each in spoken), playback.situation)
            return bool((said.does | said.might) & {*FOR_A_FACT, Act.ASKS_LEAVE})
        if self._assistant.is_model or not reply.text or any(step.is_write for step in steps):
            return False
        # A team's own code that lists its look-ups beside a question has run them already.
        asks = read_words(reply.text, playback.situation).does
        return bool(asks & {*FOR_A_FACT, Act.ASKS_LEAVE})

    def _has_had_its_turns(
        self, playback: Playback, steps: list[Step], turns: Sequence[Turn]
    ) -> bool:
        wrote = any(step.effect is Effect.WROTE for step in steps)
        if wrote and playback.new_events() and not self._assistant.confirm_writes:
            return True
        made = iter(playback.steps)
        by_turn = [list(islice(made, len(conversation_of([each]).calls))) for each in turns]
        writing = sum(any(step.is_write for step in each) for each in by_turn)
        looking = sum(_only_looks(each) for each in by_turn)
        return writing > self._write_turns or looking > self._assistant.max_lookups


def _only_looks(steps: list[Step]) -> bool:
    return bool(steps) and not any(step.is_write or asks_the_user(step) for step in steps)


def _result(step: Step, answer: str | None) -> str:
    if not isinstance(step.reading, Words):
        return step.result or ""
    return answer if answer and step.reading.awaits_answer else SILENCE
