"""One request as a conversation, in which every tool call gets a canned result."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from invented_oclock.core.calls import Message, Reply, Request, ToolCall
from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.items import Item
from invented_oclock.core.results import Turn
from invented_oclock.core.sampling import Setting
from invented_oclock.tasks.calendar.assistant import Assistant
from invented_oclock.tasks.calendar.baselines import baseline_turn
from invented_oclock.tasks.calendar.placeholders import as_text, fill, fill_text, moment_values
from invented_oclock.tasks.calendar.situations import situation_of
from invented_oclock.tasks.calendar.tools.writes import is_write
from invented_oclock.tasks.calendar.zones import find_zone

FINISHED = "conversation_over"  # The assistant ran its own tools, so no call awaits a result.
_WRITTEN, _NOTHING_FOUND = '{"status": "confirmed", "id": "event-1"}', "[]"


class CalendarEpisode(Episode):
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._toolbox = assistant.toolbox
        if assistant.takes_results:
            self.most_turns = 1 + assistant.max_lookups + assistant.confirm_writes
        canned = [_WRITTEN, *map(as_text, self._toolbox.results.values())]
        self.most_bytes_between = sum(len(each.encode()) + 64 for each in canned)

    @property
    def settings(self) -> Mapping[str, Setting]:
        """A digest, since a body may hold what should not be stored."""
        it, box = self._assistant, self._toolbox
        parts = [it.system, box.tools, box.write_tools, box.results]
        text = json.dumps([parts, it.wire, it.max_lookups, it.confirm_writes], default=str)
        return {"check": hashlib.sha256(text.encode()).hexdigest()[:16]}

    def opening(self, item: Item, request: Request) -> Request:
        situation, system, tools = situation_of(item), self._assistant.system, self._toolbox.tools
        now = situation.now.astimezone(find_zone(situation.user_zone))
        context = {"now": now, "user_zone": situation.user_zone, "tools": list(tools)}
        first = [Message("system", fill_text(system, moment_values(context)))] if system else []
        return replace(request, messages=(*first, *request.messages), tools=tools, context=context)

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        last = turns[-1].reply
        writes = sum(self._writes(turn.reply) for turn in turns)
        if last.finish_reason == FINISHED or writes > self._assistant.confirm_writes:
            return ()
        if len(turns) - writes > self._assistant.max_lookups:
            return ()
        moment = moment_values(opening.context)
        return [
            Message("tool", self._result(call, moment), tool_call_id=call.id)
            for call in last.tool_calls
        ]

    def baseline_reply(self, policy: Policy, item: Item, request: Request) -> Reply:
        return baseline_turn(policy, situation_of(item), request, self._toolbox)

    def _writes(self, reply: Reply) -> bool:
        return any(is_write(call.name, self._toolbox.write_tools) for call in reply.tool_calls)

    def _result(self, call: ToolCall, moment: Mapping[str, str]) -> str:
        if call.name in self._toolbox.results:
            return as_text(fill(self._toolbox.results[call.name], moment))
        return _WRITTEN if is_write(call.name, self._toolbox.write_tools) else _NOTHING_FOUND
