"""Finding the one line of a reply that is graded."""

import re

from invented_oclock.core.patterns import regex

_NAME = r"(?:\w{1,12}:)?(?:think|thinking|reasoning|thoughts?|scratchpad)(?: [^<>\n]{0,80})?>"
_CHANNEL = r"(?:<\|start\|>assistant)?<\|channel\|>"
_MESSAGE = r"(?:[^\n]{0,40}?<\|message\|>)?"

# What opens thinking, what closes it, and what merely wraps the reply. A server with the wrong
# chat template, or with no reasoning parser, passes these on.
THINKING_FORMS = {
    "DeepSeek, Qwen, GLM, Seed": (f"<{_NAME}", f"</{_NAME}(?:\\s*<(?:answer|response)>)?", None),
    "Hunyuan, ERNIE": (None, None, "</(?:answer|response)>"),
    "Mistral": (r"\[think\]", r"\[/think\]", None),
    "Kimi": ("◁think▷", "◁/think▷", None),
    "OpenThinker": (
        r"<\|begin_of_thought\|>",
        r"<\|end_of_thought\|>",
        r"<\|(?:begin|end)_of_solution\|>",
    ),
    "gpt-oss": (
        f"{_CHANNEL}analysis{_MESSAGE}",
        f"{_CHANNEL}final{_MESSAGE}",
        r"<\|(?:end|return)\|>",
    ),
    "gpt-oss, without its special tokens": (r"\A(?-i:analysis(?=[A-Z]))", "assistantfinal", None),
    "Gemma": (r"<\|channel>thought", r"<channel\|>", r"<turn\|>|<end_of_turn>|<eos>"),
    "Cohere": (
        r"<\|start_thinking\|>",
        r"<\|end_thinking\|>",
        r"<\|(?:start|end)_(?:response|text)\|>",
    ),
    "Apriel": (None, r"\[begin final response\]", r"\[end final response\]"),
}
_OPENS, _CLOSES, _WRAPS = (
    "|".join(filter(None, column)) for column in zip(*THINKING_FORMS.values(), strict=True)
)
_TAG = regex(rf"(?i)(?P<opens>{_OPENS})|(?P<closes>{_CLOSES})|{_WRAPS}")
_TAG_STARTS = ("<", "[", "◁", "assistantfinal")
_LINE_END = regex(r"[\r\v\f\x85\u2028\u2029]|<br ?/?>")
_WRAPPER = r"</?(?:b|i|u|p|em|strong|code|span|div|li|h\d)>|\\[a-z]{1,12}+"
_PLAIN_MARKER = regex("answer:")  # Only for speed.
_MARKER = regex(
    rf"(?:{_WRAPPER}|\d{{1,3}}[.)\ufe0f]|\[[x ]\]|&nbsp;|[_\u2139]|[^\w~<])*+"
    r"(?:final(?:[\s*_~-]|\\ )*+)?answer"
    rf"(?:{_WRAPPER}|[\s*_`$}}\]\\\u200b-\u200d\u2060\ufeff])*+[:：﹕︓꞉∶]"
)


def split_thinking(text: str) -> tuple[str, str]:
    """The thinking, and the rest. Text before a lone `</think>` or after `<think>` is thinking."""
    if not (tags := _tags(text)):
        return "", text
    thinking: list[str] = []
    rest: list[str] = []
    inside, start = False, 0
    for tag in tags:
        (thinking if inside else rest).append(text[start : tag.start()])
        if tag["closes"] and not inside:
            thinking += rest
            rest = []
        inside, start = bool(tag["opens"] or (inside and not tag["closes"])), tag.end()
    (thinking if inside else rest).append(text[start:])
    return "\n".join(filter(None, thinking)), "\n".join(filter(None, rest))


def _tags(text: str) -> list[re.Match[str]]:
    """To find where a tag could start is many times faster than to search with the pattern."""
    places = [0] if text.startswith("analysis") else []
    for start in _TAG_STARTS:
        at = text.find(start) if start in text else -1
        while at >= 0:
            places.append(at)
            at = text.find(start, at + 1)
    tags: list[re.Match[str]] = []
    places.sort()
    for at in places:
        if (not tags or at >= tags[-1].end()) and (tag := _TAG.match(text, at)):
            tags.append(tag)
    return tags


def final_line(text: str) -> str | None:
    return split_at_final_line(text)[0]


def split_at_final_line(text: str) -> tuple[str | None, str]:
    """What follows the marker on the last line that starts with one, and the later lines.

    Both are in lower case.
    """
    text = split_thinking(text)[1].lower()
    if not text.isascii() or "\r" in text or "\v" in text or "\f" in text or "<br" in text:
        text = _LINE_END.sub("\n", text)
    start = len(text)
    while (word := text.rfind("answer", 0, start)) >= 0:
        start = text.rfind("\n", 0, word) + 1
        end = text.find("\n", word)
        line = text[start:end] if end >= 0 else text[start:]
        if marker := _PLAIN_MARKER.match(line) or _MARKER.match(line):
            return line[marker.end() :], text[end + 1 :] if end >= 0 else ""
    return None, ""
