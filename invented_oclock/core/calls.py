"""One call to a model: what goes out and what comes back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import field
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.core.records import record
from invented_oclock.core.sampling import Sampling


@record
class ToolCall:
    id: str
    name: str
    arguments: str  # As the model wrote them, which may not be JSON.


@record
class Message:
    role: str
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None  # With the role "tool": the call that this is the result of.
    provider_state: str | None = None  # See `Reply.provider_state`.
    is_error: bool = False  # A tool's result that was marked as an error.


@record
class Request:
    messages: tuple[Message, ...]
    max_tokens: int
    sampling: Sampling = field(default_factory=Sampling)
    tools: tuple[Mapping[str, Any], ...] = ()  # Each is {"type": "function", "function": {...}}.
    logprobs: bool = False
    # Never sent. They tell a baseline what is asked, and let a seeded one vary between repeats.
    item_id: str = ""
    repeat: int = 1
    # What a user's own function or service is told beside the messages, such as the time now.
    context: Mapping[str, Any] = field(default_factory=dict)


@record
class Reply:
    """What a model returned, unedited. A figure that is not known is None, never zero."""

    text: str | None
    finish_reason: str | None = None  # "length" whenever the provider says that it cut the reply.
    prompt_tokens: int | None = None
    completion_tokens: int | None = None  # Reasoning included.
    reasoning_tokens: int | None = None
    reasoning: str | None = None  # Thinking that the provider returned apart from the text.
    cost: float | None = None  # In US dollars.
    seconds: float | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    # Each generated token's text, and the natural logarithm of its probability.
    logprobs: tuple[tuple[str, float], ...] | None = None
    # JSON, such as signed thinking, without which the provider refuses the turn after a tool call.
    provider_state: str | None = None
    # From an assistant that ran its own tools: its messages and their results, in order. `text`
    # and `tool_calls` then hold all its words and all its calls.
    messages: tuple[Message, ...] = ()
    # The provider counted the reasoning beside its completion, so its cap may not cover it.
    reasoning_apart: bool = False

    def as_message(self) -> Message:
        """This reply as the assistant's turn in a conversation that goes on."""
        return Message(
            "assistant", self.text or "", self.tool_calls, provider_state=self.provider_state
        )

    def as_messages(self) -> tuple[Message, ...]:
        return self.messages or (self.as_message(),)


class Failure(str):
    """A provider's error, with whatever came in place of a reply, since that was paid for."""

    paid: Reply | None

    def __new__(cls, message: str, paid: Reply | None = None) -> "Failure":
        failure = super().__new__(cls, message)
        failure.paid = paid
        return failure


CallResult = Reply | Failure

Model = Callable[[Request], Awaitable[Reply]]
"""Makes one attempt. Raises `CallFailed`, or an `OclockError` if no call would fare better."""


class CallFailed(Exception):
    """One attempt got no reply. It is retried or recorded, and never scored."""

    def __init__(
        self,
        message: str,
        *,
        retryable: bool = True,
        rate_limited: bool = False,
        unreachable: bool = False,
        retry_after: float | None = None,
        paid: Reply | None = None,
    ) -> None:
        super().__init__(message)
        self.retryable = retryable
        self.rate_limited = rate_limited
        self.unreachable = unreachable
        self.retry_after = retry_after
        self.paid = None if paid == Reply(None) else paid


class LastReply(BadInput):
    """A reply which shows that the run cannot go on. It was paid for, so it is kept first."""

    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message)
        self.reply = reply


@record
class Price:
    """In US dollars for each token."""

    input: float
    output: float

    def cost(self, prompt_tokens: int, completion_tokens: int) -> float:
        return prompt_tokens * self.input + completion_tokens * self.output
