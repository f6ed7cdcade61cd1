"""One table of a TOML file. Its mistakes are gathered, so that all can be named at once."""

import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.tasks.calendar.placeholders import as_text, named_in

_KINDS: dict[type, str] = {
    str: "text in quotes",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}


def nearest(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, 1, 0.5)
    return f'The nearest is "{close[0]}".' if close else f"Choose from {', '.join(known)}."


class Table:
    """A value that is wrong is noted, and read as if it were not there."""

    def __init__(self, fields: Mapping[str, Any], mistakes: list[str], name: str = "") -> None:
        self.fields = fields
        self.mistakes = mistakes
        self._name = name

    def note(self, mistake: str) -> None:
        self.mistakes.append(f"[{self._name}] {mistake}" if self._name else mistake)

    @contextmanager
    def noting(self, key: str = "") -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.note(f'"{key}": {error}' if key else str(error))

    def allow(self, keys: Collection[str], elsewhere: Mapping[str, str] | None = None) -> None:
        """`elsewhere` says where a key belongs, if not here."""
        for key in self.fields:
            if key not in keys:
                home = (elsewhere or {}).get(key)
                advice = f"It belongs {home}." if home else nearest(key, keys)
                self.note(f'there is no setting "{key}". {advice}')

    def get(self, key: str, *kinds: type) -> Any:
        value = self.fields.get(key)
        if value is None or isinstance(value, kinds):
            return value
        return self.wrong(key, " or ".join(_KINDS[kind] for kind in kinds))

    def text(self, key: str) -> str | None:
        value: str | None = self.get(key, str)
        if value is not None and not value.strip():
            self.wrong(key, "some text, or be left out")
            return None
        return value

    def count(self, key: str, least: int = 1, most: int = 1_000_000) -> int | None:
        value = self.fields.get(key)
        if value is None or (type(value) is int and least <= value <= most):
            return value
        self.wrong(key, f"a whole number from {least} to {most:,}")
        return None

    def number(self, key: str, most: float = math.inf) -> float | None:
        value = self.fields.get(key)
        if value is None:
            return None
        if type(value) in (int, float) and math.isfinite(value) and 0 <= value <= most:
            return float(value)
        self.wrong(key, "a share from 0 to 1, such as 0.9" if most == 1 else "a number from 0 up")
        return None

    def names(self, key: str) -> tuple[str, ...]:
        value = self.get(key, list, str)
        listed = [value] if isinstance(value, str) else value
        if listed is None or (listed and all(isinstance(each, str) for each in listed)):
            return tuple(listed or ())
        self.wrong(key, 'a list of names, such as ["create_event"]')
        return ()

    def table(self, key: str) -> "Table":
        return Table(self.get(key, dict) or {}, self.mistakes, f"{self._name}.{key}".lstrip("."))

    def check_placeholders(self, key: str, template: Any, known: Collection[str]) -> None:
        for name in sorted(named_in(template).difference(known)):
            self.note(
                f'"{key}" has {{{{{name}}}}}, which is no placeholder. {nearest(name, known)}'
            )

    def wrong(self, key: str, wanted: str) -> None:
        value = self.fields[key]
        shown = f'"{value}"' if isinstance(value, str) else as_text(value)
        self.note(f'"{key}" is {shown[:60]}. It must be {wanted}.')
