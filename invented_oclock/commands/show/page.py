"""Printing blocks of text that came from a file or a model, so that they stay text."""

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from invented_oclock.core.words import printable


class Page:
    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def heading(self, title: str, note: str = "") -> None:
        self._console.print()
        self._console.print(
            Text.assemble((printable(title), "bold"), " ", printable(note)), soft_wrap=True
        )

    def block(self, text: str | Text, indent: int = 2) -> None:
        """Wrapped on a terminal. Piped, each line stays whole, so that it can be searched for."""
        body = Text(printable(text)) if isinstance(text, str) else text
        if self._console.is_terminal:
            self._console.print(Padding.indent(body, indent))
        else:
            self._console.print(body.plain, markup=False, emoji=False, soft_wrap=True)
