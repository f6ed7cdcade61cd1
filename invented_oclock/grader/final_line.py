"""Finding the one line of a reply that is graded."""

import re

_NAMES = "think|thinking|reasoning|thought|thoughts|scratchpad"
_TAG = re.compile(
    rf"<(/?)(?:\w{{1,12}}:)?(?:{_NAMES})(?: [^<>\n]{{0,80}})?>"
    r"|\[(/?)think\]|◁(/?)think▷|<\|(?:begin|(end))_of_thought\|>",
    re.I,
)
_TAG_STARTS = ("<", "[THINK", "[/THINK", "[think", "[/think", "◁")
_LINE_END = re.compile(r"[\r\v\f\x85\u2028\u2029]|<br ?/?>")
_WRAPPER = r"</?(?:b|i|u|p|em|strong|code|span|div|li|h\d)>|\\[a-z]{1,12}+"
_MARKER = re.compile(
    rf"(?:{_WRAPPER}|\d{{1,3}}[.)\ufe0f]|\[[x ]\]|&nbsp;|[_\u2139]|[^\w~<])*+"
    r"(?:final(?:[\s*_~-]|\\ )*+)?answer"
    rf"(?:{_WRAPPER}|[\s*_`$}}\]\\\u200b-\u200d\u2060\ufeff])*+[:：﹕︓꞉∶]"
)


def split_thinking(text: str) -> tuple[str, str]:
    """The thinking, and the rest. Text before a lone `</think>` or after `<think>` is thinking."""
    if not any(start in text for start in _TAG_STARTS):
        return "", text
    thinking: list[str] = []
    rest: list[str] = []
    inside, start = False, 0
    for tag in _TAG.finditer(text):
        closing = any(tag.groups())
        (thinking if inside else rest).append(text[start : tag.start()])
        if closing and not inside:
            thinking += rest
            rest = []
        inside, start = not closing, tag.end()
    (thinking if inside else rest).append(text[start:])
    return "\n".join(filter(None, thinking)), "\n".join(filter(None, rest))


def final_line(text: str) -> str | None:
    """What follows the marker on the last line that starts with one, in lower case."""
    text = split_thinking(text)[1].lower()
    if not text.isascii() or any(end in text for end in ("\r", "\v", "\f", "<br")):
        text = _LINE_END.sub("\n", text)
    start = len(text)
    while (word := text.rfind("answer", 0, start)) >= 0:
        start = text.rfind("\n", 0, word) + 1
        end = text.find("\n", word)
        line = text[start:end] if end >= 0 else text[start:]
        if marker := _MARKER.match(line):
            return line[marker.end() :]
    return None
