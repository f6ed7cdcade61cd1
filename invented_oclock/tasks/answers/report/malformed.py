"""What malformed replies had to say. To find out is slow, so it waits until a report asks."""

from collections import Counter
from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.verdicts import Label
from invented_oclock.grader import grade, holds_answer, split_thinking, stated_values
from invented_oclock.report.summary import Summary, once_per_summary
from invented_oclock.tasks.answers.dialogue import final_key


class Malformed(NamedTuple):
    """Numbers of replies."""

    holding_answer: int
    with_new_value: Counter[bool]  # One that is not in the prompt. By whether an answer was due.


@once_per_summary
def malformed_of(summary: Summary) -> Malformed:
    failed = (each for each in summary.outcomes if each.label is Label.MALFORMED)
    places = {(each.item.id, each.repeat) for each in failed}
    held, new = 0, Counter[bool]()
    for attempt in summary.results.attempts_at({item for item, _ in places}) if places else ():
        if attempt.reply and (attempt.item.id, attempt.repeat) in places:
            # The reply was finished, so its thinking does not count.
            key, said = final_key(attempt), split_thinking(attempt.reply.text or "")[1]
            held += _holds_answer(key, said)
            new[key.answerable] += _states_new_value(attempt.item.key, said)
    return Malformed(held, new)


def _holds_answer(key: Key, said: str) -> bool:
    if key.answerable:
        return holds_answer(key, Reply(said))
    if '"INSUFFICIENT"' in said:
        return True
    ending = said.strip("` \n").rpartition("\n")[2]
    return grade(key, Reply(f"ANSWER: {ending}"), None).label is Label.UNKNOWN


def _states_new_value(key: Key, said: str) -> bool:
    # A line at a time from the end, where a result usually stands.
    lines = reversed(dict.fromkeys(said.splitlines()))
    values = (value for line in lines for value in stated_values(line, key.answer_type))
    return any(value not in key.prompt_values for value in values)
