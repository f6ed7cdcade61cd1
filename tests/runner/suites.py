"""Suites of any size whose items say, in their text, which they are."""

import re
from itertools import cycle

from invented_oclock.core.items import Item, Key, Variant
from invented_oclock.core.values import AnswerType
from invented_oclock.storage.suites import write_suite
from invented_oclock.tasks.answers.instructions import final_line_request

FAMILIES = ("leave_by", "time_zones", "countdown")


def twins(number, family="leave_by", variant=Variant.SILENT, difficulty="easy"):
    for each, expected in ((Variant.INTACT, str(1000 + number)), (variant, None)):
        prompt = f"Question {number}-{each}: how many days are left?"
        yield Item(
            id=f"{number}-{each}",
            scenario=f"s{number}",
            family=family,
            variant=each,
            prompt=prompt,
            messages=final_line_request(prompt, AnswerType.INTEGER),
            key=Key(AnswerType.INTEGER, expected),
            difficulty=difficulty,
        )


def make_suite(path, scenarios):
    families = zip(range(scenarios), cycle(FAMILIES))
    write_suite(path, {"name": "made"}, (item for pair in families for item in twins(*pair)))
    return path


def asked(call):
    """The id of the item that a call to the loopback server asks."""
    return re.search(r"Question (\S+):", call.prompt)[1]


def answer(call):
    """Right on two scenarios of three, and the same each time."""
    number, variant = asked(call).split("-")
    if int(number) % 3 == 2:
        return "ANSWER: 7"
    return f"ANSWER: {1000 + int(number)}" if variant == "intact" else "ANSWER: unknown"
