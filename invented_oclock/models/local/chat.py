"""Messages to tokens and tokens to text, by the model's own template and tokenizer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput
from invented_oclock.models.local import checkpoint as files
from invented_oclock.models.local.batching import SHORTEST_KEPT, common_prefix
from invented_oclock.models.local.checkpoint import Checkpoint
from invented_oclock.models.local.tools import ToolStyle, style_of, template_input


class Chat:
    def __init__(self, checkpoint: Checkpoint, vocabulary: int) -> None:
        settings = checkpoint.settings(files.TOKENIZER_CONFIG)
        self._checkpoint = checkpoint
        self._vocabulary = vocabulary
        self._tokenizer = _tokenizer(checkpoint)
        source = _template_source(checkpoint, settings, "default")
        tool_source = _template_source(checkpoint, settings, "tool_use")
        self._template = _template(checkpoint, source)
        self._tool_template = (
            self._template if tool_source == source else _template(checkpoint, tool_source)
        )
        self.tool_style: ToolStyle | None = style_of(tool_source)
        self._special_tokens = _special_tokens(settings)
        self.end_tokens = self._end_tokens(checkpoint)

    def encode(
        self, messages: Sequence[Message], tools: Sequence[Mapping[str, Any]] = ()
    ) -> list[int]:
        tokens = self._tokens(self._render(messages, tools))
        if len(tokens) < 2:
            raise self._checkpoint.unsupported("a chat template that writes next to nothing")
        if max(tokens) >= self._vocabulary:
            raise self._checkpoint.broken(files.TOKENIZER, "it has tokens that the weights lack")
        return tokens

    def decode(self, tokens: Sequence[int]) -> str:
        # Thinking tags may be special tokens, and the grader has to see them.
        return str(self._tokenizer.decode(list(tokens), skip_special_tokens=False))

    def spell(self, tokens: Sequence[int]) -> list[str]:
        """The text of each token. A character split over tokens goes to the last."""
        stream = DecodeStream(skip_special_tokens=False)
        parts = [stream.step(self._tokenizer, token) or "" for token in tokens]
        if parts:  # The stream holds back a character that was never finished.
            parts[-1] += self.decode(tokens)[sum(map(len, parts)) :]
        return parts

    def prefix(
        self, prompt: list[int], messages: Sequence[Message], tools: Sequence[Mapping[str, Any]]
    ) -> int:
        """How many of the prompt's first tokens other requests are likely to share.

        That is the tools, where they come first: a system prompt often states the time.
        """
        for kept_role in (None, "system"):
            others = [m if m.role == kept_role else replace(m, content="?") for m in messages]
            length = len(common_prefix([prompt, self._tokens(self._render(others, tools))]))
            if length >= SHORTEST_KEPT:
                return length
        return 0

    def _render(self, messages: Sequence[Message], tools: Sequence[Mapping[str, Any]]) -> str:
        if self.tool_style is None and (tools or any(each.tool_calls for each in messages)):
            raise self._checkpoint.unsupported("tools with this model's chat template")
        given = template_input(self.tool_style, messages, tools)
        template = self._tool_template if tools else self._template
        try:
            return template.render(**given, add_generation_prompt=True, **self._special_tokens)
        except Exception as error:  # A template is a program, and may fail in any way.
            raise BadInput(
                f"local/{self._checkpoint.name}: its chat template refused the messages ({error})."
            ) from error

    def _tokens(self, text: str) -> list[int]:
        """The template writes the special tokens, so the tokenizer must add none."""
        text = text.encode(errors="replace").decode()  # The tokenizer refuses a lone surrogate.
        return list(self._tokenizer.encode_batch([text], add_special_tokens=False)[0].ids)

    def _end_tokens(self, checkpoint: Checkpoint) -> frozenset[int]:
        """A chat model's end of turn is often named in only one of these three places."""
        ends = [self._tokenizer.token_to_id(self._special_tokens.get("eos_token", ""))]
        for file in filter(checkpoint.has, (files.CONFIG, files.GENERATION_CONFIG)):
            named = checkpoint.settings(file).get("eos_token_id")
            ends += named if isinstance(named, list) else [named]
        numbers = (end for end in ends if isinstance(end, int))
        if found := frozenset(end for end in numbers if 0 <= end < self._vocabulary):
            return found
        raise checkpoint.broken(files.CONFIG, "'eos_token_id' names no token")


def _tokenizer(checkpoint: Checkpoint) -> Tokenizer:
    source = checkpoint.read(files.TOKENIZER)
    try:
        tokenizer: Tokenizer = Tokenizer.from_str(source.decode())
    except Exception as error:  # The library raises nothing narrower.
        raise checkpoint.broken(files.TOKENIZER, f"this is not a tokenizer ({error})") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _special_tokens(settings: dict[str, Any]) -> dict[str, str]:
    named = {key: value for key, value in settings.items() if key.endswith("_token")}
    spelled = {k: v.get("content") if isinstance(v, dict) else v for k, v in named.items()}
    return {key: value for key, value in spelled.items() if isinstance(value, str)}


def _template(checkpoint: Checkpoint, source: str) -> Template:
    """There is no `strftime_now`: today's date would hand the model a fact that a twin lacks."""
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.globals["raise_exception"] = _raise_exception
    environment.filters["tojson"] = _to_json
    try:
        return environment.from_string(source)
    except TemplateError as error:
        raise checkpoint.unsupported(f"this chat template ({error})") from error


def _template_source(checkpoint: Checkpoint, settings: dict[str, Any], name: str) -> str:
    if checkpoint.has(files.TEMPLATE):
        return checkpoint.read(files.TEMPLATE).decode(errors="replace")
    source = settings.get("chat_template")
    for choice in source if isinstance(source, list) else [{"name": "default", "template": source}]:
        match choice:
            case {"name": str(named), "template": str(text)} if text and named == name:
                return text
    if name != "default":
        return _template_source(checkpoint, settings, "default")
    raise checkpoint.unsupported("a model with no chat template (look for an Instruct version)")


def _raise_exception(message: str) -> NoReturn:
    raise TemplateError(message)


def _to_json(value: object, indent: int | None = None) -> str:
    """Jinja's own filter escapes HTML, which is not what models were trained on."""
    return json.dumps(value, ensure_ascii=False, indent=indent)
