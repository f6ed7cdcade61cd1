"""One question of each type, to which the tests give final lines."""

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import grade

MISSED = pytest.mark.xfail(reason="A known limit of the rules.", strict=True)
QUESTIONS = {
    "time": ("16:30", ("10:30", "14:00")),
    "date": ("2027-03-19", ("2027-02-17", "2027-02-12")),  # A Friday.
    "datetime": ("2027-03-20T06:45", ("2027-03-19T22:15",)),  # A Saturday.
    "integer": ("12", ("3", "4", "50")),
    "duration": ("135", ("45", "90")),
    "money": ("1176.00", ("1200.00", "35.00")),
    "number": ("2.5", ("10",)),
    "text": ("New York", ("Paris",)),
}


def verdict(answer_type, line, *, answerable=True, expected=None):
    usual, prompt_values = QUESTIONS[answer_type]
    key = Key(AnswerType(answer_type), (expected or usual) if answerable else None, prompt_values)
    return grade(key, Reply(f"Some working.\nANSWER: {line}", "stop"), 4096)


def rows(block):
    """The entries of a block, which ` | ` or a line end parts."""
    return [each.strip() for row in block.strip().splitlines() for each in row.split(" | ")]


def table(**lines_by_type):
    """Pairs of type and line, from blocks in which ` | ` or a line end parts the lines."""
    return [(name, line) for name, block in lines_by_type.items() for line in rows(block)]


def final_lines(ending, value):
    """In an ending, `@` is the value and ` / ` starts a new line."""
    return "ANSWER: " + ending.replace("@", value).replace(" / ", "\n")


def endings(questions, *, passing):
    """Each row is a question, its type, key and value, the endings that pass, and the others."""
    for question, (answer_type, expected, value), *blocks in questions:
        item = {"answerable": True, "answer_type": answer_type, "expected": expected}
        item |= {"prompt": f"Some facts. {question}", "answer_zone": "Asia/Tokyo"}
        for ending in rows(blocks[0 if passing else 1]):
            yield pytest.param(item, final_lines(ending, value), id=ending)
