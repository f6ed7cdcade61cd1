"""Loading a suite for a run, in bounded memory."""

from invented_oclock.core.items import Suite
from invented_oclock.storage.runs.large_suites import Shelf
from invented_oclock.storage.suites import load_suite, suite_path

LARGE_BYTES = 16 * 2**20


def load_any_size(name_or_path: str) -> Suite:
    path = suite_path(name_or_path)
    if path.is_file() and path.stat().st_size > LARGE_BYTES:
        return load_suite(name_or_path, keep=Shelf().put)
    return load_suite(name_or_path)
