"""The run file: one SQLite database that holds the items and every call."""

from invented_oclock.storage.runs.merging import read_results

__all__ = ["read_results"]
