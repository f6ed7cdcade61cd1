"""The manual's pages, and the links, anchors and shell commands in them."""

import re
import shlex
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or []]
    found = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
    return [link for link in found if link and not link.startswith("https://")]


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = [text.content for tag, text in pairwise(tokens(page)) if tag.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def shell_lines(page):
    """The lines of the `sh` blocks in order, with continuations joined and comments dropped."""
    blocks = [token.content for token in tokens(page) if token.info == "sh"]
    lines = re.sub(r"\s*\\\n\s*", " ", "".join(blocks)).splitlines()
    bare = (re.sub(r"(^|\s+)#.*", "", line) for line in lines)
    # The script hands all but `test` to oclock.
    return [re.sub(r"^python3 bootstrap\.py (?!test)", "oclock ", line) for line in bare if line]


def arguments(line):
    """What a line passes to oclock, or None if it does not call it."""
    words = shlex.split(line)
    if "oclock" not in words:
        return None
    return list(takewhile(lambda word: word not in {"|", ">"}, words[words.index("oclock") + 1 :]))
