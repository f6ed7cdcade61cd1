"""The formats that have labels. They stand apart from `grading`, whose judge is slow to load."""

from invented_oclock.core.calls import Reply
from invented_oclock.core.options import ReplyFormat
from invented_oclock.core.results import Attempt, Condition
from invented_oclock.core.verdicts import Verdict
from invented_oclock.grader import grade, grade_json
from invented_oclock.tasks.answers.course import final_key


def is_json(condition: Condition) -> bool:
    return condition.settings.get("reply") == ReplyFormat.JSON


def verdict_on(attempt: Attempt, reply: Reply, condition: Condition) -> Verdict:
    grader = grade_json if is_json(condition) else grade
    return grader(final_key(attempt), reply, condition.max_tokens)
