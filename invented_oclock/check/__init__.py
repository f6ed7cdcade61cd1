"""The calendar check: does an assistant write the right event, and ask when it cannot know?"""

from invented_oclock.check.api import check_assistant
from invented_oclock.check.running import CheckResult

__all__ = ["CheckResult", "check_assistant"]
