import subprocess
import sys

GRADE_BARE_LINES = """
import sys
from invented_oclock.grader import wording
from tests.grader.asking import verdict

for answer_type in ("time", "date", "datetime"):
    for line in ("March 3, 2027 at 4:05 PM", "unknown"):
        verdict(answer_type, line)
print([name for name, each in vars(wording).items() if "search" in getattr(each, "__dict__", ())])
print("invented_oclock.grader.understanding" in sys.modules)
verdict("time", "It cannot be determined")
print("search" in vars(wording.ABSTAINS))
"""


def test_the_rules_for_words_are_compiled_only_for_a_line_with_words(pytestconfig):
    command = [sys.executable, "-c", GRADE_BARE_LINES]
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert printed.split() == ["[]", "False", "True"]
