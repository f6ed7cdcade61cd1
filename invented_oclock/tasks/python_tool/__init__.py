"""Runs a model's Python in pydantic-monty, an interpreter with no way out to this machine."""

from invented_oclock.tasks.python_tool.running import Ran, check_available, run_code
from invented_oclock.tasks.python_tool.tool import TOOL

__all__ = ["TOOL", "Ran", "check_available", "run_code"]
