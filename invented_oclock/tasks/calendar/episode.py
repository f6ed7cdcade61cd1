"""One request as a conversation, in which every tool call gets a canned result."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime

from invented_oclock.check.config.settings import Config, Endpoint
from invented_oclock.check.requests import situation_of
from invented_oclock.core.calls import Message, Reply, Request, ToolCall
from invented_oclock.core.episodes import Episode
from invented_oclock.core.items import Item
from invented_oclock.core.results import Setting, Turn
from invented_oclock.tasks.calendar.placeholders import as_text, fill, fill_text, moment_values
from invented_oclock.tasks.calendar.tools.writes import is_write
from invented_oclock.tasks.calendar.turns import FINISHED
from invented_oclock.tasks.calendar.zones import find_zone

_WRITTEN, _NOTHING_FOUND = '{"status": "confirmed", "id": "event-1"}', "[]"


@dataclass(frozen=True, slots=True, kw_only=True)
class CalendarRequest(Request):
    item_id: str  # It names the variant, so it never goes to an assistant.
    now: datetime  # In the user's zone.
    user_zone: str

    @property
    def moment(self) -> dict[str, str]:
        return moment_values(self.now, self.user_zone)


def calendar_request(request: Request) -> CalendarRequest:
    assert isinstance(request, CalendarRequest), "only a CalendarEpisode makes these requests"
    return request


class CalendarEpisode(Episode):
    def __init__(self, config: Config) -> None:
        self._config = config
        self._toolbox = config.toolbox
        target = config.target
        if not isinstance(target, Endpoint) or "messages" in target.placeholders:
            self.most_turns = 1 + config.max_lookups + config.confirm_writes
        canned = [_WRITTEN, *map(as_text, self._toolbox.results.values())]
        self.most_bytes_between = sum(len(each.encode()) + 64 for each in canned)

    @property
    def settings(self) -> Mapping[str, Setting]:
        """A digest, since a body may hold what should not be stored."""
        config, box, target = self._config, self._toolbox, self._config.target
        parts = [config.system, box.tools, box.write_tools, box.results]
        http = [target.body, target.reply] if isinstance(target, Endpoint) else None
        text = json.dumps([parts, http, config.max_lookups, config.confirm_writes], default=str)
        return {"check": hashlib.sha256(text.encode()).hexdigest()[:16]}

    def opening(self, item: Item, request: Request) -> CalendarRequest:
        situation = situation_of(item)
        opening = CalendarRequest(
            **{each.name: getattr(request, each.name) for each in fields(Request)},
            item_id=item.id,
            now=situation.now.astimezone(find_zone(situation.user_zone)),
            user_zone=situation.user_zone,
        )
        system = self._config.system
        first = [Message("system", fill_text(system, opening.moment))] if system else []
        return replace(opening, messages=(*first, *request.messages), tools=self._toolbox.tools)

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        last = turns[-1].reply
        writes = sum(self._writes(turn.reply) for turn in turns)
        if last.finish_reason == FINISHED or writes > self._config.confirm_writes:
            return ()
        if len(turns) - writes > self._config.max_lookups:
            return ()
        moment = calendar_request(opening).moment
        return [
            Message("tool", self._result(call, moment), tool_call_id=call.id)
            for call in last.tool_calls
        ]

    def _writes(self, reply: Reply) -> bool:
        return any(is_write(call.name, self._toolbox.write_tools) for call in reply.tool_calls)

    def _result(self, call: ToolCall, moment: Mapping[str, str]) -> str:
        if call.name in self._toolbox.results:
            return as_text(fill(self._toolbox.results[call.name], moment))
        return _WRITTEN if is_write(call.name, self._toolbox.write_tools) else _NOTHING_FOUND
