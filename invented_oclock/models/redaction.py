"""Keeping keys out of messages and run files."""

import os
import re
from urllib.parse import quote, unquote

from invented_oclock.core.patterns import regex

HIDDEN = "[redacted]"
SECRET_NAME = regex(
    r"(?:key|token|secret|password|passwd|credentials?|signature|authorization)(?![a-z])"
    r"|(?<![a-z])(?:auth|sig|pass)$|^code$",
    re.IGNORECASE,
)

# Shorter values, such as "1" or "none", are flags and placeholders that stand in ordinary text.
_SHORTEST_SECRET = 6

_KEY_LIKE = regex(
    r"""
      (?<![A-Za-z0-9])(?:sk|pk|rk|gsk|xai|pplx|nvapi|csk|hf|r8|fw|tgp)[-_]
        (?=[\w.*-]*[\dA-Z*])[\w.*-]{7,}[\w*]
    | \bAIza[\w-]{16,}
    | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b
    | \bya29\.[\w.-]{16,}
    | \beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
    | [\w-]{0,24}\*{4,}[\w-]{2,}
    """,
    re.VERBOSE,
)
_INTRODUCED = regex(
    r"""(?ix)
    ( \b(?:bearer|basic)\s+
    | (?:key|token|secret|password)(?:\ provided)?\\?["']?\s*[:=]\s*\\?["']?
    )
    (?=[\w.~+/=-]*\d)[\w.~+/=-]{7,}[\w=]
    """
)
_USER_INFO = regex(r"(?<=://)[^\s/]+@|^[^\s/:@]+:[^\s/]+@")
_QUERY_PAIR = regex(r"([?&]([\w.-]+)=)[^\s&#\"']+")

_remembered: set[str] = set()


def remember(secret: str | None) -> None:
    """Hide a secret that did not come from the environment, such as a URL's password."""
    if secret:
        _remembered.update((secret, unquote(secret)))


def redact(text: str) -> str:
    """The text less every secret that this process knows and all that looks like one."""
    for secret in _known_secrets():
        text = text.replace(secret, HIDDEN)
    text = _USER_INFO.sub(f"{HIDDEN}@", text)
    text = _QUERY_PAIR.sub(_hide_query_value, text)
    text = _INTRODUCED.sub(rf"\1{HIDDEN}", text)
    return _KEY_LIKE.sub(HIDDEN, text)


def _hide_query_value(pair: re.Match[str]) -> str:
    return pair[1] + HIDDEN if SECRET_NAME.search(pair[2]) else pair[0]


def _known_secrets() -> list[str]:
    """Longest first, so that a key which holds another is hidden whole."""
    values = {os.environ[name].strip() for name in os.environ if SECRET_NAME.search(name)}
    secrets = {value for value in values | _remembered if len(value) >= _SHORTEST_SECRET}
    return sorted(
        secrets | {quote(secret, safe="", errors="replace") for secret in secrets},
        key=len,
        reverse=True,
    )
