"""Reducing Markdown, LaTeX, HTML and typography to plain lower-case words."""

import re
import unicodedata

from invented_oclock.core.patterns import regex

_STRUCK = regex(
    r"~~[^~]{1,200}~~|<(s|del|strike)>[^<]{0,200}</\1>|\\(?:sout|cancel)\{[^{}]{0,200}\}"
)
_HTML = regex(r"</?(?:b|i|u|p|em|strong|code|span|div|li|sup|mark|h\d|answer)>|<\|\w{1,20}\|>")
_LINK = regex(r"\]\(https?://[^\s)]{0,300}\)")
_ENTITIES = {"&nbsp;": " ", "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#39;": "'"}
_FRACTION = regex(r"\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}")
_GLUED = regex(r"(?:\\!)?\{([,:.])\}(?:\\!)?|\^\{?(?:\\[a-z]{2,8}\{)?(st|nd|rd|th)\}{0,2}")
_MATHS = regex(r"(?<!\\)\$\$?((?:\\.|[^$\\]){1,200}+)\$\$?(?![\d.])")
_COMMAND = regex(r"\\([a-z]{1,20}|.)")
_COMMANDS = {
    "$": "$", "%": "%", "!": "", "euro": "€", "pounds": "£", "yen": "¥", "textdollar": "$",
    "times": "×", "cdot": "×", "div": "÷", "pm": "±", "approx": "≈", "sim": "≈", "to": " to ",
    "neq": "≠", "ne": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "colon": ":",
    "rightarrow": "→",
}  # fmt: skip
_MARKS = regex(r"[\\~&$<*_`{}\"|\]]")
_WRAPPERS = regex(r"(?<=\d) ?([*~]) ?(?=\d)|[*`{}]|([_\"|]|(?<=\w)~)")
_BETWEEN_DIGITS = {"*": " × ", "~": "-"}
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–−﹣", "-")
    | dict.fromkeys("‘’ʼ´′", "'")
    | dict.fromkeys("“”„«»", " ")
    | dict.fromkeys("∶꞉", ":")
    | {"—": " - ", "―": " - ", "⁄": "/", "。": ". ", "、": ", "}
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"}
    | dict.fromkeys("¹²³⁴⁵⁶⁷⁸⁹⁰", " ")  # Footnote marks, which would otherwise become digits.
)
_INVISIBLE = ("Mn", "Me", "Mc", "Cf", "Cs")


def plain(text: str) -> str:
    """Struck-out text is gone, and one space stands between words."""
    if not text.isascii():
        text = _ascii_forms(text)
    text = text.lower()
    if _MARKS.search(text):
        text = _unwrapped(text)
    return " ".join(text.split())


def _ascii_forms(text: str) -> str:
    visible = (each for each in text if unicodedata.category(each) not in _INVISIBLE)
    text = unicodedata.normalize("NFKC", "".join(visible).translate(_TYPOGRAPHY))
    return "".join(str(int(each)) if each.isdecimal() else each for each in text)


def _unwrapped(text: str) -> str:
    text = _LINK.sub("]", _HTML.sub("", _STRUCK.sub(" ", text)))
    if "&" in text:
        for entity, character in _ENTITIES.items():
            text = text.replace(entity, character)
    text = _MATHS.sub(_without_dollars, text)
    text = _GLUED.sub(lambda found: found[1] or found[2], _FRACTION.sub(r" \1/\2", text))
    text = _COMMAND.sub(lambda found: _COMMANDS.get(found[1], " "), text)
    return _WRAPPERS.sub(lambda found: _BETWEEN_DIGITS.get(found[1], " " if found[2] else ""), text)


def _without_dollars(found: re.Match[str]) -> str:
    """`$12$` is maths, but the signs in `$12 or $ 14` are money."""
    inner = found[1]
    return found[0] if inner[-1] in " (" and inner[0] != " " and "\\" not in inner else inner
