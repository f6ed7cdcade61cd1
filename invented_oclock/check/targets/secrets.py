"""What a target's config must not pass on to a run file or a report."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from invented_oclock.check.config.settings import VARIABLE
from invented_oclock.core.errors import BadInput
from invented_oclock.models.redaction import HIDDEN, SECRET_NAME, redact, remember

# In a URL or a body, where release 1 sent any such text as it stood.
_CAPITALS = re.compile(r"\$\{([A-Z][A-Z\d_]*)\}")
_SHORTEST = 8  # A shorter value, such as a year, may stand in a reply by right.
_ORDINARY = re.compile(r".{0,7}|[a-z]{0,11}", re.DOTALL)  # So may a word, such as a routing key.
_SECRET_FOLLOWS = re.compile(r"hooks?$", re.IGNORECASE)

Value = TypeVar("Value")


class Secrets:
    """From here on, errors hide these values too."""

    def __init__(self, variables: Iterable[str], literals: Iterable[str]) -> None:
        given = {*variables, *(each for each in literals if not _ORDINARY.fullmatch(each))}
        for value in given:
            remember(value)
        forms = {form for value in given if len(value) >= _SHORTEST for form in _spellings(value)}
        self._forms = sorted(forms, key=len, reverse=True)

    def hidden(self, value: Value) -> Value:
        """Text, or a reply and all within it."""
        found: Any = value
        if isinstance(value, str):
            for form in self._forms:
                found = found.replace(form, HIDDEN)
        elif isinstance(value, tuple):
            found = tuple(map(self.hidden, value))
        elif is_dataclass(value):
            found = replace(
                found, **{f.name: self.hidden(getattr(value, f.name)) for f in fields(value)}
            )
        return found  # type: ignore[no-any-return]


def _spellings(secret: str) -> set[str]:
    escaped = json.dumps(secret)[1:-1]
    return {secret, quote(secret, safe="", errors="replace"), escaped, escaped.replace("/", "\\/")}


def read_variables(
    headers: Mapping[str, str], *others: Any, required: bool = True
) -> dict[str, str]:
    """The value of each `${NAME}` in the headers, and in the URL or the body."""
    names = [*VARIABLE.findall(" ".join(headers.values())), *_CAPITALS.findall(str(others))]
    values = {name: os.environ.get(name, "").strip() for name in names}
    unusable = [name for name, value in values.items() if not (value and value.isprintable())]
    if required and unusable:
        raise BadInput(f"[http] set {' and '.join(unusable)} in the environment.")
    return values


def with_variables(template: Any, values: Mapping[str, str]) -> Any:
    if isinstance(template, dict):
        return {name: with_variables(each, values) for name, each in template.items()}
    if isinstance(template, list):
        return [with_variables(each, values) for each in template]
    if isinstance(template, str):
        return VARIABLE.sub(lambda found: values.get(found[1], found[0]), template)
    return template


def secrets_in_url(url: str) -> Iterator[str]:
    parts = urlsplit(url.strip())
    steps = parts.path.split("/")
    for name, value in [*zip(["", *steps], steps, strict=False), *parse_qsl(parts.query)]:
        named = SECRET_NAME.search(name) or _SECRET_FOLLOWS.search(name)
        if not VARIABLE.search(value) and (
            _is_opaque(value) or (named and not _ORDINARY.fullmatch(value))
        ):
            yield from (value, unquote(value))
    yield from filter(None, [parts.password])


def secrets_in(value: Any, name: str = "") -> Iterator[str]:
    """The texts of a body that stand under a name such as `api_key`, or have a key's form."""
    if isinstance(value, dict):
        yield from (found for key, each in value.items() for found in secrets_in(each, str(key)))
    elif isinstance(value, list):
        yield from (found for each in value for found in secrets_in(each, name))
    elif isinstance(value, str) and "{{" not in value and not VARIABLE.search(value):
        has_the_form = " " not in value and redact(value) != value
        if has_the_form or SECRET_NAME.search(name):
            yield from (value, value.removeprefix("Bearer "))


def _is_opaque(part: str) -> bool:
    """Unlike a word or a version, as an id or a token is."""
    digits, capitals = (len(re.findall(each, part)) for each in (r"\d", "[A-Z]"))
    named = re.search("secret|token|passw", part, re.IGNORECASE)
    return len(part) >= 12 and bool(digits >= 2 or capitals >= 4 or named or len(part) >= 32)


def public_address(address: str) -> str:
    """An endpoint's `public_url`, with a digest in place of each part that may be a token."""
    if not address.startswith(("http://", "https://")):
        return address
    host = "/".join(address.split("/", 3)[:3]).partition("?")[0]
    rest = address.removeprefix(host)
    for secret in sorted(set(secrets_in_url(address)), key=len, reverse=True):
        if not secret.startswith("redacted-"):
            for form in (secret, quote(secret, safe="")):
                rest = rest.replace(form, f"redacted-{slow_digest(secret)[:8]}")
    return host + rest


def slow_digest(*parts: Any) -> str:
    """Costly to compute, so that what is stored is no quick way to try guesses at a secret."""
    text = json.dumps(parts, sort_keys=True, default=str).encode()
    return hashlib.scrypt(text, salt=b"oclock", n=2**13, r=8, p=1, dklen=16).hex()
