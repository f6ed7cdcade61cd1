import re
import subprocess
import sys
from pathlib import Path

import pytest

import invented_oclock

MANUAL = (Path(__file__).parents[2] / "docs/reference/python-api.md").read_text(encoding="utf-8")


def test_importing_the_package_loads_nothing_else():
    script = (
        "import sys; a = set(sys.modules); import invented_oclock; print(*set(sys.modules) - a)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"invented_oclock"]


@pytest.mark.parametrize("name", invented_oclock.__all__)
def test_each_public_name_loads_and_is_in_the_manual(name):
    assert getattr(invented_oclock, name).__name__ == name
    assert re.search(rf"`{name}\b", MANUAL)


def test_a_misspelt_name_is_an_attribute_error():
    assert not hasattr(invented_oclock, "load_suit")


@pytest.mark.usefixtures("in_an_empty_folder")
def test_the_manuals_examples_run():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    assert len(examples) >= 3
    exec("\n".join(examples), {})
