"""Proving that a prompt says its facts, by having a reader that knows no template read it."""

from collections.abc import Mapping
from typing import Any

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Item, Variant
from invented_oclock.core.values import canonical
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.readback import Reading, Undetermined, read
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario


def read_back(prompt: str, question_type: str, context: Mapping[str, Any]) -> Reading:
    """The reader is told what an assistant would be, and never what is expected."""
    if not context:
        return read(prompt, question_type)
    return read(prompt, question_type, {name: context[name] for name in ("now", "user_zone")})


def check_text(scenario: Scenario, edit: Edit | None, item: Item, working: Working) -> None:
    reading = read_back(item.prompt, scenario.question.name, item.context)
    check_reading(scenario, edit, reading, item.key.expected, working)


def check_reading(
    scenario: Scenario, edit: Edit | None, reading: Reading, key: str | None, working: Working
) -> None:
    """The reader must find exactly these facts, and reach this key by steps of its own."""
    question = scenario.question
    dump = {fact.name: fact.kind.dump for fact in question.stated()}
    values = {name: {dump[name](question.value(name))} for name in dump}
    withheld = {}
    if edit and edit.variant is Variant.CONFLICT:
        values[edit.fact].add(dump[edit.fact](edit.rival))
    elif edit:
        del values[edit.fact]
        withheld = {} if edit.variant is Variant.SILENT else {edit.fact: edit.variant.value}
    mistakes = {name: dump[name](value) for name, value in scenario.mistakes.items()}
    check_same("facts", {name: set(each) for name, each in reading.values.items()}, values)
    check_same("corrected values", reading.corrected, mistakes)
    check_same("withheld facts", reading.withheld, withheld)
    check_answer(reading, key, working)


def check_answer(reading: Reading, key: str | None, working: Working) -> None:
    try:
        found = canonical(reading.answer(working))
    except Undetermined:
        found = None
    if found != key:
        raise ProofFailed(f"read back, the text gives {found or 'no answer'}, not {key or 'none'}")


def check_same(what: str, read_back: object, meant: object) -> None:
    if read_back != meant:
        raise ProofFailed(f"the text gives the {what} {read_back}, but {meant} were meant")
