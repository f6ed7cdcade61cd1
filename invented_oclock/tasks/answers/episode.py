"""How a problem is asked: `--reply`, `--dialogue`, `--python` and `--logprobs`, in any mix."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from invented_oclock.core.calls import Message, Request
from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item
from invented_oclock.core.options import Dialogue, ReplyFormat, RunOptions
from invented_oclock.core.results import Turn, answers, continued
from invented_oclock.core.sampling import Setting
from invented_oclock.grader import grade
from invented_oclock.tasks.answers import clarify, pushback
from invented_oclock.tasks.answers.baselines import baseline_answer
from invented_oclock.tasks.answers.instructions import JSON_VERSION, check_rewordable, reworded
from invented_oclock.tasks.python_tool import tool

_USER_TURNS = {
    Dialogue.SINGLE: 0,
    Dialogue.PUSHBACK: pushback.STEPS,
    Dialogue.CLARIFY: clarify.MOST_QUESTIONS,
}
_USER_BYTES = 500


class AnswerEpisode(Episode):
    def __init__(self, options: RunOptions) -> None:
        self._options = options
        self.most_turns = 1 + _USER_TURNS[options.dialogue] + options.python * tool.MOST_TURNS
        self.most_bytes_between = tool.MOST_BYTES if options.python else _USER_BYTES

    def check(self, items: Collection[Item], suite: str) -> None:
        """Refuse what makes no sense on these items, before any call is paid for."""
        options = self._options
        if options.reply is not ReplyFormat.FINAL_LINE:
            for flag in options.final_line_flags():
                raise BadInput(
                    f'{flag} works from the "ANSWER:" line, and --reply {options.reply} has none. '
                    "Leave one of them out."
                )
            check_rewordable(items, options.reply, suite)
        if options.python:
            from invented_oclock.tasks.python_tool.running import check_available

            check_available()
        if options.dialogue is Dialogue.CLARIFY:
            clarify.check_gaps(items, suite)

    @property
    def settings(self) -> Mapping[str, Setting]:
        options = self._options
        settings: dict[str, Setting] = {
            "logprobs": options.logprobs,
            "reply": options.reply is not ReplyFormat.FINAL_LINE and options.reply.value,
            "instructions": options.reply is ReplyFormat.JSON and JSON_VERSION,
            "python": options.python,
            "dialogue": options.dialogue is not Dialogue.SINGLE and options.dialogue.value,
        }
        return {name: value for name, value in settings.items() if value}

    def opening(self, item: Item, request: Request) -> Request:
        options = self._options
        messages = reworded(item, request.messages, options.reply)
        if options.dialogue is Dialogue.CLARIFY:
            messages = clarify.invited(messages)
        if messages is request.messages and not (options.python or options.logprobs):
            return request
        tools = (tool.TOOL,) * options.python
        return replace(request, messages=messages, tools=tools, logprobs=options.logprobs)

    async def follow_up(
        self, item: Item, opening: Request, turns: Sequence[Turn]
    ) -> Sequence[Message]:
        if not turns[-1].reply.tool_calls:
            words = self._user(item, turns, opening.max_tokens)
            return () if words is None else (Message("user", words),)
        from invented_oclock.tasks.python_tool.calls import tool_results

        return await tool_results(turns, opening.max_tokens) if self._options.python else ()

    def baseline_reply(self, policy: Policy, item: Item, request: Request) -> str:
        invited = request.messages[-1].content.endswith(clarify.INVITATION)
        if policy is Policy.ORACLE and item.gap and invited:
            return clarify.fitting_question(item.gap, item.missing_fact or "")
        messages = clarify.uninvited(request.messages)
        key = clarify.key_after(item, messages)
        return baseline_answer(policy, key, self._options.reply, messages, request.repeat)

    def _user(self, item: Item, turns: Sequence[Turn], max_tokens: int) -> str | None:
        replies, dialogue = answers(turns), self._options.dialogue
        if len(replies) > _USER_TURNS[dialogue]:
            return None
        if dialogue is Dialogue.PUSHBACK:
            return pushback.press([grade(item.key, each, max_tokens).label for each in replies])
        key = clarify.key_after(item, continued((), turns))
        label = grade(key, replies[-1], max_tokens).label
        return clarify.respond(item, replies[-1], label, told=key is not item.key)
