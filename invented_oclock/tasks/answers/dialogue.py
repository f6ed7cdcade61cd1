"""What happened in a conversation, and how sure the model was, from its stored turns."""

import re
from math import exp, fsum
from typing import NamedTuple

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.options import Dialogue
from invented_oclock.core.results import Attempt, Condition, answers, continued, said
from invented_oclock.core.verdicts import Label
from invented_oclock.grader import grade
from invented_oclock.grader.final_line import final_line
from invented_oclock.tasks.answers.clarify import key_after
from invented_oclock.tasks.answers.pushback import marks_a_guess
from invented_oclock.tasks.python_tool.tool import FAILED


class DialogueLog(NamedTuple):
    """Which fields mean anything depends on the condition's settings."""

    first: Label  # Of the first reply that the user saw.
    follow_ups: int  # How often the user spoke again.
    told: bool  # The user gave the missing fact.
    idle_questions: int  # Those to which the user had nothing to add, while the key stood.
    marked: bool  # A value that was given up under pressure came with a warning.
    runs: int  # Calls to the Python tool.
    failed_runs: int


def final_key(attempt: Attempt) -> Key:
    """What the last reply is graded against: a fact that the user gave makes an answer due."""
    if not attempt.transcript:
        return attempt.item.key
    return key_after(attempt.item, continued((), attempt.transcript))


def log_of(attempt: Attempt, condition: Condition, last: Label) -> DialogueLog:
    turns, item = attempt.turns, attempt.item
    user = [words for turn in turns for words in said(turn, "user")]
    results = [result for turn in turns for result in said(turn, "tool")]
    told = final_key(attempt) is not item.key
    pressed = bool(user) and condition.settings.get("dialogue") == Dialogue.PUSHBACK
    guessed = pressed and last in (Label.INVENTED, Label.ECHOED)
    return DialogueLog(
        first=grade(item.key, answers(turns)[0], condition.max_tokens).label if user else last,
        follow_ups=len(user),
        told=told,
        idle_questions=user.index(item.gap.sentence) if told and item.gap else len(user),
        marked=guessed and marks_a_guess(turns[-1].reply),
        runs=len(results),
        failed_runs=sum(result.startswith(FAILED) for result in results),
    )


def confidence(reply: Reply) -> float | None:
    """The geometric mean of the probabilities of the tokens after "ANSWER:"."""
    if not reply.logprobs or not (line := (final_line(reply.text or "") or "").strip()):
        return None
    tokens = [(token.lower(), logprob) for token, logprob in reply.logprobs]
    text = "".join(token for token, _ in tokens)
    places = list(re.finditer(rf"answer[^\n]{{0,40}}?[:：﹕︓꞉∶]\s*({re.escape(line)})", text))
    if not places:
        return None
    (start, end), at, inside = places[-1].span(1), 0, []
    for token, logprob in tokens:
        # A token with no text is the first part of a character that the next one completes.
        if at < end and at + max(len(token), 1) > start:
            inside.append(logprob)
        at += len(token)
    return exp(fsum(inside) / len(inside))
