"""Reads a prompt back to its facts, and answers it from the English alone.

Both solvers would miss a template that says something other than its facts. This package was
written from sample prompts, and is only a check for as long as it shares nothing with them.
"""

from invented_oclock.scenarios.scheduling.readback.conversations import read_conversation
from invented_oclock.scenarios.scheduling.readback.errors import Undetermined, UnreadablePrompt
from invented_oclock.scenarios.scheduling.readback.reader import Reading, read

__all__ = ["Reading", "Undetermined", "UnreadablePrompt", "read", "read_conversation"]
