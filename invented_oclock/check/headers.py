"""An endpoint's headers, whose secrets stay in the environment."""

import os
import re
from collections.abc import Iterator, Mapping

from invented_oclock.core.errors import BadInput
from invented_oclock.models.redaction import SECRET_NAME, remember

_VARIABLE = re.compile(r"\$\{(\w+)\}")


def header_faults(name: str, value: str) -> Iterator[str]:
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or not value.isprintable():
        yield f'"{name}" has a character that no header may have.'
    if SECRET_NAME.search(name) and not _VARIABLE.search(value) and "{{" not in value:
        yield f'"{name}" looks like a secret. Keep it in the environment, and write "${{NAME}}".'


def read_secrets(headers: Mapping[str, str]) -> dict[str, str]:
    """Each variable that the headers name. From here on, errors hide their values."""
    names = [name for value in headers.values() for name in _VARIABLE.findall(value)]
    secrets = {name: os.environ.get(name, "").strip() for name in names}
    if unusable := [name for name, value in secrets.items() if not (value and value.isprintable())]:
        raise BadInput(f"[http.headers] set {' and '.join(unusable)} in the environment.")
    for value in secrets.values():
        remember(value)
    return secrets


def with_secrets(value: str, secrets: Mapping[str, str]) -> str:
    return _VARIABLE.sub(lambda found: secrets[found[1]], value)
