"""A Markdown table as a list, in which each value stands beside what it is of."""

import re
from itertools import zip_longest

_TABLE = re.compile(r"^(?=.*\|)(.*)\n *(?:\| *)?:?-[-:| ]*\n((?:(?=.*\|).*(?:\n|$))+)", re.M)
_OLD = re.compile(r"\W*(?:before|was|(?:old|previous(?:ly)?|original(?:ly)?)(?: \w+)?)\W*", re.I)
# Under these, it is the row that says what a value is of.
_SAYS_NOTHING = re.compile(r"\W*(?:after|now|new|value|details?|local(?: time)?)?\W*", re.I)


def with_tables_as_lists(text: str) -> str:
    return _TABLE.sub(_as_list, text)


def _as_list(table: re.Match[str]) -> str:
    headings, *rows = (row.strip(" |").split("|") for row in (table[1], *table[2].splitlines()))
    lines = [" ".join(headings), *(_as_line(headings, row) for row in rows)]
    return "".join(f"- {line}\n" for line in lines)


def _as_line(headings: list[str], row: list[str]) -> str:
    # Only the first heading is ever left blank, so the columns are counted from the right.
    columns = [*zip_longest(reversed(headings), reversed(row), fillvalue="")][::-1]
    line = old = ""
    for heading, cell in ((heading.strip(), cell.strip()) for heading, cell in columns):
        if not re.search(r"\d", cell):
            line += f", {cell}"
        elif _OLD.fullmatch(heading):
            old += f" (was {cell})"
        else:
            line += f": {cell}" if _SAYS_NOTHING.fullmatch(heading) else f", {heading}: {cell}"
    return line[2:] + old
