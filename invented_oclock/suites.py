"""Keeps `invented_oclock.suites.storage` importable: release 1's example assistant imports it."""

import sys

from invented_oclock.storage import suites

sys.modules[f"{__name__}.storage"] = suites
