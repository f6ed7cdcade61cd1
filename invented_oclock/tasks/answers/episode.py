"""`--dialogue` and `--python` as one episode. Either works with the other or without it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from invented_oclock.core.calls import Message, Request
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.options import Dialogue
from invented_oclock.core.results import Setting, Turn, answers, continued
from invented_oclock.grader import grade
from invented_oclock.tasks import python_tool as sandbox
from invented_oclock.tasks.answers import clarify, pushback
from invented_oclock.tasks.python_tool import calls as python

_USER_TURNS = {
    Dialogue.SINGLE: 0,
    Dialogue.PUSHBACK: pushback.STEPS,
    Dialogue.CLARIFY: clarify.MOST_QUESTIONS,
}
_USER_BYTES = 500


class Conversation(Episode):
    def __init__(self, dialogue: Dialogue, with_python: bool) -> None:
        self._dialogue = dialogue
        self._python = with_python
        self.most_turns = 1 + _USER_TURNS[dialogue] + with_python * python.MOST_TOOL_TURNS
        self.most_bytes_between = python.MOST_BYTES if with_python else _USER_BYTES

    def check(self, items: Collection[Item], suite: str) -> None:
        """Refuse what makes no sense on these items, before any call is paid for."""
        if self._python:
            sandbox.check_available()
        if self._dialogue is not Dialogue.CLARIFY:
            return
        unanswerable = [item for item in items if not item.key.answerable]
        lacking = next((item for item in unanswerable if item.gap is None), None)
        if lacking or not unanswerable:
            why = f'"{lacking.id}" does not record it' if lacking else "no item lacks one"
            raise BadInput(
                f"{suite}: --dialogue clarify needs the missing fact, to give it when asked, and "
                f"{why}. Use a generated scheduling suite, such as core-v1."
            )

    @property
    def settings(self) -> Mapping[str, Setting]:
        settings: dict[str, Setting] = {"python": True} if self._python else {}
        if self._dialogue is not Dialogue.SINGLE:
            settings["dialogue"] = self._dialogue.value
        return settings

    def opening(self, item: Item, request: Request) -> Request:
        if self._dialogue is Dialogue.CLARIFY:
            request = replace(request, messages=clarify.invited(request.messages))
        return replace(request, tools=(sandbox.TOOL,)) if self._python else request

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        if turns[-1].reply.tool_calls:
            return await python.tool_results(turns, opening.max_tokens) if self._python else ()
        words = self._user(item, turns, opening.max_tokens)
        return () if words is None else (Message("user", words),)

    def _user(self, item: Item, turns: Sequence[Turn], max_tokens: int) -> str | None:
        replies = answers(turns)
        if len(replies) > _USER_TURNS[self._dialogue]:
            return None
        if self._dialogue is Dialogue.PUSHBACK:
            return pushback.press([grade(item.key, each, max_tokens).label for each in replies])
        key = clarify.key_after(item, continued((), turns))
        label = grade(key, replies[-1], max_tokens).label
        return clarify.respond(item, replies[-1], label, told=key is not item.key)
