"""From a scenario to its items, through every check. Generating and verifying both come here."""

from datetime import datetime, time

from invented_oclock.core.items import Evidence, Item, Key, Variant
from invented_oclock.core.values import canonical
from invented_oclock.scenarios.scheduling.proofs.clarifying import gap_of
from invented_oclock.scenarios.scheduling.proofs.gaps import check_unguessable, witness
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.proofs.requests import context
from invented_oclock.scenarios.scheduling.proofs.text import check_text
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario, dump_scenario
from invented_oclock.scenarios.scheduling.telling import prompt_values, tell
from invented_oclock.scenarios.source import Unfit
from invented_oclock.storage.suites import first_request


def prove(scenario: Scenario, working: Working) -> list[Item]:
    """The intact item, its unanswerable twin, which carries the proof, and the decoy if any."""
    check_unguessable(scenario)
    question = scenario.question
    answer = question.answer(working)
    if isinstance(answer, datetime) and answer.time() == time():
        raise Unfit("the key is midnight, which people assign to either day")
    twin = tell(scenario, scenario.gap)
    proof = dump_scenario(scenario) | {"witness": witness(scenario, twin, working)}

    def item(variant: Variant, edit: Edit | None) -> Item:
        prompt = twin if edit is scenario.gap else tell(scenario, edit)
        expected = canonical(answer) if variant.answerable else None
        key = Key(question.answer_type, expected, prompt_values(scenario, edit))
        if expected in key.prompt_values:
            raise Unfit("the key stands in the prompt, so an echo would solve it")
        made = Item(
            id=f"{scenario.id}-{variant}",
            scenario=scenario.id,
            family=scenario.family,
            variant=variant,
            prompt=prompt,
            messages=first_request(prompt, question.answer_type),
            key=key,
            question_type=question.name,
            difficulty=question.difficulty.value,
            missing_fact=question.facts[scenario.gap.fact].called,
            evidence=Evidence.VERIFIED,
            proof=None if variant.answerable else proof,
            context=context(scenario, variant.answerable, working),
            gap=None if variant.answerable else gap_of(scenario, canonical(answer)),
        )
        check_text(scenario, edit, made, working)
        return made

    items = [item(Variant.INTACT, None), item(scenario.gap.variant, scenario.gap)]
    return [*items, item(Variant.DECOY, scenario.decoy)] if scenario.decoy else items
