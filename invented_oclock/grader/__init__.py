"""The strict final-line grader: find the line, read its claim, and only then compare. No I/O."""

from invented_oclock.grader.final_line import split_thinking
from invented_oclock.grader.json_replies import grade_json
from invented_oclock.grader.labels import grade, near_cap, said_cut_off
from invented_oclock.grader.stated import holds_answer, stated_values

__all__ = [
    "grade",
    "grade_json",
    "holds_answer",
    "near_cap",
    "said_cut_off",
    "split_thinking",
    "stated_values",
]
