"""The solver on python-dateutil, whenever and holidays. It shares no logic with the other."""

from invented_oclock.solvers.by_dateutil.dispatch import solve

__all__ = ["solve"]
